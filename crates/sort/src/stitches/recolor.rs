//! Gives the blocks of a design the threads that the user asked for.

use super::thread::Thread;
use crate::artwork::palette::Recoloring;
use crate::artwork::{Artwork, Color, Monitor, SortOptions};

/// Changes the colors of `artwork`, whose `threads` these are, and returns its new threads.
/// A thread that stays keeps all that the file said of it.
pub(super) fn recolor(
    artwork: &mut Artwork,
    threads: Vec<Thread>,
    options: &SortOptions,
    monitor: &Monitor,
) -> Vec<Thread> {
    let Some(recoloring) = Recoloring::of(artwork, &options.colors, monitor) else {
        return threads;
    };
    let old_colors: Vec<usize> = artwork.tasks.iter().map(|task| task.color as usize).collect();
    let origins = recoloring.apply(artwork, &options.colors);
    let new_origins = artwork.tasks.iter().map(|task| origins[task.color as usize]);
    artwork.is_always_written |= !new_origins.eq(old_colors.into_iter().map(Some));
    let thread = |(origin, color): (Option<usize>, &Color)| match origin {
        Some(old) => threads[old].clone(),
        None => {
            let rgb = color.rgb.unwrap_or_default();
            let name = options.colors.name_in_palette(rgb).unwrap_or_default().to_owned();
            Thread { name, ..Thread::of_color(rgb) }
        }
    };
    origins.into_iter().zip(&artwork.colors).map(thread).collect()
}
