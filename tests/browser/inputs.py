"""Seeded inputs for the page's tests."""

import random
import zipfile
from pathlib import Path

Rows = list[list[str]]
TOOLS = ["mill", "drill", "tap", "ream"]


def routing() -> Rows:
    """Four jobs that each need every tool."""
    chance = random.Random(1)
    rows = [["Job", "Op No", "Tool", "Due"]]
    for job in range(4):
        tools = chance.sample(TOOLS, len(TOOLS))
        rows += [[f"job {job}", f"{10 * (op + 1)}", tool, "May"] for op, tool in enumerate(tools)]
    return rows


def costs() -> Rows:
    return [["color", "cost"], *([tool, f"{2 + 3 * place}"] for place, tool in enumerate(TOOLS))]


def table(rows: Rows) -> str:
    return "".join(",".join(row) + "\n" for row in rows)


def write_workbook(path: Path, sheets: dict[str, Rows]) -> None:
    """Writes the fewest parts that make an .xlsx file."""
    schemas = "http://schemas.openxmlformats.org"
    relations = f"{schemas}/officeDocument/2006/relationships"

    def links(*targets: tuple[str, str]) -> str:
        items = (
            f'<Relationship Id="r{n}" Type="{relations}/{kind}" Target="{target}"/>'
            for n, (kind, target) in enumerate(targets)
        )
        root = f'Relationships xmlns="{schemas}/package/2006/relationships"'
        return f"<{root}>{''.join(items)}</Relationships>"

    def row(cells: list[str]) -> str:
        return "".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in cells)

    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        book.writestr("_rels/.rels", links(("officeDocument", "xl/workbook.xml")))
        names = "".join(
            f'<sheet name="{name}" sheetId="{n + 1}" r:id="r{n}"/>' for n, name in enumerate(sheets)
        )
        listing = f'<workbook xmlns:r="{relations}"><sheets>{names}</sheets></workbook>'
        book.writestr("xl/workbook.xml", listing)
        parts = [("worksheet", f"worksheets/sheet{n}.xml") for n in range(len(sheets))]
        book.writestr("xl/_rels/workbook.xml.rels", links(*parts))
        for (_, part), rows in zip(parts, sheets.values(), strict=True):
            data = "".join(f"<row>{row(cells)}</row>" for cells in rows)
            book.writestr(f"xl/{part}", f"<worksheet><sheetData>{data}</sheetData></worksheet>")


def mosaic() -> str:
    """Sixty-four tiles, each in a color of its own, as a tracer leaves them."""
    chance = random.Random(2)
    tiles = (
        f'<rect x="{n % 8 * 10}" y="{n // 8 * 10}" width="9" height="9" '
        f'fill="#{chance.randrange(1 << 24):06x}"/>'
        for n in range(64)
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 80 80">{"".join(tiles)}</svg>'


def chains(jobs: int, length: int, colors: int) -> str:
    """A table of jobs whose tasks have random colors."""
    chance = random.Random(3)
    rows = [
        [f"{job}/{op}", f"c{chance.randrange(colors)}", f"{job}/{op - 1}" if op else ""]
        for job in range(jobs)
        for op in range(length)
    ]
    return table([["id", "color", "after"], *rows])


def svg(body: str) -> str:
    """A drawing of 100 mm square, in which a unit is a millimetre."""
    size = 'width="100mm" height="100mm" viewBox="0 0 100 100"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'


def weave(width: float) -> str:
    """Lines in two pens, each of which crosses the one before."""
    lines = (
        f'<path d="M5 {n}H95" stroke="red"/><path d="M{n} 5V95" stroke="blue"/>'
        for n in range(20, 90, 20)
    )
    return svg(f'<g fill="none" stroke-width="{width}">{"".join(lines)}</g>')


def clones() -> str:
    """Three clones of a motif in two colors."""
    motif = '<rect width="20" height="20" fill="red"/><circle cx="10" cy="10" r="4" fill="blue"/>'
    uses = "".join(f'<use href="#motif" x="{x}"/>' for x in (5, 35, 65))
    return svg(f'<defs><g id="motif">{motif}</g></defs>{uses}')
