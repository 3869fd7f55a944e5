#!/usr/bin/env python3
"""Measures what each technique is worth, by running without it."""

import argparse
import re
from statistics import geometric_mean

import product
from report import Table
from result import Result
from suite import Maker, hard, large, medium


def techniques() -> list[str]:
    source = (product.ROOT / "src" / "solve" / "technique.rs").read_text(encoding="utf-8")
    return re.findall(r"^    (\w+),$", source, re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--without", nargs="+", choices=techniques(), default=techniques())
    parser.add_argument("--seconds", type=float, default=2, help="for each problem")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    binary = product.build(switches=True)
    make = Maker(binary, product.OUTPUT, args.seed)
    sets = [medium(make), hard(make), large(make)]

    def mean_time(results: list[Result]) -> float:
        """A problem left unproved counts the whole limit."""
        return geometric_mean(result.seconds for result in results)

    headings = [
        "without",
        "medium: time",
        "hard: proved",
        "hard: gap",
        "large: bounds",
        "large: counts",
    ]
    table = Table(product.OUTPUT / "ablation.md", headings)
    usual_time = None
    for name in ["nothing", *args.without]:
        timed, close, open_ = (
            [product.solve(binary, problem, args.seconds, name) for problem in own] for own in sets
        )
        usual_time = usual_time or mean_time(timed)
        table.add(
            [
                name,
                f"{mean_time(timed) / usual_time:.2f}×",
                sum(result.proved for result in close),
                sum(result.pickups - result.bound for result in close),
                sum(result.bound for result in open_),
                sum(result.pickups for result in open_),
            ]
        )


if __name__ == "__main__":
    main()
