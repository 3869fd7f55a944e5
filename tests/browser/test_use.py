"""The ways in, Stop, bad files, users' text, the keyboard and a phone."""

import json
import os
import re

import inputs
from playwright.sync_api import expect
from visit import PAGE, Visit

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    return !document.body.dispatchEvent(event);
}"""


class Desktop(Visit):
    def test_the_page_is_small_and_says_that_files_stay(self) -> None:
        self.assertLessEqual(PAGE.stat().st_size, 6_000_000)
        expect(self.page.get_by_text("Your files never leave your computer.")).to_be_visible()

    def test_cells_can_be_pasted(self) -> None:
        self.page.get_by_label("Paste text").fill(
            "id\tcolor\tafter\na\tred\t\nb\tblue\ta\nc\tred\t"
        )
        self.press("Use this text")
        expect(self.verdict).to_have_text("2 → 1 changeover, the fewest possible")

    def test_stop_keeps_the_best_plan_so_far(self) -> None:
        self.open(self.write("hard.csv", inputs.chains(jobs=40, length=40, colors=20)))
        self.page.get_by_text("More choices").click()
        self.page.get_by_label("Search time").select_option("10m")
        progress = self.page.locator("#progress")
        expect(progress).to_have_text(re.compile(r"Best \d+ steps, lower bound \d+"))
        shown = int(progress.inner_text().split()[1])
        self.press("Stop")
        expect(self.verdict).to_contain_text("not proved optimal")
        count = int(self.verdict.inner_text().split()[2])
        self.assertLessEqual(count, shown)
        (self.folder / "plan.csv").write_bytes(self.download()["hard-plan.csv"])
        self.assertIn(f"{count} changeovers", self.command("check hard.csv plan.csv").decode())
        expect(self.page.get_by_role("button", name="Search for longer")).to_be_visible()

    def test_a_bad_file_gets_the_librarys_message_and_the_page_lives_on(self) -> None:
        (self.folder / "cut.pes").write_bytes((self.folder / "flower.pes").read_bytes()[:900])
        os.truncate(self.folder / self.write("huge.svg", ""), 513 << 20)
        for name, message in [
            ("cut.pes", "cut.pes: .*cut short"),
            (self.write("loop.csv", "id,color,after\na,red,b\nb,red,a"), "loop.csv: .*cycle"),
            (self.write("open.svg", "<svg><g>"), "open.svg: "),
            (self.write("photo.png", "\x89PNG\0"), "photo.png: .*trace it"),
            ("huge.svg", "huge.svg: .*over the limit of 512 MiB"),
        ]:
            self.open(name)
            expect(self.page.get_by_role("alert")).to_contain_text(re.compile(message))
            expect(self.page.get_by_role("button", name="Download")).to_be_disabled()
        self.open("flower.pes")
        expect(self.verdict).to_contain_text("4 → 4 thread changes")

    def test_names_stay_text(self) -> None:
        name = "<img src=x onerror=console.log(1)>"
        tasks = [{"id": name, "color": name}, {"id": "b", "color": "x", "after": [name]}]
        self.open(self.write(f"{name}.json", json.dumps({"tasks": tasks})))
        expect(self.page.locator("#name")).to_have_text(f"{name}.json")
        expect(self.page.locator("tbody tr").first).to_have_text(f"1{name}{name}")
        self.open(self.write("headings.csv", f"{name},b\n1,x"))
        expect(self.page.get_by_role("alert")).to_contain_text(name)
        expect(self.page.get_by_label("Tool or color")).to_contain_text(name)
        expect(self.page.locator("img")).to_have_count(0)

    def test_nothing_in_a_dropped_drawing_runs_or_is_fetched(self) -> None:
        beside = (self.folder / "garden.svg").as_uri()
        drawing = f"""<svg xmlns="http://www.w3.org/2000/svg" onload="console.log('ran')">
            <script>console.log("ran")</script><style>@import "{beside}";</style>
            <image href="{beside}" width="5" height="5"/>
            <rect id="square" x="9" width="9" height="9" onclick="console.log('ran')"/></svg>"""
        is_taken = self.page.evaluate(DROP, ["live.svg", drawing])
        self.assertTrue(is_taken, "the browser would open the drawing itself")
        self.page.locator(".task").last.click()
        expect(self.page.locator(".detail")).to_contain_text("square")
        self.assertEqual(self.faults, [PAGE.as_uri()])

    def tab_to(self, selector: str) -> None:
        for _ in range(30):
            self.page.keyboard.press("Tab")
            if self.page.locator(f"{selector}:focus").count():
                return
        self.fail(f"Tab does not reach {selector}")

    def test_the_keyboard_alone_fills_a_hoop(self) -> None:
        keys = self.page.keyboard
        self.tab_to("[data-example='flower.pes']")
        keys.press("Enter")
        expect(self.verdict).to_contain_text("4 → 4 thread changes")
        self.tab_to("#choice-Hoop")
        keys.press("ArrowDown")
        self.tab_to("#choice-Copies")
        keys.type("1")
        expect(self.page.locator(".hoop")).to_have_count(1)
        self.tab_to(".back")
        keys.press("ArrowLeft")
        expect(self.page.locator(".status")).to_contain_text("Step 5 of 5")

    def test_only_the_sheet_and_the_design_print(self) -> None:
        self.press("Embroidery")
        expect(self.verdict).to_contain_text("4 → 4 thread changes")
        self.page.emulate_media(media="print")
        expect(self.page.locator("h1:visible")).to_contain_text("flower.pes: 4 → 4 thread changes")
        expect(self.page.locator("tbody tr:visible")).to_have_count(5)
        expect(self.page.locator("button:visible")).to_have_count(0)


class Phone(Visit):
    width = 360

    def test_every_example_fits_with_its_picture_in_view(self) -> None:
        for example in ["Embroidery", "Drawing", "Job list", "Boards"]:
            self.press(example)
            expect(self.page.locator(".figure:visible")).to_be_in_viewport()
            expect(self.page.get_by_role("button", name="Download")).to_be_in_viewport(ratio=1)
            self.assertEqual(self.page.evaluate("document.documentElement.scrollWidth"), self.width)
            self.press("brushplan")
