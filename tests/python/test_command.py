"""The command and the vpype plug-in, as installed from the wheel."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import vpype
import vpype_cli

EXAMPLES = Path(__file__).parents[2] / "examples"
COMMAND = Path(sys.executable).with_name("brushplan")


def run(*arguments: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([*map(str, arguments)], capture_output=True, text=True, check=False)


class Command(unittest.TestCase):
    def test_it_solves_the_judges_file(self) -> None:
        done = run(COMMAND, "solve", EXAMPLES / "tehran-1999.in")
        self.assertEqual(done.stdout, (EXAMPLES / "tehran-1999.out").read_text())

    def test_it_has_the_commands_exit_status(self) -> None:
        done = run(sys.executable, "-m", "brushplan", "solve", EXAMPLES / "garden.svg")
        self.assertEqual(done.returncode, 2)
        self.assertIn("brushplan sort", done.stderr)

    def test_the_extension_gets_a_command_that_runs(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            self.assertEqual(run(COMMAND, "install-extension", "--dir", folder).returncode, 0)
            done = run(Path(folder, "brushplan", "brushplan"), "sort", EXAMPLES / "garden.svg")
        self.assertIn("23 → 5", done.stderr)


def layers_after(pipeline: str) -> list[tuple[str, list[complex]]]:
    """Each layer's color, and where its lines start."""
    layers = vpype_cli.execute(pipeline).layers
    return [
        (layer.property(vpype.METADATA_FIELD_COLOR).as_hex(), [line[0] for line in layer])
        for _, layer in sorted(layers.items())
    ]


def drawn(*lines: tuple[str, str]) -> str:
    """A pipeline that draws each line in a layer of its own."""
    steps = (f"line -l {n} {ends} color -l {n} {color}" for n, (color, ends) in enumerate(lines, 1))
    return " ".join(steps)


class Vpype(unittest.TestCase):
    def test_layers_of_one_pen_are_joined(self) -> None:
        apart = drawn(("red", "0 0 9 0"), ("blue", "0 9 9 9"), ("red", "5 20 5 20"))
        self.assertCountEqual(
            layers_after(f"{apart} brushplan"), [("#ff0000", [0, 5 + 20j]), ("#0000ff", [9j])]
        )

    def test_lines_that_cross_keep_their_order_unless_told(self) -> None:
        woven = drawn(("red", "0 10 40 10"), ("blue", "20 0 20 40"), ("red", "0 30 40 30"))
        self.assertEqual(layers_after(f"{woven} brushplan"), layers_after(woven))
        self.assertEqual(len(layers_after(f"{woven} brushplan --ignore-overlaps 0.5mm")), 2)
