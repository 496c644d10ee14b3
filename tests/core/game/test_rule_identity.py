"""Copying a rule."""

from collections import Counter

import designlab as dl
from designlab.core.game import rule_identity


class Stocked(dl.Rule):
    def __init__(self):
        self.stock = {"decks": ([1], Counter("aab")), "seen": [{2}]}


def test_a_rules_containers_are_not_shared_with_a_game_or_its_variants():
    rule = Stocked()
    game = dl.games.tic_tac_toe().with_rules(rule)
    variant = game.replace(name="Other")
    for changed in (rule, variant.rules[-1], variant.ruleset.rules[-1]):
        changed.stock["decks"][0].append(9)
        changed.stock["decks"][1]["a"] += 1
        changed.stock["seen"][0].clear()
    assert game.rules[-1].stock == game.ruleset.rules[-1].stock == Stocked().stock


def test_a_copy_keeps_loops_and_aliases_and_shares_other_objects():
    rule, other = Stocked(), object()
    rule.ring = rule.alias = [other]
    rule.ring.append(rule.ring)
    twin = rule_identity.duplicate(rule)
    assert twin.ring is twin.alias is twin.ring[1] is not rule.ring
    assert twin.ring[0] is other
