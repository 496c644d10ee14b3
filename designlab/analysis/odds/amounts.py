"""How many tokens a roll may bring, cost or leave, as a distribution for each side."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from designlab.analysis.odds.odds import Result
from designlab.core.engine.tokens import TokenEvent, Tokens


@dataclass(frozen=True)
class Amounts:
    """The results that give each number above 0. `wording` is the words before and after it."""

    tokens: Tokens
    side: str
    wording: tuple[str, str]
    results: dict[int, list[Result]]
    is_loss: bool = False

    def label(self, *counts: int) -> str:
        """For one number, or for the range of several."""
        least, most = min(counts), max(counts)
        start = f"{least:,} to " if least < most else ""
        return f"{self.wording[0]}{start}{self.tokens.counted(most)}{self.wording[1]}"

    def average(self, among: Fraction | None = None) -> float:
        """The mean where it happens, or over results that have this chance in all."""
        chances = {count: chance_of(results) for count, results in self.results.items()}
        return float(sum(n * p for n, p in chances.items()) / (among or sum(chances.values())))

    def on_average(self, among: Fraction | None = None) -> str:
        before, after = self.wording
        return f"{before}{self.average(among):.1f} {self.tokens.noun()}{after}"


def chance_of(results: Sequence[Result]) -> Fraction:
    return sum((result.chance for result in results), Fraction(0))


def changes(results: Sequence[Result]) -> list[Amounts]:
    """Each side's losses and gains, in the order of the seats."""
    found: dict[tuple[int, bool, str], Amounts] = {}
    for result in results:
        for event in result.events:
            if isinstance(event, TokenEvent) and event.name != "move":
                tokens, is_loss = event.variable, event.name == "remove"
                key = result.state.game.equipment.owner(event.side), not is_loss, tokens.name
                verb = event.label.removesuffix(tokens.counted(event.count))
                amounts = found.setdefault(
                    key, Amounts(tokens, str(event.side), (verb, ""), {}, is_loss)
                )
                amounts.results.setdefault(event.count, []).append(result)
    return [found[key] for key in sorted(found)]


def survivors(results: Sequence[Result]) -> list[Amounts]:
    """What each side has left, if the roll is a fight over one place and nothing is secret."""
    places = {place for result in results for place in result.squares}
    lost = {each.tokens.name: each.tokens for each in changes(results) if each.is_loss}
    if len(places) != 1 or not lost or results[0].state.game.ruleset.has_secrets():
        return []
    (place,), found = places, []
    for tokens in lost.values():
        for side in results[0].state.game.equipment.owners:
            by_count = defaultdict[int, list[Result]](list)
            for result in results:
                by_count[result.state.variable(tokens.name, (place, side))].append(result)
            if len(by_count) > 1:
                by_count.pop(0, None)
                found.append(Amounts(tokens, side, (f"{side}: ", " left"), dict(by_count)))
    return found
