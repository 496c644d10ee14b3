"""Each design metric, on toy games whose answer is known."""

import pytest

import designlab as dl

HERE = {"seed": 1, "workers": 1}


def level(state):
    return 0.5


def scripted(toys, *scores, white=10):
    """A game that White wins, in which its expected score takes these values turn by turn."""
    game = toys.toss(white=white, turns=len(scores))
    return dl.metrics(game, "random", 3, judge=lambda state: scores[state.turn - 1], **HERE)


def test_advantage_completion_and_length(toys):
    found = dl.metrics(toys.toss(white=6, drawn=2, turns=3), "random", 400, judge=level, **HERE)
    assert 0.2 in found["first-player advantage"]
    assert 0 not in found["first-player advantage"]
    assert 0.8 in found["completion"]
    assert found["length"].value == 3


def test_an_unfinished_game_is_not_complete(toys):
    found = dl.metrics(toys.toss(turns=5), "random", 4, max_turns=2, judge=level, **HERE)
    assert found["completion"].value == 0
    assert found["drama"].games == 0


def test_branching_counts_actions_at_decisions_but_not_at_rolls(toys):
    assert dl.metrics(toys.throw(7), "random", 3, judge=level, **HERE)["branching"].value == 7
    assert dl.metrics(toys.toss(), "random", 3, judge=level, **HERE)["branching"].value == 1
    # Tic-tac-toe offers 9, 8, 7 and so on.
    found = dl.metrics(dl.games.tic_tac_toe(), "random", 10, judge=level, **HERE)
    assert found["branching"].value == pytest.approx(9 - (found["length"].value - 1) / 2)


@pytest.mark.parametrize(
    ("scores", "changes"),
    [
        ((0.5, 0.7, 0.9), 0),
        ((0.7, 0.3, 0.7, 0.3, 0.7), 4),
        ((0.7, 0.5, 0.7, 0.5, 0.3), 1),
        ((0.51, 0.49, 0.51, 0.49), 0),
    ],
)
def test_lead_changes(toys, scores, changes):
    assert scripted(toys, *scores)["lead changes"].value == changes


def test_drama_is_how_far_the_winner_trailed(toys):
    assert scripted(toys, 0.5, 0.8, 1)["drama"].value == 0
    assert scripted(toys, 0.5, 0.25, 0, 1)["drama"].value == (0 + 0.5 + 1 + 0) / 4
    assert scripted(toys, 1, 1, white=0)["drama"].value == 1


def test_late_uncertainty_weighs_the_end_most(toys):
    assert scripted(toys, 0.5, 0.5, 0.5)["late uncertainty"].value == 1
    assert scripted(toys, 0.5, 1, 1)["late uncertainty"].value == pytest.approx(1 / 6)
    assert scripted(toys, 1, 1, 0.5)["late uncertainty"].value == pytest.approx(3 / 6)


def test_the_bots_own_judgement_follows_a_games_points():
    class Race(dl.Rule):
        """White leads from turn 2, and Black from turn 4 to its win."""

        def offer(self, pos, actions):
            actions.append(dl.Action("pass"))

        def evaluate(self, pos, player):
            return (player == "White") * (0, 0, 5, 5, -5, -5, -5, -5)[min(pos.turn, 7)]

        def outcome(self, pos):
            return pos.turn > 6 and dl.Outcome("Black", "ahead")

    found = dl.metrics(dl.Game("Race", rules=[Race()]), "random", 2, **HERE)
    assert found["lead changes"].value == 1
    assert 0 < found["drama"].value < 2 / 6


@pytest.mark.parametrize("numbers", [2, 5, 12])
def test_variety_is_the_number_of_equally_likely_choices(toys, numbers):
    variety = dl.metrics(toys.throw(numbers), "random", 200, judge=level, **HERE)["variety"]
    assert numbers in variety
    assert variety.high < 1.25 * numbers


def test_a_bot_that_always_plays_alike_has_no_variety(toys):
    found = dl.metrics(toys.throw(5), lambda view, rng: "3", 10, judge=level, **HERE)
    assert found["variety"].value == 1
    assert "Variety" in found._repr_html_()


def test_a_judge_outside_0_to_1_is_refused(toys):
    with pytest.raises(dl.DesignLabError, match="from 0 to 1"):
        scripted(toys, 3)


def test_thinking_is_worth_nothing_in_a_game_of_pure_luck(toys):
    ladder = dl.skill_ladder(toys.toss(), games=20, budget=2, rungs=3, **HERE)
    assert {budget: score.value for budget, score in ladder.scores.items()} == {
        4: 0.5,
        8: 0.5,
        16: 0.5,
    }
    assert "cannot tell skill from luck" in ladder._repr_html_()


def test_a_ladder_gives_the_known_worth_of_twice_the_tries():
    class Highest(dl.Rule):
        """Each player names a number, and the higher wins."""

        first = dl.GameVar()

        def offer(self, pos, actions):
            actions.extend(dl.Action("name", value=n, notation=str(n)) for n in range(20))

        def resolve(self, pos, action):
            if pos.turn == 1:
                self.first[pos] = action.value
            elif action.value == self.first[pos]:
                pos.end(None, "level")
            else:
                pos.end("Black" if action.value > self.first[pos] else "White", "higher")

    class Tries(dl.bots.MCTS):
        def think(self, view, stream):
            yield
            return str(max(stream.below(20) for _ in range(self.budget)))

    game = dl.Game("Highest", rules=[Highest()])
    ladder = dl.skill_ladder(game, Tries(), 150, budget=1, rungs=2, **HERE)
    # The best of 3n draws is among the first 2n two times in three.
    assert all(2 / 3 in score for score in ladder.scores.values())
    assert "skill counts, and clearly so on 2 of 2 rungs" in ladder.sentence


def test_metrics_take_a_designers_own_measures():
    marks = {"marks": lambda state: len(state.pieces())}
    design = dl.metrics(dl.games.tic_tac_toe(), "random", 5, seed=1, measures=marks)
    assert design.results.measures["marks"].value == design["length"].value
    assert design["branching"].games == 5
