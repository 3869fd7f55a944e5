#!/usr/bin/env python3
"""Measures certificates: how many prove the optimum, and their cost in time and space."""

import argparse
import json
import subprocess
import time
from pathlib import Path
from statistics import geometric_mean

import product
from report import Table

HEADINGS = ["problem", "count", "solving", "with proof", "checking", "size", "certified"]


def timed(command: list[str | Path], runs: int) -> tuple[float, subprocess.CompletedProcess[str]]:
    """The least time of the whole command. One that takes over two seconds is run once."""
    times: list[float] = []
    while len(times) < runs and min(times, default=0) < 2:
        start = time.perf_counter()
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        times.append(time.perf_counter() - start)
    return min(times), result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path, help="with one problem in each file")
    parser.add_argument("--seconds", type=float, default=30, help="for each problem")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--threads", type=int, help="by default, one for each core")
    parser.add_argument("--binary", type=Path, help="by default, a release is built")
    args = parser.parse_args()

    binary = args.binary or product.build()
    product.OUTPUT.mkdir(parents=True, exist_ok=True)
    plan, proof = product.OUTPUT / "plan.json", product.OUTPUT / "plan.proof"
    flags = ["--json", f"--time-limit={args.seconds:g}s"]
    flags += [f"--threads={args.threads}"] if args.threads else []
    table = Table(product.OUTPUT / "proofs.md", HEADINGS)
    certified, writing, checking, sizes = [], [], [], []
    for file in (file for folder in args.folders for file in sorted(folder.iterdir())):
        name = f"{file.parent.name}/{file.stem}"
        plain, result = timed([binary, "solve", file, *flags], args.runs)
        result.check_returncode()
        answer = json.loads(result.stdout)
        if not answer["optimal"]:
            table.add([name, f"{answer['lower_bound']}–{answer['pickups']}", *[""] * 4, "left out"])
            continue
        solving, result = timed([binary, "solve", file, *flags, "--proof", proof], args.runs)
        result.check_returncode()
        plan.write_text(result.stdout, encoding="utf-8")
        replay, result = timed([binary, "check", file, plan, "--proof", proof], args.runs)
        certified.append(result.returncode == 0 and "count and optimality" in result.stdout)
        writing.append(solving / plain)
        checking.append(replay / solving)
        sizes.append(proof.stat().st_size / 1e6)
        times = [f"{seconds:.3f} s" for seconds in (plain, solving, replay)]
        verdict = "yes" if certified[-1] else f"no {result.stderr.strip()}"
        table.add([name, answer["pickups"], *times, f"{sizes[-1]:.2f} MB", verdict])

    if not certified:
        raise SystemExit("no problem was proved")
    print()
    table = Table(product.OUTPUT / "proofs-summary.md", ["measure", "geometric mean", "worst"])
    table.add(["Certified as optimal", f"{sum(certified)} of {len(certified)}", ""])
    for measure, values, unit in [
        ("Solving with a certificate, against without", writing, "×"),
        ("Checking, against that solving", checking, "×"),
        ("Size", sizes, " MB"),
    ]:
        table.add([measure, f"{geometric_mean(values):.2f}{unit}", f"{max(values):.2f}{unit}"])


if __name__ == "__main__":
    main()
