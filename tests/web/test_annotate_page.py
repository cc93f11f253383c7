import csv
import json

import pytest
from playwright.sync_api import expect

LONG = " ".join(f"word{number}" for number in range(120))


@pytest.fixture
def long_file(tmp_path):
    path = tmp_path / "long.csv"
    path.write_text("premise,hypothesis\n" + f"{LONG},{LONG}\n" * 2)
    return path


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


def fetch(page, number=0, whose="mine"):
    with page.expect_download() as pending:
        page.get_by_role("link", name=whose).nth(number).click()
    return pending.value


def download(page, number=0):
    return [json.loads(line) for line in fetch(page, number).path().read_text().splitlines()]


def mark_three_words(page):
    press(page, *["Space", "u", "ArrowRight"] * 3)
    expect(page.locator("#links li")).to_have_count(3)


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
    page.get_by_role("button", name="Bookmark B").click()
    page.get_by_role("button", name="Remove").first.click()
    expect(page.locator("#links li")).to_have_count(1)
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
    page.get_by_role("button", name="Accept", exact=True).first.click()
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
    press(page)
    for key in "kza":
        press(page, key)
    press(page, "k")
    expect(page.get_by_role("button", name="Keep")).to_have_attribute("aria-pressed", "true")
    corrected = [(row["label"], row["review"]) for row in download(page, 1)]
    assert corrected == [("0", "keep"), ("1", "ambiguous"), ("0", "relabel")]


def test_a_decision_never_falls_on_an_unread_pair(page, annotate, audit_file):
    sign_in(page, annotate(audit_file))
    # The keys come as soon as the next pair is drawn, however slow this machine is.
    page.evaluate("""() => new MutationObserver((_, observer) => {
        if (!document.querySelector("#place").textContent.startsWith("Pair 2")) return;
        observer.disconnect();
        for (const key of "ka") {
            document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        }
    }).observe(document.querySelector("#place"), { childList: true })""")
    press(page, "k")
    expect(page.locator("#place")).to_contain_text("Pair 2")
    expect(page.locator("#count")).to_have_text("1 of 3 done")


def test_a_dispute_is_shown_until_it_is_settled(page, annotate, audit_file, pairs_file):
    url = annotate(audit_file, original=pairs_file)
    for name, key in (("Ann", "k"), ("Bo/b", "n")):
        page.goto("about:blank")
        sign_in(page, url, name)
        press(page, key)
    page.locator("#disputes button").click()
    expect(page.locator("#dispute")).to_contain_text("Ann: keep; Bo/b: relabel as neutral")
    own, everyones = fetch(page), fetch(page, whose="everyone’s")
    assert own.suggested_filename == "pairs-Bo_b-corrected.csv"
    assert own.path().read_bytes() == everyones.path().read_bytes() == pairs_file.read_bytes()
    [decision] = csv.DictReader(fetch(page, 1, "everyone’s").path().read_text().splitlines())
    assert (decision["row"], decision["review"]) == ("3", "disputed")
    press(page, "k")
    expect(page.locator("#disputed")).to_be_hidden()

    pairs_file.write_text("premise,hypothesis,label\n")
    page.get_by_role("link", name="mine").first.click()
    expect(page.get_by_role("alert")).to_contain_text("is not the file that was audited")


def test_scrolling_by_touch_leaves_the_selection_alone(phone, annotate, long_file):
    sign_in(phone, annotate(long_file))
    for text in ("word1", "word2"):
        word(phone, "premise", text).tap()
    box = word(phone, "premise", "word12").bounding_box()
    phone.evaluate("addEventListener('pointercancel', (e) => (window.left = e.target.innerText))")
    touch = phone.context.new_cdp_session(phone)
    for kind, rise in [("touchStart", 0), *(("touchMove", 20 * n) for n in range(1, 8))]:
        point = {"x": box["x"] + 10, "y": box["y"] + 10 - rise}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    phone.wait_for_timeout(300)  # Or the page would glide on, and the next tap only stop it.
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert phone.evaluate("[window.left, scrollY > 0]") == ["word12", True]
    word(phone, "premise", "word3").tap()
    word(phone, "hypothesis", "word100").tap()
    phone.get_by_role("button", name="Neutral").tap()
    assert marked(download(phone)[0]) == [("word1 word2 word3", "word100", "neutral")]


def test_a_warning_stays_in_view_and_a_new_pair_opens_at_its_top(phone, annotate, long_file):
    sign_in(phone, annotate(long_file))
    word(phone, "hypothesis", "word100").tap()
    phone.route("**/answer?*", lambda route: route.abort(), times=1)
    phone.get_by_role("button", name="Unaligned").tap()
    warning = phone.get_by_text("pair 1 was not saved")
    expect(warning).to_be_in_viewport(ratio=1)
    assert phone.evaluate("scrollY") > 500
    phone.get_by_role("button", name="Next", exact=True).tap()
    expect(phone.locator("#place")).to_have_text("Pair 2 of 2")
    assert phone.evaluate("scrollY") == 0
    press(phone, "Space", "u")
    phone.get_by_role("button", name="Go to pair 1").tap()
    expect(phone.locator("#saved")).to_have_text("Not saved")
    press(phone, "b")
    expect(warning).to_be_visible()
    press(phone, "Space", "u")
    expect(warning).to_have_count(0)


def test_a_page_cannot_write_into_another_files_work(page, annotate, pairs_file, long_file):
    url = annotate(pairs_file)
    sign_in(page, url)
    annotate(long_file, replacing=url)
    press(page, "Space", "u")
    expect(page.get_by_role("alert")).to_contain_text("restarted on other work (long.csv)")
    expect(page.locator("#saved")).to_have_text("Not saved")
    assert page.request.get(f"{url}/api/annotators").json() == []
    annotate(pairs_file, replacing=url)
    press(page, "u")
    expect(page.locator("#links li")).to_contain_text(["Several"])
    expect(page.locator("#saved")).to_have_text("Saved")


def test_remove_takes_one_link_and_passes_the_focus_on(page, annotate, pairs_file):
    sign_in(page, annotate(pairs_file))
    mark_three_words(page)
    remove = page.get_by_role("button", name="Remove")
    remove.first.dblclick(delay=200)
    press(page)
    expect(remove).to_have_count(2)
    expect(remove.first).to_be_focused()
    for _ in ("pressed", "held"):
        page.keyboard.down("Enter")
        press(page)
    page.keyboard.up("Enter")
    expect(page.locator("#links li")).to_contain_text(["pull"])
    press(page, "Enter")
    expect(page.locator("#premise :focus")).to_have_count(1)


def test_redo(page, annotate, pairs_file):
    sign_in(page, annotate(pairs_file))
    mark_three_words(page)
    for keys, links in [("Control+z z", 1), ("Control+Shift+Z", 2), ("Control+y y", 3), ("z", 2)]:
        press(page, *keys.split())
        expect(page.locator("#links li")).to_have_count(links)
    press(page, "End", "Space", "u")
    expect(page.get_by_role("button", name="Redo")).to_be_disabled()


def test_accept_all_leaves_ones_own_words_alone_and_is_one_step(
    page, annotate, pairs_file, nlp, monkeypatch
):
    several = {"start": 0, "end": 7, "text": "Several"}
    partners = [{"start": 0, "end": 3, "text": "One"}, {"start": 4, "end": 7, "text": "man"}]
    suggested = [{"premise": several, "hypothesis": x, "label": "neutral"} for x in partners]
    pull = {"start": 12, "end": 16, "text": "pull"}
    suggested.append({"premise": pull, "hypothesis": None, "label": "unaligned"})
    monkeypatch.setattr("spacy_epr.web.annotator.suggested_links", lambda _: suggested)
    sign_in(page, annotate(pairs_file, nlp), "Zoé")
    press(page, "Space", "ArrowDown", "Space", "c", "s")
    page.get_by_role("button", name="Accept all").click()
    expect(page.locator("#suggestions li")).to_have_count(1)
    assert fetch(page).suggested_filename == "pairs-Zoé-offsets.jsonl"
    assert marked(download(page)[0]) == [
        ("Several", "One", "contradiction"),
        ("pull", None, "unaligned"),
    ]
    press(page, "z")
    expect(page.locator("#links li")).to_have_count(1)


def test_undo_after_a_bookmark_takes_back_the_bookmark(page, annotate, pairs_file):
    sign_in(page, annotate(pairs_file))
    press(page, "Space", "u", "b", "z")
    expect(page.locator("#bookmark")).to_have_attribute("aria-pressed", "false")
    expect(page.locator("#links li")).to_have_count(1)


def test_keys_pressed_while_a_pair_loads_go_to_that_pair(page, annotate, pairs_file):
    sign_in(page, annotate(pairs_file))
    page.evaluate("""() => {
        const [send, gate] = [fetch, Promise.withResolvers()];
        window.fetch = (...given) => gate.promise.then(() => send(...given));
        window.letThrough = gate.resolve;
    }""")
    for key in ("]", "]", "ArrowRight", "Space", "u", "b"):
        page.keyboard.press(key)
    page.evaluate("letThrough()")
    expect(page.locator("#bookmarks")).to_contain_text("3. ")
    assert [(r["row"], marked(r)) for r in download(page)] == [(3, [("girls", None, "unaligned")])]


@pytest.mark.parametrize("stays_away", [False, True])
def test_a_lost_reply_is_not_called_a_lost_change(page, annotate, pairs_file, stays_away):
    sign_in(page, annotate(pairs_file))
    page.route("**/answer?*", lambda route: route.fetch() and route.abort(), times=1)
    if stays_away:
        page.route("**/pairs/1?*", lambda route: route.abort(), times=1)
    press(page, "Space", "u")
    expect(page.locator("#saved")).to_have_text("Perhaps not saved" if stays_away else "Saved")
    press(page, "Escape", "ArrowRight", "Space", "u")
    expect(page.locator("#links li")).to_contain_text(["Several", "men"])
    expect(page.locator("#unsaved")).to_be_empty()
    press(page, "z", "z")
    expect(page.locator("#links li")).to_have_count(0)


def test_right_to_left_words_run_from_the_right(page, annotate, tmp_path):
    (path := tmp_path / "rtl.csv").write_text("premise,hypothesis\nשלום עולם,Hello.\n", "utf-8")
    sign_in(page, annotate(path))
    first, second = (word(page, "premise", text).bounding_box()["x"] for text in ("שלום", "עולם"))
    assert first > second
