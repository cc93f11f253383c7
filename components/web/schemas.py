"""The bodies of `epr serve`'s requests, and its records as the OpenAPI schema describes them."""

from itertools import islice
from typing import Annotated, Any

from pydantic import AliasChoices, Base64Bytes, BaseModel, ConfigDict, Field, model_validator

from ..doc.records.findings import ChangeKind, FindingKind
from ..doc.records.parts import Reasoner
from ..logic.labels import Label
from ..logic.natlog.relations import Polarity, Relation
from ..reading.passages import Role

MAX_PAIRS = 256


class Body(BaseModel):
    """An unknown field is refused: ignoring a misspelt or hoped-for option would mislead."""

    model_config = ConfigDict(extra="forbid")

    # Every problem that is found costs a kilobyte, so lists stop at their first, and so does this.
    @model_validator(mode="before")
    @classmethod
    def _one_unknown_field_is_enough(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = (*cls.model_fields, "messages")
        unknown = islice((name for name in data if name not in known), 1)
        return {name: data[name] for name in (*known, *unknown) if name in data}


class Pair(BaseModel):
    """Other fields are ignored, so that rows of a data set can be sent as they are."""

    premise: str
    hypothesis: str


class ExplainRequest(Body):
    pairs: list[Pair] = Field(max_length=MAX_PAIRS, fail_fast=True)


Texts = Annotated[list[str], Field(fail_fast=True)]
Messages = Annotated[list[dict[str, Any]], Field(fail_fast=True)]


class CheckRequest(Body):
    source: str | Texts | Annotated[dict[str, str], Field(fail_fast=True)] | Messages = Field(
        description="One text; passages, as a list whose ids are 1, 2, ... or as ids with texts; "
        "or a conversation's messages.",
        validation_alias=AliasChoices("source", "messages"),
    )
    answer: Texts | str | None = Field(
        None, description="A text in Markdown, or a list of claims. By default, the last message."
    )
    question: str | Messages | None = Field(None, description="A text, or the history before it.")
    threshold: float | None = Field(
        None, ge=0, le=1, description="The score that every claim must reach."
    )


class ConflictsRequest(Body):
    statements: str | Texts | Annotated[dict[str, str], Field(fail_fast=True)] = Field(
        description="A document; or rules, as a list whose ids are 1, 2, ... or as ids with texts."
    )


class CompareRequest(Body):
    before: str
    after: str


class Upload(Body):
    name: str = Field(max_length=255)
    content: Base64Bytes


class Span(Body):
    start: int = Field(description="Offsets count Unicode code points.")
    end: int
    text: str


class Phrase(Span):
    source_start: int | None = None
    source_end: int | None = None


class EvidenceSpan(Span):
    passage: int | str | None = Field(None, description="Its id. Offsets count in that passage.")
    heading: str | None = None
    field: str | None = Field(None, description="A cell's row and column, or a JSON value's keys.")
    role: Role | None = Field(None, description="Who gave it, in a conversation.")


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


class Repair(Body):
    """The hypothesis with its decisive phrases mended, and the verdict that the pair then gets."""

    hypothesis: str
    label: Label


class Record(Body):
    premise: str
    hypothesis: str
    label: Label
    scores: dict[Label, float]
    reasoner: Reasoner
    reason: str
    repair: Repair | None = Field(None, description="Only from `epr serve --verify`.")
    links: list[Link]


class ClaimRecord(Record):
    claim: str
    start: int
    end: int
    supported: bool
    skipped: bool = Field(description="It asserts nothing.")
    read_as: str | None = Field(description="With the words that it borrows from around it.")
    evidence: list[EvidenceSpan]
    unsupported: list[Span]
    miscited: list[int | str] = Field(description="Passages that it cites wrongly.")
    notes: list[str]
    correction: str | None


class ExplainResponse(Body):
    results: list[Record]


class CheckResponse(Body):
    results: list[ClaimRecord]
    supported: bool
    score: float = Field(description="That of the weakest claim.")
    threshold: float
    checked: int = Field(description="How many claims were not skipped.")
    source: dict[str, str] | None = Field(None, description="Each message's text, by its number.")
    roles: dict[str, Role] | None = Field(None, description="Each message's role.")
    unread: list[dict[str, Any]] = Field([], description="Attachments that could not be read.")
    headings: list[Span] = Field([], description="Those of the answer that assert nothing.")


class Excerpt(Body):
    text: str
    id: int | str | None = None
    start: int | None = Field(None, description="In the document, if it is from one.")
    end: int | None = None
    context: str | None = Field(None, description="The heading, lead-in or field above it.")


class Finding(Body):
    first: Excerpt
    second: Excerpt
    kind: FindingKind
    score: float
    reason: str
    links: list[Link]


class Change(Body):
    before: Excerpt | None
    after: Excerpt | None
    kind: ChangeKind
    score: float
    reason: str
    links: list[Link]


class ConflictsResponse(Body):
    findings: list[Finding]


class CompareResponse(Body):
    changes: list[Change]


class Problem(Body):
    detail: str
