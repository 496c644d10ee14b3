"""En passant on boards other than the usual one."""

import pytest

import designlab as dl


@pytest.mark.parametrize("holes", [[], ["h3"], ["a3", "h2"], ["a4", "h6", "b7"]])
@pytest.mark.parametrize(
    ("opening", "capture", "victim"),
    [(["e2-e4"], "d4-e3", "e4"), (["e1-d1", "f7-f5"], "g5-f6", "f5")],
)
def test_holes_elsewhere_do_not_stop_it(holes, opening, capture, victim):
    chess = dl.games.chess()
    game = dl.Game(
        "Crater chess",
        board=dl.Grid("4k3/5p2/8/6P1/3p4/8/4P3/4K3", holes=holes),
        kinds=chess.kinds,
        players=chess.players,
        rules=[dl.rules.Movement(), dl.rules.EnPassant()],
    )
    match = dl.Match(game)
    for action in [*opening, capture]:
        match.play(action)
    assert match.state[victim] is None
