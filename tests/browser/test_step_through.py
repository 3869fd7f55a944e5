"""The step-through page in Chromium, at desktop and phone widths."""

import json
import subprocess
import tempfile
import unittest
from pathlib import Path

from chromium import BINARY, ROOT, browser
from playwright.sync_api import Page, expect

EXAMPLES = ROOT / "examples"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">{}</svg>'
STRIPES = "3  0 0 1 3 1  1 0 2 3 2  2 0 3 3 1"


class Desktop(unittest.TestCase):
    width = 1280

    def open(self, text: str, kind: str = "board") -> Page:
        job = ["sort"] if kind == "drawing" else ["solve", "--from", kind, "--time-limit", "0s"]
        return self.picture_of(*job, text=text)

    def picture_of(self, *job: str, text: str = "") -> Page:
        """The page for this job. The test fails on any error or request that it makes."""
        file = Path(self.enterContext(tempfile.TemporaryDirectory())) / "plan.html"
        command = [BINARY, *job, "--picture", str(file)]
        subprocess.run(
            command, input=text.encode(), capture_output=True, check=True, cwd=file.parent
        )
        page = browser().new_page(
            viewport={"width": self.width, "height": 800}, has_touch=self.width < 500, offline=True
        )
        faults: list[str] = []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda request: faults.append(request.url))
        self.addCleanup(lambda: self.assertEqual(faults, [file.as_uri()]))
        self.addCleanup(page.close)
        page.clock.install()
        page.goto(file.as_uri())
        self.assertLessEqual(page.evaluate("document.documentElement.scrollWidth"), self.width)
        return page

    def point_at(self, page: Page, task: int) -> None:
        page.locator(f".figure [data-task='{task}']").hover()

    def assert_step(self, page: Page, step: int) -> None:
        expect(page.locator(".status")).to_contain_text(f"Pick-up {step} of 3")
        expect(page.locator(".task.now")).to_have_attribute("data-task", str(step - 1))
        expect(page.locator(".task.done")).to_have_count(step - 1)

    def test_buttons_keys_slider_and_play_all_step(self) -> None:
        page = self.open(STRIPES)
        self.assert_step(page, 1)
        page.locator(".next").click()
        self.assert_step(page, 2)
        page.keyboard.press("ArrowRight")
        self.assert_step(page, 3)
        page.locator(".back").click()
        self.assert_step(page, 2)
        page.get_by_role("slider").fill("3")
        self.assert_step(page, 3)
        page.keyboard.press("ArrowLeft")
        self.assert_step(page, 2)
        page.locator(".play").click()
        page.clock.run_for(5000)
        expect(page.locator(".status")).to_have_text("Finished")
        expect(page.locator(".play")).to_have_text("Play")

    def test_pointing_shows_rules_both_ways(self) -> None:
        page = self.open(STRIPES)
        self.point_at(page, 1)
        expect(page.locator(".detail")).to_contain_text("Waits for: 1Waiting for it: 3")
        expect(page.locator(".marks .before.shape, .marks .after.shape")).to_have_count(2)

    def test_a_chain_is_highlighted(self) -> None:
        page = self.open(STRIPES)
        page.get_by_role("button", name="color 1 needs 2").click()
        expect(page.locator(".marks .link.shape")).to_have_count(3)

    def test_a_group_of_colors_shows_each_of_its_chains(self) -> None:
        page = self.open("id,color,after\na,red,\nb,blue,a\nc,blue,\nd,red,c", "csv")
        page.get_by_role("button", name="need 3 between them").click()
        expect(page.locator(".detail")).to_contain_text("red, then blue: a (red) → b (blue)")
        expect(page.locator(".detail")).to_be_in_viewport(ratio=1)
        expect(page.locator(".marks .link.line")).to_have_count(2)

    def test_a_listed_task_answers_without_moving(self) -> None:
        page = self.open(STRIPES)
        task = page.locator(".tasks button")
        place = "node => node.getBoundingClientRect().top + scrollY"
        before = task.evaluate(place)
        task.click()
        expect(page.locator(".detail")).to_contain_text("Waiting for it: 2")
        expect(page.locator(".detail")).to_be_in_viewport(ratio=1)
        self.assertEqual(task.evaluate(place), before)

    def test_the_chooser_and_the_board_agree_when_the_page_comes_back(self) -> None:
        page = self.open((EXAMPLES / "tehran-1999.in").read_text())
        # This is how a browser restores a form on Back.
        page.evaluate("document.querySelector('select').selectedIndex = 1")
        page.evaluate("dispatchEvent(new Event('pageshow'))")
        expect(page.locator("h1:visible")).to_contain_text("Board 2: ")

    def test_several_boards_show_one_at_a_time_and_all_print(self) -> None:
        page = self.open((EXAMPLES / "tehran-1999.in").read_text())
        page.get_by_role("combobox").select_option(index=1)
        expect(page.locator("h1:visible")).to_contain_text("Board 2: ")
        page.emulate_media(media="print")
        expect(page.locator("table:visible")).to_have_count(8)
        expect(page.locator("button:visible")).to_have_count(0)

    def test_a_drawing_names_its_fills_and_lines(self) -> None:
        shape = '<circle id="sun" cx="9" cy="9" r="5" fill="gold" stroke="red" stroke-width="2"/>'
        page = self.open(SVG.format(shape), "drawing")
        page.keyboard.press("ArrowRight")
        page.get_by_role("button", name="sun line").click()
        expect(page.locator(".detail")).to_contain_text("Waits for: sun fill")

    def test_a_clipped_shape_answers_only_where_it_shows(self) -> None:
        shapes = """<rect id="sky" width="20" height="20" fill="blue"/>
            <clipPath id="c"><rect width="5" height="20"/></clipPath>
            <rect id="wall" width="20" height="20" fill="red" clip-path="url(#c)"/>"""
        page = self.open(SVG.format(shapes), "drawing")
        page.locator(".figure").click()
        expect(page.locator(".detail b").first).to_have_text("sky fill")
        page.locator(".figure").click(position={"x": self.width / 9, "y": 100})
        expect(page.locator(".detail b").first).to_have_text("wall fill")

    def test_a_white_line_shows_and_answers_from_its_inside(self) -> None:
        ring = '<circle id="ring" cx="9" cy="9" r="5" fill="none" stroke="white"/>'
        page = self.open(SVG.format(ring), "drawing")
        expect(page.locator(".figure")).not_to_have_css("background-color", "rgb(255, 255, 255)")
        page.locator(".figure").click()
        expect(page.locator(".detail")).to_contain_text("ring")

    def test_the_sheet_names_the_job_and_says_why_steps_stay_apart(self) -> None:
        page = self.picture_of("solve", str(EXAMPLES / "paint-shop.csv"))
        page.emulate_media(media="print")
        expect(page.locator("h1")).to_contain_text("paint-shop.csv")
        expect(page.locator("table")).to_contain_text("must wait strictly for")

    def test_the_sheet_says_what_to_load_and_what_it_costs(self) -> None:
        table = "id,color,after\na,red,\nb,blue,a\nc,red,b"
        page = self.picture_of("solve", "--from=csv", "--slots=2", text=table)
        expect(page.locator("h1")).to_contain_text("2 → 2 tool loads, the fewest possible")
        expect(page.locator("tbody td:nth-child(4)")).to_have_text(["1", "2", "1"])
        expect(page.locator("tbody .note").last).to_have_text("Use red in slot 1.")

    def test_a_hoop_has_its_frame_and_a_sheet_of_threads(self) -> None:
        def sheet_of(copies: int) -> Page:
            layout = ["--size=200x200mm", f"--copies={copies}", "--output=out.pes"]
            return self.picture_of("hoop", str(EXAMPLES / "badge.pes"), *layout)

        def stitches(page: Page) -> list[int]:
            counts = page.locator(".step .count").all_inner_texts()
            return [int(count.replace(",", "")) for count in counts]

        page = sheet_of(2)
        expect(page.locator(".hoop")).to_have_count(1)
        threads = page.locator(".step .color").all_inner_texts()
        self.assertCountEqual(threads, ["Harvest Gold", "Ultramarine"] * 2)
        expect(page.locator(".pause", has_text="fabric")).to_have_count(2)
        self.assertCountEqual(stitches(page), [2 * count for count in stitches(sheet_of(1))])
        self.assertGreater(max(stitches(page)), 1400, "each border has 700")

    def test_the_files_own_order_stands_above_the_plans(self) -> None:
        page = self.open("id,color,after\na,red,\nb,blue,\nc,red,\nd,blue,c", "csv")
        orders = page.locator(".saving div").evaluate_all(
            "rows => rows.map(row => [...row.children].map(tile => tile.title))"
        )
        self.assertEqual(orders, [["red", "blue", "red", "blue"], ["red", "blue"]])

    def test_names_stay_text(self) -> None:
        name, color = "</script><img src=x onerror=console.log(1)>", "<b>" + "red" * 40
        tasks = [{"id": name, "color": color}, {"id": "b", "color": "x", "after": [name]}]
        page = self.open(json.dumps({"tasks": tasks}), "json")
        self.point_at(page, 1)
        expect(page.locator(".detail")).to_contain_text(f"Waits for: {name}")
        expect(page.locator("tbody tr").first).to_have_text(f"1{color}{name}")
        expect(page.locator("img")).to_have_count(0)

    def test_no_tasks_and_ten_thousand(self) -> None:
        expect(self.open("1\n0").locator("h1")).to_contain_text("0 pick-ups")
        rows = (f"{task},{task % 7},{task // 2 or ''}\n" for task in range(1, 10_001))
        page = self.open("id,color,after\n" + "".join(rows), "csv")
        page.keyboard.press("End")
        expect(page.locator(".task.done")).to_have_count(10_000)
        expect(page.locator(".notes")).to_contain_text("Summary")


class Phone(Desktop):
    width = 375

    def point_at(self, page: Page, task: int) -> None:
        page.locator(f".figure [data-task='{task}']").tap()
