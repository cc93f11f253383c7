"""Quantities in a sentence, and the exact relations between them."""

from .comparisons import settle_comparison
from .extraction import find_quantities
from .quantity import Quantity, QuantityKind
from .relating import relate_quantities

__all__ = ["Quantity", "QuantityKind", "find_quantities", "relate_quantities", "settle_comparison"]
