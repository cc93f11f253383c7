import pytest
import torch

from spacy_epr import TooLongError
from spacy_epr.logic.natlog.relations import COV, NEG, RELATIONS
from spacy_epr.models.encoders.hub import MINILM, model_folder
from spacy_epr.papers.natlog.pair_pieces import PREMISE, PairPieces, PairWords
from spacy_epr.papers.natlog.pair_transformer import (
    Attention,
    ChunkRelations,
    PairClassifier,
    PairTransformer,
)

CPU = torch.device("cpu")
GPT2, ROBERTA = "distilbert/distilgpt2", "cross-encoder/nli-MiniLM2-L6-H768"
CHUNKS = [range(2), range(2, 3), range(3, 5)]


@pytest.fixture(scope="module", params=[GPT2, MINILM, ROBERTA])
def parts(request):
    folder = model_folder(request.param)
    model = ChunkRelations(PairTransformer(folder, Attention.CAUSAL)).eval()
    torch.manual_seed(0)
    torch.nn.init.normal_(model.head[-1].weight)
    return model, PairPieces(folder, model.encoder.max_pieces)


def logits(parts, attention, *hypotheses, premise="the child loves sports"):
    model, pieces = parts
    model.encoder.attention = attention
    pairs = [PairWords(premise.split(), text.split(), CHUNKS) for text in hypotheses]
    with torch.no_grad():
        return model(pieces.batch(pairs, CPU)).reshape(len(pairs), len(CHUNKS), -1)


@pytest.mark.parametrize(
    ("attention", "affected"),
    [
        (Attention.CAUSAL, [False, True, True]),
        (Attention.MASKED, [False, True, False]),
        (Attention.BIDIRECTIONAL, [True, True, True]),
    ],
)
def test_which_chunks_see_a_change_in_the_middle_one(parts, attention, affected):
    a, b = logits(parts, attention, "the kid likes table tennis", "the kid hates table tennis")
    assert ((a - b).abs().amax(dim=1) > 1e-3).tolist() == affected


@pytest.mark.parametrize("attention", Attention)
def test_every_chunk_reads_the_premise_and_no_other_pair(parts, attention):
    text = "the kid likes table tennis"
    [alone] = logits(parts, attention, text)
    padded, _ = logits(parts, attention, text, f"{text} and a good many other games")
    [other] = logits(parts, attention, text, premise="the child hates sports")
    torch.testing.assert_close(padded, alone, atol=1e-2, rtol=1e-3)
    assert ((other - alone).abs().amax(dim=1) > 1e-2).all()


def varied_pairs(count):
    words = "some small dogs ran home across the wet fields at dusk".split()
    return [
        PairWords(words[: 1 + n % 11], words[n % 7 :], tags=[n % 3] * (12 + n % 11 - n % 7))
        for n in range(count)
    ]


def test_pairs_that_share_a_row_have_the_states_of_the_plain_transformer(parts):
    model, pieces = parts
    encoder, batch = model.encoder, pieces.batch(varied_pairs(20), CPU)
    is_gpt2 = encoder.transformer.config.model_type == "gpt2"
    encoder.attention = Attention.CAUSAL if is_gpt2 else Attention.BIDIRECTIONAL
    assert 1 < len(batch.ids) < 10
    with torch.no_grad():
        states = encoder(batch)
        for row, first, last in batch.pairs:
            own = (row, None, slice(first, last + 1))
            has_types = getattr(encoder.transformer.config, "type_vocab_size", 0) > 1
            types = {"token_type_ids": (batch.segments[own] != PREMISE).long()} if has_types else {}
            plain = encoder.transformer(batch.ids[own], **types).last_hidden_state
            torch.testing.assert_close(states[own], plain, atol=1e-3, rtol=1e-3)


@pytest.mark.parametrize("tag_count", [0, 3])
@pytest.mark.parametrize("attention", [Attention.CAUSAL, Attention.BIDIRECTIONAL])
def test_the_classifier_gives_a_pair_the_same_scores_in_any_batch(parts, attention, tag_count):
    model, pieces = parts
    model.encoder.attention = attention
    classifier, pairs = PairClassifier(model.encoder, tag_count).eval(), varied_pairs(12)
    with torch.no_grad():
        alone = torch.cat([classifier(pieces.batch([pair], CPU)) for pair in pairs])
        together = classifier(pieces.batch(pairs, CPU))
    torch.testing.assert_close(together, alone, atol=1e-3, rtol=1e-3)


def test_marked_sides_give_gpt2_a_start_token_and_segment_ids():
    folder, pair = model_folder(GPT2), PairWords(["dogs", "ran"], ["animals", "ran"])
    plain, marked = (PairPieces(folder, 99, start).batch([pair], CPU) for start in (False, True))
    end = plain.ids[0, -1].item()
    assert marked.ids.tolist() == [[end, *plain.ids[0].tolist()]]
    encoder = PairTransformer(folder, Attention.CAUSAL, segment_ids=True).eval()
    with torch.no_grad():
        expected = encoder.transformer(marked.ids, token_type_ids=torch.tensor([[0] * 4 + [1] * 3]))
        torch.testing.assert_close(encoder(marked), expected.last_hidden_state)


def test_a_standardized_head_starts_open_to_every_relation_and_tells_chunks_apart(parts):
    torch.manual_seed(0)
    plain, pieces = parts
    model = ChunkRelations(plain.encoder, standardize=True)
    model.norm.train()
    pairs = [pair._replace(chunks=CHUNKS) for pair in varied_pairs(16)]
    with torch.no_grad():
        policy = model(pieces.batch(pairs, CPU)).softmax(dim=1)[:, ~model.unused]
        lone = model(pieces.batch([pairs[0]._replace(chunks=CHUNKS[:1])], CPU))
    assert policy.min() > 0.05
    assert (policy.std(dim=0) > 0.01).all()
    assert lone.isfinite().all()


def test_negation_and_cover_are_never_chosen(parts):
    policy = logits(parts, Attention.CAUSAL, "the kid likes table tennis").softmax(dim=2)
    assert not policy[..., [RELATIONS.index(NEG), RELATIONS.index(COV)]].any()


def test_chunks_span_their_words_pieces(parts):
    words = ["<|endoftext|>[SEP]", "\u200b", "dog"]
    batch = parts[1].batch([PairWords(["a"], words, [range(i, i + 1) for i in range(3)])], CPU)
    special, invisible, dog = (batch.ids[0, a : b + 1].tolist() for _, a, b in batch.chunks)
    closing = batch.ids[0, -1].item()
    assert closing not in special and invisible and len(dog) == 1


def test_a_long_pair_is_refused(parts):
    with pytest.raises(TooLongError, match="word pieces"):
        parts[1].batch([PairWords(["dog"] * 1100, ["cat"])], CPU)
