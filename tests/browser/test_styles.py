"""Sorts drawings with random styles, and lets Chromium judge the colors and the result."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from chromium import BINARY, browser
from drawings import chart, tangle
from playwright.sync_api import Page

SEEDS = range(int(os.environ.get("STYLE_SEEDS", "60")))

PIXELS = """window.pixels = async (svg) => {
    const image = new Image();
    image.src = "data:image/svg+xml," + encodeURIComponent(svg);
    await image.decode();
    const context = new OffscreenCanvas(200, 200).getContext("2d", { willReadFrequently: true });
    context.fillStyle = "gray";
    context.fillRect(0, 0, 200, 200);
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, 200, 200).data;
}, null"""
# Swapping two shapes that touch changes their seam by up to a quarter of the range.
CHANGED = """async (pair) => {
    const [before, after] = await Promise.all(pair.map(pixels));
    return before.filter((channel, at) => Math.abs(channel - after[at]) > 100).length;
}"""
MIDDLES = """async (svg) => {
    const data = await pixels(svg);
    return Array.from({ length: 16 }, (_, cell) => {
        const at = 4 * (200 * (50 * (cell >> 2) + 25) + 50 * (cell & 3) + 25);
        return "#" + [...data.slice(at, at + 3)].map((it) => it.toString(16).padStart(2, 0)).join("");
    });
}"""


class Styles(unittest.TestCase):
    page: Page

    @classmethod
    def setUpClass(cls) -> None:
        cls.page = browser().new_page(offline=True)
        cls.addClassCleanup(cls.page.close)
        cls.page.evaluate(PIXELS)

    def sort(self, svg: str) -> tuple[str, dict[str, Any], str]:
        """The sorted drawing, its JSON and the report."""
        with tempfile.TemporaryDirectory() as folder:
            output = Path(folder, "sorted.svg")
            command = [BINARY, "sort", "--json", "-o", str(output)]
            run = subprocess.run(command, input=svg, capture_output=True, text=True, check=True)
            return output.read_text(), json.loads(run.stdout), run.stderr

    def test_a_sorted_drawing_looks_the_same(self) -> None:
        improved = 0
        for seed in SEEDS:
            with self.subTest(seed=seed):
                result, answer, _ = self.sort(source := tangle(seed))
                improved += answer["pickups"] < answer["before"]
                self.assertEqual(self.page.evaluate(CHANGED, [source, result]), 0, source)
        self.assertGreater(improved, len(SEEDS) * 0.6)

    def test_each_fill_has_the_color_that_is_shown(self) -> None:
        resolved = 0
        for seed in SEEDS:
            with self.subTest(seed=seed):
                _, answer, report = self.sort(source := chart(seed))
                if "cannot be worked out" in report:
                    continue
                resolved += 1
                colors = {task: step["color"] for step in answer["plan"] for task in step["tasks"]}
                fills = [colors.get(f"n{number}:fill") for number in range(16)]
                self.assertEqual(fills, self.page.evaluate(MIDDLES, source), source)
        self.assertGreater(resolved, len(SEEDS) * 0.6)

    def test_the_comparison_sees_two_shapes_swapped(self) -> None:
        start = '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200">'
        red, blue = '<circle r="9" fill="red"/>', '<circle cx="15" r="9" fill="blue"/>'
        pair = [f"{start}{red}{blue}</svg>", f"{start}{blue}{red}</svg>"]
        self.assertGreater(self.page.evaluate(CHANGED, pair), 0)
