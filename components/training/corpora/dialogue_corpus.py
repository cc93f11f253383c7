"""The Schema-Guided Dialogue corpus: people's replies against logs of calls, and false twins."""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ...logic.labels import Gold
from ..generated.tool_logs import Message, exchange, failure, success
from .claim_corpora import Fault, LabelledText, unzipped

# Nothing learns from dialogues with these services.
DEV_SERVICES = ("Homes", "RideSharing", "Services")
QUOTING, CONFIRMING, COURTEOUS = "sgd_values", "sgd_actions", "sgd_courtesies"
_QUOTES, _COURTESIES = {"INFORM", "OFFER", "INFORM_COUNT"}, {"GOODBYE", "REQ_MORE"}
# The corpus's dialogues all take place on this day.
_PROMPT = {"role": "system", "content": "You are a helpful assistant. Today is 2019-03-01."}
# Arithmetic does not settle these, so a reply with one is not known to be supported.
_VAGUE_DATE = re.compile(r"\b(?:next|this) (?:\w+day|week|month)|\w+day (?:next|this)", re.I)


class Reply(NamedTuple):
    """A system turn of a dialogue. `before` is the log up to the call that it makes, if any."""

    dialogue: str
    text: str
    frame: dict[str, Any]
    before: list[Message]
    results: list[dict[str, str]]

    @property
    def acts(self) -> set[str]:
        return {action["act"] for action in self.frame["actions"]}


def read_replies(data: Path, dev: bool, rng: random.Random) -> Iterator[Reply]:
    for dialogue in json.loads(unzipped(data / "sgd" / "train_sample.json.gz")):
        if any(name.startswith(DEV_SERVICES) for name in dialogue["services"]) is not dev:
            continue
        log: list[Message] = [_PROMPT]
        results: list[dict[str, str]] = []
        for turn in dialogue["turns"]:
            frame, is_system = turn["frames"][0], turn["speaker"] == "SYSTEM"
            if is_system and (not dev or frame["service"].startswith(DEV_SERVICES)):
                results = frame.get("service_results", results)
                yield Reply(dialogue["dialogue_id"], turn["utterance"], frame, list(log), results)
            has_failed = any(each["act"] == "NOTIFY_FAILURE" for each in frame["actions"])
            log += _call(frame, not has_failed, rng)
            log.append({"role": "assistant" if is_system else "user", "content": turn["utterance"]})


def read_sgd(data: Path, dev: bool = False) -> Iterator[LabelledText]:
    """Each reply as it was written, and then its twin with another value or another outcome."""
    rng = random.Random(0)
    replies = [each for each in read_replies(data, dev, rng) if not _VAGUE_DATE.search(each.text)]
    seen: dict[str, list[str]] = defaultdict(list)
    for reply in replies:
        for slot in reply.frame["slots"]:
            seen[slot["slot"]].append(reply.text[slot["start"] : slot["exclusive_end"]])
    for reply in replies:
        outcome = reply.acts - {"REQ_MORE"}
        if reply.acts <= _COURTESIES:
            yield _text(COURTEOUS, reply, [], reply.text, Gold.ENTAILMENT)
        elif outcome in ({"NOTIFY_SUCCESS"}, {"NOTIFY_FAILURE"}) and _is_action(reply.frame):
            for worked in (True, False):
                is_true = worked is ("NOTIFY_SUCCESS" in outcome)
                gold = Gold.ENTAILMENT if is_true else Gold.CONTRADICTION
                yield _text(CONFIRMING, reply, _call(reply.frame, worked, rng), [reply.text], gold)
        elif reply.acts <= _QUOTES | {"NOTIFY_SUCCESS"} and (twin := _twin(reply, seen, rng)):
            call = _call(reply.frame, True, rng)
            yield _text(QUOTING, reply, call, reply.text, Gold.ENTAILMENT)
            yield _text(QUOTING, reply, call, twin[0], Gold.NOT_ENTAILMENT, twin[1])


def _is_action(frame: dict[str, Any]) -> bool:
    method = frame.get("service_call", {}).get("method", "Find")
    return not method.startswith(("Find", "Search", "Get", "Lookup")) or method == "GetRide"


def _call(frame: dict[str, Any], worked: bool, rng: random.Random) -> list[Message]:
    if "service_call" not in frame:
        return []
    call, records = frame["service_call"], frame["service_results"]
    if not _is_action(frame):
        result: object = rng.choice([records, records, {"results": records}])
    elif worked:
        record = records[0] if records else call["parameters"]
        result = rng.choice([[record], success(record, rng), success(record, rng)])
    else:
        result = [] if rng.random() < 0.15 else failure(call["parameters"], rng)
    return exchange(call["method"], call["parameters"], result, rng)


def _twin(reply: Reply, seen: dict[str, list[str]], rng: random.Random) -> tuple[str, Fault] | None:
    """A false copy of the reply, with a value that no result has or that another result has."""
    if not reply.frame["slots"]:
        return None
    slot = rng.choice(reply.frame["slots"])
    name, start, end = slot["slot"], slot["start"], slot["exclusive_end"]
    old = reply.text[start:end]
    had = [record[name] for record in reply.results if name in record]
    is_bound = len(reply.frame["slots"]) > 1 and old in had and len(set(had)) == len(had)
    others = had if is_bound and rng.random() < 0.3 else seen[name]
    taken = {_figures(each) for each in (old, *(() if others is had else had))}
    if not (options := [each for each in others if _figures(each) not in taken]):
        return None
    new = rng.choice(options)
    return reply.text[:start] + new + reply.text[end:], Fault(start, start + len(new))


def _figures(value: str) -> str:
    """A key that is the same for "$4,450" and "4450", and for "6:10 pm" and "18:10"."""
    if clock := re.fullmatch(r"(\d\d?)(?::(\d\d))? ?([ap]m)?", value, re.I):
        return f"{int(clock[1]) % 12}:{clock[2] or '00'}"
    return re.sub(r"\W", "", value.lower())


def _text(
    corpus: str, reply: Reply, call: list[Message], answer: Any, gold: Gold, *faults: Fault
) -> LabelledText:
    source = json.dumps([*reply.before, *call])
    return LabelledText(corpus, reply.dialogue, source, answer, gold, faults)
