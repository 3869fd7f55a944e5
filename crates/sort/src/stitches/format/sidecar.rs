//! The color files that lie beside a DST or EXP file, with one thread for each block.

use std::collections::HashSet;

use super::{StitchFormat, inf};
use crate::artwork::Output;
use crate::stitches::error::{Result, cut_short, malformed};
use crate::stitches::limits;
use crate::stitches::thread::Thread;

/// The extensions, in the order in which they are looked for.
pub const SIDECARS: [&str; 4] = ["edr", "inf", "rgb", "col"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::stitches) enum SidecarFormat {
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

    /// Whether a reader of it could tell some distinct threads apart, and would know which of
    /// their colors are true.
    fn can_hold(self, threads: &[Thread]) -> bool {
        let has_codes = self == Self::Col && have_numbers_as_codes(threads);
        let mut seen = HashSet::new();
        let is_told = |thread: &Thread| {
            let code = if has_codes { thread.code.clone() } else { String::new() };
            !thread.is_made_up && seen.insert((thread.rgb, code))
        };
        self == Self::Inf || threads.iter().all(is_told)
    }

    /// Whether some of the threads have a name or a code for which it has no place.
    fn drops_names(self, threads: &[Thread]) -> bool {
        let has_codes = self == Self::Col && have_numbers_as_codes(threads);
        let loses =
            |thread: &Thread| thread.has_own_name() || !thread.code.is_empty() && !has_codes;
        self != Self::Inf && threads.iter().any(loses)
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

/// The sidecars that go with a new file.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::stitches) struct ColorFiles {
    pub first: Option<SidecarFormat>,
    /// Whether an `.inf` file is written as well.
    pub adds_inf: bool,
}

impl ColorFiles {
    /// For a file of `format` with these distinct threads. `own` is the sidecar that came with it.
    /// With `wants_inf`, there is an `.inf` even if the threads have no names.
    pub fn choose(
        format: StitchFormat,
        own: Option<SidecarFormat>,
        wants_inf: bool,
        threads: &[Thread],
    ) -> Self {
        let has_no_colors = own.is_none() && threads.iter().all(Thread::is_placeholder);
        if !format.needs_sidecar() || has_no_colors {
            return Self::default();
        }
        let usual = own.unwrap_or(SidecarFormat::Edr);
        if usual == SidecarFormat::Inf || !usual.can_hold(threads) {
            return Self { first: Some(SidecarFormat::Inf), adds_inf: false };
        }
        Self { first: Some(usual), adds_inf: wants_inf || usual.drops_names(threads) }
    }

    /// `threads` has one for each block.
    pub fn add_to(self, output: &mut Output, threads: &[Thread]) {
        let write = |format: SidecarFormat| (format.extension(), format.write(threads));
        output.sidecar = self.first.map(write);
        output.second_sidecar = self.adds_inf.then(|| write(SidecarFormat::Inf));
    }
}

fn read_colors(bytes: &[u8]) -> Result<Vec<Thread>> {
    let (colors, []) = bytes.as_chunks::<4>() else { return Err(cut_short("last color")) };
    limits::check_blocks(colors.len())?;
    Ok(colors.iter().map(|&[rgb @ .., _]| Thread::of_color(rgb)).collect())
}

fn read_col(bytes: &[u8]) -> Result<Vec<Thread>> {
    let text = String::from_utf8_lossy(bytes);
    let lines = text
        .trim_start_matches('\u{feff}')
        .split(['\r', '\n'])
        .map(|line| line.trim_matches([' ', '\t', '\x1a']));
    let mut lines = lines.filter(|line| !line.is_empty());
    let count = lines.next().and_then(|line| line.parse::<usize>().ok());
    let count = count.ok_or_else(|| malformed("the first line should be the number of colors"))?;
    limits::check_blocks(count)?;
    let read_line = |line: &str| {
        let [code, red, green, blue] = line.splitn(4, ',').map(str::trim).collect::<Vec<_>>()[..]
        else {
            return None;
        };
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
