"""The problem for OR-Tools CP-SAT: a literal for "task t is painted by the end of pick-up p"."""

from itertools import pairwise

from chains import color_bound, greedy, needs, pickups_above, pickups_below
from ortools.sat.python import cp_model
from problem import Problem
from result import Result


def solve(problem: Problem, seconds: float) -> Result:
    """The time is the solver's own: building the model is free."""
    word = greedy(problem)
    model, loaded = build(problem, len(word))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = seconds
    # Of the settings that were tried, `no_lp` proves soonest, and `max_lp` gives the best bounds.
    solver.parameters.num_workers = 2
    solver.parameters.num_full_subsolvers = 2
    solver.parameters.subsolvers.extend(["no_lp", "max_lp"])
    if solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        word = [c for pickup in loaded for c in problem.colors if solver.value(pickup[c])]
    problem.check(problem.plan_of(word))
    bound = max(color_bound(problem), round(solver.best_objective_bound))
    return Result(bound, len(word), solver.wall_time)


def build(problem: Problem, most: int) -> tuple[cp_model.CpModel, list[list[cp_model.IntVar]]]:
    """A model of plans with at most `most` pick-ups, and its literals for each pick-up's color."""
    model = cp_model.CpModel()
    loaded = [[model.new_bool_var("") for _ in problem.colors] for _ in range(most)]
    happens = [model.new_bool_var("") for _ in loaded]
    for colors, literal in zip(loaded, happens, strict=True):
        model.add_exactly_one([*colors, ~literal])
    for earlier, later in pairwise(happens):
        model.add_implication(later, earlier)
    if not any(gap and problem.color[a] == problem.color[b] for a, b, gap in problem.rules):
        for first, second in pairwise(loaded):
            for color in problem.colors:
                model.add_at_most_one(first[color], second[color])
    for color in problem.colors:
        model.add(sum(pickup[color] for pickup in loaded) >= max(needs(problem, color)))
    model.minimize(sum(happens))

    # A task needs literals only for the pick-ups that its chains leave open to it.
    ends = zip(pickups_above(problem), pickups_below(problem), strict=True)
    window = [range(above, most - below) for above, below in ends]
    never, surely = model.new_constant(0), model.new_constant(1)
    literals = [[never, *(model.new_bool_var("") for _ in own[1:]), surely] for own in window]

    def painted(task: int, pickup: int) -> cp_model.IntVar:
        return literals[task][min(max(pickup - window[task].start + 1, 0), len(window[task]))]

    for task, color in enumerate(problem.color):
        for pickup, (was, now) in zip(window[task], pairwise(literals[task]), strict=True):
            model.add_implication(was, now)
            model.add_bool_or(was, ~now, loaded[pickup][color])
    for before, after, gap in problem.rules:
        for pickup in window[after]:
            model.add_implication(painted(after, pickup), painted(before, pickup - gap))
    return model, loaded
