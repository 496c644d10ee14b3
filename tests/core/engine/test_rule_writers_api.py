"""What docs/hooks.md promises to rule writers is there, as it is written."""

import inspect
import re

import pytest

import designlab as dl
from designlab.core.mistakes.class_body import hooks_of


@pytest.fixture(scope="module")
def page(checkout):
    return (checkout / "docs" / "hooks.md").read_text(encoding="utf-8")


def test_every_hook_is_listed_with_its_parameters(page):
    section = page.partition("## Hooks")[2].partition("\n## ")[0]
    listed = re.findall(r"^\| `(\w+)\((.*?)\)` \|", section, re.MULTILINE)
    assert {name: re.findall(r"\w+", given) for name, given in listed} == hooks_of(dl.Rule)


def test_every_listed_attribute_and_parameter_exists(page):
    match = dl.Match(dl.games.chess())
    match.play("e4")
    state = match.state
    objects = {
        "pos": state.position(),
        "piece": state["e4"],
        "square": state["e4"].square,
        "action": state.actions()[0],
        "event": match.node.events[0],
        "grid": match.game.board,
    }
    rows = dict(re.findall(rf"^\| `({'|'.join(objects)})` \| (.*) \|$", page, re.MULTILINE))
    assert rows.keys() == objects.keys()
    rows["pos"] += "".join(f"`{call}`" for call in re.findall(r"\| `pos\.(.*?)` \|", page))
    for owner, row in rows.items():
        for name, given in re.findall(r"`(\w+)(?:\((.*?)\))?`", row):
            member = getattr(objects[owner], name)
            for parameter in re.findall(r"(?<![*\w])[a-z_]+", given):
                assert parameter in inspect.signature(member).parameters, (owner, name)
