//! The fixed thread charts of PES and JEF, whose files name a thread by its index, from 1.

use std::collections::HashSet;

use super::entries::{APPLIQUE_STEPS, Entry};
use super::family::Family;
use super::{Thread, entries, rgb};
use crate::artwork::palette::Shade;

/// An entry with the thread's own name counts as nearer by this CIEDE2000 distance.
const BONUS_FOR_THE_NAME: f32 = 10.0;

pub(in crate::stitches) struct Chart {
    brand: &'static str,
    /// What programs call the brand, in small letters and without spaces.
    spellings: &'static [&'static str],
    threads: &'static [Entry],
    /// The entries after the threads, which are never given to one.
    steps: &'static [Entry],
}

pub(in crate::stitches) const BROTHER: Chart = Chart {
    brand: "Brother",
    spellings: &["brother", "embroidery", "brotherembroidery", "pes"],
    threads: &entries::BROTHER,
    steps: &APPLIQUE_STEPS,
};

pub(in crate::stitches) const JANOME: Chart = Chart {
    brand: "Janome",
    spellings: &["janome", "janomepolyester", "jef"],
    threads: &entries::JANOME,
    steps: &[],
};

impl Chart {
    /// An index outside the chart gets a made-up color, and its number as its name.
    pub fn thread(&self, index: u32) -> Thread {
        let place = (index as usize).wrapping_sub(1);
        let Some(&(color, name, code)) = self.threads.iter().chain(self.steps).nth(place) else {
            return Thread::made_up(format!("Index {index}"), index as usize);
        };
        let brand = if code.is_empty() { "" } else { self.brand };
        Thread::new(rgb(color), name, code, brand)
    }

    /// The name of the thread with exactly this color.
    pub fn name_of(&self, color: [u8; 3]) -> Option<&'static str> {
        self.threads.iter().find(|entry| rgb(entry.0) == color).map(|entry| entry.1)
    }

    /// The index that a thread's brand and code stand for, if they are of this chart.
    pub fn index_by_code(&self, thread: &Thread) -> Option<u32> {
        if thread.brand != self.brand {
            return None;
        }
        let place = self.threads.iter().position(|entry| entry.2 == thread.code)?;
        Some(place as u32 + 1)
    }

    /// If `thread` is of this chart, spells its brand and code as the chart does, and names it
    /// unless it has a name.
    pub(super) fn complete(&self, thread: &mut Thread) {
        let spelling = thread.brand.to_lowercase().replace(' ', "");
        if !self.spellings.contains(&spelling.as_str()) {
            return;
        }
        // Wilcom and pystitch write the index in the place of the code.
        let index = thread.code.parse::<usize>().ok();
        let by_index = index
            .and_then(|index| self.threads.get(index.wrapping_sub(1)))
            .filter(|entry| rgb(entry.0) == thread.rgb);
        let by_code = || self.threads.iter().find(|entry| entry.2 == thread.code);
        let Some(&(_, name, code)) = by_index.or_else(by_code) else { return };
        thread.brand = self.brand.into();
        thread.code = code.into();
        // Brother's software writes the index in the place of the name.
        if thread.name.bytes().all(|byte| byte.is_ascii_digit()) {
            thread.name = name.into();
        }
    }

    /// An index for each of some distinct threads: its `own`, or that of its code, or else the
    /// best that is still free. A machine with several needles sews one index with one needle, so
    /// threads share an index only when none is free.
    pub fn indexes(&self, threads: &[Thread], own: impl Fn(&Thread) -> Option<u32>) -> Vec<u32> {
        let mut indexes: Vec<Option<u32>> = threads.iter().map(own).collect();
        for (place, thread) in threads.iter().enumerate() {
            let by_code = self.index_by_code(thread);
            if indexes[place].is_none() && by_code.is_some() && !indexes.contains(&by_code) {
                indexes[place] = by_code;
            }
        }
        let mut taken: HashSet<u32> = indexes.iter().flatten().copied().collect();
        let mut waiting = Vec::new();
        for (place, thread) in threads.iter().enumerate() {
            if indexes[place].is_none() {
                let best = self.best(thread, &HashSet::new()).expect("a chart has threads");
                // White, black, gray and red choose first, and what is not a true color last.
                let turn = (thread.is_held(), Family::of(thread) == Family::Other);
                waiting.push((turn, best, place));
            }
        }
        waiting.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.0.total_cmp(&b.1.0)));
        for (_, best, place) in waiting {
            let (_, index) = self.best(&threads[place], &taken).unwrap_or(best);
            taken.insert(index);
            indexes[place] = Some(index);
        }
        indexes.into_iter().flatten().collect()
    }

    /// How badly the best of the free entries matches `thread`, and its index.
    fn best(&self, thread: &Thread, taken: &HashSet<u32>) -> Option<(f32, u32)> {
        let shade = Shade::of(thread.rgb);
        let family = Family::of(thread);
        let mismatch = |&(color, name, _): &Entry| {
            let is_namesake = name.eq_ignore_ascii_case(&thread.name);
            let bonus = if is_namesake { BONUS_FOR_THE_NAME } else { 0.0 };
            shade.distance(Shade::of(rgb(color))) + family.penalty(Family::of_name(name)) - bonus
        };
        let free = (1..).zip(self.threads).filter(|(index, _)| !taken.contains(index));
        free.map(|(index, entry)| (mismatch(entry), index)).min_by(|a, b| a.0.total_cmp(&b.0))
    }
}
