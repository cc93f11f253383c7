import json

from playwright.sync_api import expect


def sign_in(page, url, name="a"):
    page.goto(url)
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#place")).to_contain_text("Pair")


def word(page, side, text):
    return page.locator(f"#{side}").get_by_role("option", name=text, exact=True)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    expect(page.locator("#bench")).to_have_attribute("aria-busy", "false")


def download(page, number=0):
    with page.expect_download() as pending:
        page.get_by_role("link", name="mine").nth(number).click()
    return [json.loads(line) for line in pending.value.path().read_text().splitlines()]


def marked(record):
    return [
        (*(link[side] and link[side]["text"] for side in ("premise", "hypothesis")), link["label"])
        for link in record["links"]
    ]


def test_annotating_by_mouse_with_undo_and_bookmarks(page, annotate, pairs_file):
    name = "<b>a</b>' --"
    sign_in(page, annotate(pairs_file), name)
    expect(page.locator("#who")).to_have_text(name)
    expect(page.locator("#suggest")).to_have_count(0)
    word(page, "premise", "Several").click()
    word(page, "premise", "men").click()
    page.get_by_role("button", name="Contradiction").click()
    expect(page.get_by_role("alert")).to_contain_text("select a phrase in each sentence")
    word(page, "hypothesis", "One").drag_to(word(page, "hypothesis", "man"))
    page.get_by_role("button", name="Contradiction").click()
    word(page, "premise", "fishing").click()
    page.get_by_role("button", name="Unaligned").click()
    expect(page.locator("#links li")).to_have_count(2)
    page.get_by_role("button", name="Remove").first.click()
    expect(page.locator("#links li")).to_have_count(1)
    page.get_by_role("button", name="Bookmark B").click()
    page.get_by_role("button", name="Next ]").click()
    expect(page.locator("#place")).to_have_text("Pair 2 of 4")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#links li")).to_have_count(2)
    expect(page.locator("#saved")).to_have_text("Saved")

    page.reload()
    expect(page.locator("#count")).to_have_text("1 of 4 done")
    expect(page.locator("#bookmarks")).to_have_text("1. One man holds the net.")
    [record] = download(page)
    assert record["annotator"] == name
    assert marked(record) == [
        ("Several men", "One man", "contradiction"),
        ("fishing", None, "unaligned"),
    ]


def test_annotating_by_keyboard_counts_characters_as_python_does(page, annotate, pairs_file):
    page.set_viewport_size({"width": 360, "height": 700})
    sign_in(page, annotate(pairs_file))
    press(page, "]")
    press(page, "ArrowRight", "Shift+ArrowRight", "ArrowDown", "Space", "ArrowRight", "Space", "e")
    press(page, "End", "Space", "u", "Control+z")
    assert page.locator("img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    [record] = download(page)
    assert marked(record) == [("A dog", "=An animal", "entailment")]
    assert record["links"][0]["premise"]["start"] == 2


def test_work_that_was_not_saved_is_not_shown_as_saved(page, annotate, pairs_file):
    url = annotate(pairs_file)
    other = page.context.new_page()
    for window in (other, page):
        sign_in(window, url)
    page.route("**/answer?*", lambda route: route.abort(), times=1)
    press(page, "Space", "u")
    expect(page.locator("#saved")).to_have_text("Not saved")
    expect(page.locator("#links li")).to_have_count(0)
    press(page, "u")
    expect(page.locator("#links li")).to_contain_text(["Several"])

    press(other, "ArrowRight", "Space", "u")
    expect(other.get_by_role("alert")).to_contain_text("another window")
    expect(other.locator("#links li")).to_contain_text(["Several"])


def test_the_export_says_where_suggestions_were_seen(page, annotate, pairs_file, nlp):
    sign_in(page, annotate(pairs_file, nlp))
    press(page, "s")
    page.get_by_role("button", name="Accept").first.click()
    press(page, "]")
    press(page, "Space", "u")
    for export in (0, 1):
        assert [record["suggestions_used"] for record in download(page, export)] == [True, False]


def test_reviewing_an_audit(page, annotate, audit_file):
    sign_in(page, annotate(audit_file))
    expect(page.locator("#place")).to_have_text("Pair 1 of 3 (row 3)")
    expect(page.locator("#view")).to_contain_text("Against the given label")
    page.get_by_role("button", name="Relabel as neutral").dblclick(delay=200)
    expect(page.locator("#place")).to_contain_text("Pair 2")
    expect(page.locator("#count")).to_have_text("1 of 3 done")
    assert page.locator("img").count() == 0
    for key in "kza":
        press(page, key)
    press(page, "k")
    expect(page.get_by_role("button", name="Keep")).to_have_attribute("aria-pressed", "true")
    corrected = [(row["label"], row["review"]) for row in download(page, 1)]
    assert corrected == [("0", "keep"), ("1", "ambiguous"), ("0", "relabel")]
