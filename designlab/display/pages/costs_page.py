"""How the result of `dl.rule_costs` shows in a notebook."""

from designlab.display.html import page, paragraph, soft, table, tag, title, with_code
from designlab.experiments.check.rule_costs import Costs


def costs_html(costs: Costs) -> str:
    heads, *lines = costs._lines()
    rows = [[tag("code", line[0]), *line[1:]] for line in lines]
    return page(
        title(costs.name, "what your rules cost"),
        paragraph(costs.sentence),
        table(heads, rows) if rows else "",
        *(paragraph(with_code(hint)) for hint in costs.hints),
        paragraph(soft(costs.basis)),
    )
