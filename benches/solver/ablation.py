#!/usr/bin/env python3
"""Measures what each technique is worth, by running without it."""

import argparse
import re
from statistics import geometric_mean

import product
from problem import Problem
from report import Table
from result import Result
from suite import Maker, hard, large, many, medium

RUNS = 3
HEADINGS = [
    "without",
    "medium: time",
    "medium: worst",
    "hard: proved",
    "hard: gap",
    "many: proved",
    "many: gap",
    "large: bounds",
    "large: counts",
]


def techniques() -> list[str]:
    source = (product.ROOT / "crates/engine/src/technique.rs").read_text(encoding="utf-8")
    return re.findall(r"^    (\w+),$", source, re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without", nargs="+", choices=techniques(), default=techniques())
    parser.add_argument("--seconds", type=float, default=0.5, help="for each problem")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    binary = product.build(switches=True)
    make = Maker(binary, product.OUTPUT, args.seed)
    timed, limited = medium(make), [hard(make), many(make), large(make)]

    def solve(problem: Problem, without: str) -> Result:
        return product.solve(binary, problem, args.seconds, without)

    def best_time(problem: Problem, without: str) -> float:
        """A problem left unproved counts the whole limit, and is run once."""
        first = solve(problem, without)
        others = [solve(problem, without) for _ in range(RUNS - 1) if first.proved]
        return min(result.seconds for result in [first, *others])

    table = Table(product.OUTPUT / "ablation.md", HEADINGS)
    usual: list[float] = []
    for name in ["nothing", *args.without]:
        times = [best_time(problem, name) for problem in timed]
        usual = usual or times
        ratios = [time / before for time, before in zip(times, usual, strict=True)]
        worst = timed[ratios.index(max(ratios))]
        close, colorful, open_ = ([solve(problem, name) for problem in own] for own in limited)
        table.add(
            [
                name,
                f"{geometric_mean(ratios):.2f}×",
                f"{max(ratios):.1f}× on {worst.name}" if times is not usual else "",
                sum(result.proved for result in close),
                sum(result.pickups - result.bound for result in close),
                sum(result.proved for result in colorful),
                sum(result.pickups - result.bound for result in colorful),
                sum(result.bound for result in open_),
                sum(result.pickups for result in open_),
            ]
        )


if __name__ == "__main__":
    main()
