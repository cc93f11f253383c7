"""Lets a command take several options as one parameter, so that each is defined once."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from inspect import Parameter, signature
from typing import Any


@dataclass(frozen=True)
class Group:
    """In `Annotated[T, Group(build)]`: the options are the parameters of `build`, which gives T."""

    build: Callable[..., Any]
    without: tuple[str, ...] = ()

    @property
    def options(self) -> list[Parameter]:
        parameters = signature(self.build).parameters.values()
        return [parameter for parameter in parameters if parameter.name not in self.without]


def with_groups_expanded(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer needs it, with a parameter for each option."""
    own, groups = [], {}
    for name, parameter in signature(command).parameters.items():
        match getattr(parameter.annotation, "__metadata__", ()):
            case [Group() as group]:
                groups[name] = group
            case _:
                own.append(parameter)

    @wraps(command)
    def expanded(**values: Any) -> None:
        built = {
            name: group.build(**{option.name: values.pop(option.name) for option in group.options})
            for name, group in groups.items()
        }
        command(**values, **built)

    parameters = own + [option for group in groups.values() for option in group.options]
    expanded.__signature__ = signature(command).replace(parameters=parameters)  # type: ignore[attr-defined]
    expanded.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return expanded
