"""Score `check` by cross-validation: every claim is judged by a head that never saw its source."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple
from zlib import crc32

import srsly
from tqdm import tqdm

from spacy_epr.cli.script_runner import run_script
from spacy_epr.evidence.answers.claim_checker import ClaimChecker
from spacy_epr.evidence.check import checker_of
from spacy_epr.evidence.report import ClaimResult, Report
from spacy_epr.evidence.terms import find_words
from spacy_epr.logic.epr.odds import answer_score, decide
from spacy_epr.logic.labels import Label
from spacy_epr.models.heads.claim_head import ClaimHead
from spacy_epr.records import Reasoner
from spacy_epr.scoring.claim_scores import marking_scores, support_scores
from spacy_epr.training.claim_training import ClaimExample, bundled_examples, train_claim_head
from spacy_epr.training.corpora.claim_corpora import LabelledClaim
from spacy_epr.training.corpora.claim_mix import claim_mix, is_whole_answer
from spacy_epr.training.device import use_device

FOLDS = 3
CORPORA = "ragtruth_summary ragtruth_qa ragtruth_data2txt wice summedits contractnli".split()
MARKED = "wice_words"
# What is left out with a corpus, since it is made of the same sources.
KIN = {"wice": MARKED, "ragtruth_summary": "corruptions"}
THRESHOLDS = (0.2, 0.35, 0.5, 0.65, 0.8)


class Outcome(NamedTuple):
    claim: LabelledClaim
    passed: bool
    score: float


def main(
    pipeline: str,
    data: Path,
    output: Path,
    features: Path,
    whole: bool = True,
    limit: int = 0,
    seed: int = 0,
    gpu_id: int = -1,
) -> None:
    """PIPELINE is small or base. --no-whole scores the head alone, without arithmetic or marks."""
    use_device(gpu_id)
    nlp, encoder, examples = bundled_examples(pipeline, claim_mix(data, limit), features)
    train = partial(train_claim_head, encoder=encoder.model.digest, width=encoder.width, seed=seed)
    by_head, stateless, unseen = [], [], []
    checked: list[tuple[LabelledClaim, ClaimResult]] = []
    discounts = {}
    for fold in range(FOLDS):
        held = [each for each in examples if fold_of(each.claim) == fold]
        rest = [each for each in examples if fold_of(each.claim) != fold]
        head = train(rest)
        discounts[fold] = head.discount
        by_head += head_outcomes(head, held)
        stateless += head_outcomes(train(rest, width=0), held)
        if whole:
            checked += results(checker_of(nlp, head), [each.claim for each in held])
    for corpus in CORPORA:
        head = train([e for e in examples if e.claim.corpus not in (corpus, KIN.get(corpus))])
        unseen += head_outcomes(head, [each for each in examples if each.claim.corpus == corpus])
    scores = {
        "head": by_corpus(by_head),
        "head_without_states": by_corpus(stateless),
        "head_with_the_corpus_left_out": by_corpus(unseen),
    }
    if whole:
        outcomes = [Outcome(claim, result.supported, result.score) for claim, result in checked]
        scores |= {
            "check": by_corpus(outcomes),
            "thresholds": {
                str(level): by_corpus([o._replace(passed=o.score >= level) for o in outcomes])[
                    "mean"
                ]
                for level in THRESHOLDS
            },
            "answers": by_corpus(list(answer_outcomes(checked, discounts))),
            "marks": marks(checked),
            "arithmetic": arithmetic(checked, by_head),
        }
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, scores)
    print({name: part.get("mean", part) for name, part in scores.items()})


def fold_of(claim: LabelledClaim) -> int:
    return crc32(claim.group.encode()) % FOLDS


def head_outcomes(head: ClaimHead, examples: Sequence[ClaimExample]) -> list[Outcome]:
    scores = ((example.claim, example.scores(head)) for example in examples)
    return [Outcome(c, decide(s, None) is Label.ENTAILMENT, s[Label.ENTAILMENT]) for c, s in scores]


def results(
    checker: ClaimChecker, claims: Sequence[LabelledClaim]
) -> Iterator[tuple[LabelledClaim, ClaimResult]]:
    people = [claim for claim in claims if claim.corpus in (*CORPORA, MARKED)]
    for source, run in groupby(tqdm(people, unit="claim"), key=lambda claim: claim.source):
        own = list(run)
        yield from zip(own, checker.check(source, [each.claim for each in own], None), strict=True)


def by_corpus(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    scores = {}
    for corpus in CORPORA:
        own = [(o.claim.supported, o.passed, o.score) for o in outcomes if o.claim.corpus == corpus]
        if len({row[0] for row in own}) == 2:
            scores[corpus] = support_scores(*zip(*own, strict=True))
    names = next(iter(scores.values()), {})
    return scores | {
        "mean": {name: fmean(each[name] for each in scores.values()) for name in names}
    }


def answer_outcomes(
    checked: Sequence[tuple[LabelledClaim, ClaimResult]], discounts: dict[int, float]
) -> Iterator[Outcome]:
    """An answer is represented by an unsupported claim of its own, if it has one."""
    whole = (each for each in checked if is_whole_answer(each[0]))
    for _, run in groupby(whole, key=lambda each: each[0].answer):
        claims, own = zip(*run, strict=True)
        report = Report(own, answer_score([r.score for r in own], discounts[fold_of(claims[0])]))
        yield Outcome(min(claims, key=lambda c: c.supported), report.supported, report.score)


def marks(checked: Sequence[tuple[LabelledClaim, ClaimResult]]) -> dict[str, float]:
    """A claim that passes has no marks, and counts against us."""
    rows = [
        (
            [claim.marks(word.start, word.end) for word in words],
            [any(p.start <= word.start < p.end for p in result.unsupported) for word in words],
        )
        for claim, result in checked
        if claim.corpus == MARKED
        for words in [find_words(claim.claim)]
    ]
    return marking_scores(rows)


def arithmetic(
    checked: Sequence[tuple[LabelledClaim, ClaimResult]], by_head: Sequence[Outcome]
) -> dict[str, Any]:
    """For each verdict that it gave: how often it is right, and how often the head alone is."""
    alone = {id(outcome.claim): outcome.passed for outcome in by_head}
    tallies: dict[str, list[tuple[bool, bool]]] = defaultdict(list)
    for claim, result in checked:
        if result.explanation.reasoner is Reasoner.NATLOG:
            right = result.supported == claim.supported, alone[id(claim)] == claim.supported
            tallies[result.label.value].append(right)
    return {
        label: {
            "count": len(rows),
            "right": sum(r[0] for r in rows),
            "head_right": sum(r[1] for r in rows),
        }
        for label, rows in tallies.items()
    }


if __name__ == "__main__":
    run_script(main)
