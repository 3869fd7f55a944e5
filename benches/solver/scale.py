#!/usr/bin/env python3
"""Measures very large problems, and a file of very many boards. It needs GNU time, for the memory."""

import argparse
import json
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

import product
from report import Table
from suite import Maker

BOARDS = 100_000


class Run(NamedTuple):
    output: bytes
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        answer = json.loads(self.output)
        counts = f"{answer['lower_bound']:,}–{answer['pickups']:,}"
        return f"{counts}, {self.seconds:.2f} s, {self.megabytes:.0f} MB"


def run(binary: Path, file: Path, *flags: str) -> Run:
    # A child of this process would be charged this process's memory too.
    command = ["time", "--format=%M", str(binary), "solve", str(file), *flags]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, check=True)
    return Run(done.stdout, time.perf_counter() - start, int(done.stderr.split()[-1]) * 1024 / 1e6)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limits", nargs="+", default=["0s", "2s", "10s"])
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    binary = product.build()
    make = Maker(binary, product.OUTPUT, args.seed)
    table = Table(product.OUTPUT / "scale.md", ["problem", *args.limits])
    for size in (100_000, 1_000_000):
        for file in (make.board_file(size, 8), make.graph(size, 8, 1000).file):
            runs = [run(binary, file, "--json", f"--time-limit={limit}") for limit in args.limits]
            saved = product.OUTPUT / "plan.json"
            for own in runs:
                saved.write_bytes(own.output)
                subprocess.run([binary, "check", file, saved], capture_output=True, check=True)
            table.add([file.stem, *runs])

    table = Table(product.OUTPUT / "batch.md", ["boards", "threads", "boards a second", "memory"])
    for colors in (4, 20):
        file = make.board_file(15, colors, BOARDS)
        for threads, flags in (("1", ["--threads=1"]), ("all", [])):
            batch = run(binary, file, *flags)
            rate = f"{round(BOARDS / batch.seconds, -3):,.0f}"
            table.add([f"{BOARDS:,} × {file.stem}", threads, rate, f"{batch.megabytes:.0f} MB"])


if __name__ == "__main__":
    main()
