"""How a Survival shows itself."""

from designlab.display.charts import Series, line_chart
from designlab.display.html import Html, page, paragraph, soft, table, title
from designlab.experiments.studies.survival import Survival

_STOPS_SHOWN = 5


def survival_html(survival: Survival) -> str:
    tags = survival.original.tags
    players = " – ".join(tags[side] for side in ("White", "Black") if tags.get(side, "?") != "?")
    xs = list(range(min(survival.length, max(survival.moves) + 1) + 1))
    shares = [survival.at_least(moves) for moves in xs]
    curve = Series(
        "Still playable", [s.value for s in shares], intervals=[(s.low, s.high) for s in shares]
    )
    chart = line_chart(
        "The share of runs that get as far as each move",
        xs,
        [curve],
        x_label="Moves played, counting each player's",
        y_label="Runs still going",
        percent=True,
    )
    stops = [[move, s.figure(), s.interval()] for move, s in survival.stops()[:_STOPS_SHOWN]]
    return page(
        title(f"Survival under {survival.game.name}", players),
        paragraph(
            f"On average {survival.mean} of the game's {survival.length} moves can be played. "
            f"The median run gets through {survival.median}, and the longest "
            f"{max(survival.moves)}. The whole game survives in {survival.whole} of runs."
        ),
        paragraph(Html(chart.html())),
        table(["Most often stopped at", "Runs", "95% interval"], stops) if stops else "",
        paragraph(soft(f"Estimated from {survival._source()}, with 95% intervals.")),
    )
