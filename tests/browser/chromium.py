"""The one Chromium that all these tests share, and the command that they run."""

import atexit
import os
import shutil
from functools import cache
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
BINARY = os.environ.get("BRUSHPLAN", str(ROOT / "target/debug/brushplan"))


@cache
def browser() -> Browser:
    playwright = sync_playwright().start()
    atexit.register(playwright.stop)
    return playwright.chromium.launch(executable_path=shutil.which("chromium"))
