"""The ways in, users' text, the keyboard, a screen reader and a phone."""

import json

import inputs
from chromium import ROOT
from playwright.sync_api import expect
from visit import PAGE, Visit

EXAMPLES = ["Embroidery", "Drawing", "Order list", "Boards"]
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    const event = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
    return !document.body.dispatchEvent(event);
}"""
SERIOUS_FAULTS = """async () => (await axe.run({ preload: false })).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))"""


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

    def test_names_stay_text(self) -> None:
        name = "<img src=x onerror=console.log(1)>"
        tasks = [{"id": name, "color": name}, {"id": "b", "color": "x", "after": [name]}]
        self.open(self.write(f"{name}.json", json.dumps({"tasks": tasks})))
        expect(self.page.locator("#name")).to_have_text(f"{name}.json")
        expect(self.page.locator(".sheet tbody tr").first).to_contain_text(f"{name}{name}")
        self.open(self.write("headings.csv", f"{name},b\n1,x"))
        expect(self.message).to_contain_text(name)
        expect(self.page.locator(".preview th").first).to_have_text(name)
        expect(self.page.locator("img")).to_have_count(0)

    def test_nothing_in_a_dropped_drawing_runs_or_is_fetched(self) -> None:
        beside = (self.folder / "garden.svg").as_uri()
        drawing = f"""<svg xmlns="http://www.w3.org/2000/svg" onload="console.log('ran')">
            <script>console.log("ran")</script><style>@import "{beside}";</style>
            <image href="{beside}" width="5" height="5"/>
            <rect id="square" x="9" width="9" height="9" onclick="console.log('ran')"/></svg>"""
        is_taken = self.page.evaluate(DROP, ["live.svg", drawing])
        self.assertTrue(is_taken, "the browser would open the drawing itself")
        self.expect_answer()
        self.page.locator(".figure").click()
        self.assertEqual(self.faults, [])

    def tab_to(self, name: str) -> None:
        focused = self.page.locator(":focus")
        wanted = self.page.get_by_label(name, exact=True).or_(
            self.page.get_by_role("button", name=name)
        )
        for _ in range(120):
            self.page.keyboard.press("Tab")
            if wanted.and_(focused).count():
                return
        self.fail(f"Tab does not reach {name}")

    def test_the_keyboard_alone_fills_a_hoop_and_downloads_it(self) -> None:
        keys = self.page.keyboard
        self.tab_to("Embroidery")
        keys.press("Enter")
        expect(self.verdict).to_contain_text("4 → 4 thread changes")
        self.tab_to("Hoop")
        keys.press("ArrowDown")
        self.tab_to("Copies of flower.pes")
        keys.type("1")
        self.expect_answer()
        self.tab_to("Back")
        keys.press("ArrowLeft")
        expect(self.page.locator(".status")).to_contain_text("Step 5 of 5")
        self.tab_to("Download")
        with self.page.expect_download() as download:
            keys.press("Enter")
        self.assertEqual(download.value.suggested_filename, "flower-hoop.pes")

    def test_the_keyboard_alone_plans_a_week(self) -> None:
        self.tab_to("Order list")
        self.page.keyboard.press("Enter")
        expect(self.verdict).to_contain_text("8 → 3 changeovers")
        self.tab_to("Plan only")
        self.page.keyboard.type("Status is Open")
        expect(self.verdict).to_contain_text("7 → 3 changeovers")

    def test_axe_finds_nothing_serious(self) -> None:
        self.page.evaluate((ROOT / "web/node_modules/axe-core/axe.min.js").read_text())
        self.assertEqual(self.page.evaluate(SERIOUS_FAULTS), [])
        self.command("hoop flower.pes --size 200x200mm -o bare.dst")
        for names in [
            ["flower.pes"],
            ["bare.dst"],
            ["garden.svg"],
            [self.write("weave.svg", inputs.weave(0.3))],
            ["orders.csv", "order-changes.csv"],
            ["tehran-1999.in"],
            [self.write("unclear.txt", "red")],
        ]:
            with self.subTest(names):
                self.open(*names)
                expect(self.page.locator("#work")).to_contain_text(names[0])
                expect(self.verdict).not_to_have_text("Working…")
                self.page.locator("details").evaluate_all("all => all.map(it => it.open = true)")
                self.assertEqual(self.page.evaluate(SERIOUS_FAULTS), [])
                self.press("brushplan")

    def test_only_the_sheet_and_the_design_print(self) -> None:
        self.press("Embroidery")
        expect(self.verdict).to_contain_text("4 → 4 thread changes")
        self.page.emulate_media(media="print")
        expect(self.page.locator("h2:visible")).to_contain_text("flower-sorted.pes")
        expect(self.page.locator("button:visible")).to_have_count(0)


class Phone(Visit):
    width = 360
    height = 640

    def test_the_main_choice_and_download_are_on_the_first_screen(self) -> None:
        main_choices = ["Hoop", "Plotter layers, one for each pen", "Color or tool", None]
        for example, label in zip(EXAMPLES, main_choices, strict=True):
            self.press(example)
            self.expect_answer()
            expect(self.page.get_by_role("button", name="Download")).to_be_in_viewport(ratio=1)
            if label:
                expect(self.page.get_by_label(label, exact=True)).to_be_in_viewport(ratio=1)
            self.assertEqual(self.page.evaluate("document.documentElement.scrollWidth"), self.width)
            self.press("brushplan")

    def test_no_choice_stands_between_the_step_and_its_buttons(self) -> None:
        self.press("Embroidery")
        self.expect_answer()
        tops = "all => all.map(it => it.getBoundingClientRect().top)"
        step = self.page.locator(".figure, .back, .status").evaluate_all(tops)
        groups = self.page.locator("form > :visible").evaluate_all(tops)
        self.assertEqual([top for top in groups if min(step) < top < max(step)], [])

    def test_the_list_of_blocks_stays_where_it_is_while_it_is_filled_in(self) -> None:
        self.command("hoop flower.pes --size 200x200mm -o bare.dst")
        self.open("bare.dst")
        first = self.choice("Thread of block 1 of bare.dst")
        first.scroll_into_view_if_needed()
        before = first.bounding_box()
        first.select_option("red")
        self.assertEqual(first.bounding_box(), before)
