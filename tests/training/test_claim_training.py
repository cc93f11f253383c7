import random
from collections import Counter

import pytest
import torch

from spacy_epr import InputError
from spacy_epr.evidence.answers.readers import reader_of
from spacy_epr.evidence.check import checker_of
from spacy_epr.models.heads import claim_head
from spacy_epr.models.heads.claim_head import ClaimHead
from spacy_epr.training import claim_training
from spacy_epr.training.corpora.claim_corpora import new_words, read_claim_corpora
from spacy_epr.training.generated.claim_templates import template_claims
from spacy_epr.training.generated.corruptions import corrupted_claims

ARTICLE = """Mara Voss, a local baker, opened a second shop in Leeds after 12 years of saving.
Tom Reed, her oldest rival, has closed his own bakery on the high street this spring.
The council gave both of the owners a small grant for new ovens in 2019."""


def test_a_head_learns_its_examples_and_saves_whole(nlp, tmp_path, monkeypatch):
    monkeypatch.setattr(claim_training, "_STEPS", 80)
    claims, reader = list(template_claims(2, random.Random(1))), reader_of(nlp)
    examples = list(claim_training.claim_examples(reader, claims))
    head = claim_training.train_claim_head(examples, reader.digest, examples[0].states.shape[-1])
    right = [(each.scores(head)["entailment"] > 0.5) == each.claim.supported for each in examples]
    assert sum(right) > 0.9 * len(claims)
    head.save(tmp_path / "head.safetensors")
    loaded = ClaimHead.load(tmp_path / "head.safetensors")
    assert all(map(torch.equal, head.state_dict().values(), loaded.state_dict().values()))
    (result,) = checker_of(nlp, loaded).check(claims[1].source, [claims[1].claim], None)
    assert result.score == pytest.approx(examples[1].scores(head)["entailment"], abs=0.01)
    monkeypatch.setattr(claim_head, "CLAIM_HEAD_FORMAT", 0)
    with pytest.raises(InputError, match="format 1"):
        ClaimHead.load(tmp_path / "head.safetensors")


def test_a_corruption_differs_from_its_claim_only_where_it_is_marked(english):
    for seed in range(10):
        made = list(corrupted_claims(english, ARTICLE, "a", 3, random.Random(seed)))
        assert [claim.supported for claim in made] == [True, False] * 3
        for sound, faulty in zip(made[::2], made[1::2], strict=True):
            ((start, end),) = faulty.faults
            assert sound.claim != faulty.claim
            assert sound.claim.startswith(faulty.claim[:start])
            assert sound.claim.endswith(faulty.claim[end:])


def test_an_edits_faults_are_the_words_that_it_brought():
    edited = "Sales fell sharply in May."
    assert [edited[a:b] for a, b in new_words("Sales rose in May.", edited)] == ["fell sharply"]


def test_the_corpora_are_read_whole(data_dir):
    claims = list(read_claim_corpora(data_dir))
    counts = Counter(claim.corpus for claim in claims)
    assert [counts[name] for name in ("wice", "wice_words", "summedits", "contractnli")] == [
        349,
        498,
        986,
        1037,
    ]
    assert all(claim.supported != bool(claim.faults) for claim in claims if claim.answer)
    assert all(int(claim.group) % 3 for claim in claims if claim.answer)
