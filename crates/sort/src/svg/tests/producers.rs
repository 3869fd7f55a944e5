//! Drawings in the manner of the programs that people use.

use super::*;

#[track_caller]
fn assert_sorts(file: &str, expected: (usize, usize)) {
    let sorted = sort_file(file, SortOptions::new());
    assert_eq!((sorted.before(), sorted.plan().len()), expected);
    assert!(sorted.is_optimal());
    assert!(sort_file(file, SortOptions::new().layers(true)).is_optimal());
}

#[test]
fn inkscape() {
    assert_sorts(include_str!("producers/inkscape.svg"), (5, 2));
}

#[test]
fn illustrator() {
    assert_sorts(include_str!("producers/illustrator.svg"), (5, 2));
}

#[test]
fn figma() {
    assert_sorts(include_str!("producers/figma.svg"), (6, 3));
}

#[test]
fn matplotlib() {
    assert_sorts(include_str!("producers/matplotlib.svg"), (7, 5));
}
