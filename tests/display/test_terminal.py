import io

from rich.console import Console

from spacy_epr.display.terminal import print_check, print_explanation


def printed(show, item, width=200):
    out = io.StringIO()
    show(item, Console(file=out, width=width, color_system=None))
    return out.getvalue()


def test_an_explanation_reads_without_colour(fishing):
    text = printed(print_explanation, fishing)
    assert "[Several men] [pull in] [a net]." in text
    [decisive] = [line.split() for line in text.splitlines() if "decisive" in line]
    assert " ".join(decisive) == "Several men One man ✗ contradiction 94% ◀ decisive"
    assert "Contradiction, because ‘Several men’ contradicts ‘One man’." in text


def test_a_proof_shows_polarity_steps_and_working(proof):
    text = printed(print_explanation, proof)
    for shown in ("[90 seconds]↓", "↓ downward", "⊏ follows from the premise", "60 s < 90 s"):
        assert shown in text


def answer_of(claim):
    return {"claims": [claim], "supported": False, "score": 0.1}


def test_markup_and_escape_codes_stay_text(hostile):
    evidence = [{"start": 0, "end": 1, "text": hostile["premise"]}]
    claim = hostile | {"evidence": evidence, "notes": [hostile["premise"]], "unsupported": []}
    claim["correction"] = hostile["premise"]
    for text in (
        printed(print_explanation, hostile, 400),
        printed(print_check, answer_of(claim), 400),
    ):
        assert r"[bold]x[/bold] :smile: \x1b[2J" in text
        assert not {"\x1b", "\u202e"} & set(text)


def test_a_narrow_terminal_wraps_and_cuts_nothing(record):
    word = "q" * 90
    text = printed(print_explanation, record(word, "b", (word, "b", "neutral")), width=40)
    assert text.count("q") == 3 * 90
    assert max(map(len, text.splitlines())) <= 40


def test_a_claim_without_evidence_says_so(record):
    claim = record("", "It rained.", (None, "rained", "neutral"))
    claim |= {"evidence": [], "unsupported": [claim["links"][0]["hypothesis"]]}
    assert " ".join(printed(print_check, answer_of(claim)).split()).startswith(
        "1. ? Not supported Claim It [rained]?. Evidence none found"
    )
