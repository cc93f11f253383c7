"""The trainer of `natlog_reasoner`, with the paper's four knowledge rules."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from statistics import fmean

import numpy as np
from spacy.tokens import Span
from spacy.util import registry

from ..doc.storage import span_group
from ..logic.natlog.policy_gradient import PolicyGradient
from ..logic.natlog.relations import JoinTable
from ..logic.natlog.rewards import Executor, Rule, target_of
from ..pipeline.pairs.natlog_reasoner import Episode
from ..proofs.proof_records import Table
from .corpora.wordnet import Senses, senses

_WORDNET_PARTS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}

Words = tuple[tuple[str, str | None], ...]  # each word's lemma, and its part of speech in WordNet


def fired_rules(premise: Span, hypothesis: Span, wordnet: Path) -> frozenset[Rule]:
    """The rules that fire on two aligned phrases. An empty span is a sub-phrase of any other."""
    return _fired(wordnet, _words(premise), _words(hypothesis))


def _words(phrase: Span) -> Words:
    return tuple(
        ((token.lemma_ or token.text).lower(), _WORDNET_PARTS.get(token.pos_))
        for token in phrase
        if not (token.is_punct or token.is_space)
    )


@lru_cache(maxsize=200_000)
def _fired(folder: Path, premise: Words, hypothesis: Words) -> frozenset[Rule]:
    dropped, added = _lacking(premise, hypothesis), _lacking(hypothesis, premise)
    # A word on both sides is no evidence, though one of its senses may lie above another.
    before, after = _all_senses(folder, dropped), _all_senses(folder, added)
    fired = {
        Rule.EQUIVALENCE: not added,
        Rule.FORWARD: not added or not after.own.isdisjoint(before.hypernyms),
        Rule.REVERSE: (added and not dropped) or not before.own.isdisjoint(after.hypernyms),
        Rule.ALTERNATION: not after.own.isdisjoint(before.antonyms),
    }
    return frozenset(rule for rule in Rule if fired[rule])


def _lacking(words: Words, others: Words) -> Words:
    lemmas = {lemma for lemma, _ in others}
    return tuple(word for word in words if word[0] not in lemmas)


def _all_senses(folder: Path, words: Words) -> Senses:
    found = [senses(folder, lemma, part) for lemma, part in words if part]
    return Senses(
        frozenset().union(*(one.own for one in found)),
        frozenset().union(*(one.hypernyms for one in found)),
        frozenset().union(*(one.antonyms for one in found)),
    )


# In a reference Doc's spans["sides"].attrs: the relation that the proof must end in, if known.
GOLD_RELATION = "relation"


class PolicyTrainer:
    def __init__(
        self, objective: PolicyGradient, wordnet: Path, propose_unaligned: bool = True
    ) -> None:
        self._objective = objective
        self._wordnet = wordnet
        self._propose_unaligned = propose_unaligned
        self.statistics = objective.statistics

    def __call__(self, episodes: Sequence[Episode], table: JoinTable) -> tuple[float, list[Table]]:
        """The mean loss of a pair, and its gradient at each episode's logits."""
        results = [self._learn(episode, table) for episode in episodes]
        losses, gradients = zip(*results, strict=True)
        return fmean(losses), [gradient / len(episodes) for gradient in gradients]

    def _learn(self, episode: Episode, table: JoinTable) -> tuple[float, Table]:
        route, gold = episode.plan.routes[0], episode.example.reference
        target = target_of(gold.cats, span_group(gold, "sides").attrs.get(GOLD_RELATION))
        executor = Executor([move.contexts for move in route], target, table)
        order = [move.edit for move in route]
        knowledge = [self._knowledge(episode, row) for row in order]
        loss, in_route_order = self._objective(episode.probabilities[order], executor, knowledge)
        gradient = np.empty_like(in_route_order)
        gradient[order] = in_route_order
        return loss, gradient

    def _knowledge(self, episode: Episode, row: int) -> frozenset[Rule]:
        edit, doc = episode.plan.edits[row], episode.example.predicted
        if edit.exact is not None or not self._objective.uses_knowledge:
            return frozenset()
        if not (edit.premise or self._propose_unaligned):
            return frozenset()
        premise, hypothesis = (doc[s.start : s.stop] for s in (edit.premise, edit.hypothesis))
        return fired_rules(premise, hypothesis, self._wordnet)


@registry.misc("spacy_epr.PolicyTrainer.v1")
def create_policy_trainer(
    knowledge_driven: bool = True,
    answer_driven: bool = True,
    rules: Sequence[str] = tuple(Rule),
    wordnet: str = "assets/wordnet",
    discount: float = 0.5,
    exploration: float = 0.2,
    rounds: int = 3,
    sampled_weight: float = 0.5,
    seed: int = 0,
    propose_unaligned: bool = True,
    answer_candidates: int | None = None,
    samples: int = 1,
) -> PolicyTrainer:
    """Make the trainer. Defaults are the paper's, except two that suit edits.

    Those are `propose_unaligned` and `answer_candidates`.
    """
    objective = PolicyGradient(
        rules=rules if knowledge_driven else (),
        answer_driven=answer_driven,
        discount=discount,
        exploration=exploration,
        rounds=rounds,
        sampled_weight=sampled_weight,
        seed=seed,
        answer_candidates=answer_candidates,
        samples=samples,
    )
    return PolicyTrainer(objective, Path(wordnet), propose_unaligned)
