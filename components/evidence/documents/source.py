"""A source, parsed and embedded once for all claims."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import log

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Token

from ...english.syntax.content import (
    content_stems,
    is_content,
    is_name,
    is_negation,
    lemma,
    stem,
    subject_of,
)
from ...english.syntax.hedges import admitted_hedges
from .meaning import SYNONYM, Floats, Mask, Meaning
from .references import Reference, find_references
from .rewriting import Reading
from .sentences import BlockKind, split_source
from .terms import DefinedTerm, find_terms

MAX_PASSAGE_PIECES = 110
_PARSER_BATCH = 64


def parse(parser: Language, texts: Iterable[str]) -> Iterator[Doc]:
    for doc in parser.pipe(texts, batch_size=_PARSER_BATCH):
        doc.tensor = np.empty((0, 0), dtype=np.float32)  # most of a Doc's memory
        yield doc


class Source:
    def __init__(self, text: str, parser: Language, meaning: Meaning) -> None:
        self.text, self.parser, self.meaning = text, parser, meaning
        self.passages = split_source(text, lambda part: meaning.fits(part, MAX_PASSAGE_PIECES))
        self.texts = texts = [self.plain(index).text for index in range(len(self.passages))]
        self.docs = list(parse(parser, texts))
        self.terms = find_terms(texts)
        self.references = find_references(self.passages, self.docs)
        for index, lead in self._lead_ins():
            self.references[index].append(Reference(lead))
        self.vectors = meaning.embed(texts)
        self._postings: dict[str, list[int]] = defaultdict(list)
        lemmas: dict[str, str] = {}
        for index, doc in enumerate(self.docs):
            for word in content_stems(doc) | self._referred_stems(index):
                self._postings[word].append(index)
            lemmas |= {stem(token): lemma(token) for token in doc if _has_synonyms(token)}
        self._vocabulary = list(lemmas)
        self._word_vectors = meaning.embed(list(lemmas.values()))

    def plain(self, index: int) -> Reading:
        return Reading.of(self.text, self.passages[index].start, self.passages[index].end)

    def neighbours(self, index: int) -> Mask:
        """The passages just before and after, in the same paragraph."""
        mask = np.zeros(len(self.passages), dtype=np.bool_)
        for other in range(max(index - 1, 0), min(index + 2, len(mask))):
            mask[other] = self.passages[other].paragraph == self.passages[index].paragraph
        return mask

    def has(self, word: str) -> bool:
        return word in self._postings

    def holding(self, word: Token) -> Floats:
        """For each passage: 1 if it has the word or a pronoun for it, and less for a synonym."""
        held = np.zeros(len(self.passages), dtype=np.float32)
        if _has_synonyms(word):
            cosines = self._word_vectors @ self.meaning.embed([lemma(word)])[0]
            for row in sorted(np.flatnonzero(cosines >= SYNONYM), key=lambda row: cosines[row]):
                held[self._postings[self._vocabulary[row]]] = cosines[row]
        held[self._postings.get(stem(word), [])] = 1
        return held

    def weight(self, word: str) -> float:
        """Rare words say more about where the evidence is."""
        return log(1 + len(self.passages) / max(1, len(self._postings.get(word, ()))))

    def references_for(
        self, index: int, terms: Sequence[DefinedTerm], claim: str
    ) -> list[Reference]:
        text = self.texts[index]
        named = (ref for t in terms if t.passage != index for ref in t.references(text, claim))
        return [*self.references[index], *named]

    def _referred_stems(self, index: int) -> set[str]:
        return {
            stem(token)
            for antecedent, replacement in self.references[index]
            if replacement
            for token in self.docs[antecedent]
            if token.text in replacement.text.removesuffix("'s").split() and not token.is_stop
        }

    def _lead_ins(self) -> Iterator[tuple[int, int]]:
        """A list item needs the line that opens its list, and a sentence's part its beginning."""
        lead = None
        for index, (passage, doc) in enumerate(zip(self.passages, self.docs, strict=True)):
            if passage.part:
                stands = any(t.dep_ == "ROOT" and subject_of(t) is not None for t in doc)
                for earlier in dict.fromkeys((index - passage.part, index - 1)):
                    if not stands or _leaves_open(self.docs[earlier]):
                        yield index, earlier
            elif passage.layout is BlockKind.ITEM and lead is not None:
                yield index, lead
            if passage.layout is not BlockKind.ITEM:
                lead = index if doc.text.endswith(":") or doc.text[-1:].isalnum() else None


def _has_synonyms(token: Token) -> bool:
    return is_content(token) and token.is_alpha and not is_name(token) and not token.like_num


def _leaves_open(doc: Doc) -> bool:
    """Whether a sentence's beginning may deny or hedge what follows."""
    return any(map(is_negation, doc)) or bool(admitted_hedges(doc))
