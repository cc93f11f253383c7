"""What the act heads are trained on: clauses of real replies, and of lines that we wrote."""

import csv
import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...models.heads.act_head import Act, Spans
from ...pipeline.claims.splitting.clauses import HEADING_MARK, clause_spans
from ...pipeline.claims.splitting.references import unreferenced
from ...reading.terms import content_terms
from ...reading.text.blocks import BlockKind, read_blocks
from ...reading.text.sentences import sentence_ranges
from .claim_corpora import json_lines, read_ragtruth, unzipped
from .dialogue_corpus import read_replies
from .evidence_corpora import read_qed
from .written_claims import read_written, rule_texts, written_blocks

_SECTIONS = {
    "talk": Act.TALK,
    "affirms": Act.AFFIRMS,
    "absent": Act.ABSENT,
    "asserts": Act.ASSERTS,
    "talk heading": Act.TALK,
    "topic heading": Act.TOPIC,
    "asserting heading": Act.ASSERTS,
    "topic lead": Act.TOPIC,
    "asserting lead": Act.ASSERTS,
}
_DRAWN, _DRAWN_OF_FEW_FRAMES = 22, 70
_REAL, _JOINED, _REPLIES, _TITLES = 900, 3000, 300, 250
_SOCIAL = {"GOODBYE", "REQ_MORE", "OFFER_INTENT", "REQUEST"}
_JOINERS = (", ", ", ", " — ", " - ", "; ", ": ", ", but ", ", and ", " so ", ", yet ", " but ")
_CHOICE = re.compile(r"\{([^{}]*)\}")
_LONGEST = 220


class ActLine(NamedTuple):
    """A training line with each clause's act, or None where that is not known.

    Lines of one `group` stay on one side of a split.
    """

    corpus: str
    group: str
    text: str
    spans: Spans
    acts: tuple[Act | None, ...]


class WrittenLines:
    """The frames of corpus/written/acts.txt, by section."""

    def __init__(self, written: Path, rng: random.Random) -> None:
        blocks = written_blocks(written / "acts.txt")
        self.frames, self._rng = {name.strip("[]"): lines for name, *lines in blocks}, rng

    def draw(self, section: str) -> str:
        return self.filled(self._rng.choice(self.frames[section]))

    def filled(self, frame: str, topic: str = "") -> str:
        def choose(match: re.Match[str]) -> str:
            is_topic = match[1] == "@"
            return (
                topic or self.draw("topics") if is_topic else self._rng.choice(match[1].split("|"))
            )

        text = " ".join(_CHOICE.sub(choose, frame).split())
        return text[0].upper() + text[1:] if frame.startswith("{@}") else text


def act_mix(data: Path, written: Path) -> list[ActLine]:
    """Build the act heads' training lines, the same ones in every run."""
    rng = random.Random(0)
    lines = WrittenLines(written, rng)
    own = [
        _whole(section, frame, HEADING_MARK * ("heading" in section) + text, act)
        for section, act in _SECTIONS.items()
        for frames in [lines.frames[section]]
        for frame in frames
        for count in [_DRAWN if len(frames) > 20 else _DRAWN_OF_FEW_FRAMES]
        for text in dict.fromkeys(lines.filled(frame) for _ in range(count))
    ]
    corpora = [
        [each for each in _of_dialogues(data) if Act.TALK in each.acts],
        [each for each in _of_dialogues(data) if Act.TALK not in each.acts],
        list(_of_chats(data)),
        list(_of_answers(data)),
        list(_of_rules(data, written)),
    ]
    real = [e for corpus in corpora for e in rng.sample(corpus, min(len(corpus), _REAL))]
    titles = [
        _whole("titles", each.title, HEADING_MARK + each.title, Act.TOPIC)
        for each in rng.sample(list(read_qed(data)), _TITLES)
    ]
    yeses = {each.text.lower().strip("!.") for each in own if each.corpus == "affirms"}
    real = [*titles, *(_with_yeses(each, yeses) for each in real)]
    lone = [each for each in (*own, *real) if len(each.text) <= _LONGEST]
    return [*lone, *_joined(lone, lines, rng), *_replies(data, lines, rng)]


def _whole(corpus: str, group: str, text: str, act: Act) -> ActLine:
    mark = len(HEADING_MARK) * text.startswith(HEADING_MARK)
    spans = tuple((mark + start, mark + end) for start, end in clause_spans(text[mark:]))
    return ActLine(corpus, group, text, spans, (act,) * len(spans))


def _with_yeses(line: ActLine, yeses: set[str]) -> ActLine:
    """Relabel clauses such as "Sure!" as AFFIRMS, which the corpora count as small talk."""
    said = (line.text[start:end].lower().strip("!., ") for start, end in line.spans)
    acts = (
        Act.AFFIRMS if words in yeses else act for words, act in zip(said, line.acts, strict=True)
    )
    return line._replace(acts=tuple(acts))


def _asserting(corpus: str, group: str, text: str, marked: Sequence[range] = ()) -> ActLine:
    """Label a real sentence's clauses as asserting, but not a short one at either end.

    Such a clause may be filler, so its act stays unknown.
    """
    spans = clause_spans(text)
    acts = (
        Act.ASSERTS
        if len(spans) == 1
        or any(each.start < end and start < each.stop for each in marked)
        or (not marked and len(text[start:end].split()) > (3 if start else 4))
        or (not marked and start and end < len(text))
        else None
        for start, end in spans
    )
    return ActLine(corpus, group, text, spans, tuple(acts))


def _of_dialogues(data: Path) -> Iterator[ActLine]:
    for reply in read_replies(data, False, random.Random(0)):
        slots = [(each["start"], each["exclusive_end"]) for each in reply.frame["slots"]]
        sentences = sentence_ranges(reply.text, lambda _: True)
        is_social = reply.acts <= _SOCIAL and not any(
            action["values"] for action in reply.frame["actions"] if action["act"] == "REQUEST"
        )
        for start, end in sentences:
            text = reply.text[start:end]
            marked = [range(a - start, b - start) for a, b in slots if start <= a < end]
            # A search that found nothing says what its source lacks.
            if "NOTIFY_FAILURE" in reply.acts and re.search(r"\bf(?:ind|ound)\b", text):
                continue
            if is_social:
                yield _whole("sgd", reply.dialogue, text, Act.TALK)
            elif reply.acts.isdisjoint({*_SOCIAL, "CONFIRM"}) and (marked or len(sentences) == 1):
                yield _asserting("sgd", reply.dialogue, text, marked)


def _of_chats(data: Path) -> Iterator[ActLine]:
    """Lines from BEGIN's replies. Generic ones like "yes" or "2009" may answer, and are skipped."""
    for name in ("cmu", "wow"):
        rows = unzipped(data / "begin" / f"begin_dev_{name}.tsv.gz").decode().splitlines()
        for row in csv.DictReader(rows, delimiter="\t", quoting=csv.QUOTE_NONE):
            text, label = " ".join(row["response"].split()), row["begin_label"]
            if label == "Generic" and not re.search(r"(?i)\d|\b(?:ye[sap]h?|no|it|s?he)\b", text):
                yield _whole("begin", text, text, Act.TALK)
            elif label == "Fully attributable" and len(sentence_ranges(text, bool)) == 1:
                yield _asserting("begin", text, text)


def _of_answers(data: Path) -> Iterator[ActLine]:
    """RAGTruth's sentences that people marked, or that take most of their words from the source."""
    for text in (t for task in ("summary", "qa", "data2txt") for t in read_ragtruth(data, task)):
        if int(text.group) % 6 == 1:
            continue
        known = content_terms(str(text.source))
        for block in read_blocks(str(text.answer)):
            for sentence in block.sentences(bool) * (block.kind is not BlockKind.HEADING):
                own = unreferenced(sentence.text).text.text
                terms = content_terms(own)
                is_marked = any(
                    f.start < sentence.end and sentence.start < f.end for f in text.faults
                )
                is_about_source = re.search(r"(?i)passage|provided|\bdata\b|mention|[:?]$", own)
                if (
                    terms
                    and not is_about_source
                    and (is_marked or len(terms - known) < len(terms) / 4)
                ):
                    yield _asserting("ragtruth", text.group, own)


def _of_rules(data: Path, written: Path) -> Iterator[ActLine]:
    claims = (
        (text.group, text.answer[0])
        for name in ("rules", "manuals")
        for text in read_written(written / f"{name}.txt", data)
    )
    for group, text in (*claims, *list(rule_texts(data).items())[:300]):
        for block in read_blocks(text):
            for sentence in block.sentences(bool):
                if sentence.text.text.endswith("."):
                    yield _asserting("rules", group, sentence.text.text)


def _joined(lone: Sequence[ActLine], lines: WrittenLines, rng: random.Random) -> Iterator[ActLine]:
    """Join pairs of lines as the clauses of one sentence."""
    sentences = [each for each in lone if each.text[0] != "#" and len(each.text) < 110]
    by_act = {
        act: [
            e
            for e in sentences
            if set(e.acts) == {act} and (e.text[-1] == ":") is (act is Act.TOPIC)
        ]
        for act in Act
    }
    asserts, talk = Act.ASSERTS, Act.TALK
    orders = [(talk, asserts), (asserts, talk), (Act.ABSENT, asserts), (None, asserts)] * 3
    orders += [(Act.AFFIRMS, asserts), (Act.AFFIRMS, talk), (talk, talk), (talk, Act.ABSENT)]
    orders += [(None, Act.ABSENT), (asserts, Act.ABSENT), (asserts, Act.TOPIC), (None, Act.TOPIC)]
    for kind, following in rng.choices(orders, k=_JOINED):
        second = rng.choice(by_act[following])
        if kind is None:
            opening, kind, group = lines.draw("opener") + " ", talk, second.group
        else:
            first = rng.choice(by_act[kind])
            opening = first.text.rstrip(".!?") + rng.choice(_JOINERS)
            group = first.group if following is asserts else second.group
        keeps_case = re.match(r"I\b|\w+ [A-Z]", second.text) or rng.random() < 0.1
        text = opening + (second.text if keeps_case else second.text[0].lower() + second.text[1:])
        text = text[:-1] + "?" if opening.startswith(("Did you", "Are you", "Were you")) else text
        spans = clause_spans(text)
        acts = (kind if end <= len(opening) else following for _, end in spans)
        yield ActLine("joined", group, text, spans, tuple(acts))


def _replies(data: Path, lines: WrittenLines, rng: random.Random) -> Iterator[ActLine]:
    """A question with words that answer it, or that do not. Each is read as one clause."""
    polar = sorted({row["question"] for row in json_lines(data / "orsharc" / "dev.json.gz")})
    for question in rng.sample(list(read_qed(data)), _REPLIES):
        titles = [lines.draw("topic heading"), lines.draw("talk heading")]
        title = rng.choice([*titles, *[question.title] * (question.title not in question.answer)])
        is_open = question.text.startswith(("Wh", "How"))
        options = [
            (question.text, question.answer[:1].upper() + question.answer[1:60], Act.ASSERTS),
            (question.text, title, Act.TALK),
            (
                question.text if is_open and rng.random() < 0.5 else lines.draw("request"),
                "Yes.",
                Act.TALK,
            ),
            (rng.choice([rng.choice(polar), lines.draw("polar")]), "Yes.", Act.ASSERTS),
        ]
        for asked, words, act in options:
            text = f"{asked} {words}"
            yield ActLine("replies", asked, text, ((0, len(text)),), (act,))
