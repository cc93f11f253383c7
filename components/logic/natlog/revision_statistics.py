"""What introspective revision did at the start and at the end of training: Tables 4 and 5."""

from collections import Counter, deque
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from .relations import RELATIONS
from .revision import Change

STATISTICS_FORMAT = 1


class Outcome(NamedTuple):
    """One pair's revision. `reached` says whether the final program ends in the target."""

    proposals: Sequence[Change]
    by_knowledge: Sequence[Change]
    by_answer: Sequence[Change]
    reached: bool


class RevisionStatistics:
    """Summarises the first `window` pairs of training and the latest `window`."""

    def __init__(self, window: int = 2000) -> None:
        self._window = window
        self._start: dict[str, Any] | None = None
        self._latest: deque[Outcome] = deque(maxlen=window)

    def add(self, outcome: Outcome) -> None:
        self._latest.append(outcome)
        if self._start is None and len(self._latest) == self._window:
            self._start = _summary(self._latest)

    def restore(self, saved: Mapping[str, Any]) -> None:
        """Keep an earlier `to_dict()`'s start, for a run that continues from a checkpoint."""
        if saved.get("start", {}).get("pairs") == self._window:
            self._start = dict(saved["start"])

    def to_dict(self) -> dict[str, Any]:
        end = _summary(self._latest)
        return {"format": STATISTICS_FORMAT, "start": self._start or end, "end": end}


def _summary(outcomes: Collection[Outcome]) -> dict[str, Any]:
    """Summarise revisions. `revised` is a share of all pairs, the next four of the revised ones."""
    revised = [one for one in outcomes if one.by_knowledge or one.by_answer]

    def share(count: int) -> float | None:
        return count / len(revised) if revised else None

    def per_pair(changes: Sequence[Sequence[Change]]) -> dict[str, float]:
        counts = Counter(change.relation for some in changes for change in some)
        return {relation.value: counts[relation] / (len(outcomes) or 1) for relation in RELATIONS}

    return {
        "pairs": len(outcomes),
        "revised": len(revised) / (len(outcomes) or 1),
        "knowledge_only": share(sum(not one.by_answer for one in revised)),
        "answer_only": share(sum(not one.by_knowledge for one in revised)),
        "both": share(sum(bool(one.by_knowledge and one.by_answer) for one in revised)),
        "success": share(sum(one.reached for one in revised)),
        "proposed": per_pair([one.proposals for one in outcomes]),
        "by_knowledge": per_pair([one.by_knowledge for one in outcomes]),
        "by_answer": per_pair([one.by_answer for one in outcomes]),
    }
