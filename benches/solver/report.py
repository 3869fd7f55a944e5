"""Markdown tables, and the plot of problems proved against time."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from result import Result


class Table:
    """Prints each row as it comes, since a run takes minutes, and keeps the file up to date."""

    def __init__(self, file: Path, headings: Sequence[str]) -> None:
        self.file = file
        file.write_text("")
        self.add(headings)
        self.add(["---"] + ["--:"] * (len(headings) - 1))

    def add(self, cells: Iterable[object]) -> None:
        line = "| " + " | ".join(map(str, cells)) + " |"
        print(line, flush=True)
        with self.file.open("a", encoding="utf-8") as out:
            print(line, file=out)


def plot(results: dict[str, list[Result]], seconds: float, file: Path) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 3.4), layout="constrained")
    axes = figure.subplots()
    looks = [("#0072b2", "solid"), ("#d55e00", "dashed"), ("#009e73", "dotted")]
    for (solver, own), (color, line) in zip(results.items(), looks, strict=False):
        times = sorted(result.seconds for result in own if result.proved)
        counts = [*range(len(times) + 1), len(times)]
        axes.step([0, *times, seconds], counts, where="post", label=solver, c=color, ls=line)
        axes.set(ylim=(0, len(own)), ylabel=f"problems proved, of {len(own)}")
    axes.set(xscale="log", xlim=(0.001, seconds), xlabel="seconds")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left")
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "brushplan"}):
        figure.savefig(file, metadata={"Date": None})
