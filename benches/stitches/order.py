"""Times `brushplan hoop --several` on seeded orders of a hundred different designs.

    python3 benches/stitches/order.py [FLAG...]

It runs target/release/brushplan, or the binary that BRUSHPLAN names, with any further flags. Each
order should take fewer threads than filling the hoops in the order given, and with one needle, less
than 10 s. With several needles, proving the hoops may use the whole time limit.
"""

import json
import os
import random
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import designs
from speed import run

DESIGNS = 100
THREADS = 30
JOBS = [
    ["--size", "130x180mm"],
    ["--size", "130x180mm", "--rotate"],
    ["--size", "200x300mm"],
    ["--size", "200x300mm", "--slots", "6"],
]


def fill(left: float, top: float, width: float, height: float) -> Iterator[designs.Point]:
    """A solid rectangle, in rows 0.4 mm apart with stitches of about 3 mm."""
    steps = int(width // 30) + 1
    for row in range(int(height // 4) + 1):
        for step in range(steps + 1):
            yield left + width * (step if row % 2 else steps - step) / steps, top + 4 * row


def write_order(folder: Path, seed: int) -> list[Path]:
    """Designs of 25 to 90 mm a side, with 3 to 9 blocks. A few threads are common, and most rare."""
    rng = random.Random(seed)
    threads = [rng.randbytes(3) for _ in range(THREADS)]
    weights = [1 / (rank + 2) for rank in range(THREADS)]
    paths = [folder / f"design-{number}.exp" for number in range(DESIGNS)]
    for path in paths:
        width, height = rng.uniform(250, 900), rng.uniform(250, 900)
        blocks = [(rng.choices(threads, weights)[0], fill(0, 0, width, height))]
        count = rng.randint(3, 9)
        while len(blocks) < count:
            thread = rng.choices(threads, weights)[0]
            left, top = rng.uniform(0, width / 2), rng.uniform(0, height / 2)
            if thread != blocks[-1][0]:
                blocks.append((thread, fill(left, top, width / 2, height / 2)))
        designs.save(path, blocks)
    return paths


def main() -> None:
    print("| flags | time | processor time | hoops (bound) | threads | in the order given |")
    print("|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        paths = write_order(Path(scratch), seed=1)
        for number, flags in enumerate(JOBS):
            output = Path(scratch, f"order{number}.pes")
            start, used = time.perf_counter(), os.times().children_user
            printed = run(
                "hoop", *paths, *flags, *sys.argv[1:], "--several", "--json", "-o", output
            )
            seconds, used = time.perf_counter() - start, os.times().children_user - used
            order = json.loads(printed.splitlines()[0])["order"]
            cells = [
                f"`{' '.join(flags)}`",
                f"{seconds:.1f} s",
                f"{used:.1f} s",
                f"{order['hoops']} ({order['hoop_bound']})",
                f"{order['threads']}",
                f"{order['hoops_before']} hoops, {order['threads_before']} threads",
            ]
            print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
