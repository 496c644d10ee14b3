"""Reading a file back before it is written, while its maker can still do something about it."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from designlab.core.errors import DesignLabError
from designlab.disk import BadFile
from designlab.files.json.match import RULE_CHANGED, Drift

_RULE_AT_FAULT = (
    "A rule that draws from `random`, or keeps a memory outside `pos`, does not play the same "
    "way twice: dl.check(game) looks for one. A replay saved as .html keeps the match as it is."
)


@contextmanager
def rereading(reader: str, advice: str) -> Iterator[None]:
    """Turn whatever the reader objects to into a refusal to save."""
    refusal = f"This cannot be saved, since {reader} could not open it again."
    try:
        with warnings.catch_warnings(action="error", category=Drift):
            yield
    except Drift:
        raise BadFile(
            f"{refusal} Played again, its actions lead to another position. {_RULE_AT_FAULT}"
        ) from None
    except DesignLabError as error:
        fix = advice if isinstance(error, BadFile) else _RULE_AT_FAULT
        # No rule can have changed yet.
        fault = str(error).replace(RULE_CHANGED, "")
        raise BadFile(f"{refusal} {fault} {fix}") from error.__cause__
