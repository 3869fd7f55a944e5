//! Which thread each block of a PES file has.
//!
//! Up to three places speak of it. The PEC part has a chart index for each block, which two
//! threads may share. From version 5, the end of the file has each block's true color, and the
//! header lists threads with their codes: either one for each block, or each distinct one once.

use super::editor::index_of;
use super::{LATEST_DESCRIBED, WITH_DESCRIPTIONS, WITH_TRUE_COLORS, editor};
use crate::artwork::palette::Shade;
use crate::stitches::error::{Result, cut_short};
use crate::stitches::thread::chart::BROTHER;
use crate::stitches::thread::{Record, Thread};

/// The repeated count and indexes are padded to this.
const TABLE_BYTES: usize = 128;
/// A picture of 48 × 24 pixels.
const CAPTION_BYTES: usize = 144;

/// A block's true color and caption.
type Shown<'a> = ([u8; 3], &'a [u8]);

pub(super) fn read(
    version: u16,
    indexes: &[u8],
    tail: &[u8],
    list: &[Thread],
    editor_part: &[u8],
) -> Result<Vec<Thread>> {
    let mut shown = read_tail(version, indexes, tail)?;
    // pystitch and its forerunner write these colors as blue, green, red.
    let follows_list = |color: fn([u8; 3]) -> [u8; 3]| {
        list.len() >= indexes.len()
            && shown.iter().zip(list).all(|(shown, listed)| color(shown.0) == listed.rgb)
    };
    let is_backward = if list.is_empty() {
        is_backward_by_indexes(&shown, indexes)
    } else {
        !follows_list(|rgb| rgb) && follows_list(|[red, green, blue]| [blue, green, red])
    };
    if is_backward {
        shown.iter_mut().for_each(|shown| shown.0.reverse());
    }
    let agrees = |places: &Vec<usize>| {
        let has_color = |(block, &place): (usize, &usize)| {
            list.get(place)
                .is_some_and(|listed| shown.get(block).is_none_or(|shown| shown.0 == listed.rgb))
        };
        places.len() == indexes.len() && places.iter().enumerate().all(has_color)
    };
    let by_editor =
        || Some(editor::thread_changes(editor_part)?.into_iter().map(usize::from).collect());
    let places = (Some(Vec::from_iter(0..indexes.len())).filter(agrees))
        .or_else(|| by_editor().filter(agrees))
        .or_else(|| by_first_use(indexes, list.len()).filter(|_| shown.is_empty()));

    let thread = |(block, &index): (usize, &u8)| {
        let mut thread = match (&places, shown.get(block)) {
            (Some(places), _) => list[places[block]].clone(),
            (None, Some(&(rgb, _))) => by_color(rgb, list, block, index),
            (None, None) => {
                Thread { record: Record::PesIndex(index), ..BROTHER.thread(index.into()) }
            }
        };
        if let Record::Pes { index: own, .. } = &mut thread.record {
            *own = index;
        }
        thread.caption = shown.get(block).map(|shown| shown.1.to_vec()).unwrap_or_default();
        thread
    };
    Ok(indexes.iter().enumerate().map(thread).collect())
}

/// Whether the true colors are much nearer to those of their indexes when read as blue, green, red.
fn is_backward_by_indexes(shown: &[Shown], indexes: &[u8]) -> bool {
    let mut forward = 0.0;
    let mut backward = 0.0;
    for (&([red, green, blue], _), &index) in shown.iter().zip(indexes) {
        let of_index = Shade::of(BROTHER.thread(index.into()).rgb);
        forward += of_index.distance(Shade::of([red, green, blue]));
        backward += of_index.distance(Shade::of([blue, green, red]));
    }
    2.0 * backward < forward
}

/// Gives nothing if the file has no true colors after its thumbnails.
fn read_tail<'a>(version: u16, indexes: &[u8], tail: &'a [u8]) -> Result<Vec<Shown<'a>>> {
    let table = [&[(indexes.len() - 1) as u8], indexes].concat();
    let repeats_table = !tail.is_empty() && tail.iter().zip(&table).all(|(a, b)| a == b);
    if version < WITH_DESCRIPTIONS || !repeats_table {
        return Ok(Vec::new());
    }
    let missing = || cut_short("table of colors");
    let rest = tail.get(table.len().max(TABLE_BYTES)..).ok_or_else(missing)?;
    if version < WITH_TRUE_COLORS {
        return Ok(Vec::new());
    }
    let (captions, rest) =
        rest.split_at_checked(CAPTION_BYTES * indexes.len()).ok_or_else(missing)?;
    let (colors, _) = rest.get(..3 * indexes.len()).ok_or_else(missing)?.as_chunks();
    Ok(colors.iter().copied().zip(captions.chunks(CAPTION_BYTES)).collect())
}

/// Each block's place in the list, if the list has one thread for each distinct index.
fn by_first_use(indexes: &[u8], listed: usize) -> Option<Vec<usize>> {
    let mut distinct = Vec::new();
    let place = |index| {
        distinct.iter().position(|&known| known == index).unwrap_or_else(|| {
            distinct.push(index);
            distinct.len() - 1
        })
    };
    let places = indexes.iter().map(place).collect();
    (distinct.len() == listed).then_some(places)
}

fn by_color(rgb: [u8; 3], list: &[Thread], block: usize, index: u8) -> Thread {
    let mut listed = list.iter().filter(|listed| listed.rgb == rgb);
    let name = BROTHER.name_of(rgb).unwrap_or_default().to_owned();
    let record = match listed.next() {
        Some(first) if listed.all(|other| other.identity() == first.identity()) => {
            return first.clone();
        }
        Some(_) => Record::PesUncertain { index, block },
        None => Record::Pes { index, entry: Vec::new() },
    };
    Thread { name, record, ..Thread::of_color(rgb) }
}

/// Gives every thread a chart index. If a true color got that of another thread, says so.
pub fn fit(threads: &mut [Thread]) -> Option<String> {
    let own =
        |thread: &Thread| thread.record.pes_index().or(thread.applique_index()).map(u32::from);
    let indexes = BROTHER.indexes(threads, own);
    let mut is_inexact = false;
    for (thread, index) in threads.iter_mut().zip(indexes) {
        if thread.record.pes_index().is_none() {
            let is_exact = BROTHER.thread(index).rgb == thread.rgb
                || BROTHER.index_by_code(thread) == Some(index);
            is_inexact |= !is_exact && !thread.is_held();
            thread.record = Record::Pes { index: index as u8, entry: Vec::new() };
        }
    }
    let note = "the machine's screen shows each thread matched to the fixed palette of PES; the \
                file also holds the true colors";
    is_inexact.then(|| note.to_owned())
}

pub(super) fn write_tail(out: &mut Vec<u8>, threads: &[Thread], version: u16) {
    if version >= WITH_DESCRIPTIONS {
        let start = out.len();
        out.push((threads.len() - 1) as u8);
        out.extend(threads.iter().map(index_of));
        out.resize(out.len().max(start + TABLE_BYTES), b' ');
    }
    if version >= WITH_TRUE_COLORS {
        for thread in threads {
            let end = out.len() + CAPTION_BYTES;
            out.extend(&thread.caption);
            out.resize(end, 0);
        }
        out.extend(threads.iter().flat_map(|thread| thread.rgb));
    }
    if version >= LATEST_DESCRIBED {
        out.extend([0, 0]);
    }
}
