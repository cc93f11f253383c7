"""Natural language inference that shows its work."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import EprError, InputError, MissingComponentError, MissingModelError, TooLongError

if TYPE_CHECKING:
    from .display.html import render
    from .evidence.check import check
    from .pair import make_pair
    from .pipeline.loading import load

__all__ = [
    "EprError",
    "InputError",
    "MissingComponentError",
    "MissingModelError",
    "TooLongError",
    "check",
    "load",
    "make_pair",
    "render",
]

# Imported on first use, so that `epr --help` and our entry points stay quick.
_LAZY = {
    "check": ".evidence.check",
    "load": ".pipeline.loading",
    "make_pair": ".pair",
    "render": ".display.html",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)
