//! Long stages, their progress and their ends.

use std::sync::{Arc, Mutex};

use brushplan_core::{CancelToken, Stop};

use super::*;
use crate::Stage;

#[test]
fn every_stage_is_reported_in_order_and_with_its_share() {
    let heard = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&heard);
    let options =
        SortOptions::new().on_stage(move |stage, done| log.lock().unwrap().push((stage, done)));
    sort(svg(&row(0, "red blue red blue")).as_bytes(), &options, &Options::new()).unwrap();
    let mut heard = heard.lock().unwrap().clone();
    for stage in [Stage::Outlines, Stage::Comparing] {
        assert!(
            heard.iter().any(|&(at, done)| at == stage && done > 0.0 && done < 1.0),
            "{heard:?}"
        );
    }
    heard.dedup_by_key(|report| report.0);
    let stages: Vec<_> = heard.iter().map(|report| report.0).collect();
    use Stage::*;
    assert_eq!(stages, [Reading, Outlines, Overlaps, Searching, Writing, Comparing]);
}

/// Sorts three shapes that gain, cancels at the start of `stage`, and then holds it up for `delay`.
fn cancelled_in(stage: Stage, delay: u64) -> Result<Sorted, crate::DrawingError> {
    let (token, is_first) = (CancelToken::new(), Mutex::new(true));
    let limits = Options::new().cancel_token(token.clone()).threads(1);
    let options = SortOptions::new().on_stage(move |now, _| {
        if now == stage && std::mem::take(&mut *is_first.lock().unwrap()) {
            token.cancel();
            std::thread::sleep(std::time::Duration::from_millis(delay));
        }
    });
    sort(svg(&row(0, "red blue red")).as_bytes(), &options, &limits)
}

#[test]
fn a_sort_that_is_cancelled_early_holds_what_it_has_not_checked() {
    for stage in [Stage::Reading, Stage::Outlines, Stage::Overlaps] {
        let sorted = cancelled_in(stage, 0).unwrap();
        assert_eq!(text(&sorted), svg(&row(0, "red blue red")));
        assert_eq!((sorted.lower_bound(), sorted.limit()), (2, Some(Stop::Cancelled)));
    }
}

#[test]
fn a_call_that_cannot_be_interrupted_is_left_behind() {
    assert_eq!(cancelled_in(Stage::Reading, 60_000).unwrap_err(), crate::DrawingError::Cancelled);
}

#[test]
fn a_panic_becomes_an_error() {
    let options = SortOptions::new().on_stage(|_, _| panic!("out of range"));
    let error = sort(svg("").as_bytes(), &options, &Options::new()).unwrap_err();
    assert!(error.to_string().contains("a fault of its own (out of range)"), "{error}");
}

#[test]
fn shapes_that_reach_far_past_the_canvas_are_compared() {
    let huge = "x='-3e9' y='-2e9' width='7e9' height='5e9'";
    let clip = format!("<clipPath id='c'><rect {huge}/></clipPath>");
    for background in [
        format!("<rect {huge} fill='gold'/>"),
        format!("<g opacity='.5'><rect {huge} fill='gold'/></g>"),
        format!("{clip}<rect width='99' height='99' fill='gold' clip-path='url(#c)'/>"),
        "<path d='M0 0H1' stroke='gold' stroke-width='4e9' stroke-linecap='square'/>".to_owned(),
        "<rect x='-1' y='-1' width='2' height='2' transform='scale(1e9)' fill='gold'/>".to_owned(),
    ] {
        let file = svg(&(background + &row(0, "red blue red")));
        let sorted = sort(file.as_bytes(), &SortOptions::new(), &Options::new()).expect(&file);
        assert_eq!((sorted.plan().len(), sorted.is_optimal()), (3, true), "{file}");
    }
}

#[test]
fn a_change_under_a_huge_veil_is_still_seen() {
    // Sorting brings the second sheet before the first, which then wins.
    let sheet = |fill| format!("<style>.x {{ fill: {fill} }}</style>");
    let veil = "<g opacity='.3'><rect x='-3e9' y='-2e9' width='7e9' height='5e9'/></g>";
    let shapes = format!(
        "<g>{}{}</g>{}{}",
        sheet("lime"),
        square(0, "class='x'"),
        sheet("red"),
        row(1, "blue red")
    );
    let result =
        |body: &str| sort(svg(body).as_bytes(), &SortOptions::new(), &Options::new()).unwrap();
    assert_eq!(result(&(shapes.clone() + veil)).plan().len(), result(&shapes).plan().len() + 1);
}
