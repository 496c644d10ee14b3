"""Traits that may be given their types, as in `TraitType[str, str]`, on any traitlets.

They take them only from version 5.10, and Colab starts its kernel with an older one.
"""

from typing import TYPE_CHECKING

from traitlets import Instance, Int, TraitType

__all__ = ["Instance", "Int", "TraitType"]

if not TYPE_CHECKING:
    Instance, Int, TraitType = (
        type(kind.__name__, (kind,), {"__class_getitem__": lambda cls, _types: cls})
        for kind in (Instance, Int, TraitType)
    )
