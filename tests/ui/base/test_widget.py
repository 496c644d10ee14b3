"""What holds of every widget, seen from Python."""

import pytest
from ipywidgets import Layout

import designlab as dl


class HugeRoll(dl.Rule):
    """Each turn opens with two rolls, which can go more ways than the odds will count."""

    die = dl.Roll("die", "d2")
    total = dl.GameVar()

    def start_turn(self, pos):
        pos.push(self.die)
        pos.push(self.die)

    def resolve(self, pos, action):
        self.total[pos] += action.value


def test_a_widget_still_shows_where_its_picture_cannot_be_drawn(monkeypatch):
    monkeypatch.setattr("designlab.analysis.odds.roll_paths.MOST_PATHS", 3)
    panel = dl.OddsPanel(dl.games.tic_tac_toe().with_rules(HugeRoll()))
    assert "application/vnd.jupyter.widget-view+json" in panel._repr_mimebundle_()[0]
    assert "too many to count" in panel._part_notice


@pytest.mark.parametrize(
    "make",
    [
        dl.Board,
        dl.OddsPanel,
        dl.RulesPanel,
        dl.Table,
        dl.Timeline,
        lambda start, seed: dl.SideBySide(start, dl.games.chess(), seed=seed),
    ],
)
def test_a_seed_is_for_a_new_match_only(make):
    game = dl.games.bomb_drop()
    assert make(game, seed=7).match.seed == 7
    with pytest.raises(dl.DesignLabError, match="its own seed"):
        make(dl.Match(game), seed=7)


def test_closing_a_widget_closes_its_own_layout_but_not_a_shared_one():
    game, shared = dl.games.tic_tac_toe(), Layout(width="300px")
    own, sharing = dl.Table(game), dl.Table(game, layout=shared)
    own.close()
    sharing.close()
    assert own.layout.comm is None
    assert shared.comm is not None


def test_saving_a_results_panel_saves_its_results_even_with_a_game_open(tmp_path):
    panel = dl.ResultsPanel(dl.games.tic_tac_toe(), "random", 5, seed=1, workers=1)
    results = panel.wait()
    panel._pick(next(name for name, (_, test) in panel._picks.items() if test(results.rows[0])))
    assert panel.match is not None
    dl.save(panel, tmp_path / "results.json")
    assert len(dl.load(tmp_path / "results.json")) == 5
