"""The natural-logic reasoner: local relations, projected and composed into a proof.

A stepper cuts the pair into edits, a relation model judges the open ones, and a trainer turns
sentence labels into gradients. The paper's system and the default one differ only in these three.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Protocol

import numpy
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model, Optimizer, set_dropout_rate
from thinc.types import Floats2d

from ... import InputError, MissingComponentError
from ...doc.pair import store_explanation, stored_record
from ...doc.records.overruling import is_leading, leading
from ...doc.records.parts import typed_scores
from ...logic.natlog.plans import Edit, Plan
from ...logic.natlog.relations import JOIN_TABLES, JoinTable
from ...logic.natlog.search import Distributions, Proof, best_proof, is_conclusive
from ...models.heads.proof_facts import proof_facts
from ...models.heads.proof_gate import Hearing, ProofGate
from ...proofs.edit_stepper import Stepper
from ...proofs.proof_records import Table, edit_tables, proof_record
from ..batching import TrainableBatchPipe

# A pair and its open edits. The model gives one row of logits per edit, columns as in RELATIONS.
Question = tuple[Doc, Sequence[Edit]]
RelationModel = Model[list[Question], Floats2d]


@dataclass(frozen=True, slots=True)
class Episode:
    """One training pair. `probabilities` is (edits, 7), and an exact edit's row is one-hot."""

    example: Example
    plan: Plan
    probabilities: Table


class Trainer(Protocol):
    def __call__(self, episodes: Sequence[Episode], table: JoinTable) -> tuple[float, list[Table]]:
        """The batch's loss, and for each episode its gradient at the logits, (edits, 7)."""


@Language.factory(
    "natlog_reasoner",
    requires=["doc.spans", "token.dep"],
    assigns=["doc.spans"],
    default_config={
        "model": {
            "@architectures": "spacy_epr.RelationHead.v1",
            "encoder": {"@misc": "spacy_epr.CrossEncoder.v1"},
        },
        "stepper": {"@misc": "spacy_epr.EditStepper.v1"},
        "join": "sound",
        "always": False,
        "gate": None,
    },
)
def make_natlog_reasoner(
    nlp: Language,
    name: str,
    model: Model[Any, Any],
    stepper: Any,
    join: str,
    always: bool,
    gate: Any = None,
) -> "NatlogReasoner":
    return NatlogReasoner(
        nlp.vocab, model, name, stepper=stepper, join=join, always=always, gate=gate
    )


class NatlogReasoner(TrainableBatchPipe):
    """A `gate` weighs each proof against EPR's verdict. With none, a conclusive proof decides."""

    def __init__(
        self,
        vocab: Vocab,
        model: RelationModel,
        name: str = "natlog_reasoner",
        *,
        stepper: Stepper,
        join: str = "sound",
        always: bool = False,
        gate: ProofGate | None = None,
    ) -> None:
        if join not in JOIN_TABLES:
            raise InputError(f"join must be one of {', '.join(JOIN_TABLES)}: got {join!r}")
        self.vocab = vocab
        self.model = model
        self.name = name
        self.cfg: dict[str, Any] = {}
        self.scorer = None
        self.stepper = stepper
        self.table = JOIN_TABLES[join]
        self.always = always
        self.gate = gate
        self.trainer: Trainer | None = None

    def check_length(self, doc: Doc) -> None:
        if check := self.model.attrs.get("check_length"):
            check(doc)

    def predict(self, docs: Iterable[Doc]) -> list[tuple[Plan, Table] | None]:
        """Each pair's plan and its edits' distributions, or None where no proof is wanted."""
        docs = list(docs)
        # Where EPR has not judged a pair, the proof is all that there is.
        wanted = [self.always or stored_record(doc, "phrases") is None for doc in docs]
        plans = [self.stepper(doc, always=each) for doc, each in zip(docs, wanted, strict=True)]
        planned = [(doc, plan) for doc, plan in zip(docs, plans, strict=True) if plan]
        questions = _questions(planned)
        logits = self.model.ops.to_numpy(self.model.predict(questions)) if questions else None
        tables = iter(edit_tables([plan for _, plan in planned], logits))
        return [(plan, next(tables)) if plan else None for plan in plans]

    def set_annotations(
        self, docs: Iterable[Doc], predictions: Sequence[tuple[Plan, Table] | None]
    ) -> None:
        for doc, prediction in zip(docs, predictions, strict=True):
            doc.spans["steps"] = SpanGroup(doc, name="steps", attrs={"decides": False})
            if prediction is None:
                continue
            plan, table = prediction
            rows = table.tolist()
            proof = best_proof(plan, rows, self.table)
            decides = plan.can_decide and is_conclusive(plan, proof)
            if self.gate and (hearing := hearing_of(doc, plan, rows, proof)):
                scores = self.gate.weigh_up(hearing)
                decides = decides and is_leading(scores, proof.label)
                proof = replace(proof, scores=leading(scores, proof.label))
            doc.spans["steps"].attrs["decides"] = decides
            for move, relation in zip(proof.route, proof.relations, strict=True):
                edit = plan.edits[move.edit]
                tokens = edit.hypothesis or edit.premise
                doc.spans["steps"].append(Span(doc, tokens.start, tokens.stop, relation.value))
            store_explanation(doc, "steps", proof_record(doc, plan, rows, proof))

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        if self.trainer is None:
            raise MissingComponentError(
                f"{self.name!r} has no trainer: set [initialize.components.{self.name}.trainer], "
                "or list the component in training.frozen_components"
            )
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        planned = [(example, self._plan(example.predicted)) for example in examples]
        planned = [(example, plan) for example, plan in planned if plan.open_rows]
        if not planned:
            return losses
        set_dropout_rate(self.model, drop)
        logits, backprop = self.model.begin_update(
            _questions([(example.predicted, plan) for example, plan in planned])
        )
        plans = [plan for _, plan in planned]
        tables = edit_tables(plans, self.model.ops.to_numpy(logits))
        episodes = [Episode(*pair, table) for pair, table in zip(planned, tables, strict=True)]
        loss, gradients = self.trainer(episodes, self.table)
        rows = [each[plan.open_rows] for each, plan in zip(gradients, plans, strict=True)]
        gradient: Any = numpy.concatenate(rows)
        backprop(self.model.ops.asarray2f(gradient))
        if sgd is not None:
            self.finish_update(sgd)
        losses[self.name] += loss
        if statistics := getattr(self.trainer, "statistics", None):
            statistics.restore(self.cfg.get("revision", {}))  # a resumed run keeps its start
            self.cfg["revision"] = statistics.to_dict()
        return losses

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        trainer: Any = None,
        features: str | None = None,
    ) -> None:
        """The trainer is given here, so that a saved pipeline loads without it.

        `features` is the path of a store for a frozen encoder's outputs during training.
        """
        self.trainer = trainer
        if features and "attach_store" in self.model.attrs:
            self.model.attrs["attach_store"](features)
        docs = [example.predicted for example in islice(get_examples(), 8)]
        parsed = [doc for doc in docs if "sides" in doc.spans and doc.has_annotation("DEP")]
        self.model.initialize(X=_questions([(doc, self._plan(doc)) for doc in parsed]) or None)

    def _plan(self, doc: Doc) -> Plan:
        plan = self.stepper(doc, always=True)
        assert plan is not None
        return plan.first_route()


def hearing_of(doc: Doc, plan: Plan, rows: Distributions, proof: Proof) -> Hearing | None:
    """What the gate weighs, if EPR has given its opinion."""
    record = stored_record(doc, "phrases")
    if record is None:
        return None
    return Hearing(proof_facts(doc, plan, rows, proof), proof.label, typed_scores(record["scores"]))


def _questions(planned: Sequence[tuple[Doc, Plan]]) -> list[Question]:
    return [
        (doc, [plan.edits[row] for row in rows])
        for doc, plan in planned
        if (rows := plan.open_rows)
    ]
