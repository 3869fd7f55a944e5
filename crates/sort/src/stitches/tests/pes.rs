//! The versions of PES, and the places in which it names its threads.

use super::*;
use crate::stitches::thread::Record;

fn coded(code: &str, rgb: Rgb, index: u8) -> Thread {
    Thread {
        code: code.into(),
        record: Record::Pes { index, entry: Vec::new() },
        ..Thread::of_color(rgb)
    }
}

/// A patch for each thread, side by side.
fn pes(threads: &[Thread]) -> Vec<u8> {
    let blocks =
        (0..).zip(threads).map(|(number, thread)| (thread.clone(), patch(100 * number, 0, 20)));
    file_of(&design(StitchFormat::Pes, blocks.collect())).bytes
}

fn sort_bytes(bytes: &[u8]) -> Sorted {
    crate::sort(bytes, &SortOptions::new(), &Options::new().threads(1)).unwrap()
}

fn pec_offset(bytes: &[u8]) -> usize {
    u32::from_le_bytes(bytes[8..12].try_into().unwrap()) as usize
}

fn find(bytes: &[u8], wanted: &[u8]) -> usize {
    bytes.windows(wanted.len()).position(|at| at == wanted).unwrap()
}

/// Replaces some of the bytes before the PEC part.
fn splice(bytes: &mut Vec<u8>, range: std::ops::Range<usize>, new: &[u8]) {
    let offset = (pec_offset(bytes) + new.len() - range.len()) as u32;
    bytes.splice(range, new.iter().copied());
    bytes[8..12].copy_from_slice(&offset.to_le_bytes());
}

#[test]
fn true_colors_and_codes_keep_threads_of_one_index_apart() {
    let (a, other_color, other_code) =
        (coded("1", RED, 5), coded("1", [250, 0, 0], 5), coded("2", RED, 5));
    let sorted = sort_bytes(&pes(&[a.clone(), other_color, other_code, a]));
    assert_eq!(sorted.plan().len(), 3);
    assert!(!has_note(&sorted, "palette indexes"));
    let mut codes: Vec<_> = read_back(&sorted, StitchFormat::Pes)
        .threads
        .into_iter()
        .map(|thread| (thread.code, thread.rgb))
        .collect();
    codes.sort();
    assert_eq!(codes, [("1".into(), [250, 0, 0]), ("1".into(), RED), ("2".into(), RED)]);
}

#[test]
fn a_list_of_distinct_threads_is_read_through_the_editors_table() {
    let (a, b) = (coded("a", RED, 5), coded("b", RED, 5));
    let mut bytes = pes(&[a.clone(), coded("c", BLUE, 2), b, coded("c", BLUE, 2), a]);
    // The table's last two entries, which the sewing order follows.
    let table = pec_offset(&bytes) - 5 * 8 - 8 - 2 * 4;
    (bytes[table + 2], bytes[table + 6]) = (1, 0);
    let (list, entry_bytes) = (find(&bytes, b"\x05\0\x01a"), 13);
    bytes[list] = 3;
    splice(&mut bytes, list + 2 + 3 * entry_bytes..list + 2 + 5 * entry_bytes, &[]);
    assert_eq!(sort_bytes(&bytes).plan().len(), 3);

    // Without the table, no two blocks that may be `a` or `b` are taken as one thread.
    let object = find(&bytes, b"CEmbOne");
    bytes[object..][..7].copy_from_slice(b"CEmbArc");
    let sorted = sort_bytes(&bytes);
    assert!(sorted.plan().len() == 4 && has_note(&sorted, "editable shapes"));
}

#[test]
fn true_colors_that_are_written_backward_are_put_right() {
    let mut bytes = pes(&[coded("", RED, 5), coded("", [0, 0, 255], 2), coded("", RED, 5)]);
    let end = bytes.len() - 2;
    bytes[end - 9..end].chunks_mut(3).for_each(<[u8]>::reverse);
    let (read, _) = StitchFormat::Pes.read(&bytes).unwrap();
    assert_eq!([read.threads[0].rgb, read.threads[1].rgb], [RED, [0, 0, 255]]);
}

#[test]
fn version_1_stays_version_1_and_says_that_it_has_only_indexes() {
    let indexed = |index| Thread { record: Record::PesIndex(index), ..Thread::default() };
    let sorted = sort_bytes(&pes(&[indexed(5), indexed(2), indexed(5)]));
    assert!(sorted.bytes().starts_with(b"#PES0001") && has_note(&sorted, "only palette indexes"));
    let pec = &sorted.bytes()[pec_offset(sorted.bytes())..];
    assert!([[1, 5, 2, b' '], [1, 2, 5, b' ']].contains(&pec[48..52].try_into().unwrap()));

    // A thumbnail for the design and for each block. Inside their frames, the first is the sum.
    let thumbnails = &pec[512 + usize::from(u16::from_le_bytes([pec[514], pec[515]]))..];
    let [whole, first, second] = thumbnails.as_chunks::<228>().0 else {
        panic!("{} bytes", thumbnails.len())
    };
    assert!((0..228).all(|byte| whole[byte] == first[byte] | second[byte]));
    assert!(whole != first && whole != second);
}

#[test]
fn a_later_version_becomes_version_6_and_says_so() {
    let mut bytes = pes(&[coded("a", RED, 5), coded("b", BLUE, 2), coded("a", RED, 5)]);
    bytes[4..8].copy_from_slice(b"0110");
    splice(&mut bytes, 16..17, b"\x04rose");
    splice(&mut bytes, 30..30, b"settings of an unknown length");
    let sorted = sort_bytes(&bytes);
    assert!(
        sorted.bytes().starts_with(b"#PES0060") && sorted.bytes()[16..].starts_with(b"\x04rose")
    );
    assert!(has_note(&sorted, "version 11 was written as version 6"));
    assert!(read_back(&sorted, StitchFormat::Pes).threads.iter().any(|thread| thread.code == "b"));
}

#[test]
fn more_changes_than_pes_holds_are_refused() {
    let blocks = (0..257).map(|number| (Thread::of_color([RED, BLUE][number % 2]), patch(0, 0, 4)));
    let (design, header) = design(StitchFormat::Pes, blocks.collect());
    let error = header.write(&design, &mut Vec::new()).unwrap_err();
    assert!(error.to_string().contains("at most 255 thread changes, and this needs 256"));
}
