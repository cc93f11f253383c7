import pytest

from spacy_epr.logic.labels import Label, implied_label


def _scores(label):
    return {other.value: 0.94 if other == label else 0.03 for other in Label}


def _phrase(side, text):
    return text and {"start": side.index(text), "end": side.index(text) + len(text), "text": text}


@pytest.fixture(scope="session")
def record():
    """Builds a record from (premise phrase, hypothesis phrase, label[, step fields]) links."""

    def build(premise, hypothesis, *links):
        verdict = implied_label(Label(link[2]) for link in links).value
        return {
            "premise": premise,
            "hypothesis": hypothesis,
            "label": verdict,
            "scores": _scores(verdict),
            "reasoner": "natlog" if any(len(link) > 3 for link in links) else "epr",
            "links": [
                {
                    "premise": _phrase(premise, left),
                    "hypothesis": _phrase(hypothesis, right),
                    "label": label,
                    "scores": _scores(label),
                    "decisive": label == verdict,
                    **(step[0] if step else {}),
                }
                for left, right, label, *step in links
            ],
        }

    return build


@pytest.fixture
def fishing(record):
    return record(
        "Several men pull in a net.",
        "One man holds the net.",
        ("Several men", "One man", "contradiction"),
        ("pull in", "holds", "entailment"),
        ("a net", "the net", "entailment"),
    )


@pytest.fixture
def proof(record):
    forward = "forward_entailment"
    step = {"relation": "reverse_entailment", "polarity": "down", "projected": forward}
    return record(
        "Nobody waits over 1 minute.",
        "Nobody waits over 90 seconds.",
        (
            "1 minute",
            "90 seconds",
            "entailment",
            step | {"state": forward, "working": "60 s < 90 s"},
        ),
    )


@pytest.fixture
def hostile(record):
    """Markup for a page, for rich and for a terminal, in a phrase and outside one."""
    phrase = "<img src=x onerror='alert(1)'> [bold]x[/bold] :smile: \x1b[2J"
    return record(f'"><script>{phrase}', f"{phrase} \u202e&amp;", (phrase, phrase, "neutral"))
