"""`epr_reasoner`: labels each link, and induces the pair's verdict from the links."""

from collections.abc import Callable, Iterable, Sequence
from math import exp, inf

import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model, to_numpy
from thinc.types import Floats2d

from ... import InputError
from ...doc.extensions import register_extensions
from ...doc.links import PhraseLink, candidate_links, links_in_place, show_links
from ...doc.pair import side_texts, store_explanation, to_phrase
from ...doc.records.explanation import Explanation
from ...doc.records.parts import Link, Reasoner
from ...english.syntax.spacing import collapse
from ...logic.epr.decoding import (
    LogScores,
    decide,
    labels_implying,
    likeliest_causes,
    likeliest_labels,
)
from ...logic.epr.induction import INDUCTIONS, Induction, LinkBatch
from ...logic.epr.supervision import Supervision, anchor_loss, cause_loss, supervision_loss
from ...logic.labels import FAULTS, LABELS, Label
from ..batching import TrainableBatchPipe
from .grounds import with_grounds

# Docs -> three logits for each of their links, concatenated. A model with attrs["anchors"], a
# function from Docs to each link's distribution without context (zeros if it has none), gives
# three more: its own estimate of that distribution. With attrs["causes"], a function from Docs to
# the links whose repair changes the verdict, it gives two more: its log-odds of being such a cause
# of each of FAULTS. With attrs["verdicts"], a function from Docs to their log-probabilities, the
# verdict is that one, and the links are labelled to imply it.
LinkModel = Model[list[Doc], Floats2d]

_CERTAIN_ENTAILMENT = [0.0 if label is Label.ENTAILMENT else -20.0 for label in LABELS]
_FAINT = 0.01  # Under this similarity, a neutral phrase is shown without a partner.


@Language.factory(
    "epr_reasoner",
    default_config={
        "model": {
            "@architectures": "spacy_epr.CrossEncoderHead.v2",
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
        logits = torch.tensor(to_numpy(scores), dtype=torch.float64)
        batch = _link_batch(docs, logits)
        identical = torch.tensor([_sides_are_identical(doc) for doc in docs])
        batch.log_probs[identical] = torch.tensor(_CERTAIN_ENTAILMENT, dtype=torch.float64)
        verdicts = self.induce(*batch)
        if "verdicts" in self.model.attrs:
            given = torch.tensor(self.model.attrs["verdicts"](docs), dtype=torch.float64)
            verdicts = torch.where(identical[:, None], verdicts, given.log_softmax(dim=1))
        rows = torch.cat([batch.log_probs[batch.present], logits[:, 2 * len(LABELS) :]], dim=1)
        by_pair = rows.split(batch.present.sum(dim=1).tolist())
        for doc, pair, links in zip(docs, verdicts.exp().tolist(), by_pair, strict=True):
            store_explanation(doc, "phrases", self._explain(doc, pair, links.tolist()))

    def get_loss(self, examples: Iterable[Example], scores: Floats2d) -> tuple[float, Floats2d]:
        examples = list(examples)
        docs = [example.predicted for example in examples]
        logits = torch.tensor(to_numpy(scores), dtype=torch.float32, requires_grad=True)
        batch = _link_batch(docs, logits)
        gold = torch.tensor([_gold(example) for example in examples])
        loss = supervision_loss(self.supervision, batch, self.induce(*batch), gold)
        if "anchors" in self.model.attrs:
            anchors = torch.from_numpy(self.model.attrs["anchors"](docs))
            shown, estimated, *_ = logits.split(len(LABELS), dim=1)
            loss = loss + self.anchor_weight * anchor_loss(shown, anchors)
            loss = loss + anchor_loss(estimated, anchors)
        if "causes" in self.model.attrs:
            causes = torch.from_numpy(self.model.attrs["causes"](docs))
            loss = loss + cause_loss(batch, logits[:, 2 * len(LABELS) :], causes, gold)
        (gradient,) = torch.autograd.grad(loss, logits)
        return loss.item(), self.model.ops.asarray2f(gradient.numpy())

    def _explain(self, doc: Doc, pair_scores: list[float], rows: list[list[float]]) -> Explanation:
        """`rows` has each link's log-probabilities, then its odds as a cause, if there are any."""
        scores = dict(zip(LABELS, pair_scores, strict=True))
        verdict = decide(scores)
        log_scores = [dict(zip(LABELS, row, strict=False)) for row in rows]
        candidates, phrases = candidate_links(doc), list(map(to_phrase, doc.spans["phrases"]))
        causes = self._causes(verdict, candidates, rows)
        in_place = links_in_place(doc) if verdict in FAULTS else set()
        aligned = [
            link.aligned and (link.sure or number in in_place or not causes)
            for number, link in enumerate(candidates)
        ]
        if self.consistent_labels:
            labels = labels_implying(verdict, log_scores, aligned, causes)
        else:
            labels = likeliest_labels(log_scores, aligned)
        cited = causes or _carrying(verdict, candidates, labels, log_scores)
        confirmed = {number for number, label in enumerate(labels) if label is Label.CONTRADICTION}
        if verdict is Label.NEUTRAL:
            confirmed |= {n for n in cited if n in in_place and candidates[n].similarity > _FAINT}
        shown = (
            Link(
                None if link.premise is None else phrases[link.premise],
                None if link.hypothesis is None else phrases[link.hypothesis],
                labels[number],
                {label: exp(score) for label, score in log_scores[number].items()},
                number in cited,
            )
            for number, link in show_links(doc, candidates, confirmed).items()
        )
        explanation = Explanation(*side_texts(doc), verdict, scores, Reasoner.EPR, tuple(shown))
        return with_grounds(doc, explanation)

    def _causes(
        self, verdict: Label, links: Sequence[PhraseLink], rows: list[list[float]]
    ) -> list[int]:
        """The links that the model points at, if it can."""
        if "causes" not in self.model.attrs or verdict not in FAULTS or not self.consistent_labels:
            return []
        odds = {
            number: row[len(LABELS) + FAULTS.index(verdict)]
            for number, (link, row) in enumerate(zip(links, rows, strict=True))
            if link.aligned or (verdict is Label.NEUTRAL and link.hypothesis is not None)
        }
        return likeliest_causes(odds, [link.hypothesis for link in links])


def _carrying(
    verdict: Label, links: Sequence[PhraseLink], labels: list[Label], scores: Sequence[LogScores]
) -> list[int]:
    """The links that have the verdict's label."""
    alike = {n: scores[n][verdict] for n, label in enumerate(labels) if label is verdict}
    if verdict is Label.ENTAILMENT:
        # It rests on all that the hypothesis says, not on what that leaves out.
        return [number for number in alike if links[number].hypothesis is not None]
    return likeliest_causes(alike, [link.hypothesis or link for link in links], -inf)


def _link_batch(docs: Sequence[Doc], logits: torch.Tensor) -> LinkBatch:
    aligned = [[link.aligned for link in candidate_links(doc)] for doc in docs]
    return LinkBatch.pad(logits[:, : len(LABELS)], aligned)


def _sides_are_identical(doc: Doc) -> bool:
    premise, hypothesis = (collapse(text).removesuffix(".") for text in side_texts(doc))
    return premise == hypothesis


def _gold(example: Example) -> list[bool]:
    gold = [example.reference.cats.get(label.value, 0) > 0 for label in LABELS]
    if not any(gold):
        raise InputError(f"a training pair has no label in doc.cats: {example.text!r}")
    return gold
