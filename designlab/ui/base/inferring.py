"""Beliefs that have to be sampled are worked out in the background, so that play can go on."""

from math import inf

from designlab.analysis.beliefs.beliefs import hurried, inferring
from designlab.analysis.beliefs.history import Moment, moment_at
from designlab.core.slices import Slices
from designlab.ui.base.background_work import BackgroundWork
from designlab.ui.base.feature import Feature


class Inferring(Feature):
    """A feature that needs a viewer's beliefs at the cursor."""

    _asked: Moment | None = None

    def _moment(self, viewer: str) -> Moment:
        widget, node = self.controller.widget, self.match.node
        return moment_at(node, hurried(node, viewer, widget.prior, widget.model))

    def has_inferred(self, viewer: str) -> bool:
        """Whether the beliefs can be had without a wait."""
        moment = self._moment(viewer)
        return not moment.is_replayed or moment.is_inferred

    def start_inferring(self, viewer: str) -> None:
        """The work is given up when play moves on. The widget is redrawn when it is done."""
        moment = self._moment(viewer)
        if moment is self._asked or self.has_inferred(viewer):
            return

        def while_it_holds() -> Slices[None]:
            for _ in inferring(self.match.node, moment):
                yield
                if self._asked is not moment or self._moment(viewer) is not moment:
                    self._asked = None if self._asked is moment else self._asked
                    return

        self._asked = moment
        BackgroundWork(self.controller, while_it_holds(), redraw_every=inf).start()
