"""PGN for a file, which unlike `to_pgn`'s text is known to be one that `dl.read_pgn` opens."""

from collections.abc import Iterable

from designlab.core.errors import warn
from designlab.core.play.match import Match
from designlab.disk import MEGABYTE, BadFile, as_bytes
from designlab.files.json.document import rereading
from designlab.files.pgn import reader
from designlab.files.pgn.tokens import count_moves
from designlab.files.pgn.writer import checked_matches, to_pgn


def pgn_file(matches: Match | Iterable[Match]) -> str:
    listed = checked_matches(matches)
    texts = [to_pgn(match) for match in listed]
    whole = "\n".join(texts)
    moves = len(listed) + count_moves(whole, reader.MOST_MOVES)[0]
    if moves > reader.MOST_MOVES or len(as_bytes(whole)) > reader.LARGEST_PGN:
        raise BadFile(
            f"This is over {reader.LARGEST_PGN // MEGABYTE} MB or {reader.MOST_MOVES:,} moves, "
            "which is more than dl.read_pgn opens. Save fewer games to each file, or take the "
            "text from dl.to_pgn for another program."
        )
    with rereading("dl.read_pgn", "Correct that, or take the text from dl.to_pgn."):
        for match, text in zip(listed, texts, strict=True):
            for entry in reader.entries(text, "The PGN"):
                # Plain chess always plays the same, and there may be thousands of such games.
                if {"Variant", "Designlab", "FEN"} & entry.written.tags.keys():
                    entry.played(match.game if entry.needs_code() else None, warn)
    return whole
