//! The readers and writers.

use fastrand::Rng;

use super::*;
use crate::stitches::compare::{Expected, added_trims};

/// Stitches of every length, jumps with and without trims, and stops within one thread.
fn random_blocks(rng: &mut Rng) -> Vec<(Rgb, Block)> {
    let block = |_| {
        let mut here = Point::new(rng.i32(-3000..3000), rng.i32(-3000..3000));
        let mut steps = vec![Step::new(Action::Jump, here), Step::new(Action::Stitch, here)];
        for _ in 0..rng.u32(0..25) {
            let mut go = |action, rng: &mut Rng| {
                let reach = [0, 3, 64, 128, 128, 2100][rng.u32(0..6) as usize]
                    * i32::from(action != Action::Trim);
                here = here + Point::new(rng.i32(-reach..=reach), rng.i32(-reach..=reach));
                steps.push(Step::new(action, here));
            };
            if rng.u32(0..6) == 0 {
                go(Action::Trim, rng);
            }
            (0..rng.i32(-6..4)).for_each(|_| go(Action::Jump, rng));
            go(Action::Stitch, rng);
        }
        (
            [RED, BLUE, GREEN][rng.u32(0..3) as usize],
            Block { steps, ends_with_trim: rng.bool(), ..Block::default() },
        )
    };
    (0..4).map(block).collect()
}

fn needle_points(design: &Design) -> Vec<(Rgb, Vec<Point>)> {
    let blocks = design.threads.iter().zip(&design.blocks);
    blocks.map(|(thread, block)| (thread.rgb, block.stitches().collect())).collect()
}

#[test]
fn every_stitch_and_trim_lasts_through_every_pair_of_formats() {
    for seed in 0..40 {
        let blocks = random_blocks(&mut Rng::with_seed(seed));
        let expected: Vec<_> = blocks
            .iter()
            .map(|(rgb, block)| (*rgb, block.stitches().collect::<Vec<_>>()))
            .collect();
        for first in StitchFormat::ALL {
            let (read, header) = file(first, &blocks).read(false).unwrap();
            assert_eq!(needle_points(&read), expected, "seed {seed}, {first:?}");
            assert_eq!(
                super::read(&file_of(&(read.clone(), header)))
                    .blocks
                    .iter()
                    .map(|block| &block.steps)
                    .collect::<Vec<_>>(),
                read.blocks.iter().map(|block| &block.steps).collect::<Vec<_>>(),
                "seed {seed}, {first:?} again"
            );
            for second in StitchFormat::ALL {
                let converted =
                    design(second, read.threads.iter().cloned().zip(read.blocks.clone()).collect());
                let converted = super::read(&file_of(&converted));
                assert_eq!(
                    needle_points(&converted),
                    expected,
                    "seed {seed}, {first:?} to {second:?}"
                );
                let wanted = converted.threads.iter().zip(&read.blocks);
                let wanted: Vec<_> = wanted
                    .map(|(thread, block)| Expected { thread, blocks: vec![block] })
                    .collect();
                assert_eq!(
                    added_trims(&wanted, &converted).err(),
                    None,
                    "seed {seed}, {first:?} to {second:?}"
                );
            }
        }
    }
}

#[test]
fn the_comparison_finds_each_kind_of_fault() {
    let (good, _) = design(
        StitchFormat::Exp,
        vec![(Thread::of_color(RED), block(&[square(0, 0, 20), square(50, 0, 20)]))],
    );
    let expected = [Expected { thread: &good.threads[0], blocks: vec![&good.blocks[0]] }];
    let fault = |spoil: fn(&mut Design)| {
        let mut spoiled = good.clone();
        spoil(&mut spoiled);
        added_trims(&expected, &spoiled).err().unwrap_or_default()
    };
    assert_eq!(fault(|_| ()), "");
    assert!(fault(|design| design.threads[0].rgb = BLUE).contains("another color"));
    assert!(fault(|design| design.blocks[0].steps[2].to.x += 1).contains("another place"));
    assert!(fault(|design| _ = design.blocks[0].steps.pop()).contains("lost stitches"));
    assert!(fault(|design| design.blocks[0].append(&patch(0, 0, 4))).contains("gained"));
    assert!(
        fault(|design| design.blocks[0].steps.retain(|step| step.action != Action::Trim))
            .contains("lost a trim")
    );
    assert!(
        fault(|design| design.blocks[0].steps.insert(2, Step::new(Action::Trim, Point::ORIGIN)))
            .contains("middle")
    );
    assert!(fault(|design| design.blocks.push(patch(0, 0, 4))).contains("2 blocks"));
}

fn dst(records: &[[u8; 3]]) -> Vec<u8> {
    [&[b' '; 512], records.as_flattened(), &[0, 0, 0xf3]].concat()
}

fn lines(format: StitchFormat, bytes: &[u8]) -> Vec<Vec<Vec<(i32, i32)>>> {
    let pairs = |line: Vec<Point>| line.into_iter().map(|point| (point.x, point.y)).collect();
    let blocks = format.read(bytes).unwrap().0.blocks;
    blocks.iter().map(|block| block.lines().into_iter().map(pairs).collect()).collect()
}

#[test]
fn records_mean_what_their_descriptions_say() {
    // +1 along x; +81 + 3 up; two jumps of -9 and a stitch; three jumps of +27, which trim; a stop.
    let (left, right) = ([0x08, 0, 0x83], [0, 0x04, 0x83]);
    let records = [
        [1, 0, 3],
        [0, 0x80, 0x23],
        left,
        left,
        [0, 0, 3],
        right,
        right,
        right,
        [0, 0, 3],
        [0, 0, 0xc3],
        [0x40, 0, 3],
    ];
    let expected =
        [vec![vec![(1, 0), (1, -84), (-17, -84)], vec![(64, -84)]], vec![vec![(64, -83)]]];
    assert_eq!(lines(StitchFormat::Dst, &dst(&records)), expected);

    // A jump of 12.7 mm leaves thread, but two that make 12.8 mm do not, nor does one after a trim.
    let exp = b"\x01\x02\x80\x04\x7f\0\0\0\x80\x04\x40\0\x80\x04\x40\0\0\0\x80\x80\x07\0\x80\x04\x01\0\0\xff";
    assert_eq!(
        lines(StitchFormat::Exp, exp),
        [[vec![(1, -2), (128, -2)], vec![(256, -2)], vec![(257, -1)]]]
    );
}

#[test]
fn a_dst_header_follows_the_new_order() {
    let mut file = file(
        StitchFormat::Dst,
        &[(RED, patch(-30, -20, 12)), (BLUE, patch(100, 0, 12)), (RED, patch(200, 50, 12))],
    );
    let header = b"LA:rose            \rST:      1\rCO:  9\rAU:a shop\rTC:#ff0000,Red,1\rTC:#0000ff,Blue,2\rTC:#ff0000,Red,1\r\x1a";
    file.bytes[..header.len()].copy_from_slice(header);
    let sorted = sort(&StitchFile::new("rose.dst", file.bytes));
    let (first, last, end) = match steps(&sorted)[0][0] {
        1 => ("#ff0000,Red,1", "#0000ff,Blue,2", "AX:+  100\rAY:-   12"),
        _ => ("#0000ff,Blue,2", "#ff0000,Red,1", "AX:+  200\rAY:-   62"),
    };
    let records = (sorted.bytes().len() - 512) / 3;
    let expected = format!(
        "LA:rose            \rST:{records:7}\rCO:  1\r+X:  212\r-X:   30\r+Y:   20\r-Y:   62\r{end}\rAU:a shop\rTC:{first}\rTC:{last}\r\x1a "
    );
    assert_eq!(String::from_utf8_lossy(&sorted.bytes()[..expected.len()]), expected);
}

#[test]
fn a_stop_within_one_thread_has_another_index_in_jef() {
    let blocks = [0, 1, 2].map(|number| (RED, patch(30 * number, 0, 20)));
    let bytes = file(StitchFormat::Jef, &blocks).bytes;
    assert_eq!([bytes[116], bytes[120], bytes[124]], [10, 0, 10]);
    let number =
        |offset: usize| u32::from_le_bytes(bytes[offset..][..4].try_into().unwrap()) as usize;
    assert_eq!([number(0), number(24), number(28)], [140, 3, (bytes.len() - 140) / 2]);
    let mut notes = Vec::new();
    let (design, header) = StitchFormat::Jef.read(&bytes).unwrap();
    header.write(&design, &mut notes).unwrap();
    assert!(notes[0].contains("may show another color"));
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let blocks = [(RED, patch(0, 0, 8)), (BLUE, patch(300, 0, 8))];
    for format in [StitchFormat::Pes, StitchFormat::Dst, StitchFormat::Jef, StitchFormat::Vp3] {
        let bytes = file(format, &blocks).bytes;
        let read: Vec<usize> = (0..bytes.len())
            .filter(|&length| format.read(&bytes[..length]).is_ok())
            .map(|length| bytes.len() - length)
            .collect();
        // What may be missing holds nothing, or in PES nothing that the header does not.
        let harmless: &[usize] = match format {
            StitchFormat::Pes => &[128 + 2 * 147 + 2, 2, 1],
            StitchFormat::Dst => &[1],
            _ => &[],
        };
        assert_eq!(read, harmless, "{format:?}");
        assert!(
            format.read(&bytes[..bytes.len() / 2]).unwrap_err().to_string().contains("cut short")
        );
    }
    assert!(refusal(&StitchFile::new("a.exp", b"\x01\x01\x80\x04")).contains("cut short"));
}

#[test]
fn a_damaged_file_is_refused_or_sorted_but_never_fails_its_comparison() {
    let (mut rng, mut refused) = (Rng::with_seed(1), 0);
    let blocks = [(RED, patch(0, 0, 8)), (BLUE, patch(300, 0, 8)), (RED, patch(600, 0, 8))];
    for whole in StitchFormat::ALL.map(|format| file(format, &blocks)) {
        for _ in 0..150 {
            let mut file = whole.clone();
            for _ in 0..4 {
                let place = rng.u32(0..file.bytes.len() as u32) as usize;
                file.bytes[place] = [0, 0x80, 0xff, rng.u8(..)][rng.u32(0..4) as usize];
            }
            let result = try_sort(&file, &SortOptions::new());
            assert!(!matches!(result, Err(DrawingError::Internal { .. })), "{result:?}");
            refused += usize::from(result.is_err());
        }
    }
    assert!((100..650).contains(&refused), "{refused}");
}

#[test]
fn a_design_past_a_limit_is_refused() {
    let exp = |bytes: Vec<u8>| refusal(&StitchFile::new("a.exp", bytes));
    assert!(exp([100, 0].repeat(301)).contains("3 m"));
    assert!(exp([1, 0, 0x80, 1, 0, 0].repeat(10_001)).contains("10,000 blocks"));
    assert!(exp(vec![0; (64 << 20) + 2]).contains("64 MiB"));
    assert!(exp(vec![0x80, 4, 1, 1]).contains("no stitches"));
}

#[test]
fn every_kind_of_sidecar_follows_the_order() {
    let blocks = [
        (RED, patch(0, 0, 20)),
        (BLUE, patch(10, 0, 60)),
        (GREEN, patch(200, 0, 20)),
        (BLUE, patch(210, 0, 20)),
    ];
    let bare = StitchFile::new("a.exp", file(StitchFormat::Exp, &blocks).bytes);
    assert_eq!(bare.sidecar_names(), ["a.edr", "a.inf", "a.rgb", "a.col"]);
    assert!(matches!(
        try_sort(&bare, &SortOptions::new()),
        Err(DrawingError::NeedsThreads { blocks: 4, .. })
    ));
    let threads = blocks.map(|block| Thread::of_color(block.0));
    for kind in SidecarFormat::ALL {
        let name = format!("A.{}", kind.extension().to_uppercase());
        let sorted = sort(&bare.clone().sidecar(&name, kind.write(&threads)));
        assert_eq!(sorted.sidecar().unwrap().0, kind.extension());
        let colors: Vec<Rgb> =
            read_back(&sorted, StitchFormat::Exp).threads.iter().map(|thread| thread.rgb).collect();
        assert!(colors == [RED, GREEN, BLUE] || colors == [GREEN, RED, BLUE], "{colors:?}");
        assert!(
            refusal(&bare.clone().sidecar(&name, kind.write(&threads[..3])))
                .contains("has 3 colors, but the design has 4 blocks")
        );
    }
    let coded = sort(&bare.sidecar("a.col", "4\n7,255,0,0\n8,0,0,9\n7,255,0,0\n9,0,0,9\n"));
    assert_eq!(coded.sidecar().unwrap().1, b"3\r\n7,255,0,0\r\n8,0,0,9\r\n9,0,0,9\r\n");
}

#[test]
fn a_thread_list_takes_colors_and_names() {
    let blocks = [0, 1, 2, 3].map(|number| (RED, patch(100 * number, 0, 20)));
    let bare = StitchFile::new("a.dst", file(StitchFormat::Dst, &blocks).bytes);
    for list in [
        "red, blue, #F00, rgb(0, 0, 255)",
        "1147\r\nsky=#00f\r\n1147\r\nSky\r\n",
        "ff0000;x;Red;X,",
    ] {
        let sorted = sort(&bare.clone().thread_list(list));
        assert_eq!(sorted.plan().len(), 2, "{list}");
        let threads = read_back(&sorted, StitchFormat::Dst).threads;
        assert_ne!(threads[0].rgb, threads[1].rgb);
    }
    for (list, words) in [
        ("a,,b,c", "thread 2 of"),
        ("a,b,#12,c", "\"#12\""),
        ("a=red,b,a=blue,c", "second color"),
        ("a,b", "has 2 colors"),
    ] {
        assert!(refusal(&bare.clone().thread_list(list)).contains(words), "{list}");
    }
}

#[test]
fn a_design_with_sequins_stays_as_it_is() {
    let (mode, stitch, stop) = ([0, 0, 0x43], [0, 0, 0x07], [0, 0, 0xc3]);
    let bytes = dst(&[stitch, stop, mode, [1, 0, 0x83], stitch, mode, stop, stitch]);
    let sorted = sort(&StitchFile::new("a.dst", &bytes[..]).thread_list("red,blue,red"));
    assert!(sorted.bytes() == bytes && has_note(&sorted, "sequins") && !sorted.is_optimal());
}

/// Ink/Stitch's reader goes on from the last stitch if a block starts where x or y is 0.
#[test]
fn no_block_of_a_vp3_file_starts_on_an_axis() {
    let blocks = [(-200, -200), (0, -100), (-100, 0), (200, 200)];
    let blocks = blocks.map(|(x, y)| ([x as u8, y as u8, 0], block(&[vec![Point::new(x, y); 2]])));
    let file = file(StitchFormat::Vp3, &blocks);
    // The design's center is the origin, and a block's chunk begins with its tag, length and start.
    let chunks = file.bytes.windows(15).filter(|chunk| chunk.starts_with(&[0, 5, 0, 0, 0, 0]));
    let number = |bytes: &[u8]| i32::from_be_bytes(bytes.try_into().unwrap());
    let starts = Vec::from_iter(chunks.map(|it| [number(&it[7..11]), number(&it[11..])]));
    assert_eq!(starts, [[-20_000, 20_000], [1, 10_000], [-10_000, 1], [20_000, -20_000]]);
    assert_eq!(read(&file).blocks[1].start(), Point::new(0, -100));
}
