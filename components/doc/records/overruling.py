"""Changing a verdict so that the links still imply it and it is still the largest score."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from ...logic.labels import Label
from ...logic.natlog.relations import IND, VERDICT, compose
from ...logic.natlog.search import rationale
from .explanation import Explanation
from .parts import Link, Reasoner, Scores


def moved(scores: Scores, source: Label, target: Label) -> Scores:
    """The scores, with one label's probability given to another."""
    if source is target:
        return scores
    return {**scores, source: 0.0, target: min(1.0, scores[target] + scores[source])}


def is_leading(scores: Scores, label: Label) -> bool:
    return all(scores[label] > score for other, score in scores.items() if other is not label)


def leading(scores: Scores, label: Label) -> Scores:
    """For a verdict that was forced: if another label leads, this one does, by a hair."""
    if is_leading(scores, label):
        return scores
    return {other: 0.34 if other is label else 0.33 for other in scores}


def replayed(links: Sequence[Link]) -> tuple[Link, ...]:
    """A proof's steps, with their states and rationale worked out afresh."""
    steps = [link.step for link in links if link.step]
    states = compose([step.projected for step in steps])
    return tuple(
        replace(link, decisive=decisive, step=replace(step, state=state))
        for link, step, state, decisive in zip(links, steps, states, rationale(states), strict=True)
    )


def withdraw(
    explanation: Explanation, doubted: Callable[[Link], bool] = lambda link: False
) -> Explanation:
    """Make the verdict neutral, by making contradictory and doubted links neutral."""
    chosen = [doubted(link) or link.label is Label.CONTRADICTION for link in explanation.links]
    if not any(chosen) and explanation.label is not Label.NEUTRAL:
        chosen = [
            link.decisive or not any(k.decisive for k in explanation.links)
            for link in explanation.links
        ]
    links = tuple(
        _neutral(link) if change else link
        for link, change in zip(explanation.links, chosen, strict=True)
    )
    if explanation.reasoner is Reasoner.NATLOG:
        links = replayed(links)
    else:
        links = tuple(replace(link, decisive=link.label is Label.NEUTRAL) for link in links)
    scores = moved(explanation.scores, explanation.label, Label.NEUTRAL)
    return replace(explanation, label=Label.NEUTRAL, scores=scores, links=links)


def _neutral(link: Link) -> Link:
    step = link.step and replace(link.step, relation=IND, projected=IND, working=None)
    scores = moved(link.scores, link.label, VERDICT[IND])
    return replace(link, label=VERDICT[IND], scores=scores, step=step)
