"""How a solved state shows in a notebook."""

from fractions import Fraction

from designlab.analysis.solve.solve import Score, Solution
from designlab.core.names import counted
from designlab.display.html import bar, page, paragraph, soft, table, title


def score_for(solution: Solution, player: str, score: Score) -> Score:
    """A score of the first player's, from the side of the given one."""
    return score if player == solution.state.game.players[0] else 1 - score


def in_words(solution: Solution, score: Score) -> str:
    """ "Win", "Draw" or "Loss" in a game without dice, else a percentage."""
    if not solution.state.game.ruleset.has_dice():
        return ("Loss", "Draw", "Win")[round(2 * score)]
    text = f"{abs(float(score)):.2%}"
    if isinstance(score, Fraction) and 0 < score < 1:
        return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(text, text)
    return text


def whose(solution: Solution) -> str:
    """The player from whose side scores are told: the one who decides, if one does."""
    state = solution.state
    return state.actor if state.actor in state.game.players else state.game.players[0]


def verdict(solution: Solution) -> str:
    player = whose(solution)
    words = in_words(solution, score_for(solution, player, solution.value))
    told = {"Win": f"{player} wins", "Loss": f"{player} loses", "Draw": "It is a draw"}
    said = f"{told.get(words, f'{player} scores {words}')} with best play."
    return f"{said} {solution.note}".rstrip()


def ranked(solution: Solution) -> list[tuple[str, Score, bool]]:
    """Each action's notation, its score for the player who decides, and whether it is best."""
    player = whose(solution)
    rows = [
        (str(action), score_for(solution, player, score), action in solution.best)
        for action, score in solution.values.items()
    ]
    return sorted(rows, key=lambda row: -row[1])


def solution_html(solution: Solution) -> str:
    rows = [
        [f"{text} (best)" if best else text, bar(Fraction(score)), in_words(solution, score)]
        for text, score, best in ranked(solution)
    ]
    how = "Exact" if isinstance(solution.value, Fraction) else "Computed to about nine places"
    how = "Estimated" if solution.note else how
    states = counted(solution.states, "state")
    return page(
        title(solution.state.game.name, "solved"),
        paragraph(verdict(solution)),
        table(["Action", "", f"For {whose(solution)}"], rows, texts=2) if rows else "",
        paragraph(soft(f"{how}, over {states}. A draw scores half a win.")),
    )
