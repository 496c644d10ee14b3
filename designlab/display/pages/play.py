"""The pages of a game in play: positions, matches, odds, rulebooks, beliefs and solutions."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from math import isnan
from typing import Any

from designlab.analysis.beliefs.beliefs import Beliefs
from designlab.analysis.odds.odds import Odds, odds
from designlab.analysis.solve.equilibrium import Equilibrium
from designlab.analysis.solve.graph import PLAIN
from designlab.analysis.solve.payoffs import Score
from designlab.analysis.solve.solve import Solution, as_points
from designlab.core.errors import DesignLabError
from designlab.core.game.game import Game
from designlab.core.game.rulebook import Rulebook
from designlab.core.names import capitalised, counted, possessive
from designlab.core.play.match import Match
from designlab.core.play.state import State
from designlab.core.players.outcome import said_of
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
_MOST_ADVICE = 20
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
    events = list(odds.events.items())
    shown = [*events[:_MOST_EVENTS], *list(odds.highlights.items())[:_MOST_EVENTS]]
    columns = 3 if odds.basis == "exact" else 2
    rows = [[joined([label, bar(p)]), percent(p), str(p)][:columns] for label, p in shown]
    heads = [f"{odds.note or 'This roll'} ({odds.basis})", "Percent", "Fraction"]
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


@page_for.register(Beliefs)
def beliefs_page(beliefs: Beliefs) -> Page:
    title, turn = f"What {beliefs.viewer} can infer", f"turn {beliefs.turn}"
    if not beliefs:
        return Page(title, turn, content=[paragraph(beliefs.note)])
    # A column for each kind would not fit a narrow page.
    alike: dict[Content, list[str]] = {}
    for square, kinds in beliefs.pieces.items():
        possible = (_chance(str(kind), chance) for kind, chance in kinds.items() if chance)
        alike.setdefault(joined(possible, ", "), []).append(square)
    rows = [[", ".join(squares), chances] for chances, squares in alike.items()]
    heads = ["Pieces", "What each may be"]
    about = "" if beliefs.exact else "about "
    bits = "" if isnan(beliefs.bits) else f" The uncertainty is {about}{beliefs.bits:.1f} bits."
    places: list[list[Content]] = [
        [name, _likeliest(chances, 8)] for name, chances in beliefs.whereabouts.items()
    ]
    piles: list[list[Content]] = [
        [capitalised(name), (_likeliest(chances, 52), *map(note, beliefs._reasons(name)))]
        for name, chances in beliefs.piles.items()
    ]
    tables: list[Content] = [
        DataTable(each_heads, each_rows, texts=2)
        for each_heads, each_rows in (
            (heads, rows),
            (["Out of sight", "Likeliest places"], places),
            (["Pile", "Chance that it holds each card"], piles),
        )
        if each_rows
    ]
    shown = tables or [paragraph("No piece or card is hidden.")]
    return Page(
        title, turn, content=[*shown, paragraph(beliefs.note + bits), note(beliefs.assumption)]
    )


def _likeliest(chances: dict[str, Fraction | float], most: int) -> Content:
    names = sorted(chances, key=lambda name: -chances[name])
    more = [f"and {len(names) - most} more"] * (len(names) > most)
    return joined([*(_chance(name, chances[name]) for name in names[:most]), *more], ", ")


def _chance(kind: str, chance: Fraction | float) -> Content:
    figure = tag("strong", percent(Fraction(chance)))
    return tag("span", f"{kind} ", figure, style="white-space:nowrap")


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
