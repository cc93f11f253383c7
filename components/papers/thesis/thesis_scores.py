"""What the thesis's runs measure: accuracy, phrase F-scores and annotation statistics."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.util import load_model_from_config

from ... import InputError
from ...doc.records.explanation import Explanation
from ...files.phrase_annotations import Annotations, Pair
from ...pipeline.judging import judge
from ...scoring.accuracy import bootstrap_interval
from ...scoring.phrase_scores import (
    F_SCORES,
    MNLI_F_SCORES,
    WordLabels,
    annotation_statistics,
    average,
    f_scores,
    predicted_word_labels,
)
from ...training.corpora.public_corpora import Split, phrase_annotations
from ..runs import Run, Scores
from .thesis_corpus import features_of, labelled_pairs

_TEST_SETS = {"snli": ("snli_test",), "mnli": ("mnli_matched", "mnli_mismatched")}
_F_NAMES = {"snli": tuple(F_SCORES), "mnli": MNLI_F_SCORES}
_SMALL_TEST_SET = 2000


def evaluate(nlp: Language, run: Run) -> Scores:
    corpus = run.options["corpus"]
    # The runs share the test sets' embeddings too.
    nlp.get_pipe("phrase_aligner").initialize(list, features=str(features_of(run)))  # type: ignore[attr-defined]
    scores = {split: _accuracy(nlp, run, split) for split in _TEST_SETS[corpus]}
    return scores | _phrase_sets(nlp, run.settings.data, corpus, _F_NAMES[corpus])


def measure_alignment(run: Run) -> Scores:
    """Score the unaligned phrases. They do not depend on the link model, so it stays untrained."""
    nlp = load_model_from_config(run.config, auto_fill=True)
    nlp.get_pipe("epr_reasoner").initialize(list)  # type: ignore[attr-defined]
    return _phrase_sets(nlp, run.settings.data, run.options["corpus"], ("UP", "UH"))


def measure_annotations(run: Run) -> Scores:
    return {
        f"{corpus}_{statistic}": values
        for corpus in _TEST_SETS
        if (annotators := _annotators(run.settings.data, corpus))
        for statistic, values in annotation_statistics(annotators).items()
    }


def _accuracy(nlp: Language, run: Run, split: str) -> dict[str, Any]:
    """Accuracy on a split. A pair that the pipeline refuses counts as wrong."""
    pairs, golds = zip(*labelled_pairs(run.settings.data, split, run.test_limit), strict=True)
    verdicts = [r.label if isinstance(r, Explanation) else None for r in judge(nlp, pairs)]
    right = 100.0 * np.array(
        [bool(verdict and gold[verdict]) for verdict, gold in zip(verdicts, golds, strict=True)]
    )
    scores = {
        "accuracy": round(float(right.mean()), 2),
        "pairs": len(right),
        "refused": verdicts.count(None),
    }
    if len(right) <= _SMALL_TEST_SET:
        interval = bootstrap_interval(len(right), lambda sample: right[sample].mean())
        return scores | {"accuracy_interval": interval}
    return scores


def _annotators(data: Path, corpus: str) -> list[Annotations]:
    return phrase_annotations(data, Split[_TEST_SETS[corpus][0].upper()])


def _phrase_sets(nlp: Language, data: Path, corpus: str, names: Sequence[str]) -> Scores:
    annotators = _annotators(data, corpus)
    if not annotators:
        return {}
    pairs = [pair for pair in annotators[0] if all(pair in other for other in annotators)]
    predicted = {}
    for pair, result in zip(pairs, judge(nlp, pairs), strict=True):
        if isinstance(result, InputError):
            raise result
        predicted[pair] = predicted_word_labels(result)
    half = len(pairs) // 2
    parts = {"": pairs, "_first": pairs[:half], "_second": pairs[half:]}
    return {
        f"{corpus}_phrases{suffix}": _phrase_scores(part, predicted, annotators, names)
        for suffix, part in parts.items()
    }


def _phrase_scores(
    pairs: Sequence[Pair],
    predicted: Mapping[Pair, WordLabels],
    annotators: Sequence[Annotations],
    names: Sequence[str],
) -> dict[str, Any]:
    def percentages(sample: Sequence[Pair]) -> dict[str, float]:
        ours = [predicted[pair] for pair in sample]
        each = [f_scores(ours, [gold[pair] for pair in sample]) for gold in annotators]
        return {name: round(100 * value, 2) for name, value in average(each, names).items()}

    scores = percentages(pairs)
    intervals = bootstrap_interval(
        len(pairs), lambda sample: list(percentages([pairs[i] for i in sample]).values()), 400
    )
    named = {f"{name}_interval": ends for name, ends in zip(scores, intervals, strict=True)}
    return {"pairs": len(pairs), **scores, **named}
