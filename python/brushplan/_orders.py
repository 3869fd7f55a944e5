"""What `hoop` gives back for an order of several hoops."""

import json
from dataclasses import dataclass, field

from . import _native
from ._results import Printed, Sorted, sorted_fields_of


@dataclass(frozen=True, repr=False)
class Hoop(Sorted):
    """One file of an order."""

    file: str
    """The path that it was written to."""
    times: int
    """How often to sew it."""
    designs: dict[str, int]
    """The name of each design in it, and its number of copies."""


@dataclass(frozen=True, repr=False)
class Order:
    """The hoops of a whole order. Print it for the command's report; a notebook draws it."""

    files: list[Hoop]
    """Each different hoop."""
    hoops: int
    """How many are sewn in all."""
    hoop_bound: int
    """No layout of the designs' boxes takes fewer hoops."""
    hoops_before: int | None
    """The hoops if they are filled in the order of the files."""
    threads: int
    """How often a thread is put on the machine, in all the hoops."""
    thread_bound: int
    threads_before: int | None
    optimal: bool
    """Whether both the hoops and the threads are proved to be the fewest."""
    verdict: str
    notes: list[str]
    """What holds for the whole order, and what would help. Each hoop has its own notes too."""
    _run: Printed = field(compare=False)

    def __repr__(self) -> str:
        return f"<Order: {self.verdict}>"

    def __str__(self) -> str:
        return "\n".join(self._run.notes)

    def _repr_svg_(self) -> str | None:
        return self._run.storyboard()


def order_of(run: _native.Run) -> Order:
    printed, files = Printed(run.output, run.notes, run), []
    for answer in run.answers:
        fields, own = sorted_fields_of(printed, answer)
        designs = {design["name"]: design["copies"] for design in own["designs"]}
        files.append(
            Hoop(**fields, data=None, file=own["file"], times=own["times"], designs=designs)
        )
    # The findings on the whole order come before those on its hoops.
    findings = json.loads(run.findings)
    findings = findings[: len(findings) - sum(len(hoop.notes) for hoop in files)]
    return Order(
        files=files,
        **json.loads(files[0].json)["order"],
        verdict=next(finding["line"] for finding in findings if finding["kind"] == "summary"),
        notes=[finding["line"] for finding in findings if finding["kind"] != "summary"],
        _run=printed,
    )
