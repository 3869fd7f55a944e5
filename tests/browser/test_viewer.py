"""The step-through page for each trade: its words, the plotter's sheet, and use without a pointer."""

import re
from collections.abc import Iterator

from chromium import ROOT
from pictured import Pictured, drawing
from playwright.sync_api import Page, expect

AXE = ROOT / "web/node_modules/axe-core/axe.min.js"
OURS = r"\b(tasks?|pick-?ups?|pick up|strict\w*|paint\w*|costs?)\b"
HOOP = "hoop badge.pes --size=200x200mm --copies=2 -o out.pes"
PENS = ["red", "blue", "green"]
DOTS = drawing(
    "".join(
        f'<circle id="path{n}" cx="{5 + n % 30 * 6}" cy="{5 + n // 30 * 6}" r="2" '
        f'fill="none" stroke="{PENS[n % 3]}"/>'
        for n in range(900)
    )
)


def everything_said(page: Page) -> Iterator[str]:
    """The text at each step, with each button's answer, and then what is printed."""
    labels = "[...document.querySelectorAll('[aria-label]')].map((it) => it.ariaLabel).join()"
    for _ in range(int(page.get_by_role("slider").get_attribute("max") or 0)):
        yield page.locator("main").inner_text() + page.evaluate(labels)
        for button in page.locator(".tasks [data-task]").all()[:2]:
            button.dispatch_event("click")
            yield page.locator(".detail").inner_text()
        page.locator(".next").dispatch_event("click")
    for button in page.locator(".why button").all():
        button.dispatch_event("click")
        yield page.locator(".detail").inner_text()
    page.emulate_media(media="print")
    yield page.locator("main").inner_text()


class Viewer(Pictured):
    def test_each_trade_reads_its_own_words(self) -> None:
        for job, own, foreign in [
            (HOOP, "thread changes", f"{OURS}|slot"),
            (f"{HOOP} --slots 2", "needle loads", f"{OURS}|slot"),
            ("sort flower.pes -o out.pes --no-fabric --slots 2", "needle", f"{OURS}|slot"),
            ("sort garden.svg -o out.svg --trim-over 5mm", "thread changes", f"{OURS}|slot"),
            ("sort garden.svg -o out.svg", "pen changes", f"{OURS}|thread"),
            ("sort garden.svg -o out.svg --layers --slots 2", "pen loads", f"{OURS}|thread"),
            ("sort garden.svg -o out.svg --loaded #ff0000", "pen changes", f"{OURS}|thread"),
            ("solve bracket.json --slots 2", "changeovers", r"paint|pick-?up|pick up"),
        ]:
            with self.subTest(job):
                said = "\n".join(everything_said(self.page_of(job)))
                self.assertIn(own, said)
                self.assertEqual(re.findall(f"(?i).*(?:{foreign}).*", said), [])

    def test_a_plotters_sheet_is_one_page_with_a_row_and_a_picture_for_each_pen(self) -> None:
        (self.folder / "dots.svg").write_text(DOTS)
        page = self.page_of("sort dots.svg --layers -o plot.svg")
        expect(page).to_have_title(re.compile(r"^plot\.svg: 899 → 2 pen changes"))
        self.assertNotRegex("".join(everything_said(page)), r"path\d|:stroke|dots\.svg")
        rows = page.locator(".sheet tbody tr")
        expect(rows).to_contain_text(["300 shapes"] * 3)
        expect(rows.get_by_role("img")).to_have_count(3)
        self.assertEqual(len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))), 1)

    def test_the_keyboard_alone_steps_asks_and_ticks(self) -> None:
        page = self.page_of("sort garden.svg -o out.svg")

        def tab_to(selector: str) -> None:
            for _ in range(300):
                page.keyboard.press("Tab")
                if page.evaluate("it => document.activeElement.matches(it)", selector):
                    return
            self.fail(f"Tab does not reach {selector}")

        tab_to(".next")
        page.keyboard.press("Enter")
        expect(page.locator(".status")).to_contain_text("Step 2 of")
        tab_to(".tasks button")
        page.keyboard.press("Enter")
        expect(page.locator(".detail")).to_contain_text("Waits for")
        page.keyboard.press("Escape")
        expect(page.locator(".detail")).to_be_hidden()
        page.keyboard.press("ArrowRight")
        expect(page.locator(".status")).to_contain_text("Step 3 of")
        expect(page.locator(".tasks button").first).to_be_focused()
        tab_to(".why button")
        page.keyboard.press("Space")
        expect(page.locator(".marks .link").first).to_be_attached()
        tab_to(".sheet input")
        page.keyboard.press("Space")
        expect(page.get_by_label("Step 1 is done")).to_be_checked()

    def test_axe_finds_nothing_serious(self) -> None:
        serious = """async () => (await axe.run()).violations
            .filter(({ impact }) => ["serious", "critical"].includes(impact))
            .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""
        jobs = ["solve tehran-1999.in", "solve paint-shop.csv", "solve bracket.json --slots 2"]
        for job in [*jobs, "sort garden.svg -o out.svg", HOOP]:
            page = self.page_of(job)
            page.evaluate(AXE.read_text())
            page.locator(".shown .tasks button").first.click()
            for width, key in [(1280, "ArrowRight"), (375, "End")]:
                with self.subTest(job, width=width):
                    page.set_viewport_size({"width": width, "height": 800})
                    page.keyboard.press(key)
                    self.assertEqual(page.evaluate(serious), [])
