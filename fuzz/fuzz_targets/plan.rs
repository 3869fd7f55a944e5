//! Any bytes give an error, a rejection, or a plan that paints each task once.

#![no_main]

use std::sync::LazyLock;

use brushplan::{PlanFile, Problem, read_csv};

static PROBLEM: LazyLock<Problem> =
    LazyLock::new(|| read_csv(b"id,color,after,strictly_after\n1,a\n2,a,,1\n3,b,1").unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(file) = PlanFile::read(bytes) else { return };
    for plan in (0..=file.len()).filter_map(|index| file.replay(index, &PROBLEM).ok()) {
        assert_eq!(plan.pickups().map(|pickup| pickup.tasks().len()).sum::<usize>(), 3);
    }
});
