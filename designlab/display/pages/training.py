"""The page of a trained bot: how it did, and what it takes things to be worth."""

from fractions import Fraction

from designlab.core.names import possessive
from designlab.display.board import heat_svg
from designlab.display.page import DataTable, Figure, Page, Picture, note
from designlab.display.pages import page_for
from designlab.experiments.results.estimates import written
from designlab.experiments.studies.train import Trained, Worth

_MOST_ROWS = 20
_MOST_BOARDS = 3


@page_for.register(Trained)
def trained_page(bot: Trained) -> Page:
    page = Page(f"{bot.model.game}: a trained bot", findings=[bot.sentence])
    page.content = [note(bot.basis)]
    if bot.trials:
        page.figures.append(_contest(bot))
    if bot.worths:
        page.figures.append(_worths(bot))
    placed = [worth for worth in bot.worths if len(worth.places) > 1 and bot.game is not None]
    page.figures += [_board(bot, worth) for worth in placed[:_MOST_BOARDS]]
    return page


def _contest(bot: Trained) -> Figure:
    rows = [
        (t.bot, t.rival or "nobody", t.score.figure(), t.score.interval(), f"{t.score.games:,}")
        for t in bot.trials
    ]
    told = "“model(n)” plays by what was learnt, and tries about n positions for a decision. "
    told += "With 1 it looks one move ahead."
    if (par := bot.trials[0].par) is not None:
        told += f" Seats were swapped, and equals score {par:.0%}."
    if unfinished := sum(trial.unfinished for trial in bot.trials):
        told += f" Unfinished games: {unfinished:,}."
    told += " The winner was picked by these games, so they flatter it a little."
    heads = "Bot", "Against", "Score", "95% interval", "Games"
    return Figure("The contest", DataTable(heads, rows, texts=2), told)


def _unit(bot: Trained) -> str:
    if not bot.model.points:
        return "percentage points of the chance to win"
    return "points gained, or where there are rivals, denied to the average one"


def _amount(bot: Trained, number: float) -> str:
    return (
        written(round(number, 2), beside=1)
        if bot.model.points
        else written(round(100 * number, 1) + 0.0, beside=10)
    )


def _worths(bot: Trained) -> Figure:
    worths, half = bot.worths, _MOST_ROWS // 2
    shown = worths if len(worths) <= _MOST_ROWS else worths[:half] + worths[-half:]
    rows = [
        (
            worth.name,
            _amount(bot, (estimate := worth.estimate).value),
            " to ".join(_amount(bot, end) for end in (estimate.low, estimate.high)),
            f"{estimate.games:,}",
        )
        for worth in shown
    ]
    told = (
        f"Estimated, in {_unit(bot)}, from its last games. These are the model's opinions: "
        "the intervals leave out its mistakes, and another seed may differ."
    )
    told += f" Only the {half} best and worst are listed." * (shown != worths)
    table = DataTable(("Having", "Seems to add", "95% interval", "Positions"), rows)
    return Figure("What things seem to be worth", table, told)


def _board(bot: Trained, worth: Worth) -> Figure:
    assert bot.game is not None
    places = {at: gain for at, gain in worth.places if at in bot.game.equipment.places_by_name}
    least, best = min(places.values(), default=0), max(places, key=places.__getitem__, default="")
    heat = {at: Fraction(gain - least + 1e-9) for at, gain in places.items()}
    figures = {at: _amount(bot, gain) for at, gain in places.items()}
    title = f"{possessive(worth.player)} {worth.name}, by place"
    told = (
        f"Estimated, in {_unit(bot)}. It seems worth most on {best}. "
        "A place is blank if one seldom stood there."
    )
    svg = heat_svg(bot.game.start(), heat, figures)
    return Figure(title, Picture(svg, f"{title}. {told}"), told)
