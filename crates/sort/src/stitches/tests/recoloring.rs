//! Designs in fewer threads, or in those of a palette.

use super::*;
use crate::Palette;

#[test]
fn the_written_file_has_the_new_threads() {
    let (orange, palette) = ([0xff, 0x66, 0], b"name,color\nCherry,#ff0000\nCoal,#000000\n");
    let blocks = [(RED, patch(0, 0, 40)), (BLACK, patch(100, 0, 40)), (orange, patch(200, 0, 40))];
    let options = SortOptions::new().palette(Palette::read(palette).unwrap());
    for format in [StitchFormat::Pes, StitchFormat::Dst, StitchFormat::Jef, StitchFormat::Vp3] {
        let sorted = try_sort(&file(format, &blocks), &options).unwrap();
        assert_eq!((sorted.before(), steps(&sorted)), (3, vec![vec![1, 3], vec![2]]));
        assert_eq!(
            sorted.problem().color_name(sorted.problem().colors().next().unwrap()),
            "Cherry"
        );
        let threads = read_back(&sorted, format).threads;
        assert_eq!(threads.iter().map(|thread| thread.rgb).collect::<Vec<_>>(), [RED, BLACK]);
    }
}

#[test]
fn one_thread_for_all_still_stops_for_fabric() {
    let blocks =
        [(RED, outline(0, 0, 300)), (BLUE, outline(20, 20, 260)), (GREEN, patch(100, 100, 40))];
    let sorted =
        try_sort(&file(StitchFormat::Vp3, &blocks), &SortOptions::new().colors(1)).unwrap();
    let written = read_back(&sorted, StitchFormat::Vp3);
    assert_eq!(written.blocks.len(), 3);
    assert!(written.threads.iter().all(|thread| thread.rgb == written.threads[0].rgb));
}

#[test]
fn no_stitch_is_skipped() {
    let file = file(StitchFormat::Pes, &[(RED, patch(0, 0, 40))]);
    let error = try_sort(&file, &SortOptions::new().skip(RED)).unwrap_err();
    assert!(error.to_string().contains("every stitch"), "{error}");
}
