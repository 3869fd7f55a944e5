//! The changes that a user may ask for besides a new order.
//!
//! Each turns the file into another SVG file, which is then sorted and compared like any other.
//! Colors change first, then clones become copies, and then the color of the paper is hidden.
//! Which colors are the paper, and what the file took before, is read from the user's own file.

mod copy;
mod covering;
mod cuts;
mod own_colors;
mod recolor;
mod side_effects;
mod skip;
mod unlink;

use brushplan_core::{Finding, Options};
use hashbrown::HashSet;
use web_time::Instant;

use super::read::Drawing;
use super::{Opened, open, sort_as_it_is};
use crate::artwork::palette::{Rgb, background, hint_for_paper};
use crate::artwork::{Artwork, Before, DrawingError, Monitor, SortOptions, Sorted};
pub(super) use unlink::hint_for_clones;

type Result<T> = std::result::Result<T, DrawingError>;

/// A drawing after one change.
pub(super) struct Changed {
    /// `None` if nothing changes.
    text: Option<String>,
    notes: Vec<Finding>,
}

/// What is known once the user's own file has been read.
struct Original {
    before: Before,
    background: Option<Rgb>,
    /// How many colors it paints in, without the paper.
    color_count: usize,
    /// The user's options, with each shade of the paper skipped.
    options: SortOptions,
    /// The file in its new colors, if any color changes.
    recolored: Option<Vec<u8>>,
    notes: Vec<Finding>,
}

/// Sorts a file with all the changes that `options` ask for.
pub(crate) fn sort(
    svg: &[u8],
    options: &SortOptions,
    limits: &Options,
    monitor: &Monitor,
) -> Result<Sorted> {
    let colors = &options.colors;
    if !colors.may_recolor() && colors.skipped.is_empty() && !options.unlink_clones {
        return sort_as_it_is(svg, options, limits, monitor);
    }
    let original = open(svg, &with_no_color_skipped(options), monitor, |opened, artwork| {
        Original::of(opened, artwork, options, monitor)
    })?;
    let options = &original.options;
    let started = Instant::now();
    let file = original.recolored.as_deref().unwrap_or(svg);
    let mut sorted =
        sort_in_its_colors(file, options, limits, monitor)?.with_findings(original.notes);

    let may_be_worse = sorted.problem().has_machine() || sorted.plan().len() > original.color_count;
    if original.recolored.is_some() && may_be_worse && !monitor.is_cancelled() {
        let time_left = limits.time_limit.map(|all| all.saturating_sub(started.elapsed()));
        let limits = limits.clone().time_limit(time_left);
        let better = own_colors::sorted_first_if_better(svg, &sorted, options, &limits, monitor)?;
        sorted = match better {
            Some(better) => better,
            None if monitor.is_cancelled() => {
                let colors = sorted.color_count();
                sorted.interrupted(colors)
            }
            None => sorted,
        };
    }
    if options.colors.may_recolor() {
        let hint = hint_for_paper(original.background, options, sorted.plan().len());
        sorted = sorted.with_findings(hint);
    }
    Ok(sorted.with_before(original.before))
}

impl Original {
    fn of(
        opened: &Opened,
        mut artwork: Artwork,
        options: &SortOptions,
        monitor: &Monitor,
    ) -> Result<Self> {
        let mut options = options.clone();
        options.colors.find_paper(&artwork);
        let is_paper = |color: u32| {
            artwork.colors[color as usize].rgb.is_some_and(|rgb| options.colors.is_paper(rgb))
        };
        let colors: HashSet<u32> = artwork.tasks.iter().map(|task| task.color).collect();
        let color_count = colors.into_iter().filter(|&color| !is_paper(color)).count();
        if options.unlink_clones {
            // A clone of several pens takes them all, although it shares one layer.
            artwork = with_own_colors(opened.drawing, artwork);
        }
        let mut original = Self {
            before: Before::of(&artwork, &options.machine),
            background: background(&artwork),
            color_count,
            options,
            recolored: None,
            notes: Vec::new(),
        };
        if original.options.colors.may_recolor() {
            let changed = recolor::recolor(opened, artwork, &original.options, monitor)?;
            original.before.is_recolored = changed.text.is_some();
            original.recolored = changed.text.map(|text| opened.file.with_text(Some(&text), None));
            original.notes = changed.notes;
        }
        Ok(original)
    }
}

/// Sorts a file with the changes that leave its colors alone.
fn sort_in_its_colors(
    svg: &[u8],
    options: &SortOptions,
    limits: &Options,
    monitor: &Monitor,
) -> Result<Sorted> {
    if options.unlink_clones {
        unlink::sort_unlinked(svg, options, limits, monitor)
    } else {
        sort_without_paper(svg, options, limits, monitor)
    }
}

fn sort_without_paper(
    svg: &[u8],
    options: &SortOptions,
    limits: &Options,
    monitor: &Monitor,
) -> Result<Sorted> {
    if options.colors.skipped.is_empty() {
        return sort_as_it_is(svg, options, limits, monitor);
    }
    let (bytes, notes) = open(svg, &with_no_color_skipped(options), monitor, |opened, artwork| {
        let changed = skip::skip(opened.drawing, artwork, options, monitor)?;
        Ok((opened.file.with_text(changed.text.as_deref(), None), changed.notes))
    })?;
    Ok(sort_as_it_is(&bytes, options, limits, monitor)?.with_findings(notes))
}

/// The options under which the paper is read as tasks too.
fn with_no_color_skipped(options: &SortOptions) -> SortOptions {
    let mut options = options.clone();
    options.colors.skipped.clear();
    options
}

/// The artwork with each task in its own color, even where a piece shares one layer.
fn with_own_colors(drawing: &Drawing, mut artwork: Artwork) -> Artwork {
    let own_colors = drawing.coats.iter().flat_map(|coat| &coat.task).map(|task| task.own_color);
    artwork.tasks.iter_mut().zip(own_colors).for_each(|(task, color)| task.color = color);
    artwork
}
