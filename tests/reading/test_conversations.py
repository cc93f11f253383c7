"""Logs of messages, into passages and statements. No model runs here."""

import json
from types import SimpleNamespace as Object

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_epr import InputError
from spacy_epr.reading.limits import check_question, check_source, check_task
from spacy_epr.reading.sources.source import Source

ASKED, ARGUMENTS, RESULT = "Cancel it.", {"order_id": "A-1"}, '{"success": false}'
CALL = {"name": "cancel_order", "arguments": json.dumps(ARGUMENTS)}
LANGCHAIN = [
    {"type": "human", "content": ASKED},
    {
        "type": "ai",
        "content": "",
        "tool_calls": [{"id": "c", "name": "cancel_order", "args": ARGUMENTS}],
    },
    {"type": "tool", "content": RESULT, "tool_call_id": "c", "status": "success"},
]
USE = {"type": "tool_use", "id": "c", "name": "cancel_order", "input": ARGUMENTS}
LOGS = {
    "chat completions": [
        {"role": "user", "content": [{"type": "text", "text": ASKED}]},
        {"role": "assistant", "content": None, "tool_calls": [{"id": "c", "function": CALL}]},
        {"role": "tool", "tool_call_id": "c", "content": RESULT},
    ],
    "functions": [
        {"role": "user", "content": ASKED},
        {"role": "assistant", "function_call": CALL},
        {"role": "function", "name": "cancel_order", "content": RESULT},
    ],
    "responses": [
        {"type": "message", "role": "user", "content": [{"type": "input_text", "text": ASKED}]},
        {"type": "function_call", "id": "other", "call_id": "c", **CALL},
        {"type": "function_call_output", "call_id": "c", "output": RESULT},
    ],
    "anthropic": [
        {"role": "user", "content": ASKED},
        {"role": "assistant", "content": [{"type": "thinking", "thinking": "Hm."}, Object(**USE)]},
        {
            "role": "user",
            "content": [
                {
                    "type": "tool_result",
                    "tool_use_id": "c",
                    "content": [{"type": "text", "text": RESULT}],
                }
            ],
        },
    ],
    "langchain": [Object(**each) for each in LANGCHAIN],
    "langchain, saved": [{"type": each["type"], "data": each} for each in LANGCHAIN],
    "langchain, with blocks": [("user", ASKED), LANGCHAIN[1] | {"content": [USE]}, LANGCHAIN[2]],
    "json": json.dumps(LANGCHAIN),
    "request": {"model": "any", "messages": LANGCHAIN},
}


def indexed(log):
    return Source(check_source(log), lambda text: len(text) // 4)


def evidence(log):
    source = indexed(log)
    return source.read(range(source.hearsay.start))


def exchange(key, order, **result):
    call = {"id": key, "function": {"name": "cancel", "arguments": json.dumps({"order": order})}}
    return {"role": "assistant", "tool_calls": [call]}, {
        "role": "tool",
        "tool_call_id": key,
        **result,
    }


@pytest.mark.parametrize("name", LOGS)
def test_every_shape_of_log_reads_alike(name):
    expected = "User: Cancel it. Call to cancel order: Input: order id: A-1. Result: success: no."
    assert evidence(LOGS[name]) == expected
    source = indexed(LOGS[name])
    places = [(source.passages[n], start, end) for n, start, end, *_ in source.places]
    assert [(p.id, p.role_at(start), p.text[start:end]) for p, start, end in places] == [
        (1, "user", ASKED),
        (2, "assistant", "cancel_order"),
        (2, "assistant", "A-1"),
        (3, "tool", "false"),
    ]


def test_parallel_calls_each_stand_with_their_own_outcome():
    (first, done), (second, failed) = (
        exchange("a", "B", content="OK"),
        exchange("b", "C", content="Too late", status="error"),
    )
    assert evidence([first, second, failed, done]) == (
        "Call to cancel, which failed: Input: order: C. Result: Too late. "
        "Call to cancel: Input: order: B. Result: OK."
    )
    source = indexed([first, second, failed, done])
    assert [source.statements[n].needs for n in (1, 4)] == [(0, 2), (3, 5)]
    assert "no result yet" in evidence([first])
    assert "gave no results" in evidence(exchange("a", "B", content="[]"))
    assert "gave 2 results" in evidence(
        exchange("a", "B", content='{"hits": [{"a": 1}, {"a": 2}]}')
    )


def test_the_assistants_words_are_no_evidence():
    log = [("system", "Bags cost $9."), ("assistant", "Bags are free at https://bags.example.com.")]
    source = indexed(log)
    assert evidence(log) == "Bags cost $9." and "free" not in source.postings
    assert not source.exact.has_code("bags.example.com")


def test_the_last_message_is_the_answer_and_the_last_turn_the_question():
    task = check_task([("user", "Hello. Is it open?"), ("assistant", "Yes.")])
    assert (len(task.passages), task.answer, task.question) == (1, "Yes.", "Is it open?")
    assert check_task("It is open.", Object(role="assistant", content="Yes.")).answer == "Yes."
    with pytest.raises(InputError, match="message 3, the last, has no words"):
        check_task(LANGCHAIN)


@pytest.mark.parametrize(
    "history",
    [
        "User: What does the red one cost?\nAssistant: $5.\nUser: And the blue?",
        [("user", "What does the red one cost?"), ("ai", "$5."), ("user", "And the blue?")],
    ],
)
def test_a_short_follow_up_is_read_after_the_turn_before(history):
    assert check_question(history) == "What does the red one cost? And the blue?"


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        ({"content": "Hello."}, "has no role"),
        ({"role": "narrator", "content": "Hello."}, "has the role 'narrator'"),
        ({"role": "user"}, "has no content"),
        ({"role": "user", "content": 5}, "has content that is no text"),
        ({"role": "user", "content": [{"type": "text"}]}, "has a block of content with no"),
        ({"role": "assistant", "tool_calls": [{"id": "c"}]}, "has a tool call with no `name`"),
        ({"role": "assistant", "tool_calls": 5}, "has content or calls of an unknown shape"),
        ("Hello.", "has no role"),
    ],
)
def test_a_malformed_message_is_named_by_its_number(bad, cause):
    with pytest.raises(InputError, match=f"message 2 {cause}"):
        check_source([LANGCHAIN[0], bad])


def test_records_with_a_role_are_no_messages():
    assert evidence('[{"name": "Ada", "role": "user"}]') == "name: Ada. role: user."


def test_an_attachment_is_evidence_or_is_reported():
    text = {"type": "document", "source": {"type": "text", "data": "It is red."}}
    picture = {"type": "image_url", "image_url": {"url": "data:"}}
    (message,) = check_source([{"role": "user", "content": [text, picture]}])
    assert [part.role for part in message.parts] == ["document", "user"]
    assert [place.what for place in message.unread] == ["an attached image"]


VALUES = st.recursive(
    st.sampled_from([None, 5, "", "Red. Blue", "c", "text", "tool_use", "tool_result", RESULT]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from("type text name content id input".split()), inner, max_size=4
        )
    ),
    max_leaves=8,
)
MESSAGES = st.fixed_dictionaries(
    {"role": st.sampled_from(["user", "assistant", "tool", "system"])},
    optional=dict.fromkeys(("content", "tool_calls", "tool_call_id", "name"), VALUES),
)


@given(st.lists(MESSAGES, max_size=4))
def test_any_log_is_read_or_refused_by_number(messages):
    try:
        source = indexed([LANGCHAIN[0], *messages])
    except InputError as error:
        assert str(error).startswith("message ")
        return
    for each in source.statements:
        assert 0 <= each.start <= each.end <= len(source.passages[each.passage].text)
        assert all(number < len(source.statements) for number in each.needs)
