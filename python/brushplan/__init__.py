"""Orders colored tasks for the fewest brush pick-ups, and proves that no order is better.

>>> import brushplan
>>> outcome = brushplan.solve([{"id": "a", "color": "red"}, {"id": "b", "color": "blue", "after": ["a"]}])
>>> outcome.pickups, outcome.lower_bound, outcome.optimal
(2, 2, True)

Each function is the command of the same name, and takes its flags as keyword arguments:
`--chain-by Job` is `chain_by="Job"`, a switch is `True`, and a flag that repeats takes a list.
Other threads run during a search, and Ctrl-C ends it with `KeyboardInterrupt`.
"""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from decimal import Decimal
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _native
from ._call import BYTES, Call
from ._errors import Error, InputWarning, NoPlan, Rejected
from ._orders import Hoop, Order, order_of
from ._records import rows_of, table_of
from ._results import Checked, Halt, Load, Outcome, Outcomes, Sorted, Step, outcomes_of, sorted_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._flags import CheckFlags, HoopFlags, Path, SolveFlags, SortFlags, Table

    Records = Iterable[Mapping[Any, Any]] | Mapping[str, Any] | Table
    Designs = Path | bytes | Iterable[Path | bytes]

__all__ = [
    "Checked",
    "Error",
    "Halt",
    "Hoop",
    "InputWarning",
    "Load",
    "NoPlan",
    "Order",
    "Outcome",
    "Outcomes",
    "Rejected",
    "Sorted",
    "Step",
    "check",
    "hoop",
    "solve",
    "sort",
]
__version__ = _native.VERSION


@overload
def solve(tasks: Path | bytes, **flags: Unpack[SolveFlags]) -> Outcome | Outcomes: ...
@overload
def solve(tasks: Records, **flags: Unpack[SolveFlags]) -> Outcome: ...
def solve(tasks: Path | bytes | Records, **flags: Unpack[SolveFlags]) -> Outcome | Outcomes:
    """Finds the plan with the fewest pick-ups, or on a machine the cheapest.

    `tasks` is a list of dicts with the keys of a table's headings, such as `id`, `color` and
    `after`, or a DataFrame, or the path of a table, workbook, JSON or board file. A file of several
    boards gives a list, with an outcome for each. With `output="plan.xlsx"`, a table's own rows are
    written in the plan's order. With `proof="job.proof"`, a certificate of the lower bound is
    written for `check`.

    Running out of time is no error: the outcome is then not `optimal`. Bad input raises `Error`,
    and a column that looks like rules but is not read gives an `InputWarning`.
    """
    call = Call("solve", flags)
    call.add_file(tasks, "tasks")
    outcomes = outcomes_of(_warned(call.run()))
    return outcomes[0] if len(outcomes) == 1 else outcomes


def check(
    tasks: Path | bytes | Records,
    plan: Path | bytes | Outcome | Outcomes | Iterable[Step] | Records,
    **flags: Unpack[CheckFlags],
) -> Checked | list[Checked]:
    """Replays a plan with none of the solver's code, and gives its count and cost.

    `tasks` is as for `solve`. `plan` is an outcome, a list of steps, or the path of a saved plan or
    of a table whose rows are in the plan's order. A broken rule raises `Rejected`.

    With `proof`, the path of a certificate from `solve`, the plan's lower bound is confirmed too.
    A certificate that does not prove it raises `Rejected`.
    """
    call = Call("check", flags)
    call.add_file(tasks, "tasks")
    call.add_file(_saved(plan), "plan")
    printed = (json.loads(answer[1], parse_float=Decimal) for answer in _warned(call.run()).answers)
    is_certified = flags.get("proof") is not None
    checked = [
        Checked(own["pickups"], own.get("cost"), own["lower_bound"] if is_certified else None)
        for own in printed
    ]
    return checked[0] if len(checked) == 1 else checked


def sort(file: Path | bytes, output: Path | None = None, **flags: Unpack[SortFlags]) -> Sorted:
    """Reorders an SVG drawing or a stitch file for the fewest changes of thread or pen.

    The result is written to `output`, which may be the file itself. With no `output` it is in the
    result's `data`. A stitch file that has a sidecar needs paths for both.
    """
    if isinstance(file, (list, tuple)):
        raise TypeError("sort() takes one file; call it for each")
    call = Call("sort", {**flags, "output": output})
    call.add_file(file, "file")
    return sorted_of(_warned(call.run()), (output or flags.get("out_dir")) is not None)


@overload
def hoop(
    files: Designs, output: Path, *, several: Literal[False] = False, **flags: Unpack[HoopFlags]
) -> Sorted: ...
@overload
def hoop(
    files: Designs, output: Path, *, several: Literal[True], **flags: Unpack[HoopFlags]
) -> Order: ...
@overload
def hoop(
    files: Designs, output: Path, *, several: bool, **flags: Unpack[HoopFlags]
) -> Sorted | Order: ...
def hoop(
    files: Designs, output: Path, *, several: bool = False, **flags: Unpack[HoopFlags]
) -> Sorted | Order:
    """Lays stitch files out in one hoop, such as `size="130x180mm"`, and sorts them as one design.

    The extension of `output` chooses its format. With `several=True` they take as many hoops as
    they need, `order.pes` stands for `order-1.pes`, `order-2.pes` and so on, and the result is an
    `Order`.
    """
    call = Call("hoop", {**flags, "output": output, "several": several})
    for file in [files] if isinstance(files, (str, PathLike, *BYTES)) else files:
        call.add_file(file, "file")
    run = _warned(call.run())
    return order_of(run) if several else sorted_of(run, True)


def _saved(plan: object) -> object:
    """A plan in the form of a file, unless it is one already."""
    if isinstance(plan, Outcome):
        return plan.json.encode()
    if isinstance(plan, (str, PathLike, bytes, Mapping)):
        return plan
    items = rows_of(plan)
    if items and all(isinstance(item, Outcome) for item in items):
        return "".join(item.json for item in items).encode()
    steps = [asdict(item) if isinstance(item, Step) else item for item in items]
    if not all(isinstance(step, Mapping) for step in steps):
        raise TypeError("a plan is a list of steps or of dicts, such as [{'id': 'base'}]")
    if all("tasks" in step for step in steps):
        return {"plan": [{k: v for k, v in step.items() if v is not None} for step in steps]}
    return table_of(steps)


def _warned(run: _native.Run) -> _native.Run:
    for finding in json.loads(run.findings):
        if finding["severity"] == "warning":
            warnings.warn(finding["sentence"], InputWarning, stacklevel=3)
    return run
