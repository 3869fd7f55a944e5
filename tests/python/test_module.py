"""The module, as installed from the wheel."""

import doctest
import json
import os
import pickle
import random
import signal
import tempfile
import threading
import unittest
from decimal import Decimal
from pathlib import Path
from typing import Any, get_type_hints
from unittest import mock
from xml.etree import ElementTree

import brushplan
import pandas as pd
from brushplan import Checked, Step, _flags, _native

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
FOR_DRAWINGS = {
    "layers",
    "no-split",
    "skip",
    "solid-outlines",
    "travel",
    "trim-over",
    "unlink-clones",
}
COATS = [
    {"id": "base", "color": "red"},
    {"id": "stripe", "color": "white", "after": ["base"]},
    {"id": "badge", "color": "red"},
]


def hard_tasks() -> list[dict[str, object]]:
    """Forty random words of forty letters, which no search proves."""
    letter = random.Random(1).choice
    return [
        {"id": f"w{w}l{i}", "color": letter("abcdefgh"), "after": [f"w{w}l{i - 1}"] if i else []}
        for w in range(40)
        for i in range(40)
    ]


class Solve(unittest.TestCase):
    def test_records(self) -> None:
        outcome = brushplan.solve(iter(COATS))
        self.assertEqual((outcome.pickups, outcome.lower_bound, outcome.optimal), (2, 2, True))
        self.assertEqual(outcome.plan, [Step("red", ["base", "badge"]), Step("white", ["stripe"])])
        self.assertEqual((outcome.before, outcome.cost), (3, None))
        self.assertIn("1. Set up red and run base, badge", str(outcome))

    def test_the_judges_file(self) -> None:
        outcomes = brushplan.solve(EXAMPLES / "tehran-1999.in")
        answers = (EXAMPLES / "tehran-1999.out").read_text().split()
        self.assertEqual([str(outcome.pickups) for outcome in outcomes], answers)

    def test_a_data_frame_with_numbers_and_empty_cells(self) -> None:
        for empty in (float("nan"), pd.NA, None):
            frame = pd.DataFrame({"id": [1, 2, 3], "color": [*"rgr"], "after": [empty, 1, 2]})
            frame["due"] = pd.to_datetime(["2030-01-01", None, "2030-01-03"])
            for tasks in (frame, frame.to_dict("records")):
                plan = brushplan.solve(tasks).plan
                self.assertEqual([step.tasks for step in plan], [["1"], ["2"], ["3"]])

    def test_flags_are_keywords(self) -> None:
        rows = [{"Job": job, "Tool": tool} for job, tool in ("aX", "aY", "bY", "bX")]
        outcome = brushplan.solve(rows, chain_by="Job", slots=2, loaded=["Y", "X"], time_limit=5)
        self.assertEqual((outcome.cost, outcome.optimal), (0, True))
        self.assertEqual({step.color: step.slot for step in outcome.plan}, {"Y": 1, "X": 2})
        self.assertIn("between them", brushplan.solve(rows, chain_by="Job", explain=True).text)

    def test_costs_are_exact(self) -> None:
        outcome = brushplan.solve(COATS, costs={"red": 0.1, "white": Decimal("0.2")})
        self.assertEqual((outcome.cost, outcome.cost_bound), (Decimal("0.3"), Decimal("0.3")))
        changes = {"red": {"white": 30}, "white": {"red": 5}}
        self.assertEqual(brushplan.solve(COATS, costs=changes).cost, 30)

    def test_forbidden_changes_and_ways_round_them(self) -> None:
        changes = {
            "red": {"white": "X", "purge": 4},
            "white": {"red": 5, "purge": 4},
            "purge": {"red": 1, "white": 1},
        }
        with self.assertRaisesRegex(brushplan.NoPlan, '"red" to "white"'):
            brushplan.solve(COATS, costs=changes)
        self.assertEqual(brushplan.solve(COATS, costs=changes, via="purge").cost, 5)

    def test_an_order_list_becomes_a_workbook(self) -> None:
        orders, costs = pd.read_csv(EXAMPLES / "orders.csv"), EXAMPLES / "order-changes.csv"
        orders["Due"] = pd.to_datetime(orders["Due"])
        job: Any = {"where": "Status=Open", "first": "Due", "costs": costs, "loaded": "white / 1.2"}
        sheet = Path(self.enterContext(tempfile.TemporaryDirectory())) / "plan.xlsx"
        self.assertEqual(brushplan.solve(orders, output=sheet, **job).cost, 115)
        self.assertEqual(brushplan.check(orders, sheet, **job).cost, 115)

    def test_a_product_wheel_with_settings_that_change_side_by_side(self) -> None:
        orders = [{"Color": "red", "Size": 1}, {"Color": "blue", "Size": 2}]
        costs = Path(self.enterContext(tempfile.TemporaryDirectory())) / "costs.csv"
        costs.write_text("attribute,from,to,cost\nColor,*,*,10\nSize,*,*,4")
        wheel: Any = {"costs": costs, "loaded": "red / 1", "end_with": "red / 1"}
        self.assertEqual(brushplan.solve(orders, **wheel).cost, 28)
        self.assertEqual(brushplan.solve(orders, changes="longest", **wheel).cost, 20)

    def test_a_dataframe_of_costs_leads_from_its_rows_to_its_columns(self) -> None:
        changes = pd.DataFrame([[0, 30], [5, 0]], index=["red", "white"], columns=["red", "white"])
        self.assertEqual(brushplan.solve(COATS, costs=changes).cost, 30)
        self.assertEqual(brushplan.solve(COATS, costs=pd.Series({"red": 2, "white": 3})).cost, 5)

    def test_the_names_of_a_dataframes_axes_say_which_way_it_goes(self) -> None:
        changes = pd.DataFrame([[0, 30], [5, 0]], index=["red", "white"], columns=["red", "white"])
        by_name = changes.rename_axis(index="To", columns="From")
        for turned in (by_name, changes.rename_axis("To \\ From")):
            with self.assertWarnsRegex(brushplan.InputWarning, "from the column's color"):
                self.assertEqual(brushplan.solve(COATS, costs=turned).cost, 5)
        self.assertEqual(brushplan.solve(COATS, costs=by_name.stack()).cost, 5)
        self.assertEqual(brushplan.solve(COATS, costs=changes.stack()).cost, 30)

    def test_a_dict_that_may_be_a_transposed_dataframe_is_pointed_out(self) -> None:
        changes = pd.DataFrame([[0, 30], [5, 0]], index=["red", "white"], columns=["red", "white"])
        with self.assertWarnsRegex(brushplan.InputWarning, "'red' to 'white' costs 5") as caught:
            brushplan.solve(COATS, costs=changes.to_dict())
        self.assertEqual(caught.filename, __file__)
        pairs = {("red", "white"): 30, ("white", "red"): 5}
        self.assertEqual(brushplan.solve(COATS, costs=pairs).cost, 30)

    def test_a_flag_takes_sets_and_the_values_of_pandas(self) -> None:
        for loaded in ({"red", "white"}, pd.Series(["red", "white"])):
            self.assertEqual(brushplan.solve(COATS, slots=2.0, loaded=loaded).cost, 0)

    def test_an_outcome_can_be_pickled(self) -> None:
        outcome = brushplan.solve(COATS, plan=True)
        copy = pickle.loads(pickle.dumps(outcome))
        self.assertEqual((copy, copy.text), (outcome, outcome.text))

    def test_errors_have_the_librarys_words(self) -> None:
        with self.assertRaisesRegex(brushplan.Error, "nowhere"):
            brushplan.solve([{"id": "a", "color": "red", "after": ["nowhere"]}])
        with self.assertRaisesRegex(brushplan.Error, "^-missing.csv: cannot read it"):
            brushplan.solve("-missing.csv")
        with self.assertRaisesRegex(brushplan.Error, "give a time like"):
            brushplan.solve(COATS, time_limit="soon")
        with self.assertRaisesRegex(TypeError, "did you mean 'time_limit'"):
            brushplan.solve(COATS, timelimit=1)

    def test_a_key_that_looks_like_rules_is_not_dropped_unseen(self) -> None:
        tasks = [{"id": "saw", "color": "r"}, {"id": "sand", "color": "g", "see": ["saw"]}]
        with self.assertRaisesRegex(brushplan.Error, 'after_column="see"'):
            brushplan.solve(tasks)
        tasks.append({"id": "oil", "color": "r", "after": ["saw"]})
        with self.assertWarnsRegex(brushplan.InputWarning, "see"):
            brushplan.solve(tasks)

    def test_other_threads_run_and_ctrl_c_is_heard(self) -> None:
        # The timer can only fire if the search has let go of the interpreter.
        tasks = hard_tasks()
        self.addCleanup(signal.signal, signal.SIGINT, signal.getsignal(signal.SIGINT))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
            brushplan.solve(tasks, time_limit="none")

    def test_running_out_of_time_is_an_outcome(self) -> None:
        outcome = brushplan.solve(hard_tasks(), time_limit=0)
        self.assertLess(outcome.lower_bound, outcome.pickups)
        self.assertFalse(outcome.optimal)
        self.assertIn("time limit", outcome.notes[0])

    def test_a_notebook_gets_a_picture_in_which_names_stay_text(self) -> None:
        with mock.patch.dict("sys.modules", IPython=mock.Mock()):
            svg = brushplan.solve([{"id": "<script/>", "color": "red"}])._repr_svg_()
        self.assertIn("<script/>", "".join(ElementTree.fromstring(svg).itertext()))


class Check(unittest.TestCase):
    def test_a_plan_in_each_form(self) -> None:
        outcome = brushplan.solve(COATS)
        for plan in (outcome, outcome.plan, json.loads(outcome.json), outcome.json.encode()):
            self.assertEqual(brushplan.check(COATS, plan), Checked(2, None))
        self.assertEqual(brushplan.check(COATS, COATS, costs={"red": 2, "white": 3}), Checked(3, 7))

    def test_several_boards(self) -> None:
        outcomes = brushplan.solve(EXAMPLES / "tehran-1999.in")
        checked = brushplan.check(EXAMPLES / "tehran-1999.in", outcomes)
        self.assertEqual([own.pickups for own in checked], [own.pickups for own in outcomes])

    def test_a_broken_rule_is_rejected(self) -> None:
        with self.assertRaisesRegex(brushplan.Rejected, "stripe.*base"):
            brushplan.check(COATS, [Step("white", ["stripe"]), Step("red", ["base", "badge"])])


class Proof(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.proof = Path(folder.name) / "job.proof"

    def test_a_plan_is_certified_as_optimal(self) -> None:
        outcome = brushplan.solve(COATS, proof=self.proof)
        checked = brushplan.check(COATS, outcome, proof=self.proof)
        self.assertEqual((checked, checked.optimal), (Checked(2, None, 2), True))
        self.assertFalse(brushplan.check(COATS, outcome).optimal)
        longer = brushplan.check(COATS, COATS, proof=self.proof)
        self.assertEqual((longer, longer.optimal), (Checked(3, None, 2), False))

    def test_several_boards_have_one_file(self) -> None:
        boards = EXAMPLES / "tehran-1999.in"
        outcomes = brushplan.solve(boards, proof=self.proof)
        checked = brushplan.check(boards, outcomes, proof=self.proof)
        self.assertEqual([own.lower_bound for own in checked], [own.pickups for own in outcomes])

    def test_a_run_that_ends_at_its_limit_certifies_its_bound(self) -> None:
        outcome = brushplan.solve(hard_tasks(), proof=self.proof, time_limit=0.2)
        checked = brushplan.check(hard_tasks(), outcome, proof=self.proof)
        self.assertEqual((checked.lower_bound, checked.optimal), (outcome.lower_bound, False))

    def test_a_wrong_certificate_is_rejected_and_an_unreadable_one_is_an_error(self) -> None:
        outcome = brushplan.solve(COATS)
        self.proof.write_text("brushplan-proof 1\nbound 3\ntiers\n")
        with self.assertRaisesRegex(brushplan.Rejected, "line 2.*prove only 2"):
            brushplan.check(COATS, outcome, proof=self.proof)
        self.proof.write_text("hello\n")
        with self.assertRaisesRegex(brushplan.Error, "line 1") as raised:
            brushplan.check(COATS, outcome, proof=self.proof)
        self.assertNotIsInstance(raised.exception, brushplan.Rejected)

    def test_a_machine_is_refused(self) -> None:
        with self.assertRaisesRegex(brushplan.Error, "`proof` is not for a problem with a machine"):
            brushplan.solve(COATS, proof=self.proof, slots=2)
        self.assertFalse(self.proof.exists())


class Sort(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_a_drawing_in_memory_or_on_disk(self) -> None:
        garden, output = EXAMPLES / "garden.svg", self.folder / "sorted.svg"
        in_memory, on_disk = brushplan.sort(garden.read_bytes()), brushplan.sort(garden, output)
        self.assertEqual((on_disk.before, on_disk.pickups, on_disk.data), (24, 6, None))
        self.assertEqual(in_memory.data, output.read_bytes())
        self.assertEqual(brushplan.sort(output).before, 6)

    def test_a_hoop(self) -> None:
        output = self.folder / "four.pes"
        result = brushplan.hoop([EXAMPLES / "flower.pes"], output, size="130x180mm", copies=[4])
        self.assertEqual((result.before, result.pickups), (20, 5))
        self.assertEqual(brushplan.sort(output).before, 5)

    def test_an_order_takes_several_hoops(self) -> None:
        flower, output = EXAMPLES / "flower.pes", self.folder / "order.pes"
        with self.assertRaisesRegex(brushplan.Error, "several=True would sew them in 3 hoops"):
            brushplan.hoop(flower, output, size="130x180mm", copies=10)
        order = brushplan.hoop(flower, output, size="130x180mm", copies=10, several=True)
        self.assertEqual((order.hoops, order.threads, order.optimal), (3, 15, True))
        self.assertEqual(
            [(hoop.file, hoop.times, hoop.designs) for hoop in order.files],
            [
                (str(self.folder / "order-1.pes"), 2, {"flower.pes": 4}),
                (str(self.folder / "order-2.pes"), 1, {"flower.pes": 2}),
            ],
        )
        self.assertTrue(order.verdict.startswith("10 designs in 3 hoops with 15 threads"))
        self.assertIn("rotate=True would fit the order in 2 hoops in place of 3", order.notes)
        self.assertEqual([brushplan.sort(hoop.file).before for hoop in order.files], [5, 5])

    def test_halts_tell_which_cones_to_change(self) -> None:
        with self.assertWarnsRegex(brushplan.InputWarning, "VP3 has no code for a stop"):
            hoop = brushplan.hoop(
                EXAMPLES / "flower.pes", self.folder / "a.vp3", size="130x180mm", slots=2
            )
        needles = {load.slot: load.color for load in hoop.first_loads}
        loads = {halt.after_step: halt.loads for halt in hoop.halts}
        self.assertGreater(len(loads), 0)
        for sewn, step in enumerate(hoop.plan):
            for load in loads.get(sewn, []):
                self.assertEqual(needles[load.slot], load.takes_out)
                needles[load.slot] = load.color
            self.assertEqual(needles[step.slot or 0], step.color)

    def test_a_hoop_keeps_designs_in_memory_apart(self) -> None:
        flower, pair = EXAMPLES / "flower.pes", self.folder / "pair.pes"
        brushplan.hoop(flower.read_bytes(), pair, size="130x180mm", copies=2)
        designs = [flower.read_bytes(), pair.read_bytes()]
        on_disk = brushplan.hoop([flower, pair], self.folder / "a.pes", size="300x300mm")
        in_memory = brushplan.hoop(designs, self.folder / "b.pes", size="300x300mm")
        painted = [sum(len(step.tasks) for step in own.plan) for own in (on_disk, in_memory)]
        self.assertEqual(painted[0], painted[1])
        sizes = [(self.folder / name).stat().st_size for name in ("a.pes", "b.pes")]
        self.assertEqual(sizes[0], sizes[1])


class Manual(unittest.TestCase):
    def test_the_types_list_every_flag(self) -> None:
        for job in ("solve", "check", "sort", "hoop"):
            keywords = get_type_hints(getattr(_flags, f"{job.title()}Flags"))
            flags = {keyword.rstrip("_").replace("_", "-") for keyword in keywords}
            unlisted = {"output"} | (FOR_DRAWINGS | {"several"} if job == "hoop" else set())
            self.assertEqual(flags - {"output"}, set(_native.flags(job)) - unlisted, job)

    def test_the_examples_run(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, Path.cwd())
        os.chdir(folder.name)
        Path("examples").symlink_to(EXAMPLES)
        manual = doctest.testfile(str(ROOT / "docs/guides/python.md"), module_relative=False)
        for results in (manual, doctest.testmod(brushplan)):
            self.assertEqual(results.failed, 0)
            self.assertGreater(results.attempted, 0)
