"""Which label each link shows."""

from collections.abc import Mapping, Sequence

from ..labels import Label, implied_label

LogScores = Mapping[Label, float]

_NO_CONTRADICTION = (Label.ENTAILMENT, Label.NEUTRAL)
_COMPATIBLE = {
    Label.ENTAILMENT: (Label.ENTAILMENT,),
    Label.NEUTRAL: _NO_CONTRADICTION,
    Label.CONTRADICTION: tuple(Label),
}


def likeliest_labels(
    links: Sequence[LogScores], aligned: Sequence[bool], among: Sequence[Label] = tuple(Label)
) -> list[Label]:
    """Each link by itself. An unaligned phrase contradicts nothing."""
    unaligned = [label for label in among if label in _NO_CONTRADICTION]
    return [
        max(among if has_partner else unaligned, key=scores.__getitem__)
        for scores, has_partner in zip(links, aligned, strict=True)
    ]


def labels_implying(
    verdict: Label, links: Sequence[LogScores], aligned: Sequence[bool]
) -> list[Label]:
    """The most probable labelling of the links that implies `verdict`."""
    labels = likeliest_labels(links, aligned, _COMPATIBLE[verdict])
    if implied_label(labels) is not verdict:
        able = [i for i in range(len(links)) if aligned[i] or verdict is Label.NEUTRAL]
        labels[max(able, key=lambda i: links[i][verdict] - links[i][labels[i]])] = verdict
    return labels
