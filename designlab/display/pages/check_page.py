"""How the report of `dl.check` shows in a notebook."""

from designlab.display.html import page, paragraph, soft, tag, title, with_code
from designlab.experiments.check.check import Report

_PROBLEM = "margin:0 0 10px;padding:2px 0 0 10px;border-left:4px solid #dc4a2b"


def check_html(report: Report) -> str:
    problems = [
        tag(
            "div",
            paragraph(tag("strong", problem.kind.capitalize()), soft(f" · {problem.where}")),
            paragraph(with_code(problem.message)),
            paragraph(
                soft(
                    "To replay it, keep the report with ",
                    tag("code", "report = dl.check(...)"),
                    ", then run ",
                    tag("code", f"dl.Table(report.problems[{index}].match)"),
                )
                if problem.match is not None
                else ""
            ),
            style=_PROBLEM,
        )
        for index, problem in enumerate(report.problems)
    ]
    verdict = "passes its check" if report.ok else "fails its check"
    return page(title(report.game.name, verdict), paragraph(report.sentence), *problems)
