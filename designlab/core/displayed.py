"""How a result shows itself in a notebook."""


class Displayed:
    """A mixin for each class that has a page in `display/pages`."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        # The one import that points up the layers. It is lazy, to keep `import designlab` light.
        from designlab.display.pages import html_of

        return html_of(self)
