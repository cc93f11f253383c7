"""What an icon means, by the names that its file gives it."""

import re

# In points. A picture up to this size is taken for an icon.
ICON_SIZE = 36

_NO = r"no|not \w+|un(?:available|supported)|excluded|false"
_YES = r"yes|included|available|supported|true"
_DRAWINGS = {
    "☐": r"unchecked|check ?box (?:\w+ )?(?:blank|empty|off)|empty (?:check ?)?box",
    "✗": r"x|x ?mark|cross|times|close|cancel|clear|ban|no",
    "✓": r"check(?:ed| ?mark)?|tick|done|yes|ok",
}
# Style words that an icon's name may also have. With any other, it may be an X-ray or a check-in
# desk.
_STYLES = set(
    "a an icon icons ico img image mark sign symbol circle circled square box outline outlined "
    "solid regular light fill filled with small sm md lg alt bold heavy round rounded white black "
    "green red grey gray blue fa fas far bi mdi glyphicon lucide feather octicon ti ri ph pi la "
    "icn svg png gif jpg webp line o".split()
)


def icon_sign(*names: str) -> str | None:
    """The tick, cross or empty box that the first recognised label, class or file name means."""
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
