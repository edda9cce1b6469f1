"""What a note or an export must look like before any of it is believed."""

from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, Field, FiniteFloat, StrictBool, TypeAdapter, ValidationError
from typing_extensions import TypedDict

MOST_PAPERS = 1_000_000
MOST_MAPS = 1_000

Item = TypeVar("Item")
Column = Annotated[list[Item], Field(max_length=MOST_PAPERS, fail_fast=True)]
Name = Annotated[str, Field(min_length=1, max_length=1_000)]
Text = Annotated[str, Field(max_length=1_000)]
Reading = Annotated[int, Field(ge=0, lt=2**53)]
Share = Annotated[float, Field(ge=0, le=1)]


class Spots(TypedDict):
    key: Column[Name]
    x: Column[FiniteFloat | None]
    y: Column[FiniteFloat | None]
    homeX: Column[FiniteFloat | None]
    homeY: Column[FiniteFloat | None]
    placed: Column[StrictBool]
    pull: Column[Share]
    region: Column[Name | None]
    second: Column[Name | None]
    confidence: Column[Share]
    review: Column[Literal["", "new", "novel", "doubt"]]
    hidden: Column[StrictBool]


class Regions(TypedDict):
    id: Column[Name]
    name: Column[Name]
    colour: Column[Annotated[int, Field(ge=0, lt=1_000)]]
    named: Column[StrictBool]
    formerNames: Column[Column[Name]]


class StampedSpots(Spots):
    chosen: Column[Reading]
    changed: Column[Reading]


class StampedRegions(Regions):
    chosen: Column[Reading]
    changed: Column[Reading]


def _whole(columns: Any) -> Any:
    if len({len(column) for column in columns.values()}) > 1:
        raise ValueError("its columns differ in length")
    return columns


def _positioned(spots: Any) -> Any:
    for axis, home in (("x", "homeX"), ("y", "homeY")):
        pairs = zip(spots[axis], spots[home], strict=True)
        spots[home] = [at if rest is None else rest for at, rest in pairs]
    if any((x is None) != (y is None) for x, y in zip(spots["x"], spots["y"], strict=True)):
        raise ValueError("a paper has only one coordinate")
    return spots


class Map(TypedDict):
    drawing: tuple[Name, Name] | None
    spots: Annotated[StampedSpots, AfterValidator(_whole), AfterValidator(_positioned)]
    regions: Annotated[StampedRegions, AfterValidator(_whole)]


class Delta(TypedDict):
    spots: Annotated[Spots, AfterValidator(_whole), AfterValidator(_positioned)]
    regions: Annotated[Regions, AfterValidator(_whole)]


class Step(TypedDict):
    id: Reading
    action: Name
    before: Delta
    after: Delta


class History(TypedDict):
    done: Column[Step]
    undone: Column[Step]


class NamedMap(TypedDict):
    name: Name
    kind: Literal["collection", "tag", "search"]
    value: Name
    tags: StrictBool


class Tagger(TypedDict):
    installation: Name
    computer: Text
    owner: Text


# Facts of any other kind are passed on unread.
_VALUES: dict[str, TypeAdapter[Any]] = {
    "map": TypeAdapter(NamedMap),
    "tagger": TypeAdapter(Tagger),
    "prefix": TypeAdapter(Annotated[str, Field(pattern=r"^\S", max_length=255)]),
    "tagging": TypeAdapter(StrictBool),
    "tag": TypeAdapter(Name),
    "kept": TypeAdapter(Text),
}


def _meaningful(fact: Any) -> Any:
    kind, _, _, value, _ = fact
    if value is not None and kind in _VALUES:
        _VALUES[kind].validate_python(value)
    if _is_deep(value, levels=20):
        raise ValueError("a fact nests too deep")
    return fact


def _is_deep(value: object, levels: int) -> bool:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return levels < 0 or any(_is_deep(each, levels - 1) for each in inner)


class Snapshot(TypedDict):
    maps: Annotated[dict[Name, Map], Field(max_length=MOST_MAPS)]
    facts: Column[Annotated[tuple[Name, Text, Text, Any, Reading], AfterValidator(_meaningful)]]


class Row(TypedDict):
    key: Name
    x: FiniteFloat
    y: FiniteFloat
    placed: StrictBool


SNAPSHOT = TypeAdapter(Snapshot)
HISTORIES = TypeAdapter(Annotated[dict[Name, History], Field(max_length=MOST_MAPS)])
MARKS = TypeAdapter(Annotated[dict[Name, StrictBool], Field(max_length=MOST_PAPERS)])
ROWS: TypeAdapter[list[Row]] = TypeAdapter(Column[Row])


def complaint(error: ValueError) -> str:
    """The first thing that is wrong, without quoting the input."""
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors(include_input=False)[0]
    return f"{'.'.join(map(str, first['loc']))[:100]}: {first['msg']}".lstrip(": ")
