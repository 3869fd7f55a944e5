//! Small drawings, sorted with the fall-back off so that the first sort must be right.

mod cascade;
mod colors;
mod cuts;
mod cutwork;
mod explain;
mod fall_back;
mod ink;
mod inkstitch;
mod layers;
mod machine;
mod oracle;
mod overlaps;
mod pieces;
mod producers;
mod random;
mod reach;
mod recoloring;
mod rewriting;
mod scribble;
mod sewing;
mod stages;
mod styles;
mod unlinking;

use brushplan_check::check;
use brushplan_core::Options;

use crate::artwork::tests::said;
use crate::{SortOptions, Sorted, sort};

fn svg(body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:inkstitch="http://inkstitch.org/namespace" width="100" height="100">{body}</svg>"#
    )
}

/// An 8 by 8 square in a row of ten places, none of which touches another.
fn square(place: usize, attributes: &str) -> String {
    format!(r#"<rect x="{}" width="8" height="8" {attributes}/>"#, 10 * place)
}

/// Squares from `place` on, in these fills.
fn row(place: usize, fills: &str) -> String {
    (place..)
        .zip(fills.split(' '))
        .map(|(at, fill)| square(at, &format!("fill='{fill}'")))
        .collect()
}

fn text(sorted: &Sorted) -> &str {
    str::from_utf8(sorted.bytes()).unwrap()
}

/// Sorts a whole file, and checks what must hold of any result.
#[track_caller]
fn sort_file(file: &str, options: SortOptions) -> Sorted {
    let options = SortOptions { fall_back: false, ..options };
    let run = |file: &str| sort(file.as_bytes(), &options, &Options::new()).expect(file);
    let sorted = run(file);
    assert_eq!(check(sorted.problem(), sorted.plan()), Ok(()));
    if sorted.plan().len() == sorted.before() && !options.layers {
        assert_eq!(text(&sorted), file);
        return sorted;
    }
    oracle::assert_faithful(file, text(&sorted), options.layers);
    let again = run(text(&sorted));
    assert_eq!(again.before(), sorted.plan().len(), "miscounted:\n{file}\n{}", text(&sorted));
    if sorted.is_optimal() {
        assert_eq!(again.plan().len(), sorted.plan().len(), "{file}\n{}", text(&sorted));
    }
    sorted
}

#[track_caller]
fn sorted(body: &str) -> Sorted {
    sort_file(&svg(body), SortOptions::new())
}

/// The pick-ups before and after a sort that must end in a proof.
#[track_caller]
fn counts_with(body: &str, options: SortOptions) -> (usize, usize) {
    let sorted = sort_file(&svg(body), options);
    assert!(sorted.is_optimal(), "{body}: {:?}", sorted.notes());
    (sorted.before(), sorted.plan().len())
}

#[track_caller]
fn counts(body: &str) -> (usize, usize) {
    counts_with(body, SortOptions::new())
}

/// Whether `shape` keeps apart two red dots at `x` and `y`, one drawn before it and one after.
#[track_caller]
fn has_ink_with(shape: &str, [x, y]: [f32; 2], options: SortOptions) -> bool {
    let dot = format!(r#"<circle cx="{x}" cy="{y}" r=".5" fill="red"/>"#);
    let (before, after) = counts_with(&format!("{dot}{shape}{dot}"), options);
    before == after
}

/// Checks places where `shape` has ink, and places where it has none.
#[track_caller]
fn assert_ink(shape: &str, inked: &[[f32; 2]], free: &[[f32; 2]]) {
    for &place in inked.iter().chain(free) {
        let has_ink = has_ink_with(shape, place, SortOptions::new());
        assert_eq!(has_ink, inked.contains(&place), "{place:?} of {shape}");
    }
}

fn colors(sorted: &Sorted) -> Vec<&str> {
    sorted.plan().pickups().map(|pickup| sorted.problem().color_name(pickup.color())).collect()
}

fn tasks(sorted: &Sorted) -> Vec<&str> {
    let tasks = sorted.plan().pickups().flat_map(|pickup| pickup.tasks());
    tasks.map(|&task| sorted.problem().task_name(task)).collect()
}

#[track_caller]
fn assert_notes(sorted: &Sorted, words: &str) {
    assert!(said(sorted).contains(words), "{:?}", sorted.notes());
}
