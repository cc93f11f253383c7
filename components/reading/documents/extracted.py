"""What all converters share: marks for what cannot be read, and the passage that they make."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from ..passages import Passage, Unread

# Unicode noncharacters that stand for unreadable content until `as_passage` replaces them.
MARKS = "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4\ufdd5\ufdd6"
PICTURE, ICON, EQUATION, EMBEDDED, SYMBOL, SLANTED, REDACTION = map(str, MARKS)
_NAMES = {
    PICTURE: "a picture",
    ICON: "an icon",
    EQUATION: "an equation",
    EMBEDDED: "an embedded object",
    SYMBOL: "a symbol",
    SLANTED: "a slanted label",
    REDACTION: "a redaction",
}
# A character for private use means whatever its font draws.
_UNKNOWN = re.compile(r"[\ue000-\uf8ff\ufffd\U000f0000-\U0010ffff]")
_MARKED = re.compile(rf"([{MARKS}])(?: ?\1)*(\()?")


class PastLimitError(Exception):
    """A reader stopped early, since the text would be too long."""


def as_passage(markdown: str, pages: Sequence[int] = ()) -> Passage:
    """Make a passage of Markdown, with a placeholder such as "[picture]" for each run of marks."""
    markdown = _UNKNOWN.sub(SYMBOL, _with_plain_boxes(markdown)).replace("\u2011", "-")
    parts, unread, starts, shifts, done = [], [], [], [0], 0
    for mark in _MARKED.finditer(markdown):
        what = _NAMES[mark[1]]
        shown, start = f"[{what.partition(' ')[2]}]", mark.start() + shifts[-1]
        unread.append(Unread(start, start + len(shown), what))
        shown += "\\(" * bool(mark[2])  # or else it would be a link
        parts += [markdown[done : mark.start()], shown]
        starts.append(mark.start())
        shifts.append(shifts[-1] + len(shown) - len(mark[0]))
        done = mark.end()
    moved = tuple(page + shifts[bisect_left(starts, page)] for page in pages)
    return Passage("".join(parts) + markdown[done:], None, moved, True, tuple(unread))


def _with_plain_boxes(text: str) -> str:
    """Normalise check boxes by the other signs in the text.

    "❑" alone is a bullet, and "☒" beside "☑" means no.
    """
    text = re.sub("[❑❒]", "☐" if re.search("[☑☒]", text) else "•", text)
    text = re.sub(r"(?<=\| )×(?= \|)", "✗", text) if re.search("[✓✔]", text) else text
    return text.replace("☒", "✗") if "☑" in text and "☐" not in text else text
