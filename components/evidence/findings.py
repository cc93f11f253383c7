"""What the rules find before the model reads a claim. Plain data: it outlives the parses."""

from dataclasses import dataclass, field

from ..logic.relations import Polarity, Relation
from .readings import Reading
from .retrieval import Evidence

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


@dataclass(frozen=True, slots=True)
class Doubt:
    """A reason not to call the claim supported, whatever the model says."""

    claim: Range
    note: str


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
    may_conflict: bool = False
    needs_model: bool = False
