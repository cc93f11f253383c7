import re

import pytest
from playwright.sync_api import expect

from spacy_epr import render
from spacy_epr.display.results_page import write_report

LONG_PAIR = (
    "On a cold morning in early March, an elderly couple in heavy coats, who had travelled from "
    "the coast by train, are looking at black and white photos displayed on a wall of the city "
    "museum, while a group of noisy schoolchildren in red uniforms waits near the entrance with "
    "two tired teachers and a guide who is holding a large umbrella.",
    "Two teachers and some children wait outside a museum while old people admire the photographs.",
)

# For each end of each line, its distance in pixels from the phrase that it should meet.
LINE_GAPS = """() => [...document.querySelectorAll(".epr-line")].flatMap((line) => {
    const path = [...line.children].find((child) => getComputedStyle(child).display !== "none");
    const link = [...line.classList].find((name) => /^epr-l\\d/.test(name));
    return [["premise", 0], ["hypothesis", path.getTotalLength()]].map(([side, length]) => {
        const { x, y } = path.getPointAtLength(length).matrixTransform(path.getScreenCTM());
        const box = line.parentNode.querySelector(`.epr-${side} .${link}`).getBoundingClientRect();
        return Math.max(box.left - x, x - box.right, box.top - y, y - box.bottom);
    });
})"""
LIT = """() => [...document.querySelectorAll(".epr-phrase")]
    .filter((phrase) => getComputedStyle(phrase).getPropertyValue("--lit") === "1")
    .map((phrase) => phrase.childNodes[1].data.trim())"""


@pytest.mark.parametrize("width", [320, 768, 1300])
def test_lines_meet_their_phrases_and_nothing_overflows(page, nlp, width):
    short = ("In the park, a boy throws a ball.", "A child throws something in the park.")
    page.set_viewport_size({"width": width, "height": 800})
    page.set_content(render(nlp.pipe([short, LONG_PAIR, ("w" * 150, "A word.")]), page=True))
    gaps = page.evaluate(LINE_GAPS)
    assert len(gaps) >= 12
    assert max(gaps) <= 6
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_a_report_filters_by_verdict_without_a_script(page, audit_records, tmp_path):
    path = tmp_path / "report.html"
    with path.open("w", encoding="utf-8") as out:
        write_report([*audit_records * 5, {"row": 16, "error": "hypothesis is empty"}], out)
    page.goto(path.as_uri())
    label = audit_records[-1]["label"]
    page.locator(f"[for=label-{label}]").click()
    rows = page.locator(".epr-row:visible")
    expect(rows).to_have_count(5 * [record["label"] for record in audit_records].count(label))
    expect(rows.last.locator(".epr-map")).to_be_hidden()
    rows.last.locator("summary").first.click()
    expect(rows.last.locator(".epr-map")).to_be_visible()


def test_an_audit_filters_by_finding_given_label_and_verdict(page, audit_records, tmp_path):
    kinds = [
        ("likely_wrong", "contradiction", "entailment"),
        ("likely_wrong", "neutral", "contradiction"),
        ("supported", "contradiction", "contradiction"),
    ]
    records = [
        audit_records[0] | {"row": row, "finding": finding, "given": given, "label": label}
        for row, (finding, given, label) in enumerate(kinds, 1)
    ]
    path = tmp_path / "report.html"
    with path.open("w", encoding="utf-8") as out:
        write_report([*records, {"row": 4, "error": "hypothesis is empty"}], out)
    page.goto(path.as_uri())
    expect(page.locator("main")).to_contain_text("sorted by suspicion")
    for facet, choice, rows in [
        ("Given label", "Contradiction 2", "13"),
        ("Finding", "Likely wrong 2", "1"),
        ("Model’s verdict", "Contradiction 2", ""),
        ("Given label", "All 4", "2"),
    ]:
        page.get_by_role("radiogroup", name=facet).get_by_text(choice).click()
        expect(page.locator(".epr-row:visible .epr-number")).to_have_text(list(rows))
        shown = page.locator(".epr-shown").evaluate("x => getComputedStyle(x, '::after').content")
        assert shown == f'"{len(rows)}"'


def test_explaining_repairing_and_sharing(page, explorer):
    page.goto(explorer)
    page.get_by_role("button", name="Contradiction").click()
    card = page.locator(".epr-card")
    expect(card).to_have_attribute("data-label", "contradiction")
    for point_at in ("hover", "focus"):
        page.mouse.move(0, 0)
        assert page.evaluate(LIT) == []
        getattr(page.locator(".epr-phrase").first, point_at)()
        assert page.evaluate(LIT) == ["Several men", "One man"]
        expect(page.get_by_role("tooltip")).to_contain_text("contradiction")

    repaired = "Several men pull in a net & #<img src=x>"
    page.get_by_role("textbox", name="Premise").fill(repaired)
    page.get_by_role("textbox", name="Hypothesis").fill("Several men pull in a net")
    expect(card).to_have_attribute("data-label", "entailment")
    assert page.locator("img").count() == 0
    shared = page.context.new_page()
    shared.goto(page.get_by_role("link", name="Link to this result").evaluate("a => a.href"))
    expect(shared.get_by_role("textbox", name="Premise")).to_have_value(repaired)
    expect(shared.locator(".epr-card")).to_have_attribute("data-label", "entailment")

    page.get_by_role("textbox", name="Premise").fill("dog " * 3000)
    expect(page.get_by_role("alert")).to_contain_text("use the tab “Check claims”")
    expect(page.get_by_role("button", name="Try again")).to_be_hidden()
    expect(card).to_have_count(0)


def test_stepping_through_a_proof(page, explorer):
    page.goto(explorer)
    page.get_by_role("button", name="Quantifiers").click()
    page.get_by_role("button", name="Next step").click()
    steps = page.locator(".epr-step").count()
    assert steps > 1
    expect(page.locator(".stepper")).to_contain_text(f"Step 1 of {steps}")
    expect(page.locator(".epr-step.ahead")).to_have_count(steps - 1)
    page.get_by_role("button", name="Next step").click()
    expect(page.locator(".epr-step.current > i")).to_have_text("2")
    page.get_by_role("button", name="Whole proof").click()
    expect(page.locator(".ahead")).to_have_count(0)
    expect(page.locator(".epr-proof-legend")).to_contain_text("downward context")


def test_on_a_phone_a_step_and_its_phrases_are_in_view(phone, explorer):
    phone.goto(explorer)
    phone.get_by_role("button", name="Quantifiers").tap()
    forward = phone.get_by_role("button", name="Next step")
    expect(forward).to_be_visible()
    while forward.is_enabled():
        forward.tap()
        expect(forward).to_be_in_viewport(ratio=1)
        phrases = phone.locator(".epr-phrase.current").all()
        assert phrases
        for box in (phrase.bounding_box() for phrase in phrases):
            assert 0 <= box["y"] <= phone.locator(".stepper").bounding_box()["y"] - box["height"]


def test_checking_an_answer_against_passages(page, explorer):
    page.goto(explorer)
    page.get_by_role("tab", name="Check claims").click()
    page.get_by_label("Source", exact=True).fill("The ferry leaves at noon.")
    page.get_by_role("button", name="Add a passage").click()
    page.keyboard.type("A ticket costs 9 euros.")
    page.get_by_label("Question").fill("How much is a ticket?")
    page.get_by_label("Answer or claims").fill("Sure! 9 euros [2].")
    page.get_by_role("button", name="Check", exact=True).click()
    for _ in ("as typed", "from the address"):
        expect(page.locator(".epr-skipped")).to_contain_text("Sure!")
        expect(page.locator("#claim-2")).to_have_attribute("data-label", "entailment")
        expect(page.locator("#claim-2 .epr-quote")).to_contain_text("passage 2")
        expect(page.get_by_label("Passage 2")).to_have_value("A ticket costs 9 euros.")
        page.reload()


def test_checking_claims(page, explorer):
    page.goto(explorer)
    page.get_by_role("tab", name="Check claims").click()
    page.get_by_role("button", name="Try an example").click()
    expect(page.locator(".epr-claim")).to_have_count(4)
    page.locator("#claim-1 .epr-quote").last.click()
    expect(page.locator(".epr-cite:focus ~ mark")).to_contain_text("14 days")
    expect(page.locator("#claim-4 mark.epr-neutral").last).to_contain_text("café")
    page.reload()
    expect(page.locator(".epr-claim:visible")).to_have_count(4)


def open_check_tab(page, explorer):
    page.goto(explorer)
    page.get_by_role("tab", name="Check claims").click()
    page.get_by_label("Source", exact=True).fill("The ferry leaves at noon.")
    answer = page.get_by_label("Answer or claims")
    answer.fill("It leaves at noon.")
    return answer


def test_an_edit_outdates_the_result_and_survives_a_reload(page, explorer):
    answer = open_check_tab(page, explorer)
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator(".epr-claim")).to_have_count(1)
    outdated = page.locator(".outdated:visible")
    answer.press("x")
    assert outdated.count() == 1
    answer.press("Backspace")
    assert outdated.count() == 0
    answer.press_sequentially(" It is red.")
    assert "It+is+red." in page.locator(".share a:visible").get_attribute("href")
    page.reload()
    expect(answer).to_have_value("It leaves at noon. It is red.")
    expect(page.locator(".epr-claim")).to_have_count(2)

    page.get_by_role("tab", name="Explain a pair").click()
    page.get_by_role("button", name="Contradiction").click()
    expect(page.locator("#explain .epr-card")).to_be_visible()
    page.route("**/view/explain", lambda _: None)  # It is never answered.
    page.get_by_role("textbox", name="Premise").press("x")
    assert outdated.count() == 1


def test_back_returns_to_the_last_result(page, explorer):
    page.goto(explorer)
    hypothesis, card = page.get_by_role("textbox", name="Hypothesis"), page.locator(".epr-card")
    page.get_by_role("button", name="Negation").click()
    expect(card).to_contain_text("tenant")
    page.get_by_role("button", name="Contradiction").click()
    expect(card).to_contain_text("fishing")
    hypothesis.press("End")
    hypothesis.press_sequentially(" Gulls")
    expect(card).to_contain_text("Gulls")
    page.go_back()
    expect(hypothesis).to_have_value("One man holds the net.")
    expect(card).not_to_contain_text("Gulls")
    page.go_back()
    expect(card).to_contain_text("tenant")
    for _ in range(2):
        page.go_forward()
    expect(hypothesis).to_have_value("One man holds the net. Gulls")


def test_typed_text_survives_examples_and_failures(page, explorer):
    answer = open_check_tab(page, explorer)
    page.route("**/view/check", lambda route: route.abort())
    for name in ("Try an example", "Try a chat answer"):
        page.get_by_role("button", name=name).click()
    page.reload()
    page.get_by_role("button", name="Bring back my text").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.get_by_role("tab", name="Explain a pair").click()
    page.reload()
    page.get_by_role("tab", name="Check claims").click()
    expect(answer).to_have_value("It leaves at noon.")
    expect(page.get_by_label("Source", exact=True)).to_have_value("The ferry leaves at noon.")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.unroute("**/view/check")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".epr-claim")).to_have_count(1)
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(("tab", "kind"), [("conflicts", "conflict"), ("compare", "stricter")])
def test_the_tabs_for_rules_show_their_example_on_a_phone(phone, explorer, tab, kind):
    phone.goto(explorer)
    phone.locator(f"#{tab}-tab").click()
    phone.locator(f"#{tab} .example").click()
    expect(phone.locator(f"#{tab} [data-kind={kind}]").first).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == 360
    phone.reload()
    expect(phone.locator(f"#{tab} [data-kind={kind}]").first).to_be_visible()


def checked(page):
    page.get_by_role("button", name="Check", exact=True).click()
    expect(page.locator("#check .result")).to_have_attribute("aria-busy", "false")


def test_back_during_a_request_shows_the_earlier_result(phone, explorer):
    answer = open_check_tab(phone, explorer)
    checked(phone)
    phone.route("**/view/check", lambda _: None)  # It is never answered.
    answer.fill("It is red.")
    phone.get_by_role("button", name="Check", exact=True).click()
    expect(phone.locator(".working:visible")).to_be_in_viewport()
    phone.go_back()
    expect(answer).to_have_value("It leaves at noon.")
    expect(phone.locator(".working:visible, .outdated:visible")).to_have_count(0)
    expect(phone.locator(".epr-claimed")).to_have_text("It leaves at noon.")


def test_an_error_goes_with_its_text(page, explorer):
    answer = open_check_tab(page, explorer)
    checked(page)
    answer.fill("***")
    checked(page)
    expect(page.get_by_role("alert")).to_contain_text("no words")
    page.go_back()
    expect(page.locator(".epr-claim")).to_have_count(1)
    expect(page.get_by_role("alert")).to_have_count(0)


def test_back_from_the_evidence_returns_to_its_claim_on_a_phone(phone, explorer):
    phone.goto(explorer)
    phone.get_by_role("tab", name="Check claims").click()
    phone.get_by_role("button", name="Try an example").click()
    phone.locator("#claim-1 .epr-quote").last.click()
    expect(phone.locator("#claim-1")).not_to_be_in_viewport()
    phone.go_back()
    expect(phone.locator("#claim-1")).to_be_in_viewport()


def test_a_passage_can_be_removed_and_brought_back(page, explorer):
    open_check_tab(page, explorer)
    page.get_by_role("button", name="Add a passage").click()
    page.keyboard.type("Second.")
    page.get_by_role("button", name="Remove").first.click()
    expect(page.get_by_label("Source", exact=True)).to_have_value("Second.")
    page.go_back()
    expect(page.get_by_label("Passage 1")).to_have_value("The ferry leaves at noon.")


def test_a_file_is_opened_and_its_markdown_is_drawn(page, explorer, tmp_path):
    answer = open_check_tab(page, explorer)
    html = (
        "<h1>Fares</h1><p>A ticket costs 9 euros.</p><p><img src=map.png width=600 height=400></p>"
    )
    for name, content in (("bad.pdf", "Not a PDF."), ("fares.html", html)):
        (tmp_path / name).write_text(content)
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Open a file").click()
        chooser.value.set_files(tmp_path / name)
        expect(page.get_by_role("alert").filter(has_text="bad.pdf")).to_have_count(
            int(name == "bad.pdf")
        )
    expect(page.get_by_label("Source", exact=True)).to_have_value(re.compile("9 euros"))
    answer.fill("A ticket costs **12 euros**.")
    checked(page)
    expect(page.locator(".epr-source h6")).to_have_text("Fares")
    expect(page.locator(".epr-claimed strong mark").first).to_contain_text("12")
    expect(page.locator("#check .result")).to_contain_text("Not read in the source: a picture")
    assert "**" not in page.locator("#check .result").inner_text()
