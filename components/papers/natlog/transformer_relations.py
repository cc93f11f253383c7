"""Thinc adapters for the natural-logic paper's relation model and its baseline classifier."""

from collections.abc import Callable, Sequence
from typing import Any

from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import ArgsKwargs, Model, PyTorchWrapper_v3, chain
from thinc.types import Floats2d
from torch import nn

from ... import InputError
from ...doc.pair import sides
from ...english.operators.polarity import token_contexts
from ...logic.natlog.plans import Edit
from ...logic.natlog.relations import Polarity, polarity
from ...models.encoders.hub import model_folder
from ...models.torch_updates import updated_in_place
from .pair_pieces import PairPieces, PairWords
from .pair_transformer import Attention, ChunkRelations, PairClassifier, PairTransformer

_POLARITY_TAGS = {mark: tag for tag, mark in enumerate(Polarity)}


@registry.architectures("spacy_epr.TransformerRelations.v1")
def build_transformer_relations(
    name: str,
    attention: str = "causal",
    mixed_precision: bool = False,
    mark_sides: bool = False,
    standardize: bool = False,
) -> Model[Any, Floats2d]:
    """A relation model for `natlog_reasoner`."""
    encoder, pieces = _load(name, attention, mixed_precision, mark_sides)
    model = _wrap(ChunkRelations(encoder, standardize), pieces, _chunked_words)
    model.attrs["check_length"] = lambda doc: pieces.check_length(_words(doc))
    return model


@registry.architectures("spacy_epr.PairClassifier.v1")
def build_pair_classifier(
    name: str,
    attention: str = "causal",
    polarity_features: bool = False,
    mixed_precision: bool = False,
    mark_sides: bool = False,
) -> Model[list[Doc], Floats2d]:
    """A model for spaCy's `textcat`."""
    encoder, pieces = _load(name, attention, mixed_precision, mark_sides)
    module = PairClassifier(encoder, len(Polarity) if polarity_features else 0)
    logits = _wrap(module, pieces, _marked_words if polarity_features else _words)
    return chain(logits, Model("cross_entropy_softmax", _softmax))


def _load(
    name: str, attention: str, mixed_precision: bool, mark_sides: bool
) -> tuple[PairTransformer, PairPieces]:
    """`mark_sides` gives GPT-2 what BERT always has: a start token and segment ids."""
    if attention not in tuple(Attention):
        raise InputError(f"attention must be one of {', '.join(Attention)}: got {attention!r}")
    folder = model_folder(name)
    encoder = PairTransformer(folder, Attention(attention), mixed_precision, mark_sides)
    return encoder, PairPieces(folder, encoder.max_pieces, mark_sides)


def _wrap(
    module: nn.Module, pieces: PairPieces, to_words: Callable[[Any], PairWords]
) -> Model[Any, Floats2d]:
    def convert(model: Any, items: Sequence[Any], is_train: bool) -> tuple[ArgsKwargs, Any]:
        batch = pieces.batch([to_words(item) for item in items], model.shims[0].device)
        return ArgsKwargs(args=(batch,), kwargs={}), lambda _: []

    return updated_in_place(PyTorchWrapper_v3(module, convert_inputs=convert))


def _softmax(model: Any, logits: Floats2d, is_train: bool) -> tuple[Floats2d, Any]:
    """`textcat` sends back scores minus truths, which is cross-entropy's gradient at the logits."""
    return model.ops.softmax(logits), lambda difference: difference / len(difference)


def _words(doc: Doc) -> PairWords:
    premise, hypothesis = sides(doc)
    return PairWords([token.text for token in premise], [token.text for token in hypothesis])


def _chunked_words(question: tuple[Doc, Sequence[Edit]]) -> PairWords:
    doc, edits = question
    if not all(edit.hypothesis for edit in edits):
        raise InputError(
            "spacy_epr.TransformerRelations.v1 reads hypothesis chunks, and this stepper makes "
            "deletions: use it with spacy_epr.ChunkStepper.v1"
        )
    origin = sides(doc)[1].start
    chunks = [range(e.hypothesis.start - origin, e.hypothesis.stop - origin) for e in edits]
    return _words(doc)._replace(chunks=chunks)


def _marked_words(doc: Doc) -> PairWords:
    tags = [_POLARITY_TAGS[polarity(contexts)] for contexts in token_contexts(doc)]
    del tags[sides(doc)[0].end]
    return _words(doc)._replace(tags=tags)
