"""The bodies of `epr serve`'s requests, and its records as the OpenAPI schema describes them."""

from pydantic import BaseModel, ConfigDict, Field

from ..logic.labels import Label
from ..logic.natlog.relations import Polarity, Relation
from ..records import Reasoner

MAX_PAIRS = 256


class Body(BaseModel):
    """An unknown field is refused: ignoring a misspelt or hoped-for option would mislead."""

    model_config = ConfigDict(extra="forbid")


class Pair(BaseModel):
    """Other fields are ignored, so that rows of a data set can be sent as they are."""

    premise: str
    hypothesis: str


class ExplainRequest(Body):
    pairs: list[Pair] = Field(max_length=MAX_PAIRS)


class CheckRequest(Body):
    source: str
    claims: list[str] | str = Field(description="A text is split into sentences and lines.")


class Span(Body):
    start: int = Field(description="Offsets count Unicode code points.")
    end: int
    text: str


class Phrase(Span):
    source_start: int | None = None
    source_end: int | None = None


class Link(Body):
    """Two partner phrases, or one and null. In a proof it is a step, and has the other fields."""

    premise: Phrase | None
    hypothesis: Phrase | None
    label: Label
    scores: dict[Label, float]
    decisive: bool
    relation: Relation | None = None
    polarity: Polarity | None = None
    projected: Relation | None = None
    state: Relation | None = None
    working: str | None = None


class Record(Body):
    premise: str
    hypothesis: str
    label: Label
    scores: dict[Label, float]
    reasoner: Reasoner
    links: list[Link]


class ClaimRecord(Record):
    claim: str
    evidence: list[Span]
    unsupported: list[Span]
    notes: list[str]


class ExplainResponse(Body):
    results: list[Record]


class CheckResponse(Body):
    results: list[ClaimRecord]


class Problem(Body):
    detail: str
