"""The odds of a pile's next card."""

from itertools import groupby

from designlab.analysis.odds.next_card import next_card
from designlab.core.errors import DesignLabError, quoted
from designlab.ui.base.feature import Command, Feature, Json
from designlab.ui.features.play.odds import shown_chance


class NextCardOdds(Feature):
    @Command("next card", query=True, discreet=True)
    def ask(self, pile: str) -> Json:
        """From what the viewer knows. Cards that are as likely as each other share a row."""
        scene = self.scene()
        dealer = scene.game.ruleset.dealer
        zone = next((zone for zone in dealer.zones if zone.key == pile), None) if dealer else None
        if zone is None:
            raise DesignLabError(f"There is no pile {quoted(pile)}.")
        chances = next_card(scene.match, scene.viewer, zone.name, zone.owner)
        alike = groupby(chances, lambda name: shown_chance(chances[name])["percent"])
        rows = [list(names) for _, names in alike]
        return {
            "basis": chances.basis,
            "seat": scene.viewer if scene.has_secrets else None,
            "rows": [shown_chance(chances[names[0]]) | {"cards": names} for names in rows],
        }
