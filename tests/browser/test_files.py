"""Files get their right roles, and no drop, paste or reopening loses work."""

import shutil

import inputs
from playwright.sync_api import expect
from visit import Visit

OTHER_WEEK = "Order,Part,Color,Nozzle,Qty,Due,Priority,Status\n" + "".join(
    f"WO-5{n},1,{color},1.2,5,2027-01-11,normal,{status}\n"
    for n, (color, status) in enumerate([("red", "Open"), ("blue", "Done"), ("red", "Open")])
)


class Tables(Visit):
    def open_the_week(self) -> None:
        self.open("orders.csv")
        self.choice("Plan only").select_option("Status=Open")
        expect(self.verdict).to_contain_text("7 → 3 changeovers")

    def test_a_workbook_of_costs_with_empty_sheets_joins_the_list(self) -> None:
        self.open_the_week()
        costs = [["from", "to", "minutes"], ["*", "*", "10"]]
        inputs.write_workbook(self.folder / "times.xlsx", {"A": costs, "B": [], "C": []})
        self.open("times.xlsx")
        expect(self.verdict).to_contain_text("70 → 30")
        self.expect_files("orders.csv", "times.xlsx")

    def test_a_stray_paste_is_asked_about(self) -> None:
        self.open_the_week()
        self.paste("id,color\na,red\nb,blue")
        expect(self.page.locator("#questions")).to_contain_text("What does “pasted” hold?")
        expect(self.verdict).to_contain_text("7 → 3 changeovers")
        self.press("Leave it out")
        self.expect_files("orders.csv")

    def test_a_corrected_file_and_another_with_its_headings_keep_the_choices(self) -> None:
        self.open_the_week()
        for name in ["orders.csv", "next.csv"]:
            self.open(self.write(name, OTHER_WEEK))
            self.expect_files(name)
            expect(self.verdict).to_contain_text("0 → 0 changeovers")
            expect(self.choice("Plan only")).to_have_value("Status=Open")
        self.press("Undo")
        self.press("Undo more")
        expect(self.verdict).to_contain_text("7 → 3 changeovers")

    def test_another_sheet_with_the_same_headings_keeps_the_choices(self) -> None:
        def week(*colors: str) -> inputs.Rows:
            return [["No", "Lack"], *([f"{n}", color] for n, color in enumerate(colors))]

        sheets = {"Week 1": week("A1", "B2", "A1"), "Week 2": week(*["C3", "D4"] * 2)}
        inputs.write_workbook(self.folder / "weeks.xlsx", sheets)
        self.open("weeks.xlsx")
        self.choice("Sheet").select_option("Week 1")
        self.choice("Color or tool").select_option("Lack")
        expect(self.verdict).to_contain_text("2 → 1 changeover")
        self.choice("Sheet").select_option("Week 2")
        expect(self.verdict).to_contain_text("3 → 1 changeover")

    def test_a_file_that_took_the_place_of_the_work_can_be_undone(self) -> None:
        self.open_the_week()
        self.open("garden.svg")
        expect(self.told).to_contain_text("garden.svg took the place of orders.csv")
        self.press("Undo")
        expect(self.verdict).to_contain_text("7 → 3 changeovers")
        self.press("brushplan")
        self.press("Undo")
        expect(self.choice("Plan only")).to_have_value("Status=Open")

    def test_choices_made_since_a_change_come_back_with_redo(self) -> None:
        self.open("garden.svg")
        self.open_the_week()
        self.press("Undo")
        self.expect_files("garden.svg")
        self.press("Redo")
        expect(self.verdict).to_contain_text("7 → 3 changeovers")

    def test_times_and_palettes_go_only_with_files_like_their_own(self) -> None:
        self.open("orders.csv", "order-changes.csv")
        self.open(self.write("next.csv", OTHER_WEEK))
        self.expect_files("order-changes.csv", "next.csv")
        self.open("paint-shop.csv")
        expect(self.told).to_contain_text("took the place of next.csv, order-changes.csv")
        self.open("flower.pes", "threads.gpl")
        self.expect_files("flower.pes", "threads.gpl")
        self.open("garden.svg")
        self.expect_files("garden.svg")

    def test_a_routing_with_unknown_headings_is_not_taken_for_times(self) -> None:
        rows = [["Auftrag", "Teil", "Fase", "Lack"]]
        for job, colors in [("A-1", ["G7", "B5"]), ("A-2", ["B5", "G7"])]:
            rows += [[job, "lid", f"{10 * step}", color] for step, color in enumerate(colors, 1)]
        self.open(self.write("list.csv", "Week 7\nName:,Booth 2\n" + inputs.table(rows)))
        self.choice("Role of list.csv").select_option("csv")
        self.choice("Color or tool").select_option("Lack")
        expect(self.verdict).to_contain_text("→ 2 changeovers")
        expect(self.message).to_contain_text("the rows of each “Auftrag”")

    def test_a_file_is_asked_about_only_once(self) -> None:
        self.open(self.write("list.csv", "No,Lack\n1,red\n2,blue\n"))
        self.press("Orders or jobs")
        self.choice("Color or tool").select_option("Lack")
        self.expect_answer()
        self.open(self.write("list.csv", "No,Lack\n1,red\n2,blue\n3,tan\n"))
        expect(self.verdict).to_contain_text("2 → 2 changeovers")
        self.expect_files("list.csv")

    def test_a_new_routing_with_setup_times_is_not_taken_for_costs(self) -> None:
        self.open_the_week()
        rows = [[*row, "5" if place else "Setup"] for place, row in enumerate(inputs.routing())]
        self.open(self.write("routing.csv", inputs.table(rows)))
        self.expect_files("routing.csv")
        expect(self.message).to_contain_text("the rows of each “Job”")

    def test_a_file_can_be_given_another_role(self) -> None:
        self.open("orders.csv", "order-changes.csv")
        expect(self.verdict).to_contain_text("cost")
        self.choice("Role of order-changes.csv").select_option("unused")
        expect(self.verdict).to_have_text("8 → 3 changeovers, the fewest possible")


class Artwork(Visit):
    def two_dst_files(self) -> None:
        for name in ["one", "other"]:
            self.command(f"hoop flower.pes --size 200x200mm -o {name}.dst")

    def test_a_table_of_pens_joins_the_drawing(self) -> None:
        self.open("beads.svg")
        self.choice("Shorten travel").check()
        self.open(self.write("pens.csv", "Pen,Color\nSnow,#ffffff\nRed,#c02030\nSky,#70a0e0\n"))
        expect(self.verdict).to_contain_text("6 → 2")
        expect(self.choice("Role of pens.csv")).to_have_value("palette")
        expect(self.choice("Shorten travel")).to_be_checked()

    def test_a_further_design_of_the_same_name_joins_the_hoop_with_its_own_copies(self) -> None:
        shutil.copy(self.folder / "flower.pes", self.folder / "design.pes")
        self.open("design.pes")
        self.choice("Hoop").select_option("240x360mm")
        shutil.copy(self.folder / "badge.pes", self.folder / "design.pes")
        self.open("design.pes")
        self.expect_files("design.pes", "design (2).pes")
        self.choice("Copies of design.pes").fill("2,1")
        expect(self.verdict).to_have_text("How many copies?")
        self.choice("Copies of design.pes").fill("2")
        self.choice("Copies of design (2).pes").fill("3")
        hoop = "hoop flower.pes badge.pes --size 240x360mm --copies 2,3"
        self.assert_download_is_written_by(hoop, "design-hoop.pes")
        self.press("Remove design.pes")
        self.expect_files("design (2).pes")
        expect(self.choice("Copies of design (2).pes")).to_have_value("3")

    def test_a_color_file_with_another_name_is_used(self) -> None:
        self.two_dst_files()
        self.open("one.dst")
        expect(self.verdict).to_have_text("Which threads?")
        self.open("other.edr")
        expect(self.told).to_contain_text("other.edr is taken for the colors of one.dst")
        self.assert_download_is_written_by("sort one.dst", "one-sorted.dst", "one-sorted.edr")

    def test_each_design_gets_the_colors_chosen_for_it_and_no_placeholder(self) -> None:
        self.two_dst_files()
        self.open("one.dst", "other.dst")
        self.choice("Hoop").select_option("200x200mm")
        expect(self.page.get_by_role("img", name="What block")).to_have_count(10)
        threads = {"other": ["red", "blue", "green", "gold", "black"], "one": ["pink"] * 5}
        for name, colors in threads.items():
            expect(self.verdict).to_have_text("Which threads?")
            expect(self.page.get_by_role("button", name="Download")).to_be_disabled()
            for block, color in enumerate(colors, 1):
                self.choice(f"Thread of block {block} of {name}.dst").select_option(color)
        lists = " ".join(f"--thread-list {','.join(threads[name])}" for name in ["one", "other"])
        for name in threads:
            (self.folder / f"{name}.edr").unlink()
        hoop = f"hoop one.dst other.dst --size 200x200mm {lists}"
        self.assert_download_is_written_by(hoop, "one-hoop.dst", "one-hoop.edr")

    def test_the_machine_the_hoop_and_the_palette_outlast_a_visit(self) -> None:
        self.open("flower.pes", "threads.gpl")
        self.choice("Hoop").select_option("130x180mm")
        self.choice("Needles").fill("6")
        self.expect_answer()
        self.page.wait_for_function("() => JSON.stringify(localStorage).includes('--slots')")
        self.page.reload()
        self.open("badge.pes")
        expect(self.told).to_contain_text("Remembered from last time")
        expect(self.choice("Hoop")).to_have_value("130x180mm")
        expect(self.choice("Needles")).to_have_value("6")
        self.expect_files("badge.pes", "threads.gpl")
