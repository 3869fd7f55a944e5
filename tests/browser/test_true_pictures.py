"""Pictures of drawings, against Chromium's own rendering of the source."""

import base64
import io
import json
import os
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

from chromium import browser
from effects import PALE, Drawing
from pictured import Pictured, drawing, wait_for_the_figure
from PIL import Image, ImageChops, ImageFilter, ImageOps
from playwright.sync_api import Locator, Page, expect

SEEDS = range(int(os.environ.get("PICTURE_SEEDS", "4")))
# Pictures are compared at this size, at which hatching is its mean tone.
SIZE = (100, 100)
# Of 255. Renderers smooth edges differently.
TOLERANCE = 30
CORNERS = '<path d="M0 0h2v2H0zM200 200h-2v-2h2z"/>'
# A nested `svg` has the box of its content, so its own is worked out from its place.
PANELS = """() => [...document.querySelectorAll("g[transform] > svg")].map((panel) => {
    const { e, f } = panel.parentNode.getCTM();
    return [e, f, e + panel.width.baseVal.value, f + panel.height.baseVal.value];
})"""
# A browser paints an `svg` from the nearest whole pixel.
SIDES = """(image) => {
    const [own, svg] = [image, image.ownerSVGElement].map((it) => it.getBoundingClientRect());
    const [x, y] = [svg.left, svg.top].map((side) => Math.round(side) - side);
    return [own.left + x, own.top + y, own.right + x, own.bottom + y];
}"""

Box = tuple[float, float, float, float]


def read(png: bytes) -> Image.Image:
    return Image.open(io.BytesIO(png)).convert("RGB")


def reduced(image: Image.Image, box: Box | None = None, scale: float = 1) -> Image.Image:
    return image.resize(SIZE, Image.Resampling.HAMMING, box and tuple(scale * it for it in box))


def shot(image: Locator) -> Image.Image:
    """What the page shows where `image` stands."""
    image.locator("..").scroll_into_view_if_needed()
    return reduced(read(image.page.screenshot()), image.evaluate(SIDES))


def difference(one: Image.Image, other: Image.Image, ignored: Image.Image | None = None) -> int:
    apart = ImageChops.difference(one, other)
    if ignored:
        apart.paste(0, mask=ignored)
    return max(most for _, most in apart.getextrema())


def data_address(kind: str, content: bytes) -> str:
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


class TruePictures(Pictured):
    oracle: Page

    @classmethod
    def setUpClass(cls) -> None:
        cls.oracle = browser().new_page(viewport={"width": 700, "height": 700}, offline=True)
        cls.addClassCleanup(cls.oracle.close)

    def rendered(self, svg: str) -> Image.Image:
        address = data_address("svg+xml", svg.encode())
        self.oracle.set_content(f'<body style="margin:0"><img width="700" src="{address}">')
        return reduced(read(self.oracle.screenshot()))

    def assert_shows(self, image: Image.Image, svg: str) -> None:
        self.assertLessEqual(difference(image, self.rendered(svg)), TOLERANCE)

    def sort(self, svg: str, flags: str = "", picture: str = "plan.html") -> list[list[str]]:
        """The tasks of each step."""
        answer = self.command(f"sort -o sorted.svg --json --picture {picture} {flags}", svg)
        return [step["tasks"] for step in json.loads(answer)["plan"]]

    def finished(self) -> Image.Image:
        page = self.open("plan.html")
        page.keyboard.press("End")
        wait_for_the_figure(page)
        return shot(page.locator(".finished"))

    def test_each_step_of_the_page_and_of_the_storyboards_is_true(self) -> None:
        compared = 0.0
        for seed in SEEDS:
            source = Drawing(seed)
            for picture in ["plan.html", "plan.svg", "plan.png"]:
                steps = self.sort(source.svg(), picture=picture)
            page, storyboard = self.open("plan.html"), self.open("plan.svg", scale=2)
            panels = storyboard.evaluate(PANELS)
            self.assertEqual(len(panels), len(steps) + 1)
            storyboard.set_viewport_size({"width": 1100, "height": int(panels[-1][3]) + 9})
            boards = {
                "svg": storyboard.screenshot(),
                "png": (self.folder / "plan.png").read_bytes(),
            }
            boards = {kind: read(png) for kind, png in boards.items()}
            end = len(steps)
            for step in [0, end // 3, end // 2, 3 * end // 4, end - 1, end]:
                strengths = {task: PALE if step < end else 1 for it in steps[:step] for task in it}
                strengths |= {task: 1 for it in steps[step : step + 1] for task in it}
                expected = self.rendered(source.svg(strengths if step < end else None))
                traces = ImageOps.invert(self.rendered(source.traces(strengths)).convert("L"))
                traces = traces.point(lambda it: 255 * (it > 4)).filter(ImageFilter.MaxFilter(3))
                compared += traces.histogram()[0] / SIZE[0] / SIZE[1] / 6 / len(SEEDS)
                page.get_by_role("slider").fill(str(step + 1))
                wait_for_the_figure(page)
                shown = {kind: reduced(board, panels[step], 2) for kind, board in boards.items()}
                shown["html"] = shot(page.locator(".finished"))
                for kind, image in shown.items():
                    with self.subTest(seed=seed, step=step, kind=kind):
                        self.assertLessEqual(difference(image, expected, traces), TOLERANCE)
        self.assertGreater(compared, 0.75, "traces of what is to come hide too much")

    def test_the_comparison_sees_each_effect_go(self) -> None:
        losses = [
            (r'(<g [^>]*)opacity=".5"', r"\1"),
            (r'stroke-dasharray="[^"]*"', ""),
            (r'linecap="\w+"', 'linecap="round"'),
            (r'clip-path="[^"]*"', ""),
            (r'"url\(#(linear|radial)1\)"', '"purple"'),
            (r'stroke-width=".2"', 'stroke-width=".5"'),
        ]
        sources = [Drawing(seed).svg() for seed in range(2)]
        for old, new in losses:
            pairs = (map(self.rendered, [it, re.sub(old, new, it)]) for it in sources)
            self.assertTrue(any(difference(*pair) > 1.5 * TOLERANCE for pair in pairs), old)

    def test_print_has_the_finished_drawing_and_each_pens_work(self) -> None:
        source = Drawing(0)
        steps = self.sort(source.svg())
        page = self.open("plan.html")
        page.emulate_media(media="print")
        page.add_style_tag(content=".pen-picture svg, .figure svg { width: 700px !important }")
        self.assert_shows(shot(page.locator(".finished")), source.svg())
        pictures = page.locator("tbody tr image").all()
        for picture, tasks in zip(pictures, steps, strict=True):
            self.assert_shows(shot(picture), source.svg(dict.fromkeys(tasks, 1)))

    def test_fine_hatching_prints_as_its_tone(self) -> None:
        lines = "".join(f'<path d="M{x}.5 0v400"/>' for x in range(400))
        self.sort(drawing(f'<g stroke="#f00" stroke-width=".2">{lines}</g>', side=400), "--layers")
        pdf = self.open("plan.html").pdf(format="A4")
        render = ["pdftoppm", "-png", "-r", "100"]
        paper = read(subprocess.run(render, input=pdf, capture_output=True, check=True).stdout)
        red, green, _ = paper.reduce(10).split()
        redness = ImageChops.subtract(red, green).histogram()
        # A fifth of 255 is 51. The drawing and its pen's picture cover 1,400 of these pixels.
        self.assertGreater(sum(redness[40:63]), 1000)
        self.assertLess(sum(redness[100:]), 10, "only the pen's swatch is solid")

    def test_text_images_patterns_masks_filters_markers_and_clones_are_true(self) -> None:
        pixels = io.BytesIO()
        Image.linear_gradient("L").save(pixels, "png")
        svg = drawing(f"""{CORNERS}<defs>
            <pattern id="p" width="20" height="20" patternUnits="userSpaceOnUse">
                <circle cx="10" cy="10" r="7" fill="teal"/></pattern>
            <mask id="m"><rect width="200" height="200" fill="#888"/><circle cx="100" cy="40" r="15"/></mask>
            <filter id="f"><feGaussianBlur stdDeviation="3" result="a&lt;'"/><feOffset dx="4"/></filter>
            <marker id="k" overflow="visible"><circle r="2" fill="red"/></marker>
            <symbol id="s" viewBox="0 0 9 9"><path d="M0 0H99V9z"/></symbol></defs>
            <rect x="10" y="10" width="50" height="50" fill="url(#p)"/>
            <rect x="75" y="10" width="50" height="50" fill="blue" mask="url(#m)"/>
            <rect x="135" y="10" width="50" height="50" fill="green" filter="url(#f)"/>
            <path d="M20 90h50" stroke="navy" stroke-width="4" marker-end="url(#k)"/>
            <use href="#s" x="90" y="70" width="40" height="40" fill="orange"/>
            <image x="140" y="70" width="50" height="40" href="{data_address("png", pixels.getvalue())}"/>
            <text x="100" y="170" font-size="44" font-family="sans-serif" font-weight="bold"
                text-anchor="middle" fill="red">A&lt;<tspan fill="blue">na</tspan></text>""")
        self.sort(svg)
        self.assert_shows(self.finished(), svg)
        expect(self.open("plan.html").locator(".notes")).to_be_empty()

    def test_what_cannot_be_shown_is_said(self) -> None:
        noise = '<filter id="f"><feTurbulence/></filter><circle r="90" filter="url(#f)"/>'
        self.sort(drawing(f'{noise}<image width="9" height="9" href="photo.png"/>'))
        notes = self.open("plan.html").locator(".notes")
        expect(notes).to_contain_text("shown only roughly")
        expect(notes).to_contain_text("A box stands for an image")

    def test_the_picture_has_the_paper_just_if_the_written_file_has(self) -> None:
        svg = drawing(f"""<rect width="200" height="200" fill="gold"/>{CORNERS}
            <circle cx="60" cy="60" r="40" fill="#e00"/><path d="M9 150h150" stroke="blue" stroke-width="9"/>""")
        (self.folder / "pens.txt").write_text("red\nblue\nblack\n")
        for flags, paper in [
            ("--skip gold", (255, 215, 0)),
            ("--skip gold --palette pens.txt", (255, 215, 0)),
            ("--skip gold --layers", (255, 255, 255)),
            ("--skip gold --layers --palette pens.txt", (255, 255, 255)),
        ]:
            with self.subTest(flags):
                self.assertEqual(len(self.sort(svg, flags)), 3)
                shown = self.finished()
                self.assertEqual(shown.getpixel((80, 20)), paper)
                self.assert_shows(shown, (self.folder / "sorted.svg").read_text())

    def test_nothing_in_a_drawing_runs_or_is_fetched(self) -> None:
        asked: list[str] = []

        class Mock(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                asked.append(self.path)
                self.send_response(204)
                self.end_headers()

            def log_message(self, *_: object) -> None:
                pass

        server = HTTPServer(("127.0.0.1", 0), Mock)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        mock = f"http://127.0.0.1:{server.server_port}"
        run = f"fetch('{mock}/ran')"
        inner = data_address("svg+xml", drawing(f"<script>{run}</script>").encode())
        svg = drawing(f"""<script>{run}</script>
            <style>@import url({mock}/sheet); @font-face {{ font-family: f; src: url({mock}/font) }}</style>
            <filter id="f"><feImage href="{mock}/filter"/><feOffset result="'/>&lt;script>{run}"/></filter>
            <rect width="50" height="50" fill="red" onclick="{run}" style="cursor:url({mock}/cursor),auto"/>
            <rect x="60" width="50" height="50" fill="url({mock}/paint#a)" filter="url(#f)"/>
            <image y="60" width="50" height="50" href="{mock}/image" onerror="{run}"/>
            <image x="60" y="60" width="50" height="50" href="{inner}"/>
            <use href="{mock}/clone#a"/>
            <a href="{mock}/link"><text y="150" font-family="f' onload='location=1"
                style="font: 9px f; background: url({mock}/back)">&lt;script>{run}&lt;/script></text></a>
            <foreignObject y="160" width="50" height="40">
                <iframe xmlns="http://www.w3.org/1999/xhtml" src="{mock}/frame"/></foreignObject>""")
        for picture in ["plan.html", "plan.svg", "plan.png"]:
            steps = self.sort(svg, picture=picture)
        page, storyboard = self.open("plan.html"), self.open("plan.svg")
        for _ in steps:
            page.locator(".figure").click(position={"x": 60, "y": 60})
            page.locator(".next").click()
            wait_for_the_figure(page)
        self.assertEqual(shot(page.locator(".finished")).getpixel((15, 12)), (255, 0, 0))
        page.pdf()
        storyboard.mouse.click(60, 140)
        active = "script, style, a, image, foreignObject, feImage, [onload], [onclick], parsererror"
        expect(storyboard.locator(active)).to_have_count(0)
        self.assertEqual(asked, [])

        # The drawing itself does reach the mock.
        control = browser().new_page()
        self.addCleanup(control.close)
        with control.expect_request(f"{mock}/ran"), control.expect_response(f"{mock}/sheet"):
            control.goto((self.folder / "sorted.svg").as_uri(), wait_until="commit")
        self.assertIn("/sheet", asked)
