//! Stacks the scenes into one SVG, and renders it.

use resvg::{tiny_skia, usvg};

use super::canvas::Canvas;
use super::font::Font;
use super::{Picture, columns, panels, saving};

/// No further scene begins below this. Viewers refuse much taller images.
const MOST_HEIGHT: f64 = 14_000.0;
/// A PNG is drawn at twice the size while it keeps to this many pixels.
const MOST_DOUBLED_PIXELS: f32 = 16e6;
const SCENE_GAP: f64 = 28.0;
const TITLE: &str = "Storyboard of the plan";

impl Picture {
    /// The storyboard, with a panel or a column for each pick-up.
    pub fn svg(&self) -> String {
        draw(self, Canvas::default())
    }

    /// The storyboard as a PNG file, lettered in a built-in font.
    pub fn png(&self) -> Vec<u8> {
        let svg = draw(self, Canvas::for_png());
        let resolvers = usvg::Resolvers { font: &Font::default(), ..usvg::Resolvers::default() };
        let read = |svg: &str| usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers);
        // Many intricate drawings together can pass the renderer's limit on elements.
        let tree = read(&svg).or_else(|_| read(&refusal())).expect("our SVG is sound");
        let (width, height) = (tree.size().width(), tree.size().height());
        let scale = if 4.0 * width * height <= MOST_DOUBLED_PIXELS { 2.0 } else { 1.0 };
        let mut pixels = tiny_skia::Pixmap::new((scale * width) as u32, (scale * height) as u32)
            .expect("it has margins");
        resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
        pixels.encode_png().expect("memory takes any write")
    }
}

fn refusal() -> String {
    let mut canvas = Canvas::for_png();
    canvas.note(panels::TOO_INTRICATE);
    canvas.finish(TITLE)
}

fn draw(picture: &Picture, mut canvas: Canvas) -> String {
    let mut shown = 0;
    for scene in &picture.scenes {
        if canvas.y > MOST_HEIGHT {
            break;
        }
        canvas.y += if shown > 0 { SCENE_GAP } else { 0.0 };
        canvas.heading(&picture.heading(scene));
        saving::draw(&mut canvas, scene);
        scene.notes.iter().for_each(|note| canvas.note(note));
        match &scene.figure {
            Some(figure) => panels::draw(&mut canvas, scene, figure),
            None => columns::draw(&mut canvas, scene),
        }
        shown += 1;
    }
    let stand_ins =
        "Letters that the built-in font lacks stand as ‹code points›; .svg and .html show them.";
    let stand_ins = canvas.has_stand_ins.then_some(stand_ins);
    for note in [picture.left_out(shown).as_deref(), stand_ins].into_iter().flatten() {
        canvas.y += 12.0;
        canvas.note(note);
    }
    canvas.finish(TITLE)
}
