"""Times `brushplan sort` on designs of 100,000 and 1,000,000 stitches, by default and with
`--no-fabric`.

    python3 benches/stitches/speed.py [FORMAT...]

It runs target/release/brushplan, or the binary that BRUSHPLAN names. The first size should take
0.2 s or less, and the second at most 15 times as long.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path

import designs

BINARY = os.environ.get("BRUSHPLAN", "target/release/brushplan")
FORMATS = ["pes", "dst", "jef", "vp3", "exp"]
SIZES = [100_000, 1_000_000]
FLAGS: list[list[str]] = [[], ["--no-fabric"]]
RUNS = 3


def run(*words: str | Path) -> str:
    return subprocess.run([BINARY, *words], capture_output=True, text=True, check=True).stdout


def convert(design: Path, output: Path) -> None:
    """A hoop of one copy whose blocks are all held together keeps their order."""
    blocks = design.with_suffix(".edr").stat().st_size // 4
    run("hoop", design, "--size", "3000x3000mm", "--keep", f"1-{blocks}", "-o", output)


def timed(design: Path, flags: list[str]) -> tuple[float, str]:
    """The best of a few runs, and the threads before and after."""
    times, output = [], design.with_stem(f"sorted-{design.stem}")
    for _ in range(RUNS):
        start = time.perf_counter()
        answer = json.loads(run("sort", design, "-o", output, "--json", *flags))
        times.append(time.perf_counter() - start)
    doubt = "" if answer["optimal"] else ", unproved"
    return min(times), f"{answer['before']} → {answer['pickups']}{doubt}"


def main() -> None:
    print("| design | format | 100,000 | 1,000,000 | ratio | threads |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        for pattern in designs.fills, designs.outlines, designs.scribbles:
            sources = [Path(scratch, f"source-{size}.exp") for size in SIZES]
            for source, size in zip(sources, SIZES, strict=True):
                designs.write(source, pattern, size)
            for flags, extension in product(FLAGS, sys.argv[1:] or FORMATS):
                results = []
                for source in sources:
                    convert(source, design := Path(scratch, f"{extension}.{extension}"))
                    results.append(timed(design, flags))
                (small, few), (large, many) = results
                cells = [f"{small:.3f} s", f"{large:.2f} s", f"{large / small:.1f}"]
                name = " ".join([pattern.__name__, *flags])
                print(f"| {name} | {extension} | {' | '.join(cells)} | {few}; {many} |", flush=True)


if __name__ == "__main__":
    main()
