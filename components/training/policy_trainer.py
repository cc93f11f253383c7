"""The trainer of `natlog_reasoner`, whichever relation model it has."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
from spacy.util import registry

from ..logic.natlog.policy_gradient import PolicyGradient
from ..logic.natlog.relations import JoinTable
from ..logic.natlog.rewards import Executor, Rule, target_of
from ..pair import span_group
from ..pipeline.natlog_reasoner import Episode, Table
from .proposals import fired_rules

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
    """The defaults are the paper's, but `propose_unaligned` and `answer_candidates` suit edits."""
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
