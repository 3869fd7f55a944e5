//! What a file says of a thread, and when two threads are the same.

pub(super) mod chart;
mod entries;
mod family;
mod spools;
mod stock;

pub(super) use spools::{Spools, join_by_code};
pub(super) use stock::Stock;

use brushplan_core::printable;

use crate::artwork::palette::{Shade, hex, parse_color};
use chart::{BROTHER, JANOME};
use entries::APPLIQUE_STEPS;

/// Follows a thread's name in a file, so that no reader takes its color for true.
const MADE_UP_MARK: &str = " (color unknown)";
/// What programs write where they know no name, brand or code.
const BLANKS: [&str; 4] = ["Default", "None", "Random", "Unknown"];
/// Programs show one spool in shades up to this CIEDE2000 distance apart. Threads that differ more
/// have a code that some program gave to all of them.
const SHADES_OF_ONE_SPOOL: f32 = 25.0;
const FIRST_APPLIQUE_INDEX: u8 = 62;

#[derive(Clone, Debug, Default)]
pub(super) struct Thread {
    pub rgb: [u8; 3],
    /// Whether `rgb` only stands in for a color that nobody gave.
    pub is_made_up: bool,
    pub name: String,
    /// Its number in its maker's catalog.
    pub code: String,
    pub brand: String,
    pub record: Record,
    /// The picture of its name that a Brother machine shows, if the file has one.
    pub caption: Vec<u8>,
}

/// A thread as its own format wrote it, so that the same format can write it again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Record {
    #[default]
    None,
    /// A place in Brother's chart, which is all that the file says.
    PesIndex(u8),
    /// A true color, with its place in the chart and its entry in the file's list, if any.
    Pes {
        index: u8,
        entry: Vec<u8>,
    },
    /// One of several listed threads with this color. The file does not say which, so the
    /// block's number keeps it apart from every other.
    PesUncertain {
        index: u8,
        block: usize,
    },
    Jef {
        index: u32,
        kind: u32,
    },
    Vp3(Vec<u8>),
}

impl Record {
    /// The index in Brother's chart, if the thread comes from a PES file or was fitted to one.
    pub fn pes_index(&self) -> Option<u8> {
        match *self {
            Self::PesIndex(index) | Self::Pes { index, .. } | Self::PesUncertain { index, .. } => {
                Some(index)
            }
            _ => None,
        }
    }
}

impl Thread {
    pub fn of_color(rgb: [u8; 3]) -> Self {
        Self { rgb, ..Self::default() }
    }

    pub fn new(rgb: [u8; 3], name: &str, code: &str, brand: &str) -> Self {
        Self { name: name.into(), code: code.into(), brand: brand.into(), ..Self::of_color(rgb) }
    }

    /// A thread that has only a name. Different numbers give different colors.
    pub fn made_up(name: String, number: usize) -> Self {
        Self { name, is_made_up: true, ..Self::of_color(made_up_color(number)) }
    }

    /// Stands in for the thread of a block, counted from 0, in a file that has no colors.
    pub fn placeholder(block: usize) -> Self {
        Self::made_up(format!("thread {}", block + 1), block)
    }

    /// Whether not even its name is known.
    pub fn is_placeholder(&self) -> bool {
        let number = self.name.strip_prefix("thread ").unwrap_or_default();
        self.is_made_up && number.starts_with(|first: char| first.is_ascii_digit())
    }

    /// Brother's index for the step of an appliqué that it stands for, if it is one. In other
    /// formats only the name tells.
    pub fn applique_index(&self) -> Option<u8> {
        let mut steps = (FIRST_APPLIQUE_INDEX..).zip(APPLIQUE_STEPS);
        let step = match self.record.pes_index() {
            Some(own) => steps.find(|&(index, _)| index == own),
            None => steps.find(|(_, entry)| entry.1 == self.name),
        };
        step.map(|(index, _)| index)
    }

    /// Whether it is one of Brother's marks for a step of an appliqué, and so names no thread.
    pub fn is_applique_step(&self) -> bool {
        self.applique_index().is_some()
    }

    /// Whether no recoloring may change it, or give it to another block.
    pub fn is_held(&self) -> bool {
        self.is_made_up || self.is_applique_step()
    }

    /// Puts what a file says of it into the same words, whichever program wrote the file.
    pub fn normalize(&mut self) {
        if let Some(name) = self.name.strip_suffix(MADE_UP_MARK) {
            self.name = name.to_owned();
            self.is_made_up = true;
        }
        if self.name.trim_start_matches('#').eq_ignore_ascii_case(&self.hex()[1..]) {
            self.name.clear();
        }
        for text in [&mut self.name, &mut self.code, &mut self.brand] {
            if BLANKS.contains(&text.as_str()) && !self.is_made_up {
                text.clear();
            }
        }
        if let Some(index) = self.applique_index() {
            self.name = BROTHER.thread(index.into()).name;
            if self.code.parse() == Ok(index) {
                self.code.clear();
            }
        } else {
            BROTHER.complete(self);
            JANOME.complete(self);
        }
    }

    /// Within one file, two threads are the same if this is.
    pub fn identity(&self) -> ([u8; 3], &str, &str, &str, &Record) {
        (self.rgb, &self.name, &self.code, &self.brand, &self.record)
    }

    /// Whether the file knows it only by its place in a fixed chart.
    pub fn is_only_an_index(&self) -> bool {
        matches!(self.record, Record::PesIndex(_) | Record::Jef { .. })
    }

    /// Whether its name says more than its color does.
    pub fn has_own_name(&self) -> bool {
        !self.name.is_empty()
            && parse_color(&self.name) != Some(self.rgb)
            && BROTHER.name_of(self.rgb) != Some(&self.name)
            && JANOME.name_of(self.rgb) != Some(&self.name)
    }

    /// Its code without leading zeros, if that and its brand name a spool.
    fn catalog_code(&self) -> Option<&str> {
        let code = self.code.trim_start_matches('0');
        (!code.is_empty() && !self.brand.is_empty() && !self.is_held()).then_some(code)
    }

    /// Whether both have a brand and a code, and these name the same spool.
    fn has_code_of(&self, other: &Self) -> bool {
        let codes = self.catalog_code().zip(other.catalog_code());
        let is_same_code = codes.is_some_and(|(own, others)| own.eq_ignore_ascii_case(others));
        if !is_same_code || !self.brand.eq_ignore_ascii_case(&other.brand) {
            return false;
        }
        let is_in_a_chart = BROTHER.index_by_code(self).or(JANOME.index_by_code(self)).is_some();
        is_in_a_chart || Shade::of(self.rgb).distance(Shade::of(other.rgb)) <= SHADES_OF_ONE_SPOOL
    }

    /// Whether this and a thread of another file are sewn from one spool.
    fn agrees_with(&self, other: &Self) -> bool {
        if self.is_made_up || other.is_made_up {
            let are_named = self.is_made_up && other.is_made_up && !self.is_placeholder();
            return are_named && self.name.eq_ignore_ascii_case(&other.name);
        }
        if self.has_code_of(other) {
            return true;
        }
        let is_uncertain = |thread: &Self| matches!(thread.record, Record::PesUncertain { .. });
        let look_alike = self.rgb == other.rgb && self.applique_index() == other.applique_index();
        if !look_alike || is_uncertain(self) || is_uncertain(other) {
            return false;
        }
        let agree = |a: &str, b: &str| a.is_empty() || b.is_empty() || a.eq_ignore_ascii_case(b);
        if !self.code.is_empty() && !other.code.is_empty() {
            return agree(&self.code, &other.code) && agree(&self.brand, &other.brand);
        }
        !self.has_own_name() || !other.has_own_name() || agree(&self.name, &other.name)
    }

    /// Takes over what another file knows better of the same spool, so that a third file must
    /// agree with that too.
    fn learn_from(&mut self, other: &Self) {
        let own_name = [&*self, other].into_iter().find(|thread| thread.has_own_name());
        let own_name = own_name.map(|thread| thread.name.clone());
        let any_name = [&self.name, &other.name].into_iter().find(|name| !name.is_empty()).cloned();
        let knows_less =
            self.code.is_empty() || self.is_only_an_index() && !other.is_only_an_index();
        if knows_less && !other.code.is_empty() {
            *self = other.clone();
        }
        if let Some(name) = own_name.or(any_name.filter(|_| self.name.is_empty())) {
            self.name = name;
        }
    }

    pub fn hex(&self) -> String {
        hex(self.rgb)
    }

    /// Its name as a file holds it.
    pub fn marked_name(&self) -> String {
        if self.is_made_up { format!("{}{MADE_UP_MARK}", self.name) } else { self.name.clone() }
    }

    /// Its name and code, or its color if it has no name.
    pub fn label(&self) -> String {
        let name = match self.name.trim() {
            "" => &self.hex(),
            name => name,
        };
        let code = self.code.trim();
        let has_code = code.is_empty() || name.split([' ', '#']).any(|word| word == code);
        if has_code { printable(name) } else { printable(&format!("{name} {code}")) }
    }
}

/// A different color for each number, far from that of the number before.
fn made_up_color(number: usize) -> [u8; 3] {
    rgb((number as u32).wrapping_add(1).wrapping_mul(0x9e_3779))
}

/// The channels of a color like `0xff8000`.
pub(super) fn rgb(color: u32) -> [u8; 3] {
    let [_, rgb @ ..] = color.to_be_bytes();
    rgb
}
