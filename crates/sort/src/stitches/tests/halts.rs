//! The halts of a machine with several needles, in the files that are written.

use brushplan_core::{FindingKind, Machine};

use super::*;
use crate::{Halt, HoopOptions, hoop};

/// One design of so many `threads`, each sewn once.
fn rainbow(threads: u8) -> Vec<(Rgb, Block)> {
    (0..threads).map(|it| ([it * 13, 250 - it * 13, it % 3 * 100], patch(0, 0, 40))).collect()
}

fn needles(count: usize) -> SortOptions {
    SortOptions::new().machine(Machine::new().slots(count))
}

fn halts(sorted: &Sorted) -> Vec<usize> {
    sorted.halts().iter().map(Halt::after_step).collect()
}

/// How many steps the file sews before each of its steps with no stitch.
fn stops_in_file(sorted: &Sorted, format: StitchFormat) -> Vec<usize> {
    let blocks = read_back(sorted, format).blocks;
    let sewn_before = |place: usize| blocks[..place].iter().filter(|it| !it.is_empty()).count();
    (0..blocks.len()).filter(|&place| blocks[place].is_empty()).map(sewn_before).collect()
}

fn lacks_stops(sorted: &Sorted) -> bool {
    sorted.notes().iter().any(|note| note.kind() == FindingKind::MissingStops)
}

#[test]
fn the_file_stops_at_each_halt_or_else_the_report_warns() {
    for format in StitchFormat::ALL {
        let files = [file(format, &rainbow(19))];
        let layout = HoopOptions::new(130.0, 180.0, format).copies(2);
        let hooped = hoop(&files, &layout, &needles(6), &Options::new()).unwrap();
        let alone = try_sort(&files[0], &needles(6)).unwrap();
        let can_stop = !matches!(format, StitchFormat::Vp3 | StitchFormat::Exp);
        assert_eq!(alone.bytes() == files[0].bytes, !can_stop, "{format:?}");
        for sorted in [hooped, alone] {
            let loads = sorted.halts().iter().map(|halt| halt.loads().len());
            assert_eq!((sorted.first_loads().len(), Vec::from_iter(loads)), (6, vec![6, 6, 1]));
            assert_eq!(halts(&sorted), [6, 12, 18]);
            assert!(has_note(&sorted, "3 halts to change cones, after steps 6, 12 and 18"));
            let expected = if can_stop { halts(&sorted) } else { Vec::new() };
            assert_eq!(stops_in_file(&sorted, format), expected, "{format:?}");
            assert_eq!(sorted.sheet().unwrap().extra_steps, expected, "{format:?}");
            assert_eq!(lacks_stops(&sorted), !can_stop, "{format:?}");
        }
    }
}

#[test]
fn cones_are_changed_where_the_machine_stops_for_fabric_anyway() {
    let mut blocks = rainbow(5);
    blocks[1].1 = outline(-100, -100, 300);
    let sorted = try_sort(&file(StitchFormat::Dst, &blocks), &needles(3)).unwrap();
    assert_eq!(halts(&sorted), [2]);
    assert_eq!(stops_in_file(&sorted, StitchFormat::Dst), sorted.fabric_stops());
}

#[test]
fn a_file_that_has_its_halts_stays_as_it_is() {
    let once = try_sort(&file(StitchFormat::Pes, &rainbow(9)), &needles(4)).unwrap();
    let twice = try_sort(&StitchFile::new("once.pes", once.bytes()), &needles(4)).unwrap();
    assert!(twice.bytes() == once.bytes() && !lacks_stops(&twice));
    assert_eq!([halts(&once), halts(&twice)], [[4, 8], [4, 8]]);
    assert_eq!(twice.sheet().unwrap().extra_steps, [4, 8]);
}

#[test]
fn enough_needles_or_only_one_take_no_halt() {
    let design = file(StitchFormat::Vp3, &rainbow(5));
    for count in [1, 5] {
        let sorted = try_sort(&design, &needles(count)).unwrap();
        assert!(sorted.halts().is_empty() && !lacks_stops(&sorted));
    }
}
