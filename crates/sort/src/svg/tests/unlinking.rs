//! Clones that become copies.

use brushplan_core::Setting;
use fastrand::Rng;

use super::inkstitch::DESIGN;
use super::*;
use crate::artwork::tests::{hint, said};

fn unlinked(body: &str) -> Sorted {
    sort_file(&svg(body), SortOptions::new().unlink_clones(true))
}

#[test]
fn clones_sort_as_well_as_copies_that_were_drawn() {
    let mut gains = 0;
    for seed in 0..40 {
        let mut rng = Rng::with_seed(seed);
        let mut shape = |_| {
            let (x, y, fill) =
                (rng.u32(..14), rng.u32(..14), ["red", "blue", "gold"][rng.usize(..3)]);
            format!("<rect x='{x}' y='{y}' width='8' height='8' fill='{fill}'/>")
        };
        let motif: String = (0..4).map(&mut shape).collect();
        let (mut cloned, mut copied) = (format!("<g id='motif'>{motif}</g>"), motif.clone());
        for _ in 0..3 {
            let (x, y, turn) = (rng.u32(..70), rng.u32(..70), 5 * rng.u32(..2));
            cloned += &format!("<use href='#motif' x='{x}' y='{y}' transform='rotate({turn})'/>");
            copied += &format!("<g transform='rotate({turn}) translate({x} {y})'>{motif}</g>");
        }
        let result = unlinked(&cloned);
        assert!(result.is_optimal(), "{cloned}: {:?}", result.notes());
        assert_eq!(result.plan().len(), sorted(&copied).plan().len(), "{cloned}");
        gains += usize::from(result.plan().len() < sorted(&cloned).plan().len());
    }
    assert!(gains > 20, "{gains}");
}

#[test]
fn only_clones_that_cost_pick_ups_become_copies() {
    let (two, one) = (row(0, "red blue"), row(0, "red red"));
    let body = format!(
        "<defs><g id='two'>{two}</g><g id='one'>{one}</g></defs><use href='#one' y='80'/>\
         <use href='#two'/><use href='#two' y='20'/><use href='#two' y='40'/>"
    );
    assert!(hint(&sorted(&body), Setting::UnlinkClones).is_some());
    let result = unlinked(&body);
    assert_eq!((result.before(), result.plan().len()), (6, 2));
    assert_notes(&result, "unlinked 2 clones");
    assert!(text(&result).contains("<use href='#one'"));
}

#[test]
fn a_turned_clone_of_a_design_stays_since_its_copy_would_be_sewn_otherwise() {
    let clone = |y| format!("<use href='#two' y='{y}' transform='rotate(10)'/>");
    let result = unlinked(&format!(
        "{DESIGN}<g id='two'>{}</g>{}{}",
        row(1, "red blue"),
        clone(30),
        clone(60)
    ));
    assert_eq!(result.plan().len(), 6);
    assert_notes(&result, "left 2 clones linked");
}

#[test]
fn for_a_plotter_a_clone_of_several_pens_becomes_a_copy() {
    let body = format!(
        "<defs><g id='m'>{}</g></defs><use href='#m'/><use href='#m' y='20'/>",
        row(0, "white red blue")
    );
    let options = SortOptions::new().layers(true).unlink_clones(true);
    assert_eq!(colors(&sort_file(&svg(&body), options.clone())), ["#ffffff", "#ff0000", "#0000ff"]);
    let without_paper = sort(svg(&body).as_bytes(), &options.skip([255; 3]), &Options::new());
    assert_eq!(colors(&without_paper.unwrap()), ["#ff0000", "#0000ff"]);
}

#[test]
fn an_interrupted_sort_does_not_call_the_linked_order_the_fewest() {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use crate::DrawingError;
    use brushplan_core::{CancelToken, Stop};

    let clones: String = (1..5).map(|y| format!("<use href='#m' y='{}'/>", 10 * y)).collect();
    let file = svg(&format!("<defs><g id='m'>{}</g></defs>{clones}", row(0, "red blue gold")));
    let mut interrupted = 0;
    // Each round is cancelled at a later report of a stage, until one is never cancelled.
    for last_report in (0..).step_by(3) {
        let (token, reports) = (CancelToken::new(), AtomicUsize::new(0));
        let limits = Options::new().cancel_token(token.clone());
        let canceller = token.clone();
        let options = SortOptions::new().unlink_clones(true).on_stage(move |_, _| {
            if reports.fetch_add(1, Ordering::Relaxed) == last_report {
                canceller.cancel();
            }
        });
        match sort(file.as_bytes(), &options, &limits) {
            Err(error) => assert_eq!(error, DrawingError::Cancelled),
            Ok(result) if result.plan().len() == 3 => assert!(result.is_optimal()),
            Ok(result) => {
                assert_eq!((result.lower_bound(), result.limit()), (3, Some(Stop::Cancelled)));
                assert!(!said(&result).contains("differently"));
                interrupted += 1;
            }
        }
        if !token.is_cancelled() {
            break;
        }
    }
    assert!(interrupted > 0);
}

#[test]
fn a_clone_stays_if_an_old_parameter_or_its_turn_would_be_lost_in_sewing() {
    let motif = format!("<defs><g id='m'>{}</g></defs>", row(0, "red blue"));
    let unlink = SortOptions::new().unlink_clones(true);
    for (attribute, options) in [
        ("embroider_angle='45'", unlink.clone()),
        ("transform='rotate(5)'", unlink.trim_over_mm(1.0)),
    ] {
        let clone = |y| format!("<use href='#m' y='{y}' {attribute}/>");
        let result = sort_file(&svg(&format!("{motif}{}{}", clone(0), clone(30))), options);
        assert_eq!(result.plan().len(), 4, "{attribute}");
        assert_notes(&result, "left 2 clones linked");
    }
}

#[test]
fn two_pens_of_one_color_are_two_before_unlinking_too() {
    let layer = |width| {
        let line = format!("<path d='M0 {width}0H9' stroke='black' stroke-width='{width}'/>");
        format!("<g inkscape:groupmode='layer' inkscape:label='pen {width}'>{line}</g>")
    };
    let options = SortOptions::new().layers(true).unlink_clones(true);
    let result = sort_file(&svg(&(layer(1) + &layer(4))), options);
    assert_eq!((result.before(), result.plan().len()), (2, 2));
}
