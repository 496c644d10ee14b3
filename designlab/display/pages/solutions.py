"""The pages of solved games, and a solution in words, which the Table shows too."""

from __future__ import annotations

from fractions import Fraction

from designlab.analysis.solve.equilibrium import Equilibrium
from designlab.analysis.solve.graph import PLAIN
from designlab.analysis.solve.payoffs import Score
from designlab.analysis.solve.solve import Solution, as_points
from designlab.core.names import counted, possessive
from designlab.core.players.outcome import said_of
from designlab.display.page import (
    Content,
    DataTable,
    Page,
    bar,
    note,
    paragraph,
)
from designlab.display.pages import page_for

_MOST_ADVICE = 20


def _in_words(solution: Solution, score: Score) -> str:
    """Points; "Win", "Draw" or "Loss" in a game without dice; or else a percentage."""
    if solution._in_points:
        return as_points(score)
    if not solution.state.game.ruleset.has_dice():
        return "Win" if score > 0.9 else "Loss" if score < 0.1 else "Draw"
    text = f"{abs(float(score)):.2%}"
    if isinstance(score, Fraction) and 0 < score < 1:
        return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(text, text)
    return text


def whose(solution: Solution) -> str:
    """The player from whose side scores are told: the one who decides, if one does."""
    state = solution.state
    return state.actor if state.actor in state.game.players else state.game.players[0]


def verdict(solution: Solution) -> str:
    game, player = solution.state.game, whose(solution)
    sides, has_dice = game.equipment.sides, game.ruleset.has_dice()
    side, words = sides.name_of(player), _in_words(solution, solution.scores[player])
    if solution._in_points:
        said = solution._told() + " on average" * has_dice
    elif not has_dice and len(sides.players) > 1 and not any(solution.scores.values()):
        said = "Nobody can win"
    elif words in ("Win", "Loss"):
        said = said_of(side, "win" if words == "Win" else "lose", sides)
    elif words == "Draw":
        said = "It is a draw"
    elif sides.count == 1 and not solution._explorer.has_draws:
        said = f"{possessive(side)} chance of winning is {words}"
    elif sides.count > 2 or solution._explorer.scoring != PLAIN:
        said = solution._told()
    else:
        said = f"{said_of(side, 'score', sides)} {words}"
    has_play = solution._explorer.has_choices or sides.is_duel
    return f"{said}{' with best play' * has_play}. {solution.note}".rstrip()


def ranked(solution: Solution) -> list[tuple[str, Score, str, bool]]:
    """For each action: its notation, its bar, its score for who decides, and whether it is best."""
    after = solution._for_actor
    payoffs = [0, *(payoff for payoff, _ in after.values())]
    low, high = (min(payoffs), max(payoffs)) if solution._in_points else (0, 1)
    rows = []
    for action, (payoff, score) in sorted(after.items(), key=lambda pair: -pair[1][0]):
        words = _in_words(solution, score)
        if solution._in_points and solution._explorer.sides.count == 2:
            # A side's payoff is half its lead, and the lead is what makes an action best.
            words += f" ({'+' * (payoff > 0)}{as_points(2 * payoff)})"
        length = (payoff - low) / (high - low or 1)
        rows.append((str(action), length, words, action in solution.best))
    return rows


@page_for.register(Solution)
def solution_page(solution: Solution) -> Page:
    rows: list[list[Content]] = [
        [f"{text} (best)" if best else text, bar(Fraction(length)), words]
        for text, length, words, best in ranked(solution)
    ]
    how = "Exact" if isinstance(solution.value, Fraction) else "Computed to about nine places"
    how = "Estimated" if solution.note else how
    states, sides = counted(solution.states, "state"), solution._explorer.sides
    basis = f"{how}, over {states}."
    if solution._in_points:
        basis += " Each side plays for its lead in points, which is in brackets." * (
            sides.count == 2
        )
    elif sides.is_duel or solution._explorer.has_draws:
        basis += " A draw scores half a win." if sides.count <= 2 else " A draw is shared evenly."
    return Page(
        solution.state.game.name,
        "solved",
        content=[
            paragraph(verdict(solution)),
            DataTable(["Action", "", f"For {whose(solution)}"], rows, texts=2) if rows else "",
            note(basis),
        ],
    )


@page_for.register(Equilibrium)
def equilibrium_page(solution: Equilibrium) -> Page:
    """It leaves out the `mix`, which would tell the secrets of the player who decides."""
    parts = [paragraph(f"{solution._told()}, on average with best play.")]
    for player, decisions in solution._decisions.items():
        sentences = solution._advice(player, _MOST_ADVICE)
        more = sum(is_reached for _, _, is_reached in decisions) - len(sentences)
        parts.append(DataTable([player], [[words] for words in sentences]) if sentences else "")
        parts.append(note(f"{more:,} more are in solution.advice." if more else ""))
    basis = (
        f"{solution.note} A best reply to this strategy gains {solution.exploitability:.5f} a game "
        f"(its exploitability), over {counted(solution.states, 'state')}. Others may be as good."
    )
    return Page(solution.state.game.name, "solved", content=[*parts, note(basis)])
