import io
import sys
from html.parser import HTMLParser
from types import SimpleNamespace

import pytest

from spacy_epr import InputError, MissingComponentError, render
from spacy_epr.display.claims import claim_marks, render_check
from spacy_epr.display.results_page import write_report
from spacy_epr.doc.records.explanation import Explanation


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        if self.lasttag != "style":
            self.text += data

    def values(self, name):
        return [value for key, value in self.attributes if key == name]


def report(records, **options):
    out = io.StringIO()
    write_report(iter(records), out, **options)
    return out.getvalue()


def checked(record, start=0, **fields):
    evidence = {"start": start, "end": start + len(record["premise"]), "text": record["premise"]}
    return record | {
        "claim": record["hypothesis"],
        "start": 0,
        "evidence": [evidence],
        "unsupported": [],
        **fields,
    }


def test_docs_explanations_and_records_render_alike(nlp):
    doc = nlp(("Several men pull in a fishing net.", "One man holds the net."))
    html = render(doc)
    assert html == render([doc._.explanation]) == render(iter([doc._.explanation.to_dict()]))
    assert Page(html).values("data-label") == [doc._.label]


def test_a_page_is_whole_and_needs_nothing_else(fishing, proof):
    html = render([fishing, proof], page=True)
    page = Page(html)
    assert html.lstrip().startswith("<!doctype html>")
    assert page.tags.count("svg") == 4
    assert "script" not in page.tags
    assert page.values("src") + page.values("href") == ["data:,"]
    assert "url(" not in html
    assert "html" not in Page(render(fishing)).tags


def test_labels_have_a_mark_as_well_as_a_colour(fishing):
    assert Page(render(fishing)).values("data-mark") == ["✗", "✓", "✓"] * 2


def test_a_phrase_with_several_partners_has_each_ones_number(fishing):
    first, *_ = links = fishing["links"]
    shared = [link | {"premise": first["premise"]} for link in links]
    shared.append(links[2] | {"hypothesis": first["hypothesis"]})
    page = Page(render(fishing | {"links": shared}))
    assert page.tags.count("svg") == 4
    assert page.values("data-mark")[0] == "✗1,2,3"


def test_a_proof_shows_each_step_in_symbols_and_words(proof):
    text = Page(render(proof)).text
    for shown in (
        "90 seconds↓",
        "⊐‘1 minute’ is more general than ‘90 seconds’",
        "60 s < 90 s",
        "↓downward",
        "⊏weakens the sentence",
        "⊏follows from the premise",
    ):
        assert shown in text


@pytest.mark.parametrize(
    "draw",
    [
        lambda record: render(record, page=True),
        lambda record: render_check(
            {
                "source": {"<img>": record["premise"]},
                "headings": [{"start": 0, "end": 5, "text": "<img>"}],
                "claims": [
                    checked(record, notes=["<img>"], correction="<img>", read_as="<img>"),
                    checked(record, skipped=True),
                ],
            }
        ),
        lambda record: report(
            [record | {"meta": {"<img>": ["<img>"]}}, {"row": 2, "error": "<img> \ud800"}],
            title="</title><script>",
        ),
    ],
)
def test_markup_stays_text(hostile, draw):
    html = draw(hostile)
    page = Page(html.encode().decode())
    assert not {"img", "script"} & set(page.tags)
    assert not page.values("onerror")
    assert "<img src=x onerror='alert(1)'>" in page.text
    assert not {"\x1b", "\u202e"} & set(html)


def test_in_a_notebook_the_picture_is_displayed(fishing, monkeypatch):
    shown = []
    monkeypatch.setitem(
        sys.modules, "IPython.display", SimpleNamespace(HTML=str, display=shown.append)
    )
    monkeypatch.setattr("spacy_epr.display.html.is_in_jupyter", lambda: True)
    assert render(fishing, page=True) is None
    assert shown == [render(fishing, jupyter=False)]


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ("A dog runs.", "got str"),
        (None, "got NoneType"),
        ({"row": 7, "error": "hypothesis is empty"}, "hypothesis is empty"),
        ({"premise": "A dog runs."}, "no 'hypothesis' field"),
    ],
)
def test_what_cannot_be_drawn_is_named(item, cause):
    with pytest.raises(InputError, match=cause):
        render(item)


def test_a_doc_without_a_verdict_is_named(english):
    with pytest.raises(MissingComponentError, match="verdict"):
        render(english("A dog runs."))


def test_a_report_keeps_every_row_and_counts_the_verdicts(fishing, proof):
    audit = {"given": "entailment", "suspicion": 0.97, "finding": "likely_wrong", "against": [0]}
    page = Page(report([fishing | audit, {"row": 2, "error": "hypothesis is empty"}, proof, proof]))
    assert page.values("data-label") == ["contradiction", "error", "entailment", "entailment"]
    for shown in ("All 4", "Entailment 2", "Error 1", "likely wrong", "hypothesis is empty"):
        assert shown in page.text
    assert "Against the given label: ‘Several men’ contradicts ‘One man’." in page.text


def test_claims_and_their_shared_evidence_link_to_each_other(fishing):
    source = f"First.\n\n{fishing['premise']} Last."
    page = Page(render_check({"source": source, "claims": [checked(fishing, 8)] * 2}))
    targets = {href[1:] for href in page.values("href") if href.startswith("#")}
    assert (
        targets == set(page.values("id")) == {"claim-1", "claim-2", "evidence-1-1", "evidence-2-1"}
    )
    assert source in page.text


def test_the_words_at_fault_are_marked_with_the_claims_label(fishing):
    record = checked(fishing, unsupported=[{"start": 8, "end": 13, "text": "holds"}])
    marks = [(text, label) for text, label in claim_marks(record) if label]
    assert marks == [("holds", "contradiction")]
    assert Explanation.from_dict(record).hypothesis == "".join(t for t, _ in claim_marks(record))
