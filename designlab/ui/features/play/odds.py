"""The coming roll's odds, as rows and as a heat map."""

import re
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NotRequired, TypedDict

from designlab.analysis.odds.amounts import Amounts, chance_of, changes, survivors
from designlab.analysis.odds.odds import Odds, Result, odds
from designlab.core.engine.events import Event
from designlab.core.play.match import Match, same_moment
from designlab.core.play.nodes import Node, choice_to_roll
from designlab.core.play.state import CHANCE
from designlab.display.words import percent, short_fraction
from designlab.ui.base.feature import Command, Feature, Json, Part
from designlab.ui.base.folded_rows import folded
from designlab.ui.base.inferring import Inferring
from designlab.ui.base.scene import Scene
from designlab.ui.base.step_text import in_words

_MOST_FACES = 6
_MOST_SHIFTS = 12
# The most that a tip on the board lists, and the fewest numbers that make a chart.
_FEW = 3
# How many steps from the cursor a roll is looked for, to show a rule's effect on its odds.
_NEAR = 8


class OddsPart(TypedDict):
    title: str
    note: str
    basis: NotRequired[str]
    seat: NotRequired[str | None]
    rows: list[Json]
    highlights: list[Json]
    squares: dict[str, Json]
    loss: str
    tip: NotRequired[Json]


class ShiftPart(TypedDict):
    title: str
    rows: list[Json]


class RollOdds(Inferring):
    # Averaging over a seat's worlds is slow, and a widget is redrawn far more often than it moves.
    _latest: tuple[object, OddsPart] | None = None

    @Part("odds", discreet=True)
    def present(self, scene: Scene) -> OddsPart | None:
        if not scene.has_dice or scene.player is None or scene.match.state.position().setting_up:
            return None
        if scene.curtain.due is not None and not scene.curtain.lifted and not scene.is_reviewing:
            return None  # the screen is being passed to the next person
        if scene.at_roll is None:
            if not scene.game.ruleset.has_rolls():
                pos = scene.match.state.position()
                is_left = any(
                    zone.size(pos) and not zone.seers
                    for zone in pos.dealer().zones
                    if zone.pile.drawn
                )
                return _empty("Next card", "Point at a deck to see its odds.") if is_left else None
            hint = "Point at a move to see the odds after it."
            return _empty("Next roll", hint) if scene.decisions else None
        if scene.has_secrets:
            self.start_inferring(scene.viewer)
            if not self.has_inferred(scene.viewer):
                return _empty("This roll", "Working out the odds…")
        asked = (scene.match.node, scene.viewer, scene.widget.prior, scene.widget.model)
        if self._latest is None or self._latest[0] != asked:
            coming = _odds(scene)
            self._latest = asked, _shown(coming, coming._title)
        return self._latest[1]

    @Command("preview", query=True, discreet=True)
    def preview(self, action: str) -> OddsPart | None:
        """The odds of the roll that would follow an action."""
        scene = self.scene()
        if not scene.has_dice or scene.barred:
            return None
        if scene.has_secrets and not self.has_inferred(scene.viewer):
            return None
        coming = _odds(scene, action)
        shown = _shown(coming, f"After {action}", coming._scope)
        state = scene.match.state
        target = state.action(action).target
        at_stake = (event.square for result in coming.results for event in result.events)
        if target is not None and coming.state.turn == state.turn and target in at_stake:
            shown["tip"] = _stakes(coming)
        return shown


class OddsAlone(RollOdds):
    def present(self, scene: Scene) -> OddsPart | None:
        """With no board beside it, the panel says why it is empty."""
        if scene.at_roll is None:
            note = "No roll is coming." if scene.has_secrets else _odds(scene).note
            return _empty("Odds", note)
        return super().present(scene)


class OddsShift(Feature):
    """What the latest change of rules did to the odds of the roll nearest the cursor."""

    # The run that the change led to, and the line that was shown before it.
    _change: tuple[Match, list[Node]] | None = None
    _latest: tuple[Node, ShiftPart | None] | None = None

    def after_rules_change(self, earlier: Node) -> None:
        while earlier.onward is not None:
            earlier = earlier.onward
        self._change, self._latest = (self.match, earlier.path()), None

    @Part("shift")
    def present(self, scene: Scene) -> ShiftPart | None:
        if self._change is None or self._change[0] is not scene.match:
            self._change = self._latest = None
            return None
        line = scene.line
        near = [line.cursor + way * steps for way in (-1, 1) for steps in range(_NEAR)]
        nodes = (line.step(index)[-1] for index in near if 0 <= index <= line.length)
        if (node := next(filter(_awaits_a_roll, nodes), None)) is None:
            return None
        if self._latest is None or self._latest[0] is not node:
            self._latest = node, _shift(same_moment(node, self._change[1]), node)
        return self._latest[1]


def _awaits_a_roll(node: Node) -> bool:
    state = node.state
    return node.outcome is None and (state.actor == CHANCE or choice_to_roll(state) is not None)


def _shift(earlier: Node, node: Node) -> ShiftPart | None:
    """The chances that differ, those that moved most first."""
    turn = node.state.turn
    if earlier.state.turn != turn or not _awaits_a_roll(earlier):
        return None
    old, new = (
        defaultdict(Fraction, one.events | one.highlights)
        for one in (odds(earlier.state), odds(node.state))
    )
    moved = [label for label in new | old if new[label] != old[label]]
    moved.sort(key=lambda label: -abs(new[label] - old[label]))
    which = f"the {_MOST_SHIFTS} largest changes" if len(moved) > _MOST_SHIFTS else "before → now"
    return {
        "title": f"Odds on turn {turn}: {which if moved else 'no change'}",
        "rows": [
            {"label": label, "before": percent(old[label]), "after": percent(new[label])}
            for label in moved[:_MOST_SHIFTS]
        ],
    }


def _odds(scene: Scene, after: str | None = None) -> Odds:
    widget = scene.widget
    return odds(scene.match, after, seat=scene.viewer, prior=widget.prior, model=widget.model)


def _shown(coming: Odds, title: str, note: str = "") -> OddsPart:
    by_label, by_highlight, by_square = (defaultdict[str, list[Result]](list) for _ in range(3))
    for result in coming.results:
        for label in result.labels:
            by_label[label].append(result)
        for label in result.highlights:
            by_highlight[label].append(result)
        for square in result.squares:
            by_square[square].append(result)
    changed, left = changes(coming.results), survivors(coming.results)
    # What is left says what was lost, so it takes those rows' place.
    fought = {each.tokens.name for each in left}
    amounts = [*left, *(each for each in changed if each.tokens.name not in fought)]
    told = {each.label(count) for each in changed for count in each.results}
    rows = [row for row in _event_rows(coming, by_label) if row["label"] not in told]
    rows = folded(rows, coming.state.game.players)
    highlights = [_row(k, v, by_highlight[k]) for k, v in coming.highlights.items()]
    return {
        "title": title,
        "note": note,
        "basis": coming.basis,
        "seat": coming.seat,
        "rows": [*rows, *(_amounts_row(coming, each, each in left) for each in amounts)],
        "highlights": folded(highlights, coming.state.game.players),
        "squares": {at: _landing(at, coming, results) for at, results in by_square.items()},
        "loss": _loss(coming),
    }


def _empty(title: str, note: str) -> OddsPart:
    return {"title": title, "note": note, "rows": [], "highlights": [], "squares": {}, "loss": ""}


def shown_chance(chance: Fraction) -> Json:
    return _shown_ratio(*chance.as_integer_ratio())


# Keyed by whole numbers, since a fraction is slow to hash.
@lru_cache(maxsize=1024)
def _shown_ratio(numerator: int, denominator: int) -> Json:
    chance = Fraction(numerator, denominator)
    return {"value": float(chance), "percent": percent(chance), "fraction": short_fraction(chance)}


def _row(label: str, chance: Fraction, results: list[Result], harm: bool = False) -> Json:
    squares = list(dict.fromkeys(square for result in results for square in result.squares))
    return shown_chance(chance) | {"label": label, "squares": squares, "harm": harm, "kinds": []}


def _event_rows(coming: Odds, by_label: dict[str, list[Result]]) -> list[Json]:
    """Where the rules name some results, the rest share one row, which opens to show them."""
    rows = {label: _event_row(coming, label, by_label[label]) for label in coming.events}
    if not (rest := coming._unnamed):
        return list(rows.values())
    results = [result for label in rest for result in by_label[label]]
    chance = sum((coming.events[label] for label in rest), Fraction(0))
    other = _row(coming._other, chance, results) | {"kinds": [rows.pop(label) for label in rest]}
    return [*rows.values(), other | {"faces": _faces(coming, coming._other, results)}]


def _event_row(coming: Odds, label: str, results: list[Result]) -> Json:
    events = [(result, e) for result in results for e in result.events if e.label == label]
    harm = any(event.name == "remove" for _, event in events)
    by_kind = defaultdict[str, list[Result]](list)
    for result, event in events:
        if event.piece is not None:
            by_kind[str(event.piece.kind)].append(result)
    row = _row(label, coming.events[label], results, harm)
    if coming.events[label] < 1 and (faces := _faces(coming, label, results)):
        row["faces"] = faces
    if any(kind not in label for kind in by_kind):
        chances = coming.by_kind(label)
        row["kinds"] = [_row(kind, chances[kind], by_kind[kind], harm) for kind in chances]
    return row


def _amounts_row(coming: Odds, amounts: Amounts, is_charted: bool) -> Json:
    """One side's numbers share a row, which opens to show them. No result has two of them."""
    rows = []
    for count, results in sorted(amounts.results.items()):
        label, chance = amounts.label(count), chance_of(results)
        faces = _faces(coming, label, results) if chance < 1 else ""
        rows.append(
            _row(label, chance, results, amounts.is_loss) | {"number": count, "faces": faces}
        )
    if len(rows) == 1:
        return rows[0]
    results = [result for some in amounts.results.values() for result in some]
    row = _row(amounts.label(*amounts.results), chance_of(results), results, amounts.is_loss)
    is_charted = len(rows) >= _FEW and (is_charted or chance_of(results) == 1)
    return row | {"kinds": rows} | ({"fold": "chart", "peak": ""} if is_charted else {})


def _stakes(coming: Odds) -> Json:
    """In a few words, what a roll that settles a move may do."""
    chances = _named(coming.results) or {
        each.label(*each.results): chance_of([r for some in each.results.values() for r in some])
        for each in changes(coming.results)
    }
    left = [each for each in survivors(coming.results) if each.side == coming.state.player]
    return {
        "lines": [f"{label}: {percent(chance)}" for label, chance in chances.items()][:_FEW],
        "detail": f"{left[0].on_average()} on average, if any" if left else "",
    }


def _named(results: Sequence[Result]) -> dict[str, Fraction]:
    """The chance of each highlight, and of each event that is no count of tokens."""
    chances = defaultdict[str, Fraction](Fraction)
    for result in results:
        labels = [event.label for event in result.events if event.label and not event.tokens]
        for label in dict.fromkeys([*labels, *result.highlights]):
            chances[label] += result.chance
    return chances


def _faces(coming: Odds, label: str, results: list[Result]) -> str:
    """What must be rolled for an event, where neither its label nor the board shows that."""
    if any(len(r.actions) != 1 or r.actions[0].value is None for r in results):
        return ""
    # The only place at stake, or one that every result touches, says nothing about the dice.
    if len(coming.squares) > 1 and any(r.square and coming.squares[r.square] < 1 for r in results):
        return ""
    values = [result.actions[0].value for result in results]
    if len(numbers := [value for value in values if isinstance(value, int)]) == len(values):
        values = [*sorted(numbers)]
    faces = list(dict.fromkeys(map(str, values)))
    named = len(faces) == 1 and re.search(rf"(?<!\w){re.escape(faces[0])}(?!\w)", label)
    return "" if named or len(faces) > _MOST_FACES else ", ".join(faces)


def _landing(at: str, coming: Odds, results: list[Result]) -> Json:
    here = [(result, result.events_at(at)) for result in results]
    events = [e for _, told in here for e in told if not e.tokens or e.square == at]
    stories = dict.fromkeys(
        ", ".join((in_words(e) or tuple(action.key for action in r.actions)) + r.highlights)
        for r, e in here
    )
    text, chance = " or ".join(stories), coming.squares[at]
    detail = ""
    if len(stories) > 1 and (amounts := changes(results)):
        # Too many stories to tell, so it sums them up. The rows do that for a certain place.
        named = [f"{label} ({percent(p / chance)})" for label, p in _named(results).items()]
        means = [each.on_average(chance) for each in amounts]
        text, detail = ", ".join(named[:_FEW]), f"On average: {', '.join(means)}"
        if chance == 1:
            text = detail = ""
    return shown_chance(chance) | {"text": text, "detail": detail, "effect": _effect(events)}


def _effect(events: list[Event]) -> str:
    if any(event.name == "remove" for event in events):
        return "harm"
    if any(event.tokens for event in events):
        return "tokens"
    return "change" if any(event.piece is not None and event.label for event in events) else "none"


def _loss(coming: Odds) -> str:
    if not any(coming.expected_loss.values()):
        return ""
    game = coming.state.game
    told = {p: loss for p, loss in coming.expected_loss.items() if loss or len(game.players) < _FEW}
    losses = ", ".join(f"{name} {float(loss):.2f}" for name, loss in told.items())
    tokens = game.ruleset.tokens
    are_tokens = not game.kinds and len(tokens) == 1 and tokens[0].worth == 1
    return f"Expected loss: {losses} {tokens[0].noun() if are_tokens else 'points'}"
