"""What an icon means, by the names that its file gives it."""

import re

# Points. No picture this small holds more than a sign.
ICON_SIZE = 36

_NO = r"no|not \w+|un(?:available|supported)|excluded|false"
_YES = r"yes|included|available|supported|true"
_DRAWINGS = {
    "☐": r"unchecked|check ?box (?:\w+ )?(?:blank|empty|off)|empty (?:check ?)?box",
    "✗": r"x|x ?mark|cross|times|close|cancel|clear|ban|no",
    "✓": r"check(?:ed| ?mark)?|tick|done|yes|ok",
}
# Words that may stand beside those. With any other, it may be an X-ray or a check-in desk.
_STYLES = set(
    "a an icon icons ico img image mark sign symbol circle circled square box outline outlined "
    "solid regular light fill filled with small sm md lg alt bold heavy round rounded white black "
    "green red grey gray blue fa fas far bi mdi glyphicon lucide feather octicon ti ri ph pi la "
    "icn svg png gif jpg webp line o".split()
)


def icon_sign(*names: str) -> str | None:
    """A tick, a cross or an empty box, from the first name that tells: a label, class or file."""
    for name in names:
        words = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())
        said = " ".join(word for word in words if word not in _STYLES)
        if re.fullmatch(_NO, said):
            return "✗"
        if re.fullmatch(_YES, said):
            return "✓"
        for sign, drawing in _DRAWINGS.items():
            if re.fullmatch(drawing, said) or re.fullmatch(drawing, " ".join(words)):
                return sign
    return None
