"""Users' text, made safe to stand in HTML or SVG."""

import html
import re

# XML forbids these outright, and one of them would blank a whole picture.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(value: object) -> str:
    """`value` as text that is safe in an element or in a quoted attribute."""
    return html.escape(_FORBIDDEN.sub("\ufffd", str(value)))
