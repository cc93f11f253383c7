"""One Doc per pair: how it is laid out, and the checks at the door.

The text is the premise, U+2029 and the hypothesis. Everything else lives in span groups and
their `attrs` as plain data, which a default `DocBin` and `n_process` both keep.
"""

from collections.abc import Sequence
from typing import Any

from spacy.tokens import Doc, Span, SpanGroup

from .. import InputError, MissingComponentError, TooLongError
from ..english.syntax.spacing import SEPARATOR
from .records.explanation import Explanation
from .records.parts import Phrase
from .storage import check_format, span_group

SIDE_NAMES = ("premise", "hypothesis")
DOC_FORMAT = 1

# Far above any encoder's limit. It lets a pasted book be refused before it is tokenized.
MAX_SIDE_CHARACTERS = 10_000
LONG_TEXT_ADVICE = "To judge claims against a long text, use `epr check` or spacy_epr.check()."


def check_side(text: object, name: str) -> str:
    """The side's text, with a U+2029 of the user's own turned into a space."""
    if not isinstance(text, str):
        raise InputError(f"{name} is not a string: got {type(text).__name__}")
    if len(text) > MAX_SIDE_CHARACTERS:
        raise TooLongError(
            f"{name} is too long: {len(text):,} characters, and the limit is "
            f"{MAX_SIDE_CHARACTERS:,}. {LONG_TEXT_ADVICE}"
        )
    if not text:
        raise InputError(f"{name} is empty")
    try:
        text.encode("utf-8")
    except UnicodeEncodeError as error:
        raise InputError(
            f"{name} is not encodable as UTF-8: character {error.start + 1} is a lone surrogate"
        ) from None
    if not any(character.isprintable() and not character.isspace() for character in text):
        raise InputError(f"{name} is blank")
    return text.replace(SEPARATOR, " ")


def check_pair(pair: object) -> tuple[str, str]:
    """The two sides of a (premise, hypothesis) pair, or of a pair Doc's text."""
    if isinstance(pair, str):
        if pair.count(SEPARATOR) != 1:
            raise InputError(
                "expected a (premise, hypothesis) pair, got a lone string: "
                "the hypothesis is missing"
            )
        pair = pair.split(SEPARATOR)
    if not isinstance(pair, Sequence) or isinstance(pair, bytes):
        raise InputError(f"expected a (premise, hypothesis) pair, got {type(pair).__name__}")
    if len(pair) != 2:
        raise InputError(f"expected a (premise, hypothesis) pair, got {len(pair)} item(s)")
    return check_side(pair[0], "premise"), check_side(pair[1], "hypothesis")


def mark_sides(doc: Doc, separator_index: int) -> Doc:
    doc.spans["sides"] = SpanGroup(
        doc,
        name="sides",
        attrs={"format": DOC_FORMAT},
        spans=[
            Span(doc, 0, separator_index, "premise"),
            Span(doc, separator_index + 1, len(doc), "hypothesis"),
        ],
    )
    return doc


def make_pair(premise: Doc, hypothesis: Doc) -> Doc:
    """Join two Docs, with their parses, into the pair Doc that our components read.

    Returns a new Doc in the premise's vocabulary. Raises `InputError` if a side is no Doc or is
    empty, and `TooLongError` if it has over 10,000 characters.
    """
    parts = []
    for side, name in zip((premise, hypothesis), SIDE_NAMES, strict=True):
        if not isinstance(side, Doc):
            raise InputError(f"{name} is not a Doc: got {type(side).__name__}")
        check_side(side.text, name)
        data = side.to_dict(exclude=["tensor", "user_data", "spans"])
        part = Doc(premise.vocab).from_dict(data)
        parts.append(_without_separators(part) if SEPARATOR in part.text else part)
    separator = Doc(premise.vocab, words=[SEPARATOR], spaces=[False])
    if premise.has_annotation("DEP"):
        separator[0].dep_, separator[0].pos_, separator[0].tag_ = "ROOT", "SPACE", "_SP"
    doc = Doc.from_docs([parts[0], separator, parts[1]], ensure_whitespace=False)
    return mark_sides(doc, len(premise))


def _without_separators(side: Doc) -> Doc:
    words = [token.text.replace(SEPARATOR, " ") for token in side]
    clean = Doc(side.vocab, words=words, spaces=[bool(token.whitespace_) for token in side])
    return copy_parse(side, clean)


def copy_parse(source: Doc, target: Doc) -> Doc:
    """Give `target` the annotations of `source`, which has as many tokens and the same vocab."""
    columns: list[int | str] = ["NORM"]
    if source.has_annotation("DEP"):
        columns += ["TAG", "POS", "MORPH", "LEMMA", "HEAD", "DEP"]
    rows: Any = source.to_array(columns)
    return target.from_array(columns, rows)


def sides(doc: Doc) -> tuple[Span, Span]:
    group = span_group(doc, "sides")
    check_format(group.attrs.get("format"), DOC_FORMAT, "this Doc")
    return group[0], group[1]


def side_texts(doc: Doc) -> tuple[str, str]:
    """The sides as they were given, white space included."""
    premise, hypothesis = sides(doc)
    return premise.text_with_ws, hypothesis.text_with_ws


def require_parse(doc: Doc, component: str) -> None:
    if not doc.has_annotation("DEP"):
        raise MissingComponentError(
            f"{component!r} needs a dependency parse: add 'pair_parser' before it, "
            "or give it Docs that are already parsed"
        )


def to_phrase(span: Span) -> Phrase:
    """A span as the record shows it, with offsets in its own side."""
    hypothesis = span.doc.spans["sides"][1]
    origin = hypothesis.start_char if span.start >= hypothesis.start else 0
    return Phrase(span.start_char - origin, span.end_char - origin, span.text)


def store_explanation(doc: Doc, group: str, explanation: Explanation) -> None:
    """EPR's goes with "phrases", a proof with "steps", and the one that decided with "sides"."""
    doc.spans[group].attrs["explanation"] = explanation.to_dict()


def stored_record(doc: Doc, group: str = "sides") -> dict[str, Any] | None:
    record: dict[str, Any] | None = None
    if group in doc.spans:
        record = doc.spans[group].attrs.get("explanation")
    return record


def explanation_of(doc: Doc) -> Explanation:
    """The explanation that decided."""
    record = stored_record(doc)
    if record is None:
        raise MissingComponentError("this Doc has no verdict: it needs the 'verdict' component")
    return Explanation.from_dict(record)
