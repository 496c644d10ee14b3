import pytest

import designlab as dl


@pytest.mark.parametrize("cards", [3, pytest.param(4, marks=pytest.mark.slow)])
def test_it_agrees_with_open_spiel_over_its_whole_tree(cards):
    pyspiel = pytest.importorskip("pyspiel")
    game = dl.games.goofspiel(cards)

    def ends(ours, theirs):
        if theirs.is_terminal():
            # OpenSpiel plays each hand's last card unasked.
            for _ in game.players:
                (last,) = ours.actions()
                ours = ours.play(last)
            sign = {"Player 1": 1, None: 0, "Player 2": -1}[ours.outcome.winner]
            assert theirs.returns() == [sign, -sign]
            points = " ".join(str(ours.outcome.scores[player]) for player in game.players)
            assert f"Points: {points}" in str(theirs)
            return 1
        count, bids = 0, [[card + 1 for card in theirs.legal_actions(seat)] for seat in (0, 1)]
        assert [int(action.value) for action in ours.actions()] == bids[0]
        for first in ours.actions():
            sealed = ours.play(first)
            assert [int(action.value) for action in sealed.actions()] == bids[1]
            for second in sealed.actions():
                after = theirs.clone()
                after.apply_actions([int(first.value) - 1, int(second.value) - 1])
                count += ends(sealed.play(second), after)
        return count

    theirs = pyspiel.load_game("goofspiel", {"num_cards": cards, "points_order": "descending"})
    assert ends(game.start(), theirs.new_initial_state()) == {3: 36, 4: 576}[cards]
