"""Stopping a search, searching on, and what may be done with a plan that is stale."""

import re

import inputs
from playwright.sync_api import expect
from visit import Visit


class Search(Visit):
    def setUp(self) -> None:
        super().setUp()
        self.progress = self.page.locator("#progress")
        self.open(self.write("hard.csv", inputs.chains(jobs=40, length=40, colors=20)))
        self.choice("Download as").select_option(".csv")
        self.choice("Search time").select_option("1m")

    def stop(self) -> int:
        self.press("Stop")
        expect(self.verdict).to_contain_text("not proved")
        return int(self.verdict.inner_text().split()[2])

    def test_stop_keeps_the_best_plan_so_far(self) -> None:
        expect(self.progress).to_have_text(re.compile(r"Best \d+ .*lower bound \d+"))
        shown = int(self.progress.inner_text().split()[1])
        count = self.stop()
        self.assertLessEqual(count, shown)
        (self.folder / "plan.csv").write_bytes(self.download()["hard-plan.csv"])
        self.assertIn(f"{count} changeovers", self.command("check hard.csv plan.csv").decode())

    def test_a_second_search_is_never_worse_and_nothing_stale_leaves_the_page(self) -> None:
        # The first search gets further than the second, which is stopped at once.
        expect(self.progress).to_contain_text("Best")
        self.page.wait_for_timeout(3000)
        count, plan = self.stop(), self.download()
        self.press("Search for longer")
        expect(self.page.get_by_role("button", name="Download")).to_be_disabled()
        expect(self.page.locator("#saved a")).to_have_count(0)
        self.page.emulate_media(media="print")
        expect(self.page.locator("#work")).to_be_hidden()
        expect(self.page.get_by_text("There is no finished plan to print")).to_be_visible()
        self.page.emulate_media(media="screen")
        again = self.stop()
        self.assertLessEqual(again, count)
        if "the earlier one stays" in self.page.locator("#result").inner_text():
            self.assertEqual(self.download(), plan)

    def test_progress_shows_the_cost_where_the_result_is_one(self) -> None:
        costs = [["color", "cost"], *([f"c{n}", f"{100 + n}"] for n in range(20))]
        self.open(self.write("costs.csv", inputs.table(costs)))
        expect(self.progress).to_have_text(re.compile(r"Best cost \d{5}"))
