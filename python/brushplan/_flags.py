"""The types of the keyword arguments. Each is a flag, and `brushplan COMMAND --help` describes it."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from decimal import Decimal
from os import PathLike
from typing import Any, Literal, Protocol, TypedDict

Path = str | PathLike[str]
Amount = int | float | Decimal
Length = str
"""A number with its unit, like "0.5mm"."""


class Table(Protocol):
    """A DataFrame."""

    def to_dict(self, orient: Literal["records"], /) -> list[dict[Any, Any]]: ...


class MachineFlags(TypedDict, total=False):
    costs: Path | Mapping[Any, Amount] | Mapping[Any, Mapping[Any, Amount]] | Table | None
    costs_sheet: str | None
    loaded: str | Sequence[str] | None
    via: str | Sequence[str] | None
    slots: int | None


class SearchFlags(TypedDict, total=False):
    plan: bool
    json: bool
    explain: bool
    picture: Path | None
    time_limit: float | timedelta | str | None
    threads: int | None
    memory_limit: int | str | None


class InputFlags(MachineFlags, total=False):
    from_: str | None
    chain_by: str | None
    step_column: str | None
    id_column: str | None
    color_column: str | None
    after_column: str | Sequence[str] | None
    either: str | None
    sheet: str | None
    header_row: int | None
    where: str | Sequence[str] | None
    first: str | Sequence[str] | None
    end_with: str | None
    changes: Literal["sum", "longest"] | None


class CheckFlags(InputFlags, total=False):
    proof: Path | None
    memory_limit: int | str | None


class SolveFlags(InputFlags, SearchFlags, total=False):
    proof: Path | None
    output: Path | None
    csv: bool
    all_columns: bool


class ArtworkFlags(MachineFlags, SearchFlags, total=False):
    clearance: Length | None
    keep: str | Sequence[str] | None
    merge_colors: float | None
    colors: int | None
    palette: Path | None
    ignore_overlaps: Length | None
    no_fabric: bool
    local_stops: bool


class SortFlags(ArtworkFlags, total=False):
    layers: bool
    travel: bool
    no_split: bool
    skip: str | Sequence[str] | None
    solid_outlines: bool
    unlink_clones: bool
    trim_over: Length | None
    out_dir: Path | None
    thread_list: Path | Sequence[str] | None
    """A file, or colors with commas between them, like "red,blue,red"."""


class HoopFlags(ArtworkFlags, total=False):
    size: str
    copies: int | str | Sequence[int]
    gap: Length | None
    rotate: bool
    thread_list: Path | Sequence[Path] | None
