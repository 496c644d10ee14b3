"""What a Table holds for the designer besides its match."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from designlab.analysis.scenarios.scenario import Scenario
    from designlab.core.play.match import Match
    from designlab.core.play.nodes import Node
    from designlab.experiments.studies.forecast import Forecast
    from designlab.ui.base.background_work import Work
    from designlab.ui.features.compare import Pairing
    from designlab.ui.features.editor import Editing


@dataclass
class Bench:
    """editing: the open editor. pairings: what each run is shown beside. kept: scenarios made here.

    forecast: the curve being worked out, for the position at `forecast_at`.
    """

    editing: Editing | None = None
    side_by_side: bool = False
    pairings: dict[Match, Pairing] = field(default_factory=dict)
    kept: list[Scenario] = field(default_factory=list)
    forecast: Work[Forecast] | None = None
    forecast_at: Node | None = None
