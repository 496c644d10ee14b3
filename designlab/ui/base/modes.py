"""The modes of a widget on a match, and which commands each mode takes.

A widget is in one mode at a time:

live: the cursor is where play has got to. Only here does a bot move unasked.
review: the cursor is in the past or at the end of the game, or a bot is to move in a line that
    came ready made: from a file, a rerun, the editor or the list of runs.
editing: the editor is open. Its draft stands in for the match, so nothing may move the match on.
set-up: the viewer is arranging an army, which is not played until they are ready.

A command that arrives late is dropped before any of this, and one that could tell a secret is
refused (see `feature`).
"""

from enum import StrEnum


class Mode(StrEnum):
    LIVE = "live"
    REVIEW = "review"
    EDITING = "editing"
    SET_UP = "set-up"


LIVE, REVIEW, EDITING, SET_UP = Mode
_ANY = tuple(Mode)
_NOT_EDITING = (LIVE, REVIEW, SET_UP)

# These play. In review that starts a side line, or follows one, and play is live from there.
PLAYS = ("play", "roll", "dice", "force", "force all", "play_hint", "ask bot")
# These speak of the position shown. In the editor they wait until it can be played.
OF_THE_POSITION = (
    *("keep", "questions", "download", "preview", "every roll", "luck", "forecast"),
    *("why", "outcomes", "targets", "uncertainty", "next card"),
)
# These leave the line that was played. With secrets they take the designer's seat even after the
# game, since an unfinished line would hide the finished one from any other seat.
LEAVE_THE_LINE = ("branch", "go to note", "rerun", "edit", "many", "force all")

_TAKEN_IN: dict[tuple[str, ...], tuple[Mode, ...]] = {
    (*PLAYS, "choose roll", "explain", "hint"): (LIVE, REVIEW),
    # The page asks for a bot's next step by itself.
    ("bot",): (LIVE,),
    ("place", "shift", "formation", "shuffle", "clear", "undo set-up", "ready"): (SET_UP,),
    ("edit place", "edit move", "edit remove", "edit clear", "edit start"): (EDITING,),
    ("edit token", "edit side", "edit rolled", "edit variable", "edit text"): (EDITING,),
    ("edit card", "edit undo", "edit close"): (EDITING,),
    # Moving the cursor. It changes nothing in the match.
    ("seek", "first", "back", "forward", "last", "branch"): _NOT_EDITING,
    ("difference", "go to roll", "go to note", "annotations"): _NOT_EDITING,
    # Showing another run. The one that was shown stays in the list.
    ("run", "rerun", "new game", "open", "open game", "open cell", "delete run"): _NOT_EDITING,
    ("edit", "pair", "many", "comment", "resign", "clock"): _NOT_EDITING,
    ("seat", "curtain", "rename run", "rate"): _NOT_EDITING,
    # It reruns the match. In the editor it changes the draft's rules, and in set-up the army stays.
    ("option",): _ANY,
    OF_THE_POSITION: _ANY,
    ("python", "drop scenario", "seat_bot", "adviser", "assume", "win_chance", "estimate"): _ANY,
    ("infer", "pause_bot", "drop_hint", "stop forecast", "shut many", "dismiss", "time"): _ANY,
    ("publish",): _ANY,
}
MODES_OF = {name: modes for names, modes in _TAKEN_IN.items() for name in names}


def why_not(command: str, mode: Mode) -> str:
    """Why a mode does not take a command, or "" if it does."""
    modes = MODES_OF.get(command, _NOT_EDITING)
    if mode in modes:
        return ""
    if mode is EDITING:
        return "The editor is open. Press Done or Cancel first."
    if modes == (EDITING,):
        return "The editor is closed."
    if mode is SET_UP:
        return "Place the pieces and press Ready first."
    if modes == (SET_UP,):
        return "No set-up is being made here."
    return "A bot plays by itself only in live play."
