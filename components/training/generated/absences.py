"""Claims that the source lacks something, against sources that do and that do not."""

import random
from collections.abc import Iterator
from pathlib import Path

from ...logic.labels import Gold
from ...reading.terms import content_terms
from ..corpora.act_mix import WrittenLines
from ..corpora.claim_corpora import LabelledText
from ..corpora.evidence_corpora import read_qed


def absence_claims(
    data: Path, written: Path, topics: dict[str, list[str]], dev: bool = False
) -> Iterator[LabelledText]:
    """True and false claims that a source lacks something.

    `topics` maps short texts to the noun phrases that they speak of.
    """
    rng = random.Random(0)
    lines = WrittenLines(written, rng)
    about = [each for each in lines.frames["absent"] if "{@}" in each and "Passage 1" not in each]
    bare = lines.frames["absent"][-5:]
    questions = [each for n, each in enumerate(read_qed(data)) if (n % 5 == 0) is dev]
    for question in questions:
        is_bare = rng.random() < 0.6
        topic = question.text[0].lower() + question.text[1:-1]
        claim = lines.filled(rng.choice(bare if is_bare else about[:5]), topic)
        is_hard = question.rest and question.answer not in question.rest and rng.random() < 0.8
        silent = question.rest if is_hard else rng.choice(questions).paragraph
        asked = question.text if is_bare else None
        for source, gold in ((question.paragraph, Gold.CONTRADICTION), (silent, Gold.ENTAILMENT)):
            yield LabelledText("qed", question.title, source, [claim], gold, (), asked)
    every = [topic for own in topics.values() for topic in own]
    for source, own in topics.items():
        terms = content_terms(source)
        others = [lines.draw("topics"), *rng.sample(every, min(len(every), 40))]
        # A missing topic that shares a word with the source is the hardest case.
        lacking = [each for each in others if not content_terms(each) <= terms]
        near = [each for each in lacking if not content_terms(each).isdisjoint(terms)]
        for options, gold in ((own, Gold.CONTRADICTION), (near or lacking, Gold.ENTAILMENT)):
            if options:
                claim = lines.filled(rng.choice(about), rng.choice(options))
                yield LabelledText("topics", source, source, [claim], gold)
