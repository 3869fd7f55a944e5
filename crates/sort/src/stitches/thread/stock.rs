//! The threads of all the designs in a job, so that each has one name in every hoop.

use super::{Spools, Thread};

pub(in crate::stitches) struct Stock {
    pub threads: Vec<Thread>,
    /// One for each thread, and no two alike.
    pub names: Vec<String>,
    /// For each file, the thread of each of its blocks.
    pub of_blocks: Vec<Vec<usize>>,
}

impl Stock {
    /// `files` have a thread for each block.
    pub fn of<'a>(files: impl IntoIterator<Item = &'a [Thread]>) -> Self {
        let mut spools = Spools::default();
        let of_blocks = files.into_iter().map(|threads| spools.add_file(threads)).collect();
        Self { names: spools.names(), threads: spools.threads, of_blocks }
    }

    /// The threads that some of the files use, in rising order.
    pub fn used_by(&self, files: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let blocks = files.into_iter().flat_map(|file| &self.of_blocks[file]);
        let mut used = Vec::from_iter(blocks.copied());
        used.sort_unstable();
        used.dedup();
        used
    }
}
