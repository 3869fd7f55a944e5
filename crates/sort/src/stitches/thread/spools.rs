//! Which blocks of one or more files are sewn from one spool.

use std::collections::{HashMap, HashSet};

use super::{Record, Thread, made_up_color};

/// Makes the threads of one file that have one brand and code into copies of the first of them.
pub(in crate::stitches) fn join_by_code(threads: &mut [Thread]) {
    let mut firsts: HashMap<String, Vec<usize>> = HashMap::new();
    for place in 0..threads.len() {
        let Some(code) = threads[place].catalog_code() else { continue };
        let firsts = firsts.entry(code.to_ascii_lowercase()).or_default();
        match firsts.iter().find(|&&first| threads[first].has_code_of(&threads[place])) {
            Some(&first) => threads[place] = threads[first].clone(),
            None => firsts.push(place),
        }
    }
}

/// The distinct threads of one or more files.
#[derive(Debug, Default)]
pub(in crate::stitches) struct Spools {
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
        // The surest matches come first.
        let tests: [fn(&Thread, &Thread) -> bool; 3] =
            [|a, b| a.identity() == b.identity(), Thread::has_code_of, |_, _| true];
        for is_match in tests {
            for (thread, spool) in distinct.iter().zip(&mut spools).filter(|(_, s)| s.is_none()) {
                *spool = (0..is_taken.len()).find(|&known| {
                    !is_taken[known]
                        && thread.agrees_with(&self.threads[known])
                        && is_match(thread, &self.threads[known])
                });
                if let Some(known) = *spool {
                    is_taken[known] = true;
                    self.threads[known].learn_from(thread);
                }
            }
        }
        for (thread, spool) in distinct.into_iter().zip(&mut spools).filter(|it| it.1.is_none()) {
            *spool = Some(self.threads.len());
            self.threads.push(thread.clone());
        }
        self.part_made_up_colors();
        places.into_iter().filter_map(|place| spools[place]).collect()
    }

    /// Colors are made up with no eye on other threads, so two spools may have got the same one.
    fn part_made_up_colors(&mut self) {
        let true_colors = self.threads.iter().filter(|thread| !thread.is_made_up);
        let mut taken: HashSet<[u8; 3]> = true_colors.map(|thread| thread.rgb).collect();
        let mut spare = 0;
        for thread in self.threads.iter_mut().filter(|thread| thread.is_made_up) {
            // A record that is written again holds the old color.
            while !taken.insert(thread.rgb) && thread.record == Record::None {
                thread.rgb = made_up_color(spare);
                spare += 1;
            }
        }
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
            if !thread.is_made_up && colors[name].iter().any(|&rgb| rgb != thread.rgb) {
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
