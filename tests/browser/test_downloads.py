"""Each kind of user gets, from the page alone, the very bytes that the command writes."""

import inputs
from playwright.sync_api import expect
from visit import Visit


class Stitches(Visit):
    def test_a_design_is_sorted_and_then_fills_a_hoop(self) -> None:
        self.open("flower.pes")
        expect(self.verdict).to_have_text("4 → 4 thread changes, the fewest possible")
        self.assert_download_is_written_by("sort flower.pes", "flower-sorted.pes")
        expect(self.page.get_by_label("Copies")).to_be_hidden()
        self.page.get_by_label("Hoop", exact=True).select_option("130x180mm")
        self.page.get_by_label("Copies").fill("4")
        expect(self.verdict).to_have_text("19 → 4 thread changes, the fewest possible")
        hoop = "hoop flower.pes --size 130x180mm --copies 4"
        self.assert_download_is_written_by(hoop, "flower-hoop.pes")

        self.page.get_by_label("Format").select_option(".dst")
        self.assert_download_is_written_by(hoop, "flower-hoop.dst", "flower-hoop.edr")

    def test_further_designs_share_a_hoop_on_a_machine_with_needles(self) -> None:
        self.open("flower.pes", "badge.pes")
        expect(self.verdict).to_have_text("Which hoop?")
        self.page.get_by_label("Hoop", exact=True).select_option("200x200mm")
        self.page.get_by_label("Copies").fill("1")
        self.page.get_by_label("Needles").fill("2")
        expect(self.page.get_by_role("columnheader", name="Needle")).to_be_visible()
        hoop = "hoop flower.pes badge.pes --size 200x200mm --slots 2"
        self.assert_download_is_written_by(hoop, "flower-hoop.pes")

    def test_a_dst_takes_its_sidecar_or_a_color_for_each_block(self) -> None:
        self.command("hoop flower.pes badge.pes --size 200x200mm -o two.dst")
        self.open("two.edr", "two.dst")
        self.assert_download_is_written_by("sort two.dst", "two-sorted.dst", "two-sorted.edr")

        self.open("two.dst")
        expect(self.verdict).to_have_text("Which threads?")
        expect(self.page.get_by_role("alert")).to_contain_text("Open its .edr")
        self.page.get_by_label("Color of block 1", exact=True).fill("#ff0000")
        self.page.get_by_label("Thread of block 3").select_option(label="Same as block 1")
        colors = [box.input_value() for box in self.page.get_by_label("Color of block").all()]
        self.assertEqual([colors[0], colors[2]], ["#ff0000"] * 2)
        job = f"sort two.dst --thread-list {','.join(colors)}"
        self.assert_download_is_written_by(job, "two-sorted.dst", "two-sorted.edr")

    def test_two_designs_with_no_colors_share_no_thread_unasked(self) -> None:
        self.command("hoop flower.pes --size 200x200mm -o one.dst")
        self.command("hoop flower.pes --size 200x200mm -o other.dst")
        self.open("one.dst", "other.dst")
        self.page.get_by_label("Hoop", exact=True).select_option("200x200mm")
        boxes = self.page.get_by_label("Color of block")
        expect(boxes).to_have_count(5)
        self.press("Use these colors")
        expect(boxes).to_have_count(10)
        self.assertEqual(len({box.input_value() for box in boxes.all()}), 10)


class Drawings(Visit):
    def test_a_table_of_threads_is_taken_as_the_palette(self) -> None:
        self.open("beads.svg")
        expect(self.verdict).to_contain_text("6 → 6")
        self.open(self.write("box.csv", "name,color\nSnow,#ffffff\nRed,#c02030\nSky,#70a0e0\n"))
        expect(self.verdict).to_contain_text("6 → 2")

    def test_an_example_is_sorted_for_thread_and_for_a_plotter(self) -> None:
        self.press("Drawing")
        expect(self.verdict).to_have_text("23 → 5 pen changes, the fewest possible")
        self.assert_download_is_written_by("sort garden.svg", "garden-sorted.svg")
        expect(self.page.get_by_label("Hoop")).to_have_count(0)
        self.page.get_by_role("checkbox", name="Plotter layers").check()
        self.page.get_by_role("checkbox", name="Shorten travel").check()
        self.assert_download_is_written_by("sort garden.svg --layers --travel", "garden-sorted.svg")

    def test_a_hint_takes_a_traced_drawing_to_twelve_colors(self) -> None:
        self.open(self.write("traced.svg", inputs.mosaic()))
        self.press("Make do with 12 colors")
        expect(self.verdict).to_contain_text("63 → 11")
        expect(self.page.get_by_label("Fewer colors")).to_have_value("12")
        self.assert_download_is_written_by("sort traced.svg --colors 12", "traced-sorted.svg")

        self.open(self.write("pens.gpl", "GIMP Palette\n0 0 0\tblack\n255 200 90\tsand\n"))
        expect(self.verdict).to_contain_text("63 → 1 ")
        job = "sort traced.svg --colors 12 --palette pens.gpl"
        self.assert_download_is_written_by(job, "traced-sorted.svg")


class Problems(Visit):
    def test_a_routing_workbook_becomes_a_plan_with_costs_and_slots(self) -> None:
        sheets = {"Routing": inputs.routing(), "Minutes": inputs.costs()}
        inputs.write_workbook(self.folder / "shop.xlsx", sheets)
        self.open("shop.xlsx")
        expect(self.page.get_by_role("alert")).to_contain_text("the rows of each “Job”")
        job = "solve shop.xlsx --csv --all-columns --chain-by Job"
        self.assert_download_is_printed_by(job, "shop-plan.csv")

        self.page.get_by_label("Or a sheet of costs").select_option("Minutes")
        self.page.get_by_label("Tool slots").fill("2")
        self.page.get_by_label("Loaded at the start").fill("tap, mill")
        expect(self.verdict).to_contain_text("the least possible")
        machine = "--costs shop.xlsx --slots 2 --loaded tap --loaded mill"
        self.assert_download_is_printed_by(f"{job} {machine}", "shop-plan.csv")

    def test_costs_that_come_with_a_table_price_it(self) -> None:
        tasks = self.write("jobs.csv", "id,color,after\na,mill,\nb,tap,a\nc,mill,")
        self.open(self.write("minutes.csv", inputs.table(inputs.costs())), tasks)
        expect(self.verdict).to_have_text("2 → 1 changeover, cost 12 → 10, the least possible")

    def test_a_hint_adds_a_column_of_rules_and_drops_none(self) -> None:
        rows = "id,color,predecessors,Gate\nprime,red,,\ncoat,blue,prime,\ntrim,red,,coat\n"
        self.open(self.write("jobs.csv", rows))
        expect(self.verdict).to_contain_text("→ 1 changeover")
        self.press("Also follow “Gate”")
        expect(self.verdict).to_contain_text("→ 2 changeovers")

    def test_boards_and_json(self) -> None:
        self.press("Boards")
        expect(self.verdict).to_contain_text("8 boards")
        answers = (self.folder / "tehran-1999.out").read_bytes()
        self.assertEqual(self.download(), {"tehran-1999.out": answers})
        self.open("bracket.json")
        self.assert_download_is_printed_by("solve bracket.json --json", "bracket-plan.json")

    def test_a_problem_that_takes_a_search_gets_the_commands_plan(self) -> None:
        board = self.command("generate board --rectangles 200 --colors 6 --seed 1").decode()
        self.open(self.write("board.in", board))
        self.assert_download_is_printed_by("solve board.in", "board.out")
        # A board's download is only its count, so the plan is compared on a table.
        self.open(self.write("chains.csv", inputs.chains(jobs=8, length=12, colors=5)))
        expect(self.verdict).to_contain_text("the fewest possible")
        self.assert_download_is_printed_by(
            "solve chains.csv --csv --all-columns", "chains-plan.csv"
        )
