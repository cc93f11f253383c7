"""Phrases and their alignment, read from a pair Doc."""

from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from spacy.tokens import Doc, Span

from .. import MissingComponentError
from ..english.syntax.spacing import collapse
from .pair import sides
from .storage import span_group


class SideText(NamedTuple):
    """A side with its white space collapsed, and its phrases' character offsets in that text."""

    text: str
    phrases: tuple[tuple[int, int], ...]

    def phrase_texts(self) -> list[str]:
        return [self.text[start:end] for start, end in self.phrases]


class PhraseLink(NamedTuple):
    """Indices into `doc.spans["phrases"]`. None stands for the empty phrase.

    A link that is not `sure` is shown only if the reasoner finds that it carries the verdict.
    """

    premise: int | None
    hypothesis: int | None
    similarity: float
    sure: bool = True

    @property
    def aligned(self) -> bool:
        return self.premise is not None and self.hypothesis is not None


def pair_text(doc: Doc) -> tuple[SideText, SideText]:
    return cut_pair(doc, [(span.start_char, span.end_char) for span in span_group(doc, "phrases")])


def cut_pair(doc: Doc, places: Sequence[tuple[int, int]]) -> tuple[SideText, SideText]:
    """`places` are the phrases' character offsets in the Doc."""
    premise, hypothesis = sides(doc)
    border = hypothesis.start_char
    return (
        _side_text(premise, (place for place in places if place[0] < border)),
        _side_text(hypothesis, (place for place in places if place[0] >= border)),
    )


def _side_text(side: Span, places: Iterable[tuple[int, int]]) -> SideText:
    text, origin = side.text, side.start_char
    collapsed = collapse(text)
    offsets = [(start - origin, end - origin) for start, end in places]
    if collapsed != text:
        offsets = [
            (len(collapse(text[: start + 1])) - 1, len(collapse(text[:end])))
            for start, end in offsets
        ]
    return SideText(collapsed, tuple(offsets))


def phrase_links(doc: Doc) -> list[PhraseLink]:
    stored = span_group(doc, "phrases").attrs.get("links")
    if stored is None:
        raise MissingComponentError(
            "this Doc's phrases are not aligned: it needs the 'phrase_aligner' component first"
        )
    return [PhraseLink(*link) for link in stored]


def candidate_links(doc: Doc) -> list[PhraseLink]:
    """What the reasoner judges: the aligner's links, those that are not sure among them."""
    stored = span_group(doc, "phrases").attrs.get("candidates")
    return phrase_links(doc) if stored is None else [PhraseLink(*link) for link in stored]


def links_in_place(doc: Doc) -> set[int]:
    """The candidates whose phrases have the same role, and no partner that is sure."""
    roles, links = doc.spans["phrases"].attrs["roles"], candidate_links(doc)
    taken = {link.premise for link in links if link.sure and link.aligned}
    return {
        number
        for number, (p, h, *_) in enumerate(links)
        if p is not None and h is not None and p not in taken and roles[p] == roles[h]
    }


def show_links(
    doc: Doc, candidates: Sequence[PhraseLink], confirmed: Container[int] = ()
) -> dict[int, PhraseLink]:
    """Store the links that are sure or confirmed, and return them by their candidates' numbers."""
    links = {
        number: link if link.sure or number in confirmed else PhraseLink(None, link.hypothesis, 0.0)
        for number, link in enumerate(candidates)
    }
    taken = {link.premise for link in links.values() if link.aligned}
    shown = {n: link for n, link in links.items() if link.aligned or link.premise not in taken}
    doc.spans["phrases"].attrs["links"] = [list(link[:3]) for link in shown.values()]
    return shown
