"""Each kind of user gets, from the page alone, the very bytes that the command writes."""

import io
import zipfile

import inputs
from playwright.sync_api import expect
from visit import Visit


class Stitches(Visit):
    def test_a_design_is_sorted_and_then_fills_a_hoop(self) -> None:
        self.open("flower.pes")
        expect(self.verdict).to_have_text("4 → 4 thread changes, the fewest possible")
        self.assert_download_is_written_by("sort flower.pes", "flower-sorted.pes")
        expect(self.page.get_by_label("Copies of")).to_be_hidden()
        self.choice("Hoop").select_option("130x180mm")
        self.choice("Copies of flower.pes").fill("4")
        expect(self.verdict).to_have_text("19 → 4 thread changes, the fewest possible")
        hoop = "hoop flower.pes --size 130x180mm --copies 4"
        self.assert_download_is_written_by(hoop, "flower-hoop.pes")

        self.page.get_by_label("Format").select_option(".dst")
        self.assert_download_is_written_by(hoop, "flower-hoop.dst", "flower-hoop.edr")

    def test_further_designs_share_a_hoop_on_a_machine_with_needles(self) -> None:
        self.open("flower.pes", "badge.pes")
        expect(self.verdict).to_have_text("Which hoop?")
        self.choice("Hoop").select_option("200x200mm")
        self.choice("Needles").fill("2")
        hoop = "hoop flower.pes badge.pes --size 200x200mm --slots 2"
        self.assert_download_is_written_by(hoop, "flower-hoop.pes")

    def test_a_dst_takes_its_sidecar_or_a_color_for_each_block(self) -> None:
        self.command("hoop flower.pes badge.pes --size 200x200mm -o two.dst")
        self.open("two.edr", "two.dst")
        self.assert_download_is_written_by("sort two.dst", "two-sorted.dst", "two-sorted.edr")

        self.press("Remove two.edr")
        expect(self.verdict).to_have_text("Which threads?")
        (self.folder / "two.edr").unlink()
        self.choice("Thread of block 1 of two.dst").select_option("other")
        self.choice("Color of block 1 of two.dst").fill("#ff8800")
        self.choice("Thread of block 2 of two.dst").select_option(label="Same as block 1")
        others = self.page.get_by_label("Thread of block").all()[2:]
        for block in others:
            block.select_option("navy")
        job = f"sort two.dst --thread-list #ff8800,#ff8800{',navy' * len(others)}"
        self.assert_download_is_written_by(job, "two-sorted.dst", "two-sorted.edr")

    def test_an_order_over_several_hoops_is_one_archive_with_its_sheets(self) -> None:
        self.open("flower.pes", "badge.pes")
        self.choice("Hoop").select_option("130x180mm")
        self.choice("Copies of flower.pes").fill("9")
        self.choice("Copies of badge.pes").fill("5")
        self.press("Use several hoops")
        expect(self.verdict).to_contain_text(" hoops")
        self.command(
            "hoop flower.pes badge.pes --size 130x180mm --copies 9,5 --several"
            " -o flower-order.pes --picture flower-order.html"
        )
        written = {path.name: path.read_bytes() for path in self.folder.glob("flower-order*")}
        self.assertGreater(len(written), 2)
        with zipfile.ZipFile(io.BytesIO(self.download()["flower-order.zip"])) as archive:
            self.assertEqual({name: archive.read(name) for name in archive.namelist()}, written)


class Drawings(Visit):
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
    def test_an_order_list_becomes_a_workbook(self) -> None:
        self.open("orders.csv", "order-changes.csv")
        self.choice("Plan only").select_option("Status=Open")
        self.choice("Do first").select_option("Priority=urgent")
        self.choice("Loaded at the start").fill("white / 1.2")
        self.choice("End with").fill("white / 1.8")
        self.choice("Settings are changed side by side").check()
        self.expect_answer()
        job = (
            "solve orders.csv --costs order-changes.csv --where Status=Open"
            " --first Priority=urgent --loaded white/1.2 --end-with white/1.8 --changes longest"
        )
        self.assert_download_is_written_by(job, "orders-plan.xlsx")

    def test_a_purge_can_be_allowed(self) -> None:
        self.open("routing.xlsx", "changeover.csv")
        expect(self.verdict).to_contain_text("→ 55")
        self.choice("May run with no work in it").fill("purge")
        expect(self.verdict).to_contain_text("→ 38")

    def test_a_routing_workbook_becomes_a_plan_with_costs_and_slots(self) -> None:
        sheets = {"Routing": inputs.routing(), "Minutes": inputs.costs()}
        inputs.write_workbook(self.folder / "shop.xlsx", sheets)
        self.open("shop.xlsx")
        expect(self.message).to_contain_text("the rows of each “Job”")
        job = "solve shop.xlsx --chain-by Job"
        self.assert_download_is_written_by(job, "shop-plan.xlsx")

        self.choice("Or a sheet of times").select_option("Minutes")
        self.choice("Tools held at once").fill("2")
        self.choice("Loaded at the start").fill("tap")
        self.choice("Loaded at the start, 2").fill("mill")
        self.choice("Download as").select_option(".csv")
        machine = "--costs shop.xlsx --slots 2 --loaded tap --loaded mill"
        self.assert_download_is_written_by(f"{job} {machine}", "shop-plan.csv")

    def test_costs_that_come_with_a_table_price_it(self) -> None:
        tasks = self.write("jobs.csv", "id,color,after\na,mill,\nb,tap,a\nc,mill,")
        self.open(self.write("minutes.csv", inputs.table(inputs.costs())), tasks)
        expect(self.verdict).to_have_text("2 → 1 changeover, cost 12 → 10, the least possible")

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
        self.assert_download_is_written_by("solve chains.csv", "chains-plan.xlsx")
