"""Explanations as self-contained HTML that needs no script."""

from collections.abc import Iterable, Mapping
from typing import Literal, overload

from spacy.tokens import Doc
from spacy.util import is_in_jupyter

from .markup import fill
from .showable import Showable, as_explanation

Showables = Showable | Iterable[Showable]


@overload
def render(docs: Showables, *, page: bool = False, jupyter: Literal[False]) -> str: ...
@overload
def render(docs: Showables, *, page: bool = False, jupyter: bool | None = None) -> str | None: ...
def render(docs: Showables, *, page: bool = False, jupyter: bool | None = None) -> str | None:
    """Draw judged Docs, explanations or records: one, or any number of them.

    `page` makes a whole document. In a notebook the picture is displayed and nothing is
    returned, as with displaCy; `jupyter` overrides the detection either way.
    """
    if isinstance(docs, Doc | Mapping | str) or not isinstance(docs, Iterable):
        explanations = [as_explanation(docs)]
    else:
        explanations = [as_explanation(item) for item in docs]
    inline = is_in_jupyter() if jupyter is None else jupyter
    # A whole page's styles would restyle the notebook around it.
    html = str(fill("explanations.html", explanations=explanations, page=page and not inline))
    if not inline:
        return html
    from IPython.display import HTML, display

    display(HTML(html))
    return None
