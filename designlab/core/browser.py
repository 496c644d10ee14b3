"""What differs where Python runs in a browser, which has no threads or other processes."""

import sys
from typing import Any

from designlab.core.errors import DesignLabError

IN_A_BROWSER = sys.platform == "emscripten"
ON_A_COMPUTER = "download this notebook and run it with designlab installed on a computer"


def data_frame(rows: object, columns: list[str] | None = None) -> Any:
    """A pandas table. The package index has no pandas for a browser."""
    try:
        import pandas
    except ImportError:
        if not IN_A_BROWSER:
            raise
        raise DesignLabError(
            "There is no pandas in the browser. Save a playtest's rows with "
            f"dl.save(results, 'games.csv'), or {ON_A_COMPUTER}."
        ) from None
    return pandas.DataFrame(rows, columns=columns)
