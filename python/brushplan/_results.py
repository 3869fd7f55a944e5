"""What the functions give back."""

import json
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from . import _native


@dataclass(frozen=True)
class Step:
    """One pick-up: a color, and the ids of the tasks done with it, in order."""

    color: str
    tasks: list[str]
    slot: int | None = None
    """The slot that holds the color, from 1, if the machine has slots."""


@dataclass(frozen=True)
class Load:
    """Putting one cone on a machine with several needles."""

    slot: int
    """The needle, from 1."""
    color: str
    takes_out: str | None


@dataclass(frozen=True)
class Halt:
    """A time at which a machine with several needles stands still, for cones to be changed."""

    after_step: int
    """The step of the plan, from 1."""
    loads: list[Load]


class Printed:
    """What a run printed and drew. A copy or a pickle has the text, but not the picture."""

    def __init__(self, output: bytes, notes: list[str], run: _native.Run | None = None) -> None:
        self.output, self.notes, self.run = output, notes, run

    def __reduce__(self) -> tuple[type, tuple[bytes, list[str]]]:
        return Printed, (self.output, self.notes)

    def storyboard(self) -> str | None:
        return self.run.storyboard() if self.run else None


@dataclass(frozen=True, repr=False)
class Outcome:
    """A plan, and how good it is known to be. Print it for the steps; a notebook draws it."""

    pickups: int
    lower_bound: int
    """No plan has fewer pick-ups."""
    optimal: bool
    """Whether the plan is proved to be the best."""
    plan: list[Step]
    before: int | None
    """The pick-ups of the input's own order, if that is a legal plan."""
    cost: int | Decimal | None
    """What the plan costs, if a machine was described. It is exact."""
    cost_bound: int | Decimal | None
    """No plan costs less."""
    cost_before: int | Decimal | None
    verdict: str
    """Like "5 changeovers, the fewest possible"."""
    notes: list[str]
    """What was assumed, held in place or changed, which limit was reached, and what would help."""
    json: str = field(compare=False)
    """What the command's `--json` prints. Saved to a file, it is a plan for `check`."""
    _steps: str = field(compare=False)
    _run: Printed = field(compare=False)

    @property
    def text(self) -> str:
        """What the command would print, as `explain`, `csv` and other flags ask."""
        return self._run.output.decode()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.verdict}>"

    def __str__(self) -> str:
        return "\n  ".join([self.verdict, *self.notes]) + "\n" + self._steps.rstrip("\n")

    def _repr_svg_(self) -> str | None:
        return self._run.storyboard()


@dataclass(frozen=True, repr=False)
class Sorted(Outcome):
    """A drawing or a stitch file in its new order."""

    travel_before_mm: float | None
    travel_mm: float | None
    first_loads: list[Load]
    """For a stitch file on several needles, the cones to put on before the first step."""
    halts: list[Halt]
    """For a stitch file on several needles, the later changes of cones."""
    data: bytes | None = field(compare=False)
    """The sorted file, unless it was written to `output`."""

    @property
    def text(self) -> str:
        """The command's report."""
        printed = "" if self.data is not None else self._run.output.decode()
        return "".join(f"{note}\n" for note in self._run.notes) + printed


@dataclass(frozen=True)
class Checked:
    """A plan that breaks no rule. Only a certificate shows whether it is optimal."""

    pickups: int
    cost: int | Decimal | None
    """What the plan costs, if a machine was described."""
    lower_bound: int | None = None
    """The bound that the certificate proves, if one was given."""

    @property
    def optimal(self) -> bool:
        """Whether a certificate proves that no plan has fewer pick-ups."""
        return self.pickups == self.lower_bound


class Outcomes(list[Outcome]):
    """The outcome of each board in a file."""

    def _repr_svg_(self) -> str | None:
        return self[0]._repr_svg_() if self else None


def fields_of(run: Printed, answer: tuple[str, str, str]) -> tuple[dict[str, Any], dict[str, Any]]:
    """The fields of an `Outcome`, and the whole JSON object that most of them come from."""
    summary, printed = json.loads(answer[0]), json.loads(answer[1], parse_float=Decimal)
    names = ("pickups", "lower_bound", "optimal", "before", "cost", "cost_bound", "cost_before")
    return {
        **{name: printed.get(name) for name in names},
        "plan": [Step(step["color"], step["tasks"], step.get("slot")) for step in printed["plan"]],
        "verdict": f"{summary['saving']}, {summary['proof']}",
        "notes": [remark["line"] for remark in summary["remarks"]],
        "json": answer[1],
        "_steps": answer[2],
        "_run": run,
    }, printed


def outcomes_of(run: _native.Run) -> Outcomes:
    printed = Printed(run.output, run.notes, run)
    return Outcomes(Outcome(**fields_of(printed, answer)[0]) for answer in run.answers)


def sorted_fields_of(
    run: Printed, answer: tuple[str, str, str]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Like `fields_of`, for a `Sorted` without its `data`."""
    fields, printed = fields_of(run, answer)
    for name in ("travel_before_mm", "travel_mm"):
        fields[name] = float(printed[name]) if name in printed else None
    fields["first_loads"] = [Load(**load) for load in printed.get("first_loads", [])]
    fields["halts"] = [
        Halt(halt["after_step"], [Load(**load) for load in halt["loads"]])
        for halt in printed.get("halts", [])
    ]
    return fields, printed


def sorted_of(run: _native.Run, is_written: bool) -> Sorted:
    fields, _ = sorted_fields_of(Printed(run.output, run.notes, run), run.answers[0])
    return Sorted(**fields, data=None if is_written else run.output)
