"""The CPU and the GPU agree. With `pytest -s`, each test prints the difference that it saw."""

import copy
from contextlib import contextmanager

import numpy as np
import pytest
import torch
from thinc.api import fix_random_seed, require_cpu, to_numpy
from thinc.compat import has_cupy_gpu

import spacy_epr
from spacy_epr.logic.epr.induction import LinkBatch, fuzzy_induction
from spacy_epr.models.encoders.hub import MINILM
from spacy_epr.models.encoders.sentence_encoder import shared_sentence_encoder
from spacy_epr.papers.thesis.thesis_corpus import labelled_pairs
from spacy_epr.papers.thesis.thesis_model import (
    EMPTY,
    HeuristicMatcher,
    build_heuristic_matching,
    build_phrase_embeddings,
)
from spacy_epr.training.corpora.shards import parsing_pipeline
from spacy_epr.training.device import use_device

pytestmark = pytest.mark.skipif(not has_cupy_gpu, reason="needs a GPU and CuPy")

PAIRS = [
    ("Several men pull in a fishing net.", "One man holds the net."),
    ("People are shopping for fruit.", "People are shopping for fruit in the market."),
    ("A man is playing fetch with two brown dogs.", "The dogs are asleep."),
]


@contextmanager
def on_gpu():
    use_device(0)
    try:
        yield
    finally:
        require_cpu()


def difference(what, cpu, gpu):
    relative = np.linalg.norm(gpu - cpu) / np.linalg.norm(cpu)
    print(f"\n{what}: relative difference {relative:.1e}")
    return relative


def gradients(modules):
    found = [p.grad for module in modules for p in module.parameters() if p.grad is not None]
    return torch.cat([gradient.flatten() for gradient in found]).cpu().numpy()


def test_the_matcher_and_the_induction_agree_by_themselves():
    torch.manual_seed(0)
    matcher, phrases = HeuristicMatcher(768), torch.randn(6, 768)
    links = torch.tensor([[0, 1], [EMPTY, 2], [3, 4], [5, EMPTY]])

    def passes(device):
        module = copy.deepcopy(matcher).to(device)
        logits = module(phrases.to(device), links.to(device))
        batch = LinkBatch.pad(logits.cpu(), [[True, False], [True, False]])
        log_probs = fuzzy_induction(*batch)
        log_probs[:, 0].sum().backward()
        return log_probs.detach().numpy(), gradients([module])

    (cpu_output, cpu_gradient), (gpu_output, gpu_gradient) = passes("cpu"), passes("cuda")
    assert difference("matcher, forward", cpu_output, gpu_output) < 1e-5
    assert difference("matcher, backward", cpu_gradient, gpu_gradient) < 1e-4


@pytest.mark.parametrize(("mixed_precision", "tolerance"), [(False, 1e-3), (True, 5e-2)])
def test_the_fine_tuned_model_agrees(mixed_precision, tolerance):
    nlp = parsing_pipeline()
    nlp.add_pipe("phrase_chunker")
    encoder = {"@misc": "spacy_epr.SentenceEncoder.v1", "name": MINILM}
    nlp.add_pipe("phrase_aligner", config={"encoder": encoder})
    docs = list(nlp.pipe(PAIRS))

    def passes():
        encoder = shared_sentence_encoder(MINILM)
        embed = build_phrase_embeddings(encoder, "concat", True, mixed_precision)
        fix_random_seed(0)
        model = build_heuristic_matching(embed).initialize()
        transformer = embed.layers[0].transformer
        transformer.eval().train = lambda mode=True: transformer  # devices draw other dropouts
        logits, backprop = model.begin_update(docs)
        backprop(model.ops.asarray2f(np.tile([0.01, -0.01, 0], (len(logits), 1))))
        return to_numpy(logits), gradients([transformer])

    cpu_output, cpu_gradient = passes()
    with on_gpu():
        gpu_output, gpu_gradient = passes()
    name = f"fine-tuned, mixed precision {mixed_precision}"
    assert difference(f"{name}, forward", cpu_output, gpu_output) < tolerance
    assert difference(f"{name}, backward", cpu_gradient, gpu_gradient) < tolerance


def test_the_bundled_pipeline_gives_the_same_verdicts(data_dir):
    pairs = [pair for pair, _ in labelled_pairs(data_dir, "snli_dev", 500)]

    def scores():
        docs = spacy_epr.load(tuned=False).pipe(pairs)
        return np.array([list(doc.cats.values()) for doc in docs])

    cpu = scores()
    with on_gpu():
        gpu = scores()
    same = (cpu.argmax(axis=1) == gpu.argmax(axis=1)).sum()
    print(f"\nthe same verdict for {same} of {len(pairs)} pairs")
    difference("bundled pipeline's scores", cpu, gpu)
    assert same == len(pairs)
