"""The templates' environment. Every value is escaped unless a template made it."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ..logic.labels import Label
from . import layout, wording
from .markdown import inline, without_markup
from .text import visible


def fill(template: str, **values: Any) -> Markup:
    return Markup(template_environment().get_template(template).render(values))


@cache
def template_environment(*more_folders: Path) -> Environment:
    environment = Environment(
        loader=FileSystemLoader([Path(__file__).with_name("templates"), *more_folders]),
        autoescape=True,
        auto_reload=False,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(Label=Label, layout=layout, wording=wording)
    environment.filters.update(percent=wording.percent, markdown=inline, unmarked=without_markup)
    return environment


def _shown(value: object) -> object:
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value
