//! Any bytes choose a well-formed drawing, which keeps its picture, ids and comments when sorted.

#![no_main]

#[path = "../../crates/sort/src/svg/tests/oracle.rs"]
mod oracle;
#[path = "../../crates/sort/src/svg/tests/scribble.rs"]
mod scribble;

use std::time::Duration;

use brushplan::{Options, SortOptions, sort};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = bytes.iter();
    let mut below = |bound: usize| bytes.next().map_or(0, |&byte| usize::from(byte) % bound);
    let (layers, split) = (below(3) == 1, below(3) != 1);
    // A low canvas renders sooner.
    let before = scribble::scribble(10, &mut below);
    let options = SortOptions::new().layers(layers).split(split);
    let limits = Options::new().time_limit(Some(Duration::from_millis(5))).threads(1);
    let Ok(sorted) = sort(before.as_bytes(), &options, &limits) else { return };
    let gave_up = |note: String| note.contains("left as it is") || note.contains("no layers");
    let mut notes = sorted.notes().iter().map(ToString::to_string);
    assert!(sorted.before() == 0 || !notes.any(gave_up), "{before}");
    oracle::assert_faithful(&before, str::from_utf8(sorted.bytes()).unwrap(), layers);
});
