"""The one record behind `to_dict()`, `--json`, result files and HTTP."""

from .explanation import Explanation
from .parts import Link, Phrase, Reasoner, Repair, Scores, Step

__all__ = ["Explanation", "Link", "Phrase", "Reasoner", "Repair", "Scores", "Step"]
