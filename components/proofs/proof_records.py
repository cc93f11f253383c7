"""Builds the record of a proof from a plan and its edits' relations."""

from collections.abc import Sequence
from typing import Any

import numpy
from numpy.typing import NDArray
from spacy.tokens import Doc

from ..doc.pair import side_texts, sides, to_phrase
from ..doc.records.explanation import Explanation
from ..doc.records.parts import Link, Reasoner, Step
from ..logic.labels import LABELS
from ..logic.natlog.plans import Move, Plan
from ..logic.natlog.relations import RELATIONS, SOUND_JOIN, VERDICT, polarity, project
from ..logic.natlog.search import Proof, best_proof, rationale
from .edit_stepper import plan_edits

Table = NDArray[numpy.float32]


def edit_tables(plans: Sequence[Plan], logits: Table | None) -> list[Table]:
    """Softmax rows for the open edits, and one-hot rows for the exact ones."""
    rows = iter(() if logits is None else numpy.exp(logits - logits.max(axis=1, keepdims=True)))
    tables = []
    for plan in plans:
        table = numpy.zeros((len(plan.edits), len(RELATIONS)), dtype=numpy.float32)
        for row, edit in enumerate(plan.edits):
            if edit.exact is None:
                table[row] = next(rows)
            else:
                table[row, RELATIONS.index(edit.exact)] = 1
        tables.append(table / table.sum(axis=1, keepdims=True))
    return tables


def proof_record(doc: Doc, plan: Plan, rows: list[list[float]], proof: Proof) -> Explanation:
    links = []
    steps = zip(proof.route, proof.relations, proof.projected, proof.states, strict=True)
    for (move, relation, projected, state), decisive in zip(
        steps, rationale(proof.states), strict=True
    ):
        edit = plan.edits[move.edit]
        premise, hypothesis = (
            to_phrase(doc[side.start : side.stop]) if side else None
            for side in (edit.premise, edit.hypothesis)
        )
        step = Step(relation, polarity(move.contexts), projected, state, edit.working)
        scores = _step_scores(move, rows[move.edit])
        links.append(Link(premise, hypothesis, VERDICT[projected], scores, decisive, step))
    return Explanation(*side_texts(doc), proof.label, proof.scores, Reasoner.NATLOG, tuple(links))


def _step_scores(move: Move, row: Sequence[float]) -> dict[Any, float]:
    scores = dict.fromkeys(LABELS, 0.0)
    for relation, probability in zip(RELATIONS, row, strict=True):
        scores[VERDICT[project(relation, move.contexts)]] += probability
    return scores


def exact_proof(pair: Doc) -> Explanation | None:
    """The proof that settles a parsed pair in one exact step over both whole sides, if any."""
    plan = plan_edits(pair, always=False)
    if plan is None or plan.open_rows:
        return None
    if [len(edit.premise) for edit in plan.edits] != [len(sides(pair)[0])]:
        return None
    rows = edit_tables([plan], None)[0].tolist()
    return proof_record(pair, plan, rows, best_proof(plan, rows, SOUND_JOIN))
