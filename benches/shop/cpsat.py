"""A routing for OR-Tools CP-SAT: a literal for "this operation is done by the end of period p".

A period is one pick-up, or with slots one load and all the free steps after it.
"""

import os
from collections.abc import Sequence
from itertools import pairwise

from ortools.sat.python import cp_model
from routing import Result, Routing, Step, WrongAnswerError

Literals = list[list[cp_model.IntVar]]


def solve(routing: Routing, seconds: float, known_cost: int) -> Result:
    """The time is the solver's own. `known_cost` only limits the number of periods, which helps."""
    model = cp_model.CpModel()
    periods = most_periods(routing, known_cost)
    held = [[model.new_bool_var("") for _ in routing.tools] for _ in range(periods)]
    cost = with_slots(model, routing, held) if routing.slots > 1 else one_tool(model, routing, held)
    model.minimize(cost)
    gap = int(routing.slots == 1)
    done = [own for job in routing.jobs for own in add_job(model, job, held, gap)]
    # A table is the only machine on which a step with no work could pay.
    for period, tools in enumerate(held if routing.table else []):
        model.add(sum(own[period + 1] - own[period] for own in done) >= sum(tools))

    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    solver.parameters.num_workers = os.cpu_count() or 1
    status = solver.solve(model)
    if status == cp_model.INFEASIBLE:
        raise WrongAnswerError(f"{routing.name}: CP-SAT denies that a plan costs {known_cost}")
    found = None
    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        sets = [[tool for tool in routing.tools if solver.value(own[tool])] for own in held]
        found = routing.cost_of(plan_of(routing, sets))
    return Result(round(solver.best_objective_bound), found, solver.wall_time)


def most_periods(routing: Routing, cost: int) -> int:
    """A cheapest plan needs no more, given that some plan has this cost."""
    if routing.slots > 1:
        return cost - routing.slots + 1
    ways_in = routing.costs or [
        min(row[to] for start, row in enumerate(routing.table) if start != to)
        for to in routing.tools
    ]
    first_is_free = max(ways_in) if routing.table else 0
    return len(ways_in) + (cost + first_is_free - sum(ways_in)) // min(ways_in)


def one_tool(model: cp_model.CpModel, routing: Routing, held: Literals) -> cp_model.LinearExpr:
    """Each period has one tool, until the plan ends. Returns the cost."""
    ended = [model.new_bool_var("") for _ in held]
    for tools, has_ended in zip(held, ended, strict=True):
        model.add_exactly_one([*tools, has_ended])
    for earlier, later in pairwise(ended):
        model.add_implication(earlier, later)
    for tool in routing.tools:
        model.add_bool_or(own[tool] for own in held)
        for first, second in pairwise(held):
            model.add_at_most_one(first[tool], second[tool])
    if routing.costs:
        uses = [literal for own in held for literal in own]
        return cp_model.LinearExpr.weighted_sum(uses, routing.costs * len(held))

    changes, prices = [], []
    for first, second in pairwise(held):
        change = [[model.new_bool_var("") for _ in routing.tools] for _ in routing.tools]
        for tool in routing.tools:
            model.add(sum(change[tool]) <= first[tool])
            model.add(sum(row[tool] for row in change) == second[tool])
            changes += change[tool]
            prices += routing.table[tool]
    return cp_model.LinearExpr.weighted_sum(changes, prices)


def with_slots(model: cp_model.CpModel, routing: Routing, held: Literals) -> cp_model.LinearExpr:
    """The first period fills the slots, and each later one swaps at most one tool."""
    loads = [[model.new_bool_var("") for _ in routing.tools] for _ in held[1:]]
    for tools in held:
        model.add(sum(tools) == routing.slots)
    for (before, now), loaded in zip(pairwise(held), loads, strict=True):
        model.add_at_most_one(loaded)
        for tool in routing.tools:
            model.add_bool_or(before[tool], ~now[tool], loaded[tool])
            model.add_bool_and(~before[tool], now[tool]).only_enforce_if(loaded[tool])
    for earlier, later in pairwise(loads):
        model.add(sum(earlier) >= sum(later))
    for tool in routing.tools:
        model.add_bool_or(held[0][tool], *(own[tool] for own in loads))
    return cp_model.LinearExpr.sum([literal for own in loads for literal in own]) + routing.slots


def add_job(model: cp_model.CpModel, job: Sequence[int], held: Literals, gap: int) -> Literals:
    """Each operation comes at least `gap` periods after the last. Returns their literals."""
    never, surely = model.new_constant(0), model.new_constant(1)
    done = [[never, *(model.new_bool_var("") for _ in held[1:]), surely] for _ in job]
    for tool, own in zip(job, done, strict=True):
        for tools, (was, now) in zip(held, pairwise(own), strict=True):
            model.add_implication(was, now)
            model.add_bool_or(was, ~now, tools[tool])
    for earlier, later in pairwise(done):
        for period in range(1, len(later)):
            model.add_implication(later[period], earlier[period - gap])
    return done


def plan_of(routing: Routing, sets: Sequence[Sequence[int]]) -> list[Step]:
    """The plan that does all it can with each set of tools in turn."""
    left = [job[::-1] for job in routing.jobs]
    slot_of: dict[int, int] = {}
    plan = []
    for tools in sets:
        slot_of = {tool: slot for tool, slot in slot_of.items() if tool in tools}
        for tool in set(tools) - set(slot_of):
            slot_of[tool] = min(set(range(routing.slots)) - set(slot_of.values()))
            plan.append(Step(tool, slot_of[tool], []))
        while wanted := [own[-1] for own in left if own and own[-1] in tools]:
            jobs = [job for job, own in enumerate(left) if own[-1:] == wanted[:1]]
            for job in jobs:
                left[job].pop()
            plan.append(Step(wanted[0], slot_of[wanted[0]], jobs))
    return plan
