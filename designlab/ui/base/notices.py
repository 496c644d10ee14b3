"""An exception, as the widget shows it."""

from traceback import format_exception

from designlab.core.errors import DesignLabError, RuleError

Notice = dict[str, str]
_FRAMES_SHOWN = 2


def notice_of(error: Exception) -> Notice:
    """Bad input is a refusal. A rule's fault names its line itself; ours gets a traceback."""
    if isinstance(error, DesignLabError):
        kind = "error" if isinstance(error, RuleError) else "refusal"
        return {"kind": kind, "text": str(error), "detail": ""}
    frames = format_exception(error, limit=-_FRAMES_SHOWN, chain=False)[1:-1]
    return {"kind": "error", "text": f"{type(error).__name__}: {error}", "detail": "".join(frames)}
