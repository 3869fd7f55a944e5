//! The color files that lie beside a DST or EXP file, with one thread for each block.

use std::collections::HashSet;

use super::inf;
use crate::artwork::Output;
use crate::stitches::error::{Result, cut_short, malformed};
use crate::stitches::limits;
use crate::stitches::thread::Thread;

/// The extensions, in the order in which they are looked for.
pub const SIDECARS: [&str; 4] = ["edr", "inf", "rgb", "col"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SidecarFormat {
    /// Red, green, blue and a spare byte.
    Edr,
    /// Bernina's records, with names.
    Inf,
    /// The same as `Edr`.
    Rgb,
    /// Text: a count, then lines of a number, red, green and blue.
    Col,
}

impl SidecarFormat {
    pub const ALL: [Self; 4] = [Self::Edr, Self::Inf, Self::Rgb, Self::Col];

    pub fn extension(self) -> &'static str {
        SIDECARS[self as usize]
    }

    pub fn of_name(name: &str) -> Option<Self> {
        Self::of_extension(name.rsplit_once('.')?.1)
    }

    pub fn of_extension(extension: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    pub fn read(self, bytes: &[u8]) -> Result<Vec<Thread>> {
        match self {
            Self::Edr | Self::Rgb => read_colors(bytes),
            Self::Inf => inf::read(bytes),
            Self::Col => read_col(bytes),
        }
    }

    pub fn write(self, threads: &[Thread]) -> Vec<u8> {
        match self {
            Self::Edr | Self::Rgb => {
                threads.iter().flat_map(|t| t.rgb.into_iter().chain([0])).collect()
            }
            Self::Inf => inf::write(threads),
            Self::Col => write_col(threads),
        }
    }
}

/// A color file's kind and bytes.
pub type ColorFile = (SidecarFormat, Vec<u8>);

/// The kinds of color file for a new DST or EXP file with these distinct threads. `own` is the kind
/// that came with it. With `wants_inf`, there is an `.inf` even if the threads have no names.
pub fn kinds(
    own: Option<SidecarFormat>,
    wants_inf: bool,
    threads: &[Thread],
) -> Vec<SidecarFormat> {
    if own.is_none() && threads.iter().all(Thread::is_placeholder) {
        return Vec::new();
    }
    let usual = own.unwrap_or(SidecarFormat::Edr);
    let keeps_codes = usual == SidecarFormat::Col && have_numbers_as_codes(threads);
    // Only an `.inf` can mark a color as made up, or tell two threads apart by their names.
    let mut seen = HashSet::new();
    let is_clear = |thread: &Thread| {
        !thread.is_made_up && seen.insert((thread.rgb, keeps_codes.then(|| thread.code.clone())))
    };
    if usual == SidecarFormat::Inf || !threads.iter().all(is_clear) {
        return vec![SidecarFormat::Inf];
    }
    let loses_name = |it: &Thread| it.has_own_name() || !it.code.is_empty() && !keeps_codes;
    let adds_inf = wants_inf || threads.iter().any(loses_name);
    if adds_inf { vec![usual, SidecarFormat::Inf] } else { vec![usual] }
}

/// A file with the color files that go beside it.
pub fn output(bytes: Vec<u8>, color_files: Vec<ColorFile>) -> Output {
    let mut files = color_files.into_iter().map(|(format, bytes)| (format.extension(), bytes));
    Output { bytes, sidecar: files.next(), second_sidecar: files.next(), ..Output::default() }
}

fn read_colors(bytes: &[u8]) -> Result<Vec<Thread>> {
    let (colors, []) = bytes.as_chunks::<4>() else { return Err(cut_short("last color")) };
    limits::check_blocks(colors.len())?;
    Ok(colors.iter().map(|&[rgb @ .., _]| Thread::of_color(rgb)).collect())
}

fn read_col(bytes: &[u8]) -> Result<Vec<Thread>> {
    let text = String::from_utf8_lossy(bytes);
    let lines = text.trim_start_matches('\u{feff}').split(['\r', '\n']);
    let lines = lines.map(|line| line.trim_matches([' ', '\t', '\x1a']));
    let mut lines = lines.filter(|line| !line.is_empty());
    let count = lines.next().and_then(|line| line.parse::<usize>().ok());
    let count = count.ok_or_else(|| malformed("the first line should be the number of colors"))?;
    limits::check_blocks(count)?;
    let read_line = |line: &str| {
        let fields: Vec<&str> = line.splitn(4, ',').map(str::trim).collect();
        let [code, red, green, blue] = fields[..] else { return None };
        let rgb = [red.parse().ok()?, green.parse().ok()?, blue.parse().ok()?];
        Some(Thread { code: code.to_owned(), ..Thread::of_color(rgb) })
    };
    let mut threads = Vec::new();
    for number in 1..=count {
        let line = lines.next().ok_or_else(|| cut_short("list of colors"))?;
        threads.push(read_line(line).ok_or_else(|| {
            malformed(format!("color {number} should be a number, then red, green and blue from 0 to 255, like 1,255,0,0"))
        })?);
    }
    // Some programs number the lines, and others give each thread's code.
    let counts_from = |first: usize| (first..).zip(&threads).all(|(n, t)| t.code == n.to_string());
    if counts_from(0) || counts_from(1) {
        threads.iter_mut().for_each(|thread| thread.code.clear());
    }
    Ok(threads)
}

fn have_numbers_as_codes(threads: &[Thread]) -> bool {
    threads.iter().all(|thread| thread.code.parse::<u32>().is_ok())
}

fn write_col(threads: &[Thread]) -> Vec<u8> {
    let has_codes = have_numbers_as_codes(threads);
    let mut text = format!("{}\r\n", threads.len());
    for (number, Thread { rgb: [red, green, blue], code, .. }) in threads.iter().enumerate() {
        let code = if has_codes { code } else { &number.to_string() };
        text += &format!("{code},{red},{green},{blue}\r\n");
    }
    text.into_bytes()
}
