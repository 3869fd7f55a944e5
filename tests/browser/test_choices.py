"""No dead ends: tables can be pointed at, messages name controls, and hints do no harm."""

import os
import re
import zipfile

import inputs
from playwright.sync_api import expect
from visit import Visit


class Tables(Visit):
    def test_the_row_of_headings_and_a_column_can_be_pointed_at(self) -> None:
        rows = "Name:,Color,\nNo,Lack,Menge\n1,red,5\n2,blue,5\n3,red,6\n4,blue,6\n"
        self.open(self.write("list.csv", rows))
        self.choice("Row 2 holds the headings").check()
        self.choice("Use of the column Lack").select_option(label="Color or tool")
        expect(self.verdict).to_have_text("3 → 1 changeover, the fewest possible")

    def test_order_numbers_are_not_taken_for_jobs(self) -> None:
        self.open(self.write("list.csv", "Order,Color\n1,red\n2,blue\n3,red\n"))
        expect(self.verdict).to_contain_text("2 → 1 changeover")
        expect(self.choice("Job")).to_have_value("")

    def test_a_tool_with_a_comma_can_be_loaded(self) -> None:
        self.open(self.write("list.csv", 'Order,Tool\n1,Tap\n2,"Drill 6,8"\n'))
        self.choice("Loaded at the start").fill("Drill 6,8")
        expect(self.verdict).to_contain_text("2 → 1 changeover")

    def test_a_hint_adds_a_column_of_rules_and_drops_none(self) -> None:
        rows = "id,color,predecessors,Gate\nprime,red,,\ncoat,blue,prime,\ntrim,red,,coat\n"
        self.open(self.write("jobs.csv", rows))
        expect(self.verdict).to_contain_text("→ 1 changeover")
        self.press("Also follow “Gate”")
        expect(self.verdict).to_contain_text("→ 2 changeovers")

    def test_a_choice_appears_only_when_the_file_makes_it_useful(self) -> None:
        shown = self.page.locator("fieldset label:visible")
        self.open(self.write("list.csv", "Order,Color\n1,red\n2,blue\n"))
        self.expect_answer()
        for label in ["Plan only", "Do first", "End with", "side by side", "no work", "Sheet"]:
            expect(shown.filter(has_text=label)).to_have_count(0)
        self.open("orders.csv", "order-changes.csv")
        for label in ["Plan only", "Do first", "End with", "side by side", "no work"]:
            expect(shown.filter(has_text=label)).to_have_count(1)


class Artwork(Visit):
    def test_lines_of_any_width_can_be_let_cross(self) -> None:
        self.open(self.write("weave.svg", inputs.weave(2.5)))
        expect(self.verdict).to_contain_text("7 → 7")
        self.choice("Let lines cross").select_option("other")
        self.choice("Let lines cross: other").fill("3mm")
        expect(self.verdict).to_contain_text("7 → 1")

    def test_a_hint_that_could_spoil_work_is_a_plain_question(self) -> None:
        self.open(self.write("weave.svg", inputs.weave(0.3)))
        expect(self.page.locator(".question")).to_contain_text("Is this for pens")
        expect(self.page.locator(".hint.safe")).to_have_count(0)
        self.press("Yes: Is this for pens")
        expect(self.verdict).to_contain_text("7 → 1")

    def test_tools_held_at_once_and_a_table_of_times_are_named_as_a_conflict(self) -> None:
        self.open("paint-shop.csv")
        self.choice("Tools held at once").fill("3")
        self.open("changeover.csv")
        expect(self.message).to_contain_text("Clear “Tools held at once”")

    def test_nothing_green_turns_off_the_protection_of_an_applique(self) -> None:
        self.open("patches.svg")
        self.expect_answer()
        expect(self.page.locator(".hint.safe")).to_have_count(0)

    def test_the_hint_for_clones_outlasts_ticking_layers(self) -> None:
        self.open(self.write("clones.svg", inputs.clones()))
        self.choice("Plotter layers, one for each pen").check()
        self.press("Turn clones into copies")
        expect(self.verdict).to_contain_text("→ 1 pen change")


class Messages(Visit):
    def test_a_file_that_is_not_read_is_named_and_the_work_stays(self) -> None:
        self.open("flower.pes")
        (self.folder / "IMG_1.jpg").write_bytes(b"\xff\xd8\xff\xe1\0\0Exif")
        with zipfile.ZipFile(self.folder / "bought.zip", "w") as archive:
            archive.write(self.folder / "badge.pes", "badge.pes")
        os.truncate(self.folder / self.write("huge.svg", ""), 513 << 20)
        for name, words in [
            (self.write("new.csv", ""), "the file is empty"),
            ("IMG_1.jpg", "this JPG image is not read"),
            ("bought.zip", "this ZIP archive is not read; unpack it"),
            ("huge.svg", ".*over the limit of 512 MiB"),
        ]:
            self.open(name)
            expect(self.told).to_contain_text(re.compile(f"{name}: {words}"))
        self.expect_files("flower.pes")
        expect(self.verdict).to_contain_text("4 → 4 thread changes")

    def test_a_bad_file_gets_the_librarys_message(self) -> None:
        (self.folder / "cut.pes").write_bytes((self.folder / "flower.pes").read_bytes()[:900])
        for name, message in [
            ("cut.pes", "cut.pes: .*cut short"),
            (self.write("loop.csv", "id,color,after\na,red,b\nb,red,a"), "loop.csv: .*cycle"),
            (self.write("open.svg", "<svg><g>"), "open.svg: "),
        ]:
            self.open(name)
            expect(self.message).to_contain_text(re.compile(message))
            expect(self.page.get_by_role("button", name="Download")).to_be_disabled()

    def test_a_message_names_a_control_that_is_on_the_screen(self) -> None:
        self.open("flower.pes")
        self.choice("Needles").fill("0")
        expect(self.message).to_contain_text(re.compile("“Needles”.*from 1 to 1,?000"))
        # This could as well be a palette for the open design.
        self.open(self.write("list.csv", "No,Lack\n1,red\n2,blue\n"))
        self.press("Orders or jobs")
        expect(self.message).to_contain_text("“Color or tool”")
        expect(self.message).not_to_contain_text("--")
        expect(self.page.get_by_label("Color or tool", exact=True)).to_be_visible()

    def expect_none_of(self, words: str) -> None:
        self.expect_answer()
        self.page.locator("details").evaluate_all("all => all.forEach(it => it.open = true)")
        for _ in range(3):
            text = self.page.locator("main").inner_text()
            self.assertEqual(re.findall(rf"(?i).*\b(?:{words})s?\b.*", text), [])
            self.page.locator(".back").click()

    def test_an_embroiderer_reads_none_of_our_words(self) -> None:
        self.open("flower.pes", "badge.pes")
        self.choice("Hoop").select_option("200x200mm")
        self.choice("Needles").fill("3")
        self.expect_none_of("task|slot|cost|pick-up|strict|paint")

    def test_a_machinist_is_not_told_to_paint(self) -> None:
        self.open(self.write("routing.csv", inputs.table(inputs.routing())))
        self.expect_none_of("paint|painted|pick-up|brush")
