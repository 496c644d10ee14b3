"""Finding the files of games among what a class handed in: a file, a folder or a zip."""

import os
import re
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile, ZipInfo

from designlab.core.errors import quoted
from designlab.disk import BadFile, Source, checked_path, name_of, read_bytes
from designlab.spreadsheet import WORKBOOKS, check_unpacked_size

MOST_FILES = 10_000
MOST_NAMED = 200
MATCHES = (".json", ".pgn")
_SHEETS = (".csv", ".tsv")
_UTF8_NAME = 0x800
_OF_THE_SYSTEM = ("thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r", "")
_WHAT_IS_READ = (
    "If one is a saved match or a sheet, end its name with .json, .pgn or .csv. Unpack a zip. "
    "A web page or a picture cannot be read back: ask for the match as JSON."
)


def handed_in(source: Source) -> tuple[dict[str, Source], str]:
    """The files to read, by what a message calls each, and a sentence on any that are left out."""
    files: dict[str, Source] = {}
    others = []
    for name, file in _found(source):
        if file is None:
            others.append(name)
        else:
            files[_unique(name, files)] = file
        if len(files) > MOST_FILES:
            raise BadFile(f"{source!s} holds over {MOST_FILES:,} files. Pool fewer at a time.")
    unread = f"These files are left out: {all_named(others)}. {_WHAT_IS_READ}" if others else ""
    if not files:
        lack = f"{source!s} holds no saved matches (.json, .pgn) and no sheet (.csv, .xlsx)."
        raise BadFile(f"{lack} {unread}".strip())
    return files, unread


def _unique(name: str, taken: dict[str, Source]) -> str:
    """A Mac writes é as two characters, and a zip may hold two files under one name."""
    name = unicodedata.normalize("NFC", name)
    stem = stem_of(name)
    ending, copies = name[len(stem) :], 1
    while name in taken:
        copies += 1
        name = f"{stem} ({copies}){ending}"
    return name


def all_named(names: list[str], between: str = ", ") -> str:
    """Each of them, since a teacher has to go and find each."""
    more = [f"and {len(names) - MOST_NAMED:,} more"] if len(names) > MOST_NAMED else []
    return between.join(names[:MOST_NAMED] + more)


def ending_of(name: str) -> str:
    """Such as ".json". Notepad and some browsers add ".txt" after it."""
    _, dot, ending = name.lower().removesuffix(".txt").rpartition(".")
    return dot + ending


def stem_of(name: str) -> str:
    return re.sub(r"(?i)\.\w+?(\.txt)?$", "", name)


def _found(source: Source) -> Iterator[tuple[str, Source | None]]:
    """Each file by its name, with None for one that is not read."""
    if isinstance(source, str | os.PathLike):
        path = checked_path(source)
        if os.path.isdir(path):  # noqa: PTH112 (it never raises)
            return _in_folder(path)
        if not os.path.exists(path):  # noqa: PTH110
            read_bytes(path, 0, "file or folder")  # for the error that offers the nearest name
        if path.suffix.lower() == ".zip":
            return _in_zip(path)
    elif not isinstance(source, bytes | bytearray | memoryview) and not hasattr(source, "read"):
        raise BadFile(
            f"Give the name of one folder, zip or CSV file, a workbook's name, or a DataFrame, "
            f"not {quoted(source)}."
        )
    return iter([(name_of(source), source)])


# Both leave out what Jupyter, Office and macOS put beside people's files.
def _is_our_folder(name: str) -> bool:
    return not name.startswith((".", "__"))


def _is_our_file(name: str) -> bool:
    return not name.startswith((".", "~$")) and name.lower() not in _OF_THE_SYSTEM


def _is_read(name: str) -> bool:
    return ending_of(name) in MATCHES + _SHEETS + WORKBOOKS


def _in_folder(folder: Path) -> Iterator[tuple[str, Source | None]]:
    for parent, folders, names in os.walk(folder, onerror=_refuse):
        folders[:] = sorted(filter(_is_our_folder, folders))
        for name in sorted(filter(_is_our_file, names)):
            path = Path(parent, name)
            # A name that is not UTF-8 could be neither printed nor put in a table.
            shown = path.relative_to(folder).as_posix().encode(errors="backslashreplace").decode()
            yield shown, path if _is_read(name) else None


def _in_zip(path: Path) -> Iterator[tuple[str, Source | None]]:
    """In the order of the same files in a folder. Nothing is written to disk."""
    try:
        with ZipFile(path) as archive:
            found = []
            for member in archive.infolist():
                inside = _name_in_zip(member).replace("\\", "/").removeprefix("./")
                *folders, name = inside.split("/")
                if _is_our_file(name) and all(map(_is_our_folder, folders)):
                    found.append((folders, name, member))
            wanted = (member for _, name, member in found if _is_read(name))
            check_unpacked_size(wanted, path.name, "Unpack it, and pool the folder.")
            for folders, name, member in sorted(found, key=lambda each: each[:2]):
                if not _is_read(name):
                    yield "/".join([*folders, name]), None
                    continue
                with archive.open(member) as file:
                    yield "/".join([*folders, name]), file.read(member.file_size)
    except (BadZipFile, OSError, RuntimeError, EOFError, UnicodeError, zlib.error) as error:
        raise BadFile(
            f"{path.name} cannot be unpacked ({error}). Unpack it yourself, and pool the folder."
        ) from None


def _name_in_zip(member: ZipInfo) -> str:
    """macOS writes names in UTF-8 without the flag that says so."""
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _refuse(error: OSError) -> None:
    raise BadFile(f"{error.filename} cannot be read: {error.strerror}.")
