"""What the rules find before the model reads a claim. Plain data: it outlives the parses."""

from dataclasses import dataclass, field
from typing import Self

from ...logic.natlog.relations import Polarity, Relation
from ..documents.rewriting import Reading, Replacement
from ..retrieval import Evidence

Range = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Exact:
    """A step from the claim as the model reads it towards the claim as written."""

    source: Range
    claim: Range
    relation: Relation
    polarity: Polarity
    projected: Relation
    working: str

    @classmethod
    def plain(cls, source: Range, claim: Range, relation: Relation, working: str) -> Self:
        """A step under no operator."""
        return cls(source, claim, relation, Polarity.UP, relation, working)


@dataclass(frozen=True, slots=True)
class Repair:
    """Changes that make the claim agree with the source, and the step that undoes them."""

    step: Exact
    replacements: list[Replacement]


@dataclass(frozen=True, slots=True)
class Doubt:
    """A reason not to call the claim supported, whatever the model says."""

    claim: Range
    note: str = ""


@dataclass(slots=True)
class Case:
    """`hypothesis` is the claim with the source's figures and roles, which `exact` puts back."""

    claim: str
    hypothesis: Reading
    phrases: list[Range]
    evidence: Evidence | None = None
    exact: list[Exact] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    missing: list[Range] = field(default_factory=list)
    denial: Exact | None = None
    may_conflict: bool = False
    needs_model: bool = False
