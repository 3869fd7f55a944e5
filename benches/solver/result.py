"""What one solver made of one problem."""

from typing import NamedTuple


class Result(NamedTuple):
    bound: int
    pickups: int
    seconds: float

    @property
    def proved(self) -> bool:
        return self.bound == self.pickups

    def __str__(self) -> str:
        if self.proved:
            return f"**{self.pickups}** in {self.seconds:.3g} s"
        return f"{self.bound}–{self.pickups}"
