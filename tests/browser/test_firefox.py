"""The main jobs in Firefox, whose downloads must equal the command's too."""

import gc
import shutil
import socket
import subprocess
import tempfile
import unittest
import warnings
from collections.abc import Callable
from pathlib import Path

import inputs
from chromium import BINARY, ROOT
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette, WebElement
from visit import PAGE


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


class Firefox(unittest.TestCase):
    folder: Path
    browser: Marionette

    @classmethod
    def setUpClass(cls) -> None:
        # The driver leaves a socket open each time that it looks whether Firefox has started.
        cls.enterClassContext(warnings.catch_warnings(action="ignore", category=ResourceWarning))
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "examples", cls.folder, dirs_exist_ok=True)
        (cls.folder / "downloads").mkdir()
        cls.browser = Marionette(
            bin=shutil.which("firefox-esr") or shutil.which("firefox"),
            headless=True,
            port=free_port(),
            gecko_log=str(cls.folder / "firefox.log"),
            prefs={
                "browser.download.folderList": 2,
                "browser.download.dir": str(cls.folder / "downloads"),
                "browser.download.alwaysOpenPanel": False,
            },
        )
        cls.addClassCleanup(cls.close_firefox)
        cls.browser.start_session()
        cls.browser.timeout.implicit = 30

    @classmethod
    def close_firefox(cls) -> None:
        cls.browser.cleanup()
        # Its profile removes itself when it is collected, which is too late at exit.
        del cls.browser
        gc.collect()

    def setUp(self) -> None:
        self.browser.navigate(PAGE.as_uri())

    def find(self, path: str) -> WebElement:
        return self.browser.find_element(By.XPATH, path)

    def wait_until(self, holds: Callable[[], bool]) -> None:
        Wait(self.browser, timeout=60).until(lambda _: holds())

    def wait_for(self, name: str, text: str) -> None:
        self.wait_until(lambda: text in self.find(f"//*[@id='{name}']").text)

    def open(self, *names: str) -> None:
        paths = "\n".join(str(self.folder / name) for name in names)
        self.find("//input[@id='file']").send_keys(paths)

    def assert_download_is_written_by(self, arguments: str, name: str) -> None:
        command = [BINARY, *arguments.split(), "-o", name]
        subprocess.run(command, capture_output=True, check=True, cwd=self.folder)
        wanted, saved = (self.folder / name).read_bytes(), self.folder / "downloads" / name
        self.find("//button[@id='download']").click()
        self.wait_until(lambda: saved.exists() and saved.stat().st_size > 0)
        self.assertEqual(saved.read_bytes(), wanted)

    def test_a_design_fills_a_hoop(self) -> None:
        self.open("flower.pes")
        self.find("//option[@value='130x180mm']").click()
        self.find("//input[@aria-label='Copies of flower.pes']").send_keys("4")
        self.wait_for("verdict", "19 → 4 thread changes")
        hoop = "hoop flower.pes --size 130x180mm --copies 4"
        self.assert_download_is_written_by(hoop, "flower-hoop.pes")

    def test_a_drawing_is_sorted(self) -> None:
        self.open("garden.svg")
        self.wait_for("verdict", "23 → 5 pen changes")
        self.assert_download_is_written_by("sort garden.svg", "garden-sorted.svg")

    def test_an_order_list_becomes_a_workbook(self) -> None:
        self.open("orders.csv", "order-changes.csv")
        self.find("//*[@data-flag='--where']//option[@value='Status=Open']").click()
        self.wait_for("verdict", "7 → ")
        job = "solve orders.csv --costs order-changes.csv --where Status=Open"
        self.assert_download_is_written_by(job, "orders-plan.xlsx")

    def test_stop_keeps_the_best_plan_so_far(self) -> None:
        (self.folder / "hard.csv").write_text(inputs.chains(jobs=40, length=40, colors=20))
        self.open("hard.csv")
        self.wait_for("progress", "Best")
        self.find("//button[@id='stop']").click()
        self.wait_for("hints", "You stopped the search")
        self.assertIn("not proved", self.find("//*[@id='verdict']").text)
