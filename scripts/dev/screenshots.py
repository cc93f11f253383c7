"""Remake the pictures in docs/images from the bundled pipeline. Needs chromium on PATH."""

import csv
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, expect, sync_playwright

import spacy_epr
from spacy_epr.web.examples import PAIRS

IMAGES = Path(__file__).parents[2] / "docs" / "images"
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def save(page: Page, name: str) -> None:
    page.screenshot(path=IMAGES / name, full_page=True)
    print(f"Wrote {IMAGES / name}")


def explanation(page: Page) -> None:
    docs = spacy_epr.load().pipe([PAIRS["Contradiction"], PAIRS["Negation"]])
    page.set_viewport_size({"width": 940, "height": 400})
    page.set_content(spacy_epr.render(docs, page=True, jupyter=False) or "")
    save(page, "explanation.png")


def annotation(page: Page, folder: Path) -> None:
    pairs = folder / "pairs.csv"
    with pairs.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("premise", "hypothesis"), *PAIRS.values()])
    start = "from spacy_epr.cli.main import main; main()"
    command = [sys.executable, "-c", start, "annotate", str(pairs), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            page.set_viewport_size({"width": 1120, "height": 680})
            page.goto(server.stdout.readline().split()[1])
            page.get_by_label("Your name").fill("demo")
            page.keyboard.press("Enter")
            for words, key in [
                (("Several", "men", "One", "man"), "c"),
                (("pull", "in", "holds"), "e"),
                (("a", "fishing", "the"), "b"),
            ]:
                for word in words:
                    page.get_by_role("option", name=word, exact=True).click()
                page.keyboard.press(key)
            for last in page.get_by_role("option", name="net").all():
                last.click()
            expect(page.locator("#bookmarks li")).to_have_count(1)
            save(page, "annotate.png")
        finally:
            server.terminate()


def main() -> None:
    executable = shutil.which("chromium") or sys.exit("chromium is not on PATH")
    IMAGES.mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=executable, args=CHROMIUM_FLAGS)
        explanation(browser.new_page(device_scale_factor=1.5))
        annotation(browser.new_page(), Path(folder))


if __name__ == "__main__":
    main()
