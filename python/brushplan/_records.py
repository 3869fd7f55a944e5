"""Writes Python's values as the files that the library reads."""

import csv
import io
import json
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from ._errors import InputWarning


def plain(value: object) -> object:
    """A value from a list of dicts or from pandas, as JSON can hold it."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, Mapping):
        return {str(key): plain(item) for key, item in value.items()}
    if isinstance(value, (set, frozenset)):
        return sorted(map(plain, value), key=str)
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    # A missing value is one that is not plainly equal to itself: NaN, NaT or NA.
    if (value == value) is not True:  # noqa: PLR0124
        return None
    if isinstance(value, float):
        # In a column with an empty cell, pandas turns the id 7 into 7.0.
        return int(value) if value.is_integer() else value
    return value if isinstance(value, int) else str(value)


def rows_of(table: object) -> list[Any]:
    """The rows of a DataFrame, or the items of any other iterable."""
    if hasattr(table, "to_dict"):
        table = table.to_dict("records")
    if not isinstance(table, Iterable):
        raise TypeError(f"expected a path or a list of dicts, not {type(table).__name__}")
    return list(table)


def as_json(value: object) -> bytes:
    return json.dumps(plain(value), ensure_ascii=False).encode()


def cost_table(costs: Any) -> bytes:  # noqa: ANN401
    """A cost for each color or each `(from, to)` or `(attribute, from, to)`, or `costs[from][to]`.

    A Series is one of the first three. A DataFrame has a row for each color that is left, unless the
    names of its axes say the reverse. One with the columns `from` and `to` is read as that table.
    """
    if hasattr(costs, "columns"):
        if {"from", "to"} <= {str(heading).strip().lower() for heading in costs.columns}:
            return table_of(rows_of(costs))
        return as_csv(square_table(costs.to_dict("index"), corner_of(costs)))
    headings = ["from", "to"]
    if not isinstance(costs, Mapping):
        if [str(name).lower() for name in costs.index.names] == ["to", "from"]:
            headings.reverse()
        costs = costs.to_dict()
    if costs and all(isinstance(key, tuple) and len(key) == len(headings) + 1 for key in costs):
        headings.insert(0, "attribute")
    if costs and all(isinstance(key, tuple) and len(key) == len(headings) for key in costs):
        return as_csv([[*headings, "cost"], *([*pair, cost] for pair, cost in costs.items())])
    if costs and all(isinstance(row, Mapping) for row in costs.values()):
        warn_if_it_may_be_transposed(costs)
        return as_csv(square_table(costs, "from"))
    return as_csv([["color", "cost"], *map(list, costs.items())])


def corner_of(frame: Any) -> str:  # noqa: ANN401
    """The corner cell that says what the names of a DataFrame's axes say."""
    rows, columns = frame.index.name, frame.columns.name
    if isinstance(columns, str):
        return f"{rows} ↓ {columns} →" if isinstance(rows, str) else f"{columns} →"
    # read_csv keeps the file's own corner as the name of the index.
    return rows if isinstance(rows, str) else "from"


def square_table(costs: Mapping[Any, Mapping[Any, Any]], corner: str) -> list[list[object]]:
    colors = list(dict.fromkeys([*costs, *(to for row in costs.values() for to in row)]))
    changes = ([start, *(costs.get(start, {}).get(to) for to in colors)] for start in colors)
    return [[corner, *colors], *changes]


def warn_if_it_may_be_transposed(costs: Mapping[Any, Mapping[Any, Any]]) -> None:
    """`DataFrame.to_dict()` gives a full square by columns, and nothing tells it from one by rows."""
    if any(row.keys() != costs.keys() for row in costs.values()):
        return
    for start, row in costs.items():
        for to, cost in row.items():
            if plain(cost) != plain(costs[to][start]):
                message = (
                    f"costs are read as costs[from][to], so going from {start!r} to {to!r} costs "
                    f"{cost}; DataFrame.to_dict() gives the reverse, so pass the DataFrame itself, "
                    "or a dict with the keys (from, to)"
                )
                warnings.warn(message, InputWarning, stacklevel=6)
                return


def table_of(records: list[Mapping[Any, Any]]) -> bytes:
    headings = list(dict.fromkeys(key for record in records for key in record))
    return as_csv([headings, *([record.get(key) for key in headings] for record in records)])


def as_csv(rows: Iterable[list[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(plain, row) for row in rows)
    return text.getvalue().encode()
