"""Seeded designs of any number of stitches, written as EXP with an .edr sidecar.

Places are in tenths of a millimetre. A design with more stitches is larger and has more blocks.
"""

import math
import random
from collections.abc import Callable, Iterable, Iterator
from itertools import count, islice
from pathlib import Path

Point = tuple[float, float]
Pattern = Callable[[random.Random], Iterator[Point]]

BLOCK_STITCHES = 4000
BLOCK_SIDE = 500
THREADS = [bytes.fromhex(rgb) for rgb in ("ed171f", "0a55a3", "70bc1f", "ffff00", "000000")]
JUMP, STOP = b"\x80\x04", b"\x80\x01\0\0"


def fills(rng: random.Random) -> Iterator[Point]:
    """A solid square, in rows 0.2 mm apart."""
    angle = rng.uniform(0, math.pi)
    for row in count():
        for step in range(16):
            x = (step if row % 2 else 15 - step) * 30 + row % 4 * 7 - BLOCK_SIDE / 2
            y = 2 * row - BLOCK_SIDE / 2
            yield (
                x * math.cos(angle) - y * math.sin(angle),
                x * math.sin(angle) + y * math.cos(angle),
            )


def outlines(rng: random.Random) -> Iterator[Point]:
    """A thin ring, sewn over and over, which is a fabric step."""
    radius = rng.uniform(0.3, 0.5) * BLOCK_SIDE
    for step in count():
        yield radius * math.cos(step / 10), radius * math.sin(step / 10)


def scribbles(rng: random.Random) -> Iterator[Point]:
    """A random walk, as in a design that is made from a photograph."""
    x = y = 0.0
    while True:
        x, y = (max(-BLOCK_SIDE / 2, min(BLOCK_SIDE / 2, v + rng.uniform(-30, 30))) for v in (x, y))
        yield x, y


def move(dx: int, dy: int) -> bytes:
    return bytes([dx % 256, dy % 256])


def save(path: Path, blocks: Iterable[tuple[bytes, Iterable[Point]]]) -> None:
    """Writes `blocks`, each a color and its needle points."""
    records, colors, x, y = bytearray(), bytearray(), 0, 0
    for color, points in blocks:
        records += STOP if colors else b""
        colors += color + b"\0"
        for across, down in points:
            to_x, to_y = round(across), round(down)
            while max(abs(to_x - x), abs(to_y - y)) > 127:
                dx, dy = (max(-127, min(127, way)) for way in (to_x - x, to_y - y))
                records += JUMP + move(dx, dy)
                x, y = x + dx, y + dy
            records += move(to_x - x, to_y - y)
            x, y = to_x, to_y
    path.write_bytes(records)
    path.with_suffix(".edr").write_bytes(colors)


def write(path: Path, pattern: Pattern, stitches: int) -> None:
    rng, blocks, thread = random.Random(stitches), [], 0
    side = BLOCK_SIDE * math.sqrt(stitches // BLOCK_STITCHES)
    for _ in range(stitches // BLOCK_STITCHES):
        thread += rng.randrange(1, len(THREADS))
        left, top = rng.uniform(0, side), rng.uniform(0, side)
        points = [(left + x, top + y) for x, y in islice(pattern(rng), BLOCK_STITCHES)]
        blocks.append((THREADS[thread % len(THREADS)], points))
    save(path, blocks)
