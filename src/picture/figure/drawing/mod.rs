//! A sorted drawing as a figure that looks as its file does in a browser.
//!
//! The markup is written anew from the renderer's `tree`, in the order of the written file. So
//! whatever is in that file is in the figure, and nothing of the file's own markup is.

mod attributes;
mod definitions;
mod items;
mod part;
mod tree;

use brushplan_sort::{Content, Look, Sorted};

use super::frame::{Frame, inked};
use super::{Figure, SIDE, Shape, THINNEST, path, round};
use crate::picture::art::Art;
use definitions::Definitions;
use items::Items;
use part::Part;
use tree::Flattened;

/// Outlines are kept to this tolerance, at which even a very short and wide line keeps its
/// direction, while their path data has no more than this many bytes.
const EXACT: (f64, usize) = (0.02, 1_000_000);
/// Outlines are simplified until their path data is no larger than this.
const MOST_BYTES: usize = 4_000_000;
/// The canvas that is shown round the ink, as a share of the ink's longer side.
const MARGIN: f64 = 0.01;

const UNPAINTED: &str = "Some of what is shown is in no step, but stays in the file.";
const UNSEEN: &str = "Some shapes are invisible on a screen, but not to the machine. \
                      Their step shows them dotted.";
const BOXES: &str = "A box stands for an image, a text or a color that cannot be shown here.";
const ROUGH: &str = "Some filters, clips or patterns are shown only roughly. The file keeps them.";
const TOO_DEEP: &str = "Summary: the effects of very deeply nested groups are left out.";

impl Figure {
    /// `number` keeps its ids apart from those of other figures in one file.
    pub(in crate::picture) fn of_drawing(sorted: &Sorted, look: &Look, number: usize) -> Self {
        let tree = Flattened::of(look.tree.root());
        let frame = frame(&tree, look, sorted.canvas());
        let parts = look.parts.iter().map(|source| {
            let path = &tree.paths[source.path];
            Part::new(source, (path.node, path.transform), &frame, tree.hides(path))
        });
        let parts = Vec::from_iter(parts.filter(|it| it.source.task.is_some() || !it.is_unseen));
        let fits = |tolerance, most| {
            path::are_within(most, parts.iter().map(|part| part.bytes(tolerance)))
        };
        let tolerance = match fits(EXACT.0, EXACT.1) {
            true => EXACT.0,
            false => path::tolerance(sorted.cancel.as_ref(), |it| fits(it, MOST_BYTES)),
        };

        let prefix = format!("d{number}-");
        let mut items = Items::new(&tree, Definitions::new(look, &prefix), frame.fit, tolerance);
        let mut shapes = vec![Shape::default(); sorted.problem().tasks().len()];
        // The file has the tasks in the order of the plan, which is how a scene numbers them.
        let mut numbers = 0..;
        for (part, begins) in parts.iter().zip(beginnings(&parts, sorted)) {
            items.add(part, part.source.task.and_then(|_| numbers.next()), begins);
            let Some(task) = part.source.task else { continue };
            shapes[task.index()] = Shape {
                bounds: frame.place(tree.paths[part.source.path].extent()),
                outline: Some(part.outline(tolerance)),
                stroke: part.width().map(|width| round(width).clamp(THINNEST, SIDE)),
                even_odd: part.is_even_odd(),
                window: items.window(),
                unseen: part.is_unseen,
            };
        }

        let colors = sorted.problem().tasks().map(|task| sorted.outline(task).rgb);
        let mut figure = frame.figure(shapes, tolerance, colors);
        let has_box = parts.iter().any(|part| matches!(part.source.content, Content::Box));
        let notes = [
            (parts.iter().any(|part| part.source.task.is_none()), UNPAINTED),
            (parts.iter().any(|part| part.is_unseen), UNSEEN),
            (has_box || items.definitions.has_unknown, BOXES),
            (look.has_rough_effects, ROUGH),
            (tree.is_too_deep, TOO_DEEP),
        ];
        figure.notes.extend(notes.into_iter().filter(|note| note.0).map(|note| note.1));
        let [width, height] = sorted.canvas();
        let zoom = frame.scale * f64::from(width.max(height)) / SIDE;
        let work = look.work * zoom * zoom;
        let mut art = items.finish();
        art.starts.resize(sorted.plan().len(), art.items.len());
        Self { art: Some(Art { prefix, work, ..art }), ..figure }
    }
}

/// The ink with a little of the canvas round it. A browser shows nothing beyond the canvas.
fn frame(tree: &Flattened, look: &Look, canvas: [f32; 2]) -> Frame {
    let reaches = look.parts.iter().map(|part| tree.reach(&tree.paths[part.path]));
    let ink = inked(reaches.filter(|reach| reach.is_finite()), canvas);
    let margin = MARGIN * ink.size().max_side();
    Frame::new(inked([ink.inflate(margin, margin)].into_iter(), canvas), 0.0)
}

/// For each part, how many pick-ups begin with it, since some may have no work. A fill that no pen
/// draws goes with its stroke.
fn beginnings(parts: &[Part], sorted: &Sorted) -> Vec<usize> {
    let mut begins = vec![0; parts.len()];
    let painted = Vec::from_iter((0..parts.len()).filter(|&it| parts[it].source.task.is_some()));
    let mut done = 0;
    for pickup in sorted.plan().pickups() {
        let Some(&first) = painted.get(done) else { break };
        let goes_with_it = |&before: &usize| {
            let (other, own) = (parts[before].source, parts[first].source);
            other.task.is_none() && other.path == own.path
        };
        begins[first.checked_sub(1).filter(goes_with_it).unwrap_or(first)] += 1;
        done += pickup.tasks().len();
    }
    begins
}
