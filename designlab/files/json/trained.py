"""A trained bot as data: its features, its weights and its report. It names no rule.

Its "model" has the "equipment" that it needs. A game that is handed in only lets its page draw
the board.
"""

from __future__ import annotations

import struct
from base64 import b64decode, b64encode
from dataclasses import replace
from math import inf, isfinite, nan
from typing import Any

from librt.vecs import vec
from mypy_extensions import i64

from designlab.bots.learn.judge import judge_of
from designlab.bots.learn.learnt import Learnt
from designlab.bots.learn.model import Model
from designlab.bots.searchers import Search
from designlab.disk import BadFile
from designlab.experiments.results.estimates import Estimate
from designlab.experiments.studies.train import Qualifier, Trained, Worth
from designlab.files.json.game import checked_game
from designlab.files.json.plain_json import Fields

_FLAGS = ("is_shared", "knows_holdings", "circles")
_MOST_SLOTS = 1_000_000
_DAMAGED = "The bot's model is damaged. Train it again from its seed."


def trained_record(bot: Trained) -> dict[str, Any]:
    model = bot.model
    return {
        "game": model.game,
        "plays": "model" if isinstance(bot.plays, Learnt) else "search",
        "budget": bot.budget,
        "seed": bot.seed,
        "positions": bot.positions,
        "games": bot.games,
        "trials": [trial._asdict() | {"score": _record(trial.score)} for trial in bot.trials],
        "worths": [
            worth._asdict() | {"estimate": _record(worth.estimate), "places": dict(worth.places)}
            for worth in bot.worths
        ],
        "model": {
            **{name: getattr(model, name) for name in ("seats", "turns", *_FLAGS)},
            **{name: list(getattr(model, name)) for name in ("steps", "openers", "points")},
            "equipment": dict(model.equipment),
            "rows": dict(model.rows),
            "features": list(map(list, model.features)),
            "mirrors": list(map(list, model.mirrors)),
            "weights": b64encode(model.weights).decode(),
        },
    }


def trained_from(fields: Fields, given: object) -> Trained:
    """A game that is `given` is checked, and lets the bot's page draw the board."""
    model = _model(Fields(fields.need("model", dict), "the model"), fields.need("game", str))
    budget, is_search = (
        fields.need("budget", int),
        fields.need("plays", str).strip().lower() == "search",
    )
    plays = Search(budget) if is_search else Learnt(model, budget)
    seed, positions, games = (fields.need(name, int) for name in ("seed", "positions", "games"))
    trials = tuple(_trial(Fields(each, "a trial")) for each in fields.each("trials", dict))
    worths = tuple(_worth(Fields(each, "a worth")) for each in fields.each("worths", dict))
    game = None if given is None else judge_of(model, checked_game(given)).game
    return Trained(plays, model, seed, positions, games, trials, worths, game)


def _model(fields: Fields, game: str) -> Model:
    model = Model(
        game=game,
        equipment=tuple(fields.mapping("equipment", str).items()),
        rows=tuple(fields.mapping("rows", int).items()),
        steps=tuple(fields.each("steps", str)),
        openers=tuple(fields.each("openers", str)),
        seats=fields.need("seats", int),
        turns=max(1, fields.need("turns", int)),
        points=tuple(fields.each("points", float)),
        is_shared=fields.need("is_shared", bool),
        knows_holdings=fields.need("knows_holdings", bool),
        circles=fields.need("circles", bool),
        features=_frozen(fields.each("features", list)),
        mirrors=_frozen(fields.each("mirrors", list)),
    )
    text = fields.need("weights", str)
    try:
        model = replace(model, weights=b64decode("".join(text.split()), validate=True))
        if _is_sound(model):
            return model
    except (ArithmeticError, LookupError, TypeError, ValueError, struct.error):
        pass
    raise BadFile(_DAMAGED)


def _is_sound(model: Model) -> bool:
    """Sizes are checked before anything of that size is made."""
    slots = model.firsts()[""]
    is_small = slots <= _MOST_SLOTS and min(length for _, length in model.rows) >= 0
    if not is_small or model.seats < 1 or not model.steps:
        return False
    if model.points and (len(model.points) != 2 or model.points[1] <= 0):
        return False
    if any(sorted(sources) != list(range(slots)) for sources in model.mirrors):
        return False
    for kind, *arguments in model.features:
        if kind == "tuples" and not 0 < arguments[1] <= slots:
            return False
        if kind == "number" and not 0 <= arguments[0][2] <= 64:
            return False
    if 4 * model.blank_network().size != len(model.weights):
        return False
    network = model.network()
    return all(map(isfinite, network.weights)) and isfinite(network.value(vec[i64]([0] * slots)))


def _frozen(data: Any) -> Any:
    if isinstance(data, dict):
        raise BadFile(_DAMAGED)
    return tuple(map(_frozen, data)) if isinstance(data, list) else data


def _record(estimate: Estimate) -> dict[str, Any]:
    return {name: value for name, value in vars(estimate).items() if isfinite(value)}


def _estimate(data: dict[str, Any]) -> Estimate:
    fields = Fields(data, "an estimate")
    value, low, high = (
        default if (number := fields.get(name, float)) is None else number
        for name, default in (("value", nan), ("low", -inf), ("high", inf))
    )
    return Estimate(value, low, high, fields.need("games", int), fields.need("is_share", bool))


def _trial(fields: Fields) -> Qualifier:
    names = fields.need("bot", str), fields.get("rival", str)
    score = _estimate(fields.need("score", dict))
    return Qualifier(*names, score, fields.get("par", float), fields.need("unfinished", int))


def _worth(fields: Fields) -> Worth:
    estimate, places = _estimate(fields.need("estimate", dict)), fields.mapping("places", float)
    name, player = fields.need("name", str), fields.need("player", str)
    return Worth(name, estimate, player, tuple(places.items()))
