//! The changes that a user may ask for besides a new order.
//!
//! Each turns the file into another SVG file, which is then sorted and compared like any other.
//! Colors change first, then clones become copies, and then the color of the paper is hidden.
//! Which colors are the paper, and what the file took before, is read from the user's own file.

mod copy;
mod covering;
mod own_colors;
mod recolor;
mod restyle;
mod side_effects;
mod skip;
mod unlink;

use brushplan_core::Options;
use hashbrown::HashSet;
use web_time::Instant;

use super::format::sort_as_it_is;
use super::mark::tasks;
use super::open::{Edited, Opened};
use super::request::{Request, Result};
use crate::artwork::palette::{Rgb, background, hint_for_paper};
use crate::artwork::{Artwork, Before, Monitor, SortOptions, Sorted};

/// What is known once the user's own file has been read.
struct Original {
    before: Before,
    background: Option<Rgb>,
    /// How many colors it paints in, without the paper.
    color_count: usize,
    /// The user's options, with each shade of the paper skipped.
    options: SortOptions,
    recolored: Edited,
}

/// Sorts a file with all the changes that `options` ask for.
pub(crate) fn sort(
    svg: &[u8],
    options: &SortOptions,
    limits: &Options,
    monitor: &Monitor,
) -> Result<Sorted> {
    let request = Request { options, limits, monitor };
    let colors = &options.colors;
    if !colors.may_recolor() && colors.skipped.is_empty() && !options.unlink_clones {
        return sort_as_it_is(svg, request);
    }
    let Original { before, background, color_count, options, recolored } =
        request.open_with_paper(svg, Original::of)?;
    let request = Request { options: &options, ..request };
    let started = Instant::now();
    let file = recolored.bytes.as_deref().unwrap_or(svg);
    let mut sorted = unlink::sort_unlinked(file, request)?.with_findings(recolored.notes);

    let may_be_worse = sorted.problem().has_machine() || sorted.plan().len() > color_count;
    if before.is_recolored && may_be_worse && !monitor.is_cancelled() {
        let time_left = limits.time_limit.map(|all| all.saturating_sub(started.elapsed()));
        let limits = &limits.clone().time_limit(time_left);
        sorted = own_colors::better_of(sorted, svg, Request { limits, ..request })?;
    }
    if colors.may_recolor() {
        let hint = hint_for_paper(background, &options, sorted.plan().len());
        sorted = sorted.with_findings(hint);
    }
    Ok(sorted.with_before(before))
}

impl Original {
    fn of(opened: &Opened, mut artwork: Artwork, request: Request) -> Result<Self> {
        let mut options = request.options.clone();
        options.colors.find_paper(&artwork);
        let is_paper = |color: u32| {
            artwork.colors[color as usize].rgb.is_some_and(|rgb| options.colors.is_paper(rgb))
        };
        let colors: HashSet<u32> = artwork.tasks.iter().map(|task| task.color).collect();
        let color_count = colors.into_iter().filter(|&color| !is_paper(color)).count();
        if options.unlink_clones {
            // A clone of several pens takes them all, although it shares one layer.
            let pens = tasks(&opened.drawing.marks).map(|task| task.pen);
            artwork.tasks.iter_mut().zip(pens).for_each(|(task, pen)| task.color = pen);
        }
        let mut before = Before::of(&artwork, &options.machine);
        let background = background(&artwork);
        let recolored =
            recolor::recolor(opened, artwork, Request { options: &options, ..request })?;
        before.is_recolored = recolored.bytes.is_some();
        Ok(Self { before, background, color_count, options, recolored })
    }
}
