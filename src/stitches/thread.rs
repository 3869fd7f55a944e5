//! What a file says of a thread, and when two threads are the same.

use std::collections::HashMap;

use crate::artwork::palette::hex;
use crate::wording::printable;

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
    /// The file has no colors, and none were given.
    Placeholder,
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
    /// The two names of an `.inf` record.
    Inf(Vec<u8>),
}

impl Thread {
    pub fn of_color(rgb: [u8; 3]) -> Self {
        Self { rgb, ..Self::default() }
    }

    /// Stands in for the thread of a block, counted from 0, in a file that has no colors.
    pub fn placeholder(block: usize) -> Self {
        Self {
            name: format!("thread {}", block + 1),
            is_made_up: true,
            record: Record::Placeholder,
            ..Self::of_color(made_up_color(block))
        }
    }

    /// Whether it is one of Brother's marks for a step of an appliqué, and so names no thread.
    pub fn is_applique_step(&self) -> bool {
        matches!(
            self.record,
            Record::PesIndex(62..=64)
                | Record::Pes { index: 62..=64, .. }
                | Record::PesUncertain { index: 62..=64, .. }
        )
    }

    /// Whether no recoloring may change it, or give it to another block.
    pub fn is_held(&self) -> bool {
        self.is_made_up || self.is_applique_step()
    }

    /// Within one file, two threads are the same if this is.
    pub fn identity(&self) -> ([u8; 3], &str, &str, &str, &Record) {
        (self.rgb, &self.name, &self.code, &self.brand, &self.record)
    }

    /// Whether the file knows it only by its place in a fixed chart.
    pub fn is_only_an_index(&self) -> bool {
        matches!(self.record, Record::PesIndex(_) | Record::Jef { .. })
    }

    /// Whether this and a thread of another file have one color, and no codes that differ.
    fn agrees_with(&self, other: &Self) -> bool {
        let agree = |a: &str, b: &str| a.is_empty() || b.is_empty() || a.eq_ignore_ascii_case(b);
        let is_uncertain = |thread: &Self| matches!(thread.record, Record::PesUncertain { .. });
        self.rgb == other.rgb
            && !(is_uncertain(self) || is_uncertain(other))
            && (self.code.is_empty()
                || other.code.is_empty()
                || agree(&self.code, &other.code) && agree(&self.brand, &other.brand))
    }

    pub fn hex(&self) -> String {
        hex(self.rgb)
    }

    /// Its name and code, or its color if it has no name.
    pub fn label(&self) -> String {
        let (name, hex) = (self.name.trim(), self.hex());
        let is_nameless = name.is_empty() || name.eq_ignore_ascii_case(&hex[1..]);
        let name = if is_nameless { &hex } else { name };
        printable(&match self.code.trim() {
            code if name.contains(code) && (code.is_empty() || !is_nameless) => name.to_owned(),
            code => format!("{name} {code}"),
        })
    }
}

/// A different color for each number, far from that of the number before.
pub(super) fn made_up_color(number: usize) -> [u8; 3] {
    let [_, rgb @ ..] = (number as u32 + 1).wrapping_mul(0x9e_3779).to_be_bytes();
    rgb
}

/// The distinct threads of one or more files.
#[derive(Debug, Default)]
pub(super) struct Spools {
    pub threads: Vec<Thread>,
}

impl Spools {
    /// Adds one file's threads, and gives the spool of each. Threads that the file keeps apart
    /// get different spools, even if each agrees with the same thread of an earlier file.
    pub fn add_file(&mut self, threads: &[Thread]) -> Vec<usize> {
        let (mut distinct, mut places) = (Vec::new(), HashMap::new());
        let place_of = |thread| {
            *places.entry(Thread::identity(thread)).or_insert_with(|| {
                distinct.push(thread);
                distinct.len() - 1
            })
        };
        let places: Vec<usize> = threads.iter().map(place_of).collect();

        let mut is_taken = vec![false; self.threads.len()];
        let mut spools: Vec<Option<usize>> = vec![None; distinct.len()];
        let tests: [fn(&Thread, &Thread) -> bool; 2] =
            [|a, b| a.identity() == b.identity(), Thread::agrees_with];
        for is_match in tests {
            for (thread, spool) in distinct.iter().zip(&mut spools).filter(|(_, s)| s.is_none()) {
                *spool = (0..is_taken.len()).find(|&known| {
                    !is_taken[known]
                        && thread.agrees_with(&self.threads[known])
                        && is_match(thread, &self.threads[known])
                });
                if let Some(known) = *spool {
                    is_taken[known] = true;
                    // A later file must agree with the code too.
                    if self.threads[known].code.is_empty() && !thread.code.is_empty() {
                        self.threads[known] = (*thread).clone();
                    }
                }
            }
        }
        let spool_of = |(thread, spool): (&Thread, Option<usize>)| {
            spool.unwrap_or_else(|| {
                self.threads.push(thread.clone());
                self.threads.len() - 1
            })
        };
        let spools: Vec<usize> = distinct.into_iter().zip(spools).map(spool_of).collect();
        places.into_iter().map(|place| spools[place]).collect()
    }

    /// A name for each spool that no other has.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.threads.iter().map(Thread::label).collect();
        let mut colors: HashMap<String, Vec<[u8; 3]>> = HashMap::new();
        for (name, thread) in names.iter().zip(&self.threads) {
            colors.entry(name.clone()).or_default().push(thread.rgb);
        }
        let mut uses: HashMap<String, usize> = HashMap::new();
        for (name, thread) in names.iter_mut().zip(&self.threads) {
            if colors[name].iter().any(|&rgb| rgb != thread.rgb) {
                *name = format!("{name} {}", thread.hex());
            }
            while let Some(count) = uses.get_mut(name) {
                *count += 1;
                *name = format!("{name} ({count})");
            }
            uses.insert(name.clone(), 1);
        }
        names
    }
}
