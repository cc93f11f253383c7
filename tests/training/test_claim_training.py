import random
from collections import Counter

import numpy as np
import pytest
import torch

from spacy_epr import InputError, check, load
from spacy_epr.models.heads import claim_head
from spacy_epr.models.heads.claim_head import ClaimHead
from spacy_epr.pipeline.claims.cases import judge_of, retrieved_cases
from spacy_epr.pipeline.claims.readers import PipelineReader
from spacy_epr.pipeline.claims.weighing import describe
from spacy_epr.pipeline.claims.word_facts import undecided
from spacy_epr.training import claim_training
from spacy_epr.training.claim_adaptation import adapted_head, answer_examples, answer_logits
from spacy_epr.training.corpora.claim_corpora import new_words, read_claim_corpora
from spacy_epr.training.corpora.claim_mix import labelled_claims
from spacy_epr.training.generated.claim_templates import template_claims
from spacy_epr.training.generated.corruptions import corrupted_claims

ARTICLE = """Mara Voss, a local baker, opened a second shop in Leeds after 12 years of saving.
Tom Reed, her oldest rival, has closed his own bakery on the high street this spring.
The council gave both of the owners a small grant for new ovens in 2019."""
NAMES = ["Mara Voss", "Ivo Lang"]


@pytest.fixture
def nlp():
    """One of its own, since these tests change its head."""
    return load("small", task="check")


def test_a_head_learns_its_examples_and_saves_whole(nlp, monkeypatch):
    monkeypatch.setattr(claim_training, "_STEPS", 80)
    texts, reader = list(template_claims(range(1))), judge_of(nlp).reader
    claims = labelled_claims(nlp, texts)
    examples = list(claim_training.claim_examples(reader, claims))
    head = claim_training.train_claim_head(examples, reader.digest, examples[0].states.shape[-1])
    right = [(each.scores(head)["entailment"] > 0.5) == each.claim.supported for each in examples]
    assert sum(right) > 0.9 * len(examples) > 100
    loaded = ClaimHead.from_bytes(saved := head.to_bytes())
    assert all(map(torch.equal, head.state_dict().values(), loaded.state_dict().values()))
    judge_of(nlp).own_head = loaded
    (result,) = check(texts[1].source, texts[1].answer, nlp=nlp)
    assert result.score == pytest.approx(examples[1].scores(head)["entailment"], abs=0.01)
    monkeypatch.setattr(claim_head, "CLAIM_HEAD_FORMAT", 0)
    with pytest.raises(InputError, match="format 2"):
        ClaimHead.from_bytes(saved)


def test_adapting_fits_answers_labels_and_leaves_the_old_head_alone(nlp):
    tasks = [(ARTICLE, f"{name} is a baker. A grant was given.") for name in NAMES]
    # The opposite of the truth, so that only training can bring it about.
    labels = [name not in ARTICLE for name in NAMES]
    examples = list(answer_examples(nlp, zip(tasks * 40, labels * 40, strict=True)))
    old = judge_of(nlp).head
    before = old.to_bytes()
    new = judge_of(nlp).own_head = adapted_head(old, examples, epochs=4, seed=0)
    reports = [doc._.report for doc in nlp.pipe(tasks)]
    assert [report.score > 0.5 for report in reports] == labels
    expected = answer_logits(new, examples[:1]).sigmoid().item()
    # Training takes the weakest claim softly, and so is a little more severe.
    assert expected - 0.01 <= reports[0].score <= expected + 0.05
    assert all(map(torch.equal, old.parameters(), ClaimHead.from_bytes(before).parameters()))


def test_a_corruption_differs_from_its_claim_only_where_it_is_marked(english):
    for seed in range(10):
        made = list(corrupted_claims(english, ARTICLE, "a", 3, random.Random(seed)))
        assert [claim.supported for claim in made] == [True, False] * 3
        for sound, faulty in zip(made[::2], made[1::2], strict=True):
            ((start, end, _),), (was,), (now,) = faulty.faults, sound.answer, faulty.answer
            assert was != now
            assert was.startswith(now[:start])
            assert was.endswith(now[end:])


def test_an_edits_faults_are_the_words_that_it_brought():
    edited = "Sales fell sharply in May."
    assert [edited[a:b] for a, b, _ in new_words("Sales rose in May.", edited)] == ["fell sharply"]


def test_the_corpora_are_read_whole(data_dir):
    claims = list(read_claim_corpora(data_dir))
    counts = Counter(claim.corpus for claim in claims)
    assert [counts[name] for name in ("wice", "wice_words", "summedits", "contractnli")] == [
        349,
        498,
        865,
        1037,
    ]
    answers = [claim for claim in claims if claim.corpus.startswith("ragtruth")]
    assert len(answers) == 1815
    assert all(int(answer.group) % 3 for answer in answers)


def test_undecided_facts_are_those_of_an_encoder_without_an_opinion(nlp):
    cases = retrieved_cases(nlp, (ARTICLE, ["Tom Reed opened a shop."]))
    own, flat = PipelineReader(nlp), PipelineReader(nlp)
    own.verdicts = judge_of(nlp).reader.verdicts
    flat.verdicts = lambda pairs: np.full((len(pairs), 3), -np.log(3), dtype=np.float32)
    (read,), (unread,) = (describe(reader, cases) for reader in (own, flat))
    assert undecided(read.facts) == pytest.approx(unread.facts)
    assert read.facts != pytest.approx(unread.facts)
