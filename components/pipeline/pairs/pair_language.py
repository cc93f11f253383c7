"""The pipeline that takes (premise, hypothesis) tuples, and its tokenizer."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from spacy.lang.en import English
from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.tokens import Doc, Token
from spacy.util import registry

from ...doc.pair import check_pair, mark_sides
from ...english.syntax.spacing import SEPARATOR
from ...models.turns import TURN
from ...stored.enabled_claim_judge import with_claim_judge_disabled
from ..language import TupleEnglish, tokenized_parts


class PairTokenizer:
    """Tokenizes each side by itself. It has no state of its own to save."""

    def __init__(self, side_tokenizer: Tokenizer) -> None:
        self.side_tokenizer = side_tokenizer
        self.vocab = side_tokenizer.vocab

    def __call__(self, text: str) -> Doc:
        premise, hypothesis = (self._tokens(side) for side in check_pair(text))
        doc = Doc(
            self.vocab,
            words=[*(t.text for t in premise), SEPARATOR, *(t.text for t in hypothesis)],
            spaces=[
                *(bool(token.whitespace_) for token in premise),
                False,
                *(bool(token.whitespace_) for token in hypothesis),
            ],
        )
        for start, side in ((0, premise), (len(premise) + 1, hypothesis)):
            for number, token in enumerate(side):
                if token.norm != token.lex.norm:  # "n't" is "not"
                    doc[start + number].norm_ = token.norm_
        return mark_sides(doc, len(premise))

    def _tokens(self, side: str) -> list[Token]:
        return [token for part in tokenized_parts(self.side_tokenizer, side) for token in part]

    def to_bytes(self, **_: Any) -> bytes:
        return b""

    def from_bytes(self, data: bytes, **_: Any) -> Self:
        return self

    def to_disk(self, path: str | Path, **_: Any) -> None:
        pass

    def from_disk(self, path: str | Path, **_: Any) -> Self:
        return self


class PairEnglish(TupleEnglish):
    input_name, input_shape = "pair", "(premise, hypothesis) pairs"

    def accept(self, given: object) -> Doc:
        sides = check_pair(given)
        with TURN:
            for _, component in self.pipeline:
                if hasattr(component, "check_texts"):
                    component.check_texts(*sides)
            doc = self.make_doc(SEPARATOR.join(sides))
            for _, component in self.pipeline:
                if hasattr(component, "check_length"):
                    component.check_length(doc)
        return doc

    def from_disk(self, path: str | Path, **options: Any) -> Language:
        return with_claim_judge_disabled(super().from_disk(path, **options))


@registry.tokenizers("spacy_epr.PairTokenizer.v1")
def create_pair_tokenizer() -> Callable[[Language], PairTokenizer]:
    create_side_tokenizer = registry.get("tokenizers", "spacy.Tokenizer.v1")()
    return lambda nlp: PairTokenizer(create_side_tokenizer(nlp))


@registry.callbacks("spacy_epr.accept_pairs.v1")
def create_accept_pairs() -> Callable[[Language], Language]:
    return PairEnglish.adopt


def blank_pair_pipeline() -> Language:
    return English.from_config(
        {
            "nlp": {
                "lang": "en",
                "batch_size": 256,
                "tokenizer": {"@tokenizers": "spacy_epr.PairTokenizer.v1"},
                "after_creation": {"@callbacks": "spacy_epr.accept_pairs.v1"},
            }
        }
    )
