"""The thesis's link model as Thinc layers: phrase embeddings, then heuristic matching."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import Any, cast

import numpy as np
import torch
from spacy.tokens import Doc
from spacy.util import registry
from thinc.api import (
    ArgsKwargs,
    Model,
    PyTorchWrapper,
    get_torch_default_device,
    torch2xp,
    xp2torch,
)
from thinc.types import Floats2d
from torch import Tensor, nn

from ... import InputError
from ...doc.links import candidate_links, pair_text
from ...models.encoders.sentence_encoder import SentenceEncoder
from ...models.torch_updates import updated_in_place

EMPTY = -1


class HeuristicMatcher(nn.Module):
    """An MLP with two hidden layers as wide as the embeddings, and two learned empty phrases.

    With `mixed_precision` it trains in bfloat16. It always predicts in float32.
    """

    def __init__(self, width: int, mixed_precision: bool = False) -> None:
        super().__init__()
        self._mixed_precision = mixed_precision
        self.empty_premise = nn.Parameter(torch.randn(1, width) / width**0.5)
        self.empty_hypothesis = nn.Parameter(torch.randn(1, width) / width**0.5)
        self.mlp = nn.Sequential(
            nn.Linear(4 * width, width),
            nn.ReLU(),
            nn.Linear(width, width),
            nn.ReLU(),
            nn.Linear(width, 3),
        )

    def forward(self, phrases: Tensor, links: Tensor) -> Tensor:
        """Logits (links, 3), from phrases (phrases, width) and links (links, 2).

        A link is the rows of its premise and hypothesis phrases, with EMPTY for a missing one.
        """
        is_mixed = self._mixed_precision and self.training
        with torch.autocast(phrases.device.type, torch.bfloat16, enabled=is_mixed):
            logits: Tensor = self.mlp[1:](self._first_layer(phrases, links))
        return logits.float()

    def _first_layer(self, phrases: Tensor, links: Tensor) -> Tensor:
        p, h = links.unbind(dim=1)
        added, dropped = p == EMPTY, h == EMPTY
        both, first = ~(added | dropped), cast(nn.Linear, self.mlp[0])
        of_p, of_h, of_gap, of_product = first.weight.chunk(4, dim=1)

        def alone(own: Tensor, of_own: Tensor, empty: Tensor, of_empty: Tensor) -> Tensor:
            # The same layer for a link with an empty phrase, in half the products.
            linear = own @ (of_own + of_product * empty).T + empty @ of_empty.T
            return linear + (own - empty).abs() @ of_gap.T + first.bias

        stated, claimed = phrases[p[both]], phrases[h[both]]
        hidden = phrases.new_empty(len(links), first.out_features)
        matched = torch.cat([stated, claimed, (stated - claimed).abs(), stated * claimed], dim=1)
        hidden[both] = first(matched).float()
        hidden[dropped] = alone(phrases[p[dropped]], of_p, self.empty_hypothesis, of_h)
        hidden[added] = alone(phrases[h[added]], of_h, self.empty_premise, of_p)
        return hidden


# Docs -> one row for each of their phrases, concatenated.
PhraseEmbedder = Model[list[Doc], Floats2d]
Backprop = Callable[[Floats2d], Any]


class Features(StrEnum):
    LOCAL = "local"
    GLOBAL = "global"
    CONCAT = "concat"


@registry.architectures("spacy_epr.PhraseEmbeddings.v1")
def build_phrase_embeddings(
    encoder: SentenceEncoder, features: str, finetune: bool = False, mixed_precision: bool = False
) -> PhraseEmbedder:
    """The phrase embedder of section 3.2. Fine-tuning trains a copy, so the aligner's is frozen."""
    if features not in tuple(Features):
        raise InputError(f"features must be local, global or concat, got {features!r}")
    local, contextual = features != Features.GLOBAL, features != Features.LOCAL
    dims: dict[str, int | None] = {"nO": encoder.width * (local + contextual)}
    attrs = {"local": local, "contextual": contextual}
    if finetune:
        # transformers takes seconds to import.
        from .finetuned_phrases import build_transformer, embed_with_transformer

        on_gpu = get_torch_default_device().type == "cuda"
        transformer = build_transformer(encoder.folder, mixed_precision and on_gpu)
        return Model(
            "finetuned_phrases",
            embed_with_transformer,
            init=_initialize_layers,
            layers=[transformer],
            dims=dims,
            attrs=attrs,
        )

    def embed(model: PhraseEmbedder, docs: list[Doc], is_train: bool) -> tuple[Floats2d, Backprop]:
        vectors = encoder.phrase_vectors([pair_text(doc) for doc in docs])
        parts = [np.vstack([pair.local for pair in vectors])] if local else []
        parts += [np.vstack([pair.contextual for pair in vectors])] if contextual else []
        return model.ops.asarray2f(cast(Floats2d, np.hstack(parts))), lambda gradient: []

    return Model("frozen_phrases", embed, dims=dims, attrs=attrs)


@registry.architectures("spacy_epr.HeuristicMatching.v1")
def build_heuristic_matching(
    embed: PhraseEmbedder, mixed_precision: bool = False
) -> Model[list[Doc], Floats2d]:
    inputs = partial(_to_tensors, bool(embed.layers))
    module = HeuristicMatcher(embed.get_dim("nO"), mixed_precision)
    matcher = PyTorchWrapper(module, convert_inputs=inputs)
    return updated_in_place(
        Model("heuristic_matching", _match, init=_initialize_layers, layers=[embed, matcher])
    )


def _initialize_layers(model: Model[Any, Any], X: Any = None, Y: Any = None) -> None:
    for layer in model.layers:
        layer.initialize()


def _match(
    model: Model[list[Doc], Floats2d], docs: list[Doc], is_train: bool
) -> tuple[Floats2d, Backprop]:
    embed, matcher = model.layers
    phrases, backprop_embed = embed(docs, is_train)
    logits, backprop_matcher = matcher((phrases, _link_rows(docs)), is_train)
    return logits, lambda gradient: backprop_embed(backprop_matcher(gradient))


def _to_tensors(
    is_finetuned: bool, _: Any, given: tuple[Floats2d, list[list[int]]], is_train: bool
) -> tuple[ArgsKwargs, Callable[[ArgsKwargs], Any]]:
    """A frozen encoder's phrases get no gradient, which would take a third of the time."""
    phrases = xp2torch(given[0], requires_grad=is_train and is_finetuned)
    links = torch.tensor(given[1], device=phrases.device)
    return ArgsKwargs(
        (phrases, links), {}
    ), lambda _: None if phrases.grad is None else torch2xp(phrases.grad)


def _link_rows(docs: list[Doc]) -> list[list[int]]:
    rows: list[list[int]] = []
    first = 0
    for doc in docs:
        rows += [
            [EMPTY if index is None else first + index for index in (link.premise, link.hypothesis)]
            for link in candidate_links(doc)
        ]
        first += len(doc.spans["phrases"])
    return rows
