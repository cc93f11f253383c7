"""Quantities in a sentence, and the exact relations between them."""

from .comparing import relate_quantities
from .comparisons import settle_comparison
from .quantity import Kind, Quantity
from .reading import find_quantities

__all__ = ["Kind", "Quantity", "find_quantities", "relate_quantities", "settle_comparison"]
