#!/usr/bin/env python3
"""Times long order lists with due dates and three attributes, to a first plan and to the limit."""

import argparse
import json
import subprocess
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from random import Random

ROOT = Path(__file__).resolve().parents[2]
# For each attribute, its number of values and the minutes that a change takes.
ATTRIBUTES = {"Color": (12, 20), "Nozzle": (4, 15), "Gloss": (3, 8)}


def write_list(folder: Path, rows: int, days: int) -> list[str]:
    """Writes seeded files, and gives the arguments that make `brushplan solve` read them."""
    random = Random(rows)
    orders, costs = folder / "orders.csv", folder / "changes.csv"
    lines = [",".join(["Order", "Due", *ATTRIBUTES])]
    for order in range(rows):
        due = date(2030, 1, 1) + timedelta(random.randrange(days))
        values = (f"{name}{random.randrange(count)}" for name, (count, _) in ATTRIBUTES.items())
        lines.append(",".join([f"WO-{order}", str(due), *values]))
    orders.write_text("\n".join(lines))
    prices = [f"{name},*,*,{minutes}" for name, (_, minutes) in ATTRIBUTES.items()]
    costs.write_text("\n".join(["attribute,from,to,minutes", *prices, "Color,*,Color0,45"]))
    return [str(orders), f"--costs={costs}", "--first=Due"]


def run(binary: Path, job: list[str], limit: str) -> tuple[float, str]:
    """The whole command's seconds, and its bound and cost."""
    start = time.perf_counter()
    command = [str(binary), "solve", *job, "--json", f"--time-limit={limit}"]
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    seconds, answer = time.perf_counter() - start, json.loads(printed)
    cost = f"{answer['cost']:,}"
    return seconds, f"**{cost}**" if answer["optimal"] else f"{answer['cost_bound']:,}–{cost}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=ROOT / "target/release/brushplan")
    binary = parser.parse_args().binary
    print("| rows | days | first plan | at 10 s |\n|--:|--:|--:|--:|")
    for rows, days in [(100, 5), (500, 10), (2000, 20), (10_000, 250), (100_000, 250)]:
        with tempfile.TemporaryDirectory() as folder:
            job = write_list(Path(folder), rows, days)
            first = min(run(binary, job, "0s") for _ in range(3))
            results = (f"{cost} in {took:.2f} s" for took, cost in [first, run(binary, job, "10s")])
            print(f"| {rows:,} | {days} | {' | '.join(results)} |", flush=True)


if __name__ == "__main__":
    main()
