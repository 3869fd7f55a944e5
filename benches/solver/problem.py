"""A task graph as the benchmark sees it. It shares no code with brushplan, whose plans it checks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from graphlib import TopologicalSorter
from pathlib import Path
from typing import NamedTuple


class Rule(NamedTuple):
    before: int
    after: int
    gap: int
    """1 if the two tasks can never share a pick-up, else 0."""


class WrongAnswerError(Exception):
    """A solver's plan or bound does not hold."""


@dataclass
class Problem:
    """Task `t` is named `t + 1` in the file, and color `c` is named `c + 1`."""

    file: Path
    color: list[int]
    rules: list[Rule]

    @property
    def name(self) -> str:
        return self.file.stem

    @property
    def tasks(self) -> range:
        return range(len(self.color))

    @cached_property
    def colors(self) -> range:
        return range(max(self.color) + 1)

    @cached_property
    def rules_from(self) -> list[list[Rule]]:
        lists: list[list[Rule]] = [[] for _ in self.tasks]
        for rule in self.rules:
            lists[rule.before].append(rule)
        return lists

    @cached_property
    def last_first(self) -> list[int]:
        """Each task, after all that wait for it."""
        waiting = {task: [rule.after for rule in self.rules_from[task]] for task in self.tasks}
        return list(TopologicalSorter(waiting).static_order())

    def plan_of(self, word: Sequence[int]) -> list[tuple[int, list[int]]]:
        """The plan in which pick-ups of these colors each paint all that they can."""
        plan: list[tuple[int, list[int]]] = [(color, []) for color in word]
        free = [0] * len(self.color)
        for task in reversed(self.last_first):
            if self.color[task] not in word[free[task] :]:
                raise WrongAnswerError(f"{self.name}: task {task + 1} is never painted")
            pickup = word.index(self.color[task], free[task])
            plan[pickup][1].append(task)
            for _, after, gap in self.rules_from[task]:
                free[after] = max(free[after], pickup + gap)
        return plan

    def check(self, plan: list[tuple[int, list[int]]]) -> None:
        painted = [(task, pickup) for pickup, (_, tasks) in enumerate(plan) for task in tasks]
        if sorted(task for task, _ in painted) != list(self.tasks):
            raise WrongAnswerError(f"{self.name}: the plan does not paint each task once")
        if any(self.color[task] != plan[pickup][0] for task, pickup in painted):
            raise WrongAnswerError(f"{self.name}: a task is painted in the wrong color")
        pickup_of = dict(painted)
        turn_of = {task: turn for turn, (task, _) in enumerate(painted)}
        for before, after, gap in self.rules:
            if turn_of[after] < turn_of[before] or pickup_of[after] < pickup_of[before] + gap:
                raise WrongAnswerError(f"{self.name}: task {after + 1} is painted too soon")
