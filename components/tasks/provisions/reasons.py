"""A finding's or a change's reason, in one sentence."""

from collections.abc import Sequence

from ...doc.records.findings import ChangeKind
from ...doc.records.parts import Link
from ...doc.records.reasons import quoted
from ...logic.labels import Label

_NAMED, _WORDS = 3, 8
_OPENINGS = {
    ChangeKind.REWORDED: "Same meaning",
    ChangeKind.STRICTER: "It asks more or allows less",
    ChangeKind.LOOSER: "It asks less or allows more",
    ChangeKind.REVERSED: "It is turned around",
    ChangeKind.CHANGED: "The meaning differs",
}
_EDITED = "{} became {}", "{} was dropped", "{} was added"
_DIFFERING = "{} against {}", "only the first has {}", "only the second has {}"
_CLASHING = "{} clashes with {}", "{} cannot hold", "{} cannot hold"


def change_reason(kind: ChangeKind, links: Sequence[Link]) -> str:
    return _sentence(_OPENINGS[kind], links, _EDITED)


def overlap_reason(opening: str, links: Sequence[Link]) -> str:
    return _sentence(opening, links, _DIFFERING)


def conflict_reason(links: Sequence[Link]) -> str:
    clashing = [link for link in links if link.label is Label.CONTRADICTION]
    return _sentence("Both cannot hold", clashing, _CLASHING)


def _short(phrase: str) -> str:
    words = phrase.split()
    return quoted(" ".join(words if len(words) <= _WORDS else [*words[:5], "…", *words[-2:]]))


def _sentence(opening: str, links: Sequence[Link], wordings: tuple[str, str, str]) -> str:
    cited = [link for link in links if link.decisive] or links
    clauses = [
        wordings[0 if link.premise and link.hypothesis else 1 if link.premise else 2].format(
            *(_short(side.text) for side in (link.premise, link.hypothesis) if side)
        )
        for link in cited[:_NAMED]
    ]
    clauses += [f"and {len(cited) - _NAMED} more"] * (len(cited) > _NAMED)
    return f"{opening}: {'; '.join(clauses)}." if clauses else f"{opening}."
