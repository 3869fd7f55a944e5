//! Hides what has the color of the paper or cloth, where a machine would otherwise paint it.

use brushplan_core::{Finding, FindingKind as Kind, counted};

use super::covering::covers_others;
use super::recolor::rgb_of;
use super::{Changed, Result, cuts, with_own_colors};
use crate::artwork::palette::Shade;
use crate::artwork::{Artwork, Monitor, SortOptions};
use crate::svg::coat::{Coat, Part};
use crate::svg::edit::{Property, is_from_entity, restyled};
use crate::svg::read::Drawing;
use crate::svg::source::{Element, is_shape, tag};
use crate::svg::write::trim_edits;

/// How many shapes in the color of the paper met each fate.
#[derive(Default)]
struct Counts {
    skipped: usize,
    /// Left because they cover other shapes.
    covering: usize,
    /// Left because of clones, stops or fabric steps.
    needed: usize,
}

/// `drawing` and `artwork` were read with no color skipped. A plain drawing hides nothing.
pub(super) fn skip(
    drawing: &Drawing,
    artwork: Artwork,
    options: &SortOptions,
    monitor: &Monitor,
) -> Result<Changed> {
    let artwork = with_own_colors(drawing, artwork);
    let is_paper: Vec<bool> =
        drawing.coats.iter().map(|coat| is_paper(coat, drawing, &artwork, options)).collect();
    let hides = options.layers || drawing.sewing.is_some();
    let covers = match hides {
        true => covers_others(drawing, &artwork, &is_paper, monitor)?,
        false => Vec::new(),
    };
    let mut makes_a_stop = tasks_that_make_stops(&artwork).into_iter();
    let (mut hidden, mut counts) = (Vec::new(), Counts::default());
    let mut is_hidden = vec![false; drawing.coats.len()];
    let mut places = 0..0;
    for coats in drawing.coats.chunk_by(|a, b| a.owner == b.owner) {
        places = places.end..places.end + coats.len();
        let owner = coats[0].owner;
        let task_count = coats.iter().filter(|coat| coat.task.is_some()).count();
        let stops = makes_a_stop.by_ref().take(task_count).filter(|&it| it).count();
        let mut papers = places.clone().filter(|&place| is_paper[place]);
        let Some(first) = papers.find_map(|place| drawing.coats[place].task.as_ref()) else {
            continue;
        };
        // What is not sewn may go with the rest of its shape.
        let is_unsewn = |place: usize| !options.layers && drawing.coats[place].task.is_none();
        let is_all = places.clone().all(|place| is_paper[place] || is_unsewn(place));
        if !hides {
            counts.skipped += 1;
        } else if stops > 0 || is_needed(owner, is_all, drawing) {
            counts.needed += 1;
        } else if covers[places.clone()].contains(&true) {
            counts.covering += 1;
        } else {
            let name = if is_all { "display" } else { first.part.property() }.into();
            let important = drawing.index.styles.has_sheet();
            hidden.push((owner, [Property { name, value: "none".into(), important }]));
            is_hidden[places.clone()].copy_from_slice(&is_paper[places.clone()]);
            counts.skipped += 1;
        }
    }
    let properties = hidden.iter().map(|(node, property)| (*node, &property[..]));
    let trimmed =
        cuts::lost_cuts(drawing, |task, coat| (!is_hidden[coat]).then_some(task.own_color));
    let text = restyled(drawing.index, properties, trim_edits(drawing.index, &trimmed));
    let mut notes = counts.notes(hides, &artwork, options);
    notes.extend(cuts::note(&trimmed));
    Ok(Changed { text, notes })
}

fn is_paper(coat: &Coat, drawing: &Drawing, artwork: &Artwork, options: &SortOptions) -> bool {
    let rgb = match &coat.task {
        Some(task) => {
            let color = &artwork.colors[task.own_color as usize];
            color.rgb.filter(|_| !color.is_held)
        }
        // A plotter draws only the stroke of a shape that has one, so its fill is no task.
        None if options.layers && is_shape(coat.owner) => {
            drawing.index.styles.inherited(coat.owner, Part::Fill.property()).and_then(rgb_of)
        }
        None => None,
    };
    rgb.is_some_and(|rgb| options.colors.is_paper(rgb))
}

/// Whether hiding a shape would do more than that: its clones may have other colors, and its stop
/// would go with it. `is_all` says whether all of it is to be hidden.
fn is_needed<'a>(owner: Element<'a>, is_all: bool, drawing: &Drawing<'a>) -> bool {
    let stitches = drawing.sewing.as_ref().and_then(|sewing| sewing.stitches(owner));
    !drawing.index.users_of(owner).is_empty()
        || stitches.is_some_and(|it| it.stops)
        || is_from_entity(owner)
        || !is_all && tag(owner) == "use"
}

impl Counts {
    fn notes(&self, hides: bool, artwork: &Artwork, options: &SortOptions) -> Vec<Finding> {
        let papers = options.colors.papers.iter().map(|&rgb| options.colors.name_of(rgb));
        let names = papers.collect::<Vec<_>>().join(" or ");
        let skipped = match hides {
            true => {
                (Kind::Changed, format!("hid {names}, the color of the paper or cloth, in"), "")
            }
            false => {
                (Kind::Remark, format!("did not count {names}, which stays in the file in"), "")
            }
        };
        let left = |why| (Kind::Held, format!("left {names} in"), why);
        let fates = [
            (self.skipped, skipped),
            (self.covering, left(", where it covers other colors")),
            (self.needed, left(", because of clones, stops or fabric steps")),
        ];
        let mut notes = Vec::new();
        for (count, (kind, what, why)) in fates.into_iter().filter(|fate| fate.0 > 0) {
            notes.push(kind.says(format!("{what} {}{why}", counted(count, "shape"))));
        }
        if notes.is_empty() {
            let advice = nearest(artwork, options).unwrap_or_default();
            notes.push(
                Kind::Remark.says(format!("skipped nothing, since no shape is {names}{advice}")),
            );
        }
        notes
    }
}

/// For each task, whether the machine might no longer stop for fabric without it. That is so of a
/// fabric step, and of whatever parts one from later sewing in its own thread.
fn tasks_that_make_stops(artwork: &Artwork) -> Vec<bool> {
    // For each task, the end of the longest such range that starts with it.
    let mut ends = vec![0; artwork.tasks.len()];
    for &(earlier, later) in &artwork.color_stops {
        let is_one_thread = artwork.tasks[earlier].color == artwork.tasks[later].color;
        ends[earlier] = ends[earlier].max(if is_one_thread { later } else { earlier + 1 });
    }
    let mut reach = 0;
    let is_inside = |(task, end): (usize, usize)| {
        reach = end.max(reach);
        task < reach
    };
    ends.into_iter().enumerate().map(is_inside).collect()
}

/// A clause that names the color which the user may have meant.
fn nearest(artwork: &Artwork, options: &SortOptions) -> Option<String> {
    let shades: Vec<_> =
        artwork.colors.iter().filter_map(|color| color.rgb.map(Shade::of)).collect();
    let paper = Shade::of(*options.colors.papers.first()?);
    let nearest = (!shades.is_empty()).then(|| shades[paper.nearest(&shades)])?;
    Some(format!("; the nearest is {}", options.colors.name_of(nearest.rgb)))
}
