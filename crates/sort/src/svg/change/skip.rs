//! Hides what has the color of the paper or cloth, where a machine would otherwise paint it.

use brushplan_core::FindingKind::{Changed, Held, Remark};
use brushplan_core::{Finding, counted};

use super::covering::covers_others;
use super::recolor::rgb_of;
use super::restyle::{NewStyles, lost_cuts, note_on_trims, restyled, with_own_colors};
use crate::artwork::palette::{ColorOptions, Shade};
use crate::artwork::{Artwork, Sorted};
use crate::svg::edit::{NewStyle, is_from_entity};
use crate::svg::format::sort_as_it_is;
use crate::svg::mark::{Mark, Part, tasks};
use crate::svg::open::{Edited, Opened};
use crate::svg::read::Drawing;
use crate::svg::request::{Request, Result};
use crate::svg::source::{Element, is_shape, tag};

/// How many shapes in the color of the paper met each fate.
#[derive(Default)]
struct Counts {
    skipped: usize,
    /// Left because they cover other shapes.
    covering: usize,
    /// Left because of clones, stops or fabric steps.
    needed: usize,
}

pub(super) fn sort_without_paper(svg: &[u8], request: Request) -> Result<Sorted> {
    if request.options.colors.skipped.is_empty() {
        return sort_as_it_is(svg, request);
    }
    let hidden = request.open_with_paper(svg, skip)?;
    Ok(sort_as_it_is(hidden.bytes.as_deref().unwrap_or(svg), request)?.with_findings(hidden.notes))
}

/// The file was read with no color skipped. A plain drawing hides nothing.
fn skip(opened: &Opened, artwork: Artwork, request: Request) -> Result<Edited> {
    let drawing = opened.drawing;
    let Request { options, monitor, .. } = request;
    let artwork = with_own_colors(drawing, artwork);
    let is_paper = Vec::from_iter(
        drawing.marks.iter().map(|it| is_paper(it, drawing, &artwork, &options.colors)),
    );
    let hides = options.layers || drawing.sewing.is_some();
    let covers = match hides {
        true => covers_others(drawing, &artwork, &is_paper, monitor)?,
        false => Vec::new(),
    };
    let mut makes_a_stop = tasks_that_make_stops(&artwork).into_iter();
    let mut styles = NewStyles::new(drawing.index.document);
    let mut counts = Counts::default();
    let mut is_hidden = vec![false; drawing.marks.len()];
    let mut places = 0..0;
    for marks in drawing.owners() {
        places = places.end..places.end + marks.len();
        let owner = marks[0].owner;
        let stops = makes_a_stop.by_ref().take(tasks(marks).count()).filter(|&it| it).count();
        let mut papers = places.clone().filter(|&place| is_paper[place]);
        let Some(first) = papers.find_map(|place| drawing.marks[place].task.as_ref()) else {
            continue;
        };
        // What is not sewn may go with the rest of its shape.
        let is_unsewn = |place: usize| !options.layers && drawing.marks[place].task.is_none();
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
            styles[owner].push(NewStyle { name, value: "none".into(), important });
            is_hidden[places.clone()].copy_from_slice(&is_paper[places.clone()]);
            counts.skipped += 1;
        }
    }
    let trimmed = lost_cuts(drawing, |task, mark| (!is_hidden[mark]).then_some(task.own_color));
    let text = restyled(drawing, &styles, &trimmed);
    let mut notes = counts.notes(hides, &artwork, &options.colors);
    notes.extend(note_on_trims(&trimmed));
    Ok(Edited { bytes: text.map(|text| opened.file.with_text(Some(&text), None)), notes })
}

fn is_paper(mark: &Mark, drawing: &Drawing, artwork: &Artwork, colors: &ColorOptions) -> bool {
    let rgb = match &mark.task {
        Some(task) => {
            let color = &artwork.colors[task.own_color as usize];
            color.rgb.filter(|_| !color.is_held)
        }
        // A plotter draws only the stroke of a shape that has one, so its fill is no task.
        None if drawing.options.layers && is_shape(mark.owner) => {
            drawing.index.styles.inherited(mark.owner, Part::Fill.property()).and_then(rgb_of)
        }
        None => None,
    };
    rgb.is_some_and(|rgb| colors.is_paper(rgb))
}

/// Whether hiding a shape would do more than that: its clones may have other colors, and its stop
/// would go with it. `is_all` says whether all of it is to be hidden.
fn is_needed<'a>(owner: Element<'a>, is_all: bool, drawing: &Drawing<'a>) -> bool {
    let stitches = drawing.sewing.as_ref().and_then(|sewing| sewing.stitches(owner));
    drawing.index.is_reused(owner)
        || stitches.is_some_and(|it| it.stops)
        || is_from_entity(owner)
        || !is_all && tag(owner) == "use"
}

impl Counts {
    fn notes(&self, hides: bool, artwork: &Artwork, colors: &ColorOptions) -> Vec<Finding> {
        let names =
            Vec::from_iter(colors.papers.iter().map(|&rgb| colors.name_of(rgb))).join(" or ");
        let (kind, skipped) = match hides {
            true => (Changed, format!("hid {names}, the color of the paper or cloth,")),
            false => (Remark, format!("did not count {names}, which stays in the file")),
        };
        let left = format!("left {names}");
        let fates = [
            (self.skipped, kind, &skipped, ""),
            (self.covering, Held, &left, ", where it covers other colors"),
            (self.needed, Held, &left, ", because of clones, stops or fabric steps"),
        ];
        let mut notes = Vec::new();
        for (count, kind, what, why) in fates.into_iter().filter(|fate| fate.0 > 0) {
            notes.push(kind.says(format!("{what} in {}{why}", counted(count, "shape"))));
        }
        if notes.is_empty() {
            let advice = nearest(artwork, colors).unwrap_or_default();
            notes.push(Remark.says(format!("skipped nothing, since no shape is {names}{advice}")));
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
fn nearest(artwork: &Artwork, colors: &ColorOptions) -> Option<String> {
    let shades = Vec::from_iter(artwork.colors.iter().filter_map(|it| it.rgb.map(Shade::of)));
    let paper = Shade::of(*colors.papers.first()?);
    let nearest = (!shades.is_empty()).then(|| shades[paper.nearest(&shades)])?;
    Some(format!("; the nearest is {}", colors.name_of(nearest.rgb)))
}
