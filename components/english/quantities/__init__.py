"""Quantities in a sentence, and the exact relations between them."""

from .figures.extraction import find_quantities
from .quantity import Quantity, QuantityKind
from .relating import relate_quantities
from .settling.comparisons import settle_comparison
from .settling.mistaken_roles import settle_role

__all__ = [
    "Quantity",
    "QuantityKind",
    "find_quantities",
    "relate_quantities",
    "settle_comparison",
    "settle_role",
]
