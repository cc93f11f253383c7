"""`epr_reasoner`: labels each link, and induces the pair's verdict from the links."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model, to_numpy
from thinc.types import Floats2d

from ..errors import InputError
from ..links import collapse, phrase_links
from ..logic.epr.decoding import labels_implying, likeliest_labels
from ..logic.epr.induction import INDUCTIONS, Induction, LinkBatch
from ..logic.epr.supervision import Supervision, anchor_loss, supervision_loss
from ..logic.labels import LABELS, Label
from ..pair import side_texts, store_explanation, to_phrase
from ..records import Explanation, Link, Reasoner
from .batching import TrainableBatchPipe
from .extensions import register_extensions

# Docs -> three logits for each of their links, concatenated. A model with attrs["anchors"], a
# function from Docs to each link's distribution without context (zeros if it has none), gives
# three more: its own estimate of that distribution. With attrs["verdicts"], a function from Docs to
# their log-probabilities, the verdict is that one, and the links are labelled to imply it.
LinkModel = Model[list[Doc], Floats2d]

_CERTAIN_ENTAILMENT = [0.0 if label is Label.ENTAILMENT else -20.0 for label in LABELS]


@Language.factory(
    "epr_reasoner",
    default_config={
        "model": {
            "@architectures": "spacy_epr.CrossEncoderHead.v1",
            "encoder": {"@misc": "spacy_epr.CrossEncoder.v1"},
        },
        "induction": "fuzzy",
        "supervision": "sentence",
        "anchor_weight": 0.15,
        "consistent_labels": True,
    },
    assigns=["doc.spans"],
)
def make_epr_reasoner(
    nlp: Language,
    name: str,
    model: LinkModel,
    induction: str,
    supervision: str,
    anchor_weight: float,
    consistent_labels: bool,
) -> "EprReasoner":
    return EprReasoner(
        nlp.vocab,
        model,
        name,
        induction=Induction(induction),
        supervision=Supervision(supervision),
        anchor_weight=anchor_weight,
        consistent_labels=consistent_labels,
    )


class EprReasoner(TrainableBatchPipe):
    """With `consistent_labels` off, each link shows its likeliest label, as in the thesis."""

    def __init__(
        self,
        vocab: Vocab,
        model: LinkModel,
        name: str,
        *,
        induction: Induction,
        supervision: Supervision,
        anchor_weight: float,
        consistent_labels: bool,
    ) -> None:
        super().__init__(vocab, model, name)
        self.induce, self.supervision = INDUCTIONS[induction], supervision
        self.anchor_weight, self.consistent_labels = anchor_weight, consistent_labels
        self.scorer = None
        register_extensions()

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        self.model.initialize()

    def predict(self, docs: Iterable[Doc]) -> Floats2d:
        logits: Floats2d = self.model.predict(list(docs))
        return logits

    def set_annotations(self, docs: Iterable[Doc], scores: Floats2d) -> None:
        docs = list(docs)
        batch = _link_batch(docs, torch.tensor(to_numpy(scores), dtype=torch.float64))
        identical = torch.tensor([_sides_are_identical(doc) for doc in docs])
        batch.log_probs[identical] = torch.tensor(_CERTAIN_ENTAILMENT, dtype=torch.float64)
        verdicts = self.induce(*batch)
        if "verdicts" in self.model.attrs:
            given = torch.tensor(self.model.attrs["verdicts"](docs), dtype=torch.float64)
            verdicts = torch.where(identical[:, None], verdicts, given.log_softmax(dim=1))
        pair_scores = verdicts.exp().tolist()
        for doc, pair, links in zip(docs, pair_scores, batch.log_probs.numpy(), strict=True):
            store_explanation(doc, "phrases", self._explain(doc, pair, links))

    def get_loss(self, examples: Iterable[Example], scores: Floats2d) -> tuple[float, Floats2d]:
        examples = list(examples)
        docs = [example.predicted for example in examples]
        logits = torch.tensor(to_numpy(scores), dtype=torch.float32, requires_grad=True)
        batch = _link_batch(docs, logits)
        gold = torch.tensor([_gold(example) for example in examples])
        loss = supervision_loss(self.supervision, batch, self.induce(*batch), gold)
        if "anchors" in self.model.attrs:
            anchors = torch.from_numpy(self.model.attrs["anchors"](docs))
            shown, estimated = logits.split(len(LABELS), dim=1)
            loss = loss + self.anchor_weight * anchor_loss(shown, anchors)
            loss = loss + anchor_loss(estimated, anchors)
        (gradient,) = torch.autograd.grad(loss, logits)
        return loss.item(), self.model.ops.asarray2f(gradient.numpy())

    def _explain(self, doc: Doc, pair_scores: list[float], log_probs: np.ndarray) -> Explanation:
        scores = dict(zip(LABELS, pair_scores, strict=True))
        verdict = max(scores, key=scores.__getitem__)
        links, phrases = phrase_links(doc), [to_phrase(span) for span in doc.spans["phrases"]]
        log_probs = log_probs[: len(links)]
        link_scores = [dict(zip(LABELS, row, strict=True)) for row in log_probs.tolist()]
        aligned = [link.aligned for link in links]
        if self.consistent_labels:
            labels = labels_implying(verdict, link_scores, aligned)
        else:
            labels = likeliest_labels(link_scores, aligned)
        shown = (
            Link(
                None if link.premise is None else phrases[link.premise],
                None if link.hypothesis is None else phrases[link.hypothesis],
                label,
                dict(zip(LABELS, row, strict=True)),
                # An entailment rests on all that the hypothesis says, not on what it leaves out.
                label is verdict and (label is not Label.ENTAILMENT or link.hypothesis is not None),
            )
            for link, label, row in zip(links, labels, np.exp(log_probs).tolist(), strict=True)
        )
        return Explanation(*side_texts(doc), verdict, scores, Reasoner.EPR, tuple(shown))


def _link_batch(docs: Sequence[Doc], logits: torch.Tensor) -> LinkBatch:
    aligned = [[link.aligned for link in phrase_links(doc)] for doc in docs]
    return LinkBatch.pad(logits[:, : len(LABELS)], aligned)


def _sides_are_identical(doc: Doc) -> bool:
    premise, hypothesis = (collapse(text).removesuffix(".") for text in side_texts(doc))
    return premise == hypothesis


def _gold(example: Example) -> list[bool]:
    gold = [example.reference.cats.get(label.value, 0) > 0 for label in LABELS]
    if not any(gold):
        raise InputError(f"a training pair has no label in doc.cats: {example.text!r}")
    return gold
