//! Bernina's `.inf` color file: for each block a color and two strings, which are a brand and a name.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::cursor::{Cursor, clipped, text};
use crate::stitches::error::{Result, damaged};
use crate::stitches::limits;
use crate::stitches::thread::Thread;

/// The first words of brands and charts, in small letters.
const MAKERS: [&str; 14] = [
    "bernina",
    "brother",
    "default",
    "floriani",
    "gunold",
    "isacord",
    "janome",
    "jef",
    "madeira",
    "marathon",
    "mettler",
    "robison-anton",
    "sulky",
    "unknown",
];
/// A shorter number at the end of a name, as in "Gold 2", is not taken for a code.
const SHORTEST_CODE: usize = 3;

struct Entry {
    number: u16,
    rgb: [u8; 3],
    strings: [String; 2],
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Thread>> {
    let mut cursor = Cursor::new(bytes, 12, "list of threads");
    let count = cursor.u32_be()? as usize;
    let mut entries = Vec::new();
    while entries.len() < count {
        entries.push(read_entry(&mut cursor)?);
        limits::check_blocks(entries.len())?;
    }
    let is_brand_first = is_brand_first(&entries);
    let thread = |Entry { rgb, strings: [first, second], .. }| {
        let (brand, name) = if is_brand_first { (first, second) } else { (second, first) };
        let (name, code) = split_code(&name);
        Thread::new(rgb, name, code, &brand)
    };
    Ok(entries.into_iter().map(thread).collect())
}

fn read_entry(cursor: &mut Cursor) -> Result<Entry> {
    let start = cursor.offset;
    let length = usize::from(cursor.u16_be()?);
    // A needle's number follows the color.
    let &[high, low, red, green, blue, _, _, ref strings @ ..] =
        cursor.take(length.saturating_sub(2))?
    else {
        return Err(damaged(start, "this is too short for a thread's record"));
    };
    let mut strings = strings.split(|&byte| byte == 0).map(text);
    Ok(Entry {
        number: u16::from_be_bytes([high, low]),
        rgb: [red, green, blue],
        strings: [strings.next().unwrap_or_default(), strings.next().unwrap_or_default()],
    })
}

/// Programs write the brand and the name in either order.
fn is_brand_first(entries: &[Entry]) -> bool {
    let is_maker = |text: &&str| {
        let first_word = text.split(' ').next().unwrap_or_default();
        MAKERS.iter().any(|maker| maker.eq_ignore_ascii_case(first_word))
    };
    // A column of brands names more makers, or else is more often blank, or else varies less.
    let [first, second] = [0, 1].map(|side| {
        let column = || entries.iter().map(|entry| entry.strings[side].as_str());
        let blanks = column().filter(|text| text.is_empty()).count();
        (column().filter(is_maker).count(), blanks, Reverse(column().collect::<HashSet<_>>().len()))
    });
    // Bernina's software puts the brand first and counts from 1. pystitch does neither.
    first > second || first == second && entries.first().is_some_and(|entry| entry.number == 1)
}

/// Parts "Poppy 1147" into a name and a code.
fn split_code(label: &str) -> (&str, &str) {
    let (name, last_word) = label.rsplit_once(' ').unwrap_or(("", label));
    let code = last_word.trim_start_matches('#');
    // Six digits are a color.
    let is_code =
        (SHORTEST_CODE..6).contains(&code.len()) && code.bytes().all(|byte| byte.is_ascii_digit());
    if is_code { (name, code) } else { (label, "") }
}

pub(super) fn write(threads: &[Thread]) -> Vec<u8> {
    let mut records = Vec::new();
    for (number, thread) in (1u16..).zip(threads) {
        let label = if thread.is_made_up { thread.marked_name() } else { thread.label() };
        let mut strings = Vec::new();
        for string in [&thread.brand, &label] {
            strings.extend(clipped(&string.replace('\0', ""), 255));
            strings.push(0);
        }
        records.extend((9 + strings.len() as u16).to_be_bytes());
        let number = number.to_be_bytes();
        records.extend([&number[..], &thread.rgb, &number, &strings].concat());
    }
    // Bernina's software counts the length from the field that holds it.
    let header = [1, 8, 8 + records.len() as u32, threads.len() as u32];
    header.into_iter().flat_map(u32::to_be_bytes).chain(records).collect()
}
