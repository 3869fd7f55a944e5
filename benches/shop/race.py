#!/usr/bin/env python3
"""Races brushplan against CP-SAT, if it is installed, on routings, and checks every plan."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from routing import MACHINES, Result, Routing, Step, WrongAnswerError

ROOT = Path(__file__).resolve().parents[2]
SIZES = ["10x5", "20x5", "6x10", "8x8", "10x10", "15x7"]


def build() -> Path:
    command = ["cargo", "build", "--release", "--locked", "--target-dir", "target"]
    subprocess.run(command, cwd=ROOT, check=True)
    return ROOT / "target" / "release" / "brushplan"


def solve(binary: Path, routing: Routing, seconds: float) -> Result:
    """The time is the whole command's, with starting, reading and printing."""
    with tempfile.TemporaryDirectory() as folder:
        files = routing.save(Path(folder))
        command = [str(binary), "solve", *files, "--json", f"--time-limit={seconds:g}s"]
        start = time.perf_counter()
        output = subprocess.run(command, capture_output=True, check=True).stdout
        elapsed = time.perf_counter() - start
    answer = json.loads(output)
    plan = [
        Step(
            tool=int(step["color"].removeprefix("T")),
            slot=step.get("slot", 1) - 1,
            jobs=[int(task.split("/")[0]) for task in step["tasks"]],
        )
        for step in answer["plan"]
    ]
    if not all(step.jobs for step in plan):
        raise WrongAnswerError(f"{routing.name}: a step of the plan does no work")
    if routing.cost_of(plan) != answer["cost"]:
        raise WrongAnswerError(f"{routing.name}: the plan does not cost {answer['cost']}")
    return Result(answer["cost_bound"], answer["cost"], elapsed)


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--machines", nargs="+", choices=MACHINES, default=MACHINES)
    parser.add_argument("--sizes", nargs="+", default=SIZES, metavar="JOBSxTOOLS")
    parser.add_argument("--seconds", type=float, default=10, help="for each solver and problem")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--alone", action="store_true", help="leave CP-SAT out")
    parser.add_argument("--binary", type=Path, help="use this command, and build none")
    args = parser.parse_args()

    binary = args.binary.resolve() if args.binary else build()
    has_peer = not args.alone and find_spec("ortools") is not None
    if not has_peer and not args.alone:
        print("going without CP-SAT: it needs `pip install ortools`", file=sys.stderr)
    solvers = ["brushplan", "CP-SAT"] if has_peer else ["brushplan"]
    print_row("problem", *solvers)
    print_row("---", *["--:"] * len(solvers))
    for machine in args.machines:
        for size in args.sizes:
            jobs, tools = map(int, size.split("x"))
            routing = Routing.random(machine, jobs, tools, args.seed)
            row = [solve(binary, routing, args.seconds)]
            if has_peer:
                row.append(import_module("cpsat").solve(routing, args.seconds, row[0].cost))
            cheapest = min(result.cost for result in row if result.cost is not None)
            if max(result.bound for result in row) > cheapest:
                raise WrongAnswerError(f"{routing.name}: a bound exceeds a plan in {row}")
            print_row(routing.name, *row)


if __name__ == "__main__":
    main()
