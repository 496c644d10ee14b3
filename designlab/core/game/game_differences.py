"""How two games that print alike differ, for a message that refuses to mix them."""

from designlab.core.engine.rule import Rule
from designlab.core.errors import listed, quoted
from designlab.core.game import rule_identity
from designlab.core.game.game import Game

_COMPARED = {
    "players": "players",
    "board": "boards or starting positions",
    "kinds": "kinds of piece",
    "notation": "notations",
}


def unseen_difference(game: Game, other: Game) -> str:
    """For two games that print alike, a sentence on how they differ, with a space in front."""
    if repr(game) != repr(other):
        return ""
    found = [
        f"their {words} differ"
        for part, words in _COMPARED.items()
        if getattr(game, part) != getattr(other, part)
    ]
    ours, theirs = ([type(rule).__name__ for rule in each.rules] for each in (game, other))
    if ours != theirs:
        alone = [name for name in ours + theirs if ours.count(name) != theirs.count(name)]
        found.append(
            f"they differ in the rule {listed(dict.fromkeys(alone))}"
            if alone
            else "their rules are in another order"
        )
    else:
        found += filter(None, map(_rule_difference, game.rules, other.rules))
    return f" They print alike, but {'; '.join(found)}." if found else ""


def _rule_difference(rule: Rule, other: Rule) -> str:
    name = type(rule).__name__
    if type(rule) is not type(other):
        return (
            f"the class {name} was defined again, which makes it a new rule. If its code is the "
            "same, bring each older match up to date with match = match.rerun(game=game)"
        )
    for read in (rule_identity.arguments, rule_identity.attributes):
        ours, theirs = read(rule), read(other)
        for key in ours | theirs:
            one, two = ours.get(key), theirs.get(key)
            if key != rule_identity.PASSED and rule_identity.value_text(
                one
            ) != rule_identity.value_text(two):
                return f"the rule {name} has {key}={quoted(one)} against {key}={quoted(two)}"
    return ""
