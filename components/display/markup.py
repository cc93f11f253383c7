"""The templates' environment. Every value is escaped unless a template made it."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ..logic.labels import Label
from . import layout, wording
from .text import visible


def fill(template: str, **values: Any) -> Markup:
    return Markup(_environment().get_template(template).render(values))


def _shown(value: object) -> object:
    return visible(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        auto_reload=False,
        finalize=_shown,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(Label=Label, layout=layout, wording=wording)
    environment.filters["percent"] = wording.percent
    return environment
