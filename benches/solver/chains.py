"""What the peers' models are told in advance: bounds from chains of rules, and a first plan."""

import math

from problem import Problem


def pickups_below(problem: Problem) -> list[int]:
    """For each task, the most pick-ups that one chain needs after the task's own."""
    below = [0] * len(problem.color)
    for task in problem.last_first:
        below[task] = max((below[r.after] + r.gap for r in problem.rules_from[task]), default=0)
    return below


def pickups_above(problem: Problem) -> list[int]:
    """For each task, the most pick-ups that one chain needs before the task's own."""
    above = [0] * len(problem.color)
    for task in reversed(problem.last_first):
        for _, after, gap in problem.rules_from[task]:
            above[after] = max(above[after], above[task] + gap)
    return above


def needs(problem: Problem, color: int) -> list[int]:
    """For each task, the most pick-ups of `color` that one chain from it needs."""
    need = [0] * len(problem.color)
    for task in problem.last_first:
        own = int(problem.color[task] == color)
        need[task] = max([own, *(need[r.after] + own * r.gap for r in problem.rules_from[task])])
    return need


def color_bound(problem: Problem) -> int:
    return sum(max(needs(problem, color)) for color in problem.colors)


def greedy(problem: Problem) -> list[int]:
    """Always picks up the color whose free tasks have the longest chains below them."""
    below = pickups_below(problem)
    unmet = [0] * len(below)
    for rule in problem.rules:
        unmet[rule.after] += 1
    free = [
        [t for t in problem.tasks if not unmet[t] and problem.color[t] == c] for c in problem.colors
    ]

    def release(task: int, gap: int) -> None:
        for rule in problem.rules_from[task]:
            if rule.gap == gap:
                unmet[rule.after] -= 1
                if not unmet[rule.after]:
                    free[problem.color[rule.after]].append(rule.after)

    word = []
    while any(free):
        highest = max(below[task] for tasks in free for task in tasks)
        weights = [sum(math.exp(0.3 * (below[t] - highest)) for t in tasks) for tasks in free]
        color = weights.index(max(weights))
        for task in free[color]:  # grows as tasks of this color come free
            release(task, 0)
        painted, free[color] = free[color], []
        for task in painted:
            release(task, 1)
        word.append(color)
    return word
