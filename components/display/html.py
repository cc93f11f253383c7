"""Explanations as self-contained HTML that needs no script."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, overload
from zlib import crc32

from spacy.tokens import Doc
from spacy.util import is_in_jupyter

from .. import InputError
from ..doc.answer import report_of
from ..doc.pair import explanation_of
from ..doc.records.explanation import Explanation
from ..doc.records.findings import Changes, Findings
from ..doc.records.report import Report
from .claims import render_check
from .findings import render_findings
from .markup import fill

Showable = Doc | Explanation | Mapping[str, Any]


def as_explanation(item: object) -> Explanation:
    item = getattr(item, "explanation", item)  # A claim's result has one.
    if isinstance(item, Explanation):
        return item
    if isinstance(item, Doc):
        return explanation_of(item)
    if not isinstance(item, Mapping):
        raise InputError(
            f"expected a judged Doc, an explanation or a record, got {type(item).__name__}"
        )
    if "error" in item:
        raise InputError(f"this record has no explanation to show: {item['error']}")
    try:
        return Explanation.from_dict(item)
    except KeyError as error:
        raise InputError(f"this record has no {error} field") from None
    except (TypeError, ValueError) as error:
        raise InputError(f"this record cannot be read: {error}") from None


Showables = Showable | Iterable[Showable] | Report | Findings | Changes


@overload
def render(docs: Showables, *, page: bool = False, jupyter: Literal[False]) -> str: ...
@overload
def render(docs: Showables, *, page: bool = False, jupyter: bool | None = None) -> str | None: ...
def render(docs: Showables, *, page: bool = False, jupyter: bool | None = None) -> str | None:
    """Draw judged Docs, explanations or records, or a result of `check`, `conflicts` or `compare`.

    `page` makes a whole document. In a notebook the picture is displayed and nothing is
    returned, as with displaCy; `jupyter` overrides the detection either way.

    Returns self-contained HTML. Raises `InputError` for anything that holds no result.
    """
    inline = is_in_jupyter() if jupyter is None else jupyter
    # A whole page's styles would restyle the notebook around it.
    html = _drawn(docs, page and not inline)
    if not inline:
        return html
    from IPython.display import HTML, display

    display(HTML(html))
    return None


def _drawn(docs: Showables, page: bool) -> str:
    if isinstance(docs, Findings | Changes):
        docs = docs.to_dict()
    if isinstance(docs, Mapping) and ("findings" in docs or "changes" in docs):
        return render_findings(docs, page=page)
    if isinstance(docs, Doc) and "answer" in docs.spans:
        docs = report_of(docs)
    if isinstance(docs, Report):
        docs = {**docs.to_dict(), "source": docs.source}
    if isinstance(docs, Mapping) and "claims" in docs:
        prefix = "" if page else f"r{crc32(ascii(docs).encode()):x}-"
        return render_check(docs, page=page, prefix=prefix)
    if isinstance(docs, Doc | Mapping | str) or not isinstance(docs, Iterable):
        explanations = [as_explanation(docs)]
    else:
        explanations = [as_explanation(item) for item in docs]
    return str(fill("explanations.html", explanations=explanations, page=page))
