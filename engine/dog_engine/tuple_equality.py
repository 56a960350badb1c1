"""Named tuples that are equal only within their own kind.

Tuples compare by content alone, so `Run(0, 5, 2, False)` would equal `Swap(0, 5, 2, 0)`. These
types stay tuples all the same, because scripts unpack, index and sort them.
"""

from typing import Any, TypeVar

Kind = TypeVar("Kind", bound=type[tuple[Any, ...]])


def distinct(kind: Kind) -> Kind:
    """Makes a `NamedTuple` unequal to every other kind. A bare tuple still compares by content."""

    def equal(self: tuple[Any, ...], other: object) -> bool:
        if isinstance(other, kind) or type(other) is tuple:
            return tuple.__eq__(self, other)
        return False if isinstance(other, tuple) else NotImplemented

    kind.__eq__ = equal  # type: ignore[method-assign]
    # A tuple has a `!=` of its own. That of `object` is the opposite of `==`.
    kind.__ne__ = object.__ne__  # type: ignore[method-assign]
    return kind
