"""Training the proof gate on the proofs that a pipeline finds for labelled pairs."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import torch
from spacy.language import Language
from torch import Tensor

from ..doc.pair import side_texts
from ..doc.records.overruling import is_leading
from ..logic.epr.supervision import label_loss
from ..logic.labels import LABELS, Gold
from ..logic.natlog.search import best_proof, is_conclusive
from ..models.heads.proof_gate import Hearing, ProofGate, as_tensors, is_shared
from ..pipeline.batching import batches
from ..pipeline.pairs.natlog_reasoner import hearing_of
from ..scoring.proof_scores import Ruling
from .corpora.public_corpora import LabelledPair, fold_of
from .fitting import fit

FOLDS = 4
_STEPS, _RATE, _DECAY = 600, 0.02, 0.001


class Trial(NamedTuple):
    hearing: Hearing
    gold: Gold
    fold: int
    weight: float


def trials_of(nlp: Language, labelled: Iterable[LabelledPair], weight: float) -> Iterator[Trial]:
    """A trial for each pair that calls for a proof. Only those pairs go through the encoder."""
    reasoner: Any = nlp.get_pipe("natlog_reasoner")
    for batch in batches(labelled, nlp.batch_size):
        pairs: Any = [pair for pair, _ in batch]
        parsed = nlp.pipe(pairs, disable=set(nlp.pipe_names) - {"pair_parser"})
        hopeful = [
            (doc, gold)
            for doc, (_, gold) in zip(parsed, batch, strict=True)
            if reasoner.stepper(doc, always=False)
        ]
        docs = list(nlp.pipe((doc for doc, _ in hopeful), disable=["natlog_reasoner", "verdict"]))
        for (doc, gold), (plan, table) in zip(hopeful, reasoner.predict(docs), strict=True):
            rows = table.tolist()
            proof = best_proof(plan, rows, reasoner.table)
            if is_conclusive(plan, proof) and (hearing := hearing_of(doc, plan, rows, proof)):
                yield Trial(hearing, gold, fold_of(side_texts(doc)[0], FOLDS), weight)


def train_gate(trials: Sequence[Trial], seed: int) -> ProofGate:
    """Train a gate by maximising the likelihood of the gold labels."""
    torch.manual_seed(seed)
    gate, inputs = ProofGate(), as_tensors([trial.hearing for trial in trials])
    right, weights = _right_labels(trials), torch.tensor([trial.weight for trial in trials])
    fit(
        torch.optim.Adam(gate.parameters(), _RATE, weight_decay=_DECAY),
        [inputs] * _STEPS,
        lambda batch: label_loss(gate(*batch), right) @ weights / weights.sum(),
    )
    return gate.eval()


def best_temperature(gates: Sequence[ProofGate], trials: Sequence[Trial]) -> Tensor:
    """The two temperatures that best fit the proofs that decide.

    `gates` has, for each fold, a gate that was trained without it.
    """
    tried = torch.linspace(1, 5, 41)
    losses = torch.zeros(2, len(tried))
    for trial in trials:
        if ruling(gates[trial.fold], trial).decides:
            inputs, right = as_tensors([trial.hearing]), _right_labels([trial])
            tempered = gates[trial.fold](*inputs).detach() / tried[:, None]
            losses[int(is_shared(*inputs[1:]))] += label_loss(tempered.log_softmax(dim=1), right)
    return tried[losses.argmin(dim=1)]


def _right_labels(trials: Sequence[Trial]) -> Tensor:
    return torch.tensor([[label in trial.gold.verdicts for label in LABELS] for trial in trials])


def ruling(gate: ProofGate, trial: Trial) -> Ruling:
    _, proved, opinion = trial.hearing
    scores, right = gate.weigh_up(trial.hearing), trial.gold.verdicts
    by_phrases = max(opinion, key=opinion.__getitem__)
    return Ruling(is_leading(scores, proved), scores[proved], proved in right, by_phrases in right)
