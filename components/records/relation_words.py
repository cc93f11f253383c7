"""The seven relations, in symbols and in plain words."""

from collections.abc import Mapping
from typing import NamedTuple

from ..logic.natlog.relations import ALT, COV, EQ, FWD, IND, NEG, REV, Relation


class RelationWords(NamedTuple):
    """One relation, said of two phrases, of an edit, of an edit's effect and of a proof's state."""

    symbol: str
    between: str
    edit: str
    effect: str
    state: str


RELATION_WORDS: Mapping[Relation, RelationWords] = {
    EQ: RelationWords(
        "≡", "means the same as", "changes nothing", "keeps the meaning", "same as the premise"
    ),
    FWD: RelationWords(
        "⊏",
        "is more specific than",
        "makes it more general",
        "weakens the sentence",
        "follows from the premise",
    ),
    REV: RelationWords(
        "⊐",
        "is more general than",
        "makes it more specific",
        "strengthens the sentence",
        "says more than the premise",
    ),
    NEG: RelationWords(
        "^", "is the negation of", "negates it", "negates the sentence", "negates the premise"
    ),
    ALT: RelationWords(
        "|",
        "excludes",
        "excludes what was said",
        "conflicts with the sentence",
        "conflicts with the premise",
    ),
    COV: RelationWords(
        "‿",
        "covers every case left by",
        "covers every other case",
        "holds whenever the sentence fails",
        "holds if the premise fails",
    ),
    IND: RelationWords(
        "#",
        "does not settle",
        "says something else",
        "leaves the sentence open",
        "not settled by the premise",
    ),
}
