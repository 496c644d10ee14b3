"""The pages of a game in play: positions, matches, odds and rulebooks."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from designlab.analysis.odds.odds import Odds, odds
from designlab.core.errors import DesignLabError
from designlab.core.game.game import Game
from designlab.core.game.rulebook import Rulebook
from designlab.core.names import counted
from designlab.core.play.match import Match
from designlab.core.play.state import State
from designlab.core.secrets.view import DESIGNER, SPECTATOR, View
from designlab.display.board import position_svg, usual_chance
from designlab.display.page import (
    Content,
    DataTable,
    Page,
    Picture,
    bar,
    beside,
    joined,
    note,
    paragraph,
    soft,
    tag,
)
from designlab.display.pages import page_for
from designlab.display.transcript import StepText, TurnText, is_secretive, last_squares, transcript
from designlab.display.words import changed_settings, description, percent, status

_MOST_EVENTS = 30
_TURNS_BESIDE_A_BOARD = 12
_TURNS_IN_A_TIMELINE = 40


@page_for.register(View)
def view_page(view: View) -> Page:
    """The position as its viewer knows it, from that player's side."""
    seen_by = f"the {view.viewer}" if view.viewer in (SPECTATOR, DESIGNER) else view.viewer
    return Page(
        view.game.name, f"as {seen_by} sees it", content=[beside(board_of(view), _facts(view))]
    )


@page_for.register(State)
def state_page(state: State) -> Page:
    """The position as a spectator sees it, with its text unless that holds secrets."""
    view = state.view()
    text = "" if state.game.ruleset.has_secrets() else tag("code", state.text())
    return Page(
        state.game.name,
        changed_settings(state.game),
        content=[beside(board_of(view), _facts(view), paragraph(text))],
    )


@page_for.register(Game)
def game_page(game: Game) -> Page:
    """The starting position, what the game is, and the names of its rules."""
    rules = ", ".join(rule.title() for rule in game.ruleset.rules)
    panel = [
        paragraph(game.rulebook().introduction),
        paragraph(tag("strong", "Rules: "), rules or "none"),
        note("Read them with ", tag("code", "game.rulebook()"), "."),
    ]
    return Page(
        game.name, changed_settings(game), content=[beside(board_of(game.start().view()), *panel)]
    )


@page_for.register(Match)
def match_page(match: Match) -> Page:
    """The position at the cursor, the odds of a coming roll, and the latest turns."""
    view, coming = match.state.view(), None
    chances: Content = ""
    if not is_secretive(match):
        try:
            coming = odds(match)
        except DesignLabError as error:
            # A rule that fails on some roll must not take the board away with it.
            chances = paragraph(f"The odds cannot be worked out. {error}")
        else:
            chances = _chances(coming) if coming else ""
    picture = board_of(view, last_move=last_squares(match), coming=coming)
    facts = _facts(view, str(match.outcome or ""))
    return Page(
        match.game.name,
        changed_settings(match.game),
        content=[beside(picture, facts, chances), _line(match), _origin(match)],
    )


@page_for.register(Odds)
def odds_page(odds: Odds) -> Page:
    """Where a roll lands, as a heat map, and the exact chance of each thing that it may do."""
    if not odds:
        return Page(content=[paragraph(odds.note)])
    view = odds.state.view(odds.seat)
    picture = board_of(view, coming=odds) if odds.squares else ""
    warning = "These odds come from the whole position, its secrets included."
    if odds.seat is not None:
        warning = f"These odds are averaged over what {odds.seat} can infer."
    has_secrets = odds.state.game.ruleset.has_secrets()
    return Page(
        content=[beside(picture, _chances(odds), paragraph(warning if has_secrets else ""))]
    )


@page_for.register(Rulebook)
def rulebook_page(rulebook: Rulebook) -> Page:
    """The rulebook, with a heading for each rule."""
    parts = [tag("h3", rulebook.title, style="margin:0 0 8px"), paragraph(rulebook.introduction)]
    for section in rulebook.sections:
        parts.append(tag("h4", section.heading, style="margin:14px 0 4px"))
        parts.extend(paragraph(text) for text in section.paragraphs)
    return Page(content=parts)


def timeline_page(match: Match) -> Page:
    """The turns around the cursor, with a column for each player. Rows read in order of play."""
    told = transcript(match, before=_TURNS_IN_A_TIMELINE, after=_TURNS_IN_A_TIMELINE)
    players = match.game.players
    laps: list[list[TurnText]] = []
    for turn in told.turns:
        if not laps or players.index(turn.player) <= players.index(laps[-1][-1].player):
            laps.append([])
        laps[-1].append(turn)
    rows = []
    for turns in laps:
        numbers = dict.fromkeys(str(turn.number) for turn in (turns[0], turns[-1]))
        cells = [_steps(s for t in turns if t.player == p for s in t.steps) for p in players]
        rows.append(["–".join(numbers), *cells])
    heads = ["Turns", *players]
    ending = match.line()[-1].outcome
    return Page(
        match.game.name,
        changed_settings(match.game),
        content=[
            paragraph(_left_out(told.earlier, "earlier")),
            DataTable(heads, rows, texts=len(heads))
            if rows
            else paragraph("Nothing has been played yet."),
            paragraph(_left_out(told.later, "later")),
            paragraph(tag("strong", str(ending)) if ending else ""),
            _origin(match),
        ],
    )


def position_picture(
    view: View,
    last_move: Iterable[str] = (),
    coming: Odds | None = None,
    outlined: Iterable[str] = (),
) -> Picture:
    """The view from its viewer's side, with the heat map of a `coming` roll."""
    shown, heat = view.to_dict(), coming.squares if coming else {}
    svg = position_svg(
        view.game,
        shown,
        flip=view.game.players[1:2] == (view.viewer,),
        last_move=last_move,
        heat=heat,
        usual=usual_chance(heat),
        at_risk=_at_risk(coming) if coming else (),
        outlined=[square for square in outlined if square in view.game.equipment.places_by_name],
    )
    return Picture(svg, description(shown))


def board_of(view: View, **marks: Any) -> Content:
    """Its `position_picture`, unless the game has no board, counters or cards."""
    shown = view.to_dict()
    is_bare = not (shown["board"] or shown["counters"] or shown.get("piles"))
    return "" if is_bare else position_picture(view, **marks)


def _at_risk(odds: Odds) -> list[str]:
    """Where a landing would remove a piece, unless that itself would show a hidden one."""
    if odds.state.game.ruleset.has_secrets():
        return []
    losses = ((r, event) for r in odds.results for event in r.events if event.name == "remove")
    squares = (event.square if event.tokens else result.square for result, event in losses)
    return [str(square) for square in squares if square is not None]


def _facts(view: View, ending: str = "") -> Content:
    shown = view.to_dict()
    turn = "" if ending or shown["outcome"] else soft(f" · turn {shown['turn']}")
    out = soft(f" · out: {', '.join(shown['out'])}") if "out" in shown else ""
    headline = paragraph(tag("strong", ending or status(shown)), turn, out)
    # With no board, the picture is the counters.
    return joined([headline, _counters(shown["counters"]) if shown["board"] else ""])


def _counters(counters: list[dict[str, Any]]) -> Content:
    values: dict[str, list[str]] = {}
    for counter in counters:
        owner = "" if counter["player"] is None else f"{counter['player']} "
        values.setdefault(counter["label"], []).append(f"{owner}{counter['value']}")
    return joined(paragraph(f"{label}: {', '.join(each)}") for label, each in values.items())


def _chances(odds: Odds) -> Content:
    events = list(odds._in_brief.items())
    shown = [*events[:_MOST_EVENTS], *list(odds.highlights.items())[:_MOST_EVENTS]]
    columns = 3 if odds.basis == "exact" else 2
    rows = [[joined([label, bar(p)]), percent(p), str(p)][:columns] for label, p in shown]
    heads = [f"{odds._title} ({odds.basis})", "Percent", "Fraction"]
    parts: list[Content] = [DataTable(heads[:columns], rows)]
    if rest := len(events) + len(odds.highlights) - len(shown):
        parts.append(note(f"{rest:,} more are in odds.events and odds.highlights."))
    if any(odds.expected_loss.values()):
        how = "exact, rounded" if odds.basis == "exact" else "estimated"
        losses = (f"{player} {float(loss):.2f}" for player, loss in odds.expected_loss.items())
        parts.append(paragraph(f"Expected loss ({how}): {', '.join(losses)} points"))
    key = ["A red corner marks a piece that the roll can remove."] if _at_risk(odds) else []
    if usual := usual_key(odds):
        key.insert(0, f"Each {usual}.")
    parts.append(note(" ".join(key)))
    return joined(parts)


def usual_key(odds: Odds) -> str:
    """The chance that a picture of these odds leaves unwritten, if most squares share one."""
    usual = usual_chance(odds.squares)
    if usual is None:
        return ""
    which = " and no figure" if set(odds.squares.values()) - {usual, 0} else ""
    how = f"exactly {usual}" if odds.basis == "exact" else "estimated"
    return f"{odds.state.game.board.noun} with a dot or a corner{which}: {percent(usual)}, {how}"


def _line(match: Match) -> Content:
    told = transcript(match, before=_TURNS_BESIDE_A_BOARD, after=2)
    parts = [_left_out(told.earlier, "earlier")]
    for turn in told.turns:
        parts += [tag("strong", f"{turn.number}."), _steps(turn.steps)]
    return paragraph(joined([*parts, _left_out(told.later, "later")], " "))


def _steps(steps: Iterable[StepText]) -> Content:
    def written(step: StepText) -> Content:
        text = soft(step.text) if step.is_roll else step.text
        return tag("u", tag("strong", text)) if step.current else text

    return joined(map(written, steps), " ")


def _left_out(turns: int, when: str) -> Content:
    return soft(f"[{counted(turns, f'{when} turn')}]") if turns else ""


def _origin(match: Match) -> Content:
    """The seed and a rerun's report, either of which could give a secret away."""
    if is_secretive(match):
        return note("This game has secrets, so only what a spectator sees is shown.")
    has_dice = match.game.ruleset.has_dice()
    report = "" if match.report is None else f"Rerun: {match.report}"
    return joined([paragraph(report), note(f"Seed {match.seed}" if has_dice else "")])
