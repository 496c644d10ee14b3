"""Writing files into a folder again and again, and never over one that its owner changed."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path

from designlab.disk import write_whole

# Where a folder keeps the digest of each file as it was last written.
BINDER_RECORD = "binder/written.json"
SITE_RECORD = "static/written.json"


def update(folder: Path, files: Mapping[str, bytes], record: str) -> tuple[list[str], list[str]]:
    """Return the owner's files that stood in the way, and those that only an earlier run wrote."""
    written, kept = _written(folder, record), []
    if written is None:
        kept.append(record)
    digests = dict(written or {})
    try:
        for name, content in files.items():
            path, new = folder / name, _digest(content)
            held = _digest(path.read_bytes()) if path.is_file() else None
            is_ours = held is not None and held == digests.get(name)
            if held != new:
                if _is_linked(folder, name) or (path.exists() and not is_ours):
                    kept.append(name)
                    continue
                path.parent.mkdir(parents=True, exist_ok=True)
                write_whole(path, content)
            digests[name] = new
    finally:
        # After a failure too, or what was written would pass for the owner's from now on.
        if written is not None and digests != written:
            (folder / record).parent.mkdir(exist_ok=True)
            write_whole(folder / record, json.dumps({"sha256": digests}, indent=1) + "\n")
    return kept, [name for name in digests if name not in files and os.path.lexists(folder / name)]


def _written(folder: Path, record: str) -> dict[str, str] | None:
    """None if the file of that name is not our record."""
    if _is_linked(folder, record):
        return None
    try:
        digests = json.loads((folder / record).read_bytes())["sha256"]
    except FileNotFoundError:
        return {}
    except (ValueError, KeyError, TypeError):
        return None
    return digests if isinstance(digests, dict) else None


def _is_linked(folder: Path, name: str) -> bool:
    return any((folder / step).is_symlink() for step in (Path(name), *Path(name).parents[:-1]))


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()
