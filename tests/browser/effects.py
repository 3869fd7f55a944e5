"""Seeded drawings with opacity, dashes, line ends, clips, gradients and hairlines.

Each can be written with any of its fills and strokes pale or missing, which is how it should look
at a step. Paling a color and blending it with white paper give the same in either order.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from random import Random

SIDE = 200
COLORS = [(220, 30, 30), (20, 60, 200), (0, 130, 60), (30, 30, 30)]
# The share of its color that finished work keeps.
PALE = 0.28


def color(number: int, strength: float) -> str:
    channels = (round(255 - strength * (255 - it)) for it in COLORS[number % len(COLORS)])
    return "rgb({},{},{})".format(*channels)


def gradients(strength: float) -> str:
    stops = (
        f'<stop stop-color="{color(0, strength)}"/>'
        f'<stop offset="1" stop-color="{color(1, strength)}" stop-opacity=".4"/>'
    )
    return (
        f'<linearGradient id="linear{strength}" x2=".5" y2=".3" spreadMethod="reflect">{stops}'
        f'</linearGradient><radialGradient id="radial{strength}" fx=".3">{stops}</radialGradient>'
    )


def paint(choice: int | str, strength: float) -> str:
    return color(choice, strength) if isinstance(choice, int) else f"url(#{choice}{strength})"


@dataclass
class Shape:
    id: str
    geometry: str
    # A color's number or a kind of gradient, for "fill" and "stroke".
    paints: dict[str, int | str]
    pen: str = ""
    opacity: str = ""

    def painted(self, strengths: Mapping[str, float] | None) -> str:
        paints = {"fill": "none"}
        for part, choice in self.paints.items():
            strength = 1 if strengths is None else strengths.get(f"{self.id}:{part}")
            paints[part] = paint(choice, strength) if strength else "none"
        attributes = " ".join(f'{part}="{value}"' for part, value in paints.items())
        return f'<{self.geometry} id="{self.id}" {attributes} {self.pen} {self.opacity}/>'

    def traced(self, done: Mapping[str, float]) -> str:
        pens = {"fill": 'stroke-width="1"', "stroke": self.pen}
        to_come = (part for part in self.paints if f"{self.id}:{part}" not in done)
        return "".join(f'<{self.geometry} fill="none" stroke="#000" {pens[it]}/>' for it in to_come)


@dataclass
class Group:
    place: str = ""
    effect: str = ""
    shapes: list[Shape] = field(default_factory=list)


def random_shape(random: Random, id: str) -> Shape:
    x, y, size = random.randint(15, 140), random.randint(15, 140), random.randint(20, 45)
    choice = random.choice
    flat = random.randrange(len(COLORS))
    # Dashes begin with a gap, since renderers differ on a dash over the start of a closed outline.
    pen = (
        f'stroke-width="{choice([2, 5, 9])}" '
        f'stroke-linecap="{choice(["butt", "round", "square"])}" '
        f'stroke-linejoin="{choice(["miter", "round", "bevel"])}" '
        + choice(["", 'stroke-dasharray="14 11" stroke-dashoffset="20"'])
    )
    opacity = choice(["", "", 'opacity=".5"', 'fill-opacity=".4"', 'stroke-opacity=".6"'])
    box = f'rect x="{x}" y="{y}" width="{size}" height="{size * 0.7}"'
    disc = f'circle cx="{x + 20}" cy="{y + 20}" r="{size / 2}"'
    zigzag = f'path d="M{x} {y}l{size / 2} {size}l{size / 2} {-size}"'
    hatching = "".join(f"M{x + 1.1 * line:.1f} {y}l4 {size}" for line in range(30))
    return choice(
        [
            Shape(id, choice([box, disc]), {"fill": flat}, "", opacity),
            Shape(id, choice([box, disc]), {"fill": choice(["linear", "radial"])}, "", opacity),
            Shape(id, box, {"fill": flat, "stroke": flat + 1}, pen, opacity),
            Shape(id, zigzag, {"stroke": flat}, pen, opacity),
            Shape(id, zigzag, {"stroke": choice([flat, "linear"])}, pen, opacity),
            Shape(id, f'path d="{hatching}"', {"stroke": flat}, 'stroke-width=".2"'),
        ]
    )


class Drawing:
    def __init__(self, seed: int) -> None:
        random = Random(seed)
        # Two corners are inked, so that a picture shows the whole canvas.
        corners = f'path d="M0 0h2v2H0zM{SIDE} {SIDE}h-2v-2h2z"'
        self.groups = [Group(shapes=[Shape("corners", corners, {"fill": 3})])]
        places = ["", "", 'transform="rotate(20 100 100)"', 'transform="matrix(1 0 .2 .7 0 30)"']
        effects = ["", 'opacity=".5"', 'clip-path="url(#window)"']
        for group in range(6):
            shapes = [random_shape(random, f"n{group}-{number}") for number in range(3)]
            self.groups.append(Group(random.choice(places), effects[group % 3], shapes))

    def svg(self, strengths: Mapping[str, float] | None = None) -> str:
        """The drawing, or only the tasks that have a strength of color."""
        return self.document(lambda shape: shape.painted(strengths), has_effects=True)

    def traces(self, done: Mapping[str, float]) -> str:
        """Black wherever a picture may trace what is not yet `done`."""
        return self.document(lambda shape: shape.traced(done), has_effects=False)

    def document(self, write: Callable[[Shape], str], has_effects: bool) -> str:
        groups = "".join(
            f"<g {it.place} {it.effect * has_effects}>{''.join(map(write, it.shapes))}</g>"
            for it in self.groups
        )
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIDE} {SIDE}">'
            f'<defs>{gradients(1)}{gradients(PALE)}<clipPath id="window">'
            f'<circle cx="95" cy="100" r="55"/></clipPath></defs>{groups}</svg>'
        )
