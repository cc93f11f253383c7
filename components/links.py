"""Phrases and their alignment, read from a pair Doc."""

from collections.abc import Iterable
from typing import NamedTuple

from spacy.tokens import Doc, Span

from .errors import MissingComponentError
from .pair import sides, span_group


class SideText(NamedTuple):
    """A side with its white space collapsed, and its phrases' character offsets in that text."""

    text: str
    phrases: tuple[tuple[int, int], ...]

    def phrase_texts(self) -> list[str]:
        return [self.text[start:end] for start, end in self.phrases]


class PhraseLink(NamedTuple):
    """Indices into `doc.spans["phrases"]`. None stands for the empty phrase."""

    premise: int | None
    hypothesis: int | None
    similarity: float

    @property
    def aligned(self) -> bool:
        return self.premise is not None and self.hypothesis is not None


def collapse(text: str) -> str:
    """Models read this, so that padding and line breaks change no result."""
    return " ".join(text.split())


def pair_text(doc: Doc) -> tuple[SideText, SideText]:
    premise, hypothesis = sides(doc)
    phrases = list(span_group(doc, "phrases"))
    return (
        _side_text(premise, (phrase for phrase in phrases if phrase.start < hypothesis.start)),
        _side_text(hypothesis, (phrase for phrase in phrases if phrase.start >= hypothesis.start)),
    )


def _side_text(side: Span, phrases: Iterable[Span]) -> SideText:
    text, origin = side.text, side.start_char
    collapsed = collapse(text)
    offsets = [(phrase.start_char - origin, phrase.end_char - origin) for phrase in phrases]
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
