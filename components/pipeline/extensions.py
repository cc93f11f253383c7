"""The `._` attributes. They are getters over plain data, so Docs stay serializable."""

from spacy.tokens import Doc, Span

from ..links import phrase_links
from ..pair import stored_record
from ..records import Explanation
from .polarity_marker import register_polarity


def register_extensions() -> None:
    """Called when a component is made, not on import: other pipelines may use these names."""
    Doc.set_extension("label", getter=_doc_label, force=True)
    Doc.set_extension("explanation", getter=_explanation, force=True)
    Span.set_extension("label", getter=_span_label, force=True)
    Span.set_extension("partner", getter=_partner, force=True)
    register_polarity()


def _explanation(doc: Doc) -> Explanation | None:
    record = stored_record(doc)
    return Explanation.from_dict(record) if record else None


def _doc_label(doc: Doc) -> str | None:
    record = stored_record(doc)
    return record["label"] if record else None


def _link_number(span: Span) -> tuple[int, int] | None:
    """The link that holds this phrase, and the phrase's side in it."""
    phrases = span.doc.spans.get("phrases")
    if phrases is None or "links" not in phrases.attrs:
        return None
    for number, link in enumerate(phrase_links(span.doc)):
        for side, index in enumerate((link.premise, link.hypothesis)):
            if index is not None and (phrases[index].start, phrases[index].end) == (
                span.start,
                span.end,
            ):
                return number, side
    return None


def _span_label(span: Span) -> str | None:
    place, record = _link_number(span), stored_record(span.doc, "phrases")
    return record["links"][place[0]]["label"] if place and record else None


def _partner(span: Span) -> Span | None:
    place = _link_number(span)
    if place is None:
        return None
    link = phrase_links(span.doc)[place[0]]
    index = link.premise if place[1] else link.hypothesis
    return None if index is None else span.doc.spans["phrases"][index]
