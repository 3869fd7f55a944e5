#!/usr/bin/env python3
"""Races brushplan against CP-SAT on order lists with a changeover table, and checks every plan."""

import argparse
import json
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from lists import KINDS, OrderList, WrongAnswerError
from ortools.sat.python import cp_model

ROOT = Path(__file__).resolve().parents[2]
# Products and days.
SIZES = [(40, 1), (80, 1), (90, 3), (150, 1)]


class Result(NamedTuple):
    bound: int
    cost: int | None
    seconds: float

    def __str__(self) -> str:
        if self.bound == self.cost:
            return f"**{self.cost}** in {self.seconds:.2f} s"
        return f"{self.bound}–{'no plan' if self.cost is None else self.cost}"


def brushplan(binary: Path, orders: OrderList, seconds: float) -> Result:
    """The time is the whole command's, with starting, reading and printing."""
    with tempfile.TemporaryDirectory() as folder:
        files = orders.save(Path(folder))
        command = [str(binary), "solve", *files, "--json", f"--time-limit={seconds:g}s"]
        start = time.perf_counter()
        answer = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        elapsed = time.perf_counter() - start
    plan = [int(task[1:]) for step in answer["plan"] for task in step["tasks"]]
    return Result(answer["cost_bound"], orders.cost_of(plan), elapsed)


def cpsat(orders: OrderList, seconds: float) -> Result:
    """A circuit through the orders and one more node. Its time leaves out building the model.

    Arcs lead only within a day or to the next, which keeps the days in order with no more rules.
    """
    model, end = cp_model.CpModel(), len(orders.day)
    pairs = [(end, order) for order, day in enumerate(orders.day) if day == 0]
    pairs += [(order, end) for order, day in enumerate(orders.day) if day == orders.day[-1]]
    changes = [(a, b) for a in range(end) for b in range(end) if a != b]
    changes = [(a, b) for a, b in changes if orders.day[b] - orders.day[a] in (0, 1)]
    used = {pair: model.new_bool_var("") for pair in pairs + changes}
    model.add_circuit([(a, b, literal) for (a, b), literal in used.items()])
    model.minimize(sum(orders.table[a][b] * used[a, b] for a, b in changes))

    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    # One worker has the full linear relaxation, and the other looks for plans.
    solver.parameters.num_workers = 2
    solver.parameters.num_full_subsolvers = 1
    solver.parameters.subsolvers.append("max_lp")
    cost = None
    if solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        following = {a: b for (a, b), literal in used.items() if solver.value(literal)}
        plan = [following[end]]
        while following[plan[-1]] != end:
            plan.append(following[plan[-1]])
        cost = orders.cost_of(plan)
    return Result(round(solver.best_objective_bound), cost, solver.wall_time)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=10, help="for each solver and problem")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--binary", type=Path, help="use this command, and build none")
    args = parser.parse_args()
    if not args.binary:
        build = ["cargo", "build", "--release", "--locked", "--target-dir", "target"]
        subprocess.run(build, cwd=ROOT, check=True)
    binary = args.binary.resolve() if args.binary else ROOT / "target/release/brushplan"

    print("| problem | brushplan | CP-SAT |\n|---|--:|--:|")
    for kind in KINDS:
        for products, days in SIZES:
            orders = OrderList.random(kind, products, days, args.seed)
            row = [brushplan(binary, orders, args.seconds), cpsat(orders, args.seconds)]
            if max(own.bound for own in row) > min(own.cost for own in row if own.cost is not None):
                raise WrongAnswerError(f"{orders.name}: a bound exceeds a plan in {row}")
            print(f"| {orders.name} | {row[0]} | {row[1]} |", flush=True)


if __name__ == "__main__":
    main()
