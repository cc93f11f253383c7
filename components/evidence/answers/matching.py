"""A claim laid beside its evidence, word by word."""

from functools import cached_property
from itertools import groupby

from spacy.tokens import Doc, Span, Token

from ...english.quantities import Quantity, find_quantities
from ...english.syntax.content import content_stems, is_content, lemma, stem
from ..documents.meaning import SYNONYM, Meaning
from ..documents.rewriting import Reading
from .claim_words import FRAME_WORDS
from .findings import Range

_FOCUS = ("ROOT", "dobj", "attr", "acomp", "oprd", "xcomp", "ccomp", "conj", "pobj")


class Match:
    def __init__(
        self, premise: Doc, claim: Doc, readings: tuple[Reading, Reading], meaning: Meaning
    ) -> None:
        self.premise, self.claim, self.meaning = premise, claim, meaning
        self._readings = readings
        self.stated = [token for token in premise if is_content(token)]
        self.claimed = [token for token in claim if is_content(token)]
        self.stems = content_stems(claim)
        self._table = meaning.likeness(self.claimed, self.stated)

    def origin(self, words: Span | Token) -> Range:
        """The words' place in the source, or in the claim as it was written."""
        span = words.doc[words.i : words.i + 1] if isinstance(words, Token) else words
        return self._readings[span.doc is self.claim].origin(span.start_char, span.end_char)

    def likeness(self, word: Token) -> dict[Token, float]:
        """Of one of the claim's content words, to each of the evidence's."""
        return dict(zip(self.stated, self._table[self.claimed.index(word)].tolist(), strict=True))

    def support(self, word: Token) -> float:
        return max(self.likeness(word).values(), default=0.0)

    def counterparts(self, word: Token) -> list[Token]:
        """Where the evidence has the word, or else its nearest synonym."""
        best = max(self.support(word), SYNONYM)
        return [
            token
            for token, likeness in self.likeness(word).items()
            if likeness >= best and (likeness == 1 or stem(token) not in self.stems)
        ]

    @cached_property
    def figures(self) -> list[Quantity]:
        """The claim's."""
        return find_quantities(self.claim[:])

    def in_figure(self, word: Token) -> bool:
        return any(word.i in figure.tokens for figure in self.figures)

    @cached_property
    def root(self) -> Token:
        """The claim's main verb, looking through "is allowed to" and "has to"."""
        root = next(token for token in self.claim if token.dep_ == "ROOT")
        inner = next((child for child in root.rights if child.dep_ == "xcomp"), None)
        return inner if inner is not None and lemma(root) in FRAME_WORDS else root

    @cached_property
    def focus(self) -> list[Token]:
        """The words that carry what the claim says of its subject, the main verb first."""
        subjects = [t for t in self.claim if t.dep_.startswith("nsubj") and t.head.dep_ == "ROOT"]
        words = [
            token
            for token in self.claimed
            if token.dep_ in _FOCUS and lemma(token) not in FRAME_WORDS
            if not any(subject.is_ancestor(token) for subject in subjects)
        ]
        return sorted(words, key=lambda token: token != self.root)

    def nearest(self, word: Token) -> Token | None:
        """Of the word's counterparts, the one whose clause has most of the claim."""

        def overlap(token: Token) -> tuple[int, int]:
            clause = content_stems(verb_of(token).subtree)
            return len(clause & self.stems), len(content_stems(token.sent) & self.stems)

        return max(self.counterparts(word), key=overlap, default=None)


def verb_of(token: Token) -> Token:
    above = (t for t in (token, *token.ancestors) if t.pos_ in ("VERB", "AUX") and t.dep_ != "amod")
    return next(above, token.sent.root)


def runs(words: list[Token]) -> list[Span]:
    """Words that stand side by side, as spans."""
    groups = (list(run) for _, run in groupby(enumerate(words), key=lambda at: at[1].i - at[0]))
    return [words[0].doc[group[0][1].i : group[-1][1].i + 1] for group in groups]
