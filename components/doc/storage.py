"""Reading back what was stored: our span groups, and the version that every format carries."""

from typing import TYPE_CHECKING

from .. import InputError, MissingComponentError

if TYPE_CHECKING:
    from spacy.tokens import Doc, SpanGroup

_WRITERS = {
    "sides": "the pair tokenizer or spacy_epr.make_pair()",
    "phrases": "the 'phrase_chunker' component",
    "polarity": "the 'polarity_marker' component",
    "steps": "the 'natlog_reasoner' component",
    "answer": 'a pipeline from spacy_epr.load(task="check")',
    "claims": "the 'claim_splitter' component",
}


def span_group(doc: "Doc", name: str) -> "SpanGroup":
    """One of our span groups, or an error that names what should have written it."""
    if name not in doc.spans:
        raise MissingComponentError(
            f"this Doc has no doc.spans[{name!r}]: it needs {_WRITERS[name]} first"
        )
    group: SpanGroup = doc.spans[name]
    return group


def check_format(found: object, latest: int, what: object) -> None:
    """Refuse `what` unless `found`, the version that it records, is one that this release reads."""
    if not str(found).isdecimal():
        raise InputError(f"{what} has no format version: expected `format` to be {latest}")
    if int(str(found)) > latest:
        raise InputError(
            f"{what} is in format {found}, and this release reads up to {latest}: upgrade spacy-epr"
        )
