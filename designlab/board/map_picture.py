"""The designer's own picture of a map, and its size."""

import base64
import re
import struct
from dataclasses import dataclass, field
from os import PathLike

from designlab import disk
from designlab.core import arguments

LARGEST_PICTURE = 2 * disk.MEGABYTE
_SMALLER = "Save it smaller, or as a JPEG."
# The JPEG segments that start a frame, and so hold its size.
_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


@dataclass(frozen=True)
class MapPicture:
    """`content` is SVG text or a data URI, and `source` what it was read from."""

    content: str
    width: float
    height: float
    source: str = field(compare=False)


def read_picture(given: object) -> MapPicture:
    """From a file's path, or from SVG text."""
    if not isinstance(given, str | PathLike):
        raise arguments.refusal("picture", "the path of a PNG, a JPEG or an SVG", given)
    source = str(given)
    if "<svg" in source:
        name, data = "The picture", source.encode(errors="replace")
    else:
        name = disk.name_of(given)
        data = disk.read_bytes(disk.checked_path(given), LARGEST_PICTURE + 1, "picture")
    if len(data) > LARGEST_PICTURE:
        raise disk.BadFile(f"{name} is over {LARGEST_PICTURE / disk.MEGABYTE:g} MB. {_SMALLER}")
    if data.startswith(b"\x89PNG") and len(data) >= 24:
        content, size = _uri("png", data), struct.unpack(">II", data[16:24])
    elif data.startswith(b"\xff\xd8"):
        content, size = _uri("jpeg", data), _jpeg_size(data)
    else:
        content = data.decode("utf-8-sig", "replace")
        size = _svg_size(content)
    if not all(size):
        raise disk.BadFile(
            f"{name} is not a PNG, a JPEG or an SVG that gives its size. Save it as a PNG."
        )
    return MapPicture(content, size[0], size[1], source)


def _uri(kind: str, data: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _jpeg_size(data: bytes) -> tuple[int, int]:
    at = 2
    while at + 9 <= len(data):
        _, kind, length, _, height, width = struct.unpack_from(">BBHBHH", data, at)
        if kind in _FRAMES:
            return width, height
        at += 2 + length
    return 0, 0


def _svg_size(text: str) -> tuple[float, float]:
    root = "".join(re.findall(r"<svg\b[^>]{0,5000}", text)[:1])
    number = r"(\d+(?:\.\d+)?)"
    if box := re.search(rf"viewBox=.\s*\S+?[\s,]+\S+?[\s,]+{number}[\s,]+{number}", root):
        return float(box[1]), float(box[2])
    width, height = (re.search(rf"\s{side}=.{number}", root) for side in ("width", "height"))
    return (float(width[1]), float(height[1])) if width and height else (0, 0)
