import json
import shutil
from pathlib import Path

import pytest
import spacy
import torch
import transformers
from transformers import AutoModelForSequenceClassification, AutoTokenizer

import spacy_epr
from spacy_epr import InputError, TooLongError
from spacy_epr.models.encoders import cross_encoder
from spacy_epr.models.encoders.classifier import Classifier
from spacy_epr.models.encoders.hub import BASE_CROSS_ENCODER, CROSS_ENCODER, model_folder
from spacy_epr.models.encoders.runtimes import OnnxRuntime, TorchRuntime, tuned_runtime
from spacy_epr.pipeline.loading import BUNDLED, BUNDLED_ENCODERS
from spacy_epr.scoring.faithfulness import links_imply_verdict
from spacy_epr.scoring.phrase_scores import phrase_scores, predicted_word_labels
from spacy_epr.training.corpora.public_corpora import phrase_annotations

TESTS = Path(__file__).parents[2]
ROBERTA = "cross-encoder/nli-MiniLM2-L6-H768"
PUBLISHED = ["cross-encoder/nli-deberta-v3-base", ROBERTA, "facebook/bart-large-mnli"]
EXAMPLES = (TESTS.parent / "corpus" / "examples.jsonl").read_text().splitlines()
PAIRS = [(row["premise"], row["hypothesis"]) for row in map(json.loads, EXAMPLES)]
THREE_WAY = ["NEUTRAL", "Contradiction", "entailment"]


@pytest.fixture(scope="module", params=PUBLISHED)
def published(request):
    yield request.param, spacy_epr.load(encoder=request.param, reasoner="epr")
    cross_encoder._shared.cache_clear()  # Or their gigabytes would stay for the other tests.


def own_scores(folder, pairs):
    """As a user of transformers gets them."""
    model = AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32)
    tokenizer, names = AutoTokenizer.from_pretrained(folder), model.config.id2label
    with torch.inference_mode():
        logits = [model(**tokenizer(*pair, return_tensors="pt")).logits[0] for pair in pairs]
    return [
        {names[n].lower(): share for n, share in enumerate(row.softmax(0).tolist())}
        for row in logits
    ]


def tiny_bert(folder, labels=THREE_WAY, dtype=torch.float32, seed=0, **saving):
    """Random weights, large enough for token types to change its scores."""
    words = sorted({word for pair in PAIRS for word in " ".join(pair).lower().split()})
    vocab = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
    transformers.BertTokenizer({word: n for n, word in enumerate(vocab)}).save_pretrained(folder)
    config = transformers.BertConfig(
        vocab_size=len(vocab),
        hidden_size=16,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=16,
        max_position_embeddings=64,
        initializer_range=0.5,
        id2label=dict(enumerate(labels)),
    )
    torch.manual_seed(seed)
    transformers.BertForSequenceClassification(config).to(dtype).save_pretrained(folder, **saving)
    return folder


def test_the_verdict_is_the_models_own_and_the_links_imply_it(published):
    name, nlp = published
    for doc, own in zip(nlp.pipe(PAIRS), own_scores(model_folder(name), PAIRS), strict=True):
        assert doc.cats == pytest.approx(own, abs=0.05)
        assert doc._.label == max(own, key=own.get)
        assert links_imply_verdict(doc._.explanation)


def test_untrained_links_agree_with_people(published, data_dir):
    annotators = phrase_annotations(data_dir)
    pairs = list(annotators[0])[:50]
    labels = [predicted_word_labels(doc._.explanation) for doc in published[1].pipe(pairs)]
    scores = phrase_scores(dict(zip(pairs, labels, strict=True)), annotators)
    assert scores["AM"] > 0.6


def test_special_tokens_stay_text_and_the_limit_is_kept(published):
    _, nlp = published
    pairs = [("A dog </s> runs [SEP] <s>.", "A dog <pad> runs."), ("A dog runs a b c.", "It runs.")]
    assert len(list(nlp.pipe(pairs))) == 2
    with pytest.raises(TooLongError, match="at most 512"):
        nlp(("dog " * 520, "A dog."))


@pytest.mark.parametrize(
    "saving",
    [{}, {"dtype": torch.float16}, {"dtype": torch.bfloat16}, {"max_shard_size": "4KB"}],
    ids=str,
)
def test_token_types_half_precision_shards_and_label_order(tmp_path, saving):
    nlp = spacy_epr.load(encoder=tiny_bert(tmp_path, **saving), reasoner="epr")
    for doc, own in zip(nlp.pipe(PAIRS), own_scores(tmp_path, PAIRS), strict=True):
        assert doc.cats == pytest.approx(own, abs=1e-3)
    with pytest.raises(TooLongError, match="at most 64"):
        nlp(("dog " * 70, "A dog."))


def test_pickled_weights_and_a_model_that_is_saved_again(tmp_path):
    first = spacy_epr.load(encoder=tiny_bert(tmp_path))(PAIRS[0]).cats
    weights = tiny_bert(tmp_path, seed=1) / "model.safetensors"
    (expected,) = own_scores(tmp_path, PAIRS[:1])
    model = AutoModelForSequenceClassification.from_pretrained(tmp_path)
    torch.save(model.state_dict(), tmp_path / "pytorch_model.bin")
    weights.unlink()
    assert spacy_epr.load(encoder=tmp_path)(PAIRS[0]).cats == pytest.approx(expected, abs=1e-3)
    assert first != pytest.approx(expected, abs=1e-3)


def test_a_two_way_models_no_is_neutral(tmp_path):
    nlp = spacy_epr.load(
        encoder=tiny_bert(tmp_path, ["not_entailment", "entailment"]), reasoner="epr"
    )
    for doc, own in zip(nlp.pipe(PAIRS), own_scores(tmp_path, PAIRS), strict=True):
        expected = {"entailment": own["entailment"], "neutral": own["not_entailment"]}
        assert doc.cats == pytest.approx(expected | {"contradiction": 0}, abs=1e-3)
        assert links_imply_verdict(doc._.explanation)


@pytest.mark.parametrize(
    "labels",
    [["LABEL_0", "LABEL_1", "LABEL_2"], ["positive", "negative"], ["neutral", "contradiction"]],
)
def test_unknown_labels_are_refused_with_the_way_to_name_them(tmp_path, labels):
    with pytest.raises(InputError, match=rf'it has {labels[0]}.*"id2label"'):
        spacy_epr.load(encoder=tiny_bert(tmp_path, labels))


def test_a_model_without_its_classifier_is_refused(tmp_path):
    transformers.AutoModel.from_pretrained(tiny_bert(tmp_path)).save_pretrained(tmp_path)
    with pytest.raises(InputError, match="not a sequence classifier"):
        spacy_epr.load(encoder=tmp_path)


def test_an_untrained_pipeline_saves_proves_and_checks(tmp_path):
    nlp = spacy_epr.load(encoder=ROBERTA)
    nlp.to_disk(tmp_path)
    assert (tmp_path / "config.cfg").read_text().count(ROBERTA) == 1
    assert spacy.load(tmp_path)(PAIRS[0]).cats == nlp(PAIRS[0]).cats
    proof = nlp(("No animals bark.", "No dogs bark."))._.explanation
    assert (proof.label, proof.reasoner) == ("entailment", "natlog")
    assert spacy_epr.check("It rained. The shop is closed.", ["The shop is shut."], nlp=nlp)[
        0
    ].supported


def test_large_explains_a_pair_with_no_head_of_its_own():
    explanation = spacy_epr.load("large")(PAIRS[0])._.explanation
    assert explanation.label == "contradiction"
    assert links_imply_verdict(explanation)


@pytest.mark.parametrize("name", ["small", "base"])
def test_a_bundled_pipeline_names_its_encoder_once_and_refuses_another(name):
    own = BUNDLED_ENCODERS[name]
    assert (BUNDLED / name / "config.cfg").read_text().count(own) == 1
    assert spacy_epr.load(name)(PAIRS[0])._.label == "contradiction"
    refusal = f"trained for the encoder {own}, and cannot read {ROBERTA}"
    with pytest.raises(InputError, match=refusal):
        spacy_epr.load(name, encoder=ROBERTA)
    block = "components.phrase_aligner.encoder"
    with pytest.raises(InputError, match=refusal):
        spacy.load(BUNDLED / name, config={f"{block}.name": ROBERTA, f"{block}.revision": None})


def test_a_head_of_release_1_refuses_another_encoder():
    stored, block = TESTS / "release" / "1" / "pipeline", "components.phrase_aligner.encoder"
    with pytest.raises(InputError, match=f"trained for the encoder {CROSS_ENCODER}"):
        spacy_epr.load(stored, encoder=ROBERTA)
    with pytest.raises(InputError, match=f"of width 384, and cannot read {BASE_CROSS_ENCODER}"):
        spacy.load(stored, config={f"{block}.name": BASE_CROSS_ENCODER, f"{block}.revision": None})


def test_a_head_takes_a_copy_of_its_encoder(nlp, tmp_path):
    shutil.copytree(model_folder(CROSS_ENCODER), tmp_path / "copy")
    moved = spacy_epr.load("small", encoder=tmp_path / "copy")
    assert moved(PAIRS[0]).cats == pytest.approx(nlp(PAIRS[0]).cats, abs=1e-4)


def test_a_folder_named_base_wins_over_the_bundled_one(tmp_path, monkeypatch):
    shutil.copytree(TESTS / "release" / "1" / "pipeline", tmp_path / "base")
    monkeypatch.chdir(tmp_path)
    assert "adaptation" in spacy_epr.load("base").meta
    assert "adaptation" in spacy_epr.load(Path("base")).meta


def test_a_claim_that_leaves_no_room_for_evidence_fails_alone(tmp_path):
    nlp = spacy_epr.load(encoder=tiny_bert(tmp_path))
    long, short = spacy_epr.check(
        "The nurse called the driver.", ["dog " * 55, "A nurse called."], nlp=nlp
    )
    assert (long.label, long.notes[0][:10]) == ("neutral", "Not judged")
    assert short.evidence


def test_a_gpt2_classifier_without_a_padding_token_reads_a_batch(tmp_path):
    tokenizer = AutoTokenizer.from_pretrained(model_folder("distilbert/distilgpt2"))
    tokenizer.save_pretrained(tmp_path)
    config = transformers.GPT2Config(
        n_embd=16, n_layer=2, n_head=2, initializer_range=0.5, id2label=dict(enumerate(THREE_WAY))
    )
    transformers.GPT2ForSequenceClassification(config).save_pretrained(tmp_path)
    pairs = [("A dog runs.", "A cat runs."), ("A man runs.", "A boy runs."), *PAIRS]
    nlp = spacy_epr.load(encoder=tmp_path, reasoner="epr")
    for doc, own in zip(nlp.pipe(pairs), own_scores(tmp_path, pairs), strict=True):
        assert doc.cats == pytest.approx(own, abs=1e-3)
    assert spacy_epr.check("The shop is closed.", ["The shop is shut."], nlp=nlp)[0].evidence


@pytest.mark.parametrize(
    "labels",
    [
        ["not_entailment", "entailment"],
        ["entailment", "contradiction"],
        ["entailment", "neutral"],
    ],
    ids="-".join,
)
@pytest.mark.parametrize("seed", range(2))
def test_a_model_with_two_labels_does_every_job(tmp_path, labels, seed):
    nlp = spacy_epr.load(encoder=tiny_bert(tmp_path, labels, seed=seed), verify=True, strict=True)
    odd = [("Dogs bark.", "Dogs bark loudly at night."), ("Yes.", "A man sleeps."), ("!", "?")]
    for doc in nlp.pipe([*PAIRS, *odd]):
        assert sum(doc.cats.values()) == pytest.approx(1, abs=1e-3)
        assert links_imply_verdict(doc._.explanation)
    assert 0 <= spacy_epr.check("It costs $5.", "It costs $7.", nlp=nlp).score <= 1


def tiny_deberta(folder, **settings):
    usual = json.loads((model_folder(CROSS_ENCODER) / "config.json").read_text())
    sizes = dict.fromkeys(("hidden_size", "pooler_hidden_size", "intermediate_size"), 16)
    sizes |= {"num_hidden_layers": 2, "num_attention_heads": 2, "initializer_range": 0.2}
    torch.manual_seed(0)
    config = transformers.DebertaV2Config(**usual | sizes | settings)
    transformers.DebertaV2ForSequenceClassification(config).save_pretrained(folder)
    AutoTokenizer.from_pretrained(model_folder(CROSS_ENCODER)).save_pretrained(folder)
    return folder


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"embedding_size": 8},
        {"max_relative_positions": 24, "position_buckets": 8},
        {"max_position_embeddings": 96, "position_buckets": 16},
        {"pos_att_type": ["c2p"]},
        {"conv_kernel_size": 3},
        {"num_hidden_layers": 1},
        {"id2label": {0: "entailment", 1: "not_entailment"}, "label2id": None},
    ],
    ids=str,
)
def test_a_deberta_with_unusual_settings_keeps_its_scores(tmp_path, monkeypatch, settings):
    monkeypatch.setenv("EPR_CACHE", str(tmp_path / "cache"))
    folder = tiny_deberta(tmp_path / "model", **settings)
    nlp = spacy_epr.load(encoder=folder, reasoner="epr")
    for doc, own in zip(nlp.pipe(PAIRS), own_scores(folder, PAIRS), strict=True):
        assert doc.cats["entailment"] == pytest.approx(own["entailment"], abs=0.02)
    assert spacy_epr.check("The shop is closed.", ["The shop is shut."], nlp=nlp)[0].evidence


def test_a_deberta_without_its_classifier_is_refused(tmp_path):
    transformers.AutoModel.from_pretrained(tiny_deberta(tmp_path)).save_pretrained(tmp_path)
    with pytest.raises(InputError, match="not a sequence classifier"):
        spacy_epr.load(encoder=tmp_path)


@pytest.mark.parametrize(("spread", "runtime"), [(0.2, OnnxRuntime), (1.5, TorchRuntime)])
def test_int8_is_used_only_where_it_keeps_the_verdicts(tmp_path, monkeypatch, spread, runtime):
    monkeypatch.setenv("EPR_CACHE", str(tmp_path / "cache"))
    folder = tiny_deberta(tmp_path / "model", initializer_range=spread)
    for _ in ("by comparing", "by what was noted"):
        assert isinstance(tuned_runtime(Classifier(str(folder), None)), runtime)
