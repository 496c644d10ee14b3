"""PDF and PNG, through Typst. Users' text reaches it as JSON data, never as markup."""

import json
from importlib import resources
from tempfile import TemporaryDirectory
from typing import Any, Literal

from designlab.core.browser import IN_A_BROWSER, ON_A_COMPUTER
from designlab.core.errors import DesignLabError


def typeset(template: str, data: object, kind: Literal["pdf", "png"], ppi: float = 96) -> bytes:
    """Fill one of the templates in `display/templates`."""
    try:
        import typst
    except ImportError:
        if IN_A_BROWSER:
            svg = "Save the picture as .svg, or" if kind == "png" else "To make one,"
            raise DesignLabError(
                f"A {kind.upper()} cannot be made in a browser. {svg} {ON_A_COMPUTER}."
            ) from None
        raise DesignLabError(
            f'Making a {kind.upper()} needs the print extra: pip install "designlab[print]"'
        ) from None
    source = (resources.files("designlab.display") / "templates" / template).read_bytes()
    inputs = {"data": json.dumps(data, ensure_ascii=False).encode(errors="replace").decode()}
    # An empty root, so that no drawing can name a file of the user's and have it included.
    with TemporaryDirectory() as root:
        try:
            compiler = typst.Compiler(source, root=root, sys_inputs=inputs)
            made: Any = compiler.compile(format=kind, ppi=ppi)
        except typst.TypstError as error:
            raise DesignLabError(f"The {kind.upper()} cannot be made: {error}") from None
    return bytes(made)
