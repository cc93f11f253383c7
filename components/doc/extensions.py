"""The `._` attributes. They are getters over plain data, so Docs stay serializable."""

from spacy.tokens import Doc, Span, Token

from ..logic.labels import Label, implied_label
from ..logic.natlog.relations import Polarity
from .links import phrase_links
from .pair import stored_record
from .records.explanation import Explanation
from .storage import span_group


def register_extensions() -> None:
    """Called when a component is made, not on import: other pipelines may use these names."""
    Doc.set_extension("label", getter=_doc_label, force=True)
    Doc.set_extension("explanation", getter=_explanation, force=True)
    Span.set_extension("label", getter=_span_label, force=True)
    Span.set_extension("partner", getter=_partner, force=True)
    register_polarity()


def register_polarity() -> None:
    Token.set_extension("polarity", getter=_polarity, force=True)


def _explanation(doc: Doc) -> Explanation | None:
    record = stored_record(doc)
    return Explanation.from_dict(record) if record else None


def _doc_label(doc: Doc) -> str | None:
    record = stored_record(doc)
    return record["label"] if record else None


def _links_of(span: Span) -> dict[int, tuple[int | None, float]]:
    """The phrase's partner and their similarity, by the numbers of the links that hold it."""
    phrases = span.doc.spans.get("phrases")
    if phrases is None or "links" not in phrases.attrs:
        return {}
    places = [(phrase.start, phrase.end) for phrase in phrases]
    return {
        number: (other, link.similarity)
        for number, link in enumerate(phrase_links(span.doc))
        for own, other in (link[:2], link[1::-1])
        if own is not None and places[own] == (span.start, span.end)
    }


def _span_label(span: Span) -> str | None:
    """Of several links, the label that they imply together."""
    numbers, record = _links_of(span), stored_record(span.doc, "phrases")
    if not (numbers and record):
        return None
    return implied_label(Label(record["links"][number]["label"]) for number in numbers).value


def _partner(span: Span) -> Span | None:
    """Of several, the closest."""
    index, _ = max(_links_of(span).values(), key=lambda each: each[1], default=(None, 0))
    return None if index is None else span.doc.spans["phrases"][index]


def _polarity(token: Token) -> str:
    runs = span_group(token.doc, "polarity")
    return next((run.label_ for run in runs if run.start <= token.i < run.end), Polarity.UP.value)
