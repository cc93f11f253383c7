"""The one record behind `to_dict()`, `--json`, result files and HTTP."""

from .explanation import Explanation
from .parts import Link, Mending, Phrase, Reasoner, Scores, Step

__all__ = ["Explanation", "Link", "Mending", "Phrase", "Reasoner", "Scores", "Step"]
