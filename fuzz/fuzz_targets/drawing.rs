//! Any bytes give an error, or a valid plan and a drawing that takes as many pick-ups as that.

#![no_main]

use std::time::Duration;

use brushplan::{Options, SortOptions, check, sort};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let options = SortOptions::new().layers(bytes.len().is_multiple_of(4));
    let limits = Options::new().time_limit(Some(Duration::ZERO)).threads(1);
    let Ok(sorted) = sort(bytes, &options, &limits) else { return };
    assert_eq!(check(sorted.problem(), sorted.plan()), Ok(()));
    assert!(sorted.plan().len() <= sorted.before());
    if sorted.bytes() != bytes {
        assert_eq!(sort(sorted.bytes(), &options, &limits).unwrap().before(), sorted.plan().len());
    }
});
