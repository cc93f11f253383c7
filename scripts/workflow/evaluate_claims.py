"""Score `check` by cross-validation: every claim is judged by a head that never saw its source."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple
from zlib import crc32

from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from spacy.language import Language
from tqdm import tqdm

from spacy_epr import check, load
from spacy_epr.cli.script_runner import run_script
from spacy_epr.doc.records.parts import Reasoner, Scores
from spacy_epr.doc.records.report import Report
from spacy_epr.files.workflow_files import write_metrics
from spacy_epr.logic.epr.decoding import decide
from spacy_epr.logic.labels import Label
from spacy_epr.models.heads.claim_head import ClaimHead
from spacy_epr.pipeline.batching import batches
from spacy_epr.pipeline.claims.answer_verdict import THRESHOLD
from spacy_epr.pipeline.claims.cases import BATCH_CLAIMS, judge_of
from spacy_epr.pipeline.claims.second_opinion import support_odds
from spacy_epr.pipeline.claims.weighing import weigh
from spacy_epr.scoring.accuracy import marking_scores, support_scores
from spacy_epr.training.claim_training import ClaimExample, read_mix, train_claim_head
from spacy_epr.training.corpora.claim_corpora import LabelledText
from spacy_epr.training.corpora.claim_mix import WRITTEN, LabelledClaim, is_whole_answer
from spacy_epr.training.device import use_device
from spacy_epr.training.features import keep_features

FOLDS = 3
CORPORA = "ragtruth_summary ragtruth_qa ragtruth_data2txt wice summedits contractnli".split()
MARKED = "wice_words"
# What is left out with a corpus, since it is made of the same sources.
KIN = {"wice": MARKED, "ragtruth_summary": "corruptions"}
THRESHOLDS = (0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.65, 0.8)

Judged = tuple[LabelledClaim, Scores]


class Outcome(NamedTuple):
    corpus: str
    supported: bool
    passed: bool
    score: float


def main(
    pipeline: str,
    data: Path,
    written: Path,
    output: Path,
    features: Path,
    whole: bool = True,
    second_opinion: int = 0,
    limit: int = 0,
    seed: int = 0,
    gpu_id: int = -1,
) -> None:
    """--no-whole leaves out the whole answers, which take longest.

    With --second-opinion, "large" reads that many claims of each corpus, and its weight is fitted.
    """
    use_device(gpu_id)
    nlp, encoder, claims, examples = read_mix(pipeline, data, written, features, limit)
    train = partial(train_claim_head, encoder=encoder.model.digest, width=encoder.width, seed=seed)
    judged, stateless, unseen = [], [], []
    marked: list[tuple[list[bool], list[bool]]] = []
    reports: list[tuple[LabelledText, Report]] = []
    for fold in range(FOLDS):
        held = [each for each in examples if fold_of(each.claim) == fold]
        rest = [each for each in examples if fold_of(each.claim) != fold]
        head = train(rest)
        judge_of(nlp).own_head = head
        judged += as_check_reads(nlp, head, held)
        stateless += head_outcomes(train(rest, width=0), held)
        marked += marks(nlp, [each for each in held if each.claim.text.corpus == MARKED])
        if whole:
            reports += whole_answers(nlp, [each for each in claims if fold_of(each) == fold])
    for corpus in CORPORA:
        head = train([e for e in examples if e.claim.text.corpus not in (corpus, KIN.get(corpus))])
        own = [each for each in examples if each.claim.text.corpus == corpus]
        unseen += [outcome_of(*each) for each in as_check_reads(nlp, head, own)]
    by_head = [outcome_of(*each) for each in judged]
    scores = {
        "head": by_corpus(by_head),
        "head_without_states": by_corpus(stateless),
        "head_with_the_corpus_left_out": by_corpus(unseen),
        "thresholds": by_threshold(by_head),
        "marks": marking_scores(marked),
    }
    if second_opinion:
        scores |= with_second_opinion(judged, second_opinion, features)
    if whole:
        answers = [Outcome(t.corpus, t.supported, r.supported, r.score) for t, r in reports]
        scores |= {"answers": by_corpus(answers), "lines": line_counts(reports)}
        scores["answer_thresholds"] = by_threshold(answers)
        scores["answers_together"] = by_threshold([o._replace(corpus=CORPORA[0]) for o in answers])
    write_metrics(output, scores)
    print({name: part.get("mean", part) for name, part in scores.items()})


def fold_of(claim: LabelledClaim) -> int:
    return crc32(claim.text.group.encode()) % FOLDS


def as_check_reads(nlp: Language, head: ClaimHead, held: Sequence[ClaimExample]) -> list[Judged]:
    """An example has the wide reading, which `check` may not get to."""
    return [
        (each.claim, weighed.scores)
        for batch in batches(held, BATCH_CLAIMS)
        for each, weighed in zip(
            batch, weigh(judge_of(nlp).reader, head, [e.claim.case for e in batch]), strict=True
        )
    ]


def head_outcomes(head: ClaimHead, examples: Sequence[ClaimExample]) -> list[Outcome]:
    return [outcome_of(example.claim, example.scores(head)) for example in examples]


def outcome_of(claim: LabelledClaim, scores: Scores) -> Outcome:
    passed = decide(scores, THRESHOLD) is Label.ENTAILMENT
    return Outcome(claim.text.corpus, claim.supported, passed, scores[Label.ENTAILMENT])


def with_second_opinion(judged: Sequence[Judged], size: int, features: Path) -> dict[str, Any]:
    """A balanced sample's scores without and with it, and the weights that would fit it best."""
    checker = load(task="check")
    keep_features(checker, features)
    asked = judge_of(checker).second_opinion
    assert asked is not None
    drawn = defaultdict(list)
    for claim, scores in random.Random(0).sample(judged, len(judged)):
        drawn[claim.text.corpus, claim.supported].append((claim, scores))
    sample = [
        each
        for name in (*CORPORA, *WRITTEN)
        for is_true in (True, False)
        for each in drawn[name, is_true][: size // 2]
    ]
    before = [outcome_of(*each) for each in sample]
    doubted = [n for n, each in enumerate(before) if asked.low < each.score < asked.high]
    found = zip(doubted, asked.fault_odds([sample[n][0].case for n in doubted]), strict=True)
    opinions = {n: odds for n, odds in found if odds is not None}
    fitted = LogisticRegression().fit(
        [(logit(before[n].score), support_odds(odds)) for n, odds in opinions.items()],
        [before[n].supported for n in opinions],
    )
    (own, other), (bias,) = fitted.coef_[0].tolist(), fitted.intercept_.tolist()
    after = [
        outcome_of(claim, asked.combined(scores, opinions[n]) if n in opinions else scores)
        for n, (claim, scores) in enumerate(sample)
    ]
    share = len(doubted) / len(sample)
    return {
        "second_opinion": {"own": own, "other": other, "bias": bias, "asked": share},
        "sample_alone": by_corpus(before),
        "sample_with_second_opinion": by_corpus(after),
    }


def by_corpus(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    scores = {}
    for corpus in CORPORA:
        own = [o[1:] for o in outcomes if o.corpus == corpus]
        if len({row[0] for row in own}) == 2:
            scores[corpus] = support_scores(*zip(*own, strict=True))
    names = next(iter(scores.values()), {})
    return scores | {
        "mean": {name: fmean(each[name] for each in scores.values()) for name in names}
    }


def by_threshold(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    return {
        str(level): by_corpus([o._replace(passed=o.score >= level) for o in outcomes])["mean"]
        for level in THRESHOLDS
    }


def whole_answers(
    nlp: Language, claims: Sequence[LabelledClaim]
) -> Iterator[tuple[LabelledText, Report]]:
    """Each as a user would give it, with its question."""
    texts = {id(each.text): each.text for each in claims if is_whole_answer(each.text)}
    for text in tqdm(texts.values(), unit="answer"):
        yield text, check(text.source, text.answer, text.question, nlp=nlp)


def line_counts(reports: Sequence[tuple[LabelledText, Report]]) -> dict[str, dict[str, int]]:
    """For each way to judge a line of an answer: how many people marked, and how many failed."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for text, report in reports:
        for result in report:
            is_marked = any(f.start < result.end and result.start < f.end for f in text.faults)
            ways = {
                "all": True,
                "skipped": result.skipped,
                "borrowing": result.read_as is not None,
                "arithmetic": result.explanation.reasoner is Reasoner.NATLOG,
            }
            outcome = (
                f"{'marked' if is_marked else 'sound'}_{'passed' if result.supported else 'failed'}"
            )
            for way in filter(ways.__getitem__, ways):
                counts[way][outcome] += 1
    return {way: dict(each) for way, each in counts.items()}


def marks(
    nlp: Language, examples: Sequence[ClaimExample]
) -> Iterator[tuple[list[bool], list[bool]]]:
    """People's marks and ours. A claim that passes has none, which counts against us."""
    judge = judge_of(nlp)
    for each in examples:
        (weighed,) = weigh(judge.reader, judge.head, [each.claim.case])
        fails = decide(weighed.scores, THRESHOLD) is not Label.ENTAILMENT
        yield each.marked.tolist(), (weighed.at_fault & fails).tolist()


if __name__ == "__main__":
    run_script(main)
