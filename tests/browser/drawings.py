"""Random drawings whose ink and colors depend on style sheets, variables, inheritance and clones."""

from random import Random

COLORS = ["red", "#00f", "rgb(0, 128, 0)", "RED", "hsl(240, 100%, 50%)"]
WIDTHS = ["1", "2px", "9", "22"]
SIMPLE = [".a", ".b", ".c", "path", "rect", "use", ".a.b", "[class~=c]", "path:not(.a)", "*"]
SIMPLE += [":root", ":is(.a, .c)", ":where(.b)", "g", ".a:hover", "#n3", "[id$='5']"]
RELATED = ["g > .a", ".b path", "g .c", ".a + .b", ".a ~ path", "g > :nth-child(2n)"]
RELATED += ["g > :last-child", "g > path:first-of-type", ".a, .b:nonsense", "g:has(.c) > path"]
AT_RULES = ["@media screen", "@media print", "@supports (fill: red)", "@layer base"]


class Stylist:
    """Makes declarations and rules. A `wild` one also uses what cannot be resolved."""

    def __init__(self, random: Random, wild: bool) -> None:
        self.random, self.wild = random, wild

    def value(self, plain: list[str], variable: str, keywords: list[str]) -> str:
        choice = self.random.choice
        forms = [f"var({variable})", f"var(--unset, {choice(plain)})", choice(keywords)]
        forms += [f"var(--unset, var({variable}, {choice(plain)}))"]
        return choice(forms) if self.random.random() < 0.4 else choice(plain)

    def property(self) -> tuple[str, str]:
        choice = self.random.choice
        widths = WIDTHS + ["calc(4px * 5)", "1.5rem"] * (self.random.random() < 0.2 * self.wild)
        paint = self.value(COLORS, "--ink", ["inherit", "currentColor", "currentcolor", "unset"])
        return choice(
            [
                ("fill", paint),
                ("fill", choice([paint, "initial", "nonsense", "light-dark(red, blue)"])),
                ("stroke", paint),
                ("color", self.value(COLORS, "--ink", ["inherit", "currentColor"])),
                ("stroke-width", self.value(widths, "--wide", ["inherit", "unset", "-3"])),
                ("stroke-width", choice(widths)),
                ("stroke-linecap", choice(["square", "butt", "inherit", "nonsense"])),
                ("vector-effect", choice(["non-scaling-stroke", "none"])),
                ("--ink", choice([*COLORS, "inherit"])),
                ("--wide", choice(WIDTHS)),
            ]
        )

    def comment(self) -> str:
        texts = ["/* fill: gold; */", "/* } */", "/* it's */", "/**/", "/* a { */"]
        return self.random.choice(texts) if self.random.random() < 0.15 else ""

    def block(self) -> str:
        parts = []
        for _ in range(self.random.randint(1, 3)):
            name, value = self.property()
            weight = " !important" * (self.random.random() < 0.1)
            parts.append(f"{self.comment()}{name}:{self.comment()}{value}{weight}{self.comment()}")
        return ";".join(parts)

    def sheet(self) -> str:
        rules = [":root { --ink: red; --wide: 9 }"]
        for _ in range(self.random.randint(2, 6)):
            is_related = self.random.random() < (0.4 if self.wild else 0.1)
            related = RELATED if self.wild else RELATED[:-2]
            rule = f"{self.random.choice(related if is_related else SIMPLE)} {{{self.block()}}}"
            if self.wild and self.random.random() < 0.15:
                rule = f"{self.random.choice(AT_RULES)} {{ {rule} }}"
            rules.append(self.comment() + rule)
        return f"<style>{' '.join(rules)}</style>"

    def attributes(self) -> str:
        classes = " ".join(name for name in "abc" if self.random.random() < 0.25)
        text = f' class="{classes}"'
        name, value = self.property()
        if self.random.random() < 0.5 and not name.startswith("--"):
            text += f' {name}="{value}"'
        return text + (f' style="{self.block()}"' if self.random.random() < 0.5 else "")


def document(stylist: Stylist, definitions: str, shapes: list[str], root: str) -> str:
    """Puts runs of `shapes` into groups that hand styles down."""
    body = ""
    while shapes:
        count = stylist.random.randint(1, 4)
        run, shapes = "".join(shapes[:count]), shapes[count:]
        body += f"<g{stylist.attributes()}>{run}</g>" if count > 1 else run
    start = f'<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200" {root}>'
    return f"{start}{stylist.sheet()}<defs>{definitions}</defs>{body}</svg>"


def tangle(seed: int) -> str:
    """Lines, squares and clones that overlap or not, as their styles have it."""
    random = Random(seed)
    stylist = Stylist(random, wild=seed % 3 == 0)
    style = stylist.attributes
    definitions = (
        f'<g id="small"{style()}><path d="M0 0H400"{style()}/></g>'
        f'<symbol id="icon" viewBox="0 0 20 20"{style()}><path d="M2 10H18"{style()}/></symbol>'
        f'<g id="nested"><use href="#small" transform="scale(.1)"{style()}/></g>'
    )
    shapes = []
    for number in range(18):
        x, y = random.randrange(10, 160, 2), random.randrange(20, 180, 2)
        square = f'rect x="{x}" y="{y}" width="20" height="12"'
        shape = random.choice(
            [
                square,
                square,
                f'path d="M{x} {y}h50"',
                f'path d="M{x} {y}v40"',
                f'use href="#small" transform="translate({x} {y}) scale(.1)"',
                f'use href="#icon" x="{x}" y="{y}" width="40" height="40"',
                f'use href="#nested" x="{x}" y="{y}"',
            ]
        )
        shapes.append(f'<{shape} id="n{number}"{style()}/>')
    return document(stylist, definitions, shapes, 'stroke="blue" stroke-width="2"')


def chart(seed: int) -> str:
    """Sixteen squares and clones far apart. The middle of `n5` is at (75, 75), and so on."""
    stylist = Stylist(Random(seed), wild=False)
    style = stylist.attributes
    definitions = (
        f'<rect id="plain" width="26" height="26"{style()}/>'
        f'<symbol id="icon"{style()}><g{style()}><use href="#plain"{style()}/></g></symbol>'
    )
    shapes = []
    for number in range(16):
        kind = stylist.random.choice(["rect", "rect", 'use href="#plain"', 'use href="#icon"'])
        place = f'x="{number % 4 * 50 + 12}" y="{number // 4 * 50 + 12}" width="26" height="26"'
        shapes.append(f'<{kind} id="n{number}" {place}{style()}/>')
    return document(stylist, definitions, shapes, "")
