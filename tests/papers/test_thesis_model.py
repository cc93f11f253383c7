import numpy as np
import pytest
import spacy
import torch
from thinc.api import SGD, fix_random_seed

import spacy_epr
from spacy_epr import InputError
from spacy_epr.models.encoders.exports import Session
from spacy_epr.models.encoders.hub import MINILM
from spacy_epr.models.encoders.mpnet_graph import build_graph
from spacy_epr.models.encoders.sentence_encoder import shared_sentence_encoder
from spacy_epr.papers.thesis import finetuned_phrases
from spacy_epr.papers.thesis.thesis_model import (
    EMPTY,
    HeuristicMatcher,
    build_heuristic_matching,
    build_phrase_embeddings,
)
from spacy_epr.training.corpora.shards import parsing_pipeline

PAIRS = [
    ("Several men pull in a fishing net.", "One man holds the net."),
    ("Several men pull in a fishing net.", "It is."),
    ("  A zookeeper  couldn't help\nthe naïve okapi. ", "The okapi shows off in the park."),
]


@pytest.fixture(scope="module")
def encoder():
    encoder = shared_sentence_encoder(MINILM)
    encoder.attach(None)
    return encoder


@pytest.fixture(scope="module")
def docs(encoder):
    nlp = parsing_pipeline()
    nlp.add_pipe("phrase_chunker")
    encoder_config = {"@misc": "spacy_epr.SentenceEncoder.v1", "name": MINILM}
    nlp.add_pipe("phrase_aligner", config={"encoder": encoder_config, "role_aware": False})
    return list(nlp.pipe(PAIRS))


def test_equation_3_3_pairs_an_unaligned_phrase_with_its_learned_empty_one():
    matcher, phrases = HeuristicMatcher(4), torch.randn(2, 4)
    logits = matcher(phrases, torch.tensor([[0, 1], [EMPTY, 1], [0, EMPTY]]))
    first, second = phrases
    sides = [
        (first, second),
        (matcher.empty_premise[0], second),
        (first, matcher.empty_hypothesis[0]),
    ]
    expected = [matcher.mlp(torch.cat([p, h, (p - h).abs(), p * h])) for p, h in sides]
    torch.testing.assert_close(logits, torch.stack(expected))
    assert {"empty_premise", "empty_hypothesis"} <= dict(matcher.named_parameters()).keys()


def test_mixed_precision_rounds_in_training_alone():
    exact, mixed = HeuristicMatcher(16), HeuristicMatcher(16, mixed_precision=True)
    mixed.load_state_dict(exact.state_dict())
    inputs = torch.randn(2, 16), torch.tensor([[0, 1], [EMPTY, 1], [0, EMPTY]])
    assert not torch.equal(mixed(*inputs), exact(*inputs))
    torch.testing.assert_close(mixed(*inputs), exact(*inputs), atol=0.02, rtol=0)
    assert torch.equal(mixed.eval()(*inputs), exact(*inputs))


@pytest.mark.parametrize(("features", "width"), [("local", 384), ("global", 384), ("concat", 768)])
def test_the_two_encoder_paths_agree_before_training(encoder, docs, features, width, monkeypatch):
    monkeypatch.setitem(finetuned_phrases._PIECES_A_BATCH, "cpu", 40)  # several batches
    frozen = build_phrase_embeddings(encoder, features).predict(docs)
    tunable = build_phrase_embeddings(encoder, features, finetune=True).initialize().predict(docs)
    assert frozen.shape == (sum(len(doc.spans["phrases"]) for doc in docs), width)
    np.testing.assert_allclose(tunable, frozen, atol=1e-4)


def test_fine_tuning_moves_its_own_encoder_and_not_the_aligners(encoder, docs):
    fix_random_seed(0)
    embed = build_phrase_embeddings(encoder, "concat", finetune=True)
    model = build_heuristic_matching(embed).initialize()
    before, total = embed.predict(docs), model.predict(docs)[:, 0].sum()
    logits, backprop = model.begin_update(docs)
    backprop(np.tile(np.float32([1, 0, 0]), (len(logits), 1)))
    embed.finish_update(SGD(0.001))
    assert np.abs(embed.predict(docs) - before).max() > 0.01
    assert model.predict(docs)[:, 0].sum() < total
    encoder.attach(None)  # empties its cache
    frozen = build_phrase_embeddings(encoder, "concat").predict(docs)
    np.testing.assert_allclose(frozen, before, atol=1e-4)


def test_a_pairs_logits_do_not_depend_on_its_batch(encoder, docs):
    model = build_heuristic_matching(build_phrase_embeddings(encoder, "concat")).initialize()
    alone = np.vstack([model.predict([doc]) for doc in docs])
    np.testing.assert_allclose(model.predict(docs), alone, atol=1e-5)


def test_unknown_features_are_refused(encoder):
    with pytest.raises(InputError, match="local, global or concat"):
        build_phrase_embeddings(encoder, "both")


def test_a_pipeline_without_a_cross_encoder_checks_answers_and_is_saved_with_them(tmp_path):
    fix_random_seed(0)
    nlp, encoder = parsing_pipeline(), {"@misc": "spacy_epr.SentenceEncoder.v1", "name": MINILM}
    embed = {
        "@architectures": "spacy_epr.PhraseEmbeddings.v1",
        "encoder": encoder,
        "features": "local",
    }
    model = {"@architectures": "spacy_epr.HeuristicMatching.v1", "embed": embed}
    nlp.add_pipe("phrase_chunker")
    nlp.add_pipe("phrase_aligner", config={"encoder": encoder})
    nlp.add_pipe("epr_reasoner", config={"model": model}).initialize(list)
    nlp.add_pipe("verdict")
    nlp.to_disk(tmp_path / "pairs")
    task = "The shop sells fresh bread.", ["The shop sells bread.", "It repairs old bicycles."]
    report = spacy_epr.check(*task, nlp=nlp)
    assert report[0].score > report[1].score
    spacy_epr.load(tmp_path / "pairs", task="check").to_disk(tmp_path / "answers")
    assert spacy.load(tmp_path / "answers")(task)._.report.to_dict() == report.to_dict()


def test_mpnets_graph_gives_its_states_and_int8_stays_close():
    from transformers import MPNetConfig, MPNetModel

    torch.manual_seed(0)
    config = MPNetConfig(vocab_size=50, num_hidden_layers=2, initializer_range=0.05)
    network, ids = MPNetModel(config).eval(), torch.randint(3, 50, (3, 21))
    with torch.no_grad():
        expected = network(ids).last_hidden_state.flatten(0, 1).numpy()
        embeddings = network.embeddings(input_ids=ids)
        positions = network.encoder.compute_position_bias(embeddings[:1]).transpose(0, 1)
    inputs = {"embeddings": embeddings.numpy(), "position_scores": positions.numpy()}
    weights = {name: each.numpy() for name, each in network.state_dict().items()}
    for int8, error in ((False, 1e-4), (True, 0.1)):
        graph = build_graph(config.to_dict(), weights.get, int8).SerializeToString()
        assert np.abs(Session(graph).run(None, inputs)[0] - expected).mean() < error
