import pytest
import torch

from spacy_epr.errors import TooLongError
from spacy_epr.logic.natlog.relations import COV, NEG, RELATIONS
from spacy_epr.models.encoders.hub import MINILM, model_folder
from spacy_epr.papers.natlog.pair_pieces import PairPieces, PairWords
from spacy_epr.papers.natlog.pair_transformer import Attention, ChunkRelations, PairTransformer

CPU = torch.device("cpu")
CHUNKS = [range(2), range(2, 3), range(3, 5)]


@pytest.fixture(scope="module", params=["distilbert/distilgpt2", MINILM])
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
def test_every_chunk_reads_the_premise_and_no_padding(parts, attention):
    text = "the kid likes table tennis"
    [alone] = logits(parts, attention, text)
    padded, _ = logits(parts, attention, text, f"{text} and a good many other games")
    [other] = logits(parts, attention, text, premise="the child hates sports")
    torch.testing.assert_close(padded, alone, atol=1e-2, rtol=1e-3)
    assert ((other - alone).abs().amax(dim=1) > 1e-2).all()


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
