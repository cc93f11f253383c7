"""A PDF page's letters as words in Markdown."""

import re
import unicodedata
from collections.abc import Sequence
from functools import partial
from itertools import groupby

from .equations import fraction
from .extracted import EQUATION, SYMBOL
from .markdown_writing import escaped
from .pdf_letters import Letter, grouped
from .pdf_lines import LARGER, PdfLine
from .symbol_fonts import as_drawn, symbol_font

_BOLD = re.compile(r"bold|black|demi|-medi$|cmbx|sfbx", re.IGNORECASE)
_LARGE_SIGNS = re.compile(r"cmex|mathextension|txex|mtex", re.IGNORECASE)  # TeX's sums and brackets
_SPANNING = set("∑∏∫∮⋃⋂√") | set(map(chr, range(0x239B, 0x23B8)))
_SURELY_SYMBOL = "m\uf06d\uf02d\uf0a3\uf0b0\uf0b1\uf0b3\uf0b4"
_ACCENTS = dict(zip("´¨ˆ˜ˇ˚", "\u0301\u0308\u0302\u0303\u030c\u030a", strict=True))
_BULLETS = str.maketrans("\uf0b7\uf0a7\uf0a8\uf06f\uf0fe\uf0fc\uf0fb\xad", "••☐☐☑✓✗-")  # Word's


def as_words(letters: Sequence[Letter], page: int) -> list[PdfLine]:
    words, every = [], grouped(letters)
    has_spaces = 2 * sum(word[0].follows_space for word in every) > len(every)
    for word in every:
        main = max(word, key=lambda letter: letter.pen.size)
        runs = [
            (is_raised, "".join(map(_said, run)))
            for is_raised, run in groupby(word, partial(_is_raised, main=main))
        ]
        box = word[0].left, max(letter.right for letter in word), main.top, main.bottom
        is_bold = bool(_BOLD.search(main.pen.font))
        words.append(
            PdfLine(
                _markdown(runs),
                page,
                *box,
                round(main.pen.size, 1),
                is_bold,
                is_placed=has_spaces and not word[0].follows_space,
            )
        )
    return words


def _said(letter: Letter) -> str:
    if letter.text in _SPANNING or _LARGE_SIGNS.search(letter.pen.font):
        return EQUATION
    if "OpenSymbol" in letter.pen.font and (letter.text.isascii() or letter.text >= "\uf000"):
        # LibreOffice draws Symbol and Wingdings in this font, and does not say which it was.
        if letter.text in _SURELY_SYMBOL:
            return as_drawn(letter.text, "Symbol")
        return SYMBOL if letter.text.isalpha() else letter.text.translate(_BULLETS)
    font = symbol_font(letter.pen.font)
    # Other signs, such as "°", have been named rightly by the file or by PDFium.
    is_code = letter.text >= "\uf000" or (letter.text.isascii() and letter.text.isalpha())
    return as_drawn(letter.text, font if is_code or font != "Symbol" else None).translate(_BULLETS)


def _markdown(runs: Sequence[tuple[bool, str]]) -> str:
    text = "".join(
        f"<sup>{run}</sup>" if is_raised and re.fullmatch(r"[-−]?\d[\d,]*", run) else escaped(run)
        for is_raised, run in runs
    )
    text = re.sub(
        r"([´¨ˆ˜ˇ˚])([^\W\d])", _accented, re.sub(r"[◦∘](?=[CF]\b)|(?<=\d)[◦∘]", "°", text)
    )
    text = re.sub(r"([$€£]\d[\d,]*)<sup>(\d\d)</sup>", r"\1.\2", text)
    return re.sub(r"(\d?)<sup>(\d+)</sup>[/⁄](\d+)", _mixed_number, text)


def _accented(match: re.Match[str]) -> str:
    """TeX prints an accent, and then its letter in the same place."""
    joined = unicodedata.normalize("NFC", match[2].replace("ı", "i") + _ACCENTS[match[1]])
    return joined if len(joined) == 1 and match[0] != "´s" else match[0]


def _mixed_number(match: re.Match[str]) -> str:
    said = fraction(match[2], match[3])
    return match[1] + " " * bool(match[1] and len(said) > 1) + said


def _is_raised(letter: Letter, main: Letter) -> bool:
    size = main.pen.size
    return letter.pen.size * LARGER < size and letter.base < main.base - size / 7
