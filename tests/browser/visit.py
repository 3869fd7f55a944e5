"""A test that has the built page open from disk, and the command beside it."""

import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from chromium import BINARY, ROOT, browser
from playwright.sync_api import Download, Locator, expect

PAGE = ROOT / "target/web/brushplan.html"

PASTE = """(text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""

expect.set_options(timeout=30_000)


class Visit(unittest.TestCase):
    """The test fails if the page throws, logs, or asks for anything but itself."""

    width = 1280
    height = 800

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        shutil.copytree(ROOT / "examples", self.folder, dirs_exist_ok=True)
        self.page = browser().new_page(viewport={"width": self.width, "height": self.height})
        self.faults: list[str] = []
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda message: self.faults.append(message.text))
        self.page.on("request", lambda request: self.note_request(request.url))
        self.addCleanup(lambda: self.assertEqual(self.faults, []))
        self.addCleanup(self.page.close)
        self.page.goto(PAGE.as_uri())
        self.verdict = self.page.locator("#verdict")
        self.message = self.page.get_by_role("alert")
        self.told = self.page.locator("#told")

    def note_request(self, address: str) -> None:
        # The worker's script and the pictures have addresses in the browser's own memory.
        if address != PAGE.as_uri() and not address.startswith(("blob:", "data:")):
            self.faults.append(address)

    def write(self, name: str, text: str) -> str:
        (self.folder / name).write_text(text)
        return name

    def open(self, *names: str) -> None:
        self.page.get_by_label("Open a file").set_input_files([self.folder / n for n in names])
        self.wait_until_taken()

    def press(self, name: str) -> None:
        self.page.get_by_role("button", name=name).click()
        self.wait_until_taken()

    def wait_until_taken(self) -> None:
        """Until new files are taken, the page still shows the old ones and their answer."""
        expect(self.page.locator("body")).not_to_have_attribute("aria-busy", "true")

    def choice(self, label: str) -> Locator:
        """The control with this label, with its group unfolded."""
        control = self.page.get_by_label(label, exact=True)
        folded = self.page.locator("details:not([open])").filter(has=control).locator("summary")
        expect(control.first).to_be_attached()
        for summary in folded.filter(visible=True).element_handles():
            summary.click()
        return control.filter(visible=True)

    def paste(self, text: str) -> None:
        self.page.evaluate(PASTE, text)

    def expect_files(self, *names: str) -> None:
        expect(self.page.locator(".file b")).to_have_text(list(names))

    def expect_answer(self) -> None:
        expect(self.page.locator("body")).to_have_attribute("data-state", "answered")

    def command(self, arguments: str) -> bytes:
        """What the command prints, run in the test's folder."""
        command = [BINARY, *arguments.split()]
        return subprocess.run(command, capture_output=True, check=True, cwd=self.folder).stdout

    def download(self) -> dict[str, bytes]:
        """Every file that the button gives, by name."""
        button = self.page.get_by_role("button", name="Download", exact=True)
        expect(button).to_be_enabled()
        count = self.page.locator("#saved a").count()
        downloads: list[Download] = []

        def is_last(new: Download) -> bool:
            downloads.append(new)
            return len(downloads) == count

        with self.page.expect_download(is_last):
            button.click()
        return {each.suggested_filename: each.path().read_bytes() for each in downloads}

    def assert_download_is_written_by(self, arguments: str, *names: str) -> None:
        self.command(f"{arguments} -o {names[0]}")
        written = {name: (self.folder / name).read_bytes() for name in names}
        self.assertEqual(self.download(), written)

    def assert_download_is_printed_by(self, arguments: str, name: str) -> None:
        self.assertEqual(self.download(), {name: self.command(arguments)})
