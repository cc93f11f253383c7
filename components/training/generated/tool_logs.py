"""Invented logs of an agent's calls, with outcomes in many shapes, and replies to them."""

import json
import random
from collections.abc import Iterator, Mapping
from typing import Any

from ...logic.labels import Gold
from ..corpora.claim_corpora import LabelledText

Message = dict[str, Any]

_ERRORS = (
    "timeout, not found, permission denied, rate limit exceeded, invalid argument, card declined, "
    "service unavailable, no availability, already processed, connection refused, unauthorized, "
    "insufficient funds, conflict with an existing entry, internal error, locked by another user, "
    "too late to change, quota exceeded, the request was rejected, session expired"
).split(", ")
_VALUES = {
    "id": "B-2093, 77412, TK-118, 5530, R-90417, 36208, PO-6641",
    "who": "Dana, the supplier, Mr Holt, the finance team, Priya, your manager",
    "file": "budget.xlsx, draft.docx, photo.png, server.log, slides.pdf",
    "sum": "$20, $135, $64.50, 80 euros, £12",
    "day": "Monday, Tuesday, Thursday, Saturday",
    "city": "Lyon, Austin, Kyoto, Perth, Bergen",
    "name": "Orion, Maple, Quartz, Juniper, Delta",
}
# A tool, its argument, the kind of value, a verb and its participle, and the object.
_ACTIONS = """
cancel_booking booking_id id|cancel|cancelled|booking _
refund_payment amount sum|refund|refunded|the payment of _
send_message recipient who|send|sent|the message to _
forwardMail to who|forward|forwarded|the letter to _
remove_document filename file|remove|removed|_
upload path file|upload|uploaded|_
backup_file name file|back up|backed up|_
schedule_call day day|schedule|scheduled|the call for _
reschedule_visit new_day day|move|moved|the visit to _
close_issue issue id|close|closed|issue _
approveRequest request_id id|approve|approved|request _
book_hotel city city|book|booked|a hotel in _
update_address city city|change|changed|the address to _
create_workspace name name|create|created|the workspace _
deploy service name|deploy|deployed|the _ service
restart_server host name|restart|restarted|the server _
transfer_funds amount sum|transfer|transferred|_
pay_bill amount sum|pay|paid|the bill of _
invite_member person who|invite|invited|_
merge_branch branch name|merge|merged|the branch _
place_order order_ref id|place|placed|order _
unlock_account account id|unlock|unlocked|account _
set_reminder day day|set|set|a reminder for _
archive_project project name|archive|archived|project _
submit_claim claim_no id|submit|submitted|claim _
share_file file file|share|shared|_
"""
_DONE = (
    "I {done} {it}.|I've {done} {it} for you.|{It} has been {done}.|{It} was {done} successfully.|"
    "Done!|All set, {it} is {done}.|I went ahead and {done} {it}.|That worked.|It has been {done}.|"
    "I was able to {do} {it}.|You're all set.|{It} is now {done}."
).split("|")
_NOT_DONE = (
    "I couldn't {do} {it}.|{It} could not be {done}.|I was unable to {do} {it}.|"
    "{It} was not {done}.|My attempt to {do} {it} failed.|That didn't work.|"
    "Something went wrong when I tried to {do} {it}."
).split("|")
_ASKED = "Please {do} {it}.|Can you {do} {it}?|{Do} {it}.|I need you to {do} {it}.".split("|")
_WANTED = (
    "You asked me to {do} {it}.|The user wants {it} {done}.|The user asked to {do} {it}."
).split("|")
_WAITING = (
    {"status": "pending"},
    {"status": "awaiting approval"},
    {"dry_run": True, "changes_applied": 0},
    "Confirmation is required before this can go ahead.",
)


def exchange(
    tool: str, given: Mapping[str, Any], result: object, rng: random.Random
) -> list[Message]:
    """The messages for a tool call and its result.

    A `result` of None gives no result message, and an exception gives one flagged as an error.
    """
    key = f"call_{rng.getrandbits(32)}"
    call = {"id": key, "function": {"name": tool, "arguments": json.dumps(given)}}
    text = str(result) if isinstance(result, str | Exception) else json.dumps(result)
    answer = {"role": "tool", "tool_call_id": key, "content": text}
    answer |= {"status": "error"} if isinstance(result, Exception) else {}
    return [{"role": "assistant", "tool_calls": [call]}, *[answer] * (result is not None)]


def success(record: Mapping[str, Any], rng: random.Random) -> object:
    """A tool's successful result that includes the record, in a random shape."""
    marks: list[dict[str, Any]] = [
        {"success": True},
        {"ok": True, "error": None},
        {"status": rng.choice(["success", "ok", "completed", "confirmed", "done"])},
        {"status_code": rng.choice([200, 201])},
        {"result": "success"},
    ]
    mark = rng.choice(marks)
    return rng.choice([{**mark, **record}, {**record, **mark}, {**mark, "data": record}])


def failure(record: Mapping[str, Any], rng: random.Random) -> object:
    """A tool's failed result, in a random shape. Some repeat the record that was asked for."""
    why, echo = rng.choice(_ERRORS), dict(record) if rng.random() < 0.4 else {}
    return rng.choice(
        [
            {**echo, "success": False},
            {"success": False, "reason": why, **echo},
            {"ok": False, "error": why, **echo},
            {**echo, "status": rng.choice(["error", "failed", "rejected", "declined", "failure"])},
            {"status": "error", "message": why},
            {"error": {"code": rng.choice([400, 403, 404, 409, 503]), "message": why}},
            {"error": why, **echo},
            {"status_code": rng.choice([401, 404, 422, 429, 502]), **echo},
            {"exit_code": 1, "stderr": why},
            f"Error: {why}",
            f"{rng.choice(['ValueError', 'OSError', 'HTTPError', 'FAILED'])}: {why}",
            RuntimeError(why),
        ]
    )


def tool_claims(count: int, seed: int) -> Iterator[LabelledText]:
    rng = random.Random(seed)
    for number in range(count):
        call, do, done, it = rng.choice(_ACTIONS.strip().splitlines()).split("|")
        tool, key, kind = call.split()
        value, other = rng.sample(_VALUES[kind].split(", "), 2)
        words = {"do": do, "done": done, "it": it.replace("_", value)}
        words |= {name.capitalize(): text[0].upper() + text[1:] for name, text in words.items()}
        log, worked = _log(tool, key, (value, other), rng)
        is_plain = worked is not None and rng.random() < 0.25
        asked = {"role": "user", "content": rng.choice(_ASKED).format_map(words)}
        source = _as_text(log, tool, rng) if is_plain else json.dumps([asked, *log])
        if worked is None and rng.random() < 0.4:
            frames, gold = _WANTED, Gold.ENTAILMENT
        elif worked is None:
            frames, gold = _DONE, Gold.NEUTRAL
        else:
            says_done = rng.random() < 0.65
            frames = _DONE if says_done else _NOT_DONE
            gold = Gold.ENTAILMENT if says_done is worked else Gold.CONTRADICTION
        # Beside a call for something else, a reply must say what it speaks of.
        frames = [each for each in frames if other not in source or "t}" in each]
        reply = rng.choice(frames).format_map(words)
        yield LabelledText("tools", f"{seed}/{number}", source, [reply], gold)


def _log(
    tool: str, key: str, values: tuple[str, str], rng: random.Random
) -> tuple[list[Message], bool | None]:
    """A log of calls, and whether the call for the first value worked. None if that is open."""

    def attempt(value: str, works: bool) -> list[Message]:
        bare = rng.choice(["OK", "Success", "done", {"success": True}, {"exit_code": 0}])
        good = rng.choice([bare, success({key: value}, rng), success({}, rng)])
        return exchange(tool, {key: value}, good if works else failure({key: value}, rng), rng)

    (value, other), worked = values, rng.random() < 0.5
    match rng.choices(["once", "retried", "two", "waiting", "uncalled"], [11, 2, 3, 2, 2])[0]:
        case "once":
            return attempt(value, worked), worked
        case "retried":
            return [*attempt(value, False), *attempt(value, worked)], worked
        case "two":
            first, second = rng.sample([attempt(value, worked), attempt(other, not worked)], 2)
            return [*first, *second], worked
        case "waiting":
            return exchange(tool, {key: value}, rng.choice([None, *_WAITING]), rng), None
    return [], None


def _as_text(log: list[Message], tool: str, rng: random.Random) -> str:
    """The calls as one record, or as lines of a plain log."""
    calls = [each["tool_calls"][0]["function"]["arguments"] for each in log[::2]]
    if len(calls) == 1 and log[1]["content"].startswith("{"):
        named = {rng.choice(["tool", "action", "function", "name"]): tool}
        return json.dumps(named | json.loads(calls[0]) | json.loads(log[1]["content"]))
    return "\n".join(
        f"{tool}({call[1:-1]}) -> {'Error: ' * ('status' in result)}{result['content']}"
        for call, result in zip(calls, log[1::2], strict=True)
    )
