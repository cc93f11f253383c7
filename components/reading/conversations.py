"""Messages as OpenAI, Anthropic and LangChain write them, as dicts or objects, into passages."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .. import InputError
from .passages import Part, Passage, Passages, Role, Unread

_ROLES = {
    **{role.value: role for role in Role if role is not Role.DOCUMENT},
    **{"developer": Role.SYSTEM, "human": Role.USER, "function": Role.TOOL},
    **dict.fromkeys(("ai", "aimessagechunk", "model"), Role.ASSISTANT),
}
_CALLS = ("function_call", "custom_tool_call", "tool_use", "tool_call", "server_tool_use")
_RESULTS = ("function_call_output", "custom_tool_call_output", "tool_result")
_THOUGHTS = ("thinking", "redacted_thinking", "reasoning")
_REQUEST = set(
    "messages system model tools tool_choice temperature top_p max_tokens max_completion_tokens "
    "stream stop seed response_format parallel_tool_calls thinking metadata user".split()
)
_DOCUMENTS = ("document", "search_result", "text-plain")


class _Said(NamedTuple):
    """`key` is the id that ties a result to its call. `unread` names content that is no text."""

    role: Role
    text: str
    key: str | None = None
    tool: str = ""
    failed: bool = False
    unread: str = ""


def is_message(item: object) -> bool:
    item = _unwrapped(item)
    if _type(item) in (*_CALLS, *_RESULTS, "reasoning"):
        return True
    return _role(item) is not None and any(
        _get(item, name) is not None for name in ("content", "tool_calls", "function_call")
    )


def messages_in(given: object) -> list[Any] | None:
    """The messages of a list, of a request that has `messages`, or of either as JSON text."""
    if isinstance(given, str):
        try:
            given = json.loads(given.removeprefix("\ufeff"), strict=False)
        except (RecursionError, ValueError):
            return None
    request = given if isinstance(given, Mapping) else {"messages": given}
    messages = request.get("messages")
    if not isinstance(messages, list | tuple) or not any(map(is_message, messages)):
        return None
    if not request.keys() <= _REQUEST:
        return None  # A record whose other fields must be read too.
    prompt = request.get("system")
    return [{"role": "system", "content": prompt}, *messages] if prompt else list(messages)


def read_messages(messages: Sequence[object]) -> Passages:
    """A passage for each message, whose id is its number. A call is written `tool(arguments)`."""
    passages, count = [], 0
    waiting: dict[str | int, tuple[int, str]] = {}
    for number, message in enumerate(messages, 1):
        text, parts, unread = "", [], []
        for said in _said_in(message, number):
            call, tool, closing = None, said.tool, ""
            text += "\n\n" * bool(text)
            if said.role is Role.ASSISTANT and tool:
                call, count, text, closing = count, count + 1, f"{text}{tool}(", ")"
                waiting[said.key or call] = call, tool
            elif said.role is Role.TOOL and not said.unread:
                # Without ids, results come in the order of their calls.
                alike = (key for key, (_, name) in waiting.items() if tool in ("", name))
                call, tool = waiting.pop(said.key or next(alike, ""), (count, tool))
                count += call == count
            place = len(text), len(text) + len(said.text)
            parts.append(Part(*place, said.role.value, call, tool, said.failed))
            unread += [Unread(*place, said.unread)] * bool(said.unread)
            text += said.text + closing
        passages.append(Passage(text, number, unread=tuple(unread), parts=tuple(parts)))
    return tuple(passages)


def words_of(message: Passage, role: Role) -> str:
    """What `role` says in a message, without its calls."""
    parts = (p for p in message.parts if p.role == role and p.call is None)
    unread = {place.start for place in message.unread}
    return "\n\n".join(message.text[p.start : p.end] for p in parts if p.start not in unread)


def _said_in(message: object, number: int) -> list[_Said]:
    message = _unwrapped(message)
    try:
        if _type(message) in (*_CALLS, *_RESULTS, *_THOUGHTS):
            return list(_content([message], Role.ASSISTANT))
        if (role := _role(message)) is None:
            raise InputError(_without_role(message))
        if role is Role.TOOL:
            return list(_result(message))
        calls = [*(_get(message, "tool_calls") or ()), _get(message, "function_call")]
        content = _get(message, "content")
        if content is None and not any(calls) and role is not Role.ASSISTANT:
            raise InputError("has no content")
        said = list(_content(content or _get(message, "refusal"), role))
        # LangChain keeps a call both in the content and beside it.
        known = {each.key for each in said} - {None}
        return [*said, *(c for c in map(_call, filter(None, calls)) if c.key not in known)]
    except InputError as error:
        raise InputError(f"message {number} {error}") from None
    except (TypeError, RecursionError):
        raise InputError(f"message {number} has content or calls of an unknown shape") from None


def _without_role(message: object) -> str:
    if (role := _get(message, "role")) is not None:
        return f"has the role {role!r}: expected system, user, assistant or tool"
    return f"has no role: got {type(message).__name__}, where a message has `role` and `content`"


def _content(content: object, role: Role) -> Iterator[_Said]:
    if not isinstance(content, str | list | tuple | Mapping | None):
        raise InputError(f"has content that is no text or list: got {type(content).__name__}")
    for block in content if isinstance(content, list | tuple) else filter(None, [content]):
        kind = _type(block)
        if kind in _THOUGHTS:
            continue
        if kind in _CALLS:
            yield _call(block)
        elif kind in _RESULTS or str(kind).endswith("_tool_result"):
            yield from _result(block)
        elif kind in _DOCUMENTS:
            yield from _document(block, role if role is Role.TOOL else Role.DOCUMENT)
        elif isinstance(text := _first(block, "text", "refusal", default=block), str):
            yield _Said(role, text)
        elif role is Role.TOOL and not _is_media(kind):
            yield _Said(role, _json(block))
        elif isinstance(kind, str) and not kind.endswith("text"):
            yield _unread(role, kind)
        else:
            raise InputError("has a block of content with no `text`")


def _document(block: object, role: Role) -> Iterator[_Said]:
    source = _get(block, "source")
    text = _get(source, "data") if _type(source) == "text" else _get(block, "text")
    content = text or _get(source, "content") or _get(block, "content")
    yield from _content(content, role) if content else [_unread(role, "document")]


def _call(call: object) -> _Said:
    function = _first(call, "function", "custom", default=call)
    if not isinstance(name := _get(function, "name"), str) or not name:
        raise InputError("has a tool call with no `name`")
    arguments = _first(function, "arguments", "args", "input", default="")
    return _Said(Role.ASSISTANT, _json(arguments), _key(call, "call_id", "id"), name)


def _result(block: object) -> Iterator[_Said]:
    content = _first(block, "content", "output", default="")
    are_blocks = isinstance(content, list | tuple) and all(
        _type(each) in (*_DOCUMENTS, "text", "input_text") or _is_media(_type(each))
        for each in content
    )
    said = list(_content(content if are_blocks and content else _json(content), Role.TOOL))
    yield _Said(
        Role.TOOL,
        "\n\n".join(each.text for each in said if not each.unread),
        _key(block, "tool_call_id", "tool_use_id", "call_id"),
        str(_get(block, "name") or ""),
        _get(block, "is_error") is True or _get(block, "status") in ("error", "failed"),
    )
    yield from (each for each in said if each.unread)


def _is_media(kind: object) -> bool:
    return kind in ("image", "image_url", "input_image", "input_file", "audio", "video")


def _unread(role: Role, kind: str) -> _Said:
    what = f"an attached {kind.removeprefix('input_').removesuffix('_url')}"
    return _Said(role, f"({what})", unread=what)


def _json(value: object) -> str:
    def plain(each: Any) -> object:
        return vars(each) if hasattr(each, "__dict__") else str(each)

    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, default=plain)


def _unwrapped(item: object) -> object:
    """LangChain also has (role, text) tuples, and two ways to save a message."""
    if isinstance(item, tuple) and len(item) == 2 and str(item[0]) in _ROLES:
        return {"role": item[0], "content": item[1]}
    inner = item.get("kwargs") or item.get("data") if isinstance(item, Mapping) else None
    if isinstance(inner, Mapping) and "content" in inner:
        return {"type": _type(item), **inner}
    return item


def _type(item: object) -> str | None:
    return kind if isinstance(kind := _get(item, "type"), str) else None


def _role(message: object) -> Role | None:
    return _ROLES.get(str(_first(message, "role", "type")).lower())


def _key(item: object, *names: str) -> str | None:
    return str(_first(item, *names, default="")) or None


def _first(item: object, *names: str, default: object = None) -> Any:
    return next((value for name in names if (value := _get(item, name)) is not None), default)


def _get(item: object, name: str) -> Any:
    return item.get(name) if isinstance(item, Mapping) else getattr(item, name, None)
