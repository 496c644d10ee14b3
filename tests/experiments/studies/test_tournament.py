import pytest

import designlab as dl

HERE = {"seed": 1, "workers": 1}


def always(number):
    return lambda view, rng: str(number)


def test_rock_paper_and_scissors_are_a_cycle(toys):
    bots = {"rock": always(0), "paper": always(1), "scissors": always(2)}
    found = dl.tournament(toys.throw(), bots, 20, **HERE)
    assert (found.dominant, found.cycle) == (None, ("rock", "scissors", "paper"))
    assert found.matrix().fillna(0.5).to_numpy().tolist() == [[0.5, 0, 1], [1, 0.5, 0], [0, 1, 0.5]]
    assert "“rock” beats “scissors” beats “paper” beats “rock”" in found._repr_html_()
    assert found["paper", "rock"].match(1).outcome.winner == "White"


def test_a_bot_that_beats_every_other_is_dominant(toys):
    found = dl.tournament(
        toys.throw(), {"a": always(0), "b": always(0), "c": always(1)}, 20, **HERE
    )
    assert (found.dominant, found.cycle) == ("c", ())


def test_a_first_players_edge_favours_no_entrant(toys):
    found = dl.tournament(toys.toss(white=9), ["random", "greedy"], 40, **HERE)
    assert found.score("random", "greedy").value == 0.5
    assert found.sentence == "These games cannot tell any of them apart."


def test_each_set_up_is_played_from_both_sides():
    game = dl.games.hidden_command()
    found = dl.tournament(game, "random", 2, set_ups=["wedge", "line"], max_turns=1, **HERE)
    placed = [found["wedge", "line"].match(n).line()[20].state.text() for n in range(2)]
    assert placed == [
        dl.set_up(game, *pair).text() for pair in (("wedge", "line"), ("line", "wedge"))
    ]


def test_a_random_set_up_differs_from_game_to_game():
    game = dl.games.geister()
    set_ups = {"one": "random", "other": "random"}
    found = dl.tournament(game, "random", 4, set_ups=set_ups, max_turns=1, **HERE)
    assert len({found["one", "other"].match(n).line()[16].state.text() for n in (0, 2)}) == 2


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({}, "2 to 24 entrants"),
        ({"bots": ["random", "random"]}, "same name"),
        ({"set_ups": ["wedge", "lime"]}, "Did you mean 'line'"),
        ({"set_ups": ["wedge", "S@c2"]}, "suit only one side"),
        ({"set_ups": ["wedge", "line"], "bots": ["random", "greedy"]}, "One bot plays"),
    ],
)
def test_wrong_entrants_are_refused_before_any_game(keywords, message):
    with pytest.raises(dl.DesignLabError, match=message):
        dl.tournament(dl.games.hidden_command(), **keywords)
