//! What a PES file holds before its objects: descriptions, page settings and the list of threads.
//!
//! The settings differ in every version, and may hold patterns of unknown length. So they are kept
//! as bytes, and the list of threads is found by its own shape.

use super::{
    FIRST_VERSION, LATEST_DESCRIBED, PREAMBLE_BYTES, WITH_DESCRIPTIONS, WITH_TRUE_COLORS, editor,
};
use crate::stitches::design::Point;
use crate::stitches::format::cursor::{clipped, text, write_words};
use crate::stitches::thread::chart::BROTHER;
use crate::stitches::thread::{Record, Thread};

/// Name, category, author, keywords and comments.
const DESCRIPTIONS: usize = 5;
/// The kind of a thread that is in none of Brother's own catalogs.
const OTHER_CATALOG: u32 = 0x0a;
const MOST_LISTED: usize = 512;

#[derive(Clone, Debug)]
pub(super) struct Page {
    /// Of the file that was read. A new file has none.
    version: Option<u16>,
    /// All from the preamble to the list of threads or the objects, if that was found.
    settings: Option<Vec<u8>>,
    /// The descriptions with their lengths, for a header that has to be made anew.
    descriptions: Vec<u8>,
    hoop: Point,
}

impl Page {
    pub fn new(hoop: Point) -> Self {
        Self { version: None, settings: None, descriptions: vec![0; DESCRIPTIONS], hoop }
    }

    /// The file's own version, if its header can be written again and can hold the `threads`.
    pub fn version_for(&self, threads: &[Thread], notes: &mut Vec<String>) -> u16 {
        let has_true_colors = threads.iter().any(|it| !matches!(it.record, Record::PesIndex(_)));
        let new = if has_true_colors { LATEST_DESCRIBED } else { FIRST_VERSION };
        let Some(old) = self.version.filter(|&old| old != new) else { return new };
        let reason = match old {
            ..WITH_TRUE_COLORS if has_true_colors => "which can hold the new colors",
            _ if self.settings.is_some() => return old,
            _ => "whose layout is published; the editor's page settings could not be kept",
        };
        let [from, to] = [old, new].map(|version| (f64::from(version) / 10.0).max(1.0));
        notes.push(format!("PES version {from} was written as version {to}, {reason}"));
        new
    }
}

/// `bytes` is all before the PEC part. In the listed threads' records, the index is not yet known.
pub(super) fn read(bytes: &[u8], version: u16) -> (Page, Vec<Thread>) {
    let bytes = &bytes[PREAMBLE_BYTES..];
    let mut page = Page { version: Some(version), ..Page::new(Point::ORIGIN) };
    if let Some(start) = bytes.get(4..).filter(|_| version >= WITH_DESCRIPTIONS) {
        let mut rest = start;
        if (0..DESCRIPTIONS).all(|_| read_string(&mut rest, Length::Bytes).is_some()) {
            page.descriptions = start[..start.len() - rest.len()].to_vec();
        }
    }
    let (end, list) = if version >= WITH_TRUE_COLORS {
        let list_at = |start| {
            let list = |length| read_list(&bytes[start..], length);
            Some((start, list(Length::Bytes).or_else(|| list(Length::Characters))?))
        };
        (0..bytes.len()).find_map(list_at).unzip()
    } else {
        (editor::find_objects(bytes), None)
    };
    page.settings = end.filter(|_| version <= LATEST_DESCRIBED).map(|end| bytes[..end].to_vec());
    (page, list.unwrap_or_default())
}

/// What the byte before a string counts.
#[derive(Clone, Copy, PartialEq)]
enum Length {
    Bytes,
    /// pystitch counts these, though it writes UTF-8.
    Characters,
}

fn read_string<'a>(bytes: &mut &'a [u8], length: Length) -> Option<&'a [u8]> {
    let mut end = usize::from(*bytes.split_off_first()?);
    if length == Length::Characters {
        let text = bytes[..bytes.len().min(4 * end)].utf8_chunks().next();
        let text = text.map_or("", |text| text.valid());
        end = text.char_indices().map(|(start, _)| start).chain([text.len()]).nth(end)?;
    }
    bytes.split_off(..end)
}

/// The list of threads, if one begins here and the objects follow it.
fn read_list(bytes: &[u8], length: Length) -> Option<Vec<Thread>> {
    let (&count, mut rest) = bytes.split_first_chunk()?;
    let count =
        Some(usize::from(u16::from_le_bytes(count))).filter(|n| (1..=MOST_LISTED).contains(n))?;
    let mut entries = rest;
    (0..count).try_for_each(|_| read_entry(&mut rest, length).map(drop))?;
    if !editor::begins_objects(rest) {
        return None;
    }
    let read_thread = |_| {
        let start = entries;
        let (rgb, strings) = read_entry(&mut entries, length)?;
        let [code, mut name, mut brand, chart] = strings.map(text);
        // Brother's software gives a number here, and Wilcom's nothing.
        if name.bytes().all(|byte| byte.is_ascii_digit()) {
            name = BROTHER.name_of(rgb).map_or(name, str::to_owned);
        }
        // Brother's second range of threads uses some codes of the first.
        if chart.eq_ignore_ascii_case("country") {
            brand += " Country";
        }
        // An entry with wrong lengths is written anew.
        let entry = match length {
            Length::Bytes => start[..start.len() - entries.len()].to_vec(),
            Length::Characters => Vec::new(),
        };
        let record = Record::Pes { index: 0, entry };
        Some(Thread { name, code, brand, record, ..Thread::of_color(rgb) })
    };
    (0..count).map(read_thread).collect()
}

/// A thread's color, and its code, name, brand and chart.
fn read_entry<'a>(bytes: &mut &'a [u8], length: Length) -> Option<([u8; 3], [&'a [u8]; 4])> {
    let code = read_string(bytes, length)?;
    let &[red, green, blue, _, 1..=255, 0, 0, 0] = bytes.split_off(..8)? else { return None };
    let mut string = || read_string(bytes, length);
    Some(([red, green, blue], [code, string()?, string()?, string()?]))
}

pub(super) fn write(out: &mut Vec<u8>, page: &Page, version: u16, threads: &[Thread]) {
    match page.settings.as_ref().filter(|_| page.version == Some(version)) {
        Some(settings) => out.extend(settings),
        // The hoop, 100 × 100 mm or 130 × 180 mm, and that the design is laid out in it.
        None if version == FIRST_VERSION => {
            write_words(out, &[i32::from(page.hoop != Point::new(1000, 1000)), 1])
        }
        None => {
            let hoop = if page.hoop == Point::ORIGIN { Point::new(1300, 1800) } else { page.hoop };
            out.extend([b"\x01\x0002", &page.descriptions[..]].concat());
            // An ordinary page with this hoop, in millimetres, and the editor's usual grid.
            write_words(out, &[0, 0, hoop.x / 10, hoop.y / 10, 0]);
            write_words(out, &[200, 200, 100, 100, 100, 7, 19, 1, 1, 0, 100, 1, 0]);
            // No background image, its place, and no patterns of the three kinds.
            out.push(0);
            out.extend([1f32, 0.0, 0.0, 1.0, 0.0, 0.0].into_iter().flat_map(f32::to_le_bytes));
            write_words(out, &[0, 0, 0]);
        }
    }
    if version >= WITH_TRUE_COLORS {
        // One for each block. Given only the distinct threads, other readers tell them apart by
        // their chart indexes, which two threads may share.
        write_words(out, &[threads.len() as i32]);
        threads.iter().for_each(|thread| write_entry(out, thread));
    }
}

fn write_entry(out: &mut Vec<u8>, thread: &Thread) {
    if let Record::Pes { entry, .. } = &thread.record
        && !entry.is_empty()
    {
        return out.extend(entry);
    }
    let string = |text: &str| [&[clipped(text, 255).len() as u8], clipped(text, 255)].concat();
    // The last string names the thread's chart. It keeps threads apart that the file did not name.
    let chart = match thread.record {
        Record::PesUncertain { block, .. } => format!("block {}", block + 1),
        _ => String::new(),
    };
    out.extend(string(&thread.code));
    out.extend([&thread.rgb[..], &[0], &OTHER_CATALOG.to_le_bytes()].concat());
    out.extend([string(&thread.marked_name()), string(&thread.brand), string(&chart)].concat());
}
