"""Natural language inference that shows its work: the public functions, and the errors."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .display.html import render
    from .doc.pair import make_pair
    from .pipeline.loading import load
    from .tasks.check import check
    from .tasks.compare import compare
    from .tasks.conflicts import conflicts

__all__ = [
    "EprError",
    "InputError",
    "MissingComponentError",
    "MissingModelError",
    "TooLongError",
    "check",
    "compare",
    "conflicts",
    "load",
    "make_pair",
    "render",
]

# Imported on first use, so that `epr --help` and our entry points stay quick.
_LAZY = {
    "check": ".tasks.check",
    "compare": ".tasks.compare",
    "conflicts": ".tasks.conflicts",
    "load": ".pipeline.loading",
    "make_pair": ".doc.pair",
    "render": ".display.html",
}


class EprError(Exception):
    """Base of all our errors. Their messages are written for users."""


class InputError(EprError, ValueError):
    """A pair, a file or an option cannot be used as given."""


class TooLongError(InputError):
    """Input is past a stated limit. Nothing is ever truncated instead."""


class MissingModelError(EprError, OSError):
    """A parser, a hub model or a trained pipeline is not available."""


class MissingComponentError(EprError, ValueError):
    """A component's input is not on the Doc."""


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)
