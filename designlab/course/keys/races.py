"""Lesson 9: making a race game."""

from typing import Any

from designlab.analysis.solve.solve import Solution, solve
from designlab.board.track import Track
from designlab.core.engine.rule import Rule
from designlab.core.game.game import Game
from designlab.course import Custom, Lesson, Number, Prediction
from designlab.course.questions import Blank, Wrong
from designlab.games.snakes_and_ladders import RollAndMove


def _race(track: Track, *rules: Rule) -> Game:
    return Game("Race", players=["Red", "Blue"], board=track, rules=[RollAndMove(), *rules])


def _arrows_of_thirty_spaces(track: Any) -> dict[int, int]:
    if not isinstance(track, Track):
        raise Wrong('A track is needed, as in `dl.Track(24, jumps={7: 22}, off_board="start")`.')
    if track.off_board != ("start",):
        raise Wrong('Keep `off_board="start"`, which is where the runners wait.')
    spaces = track.squares[1:]
    if len(spaces) != 30:
        raise Wrong(f"It has {len(spaces)} spaces, and needs 30.")
    return {space.number: space.leads_to.number for space in spaces if space.leads_to != space}


def _is_as_described(track: Any) -> str | None:
    arrows, wanted = _arrows_of_thirty_spaces(track), {4: 16, 27: 9}
    for start, end in wanted.items():
        name = "ladder" if end > start else "snake"
        if arrows.get(end) == start:
            return f"Your arrow from {end} to {start} points the wrong way for a {name}."
        if arrows.get(start) != end:
            return f"It has no {name} from {start} to {end}."
    for start in arrows.keys() - wanted.keys():
        return f"It also has an arrow from {start} to {arrows[start]}. Take that out."
    return None


def _next_turns(game: Game, *faces: int) -> list[str]:
    """Whose turn it is after each of these rolls, for as long as the game lasts."""
    state, players = game.start(), []
    for face in faces:
        if (state := state.play(f"die {face}")).outcome is not None:
            break
        players.append(state.player)
    return players


def _sticks_in_the_mud(rule: Any) -> str | None:
    rule = rule() if isinstance(rule, type) and issubclass(rule, Rule) else rule
    if not isinstance(rule, Rule):
        return "Give the rule itself, as in Mud()."
    game = _race(Track(30, terrain={"mud": [3]}, off_board="start"), rule)
    trials = [
        ("Red", _next_turns(game, 3, 1, 1), ["Blue", "Blue", "Red"]),
        ("Blue", _next_turns(game, 5, 3, 1), ["Blue", "Red", "Red"]),
    ]
    if all(found == ["Blue", "Red", "Blue"] for _, found, _ in trials):
        raise Blank("The rule changes nothing yet. Put a line from the table in place of the dots.")
    for player, found, wanted in trials:
        if found != wanted:
            went = ", ".join(["Red", *found]) + ", and the game ended" * (len(found) < len(wanted))
            return (
                f"{player} stopped in the mud on the first roll. The turns should go "
                f"Red, {', '.join(wanted)}. With your rule they went {went}."
            )
    return None


def _lasts_till_bedtime(track: Any) -> str | None:
    arrows = _arrows_of_thirty_spaces(track)
    ladders = sum(end > start for start, end in arrows.items())
    if min(ladders, len(arrows) - ladders) < 2:
        return (
            f"It needs two ladders and two snakes, and has {ladders} and {len(arrows) - ladders}."
        )
    solution = solve(_race(track))
    assert isinstance(solution, Solution)
    assert solution.turns is not None
    turns = round(solution.turns, 1)  # as the lesson shows it
    if turns == float("inf"):
        return "A game may never end: the snakes leave no way to the last space."
    return None if 20 <= turns <= 24 else f"A game takes {turns} turns on average, not 20 to 24."


LESSON = Lesson(
    "Making a race game",
    {
        "first": Prediction(
            "about 57%",
            choices=["exactly 50%", "about 52%", "about 57%", "about 70%"],
            why="Whenever both runners need the same number of rolls, Red gets there first. In a "
            "short race that happens often. A longer track would shrink Red's edge.",
        ),
        "ladder": Prediction(
            "longer",
            choices=["shorter", "the same", "longer"],
            why="The little ladder carries a runner past both of the big ones, so it is a snake in "
            "disguise. What a rule does depends on the rules around it. That is why we measure.",
        ),
        "fewest": Number(
            3,
            mistakes={
                4: "Four sixes would do it, but a ladder is quicker.",
                2: "Two rolls can reach the top of a ladder, and that is not yet 24.",
            },
            hint="How many rolls does it take to stop on 7? Where is the runner then?",
            why="For example: a 6, then a 1 and up the ladder to 22, then a 2.",
        ),
        "climb": Number(
            2 / 6,
            mistakes={
                1 / 6: "There are two ladders within reach.",
                2: "Two faces do it. Now divide by the number of faces.",
                5 / 6: "A runner climbs only if it stops at the foot. Passing it is not enough.",
            },
            hint="The ladders start on 7 and on 9. Which rolls take you there from 5?",
            why="A 2 or a 4: two faces of the six.",
        ),
        "track": Custom(
            _is_as_described,
            hint="The first number is the spaces. Each arrow is `from: to`, with commas between.",
            why="A board is only a few numbers, so it is cheap to try another.",
        ),
        "mud": Custom(
            _sticks_in_the_mud,
            hint="`pos.player` is the one who has just moved. Find the line in the table.",
            why="You have written a rule. The board, the bots and the rulebook all obey it.",
        ),
        "bedtime": Custom(
            _lasts_till_bedtime,
            hint="Long snakes near the end add the most time, and long ladders take it away.",
            why="The length is right. Would a child enjoy the snakes that it took?",
        ),
    },
)
