"""A list or a dict that was printed into a cell, as JSON or by Python. Nothing in it is run."""

import ast
import json
import re
import warnings
from contextlib import suppress
from typing import Any

from .. import InputError

_STRING = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
# NumPy prints no commas between items, and some objects print as <Name ...>.
_NOT_PYTHON = re.compile(
    rf"""({_STRING}|[)\]}}])(\s+(?=['"{{\[A-Za-z.]))?|<[\w.]+[: ][^<>]*>|\.\.\.(\s+)""", re.DOTALL
)
_OPENING = re.compile(r"""\s*(?:[\[({]|array\()""")
_LISTED_OBJECTS = re.compile(r"""\s*\[\(?(?:[A-Z]\w+\(\w+=|\{['"]page_content['"]:)""")
_WRAPPERS = ("array", "str_", "float32", "float64", "int32", "int64")
_MESSAGE_CLASS = re.compile(r"(Human|AI|System|Tool|Function)Message(?:Chunk)?")


def printed_value(cell: Any) -> Any:
    """The list or dict that a text stands for, or else the cell itself.

    An object, such as `Document(page_content="...")`, becomes a dict of its fields.
    """
    if not (isinstance(cell, str) and _OPENING.match(cell)):
        return cell
    with suppress(ValueError, RecursionError):
        return json.loads(cell)
    try:
        with warnings.catch_warnings(action="ignore"):  # It warns of unknown escapes.
            tree = ast.parse(_NOT_PYTHON.sub(_as_python, cell.strip()), mode="eval")
        value = _value(tree.body)
    except InputError:
        raise
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        if _LISTED_OBJECTS.match(cell):
            raise InputError(
                "a cell holds a printed list of objects that is cut short or cannot be read. "
                "Save the texts as a JSON list."
            ) from None
        return cell
    return value if isinstance(value, list | dict) else cell


def _as_python(match: re.Match[str]) -> str:
    if match[3]:
        return "..., "
    return match[1] + ", " * bool(match[2]) if match[1] else repr(match[0])


def _value(node: ast.expr | None) -> Any:
    match node:
        case ast.List(items) | ast.Tuple(items):
            values = list(map(_value, items))
            if ... in values[1:-1]:
                raise InputError(
                    "a cell holds a list that was printed with '...' for some of its items. "
                    "Save it as a JSON list."
                )
            return values
        case ast.Dict(keys, values):
            return {_value(key): _value(value) for key, value in zip(keys, values, strict=True)}
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [inner]) if name in _WRAPPERS:
            return _value(inner)
        case ast.Call(ast.Name(name), [], fields) if fields:
            kind = _MESSAGE_CLASS.fullmatch(name)
            own = {"type": kind[1].lower()} if kind else {}
            return own | {field.arg: _value(field.value) for field in fields}
        case ast.Call() | ast.Set() | ast.Name("nan" | "inf"):
            return ast.unparse(node)  # a date, say, among a document's metadata
        case ast.Constant(bytes()):
            return ast.unparse(node)
    return ast.literal_eval(node)  # type: ignore[arg-type]
