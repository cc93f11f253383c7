"""Ticks, crosses and boxes, as the words that they stand for."""

import re

from .traced import Traced

_YES, _NO = r"[✅✓✔🗸☑☒⊠🗹]\ufe0f?|\[[xX✓]\]", r"[❌✗✘✖✕🗴🗶🗙❎☐□◻⬜🞎🞏🚫]\ufe0f?|\[ \]"
BOX = re.compile(rf"(?<!\w)(?:(?P<yes>{_YES})|{_NO})")
NEGATION = re.compile(r"\b(?:not|no|never|none|neither|nor|without|cannot)\b|n['’]t\b", re.I)
_LABEL_WORDS = 6


def with_ticks_said(text: Traced) -> Traced:
    """Write tick boxes as words.

    "☐ Smoker" becomes "Smoker: no", and "Smoker: ☐ Yes ☑ No" becomes "Smoker: No".
    """
    boxes = list(BOX.finditer(text.text))
    if not boxes:
        return text
    edges = [0, *(edge for box in boxes for edge in box.span()), len(text)]
    labels = [text[a:b].stripped(" ,;/") for a, b in zip(edges[::2], edges[1::2], strict=True)]
    last = labels[-1].text
    follow_labels = not any(map(str.isalnum, last)) or (last[0] == "(" and len(labels[0]) > 0)
    # The opening is what comes before the first label: "Smoker:" in "Smoker: Yes ☐ No ☒".
    cut = labels[0].text.rfind(": ") + 1 if follow_labels and len(boxes) > 1 else 0
    opening = labels[0][:cut] if follow_labels else labels[0]
    labels = [labels[0][cut:].stripped(), *labels[1:]] if follow_labels else labels[1:]
    options = [
        # The word takes the place of whichever comes last, so that offsets stay in order.
        _option(label, box, max(filter(None, (text.extent(*box.span()), last_word)), default=None))
        for box, label in zip(boxes, labels, strict=False)
        for last_word in [label.extent(label.text.rfind(" ") + 1)]
    ]
    said = Traced.join(filter(None, options), "; ")
    return Traced.join([opening, said, *labels[len(boxes) :]], " ").collapsed()


def _option(label: Traced, box: re.Match[str], place: tuple[int, int] | None) -> Traced | None:
    answer, said = (
        Traced.added("yes" if box["yes"] else "no", place),
        label.text.rstrip(":.").lower(),
    )
    is_empty_box = box[0][0] in "☐□◻⬜🞎🞏[" and not box["yes"]
    if not said:
        return answer
    if said in ("yes", "no"):
        return None if is_empty_box else label
    if box["yes"] and (len(said.split()) > _LABEL_WORDS or label.text.endswith(".")):
        return label
    if not box["yes"] and not is_empty_box and NEGATION.search(said):
        return label  # "❌ No refunds" denies once, not twice.
    return Traced.join([label.stripped(":."), answer], ": ")
