"""SVG as an image, the one form in which it can run no script and fetch nothing."""

import base64
import re
from xml.parsers import expat

from designlab.core.errors import DesignLabError

MAX_SVG_BYTES = 100_000
NAMESPACE = "http://www.w3.org/2000/svg"


def data_uri(svg: str) -> str:
    """The `src` of an `<img>`, or the `href` of an `<image>`, that shows this SVG."""
    return "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()


def nested(svg: str, box: str) -> str:
    """One of our drawings, to stand inside another at these x, y, width and height attributes."""
    return svg.replace(f' xmlns="{NAMESPACE}"', f" {box}", 1)


def own_drawing_uri(text: str, most_bytes: int = MAX_SVG_BYTES) -> str:
    """A designer's SVG as a data URI, completed with what hand-written SVG tends to omit."""
    source = re.sub(r"^<\?xml[^>]*>", "", text.lstrip("\ufeff \t\r\n")).encode(errors="replace")
    if len(source) > most_bytes:
        raise DesignLabError(
            f"This SVG has {len(source):,} bytes, and may have {most_bytes:,}. "
            "Simplify the drawing, or save it as plain or optimised SVG."
        )
    offset, attributes = _root(source)
    missing = "" if "xmlns" in attributes else f' xmlns="{NAMESPACE}"'
    if b"xlink:" in source and "xmlns:xlink" not in attributes:
        missing += ' xmlns:xlink="http://www.w3.org/1999/xlink"'
    if "viewBox" not in attributes:
        width, height = (_pixels(attributes.get(side, "")) for side in ("width", "height"))
        missing += f' viewBox="0 0 {width:g} {height:g}"'
    cut = offset + len("<svg")
    return data_uri(source[:cut].decode() + missing + source[cut:].decode())


def _pixels(length: str) -> float:
    per_unit = {"": 1, "px": 1, "pt": 96 / 72, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
    found = re.fullmatch(r"\s*(\d*\.?\d+)(px|pt|mm|cm|in|)\s*", length)
    return float(found[1]) * per_unit[found[2]] if found else 100


def _root(source: bytes) -> tuple[int, dict[str, str]]:
    """Where the outer `<svg>` starts, and its attributes."""
    parser = expat.ParserCreate("utf-8")
    elements: list[tuple[str, int, dict[str, str]]] = []

    def note(name: str, attributes: dict[str, str]) -> None:
        elements.append((name, parser.CurrentByteIndex, attributes))

    def refuse_entity(*_: object) -> None:
        # An entity can expand far past the size limit.
        raise DesignLabError("This SVG declares an XML entity. Save it as plain SVG.")

    parser.StartElementHandler = note
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(source, True)
    except expat.ExpatError as error:
        raise DesignLabError(
            f"This SVG cannot be read ({error}). Check that its tags and quotes are all closed."
        ) from None
    name, offset, attributes = elements[0]
    if name != "svg":
        raise DesignLabError(f"This art starts with <{name}>. Put it inside <svg>...</svg>.")
    return offset, attributes
