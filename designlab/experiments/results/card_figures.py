"""What a playtest says of each card: how often it was drawn and played, and how its player did."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from designlab.core.engine.events import card_uses
from designlab.core.game.game import Game
from designlab.core.players.outcome import win_shares
from designlab.experiments.results.estimates import Estimate, Sample
from designlab.experiments.results.quantities import is_lost_by_all
from designlab.experiments.results.rows import Row, cluster_of, outcome_of


class CardFigures(NamedTuple):
    """What a playtest found of one card, as Estimates.

    draws, plays, gains: how many times a game a player drew it, played it, or got it otherwise.
    won_when_played, won_when_held: the share of wins of those who played it, and of those who drew
    or gained it, in the finished games in which anyone did. A draw is shared.
    """

    draws: Estimate
    plays: Estimate
    gains: Estimate
    won_when_played: Estimate
    won_when_held: Estimate


def card_figures(game: Game, rows: Iterable[Row]) -> dict[str, CardFigures]:
    """For each card that the game has, from the rows whose events are known."""
    known = [row for row in rows if row.has_counts]
    clusters = [cluster_of(row) for row in known]
    sides = game.equipment.sides
    # By a card's index and its use, and then by the row, the seat each time.
    seats: dict[tuple[int, str], dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
    shares: dict[int, Sequence[float]] = {}
    for at, row in enumerate(known):
        for index, use, seat in card_uses(row.cards):
            seats[index, use][at].append(seat)
        if row.cards and (outcome := outcome_of(row)) is not None:
            shares[at] = (
                [0] * len(game.players) if is_lost_by_all(row) else win_shares(outcome, sides)
            )

    def times(index: int, use: str) -> Estimate:
        used = seats[index, use]
        return Sample((own, len(used.get(at, ()))) for at, own in enumerate(clusters)).estimate()

    def won(index: int, *uses: str) -> Estimate:
        users = {at: {s for use in uses for s in seats[index, use].get(at, ())} for at in shares}
        means = (
            (clusters[at], sum(shares[at][seat] for seat in own) / len(own))
            for at, own in users.items()
            if own
        )
        return Sample(means, is_share=True).estimate()

    return {
        card.name: CardFigures(
            times(index, "draw"),
            times(index, "play"),
            times(index, "give"),
            won(index, "play"),
            won(index, "draw", "give"),
        )
        for index, card in enumerate(game.cards.distinct)
        if card.copies
    }
