"""Trying what was gathered in a fresh process, which has nothing of the designer's but that."""

from __future__ import annotations

import json
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from hashlib import sha256
from itertools import islice, zip_longest
from pathlib import Path
from random import Random
from time import process_time
from traceback import walk_stack
from typing import Any, NamedTuple

import designlab
from designlab.bots.choice import choose
from designlab.core.errors import DesignLabError
from designlab.core.game.game import Game
from designlab.core.play.match import Match
from designlab.core.play.state import CHANCE
from designlab.core.secrets.view import DESIGNER
from designlab.sharing.publishing.rebuilding import Edition, rebuilt

_GAMES = 6
_STEPS = 200
# A slow game is cut short.
_SECONDS_A_GAME = 0.3
_BOT_DECISIONS = 3
_PATIENCE = 300  # seconds
_FAULT = "fault: "
_PACKAGE = Path(designlab.__file__).parent


class Trial(NamedTuple):
    """fault: an error that the rules raised both here and there, or ""."""

    games: int
    steps: int
    fault: str


def tried(edition: Edition, gathered: bytes) -> Trial:
    """Raises unless seeded random games go there as they go here, and the bots can play."""
    here = [list(_for_a_while(_steps(edition.game, seed))) for seed in range(_GAMES)]
    there = _in_a_fresh_process(gathered, [len(game) for game in here])
    for seed, (ours, theirs) in enumerate(zip(here, there, strict=True)):
        for number, (one, other) in enumerate(zip_longest(ours, theirs, fillvalue="")):
            if one != other and not (one.startswith(_FAULT) and other.startswith(_FAULT)):
                again = list(islice(_steps(edition.game, seed), len(ours)))
                raise DesignLabError(_difference(other, number, seed, repeats=again == ours))
    faults = [game[-1].removeprefix(_FAULT) for game in here if game[-1].startswith(_FAULT)]
    return Trial(_GAMES, sum(map(len, here)), "".join(faults[:1]))


def _difference(there: str, step: int, seed: int, *, repeats: bool) -> str:
    if there.startswith(_FAULT):
        return _failed(there.removeprefix(_FAULT))
    if not repeats:
        return (
            "Nothing was published, since the game does not play the same way twice from one seed. "
            "A rule may draw from `random`, or keep a memory outside `pos`. dl.check(game) looks "
            "for it."
        )
    return (
        f"Nothing was published, since a copy of the game played differently (step {step} from "
        f"seed {seed}). A value that the rules use may have changed since the game was built: run "
        "the cell that builds it again. Or a rule loops over a set, whose order varies: use "
        "sorted(...) there."
    )


def _failed(error: str) -> str:
    return (
        f"Nothing was published, since a copy of the game failed away from your notebook. {error}"
    )


def _steps(game: Game, seed: int) -> Iterator[str]:
    """A digest of each position of a random game, with its actions and their chances."""
    try:
        for match in islice(_random_play(game, seed), _STEPS):
            state = match.state
            chances = sorted((str(action), str(p)) for action, p in state.chances().items())
            # The text leaves out whatever is as it was at the start.
            view = state.view(DESIGNER).to_dict()
            shown = sorted(map(repr, (*view["counters"], *view["marks"], *view["pieces"])))
            actions = sorted(map(str, state.actions()))
            facts = state.text(), shown, actions, chances, str(state.outcome)
            yield sha256(ascii(facts).encode()).hexdigest()[:16]
    except DesignLabError as error:
        yield f"{_FAULT}{error}"


def _random_play(game: Game, seed: int) -> Iterator[Match]:
    match, random = Match(game, seed), Random(seed)
    yield match
    while match.outcome is None:
        if match.state.actor == CHANCE:
            match.roll()
        else:
            match.play(random.choice(sorted(match.state.actions(), key=str)))
        yield match


def _for_a_while(steps: Iterator[str]) -> Iterator[str]:
    due = process_time() + _SECONDS_A_GAME
    for step in steps:
        yield step
        if process_time() > due:
            return


def _in_a_fresh_process(gathered: bytes, lengths: list[int]) -> list[list[str]]:
    paths = [str(_PACKAGE.parent), *filter(None, [os.environ.get("PYTHONPATH")])]
    with tempfile.TemporaryDirectory() as folder:
        try:
            done = subprocess.run(
                [sys.executable, "-P", "-m", __name__, "answer"],
                input=pickle.dumps((gathered, lengths)),
                capture_output=True,
                cwd=folder,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
                timeout=_PATIENCE,
                check=False,
            )
        except subprocess.TimeoutExpired:
            advice = "It did not answer. Look for an endless loop in a bot or a rule."
            raise DesignLabError(_failed(advice)) from None
        if done.returncode:
            last = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise DesignLabError(_failed(last))
        answer: str | list[list[str]] = json.loads(Path(folder, "answer").read_bytes())
    if isinstance(answer, str):
        raise DesignLabError(_failed(answer))
    return answer


def _answer(gathered: bytes, lengths: list[int]) -> str | list[list[str]]:
    """The games, or else what went wrong."""
    opened: list[str] = []
    sys.addaudithook(lambda event, on: opened.extend(_opening(on[0]) if event == "open" else ()))
    try:
        edition = rebuilt(gathered)
        games = [list(islice(_steps(edition.game, seed), n)) for seed, n in enumerate(lengths)]
        edition.game.rulebook()
        if not edition.play and (origin := edition.game._origin) is not None:
            origin.factory(**origin.settings)
        if not games[0][-1].startswith(_FAULT):
            _try_bots(edition, lengths[0])
    except Exception as error:
        name = "" if isinstance(error, DesignLabError) else f"{type(error).__name__}: "
        return opened[0] if opened else f"{name}{error}"
    return opened[0] if opened else games


def _try_bots(edition: Edition, steps: int) -> None:
    left = {
        seat: _BOT_DECISIONS for seat, bot in edition.players.items() if not isinstance(bot, str)
    }
    for match in islice(_random_play(edition.game, 0), steps):
        if not any(left.values()):
            return
        if left.get(seat := str(match.state.actor)):
            left[seat] -= 1
            choose(edition.players[seat], match, 0)


def _opening(path: Any) -> Iterator[str]:
    """A complaint, if the designer's code is opening a file of theirs."""
    if not isinstance(path, str | os.PathLike) or Path(path).is_relative_to(_PACKAGE):
        return
    for frame, _ in walk_stack(sys._getframe()):
        file, module = frame.f_code.co_filename, frame.f_globals
        if "importlib" in file or module.get("__name__") == "linecache":
            return
        if "__file__" not in module and not file.startswith("<"):
            yield (
                f"{frame.f_code.co_name} opens {Path(path).name}, and a page has no files. Read it "
                f"once, outside {frame.f_code.co_name}, and use the value that you read."
            )
            return


if __name__ == "__main__":
    # To a file, since a rule may print.
    Path(sys.argv[1]).write_text(json.dumps(_answer(*pickle.load(sys.stdin.buffer))))
