"""The RulesPanel and the ScenarioTable."""

import json

import designlab as dl

GAME = dl.games.bomb_drop()


class Blast(dl.Rule):
    """A bomb also hits the squares within {radius}."""

    def __init__(self, radius=0):
        self.radius = radius


def test_the_rules_panel_has_a_control_for_a_house_rules_argument(part, ask):
    panel = dl.RulesPanel(GAME.with_rules(Blast()))
    assert part(panel, "options")[-1]["name"] == "radius"
    ask(panel, "option", name="radius", text="2")
    assert panel.game.settings["radius"] == 2
    assert "within 2" in json.dumps(part(panel, "rulebook"))
    assert "within 2" in panel._picture()


def test_a_cell_opens_where_its_script_ends_even_after_play(ask):
    grid = dl.ScenarioTable(dl.scenarios.bomb_drop()[1], [GAME, GAME.replace(dice="2d6")])
    ask(grid, "open cell", row=0, column=1)
    assert grid.runs == (grid.match,)
    ask(grid, "roll")
    for column in (0, 1):
        ask(grid, "open cell", row=0, column=column)
    assert (grid.step, grid.match.game.settings["dice"]) == (8, "2d6")
