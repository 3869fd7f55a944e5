"""A test that runs the command with `--picture`, and opens what it wrote."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from chromium import BINARY, ROOT, browser
from playwright.sync_api import Page, expect


def drawing(shapes: str, side: int = 200) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}">{shapes}</svg>'


def wait_for_the_figure(page: Page) -> None:
    expect(page.locator("[aria-busy=true]")).to_have_count(0)


class Pictured(unittest.TestCase):
    """The test fails if a picture throws, logs, or asks for anything but itself."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "examples", self.folder, dirs_exist_ok=True)

    def command(self, arguments: str, text: str = "") -> str:
        command = [BINARY, *arguments.split()]
        run = subprocess.run(
            command, check=False, input=text, capture_output=True, text=True, cwd=self.folder
        )
        self.assertEqual(run.returncode, 0, run.stderr)
        return run.stdout

    def open(self, name: str, scale: int = 1) -> Page:
        address = (self.folder / name).as_uri()
        size = {"width": 1280, "height": 900}
        page = browser().new_page(viewport=size, device_scale_factor=scale)
        faults: list[str] = []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: faults.append(request.url))
        self.addCleanup(lambda: self.assertEqual(faults, [address]))
        self.addCleanup(page.close)
        page.goto(address)
        wait_for_the_figure(page)
        return page

    def page_of(self, arguments: str, text: str = "") -> Page:
        self.command(f"{arguments} --picture plan.html", text)
        return self.open("plan.html")
