"""axe-core over every public widget, in both themes, with each tab open in turn."""

import pytest

import designlab as dl
from designlab.ui.base.widget import Widget

pytestmark = pytest.mark.browser

PRELUDE = """
game = dl.games.bomb_drop()
match = dl.Match(game, seed=1)
match.roll(); match.play("e4")
secret = dl.set_up(dl.Match(dl.games.geister()), "mixed", "wings")
secret.play("b2-b3")
"""
EXAMPLES = {
    "BeliefPanel": ["dl.BeliefPanel(secret, 'North')"],
    "Board": ["dl.Board(match)"],
    "DicePanel": ["dl.DicePanel('2d6')"],
    "OddsPanel": ["dl.OddsPanel(match)"],
    "ResultsPanel": ["dl.ResultsPanel(dl.playtest(dl.games.pig(), 'random', 10, seed=1))"],
    "RulesPanel": ["dl.RulesPanel(game)"],
    "ScenarioTable": ["dl.ScenarioTable(dl.scenarios.bomb_drop()[:2])"],
    "SideBySide": ["dl.SideBySide(match, game.replace(dice='2d6'))"],
    "Table": [
        "dl.Table(match)",
        "dl.Table(dl.games.pig())",
        "over = dl.Match(game); over.resign(); dl.Table(over, play=True)",
        "dl.Table(secret)",
        "dl.Table(secret, seat='North')",
        "dl.Table(dl.games.geister(), seat='South')",
    ],
    "Timeline": ["dl.Timeline(match)"],
}
AUDIT = """async (root) => {
    // Colours are judged once they have stopped changing.
    const endless = (animation) => animation.effect.getTiming().iterations === Infinity;
    for (const animation of root.getAnimations({ subtree: true })) {
        if (!endless(animation)) animation.finish();
    }
    const { violations } = await axe.run(root, { resultTypes: ["violations"] });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((n) => `${id}: ${n.html} ${n.failureSummary}`));
}"""


@pytest.fixture
def audited(lab, checkout):
    """The notebook, with axe-core loaded and some matches to show."""
    script = checkout / "widgets" / "node_modules" / "axe-core" / "axe.min.js"
    if not script.exists():
        pytest.skip("needs axe-core: run npm ci in widgets/")
    if not lab.page.evaluate("() => 'axe' in window"):
        lab.page.add_script_tag(path=script)
    lab.value("None", after=PRELUDE)
    return lab


def test_every_public_widget_has_an_example():
    public = {name: getattr(dl, name) for name in dl.__all__}
    widgets = {
        name for name, it in public.items() if isinstance(it, type) and issubclass(it, Widget)
    }
    assert widgets == set(EXAMPLES)


@pytest.fixture(params=["Light", "Dark"])
def themed(audited, request):
    audited.theme(request.param)
    yield audited
    audited.theme("Light")


def test_no_widget_has_a_serious_violation(themed):
    found = []
    for code in (code for examples in EXAMPLES.values() for code in examples):
        widget = themed.show(code)
        found += widget.root.evaluate(AUDIT)
        if code == "dl.Table(match)":
            tabs = widget.find(".dl-tab-names button").all()
            assert len(tabs) >= 5
            for button in tabs:
                button.click()
                widget.settle()
                found += widget.find(".dl-tab").evaluate(AUDIT)
    assert not found, "\n".join(dict.fromkeys(found))


def test_the_audit_can_fail(audited):
    root = audited.show("dl.Timeline(match)").root
    root.evaluate("(root) => root.append(document.createElement('button'))")
    assert any(each.startswith("button-name") for each in root.evaluate(AUDIT))
