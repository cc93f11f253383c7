"""The default relation model: a small head on the frozen cross-encoder's readings of an edit.

The head sees each edit twice, once with its sides exchanged, and the two opinions are added. So
exchanging premise and hypothesis always gives the converse relation.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from spacy.tokens import Doc, Span
from spacy.util import registry
from thinc.api import Linear, Model, Relu, chain
from thinc.types import Floats2d

from ...logic.natlog.plans import Edit
from ...logic.natlog.relations import CONVERSE, COV, FWD, IND, NEG, RELATIONS, REV, Relation
from ...proofs.edit_texts import read_edits
from ..encoders.cross_encoder import CrossEncoder
from ..encoders.feature_store import FeatureStore

Questions = list[tuple[Doc, Sequence[Edit]]]

_PARTS_OF_SPEECH = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "ADP", "PRON", "NUM")
_OPPOSING_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "non")
_READING_WIDTH = 2 * 2 * 2 * 3  # alone and in context, both directions, as logs and as shares
_PHRASE_WIDTH = 7 + len(_PARTS_OF_SPEECH)
_WIDTH = _READING_WIDTH + 2 * _PHRASE_WIDTH + 3

_CONVERSE_COLUMNS = [RELATIONS.index(CONVERSE[relation]) for relation in RELATIONS]
# Negation and cover come only from the operator table.
_MASK = [-1e4 if relation in (NEG, COV) else 0.0 for relation in RELATIONS]


@registry.architectures("spacy_epr.RelationHead.v1")
def build_relation_head(encoder: Any, hidden_width: int = 64) -> Model[Questions, Floats2d]:
    features: Model[Questions, Floats2d] = Model(
        "edit_features", _read, dims={"nO": _WIDTH}, attrs={"encoder": encoder}
    )
    layers: Model[Floats2d, Floats2d] = chain(
        Relu(hidden_width, _WIDTH), Linear(len(RELATIONS), hidden_width)
    )
    model: Model[Questions, Floats2d] = chain(features, layers, Model("both_ways", _add_converse))
    model.attrs["attach_store"] = partial(_attach_store, encoder)
    return model


def _attach_store(encoder: CrossEncoder, path: str) -> None:
    encoder.attach(FeatureStore(path))


def _read(
    model: Model[Questions, Floats2d], questions: Questions, is_train: bool
) -> tuple[Floats2d, Callable[[Any], Questions]]:
    """(2 * edits, width): each edit as it stands, then with its sides exchanged."""
    encoder: CrossEncoder = model.attrs["encoder"]
    readings = [reading for doc, edits in questions for reading in read_edits(doc, edits)]
    texts = [pair for reading in readings for both in reading for pair in (both, both[::-1])]
    log_probs = encoder.classify(texts).reshape(len(readings), 2, 2, -1)
    rows = []
    edits = ((doc, edit) for doc, edits in questions for edit in edits)
    for (doc, edit), scores in zip(edits, log_probs, strict=True):
        first, second = (doc[half.start : half.stop] for half in (edit.premise, edit.hypothesis))
        facts = _describe(first, second, encoder), _describe(second, first, encoder)
        converse = edit.expected and CONVERSE[edit.expected]
        rows.append(_row(scores, facts, edit.expected))
        rows.append(_row(scores[:, ::-1], facts[::-1], converse))
    return model.ops.asarray2f(rows), lambda _: []


def _row(log_probs: Any, facts: Sequence[list[float]], expected: Relation | None) -> list[float]:
    hints = [float(expected is relation) for relation in (FWD, REV, IND)]
    return [*log_probs.ravel() / 4, *np.exp(log_probs).ravel(), *facts[0], *facts[1], *hints]


def _describe(phrase: Span, other: Span, encoder: CrossEncoder) -> list[float]:
    """A phrase's lexical features. A word of many pieces is rare, and so usually the narrower."""
    if not len(phrase):
        return [1.0] + [0.0] * (_PHRASE_WIDTH - 1)
    own, others = ({t.lemma_.lower() for t in span if not t.is_punct} for span in (phrase, other))
    text, other_text = phrase.text.lower(), other.text.lower()
    pieces = encoder.count_pieces(text, "") - encoder.count_pieces("", "")
    return [
        0.0,
        math.log(len(phrase)),
        math.log(max(pieces, 1) / len(phrase)),
        math.log(len(text)) / 2,
        float(bool(other_text) and (others <= own or text.endswith(other_text))),
        float(any(text == prefix + other_text for prefix in _OPPOSING_PREFIXES)),
        float(len(other_text) > 4 and text[:5] == other_text[:5]),
        *(float(phrase.root.pos_ == part) for part in _PARTS_OF_SPEECH),
    ]


def _add_converse(
    model: Model[Floats2d, Floats2d], opinions: Any, is_train: bool
) -> tuple[Floats2d, Callable[[Any], Floats2d]]:
    def backprop(gradient: Any) -> Floats2d:
        both: Any = model.ops.alloc2f(*opinions.shape)
        both[0::2], both[1::2] = gradient, gradient[:, _CONVERSE_COLUMNS]
        return model.ops.asarray2f(both)

    logits = opinions[0::2] + opinions[1::2][:, _CONVERSE_COLUMNS]
    return logits + model.ops.asarray1f(_MASK), backprop
