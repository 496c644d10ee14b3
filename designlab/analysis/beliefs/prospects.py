"""What an action would be seen to do, in each world."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from designlab.analysis.beliefs.observations import counterpart, played
from designlab.core.secrets.sight import seen_events

if TYPE_CHECKING:
    from designlab.analysis.beliefs.world_sets import Knowledge
    from designlab.core.engine.actions import Action
    from designlab.core.engine.events import Event


def in_words(known: Knowledge, action: Action, viewer: str) -> list[tuple[str, Any]]:
    """Each distinct result with its weight. What happens in every world is left unsaid."""
    weights: dict[frozenset[str], Any] = {}
    for pos, weight in known.positions():
        own = counterpart(pos, action)
        assert own is not None, "a player's legal actions are the same in every world"
        events = seen_events(played(pos, own), pos, viewer)
        labels = [_label(event) for event in events if event.label]
        if pos.outcome is not None:
            labels.append(str(pos.outcome))
        elif pos.suspended is not None:
            labels.append("A roll decides")
        key = frozenset(labels)
        weights[key] = weights.get(key, 0) + weight
    common = frozenset.intersection(*weights)
    return [
        ("; ".join(sorted(labels - common or labels)) or "Nothing more is seen", weight)
        for labels, weight in weights.items()
    ]


def _label(event: Event) -> str:
    piece = event.piece
    if event.name != "remove" or piece is None:
        return event.label
    return f"{piece.owner} loses {'an' if piece.kind[0] in 'aeiou' else 'a'} {piece.kind}"
