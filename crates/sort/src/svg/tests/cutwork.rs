//! Ink/Stitch's cutwork needles, which are blades.

use super::inkstitch::{DESIGN, run};
use super::*;

fn blade(id: &str, y: u32, color: &str, needle: u32) -> String {
    run(id, &format!("M10 {y}H40"), color, &format!("inkstitch:cutwork_needle='{needle}'"))
}

#[test]
fn nothing_passes_a_blade() {
    let design = |needle| {
        let cut = blade("cut", 50, "lime", needle);
        sorted(
            &[DESIGN, &row(0, "red"), &row(2, "blue"), &cut, &row(4, "red"), &row(6, "blue")]
                .concat(),
        )
    };
    let cutwork = design(1);
    assert_eq!((cutwork.plan().len(), cutwork.is_optimal()), (5, true));
    assert_eq!(colors(&cutwork)[2], "#00ff00 blade 1");
    assert_notes(&cutwork, "it is cutwork");
    assert_eq!(design(0).plan().len(), 3);
}

#[test]
fn each_blade_is_a_tool_of_its_own() {
    let body = [DESIGN, &blade("a", 30, "red", 1), &blade("b", 60, "red", 2), &row(0, "red")];
    assert_eq!(colors(&sorted(&body.concat())), ["#ff0000 blade 1", "#ff0000 blade 2", "#ff0000"]);
}

/// Ink/Stitch would write the two as one block, and the machine would cut with the thread's needle.
#[test]
fn a_thread_never_comes_next_to_a_blade_of_its_color() {
    let cloned = format!("<defs><g id='g'>{}</g></defs><use href='#g'/>", blade("b", 50, "red", 1));
    let sewing = row(0, "blue") + &row(2, "red") + &row(4, "blue");
    for cut in [blade("b", 50, "red", 1), cloned] {
        let sorted = sorted(&[DESIGN, &sewing, &cut].concat());
        let colors = colors(&sorted);
        assert_eq!(colors[colors.len() - 2], "#0000ff", "{cut}");
    }
}
