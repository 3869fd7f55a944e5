"""Times the page in Chromium beside the command on one thread, on files that both prove.

    python3 benches/page/speed.py [FILE...]

It opens target/web/brushplan.html, and runs target/release/brushplan or the binary that BRUSHPLAN
names. The page always draws and explains its plan, so the command is given --picture. With no
files, it makes seeded ones.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

BINARY = os.environ.get("BRUSHPLAN", "target/release/brushplan")
PAGE = Path("target/web/brushplan.html").resolve()
SORTED = {".svg", ".svgz", ".pes", ".jef", ".vp3"}
RUNS = 2

# From the choice of a file until the answer is on the page.
STOPWATCH = """window.taken = new Promise((resolve) => {
    let start;
    addEventListener("change", () => { start = performance.now(); }, { capture: true, once: true });
    new MutationObserver(() => {
        if (document.body.dataset.state !== "running") resolve((performance.now() - start) / 1000);
    }).observe(document.body, { attributes: true });
}), null"""


def seeded_files(folder: Path) -> list[Path]:
    files = []
    for rectangles, colors in (400, 8), (2500, 4), (200, 20), (500, 8):
        files.append(folder / f"board-{rectangles}x{colors}.in")
        job = ["generate", "board", f"--rectangles={rectangles}", f"--colors={colors}"]
        files[-1].write_bytes(subprocess.check_output([BINARY, *job]))

    chance = random.Random(1)
    circles = (
        f'<circle cx="{chance.randrange(1000)}" cy="{chance.randrange(1000)}" r="6" '
        f'fill="{chance.choice(["red", "blue", "gold", "green"])}"/>'
        for _ in range(5000)
    )
    files.append(folder / "circles-5000.svg")
    root = 'svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1000 1000"'
    files[-1].write_text(f"<{root}>{''.join(circles)}</svg>")

    files.append(folder / "flowers-40.pes")
    job = ["hoop", "examples/flower.pes", "--size=500x500mm", "--copies=40", f"-o{files[-1]}"]
    subprocess.run([BINARY, *job], capture_output=True, check=True)
    return files


def command_seconds(file: Path) -> float:
    with tempfile.TemporaryDirectory() as folder:
        job = ["sort", "-o", f"{folder}/out{file.suffix}"] if file.suffix in SORTED else ["solve"]
        command = [BINARY, *job, str(file), "--threads=1", f"--picture={folder}/plan.html"]
        start = time.perf_counter()
        subprocess.run(command, capture_output=True, check=True)
        return time.perf_counter() - start


def page_seconds(browser: Browser, file: Path) -> list[float]:
    """The time of each run in one page. The browser optimises the code during the first."""
    times = []
    with browser.new_page() as page:
        page.goto(PAGE.as_uri())
        # A visitor takes longer than this to find a file, and meanwhile the module is unpacked.
        page.wait_for_timeout(700)
        for _ in range(RUNS):
            page.evaluate(STOPWATCH)
            page.get_by_label("Open a file").set_input_files(file)
            times.append(page.evaluate("taken"))
            if "possible" not in (verdict := page.locator("#verdict").inner_text()):
                print(f"{file.name} cannot be compared: {verdict}", file=sys.stderr)
            page.locator("#home").click()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    files = parser.parse_args().files
    print("| file | command | page | ratio | page, again | ratio |\n|---|---|---|---|---|---|")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for file in files or seeded_files(Path(folder)):
            command = min(command_seconds(file) for _ in range(RUNS))
            cells = [f"{each:.2f} s | {each / command:.1f}" for each in page_seconds(browser, file)]
            print(f"| {file.name} | {command:.2f} s | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
