"""Reading text as people and Windows save it, and writing a file whole or not at all."""

import codecs
import os
import re
import shutil
from pathlib import Path
from typing import IO, Any
from uuid import uuid4

from designlab.core.errors import DesignLabError, nearest, quoted, warn

MEGABYTE = 1_000_000
Source = str | bytes | os.PathLike[str] | IO[Any]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a zip archive or a Word document. Unpack it, or save it as plain text",
    b"\x1f\x8b": "compressed with gzip. Unpack it first",
    b"BZh9": "compressed with bzip2. Unpack it first",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard. Unpack it first",
    b"%PDF": "a PDF. Give a plain text file",
    b"\x89PNG": "a picture. Give a plain text file",
    b"{\\rtf": "rich text. Save it as plain text",
}
# A byte that is not UTF-8 is read as Windows' superset of Latin-1, so joined files read too.
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)
}
_ENCODINGS = "a name such as 'cp1250' (Central European), 'cp1251' (Cyrillic) or 'shift_jis'"
_CLOSE_IT = "If it is open in Excel or another program, close it."
_MOST_NEIGHBOURS = 500


class BadFile(DesignLabError):
    """A file cannot be read or written."""


def read_text(source: Source, limit: int, encoding: str | None = None) -> str:
    """The text of a path, an open file or some bytes, with plain line ends."""
    return as_text(content_of(source, limit), limit, name_of(source), encoding)


def content_of(source: Source, limit: int) -> str | bytes:
    """All that a file holds, or just enough to show that it is over the limit."""
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if isinstance(source, str | os.PathLike) or not hasattr(source, "read"):
        return read_bytes(checked_path(source), limit + 1)
    try:
        content: str | bytes = source.read(limit + 1)
    except (OSError, ValueError) as error:
        raise BadFile(f"That file cannot be read ({error}). Give its path instead.") from None
    return content


def as_text(content: str | bytes, limit: int, name: str, encoding: str | None = None) -> str:
    """A byte order mark overrules `encoding`. With neither, it is UTF-8, or else Latin-1."""
    check_encoding(encoding)
    check_size(content, limit, name)
    text = content if isinstance(content, str) else _decoded(content, name, encoding)
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "").rstrip("\x1a\0")


def check_size(content: str | bytes, limit: int, name: str) -> None:
    if len(content) > limit:
        raise BadFile(f"{name} is over the limit of {limit / MEGABYTE:g} MB. Split it up.")


def check_encoding(encoding: str | None) -> None:
    try:
        "a".encode("utf-8" if encoding is None else encoding)
    except (LookupError, TypeError, ValueError):
        raise DesignLabError(f"{quoted(encoding)} is not an encoding. Give {_ENCODINGS}.") from None


def name_of(source: object) -> str:
    """What a message calls the file."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return Path(name).name[:80] if isinstance(name, str | os.PathLike) else "The file"


def checked_path(path: object) -> Path:
    if isinstance(path, str) and re.search(r"[\0-\x1f]", path) and not os.path.exists(path):  # noqa: PTH110
        raise BadFile(
            f"{quoted(path)} is not a file's name. In a Windows path, Python reads \\n or \\t as "
            'one character: put r before it, as in r"D:\\games\\new.pgn", or write / for \\.'
        )
    if not isinstance(path, str | os.PathLike) or not str(path).strip() or "\0" in str(path):
        raise BadFile(f"{quoted(path)} is not a file's name. Give one such as 'game.json'.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises on "~name")


def as_bytes(content: str | bytes) -> bytes:
    """UTF-8. Half of a surrogate pair becomes its escape, which JSON reads back."""
    return content.encode(errors="backslashreplace") if isinstance(content, str) else content


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace the file in one step, so that a crash leaves the old one as it was."""
    target = Path(os.path.realpath(path))
    if os.path.exists(target) and not os.access(target, os.W_OK):  # noqa: PTH110 (it never raises)
        raise BadFile(f"{name_of(path)} is read-only. Save under another name.")
    # Replacing a device or a pipe would destroy it.
    if os.path.exists(target) and not (target.is_file() or target.is_dir()):  # noqa: PTH110
        raise BadFile(f"{name_of(path)} is not an ordinary file. Save under another name.")
    draft = target.parent / f".designlab-{uuid4().hex}.part"
    try:
        try:
            with draft.open("xb") as file:
                file.write(as_bytes(content))
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except FileNotFoundError:
        raise BadFile(f"There is no folder {quoted(str(path.parent))}. Make it first.") from None
    except OSError as error:
        # Windows refuses to replace a file that a program holds open.
        may_be_open = isinstance(error, PermissionError) and os.path.isfile(target)  # noqa: PTH113
        fix = f"{_CLOSE_IT} Or save it elsewhere." if may_be_open else "Save it elsewhere."
        raise BadFile(f"{name_of(path)} cannot be written: {error.strerror}. {fix}") from None


def read_bytes(path: Path, most: int, wanted: str = "file") -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(most)
    except FileNotFoundError:
        raise BadFile(f"There is no {wanted} {quoted(str(path))}. {_where_else(path)}") from None
    except OSError as error:
        may_be_open = isinstance(error, PermissionError) and os.path.isfile(path)  # noqa: PTH113
        fix = f" {_CLOSE_IT}" if may_be_open else ""
        raise BadFile(f"{quoted(str(path))} cannot be read: {error.strerror}.{fix}") from None
    except UnicodeError:
        raise BadFile(f"{quoted(str(path))} is not a file's name.") from None


def _where_else(path: Path) -> str:
    try:
        names = [entry.name for entry in path.parent.iterdir()][:_MOST_NEIGHBOURS]
    except OSError:
        return "Its folder is missing too."
    close = nearest(path.name, names, 0.75)
    return f"Did you mean {close!r}?" if close else "Check its name and its folder."


def _decoded(data: bytes, name: str, encoding: str | None) -> str:
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise BadFile(f"{name} is {what}.")
    for mark, marked in _MARKS:
        if data.startswith(mark):
            return data.decode(marked, "replace")
    if encoding is not None and not data.startswith(codecs.BOM_UTF8):
        try:
            return data.decode(encoding)
        except UnicodeError as error:
            line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
            raise BadFile(
                f"{name}, line {line}: this is not {encoding} text. Give the encoding that the "
                "file was saved in."
            ) from None
    for offset, unmarked in ((1, "utf-16-le"), (0, "utf-16-be")):
        if len(data) > 3 and not any(data[offset:8:2]):
            return data.decode(unmarked, "replace")
    if b"\0" in data.rstrip(b"\0"):
        raise BadFile(f"{name} is not a text file. Export it as plain text.")
    escaped = data.decode("utf-8", "surrogateescape")
    text = escaped.translate(_STRAY_BYTES)
    if text != escaped:
        warn(
            f"{name} is not UTF-8, so it was read as Latin-1 (cp1252). If its letters look wrong, "
            f"save it as UTF-8, or pass encoding= with {_ENCODINGS}."
        )
    return text
