"""The commands that the page, the add-on and the command line share.

Each module in `service.commands` registers its own:

    class Named(Body):
        name: Name

    @command("greet")
    def greet(library: RunningLibrary, body: Named) -> Answer:
        with library.reading(body.map) as atlas: ...
"""

import importlib
import pkgutil
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError
from pydantic.alias_generators import to_camel

from zotero_isle.service import commands
from zotero_isle.service.errors import BadRequest, UnknownCommand

if TYPE_CHECKING:
    from zotero_isle.service.libraries import Libraries

MAX_KEYS = 200_000

Answer = dict[str, Any]
Key = Annotated[str, StringConstraints(min_length=1, max_length=500)]
Keys = Annotated[list[Key], Field(max_length=MAX_KEYS, fail_fast=True)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=255)]
Limit = Annotated[int, Field(ge=1, le=MAX_KEYS)]
LabelKind = Literal["tag", "collection"]
Handler = TypeVar("Handler", bound=Callable[..., Answer])


class Body(BaseModel):
    model_config = ConfigDict(
        alias_generator=to_camel, populate_by_name=True, allow_inf_nan=False, defer_build=True
    )

    library: Annotated[str, Field(pattern=r"^(user|group:[0-9]{1,12})$")] | None = None
    map: Key = "main"


class OnePaper(Body):
    key: Key


class SomePapers(Body):
    keys: Keys


_registered: dict[str, tuple[Callable[..., Answer], type[Body]]] = {}


def command(name: str) -> Callable[[Handler], Handler]:
    """Register `handler(library, body)`. Requests are validated by the annotation of `body`."""

    def register(handler: Handler) -> Handler:
        _registered[name] = handler, get_type_hints(handler)["body"]
        return handler

    return register


@cache
def all_commands() -> dict[str, tuple[Callable[..., Answer], type[Body]]]:
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}")
    return _registered


def run(libraries: "Libraries", name: str, request: bytes) -> Answer:
    if name not in all_commands():
        raise UnknownCommand("The service has no such command: update it and the add-on together.")
    handler, body_type = all_commands()[name]
    try:
        body = body_type.model_validate_json(request or b"{}")
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        where = ".".join(map(str, first["loc"]))[:100] or "the request"
        raise BadRequest(f"{first['msg']} ({where}).") from None
    return handler(libraries.get(body.library), body)
