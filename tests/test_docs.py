import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").rglob("*.md"))]


def python_blocks(page):
    """Each example, and the output that is shown under it."""
    example = r"^```python\n(.*?)^```\n(?:\n```text\n(.*?)^```)?"
    return re.findall(example, page.read_text(encoding="utf-8"), re.S | re.M)


def without_scores(text):
    """Their last digits depend on the processor."""
    return re.sub(r"[<>]?\d+%", "%", text)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {"", *(re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings)}


@pytest.mark.parametrize("page", list(filter(python_blocks, PAGES)), ids=lambda page: page.name)
def test_examples_run(page, tmp_path, monkeypatch, capsys):
    """The examples assert what they claim, or print what the page shows."""
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for block, output in python_blocks(page):
        exec(compile(block, str(page), "exec"), namespace)
        assert without_scores(capsys.readouterr().out) == without_scores(output)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{file}#{anchor}"


def test_the_architecture_names_real_modules():
    named = re.findall(r"`([\w/]+/\w+\.py)`", (ROOT / "docs" / "architecture.md").read_text())
    assert named
    folder = ROOT / "components"
    assert [name for name in named if not any(folder.glob(f"**/{name}"))] == []
