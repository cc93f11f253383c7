"""`pair_parser`: parses each side alone, since one Doc for both changes 1 to 3% of parses."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from ...doc.pair import sides
from ...models.parser import PARSER, forgetful_parser, shared_parser
from ..batching import BatchPipe

_COLUMNS: list[int | str] = ["HEAD", "POS", "DEP", "TAG", "LEMMA", "MORPH"]
_HEAD, _DEP = 0, 2  # from DEP on, the columns are strings' hashes

Parse = NDArray[np.uint64]


class _Word(NamedTuple):
    text: str
    spaced: bool
    own_norm: str | None


@Language.factory(
    "pair_parser",
    default_config={"parser": PARSER},
    assigns=["token.tag", "token.pos", "token.dep", "token.head", "token.lemma", "token.morph"],
)
def make_pair_parser(nlp: Language, name: str, parser: str) -> "PairParser":
    return PairParser(nlp.vocab, name, parser)


class PairParser(BatchPipe):
    """The parser is named, not saved, with the pipeline. Docs that have a parse keep it."""

    def __init__(self, vocab: Vocab, name: str, parser: str) -> None:
        super().__init__(name)
        self.vocab, self.parser_name = vocab, parser

    def prepare(self) -> None:
        shared_parser(self.parser_name)

    def annotate(self, docs: Sequence[Doc]) -> None:
        unparsed = [doc for doc in docs if not doc.has_annotation("DEP")]
        if not unparsed:
            return
        words = [[_words(side) for side in sides(doc)] for doc in unparsed]
        parses = self._parse(side for pair in words for side in pair)
        add = self.vocab.strings.add
        space = np.array([0, *map(add, ("SPACE", "dep", "_SP", " ", ""))], dtype=np.uint64)
        separator = space.copy()
        separator[_DEP] = add("ROOT")
        for doc, pair in zip(unparsed, words, strict=True):
            premise, hypothesis = (
                _with_white_space(parses[key], side, space)
                for key, side in zip(pair, sides(doc), strict=True)
            )
            rows: Any = np.vstack([premise, separator, hypothesis])
            doc.from_array(_COLUMNS, rows)

    def _parse(self, sides: Iterable[tuple[_Word, ...]]) -> dict[tuple[_Word, ...], Parse]:
        distinct = dict.fromkeys(sides)
        with forgetful_parser(self.parser_name) as parser:
            docs = parser.pipe(_to_doc(parser.vocab, side) for side in distinct)
            parses = [np.asarray(doc.to_array(_COLUMNS), dtype=np.uint64) for doc in docs]
            for string in np.unique(np.vstack(parses)[:, _DEP:]).tolist():
                self.vocab.strings.add(parser.vocab.strings[string])
        return dict(zip(distinct, parses, strict=True))


def _words(side: Span) -> tuple[_Word, ...]:
    """The side as the parser reads best: white space collapsed, and not in capitals."""
    tokens = [token for token in side if not token.is_space]
    # In "NO DOGS BARK" or "No Dogs Bark" it would take every word for a name.
    initials = [token.text[0] for token in tokens if token.is_alpha]
    shouted = len(initials) > 2 and all(map(str.isupper, initials))
    return tuple(
        _Word(
            token.lower_ if shouted else token.text,
            token is not tokens[-1] and (bool(token.whitespace_) or token.nbor().is_space),
            token.norm_ if token.norm != token.lex.norm else None,
        )
        for token in tokens
    )


def _to_doc(vocab: Vocab, words: Sequence[_Word]) -> Doc:
    doc = Doc(vocab, [word.text for word in words], [word.spaced for word in words])
    for number, word in enumerate(words):
        if word.own_norm:
            doc[number].norm_ = word.own_norm
    return doc


def _with_white_space(parse: Parse, side: Span, space: Parse) -> Parse:
    """Put the white-space tokens back, each attached to the word before it."""
    if len(parse) == len(side):
        return parse
    positions = np.flatnonzero([not token.is_space for token in side])
    every = np.arange(len(side))
    heads = positions[np.maximum(np.searchsorted(positions, every) - 1, 0)]
    heads[positions] = positions[np.arange(len(parse)) + parse[:, _HEAD].astype(np.int64)]
    rows = np.tile(space, (len(side), 1))
    rows[positions] = parse
    rows[:, _HEAD] = (heads - every).astype(np.uint64)
    return rows
