"""One Doc per answer: how it is laid out, and what each component notes on it.

The text is the answer, or a list's claims on a line each. The rest is plain data in the `attrs` of
`doc.spans["answer"]`, which a default `DocBin` and `n_process` both keep:

    passages, question, items   what was given; `items` has the offsets of a list's claims
    statements                  the source's sentences, cells and values
    headings                    those of the answer that assert nothing
    claims                      the Notes of each span in `doc.spans["claims"]`, by its offset
    verdict                     the threshold that the claims were judged at
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, pairwise, starmap
from typing import Any, TypedDict

from spacy.tokens import Doc, Span, SpanGroup

from .. import MissingComponentError
from ..reading.limits import AnswerTask
from ..reading.passages import Part, Passage, Passages, Unread
from ..reading.terms import find_words
from ..reading.text.traced import Traced
from .claim import Claim, ClaimKind
from .records.parts import Phrase
from .records.report import ClaimResult, Evidence, Report
from .storage import check_format, span_group

ANSWER_FORMAT = 1


class Notes(TypedDict, total=False):
    """What is known of a claim. Each component adds the next."""

    claim: dict[str, Any]
    retrieved: list[list[int]]
    weighed: dict[str, Any]
    dispute: list[int]
    repair: dict[str, Any] | None
    proof: dict[str, Any] | None
    result: dict[str, Any]


_WRITERS = {
    "statements": "claim_splitter",
    "retrieved": "evidence_retriever",
    "weighed": "claim_judge",
    "result": "answer_verdict",
}


def answer_text(answer: str | Sequence[str]) -> str:
    return answer if isinstance(answer, str) else "\n".join(answer)


def mark_answer(doc: Doc, task: AnswerTask) -> Doc:
    """`doc` has the text that `answer_text` gives."""
    items = None
    if not isinstance(task.answer, str):
        starts = accumulate((len(item) + 1 for item in task.answer), initial=0)
        items = [[start, following - 1] for start, following in pairwise(starts)]
    attrs = {
        "format": ANSWER_FORMAT,
        "passages": [
            [p.text, p.id, p.pages, p.is_extracted, [*map(list, p.unread)], [*map(list, p.parts)]]
            for p in task.passages
        ],
        "question": task.question,
        "items": items,
        "claims": {},
    }
    doc.spans["answer"] = SpanGroup(doc, name="answer", attrs=attrs)
    return doc


def answer_data(doc: Doc) -> dict[str, Any]:
    data: dict[str, Any] = span_group(doc, "answer").attrs
    check_format(data.get("format"), ANSWER_FORMAT, "this Doc")
    return data


def noted(notes: Mapping[str, Any], key: str) -> Any:
    """`notes[key]`, or an error that names what should have written it."""
    if key not in notes:
        raise MissingComponentError(f"this Doc needs the {_WRITERS[key]!r} component first")
    return notes[key]


def passages_of(doc: Doc) -> Passages:
    return tuple(_passage(*stored) for stored in answer_data(doc)["passages"])


def _passage(
    text: str, name: Any, pages: Any, is_extracted: bool, unread: Any, parts: Any
) -> Passage:
    places, turns = tuple(starmap(Unread, unread)), tuple(starmap(Part, parts))
    return Passage(text, name, tuple(pages), is_extracted, places, turns)


def answer_of(doc: Doc) -> str | list[str]:
    """The answer as it was given: a text, or a list of claims."""
    text, items = doc.text, answer_data(doc)["items"]
    return text if items is None else [text[start:end] for start, end in items]


def statements_of(doc: Doc) -> list[Evidence]:
    passages = passages_of(doc)
    return [evidence_at(passages, place) for place in noted(answer_data(doc), "statements")]


def evidence_at(passages: Passages, place: Sequence[Any]) -> Evidence:
    """`place` is one of `Source.places`."""
    number, start, end, heading, field = place
    passage = passages[number]
    where = {"passage": passage.id, "page": passage.page_at(start), "heading": heading}
    return Evidence(
        start, end, passage.text[start:end], field=field, role=passage.role_at(start), **where
    )


def store_claims(doc: Doc, claims: Sequence[Claim]) -> None:
    """Write `doc.spans["claims"]`. The Doc of a list needs one claim for each item."""
    data = answer_data(doc)
    data.pop("verdict", None)
    headings = (c for c in claims if c.kind is ClaimKind.HEADING)
    data["headings"] = [Phrase(c.start, c.end, c.written).to_dict() for c in headings]
    claims = [claim for claim in claims if claim.kind is not ClaimKind.HEADING]
    places = [
        (end - len(claim.written.lstrip()), start + len(claim.written.rstrip()))
        for claim, (start, end) in zip(
            claims, data["items"] or [(c.start, c.end) for c in claims], strict=True
        )
    ]
    _split_tokens(doc, (offset for place in places for offset in place))
    spans = [span for place in places if (span := doc.char_span(*place)) is not None]
    doc.spans["claims"] = SpanGroup(doc, name="claims", spans=spans)
    data["claims"] = {
        str(span.start_char): {"claim": claim.to_dict()}
        for span, claim in zip(spans, claims, strict=True)
    }


def _split_tokens(doc: Doc, offsets: Iterable[int]) -> None:
    """Make each offset a border between tokens, as in "•item" or a script without spaces."""
    starts, cuts = [token.idx for token in doc], defaultdict[int, set[int]](set)
    for offset in offsets:
        token = doc[bisect_right(starts, offset) - 1]
        if 0 < offset - token.idx < len(token):
            cuts[token.i].add(offset - token.idx)
    with doc.retokenize() as retokenizer:
        for index, inside in cuts.items():
            token = doc[index]
            parts = [token.text[a:b] for a, b in pairwise([0, *sorted(inside), len(token)])]
            retokenizer.split(token, parts, [(token, n) for n in range(len(parts))])


def notes_of(span: Span) -> Notes:
    """A span that another component made is a claim that is read as it stands."""
    notes: dict[str, Notes] = answer_data(span.doc)["claims"]
    key, start, text = str(span.start_char), span.start_char, span.text
    if key not in notes or notes[key]["claim"]["written"].strip() != text:
        reading = Traced(text, Traced.of(text).places + start).collapsed()
        kind = ClaimKind.SENTENCE if find_words(text) else ClaimKind.SKIPPED
        notes[key] = {"claim": Claim(start, text, kind, reading).to_dict()}
    return notes[key]


def result_of(span: Span) -> ClaimResult | None:
    """A claim's result, or None for a span that is not a judged claim."""
    if "answer" not in span.doc.spans:
        return None
    record = answer_data(span.doc)["claims"].get(str(span.start_char), {}).get("result")
    return (
        ClaimResult.from_dict(record) if record and record["claim"].strip() == span.text else None
    )


def report_of(doc: Doc) -> Report:
    data = answer_data(doc)
    if "verdict" not in data:
        raise MissingComponentError("this Doc has no report: it needs 'answer_verdict' first")
    records = (noted(notes_of(span), "result") for span in doc.spans["claims"])
    return Report(
        map(ClaimResult.from_dict, records),
        data["verdict"]["threshold"],
        passages=passages_of(doc),
        headings=[Phrase(**each) for each in data.get("headings", ())],
    )
