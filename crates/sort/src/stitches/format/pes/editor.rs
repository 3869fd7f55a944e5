//! The copy of the stitches that Brother's editor reads.
//!
//! It is written as one object, `CEmbOne`, which holds a list of segments, `CSewSeg`. A segment is
//! a run of stitches or one jump, and a table says at which segments the thread changes. Places
//! are relative to the design's bottom left corner.

use super::{WITH_DESCRIPTIONS, WITH_TRUE_COLORS};
use crate::stitches::design::{Block, Design, Extent, Point};
use crate::stitches::format::cursor::{Cursor, write_words};
use crate::stitches::thread::Thread;

/// What stands before the length and name of a kind of object, the first time that it is used.
const NEW_CLASS: &[u8] = b"\xff\xff\0\0";
const STITCH_OBJECT: &[u8] = b"\xff\xff\0\0\x07\0CEmbOne";
const SEGMENT_LIST: &[u8] = b"\xff\xff\0\0\x07\0CSewSeg";
/// What stands before every segment but the first.
const NEXT_SEGMENT: u16 = 0x8003;
/// From the end of the object's name to its count of segments.
const PLACEMENT_BYTES: usize = 58;
const PAGE_CENTER: Point = Point::new(1000, 1000);
/// Readers may take a segment's count of points as signed.
const LONGEST_SEGMENT: usize = i16::MAX as usize;

struct Segment {
    is_jump: bool,
    /// A chart index, or from version 5 a place in the list of threads.
    thread: u16,
    points: Vec<Point>,
}

/// Whether `bytes` begins with the count of objects and the first of them, or with none at all.
pub(super) fn begins_objects(bytes: &[u8]) -> bool {
    let is_first_object = bytes.get(2..6) == Some(NEW_CLASS) && bytes.get(7..9) == Some(b"\0C");
    is_first_object || (2..=16).contains(&bytes.len()) && bytes.iter().all(|&byte| byte == 0)
}

/// Where the count of objects is, if the first of them is a shape or stitches.
pub(super) fn find_objects(bytes: &[u8]) -> Option<usize> {
    let first =
        bytes.windows(7).position(|at| at.starts_with(NEW_CLASS) && at.ends_with(b"\0C"))?;
    first.checked_sub(2).filter(|_| bytes[first + 6..].starts_with(b"CEmb"))
}

pub(super) fn has_shapes(bytes: &[u8]) -> bool {
    let is_shape = |at: &[u8]| {
        at.starts_with(NEW_CLASS) && at[5..].starts_with(b"\0CEmb") && at != STITCH_OBJECT
    };
    bytes.windows(STITCH_OBJECT.len()).any(is_shape)
}

/// The move from the first needle point to the second, if there are segments of stitches.
pub(super) fn first_stitch(bytes: &[u8]) -> Option<Point> {
    let list = bytes.windows(SEGMENT_LIST.len()).position(|at| at == SEGMENT_LIST)?;
    let mut cursor = Cursor::new(bytes, list + SEGMENT_LIST.len(), "segments");
    loop {
        let Segment { is_jump, points, .. } = read_segment(&mut cursor)?;
        if !is_jump {
            return Some(*points.get(1).or(points.first())? - points[0]);
        }
        if cursor.u16_le().ok()? != NEXT_SEGMENT {
            return None;
        }
    }
}

fn read_segment(cursor: &mut Cursor) -> Option<Segment> {
    let mut number = || cursor.u16_le().ok();
    let is_jump = number()? != 0;
    let thread = number()?;
    let length = number()?;
    let point =
        |_| Some(Point::new(number()?.cast_signed().into(), number()?.cast_signed().into()));
    Some(Segment { is_jump, thread, points: (0..length).map(point).collect::<Option<_>>()? })
}

/// The thread at each change, if the file has a single object, of plain stitches.
pub(super) fn thread_changes(bytes: &[u8]) -> Option<Vec<u16>> {
    let start = bytes.windows(STITCH_OBJECT.len()).position(|at| at == STITCH_OBJECT)?;
    let (_, changes) = read(&bytes[start.checked_sub(2)?..])?;
    Some(changes.into_iter().map(|[_, thread]| thread).collect())
}

/// The segments and the table of changes of a single object.
fn read(objects: &[u8]) -> Option<(Vec<Segment>, Vec<[u16; 2]>)> {
    let placed = objects.strip_prefix(&[1, 0])?.strip_prefix(STITCH_OBJECT)?;
    let (&count, rest) = placed.get(PLACEMENT_BYTES..)?.split_first_chunk()?;
    let mut cursor = Cursor::new(rest.strip_prefix(SEGMENT_LIST)?, 0, "segments");
    let mut segments = Vec::new();
    for place in 0..u16::from_le_bytes(count) {
        if place > 0 && cursor.u16_le().ok()? != NEXT_SEGMENT {
            return None;
        }
        segments.push(read_segment(&mut cursor)?);
    }
    let mut number = || cursor.u16_le().ok();
    let changes = (0..number()?).map(|_| Some([number()?, number()?])).collect::<Option<_>>()?;
    Some((segments, changes))
}

fn thread_number(design: &Design, block: usize, version: u16) -> u16 {
    if version >= WITH_TRUE_COLORS { block as u16 } else { index_of(&design.threads[block]).into() }
}

/// The blocks that have stitches, with their places. An editor has no use for a bare stop.
fn sewn_blocks(design: &Design) -> impl Iterator<Item = (usize, &Block)> {
    design.blocks.iter().enumerate().filter(|(_, block)| !block.is_empty())
}

/// The segments, and for each block its first segment and its thread.
fn segments(design: &Design, version: u16) -> (Vec<Segment>, Vec<[u16; 2]>) {
    let (mut segments, mut changes) = (Vec::<Segment>::new(), Vec::new());
    let mut here = None;
    for (number, block) in sewn_blocks(design) {
        let thread = thread_number(design, number, version);
        changes.push([segments.len() as u16, thread]);
        for arrival in block.arrivals() {
            let to = arrival.stitch.to;
            if arrival.is_cut || arrival.landing.is_some() {
                let jump = |from| Segment { is_jump: true, thread, points: vec![from, to] };
                segments.extend(here.map(jump));
                segments.push(Segment { is_jump: false, thread, points: Vec::new() });
            } else if segments.last().is_some_and(|last| last.points.len() == LONGEST_SEGMENT) {
                segments.push(Segment { is_jump: false, thread, points: Vec::new() });
            }
            segments.last_mut().expect("a block begins with a jump").points.push(to);
            here = Some(to);
        }
    }
    (segments, changes)
}

/// Writes the objects. If there are too many segments to count, writes none and returns false.
pub(super) fn write(out: &mut Vec<u8>, design: &Design, version: u16) -> bool {
    let (segments, changes) = segments(design, version);
    let Ok(count) = u16::try_from(segments.len()) else {
        out.extend([0; 6]);
        return false;
    };
    let extent = Extent::of(segments.iter().flat_map(|segment| segment.points.iter().copied()));
    let (corner, size) = (Point::new(extent.min.x, extent.max.y), extent.size());
    let [min, max] = [extent.min, extent.max].map(|point| point - extent.center() + PAGE_CENTER);

    write_words(out, &[1]);
    out.extend(STITCH_OBJECT);
    write_words(out, [[min.x, min.y, max.x, max.y]; 2].as_flattened());
    let transform = [1.0, 0.0, 0.0, 1.0, min.x as f32, max.y as f32];
    out.extend(transform.into_iter().flat_map(f32::to_le_bytes));
    write_words(out, &[1, 0, 0, size.x, size.y, 0, 0, 0, 0, count.into()]);
    out.extend(SEGMENT_LIST);
    for (place, Segment { is_jump, thread, points }) in segments.into_iter().enumerate() {
        if place > 0 {
            write_words(out, &[NEXT_SEGMENT.into()]);
        }
        write_words(out, &[is_jump.into(), thread.into(), points.len() as i32]);
        for point in points {
            write_words(out, &[point.x - corner.x, point.y - corner.y]);
        }
    }
    write_words(out, &[changes.len() as i32]);
    out.extend(changes.as_flattened().iter().flat_map(|number| number.to_le_bytes()));
    out.extend(&[0; 8][..if version >= WITH_DESCRIPTIONS { 8 } else { 4 }]);
    if version >= WITH_TRUE_COLORS {
        // The sewing order: for each block, its object and its place in that.
        let order = (0..changes.len() as u32).flat_map(|block| [0, block]);
        out.extend(order.flat_map(u32::to_le_bytes));
    }
    true
}

/// Whether the written `objects` hold each block's stitches, in order and in its thread.
pub(super) fn agrees(objects: &[u8], design: &Design, version: u16) -> bool {
    let Some((segments, changes)) = read(objects) else { return false };
    let Some(&first) = segments.first().and_then(|it| it.points.first()) else { return false };
    let shift = design.blocks[0].start() - first;
    let agrees = |(place, (number, block)): (usize, (usize, &Block))| {
        let [start, thread] = changes[place];
        let end = changes.get(place + 1).map_or(segments.len(), |next| next[0].into());
        let sewn =
            segments[start.into()..end].iter().filter(|it| !it.is_jump && it.thread == thread);
        let points = sewn.flat_map(|segment| &segment.points).map(|&point| point + shift);
        thread == thread_number(design, number, version) && points.eq(block.stitches())
    };
    changes.len() == sewn_blocks(design).count() && sewn_blocks(design).enumerate().all(agrees)
}

pub(super) fn index_of(thread: &Thread) -> u8 {
    thread.record.pes_index().expect("threads are fitted to the chart before they are written")
}
