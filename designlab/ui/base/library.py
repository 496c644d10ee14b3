"""The front end's script and styles, sent to the page once and shared by every widget."""

from functools import cache
from hashlib import sha256
from importlib import resources

from anywidget import AnyWidget
from traitlets import Unicode


@cache
def static_file(name: str) -> str:
    return (resources.files("designlab.ui") / "static" / name).read_text(encoding="utf-8")


@cache
def library_version() -> str:
    """Tells apart the libraries of two kernels that share a page."""
    return sha256((static_file("library.js") + static_file("library.css")).encode()).hexdigest()[
        :12
    ]


class Library(AnyWidget):
    """Never shown. It holds the files as traits, so that a reloaded page can fetch them again."""

    _esm = "export default {};\n"
    script = Unicode().tag(sync=True)
    styles = Unicode().tag(sync=True)


@cache
def _newest() -> Library:
    return Library(script=static_file("library.js"), styles=static_file("library.css"))


def shared_library() -> Library:
    if _newest().comm is None:  # closed, as by Widget.close_all()
        _newest.cache_clear()
    return _newest()
