"""From scores to labels: the verdict, the label that each link shows, and the links cited."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

from ..labels import FAULTS, Label, implied_label

LogScores = Mapping[Label, float]

_NO_CONTRADICTION = (Label.ENTAILMENT, Label.NEUTRAL)
_COMPATIBLE = {
    Label.ENTAILMENT: (Label.ENTAILMENT,),
    Label.NEUTRAL: _NO_CONTRADICTION,
    Label.CONTRADICTION: tuple(Label),
}


def decide(scores: Mapping[Label, float], threshold: float | None = None) -> Label:
    """Entailment if its probability reaches `threshold`. Without one, the likeliest label."""
    if threshold is None:
        return max(scores, key=scores.__getitem__)
    return (
        Label.ENTAILMENT
        if scores[Label.ENTAILMENT] >= threshold
        else max(FAULTS, key=scores.__getitem__)
    )


def likeliest_labels(
    links: Sequence[LogScores], aligned: Sequence[bool], among: Sequence[Label] = tuple(Label)
) -> list[Label]:
    """Each link's likeliest label, taken alone. An unaligned phrase is never a contradiction."""
    unaligned = [label for label in among if label in _NO_CONTRADICTION]
    return [
        max(among if has_partner else unaligned, key=scores.__getitem__)
        for scores, has_partner in zip(links, aligned, strict=True)
    ]


def labels_implying(
    verdict: Label, links: Sequence[LogScores], aligned: Sequence[bool], causes: Iterable[int] = ()
) -> list[Label]:
    """The most probable labelling that implies `verdict`, and gives it to the `causes`."""
    labels = likeliest_labels(links, aligned, _COMPATIBLE[verdict])
    for cause in causes:
        labels[cause] = verdict
    if implied_label(labels) is not verdict:
        able = [i for i in range(len(links)) if aligned[i] or verdict is Label.NEUTRAL]
        labels[max(able, key=lambda i: links[i][verdict] - links[i][labels[i]])] = verdict
    return labels


def likeliest_causes(
    odds: Mapping[int, float], phrases: Sequence[Hashable], floor: float = 0.0
) -> list[int]:
    """The link with the best log-odds and all others above `floor`, at most one for each phrase."""
    causes: dict[Hashable, int] = {}
    for link in sorted(odds, key=lambda link: -odds[link]):
        if not causes or odds[link] > floor:
            causes.setdefault(phrases[link], link)
    return list(causes.values())
