"""The `._` attributes. They are getters over plain data, so Docs stay serializable."""

import operator
from collections.abc import Iterable

from spacy.tokens import Doc, Span, Token

from .. import InputError
from ..logic.labels import Label, implied_label
from ..logic.natlog.relations import Polarity
from .answer import answer_data, noted, notes_of, report_of, result_of, statements_of
from .claim import Claim
from .links import phrase_links
from .pair import stored_record
from .records.explanation import Explanation
from .records.report import Report
from .storage import span_group


def register_extensions() -> None:
    """Called when a component is made, not on import: other pipelines may use these names."""
    Doc.set_extension("label", getter=_doc_label, force=True)
    Doc.set_extension("explanation", getter=_explanation, force=True)
    Span.set_extension("label", getter=_span_label, force=True)
    Span.set_extension("partner", getter=_partner, force=True)
    register_polarity()


def register_answer_extensions() -> None:
    Doc.set_extension("question", getter=lambda doc: answer_data(doc)["question"], force=True)
    Doc.set_extension("statements", getter=statements_of, force=True)
    Doc.set_extension("report", getter=_report, force=True)
    Span.set_extension("queries", getter=_queries, force=True)
    Span.set_extension("retrieved", getter=_retrieved, setter=_set_retrieved, force=True)
    Span.set_extension("result", getter=result_of, force=True)
    Span.set_extension("score", getter=_score, force=True)
    Span.set_extension("pair", getter=_pair, force=True)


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
    """A claim's verdict. For a phrase, the label that its links imply together."""
    if result := result_of(span):
        return result.label.value
    numbers, record = _links_of(span), stored_record(span.doc, "phrases")
    if not (numbers and record):
        return None
    return implied_label(Label(record["links"][number]["label"]) for number in numbers).value


def _partner(span: Span) -> Span | None:
    """The phrase that this one is linked to, or the closest of several."""
    index, _ = max(_links_of(span).values(), key=lambda each: each[1], default=(None, 0))
    return None if index is None else span.doc.spans["phrases"][index]


def _polarity(token: Token) -> str:
    runs = span_group(token.doc, "polarity")
    return next((run.label_ for run in runs if run.start <= token.i < run.end), Polarity.UP.value)


def _report(doc: Doc) -> Report | None:
    return report_of(doc) if "answer" in doc.spans and "verdict" in answer_data(doc) else None


def _queries(span: Span) -> list[str]:
    return Claim.from_dict(notes_of(span)["claim"]).queries


def _retrieved(span: Span) -> list[list[int]] | None:
    return notes_of(span).get("retrieved")


def _set_retrieved(span: Span, rankings: Iterable[Iterable[int]]) -> None:
    queries, count = len(_queries(span)), len(noted(answer_data(span.doc), "statements"))
    expected = (
        f"`retrieved` takes a list for each of the claim's {queries} queries, "
        f"with indices into the {count} items of doc._.statements"
    )
    try:
        lists = [list(dict.fromkeys(map(operator.index, ranking))) for ranking in rankings]
    except TypeError as error:
        raise InputError(f"{expected}: {error}") from None
    if len(lists) != queries or any(not 0 <= n < count for each in lists for n in each):
        raise InputError(f"{expected}: got {lists!r:.80}")
    notes_of(span)["retrieved"] = lists


def _score(span: Span) -> float | None:
    result = result_of(span)
    return result.score if result else None


def _pair(span: Span) -> tuple[str, str] | None:
    """The evidence that is shown, and the claim as it was read, for a pipeline that takes pairs."""
    result = result_of(span)
    if not (result and result.evidence):
        return None
    claim = Claim.from_dict(notes_of(span)["claim"])
    quoted = (": ".join(filter(None, [each.field, each.text])) for each in result.evidence)
    return " ".join(quoted), result.read_as or claim.without_antecedent().text
