"""Seeded order lists, each order of another product, with a table of changeover minutes."""

import csv
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random

Table = list[list[int]]


class WrongAnswerError(Exception):
    """A solver's plan, cost or bound does not hold."""


def families(products: int, random: Random) -> Table:
    """A change within a family is quick. One between two families needs a clean as well."""
    count = round(products**0.5)
    family = [random.randrange(count) for _ in range(products)]
    clean = [[random.choice([30, 45, 60, 120]) for _ in range(count)] for _ in range(count)]
    return [[clean[a][b] * (a != b) + random.choice([5, 10, 15]) for b in family] for a in family]


def shades(products: int, random: Random) -> Table:
    """Paints differ in hue, and going lighter takes longer than going darker."""
    paints = [(random.uniform(0, 60), random.uniform(0, 20)) for _ in range(products)]
    return [
        [round(5 + max(a[0] - b[0], (b[0] - a[0]) / 5) + abs(a[1] - b[1])) for b in paints]
        for a in paints
    ]


def features(products: int, random: Random) -> Table:
    """Each of four attributes has its own time to change."""
    minutes = [25, 14, 9, 4]
    kinds = [[random.randrange(5) for _ in minutes] for _ in range(products)]

    def change(a: list[int], b: list[int]) -> int:
        return sum(own + 3 * (x > y) for own, x, y in zip(minutes, a, b, strict=True) if x != y)

    return [[change(a, b) for b in kinds] for a in kinds]


KINDS: dict[str, Callable[[int, Random], Table]] = {
    "families": families,
    "shades": shades,
    "features": features,
}


@dataclass
class OrderList:
    name: str
    table: Table
    day: list[int]
    """All orders of one day come before all of the next."""

    @classmethod
    def random(cls, kind: str, products: int, days: int, seed: int) -> "OrderList":
        name = f"{kind}-{products}" + (f"-days{days}" if days > 1 else "")
        table = KINDS[kind](products, Random(f"{name} {seed}"))
        return cls(name, table, [order * days // products for order in range(products)])

    def save(self, folder: Path) -> list[str]:
        """Writes its files, and gives the arguments that make `brushplan solve` read them."""
        orders, costs = folder / "orders.csv", folder / "changeovers.csv"
        products = [f"P{order}" for order in range(len(self.day))]
        with orders.open("w", newline="") as out:
            csv.writer(out).writerow(["id", "color", "after"])
            for order, day in enumerate(self.day):
                earlier = (f"o{other}" for other, own in enumerate(self.day) if own == day - 1)
                csv.writer(out).writerow([f"o{order}", products[order], ";".join(earlier)])
        with costs.open("w", newline="") as out:
            rows = ([name, *row] for name, row in zip(products, self.table, strict=True))
            csv.writer(out).writerows([["from", *products], *rows])
        return [str(orders), f"--costs={costs}"]

    def cost_of(self, plan: Sequence[int]) -> int:
        """Raises an error unless the plan is legal."""
        if sorted(plan) != list(range(len(self.day))) or [self.day[at] for at in plan] != self.day:
            raise WrongAnswerError(f"{self.name}: the plan is not legal")
        return sum(self.table[a][b] for a, b in pairwise(plan))
