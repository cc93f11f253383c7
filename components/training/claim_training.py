"""Training a claim head from claims' labels, and from the words that people marked."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import torch
from spacy.language import Language
from torch import Tensor, nn
from tqdm import tqdm

from ..doc.claim import Claim, ClaimKind
from ..logic.epr.induction import induce_from_words, pooled_scores
from ..logic.epr.supervision import label_loss
from ..logic.labels import LABELS, Label
from ..models.encoders.cross_encoder import CrossEncoder
from ..models.heads.claim_head import ANY_ENCODER, COMPONENTS, ClaimHead
from ..models.parser import PARSER, shared_parser
from ..pipeline.batching import batches
from ..pipeline.claims.cases import judge_of
from ..pipeline.claims.readers import Reader
from ..pipeline.claims.weighing import describe
from ..pipeline.claims.word_facts import undecided
from ..pipeline.loading import load
from ..reading.terms import find_words
from .corpora.claim_mix import LabelledClaim, claim_mix, labelled_claims
from .features import keep_features
from .fitting import fit

# Each corpus's supported and unsupported claims get this share of the batches; the default is 1.
_SHARES = {
    **dict.fromkeys(("wice", "corruptions"), 0.7),
    **dict.fromkeys(("rules", "manuals", "sgd_values"), 0.3),
    **dict.fromkeys("templates layouts situations mnli infotabs checkcovid condaqa".split(), 0.15),
    **dict.fromkeys(("contexts", "tools", "sgd_actions", "copies"), 0.15),
}
# None of these claims is supported, so they count less for the verdict than for the marks.
_VERDICT_WEIGHTS = {"wice_words": 0.5}
# Corpora in which shared words are no sign of truth. The head for any encoder is not trained on
# them.
_REWORDED = (
    "rules manuals contexts situations tools sgd_actions infotabs checkcovid condaqa".split()
)
_STEPS, _BATCH_CLAIMS, _LEARNING_RATE = 800, 256, 0.01
_MARK_WEIGHT = 3
_FACT_DECAY, _STATE_DECAY, _MARK_STATE_DECAY = 0.005, 0.03, 0.005
_LEAST_FACT_SCALE = 0.2
_BASIS_CLAIMS, _READ_CLAIMS = 2000, 64


class ClaimExample(NamedTuple):
    """A claim's training tensors, with a row for each word. `states` are in half precision."""

    claim: LabelledClaim
    facts: Tensor
    states: Tensor
    marked: Tensor

    def scores(self, head: ClaimHead) -> dict[Label, float]:
        return pooled_scores(head.judge(self.facts.numpy(), self.states.float().numpy())[0])


def read_mix(
    pipeline: str, data: Path, written: Path, features: Path, limit: int
) -> tuple[Language, CrossEncoder, list[LabelledClaim], list[ClaimExample]]:
    """The pipeline for answers, its encoder, the mix's claims, and those that it can read."""
    nlp = load(pipeline, task="check")
    keep_features(nlp, features)
    judge = judge_of(nlp)
    encoder = judge.encoder
    assert encoder is not None
    claims = list(labelled_claims(nlp, claim_mix(data, written, shared_parser(PARSER), limit)))
    examples = claim_examples(judge.reader, tqdm(claims, f"Reading with {pipeline}", unit="claim"))
    return nlp, encoder, claims, list(examples)


def is_for_head(claim: Claim) -> bool:
    return claim.kind is ClaimKind.SENTENCE and not claim.absences


def claim_examples(reader: Reader, claims: Iterable[LabelledClaim]) -> Iterator[ClaimExample]:
    """Encode claims as training examples. With a feature store attached, each is encoded once."""
    sentences = (each for each in claims if is_for_head(each.case.claim))
    for batch in batches(sentences, _READ_CLAIMS):
        cases = [each.case for each in batch]
        for each, described in zip(batch, describe(reader, cases), strict=True):
            if described is not None:
                reading = each.case.claim.reading
                places = (reading.extent(w.start, w.end) for w in find_words(reading.text))
                marked = torch.tensor([bool(at and each.marks(*at)) for at in places])
                states = torch.tensor(described.states).half()
                yield ClaimExample(each, torch.tensor(described.facts), states, marked)


def train_claim_head(
    examples: Sequence[ClaimExample], encoder: str, width: int, seed: int = 0
) -> ClaimHead:
    """Train a claim head. With `width` 0 it reads no encoder states."""
    torch.manual_seed(seed)
    head = ClaimHead(examples[0].facts.shape[1], width, encoder)
    _fit_inputs(head, examples)
    words = [head.project(example.states.float()) for example in examples]
    classes = [(example.claim.text.corpus, example.claim.supported) for example in examples]
    sizes = Counter(classes)
    chances = torch.tensor([_SHARES.get(each[0], 1) / sizes[each] for each in classes])
    fit(
        torch.optim.Adam(head.parameters(), _LEARNING_RATE),
        [torch.multinomial(chances, _BATCH_CLAIMS, True).tolist() for _ in range(_STEPS)],
        lambda batch: (
            _loss(head, [examples[n] for n in batch], [words[n] for n in batch]) + _decay(head)
        ),
    )
    return head


def train_head_for_any(examples: Sequence[ClaimExample], seed: int = 0) -> ClaimHead:
    """Train the head that serves any encoder, and so reads no states.

    It also learns without the encoder's verdicts, or it would trust a weak encoder as it does ours.
    """
    kept = (each for each in examples if each.claim.text.corpus not in _REWORDED)
    stateless = [each._replace(states=each.states[:, :0].clone()) for each in kept]
    unaided = [e._replace(facts=torch.tensor(undecided(e.facts.numpy()))) for e in stateless]
    return train_claim_head([*stateless, *unaided], ANY_ENCODER, 0, seed)


def _fit_inputs(head: ClaimHead, examples: Sequence[ClaimExample]) -> None:
    facts = torch.cat([example.facts for example in examples])
    head.fact_mean, head.fact_scale = (
        facts.mean(dim=0),
        facts.std(dim=0).clamp(min=_LEAST_FACT_SCALE),
    )
    if not head.basis.numel():
        return
    sample = examples[:: max(1, len(examples) // _BASIS_CLAIMS)]
    states = torch.cat([example.states for example in sample]).float()
    states = nn.functional.layer_norm(states, states.shape[-1:])
    head.state_mean = states.mean(dim=0)
    for layer, centred in enumerate((states - head.state_mean).unbind(dim=1)):
        variances, directions = torch.linalg.eigh(centred.T @ centred / len(centred))
        # Whitened half way, so that weight decay still favours the strong components.
        spread = variances[-COMPONENTS:].clamp(min=1e-6).sqrt()
        head.basis[layer] = directions[:, -COMPONENTS:] / (spread * spread.mean()).sqrt()


def claim_outputs(
    head: ClaimHead, facts: Sequence[Tensor], words: Sequence[Tensor]
) -> tuple[Tensor, Tensor]:
    """Each claim's log-probabilities, and each word's doubt."""
    lengths = torch.tensor([len(each) for each in words])
    means = torch.stack([each.mean(dim=0) for each in words])
    log_odds, doubts = head(
        torch.cat(list(facts)), torch.cat(list(words)), means.repeat_interleave(lengths, dim=0)
    )
    return induce_from_words(log_odds, lengths.tolist()), doubts


def _loss(head: ClaimHead, batch: Sequence[ClaimExample], words: Sequence[Tensor]) -> Tensor:
    lengths = torch.tensor([len(each) for each in words])
    log_probs, doubts = claim_outputs(head, [each.facts for each in batch], words)
    allowed = torch.tensor([[k in each.claim.gold.verdicts for k in LABELS] for each in batch])
    weights = torch.tensor([_VERDICT_WEIGHTS.get(each.claim.text.corpus, 1.0) for each in batch])
    verdict_loss = (weights * label_loss(log_probs, allowed)).mean()

    marked = torch.cat([each.marked for each in batch]).float()
    counted = torch.tensor([bool(each.marked.any()) for each in batch]) / lengths
    mark_loss = nn.functional.binary_cross_entropy_with_logits(
        doubts, marked, counted.repeat_interleave(lengths), reduction="sum"
    )
    return verdict_loss + _MARK_WEIGHT * mark_loss / len(batch)


def _decay(head: ClaimHead) -> Tensor:
    by_word = head.by_word.weight.square().sum(dim=1)
    facts = head.hidden.weight.square().sum() + head.by_facts.weight.square().sum()
    states = by_word[:2].sum() + head.by_claim.weight.square().sum()
    return _FACT_DECAY * facts + _STATE_DECAY * states + _MARK_STATE_DECAY * by_word[2]
