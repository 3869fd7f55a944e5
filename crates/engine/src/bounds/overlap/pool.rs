//! Every group of colors that has been solved, so that none is solved twice.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::certificate::Notes;
use crate::graph::Word;

pub struct Group {
    /// They ascend.
    pub colors: Arc<[u32]>,
    /// No plan spends less on these colors.
    pub need: u32,
    pub is_proved: bool,
    /// The best word found for the group alone, in the colors of the whole.
    pub word: Word,
    /// The work that went into it.
    pub work: u64,
    pub notes: Notes,
}

impl Group {
    /// By how much the group needs more than `spending` gives its colors.
    pub fn shortfall(&self, spending: &[f64]) -> f64 {
        f64::from(self.need) - self.colors.iter().map(|&c| spending[c as usize]).sum::<f64>()
    }
}

#[derive(Default)]
pub struct Pool {
    pub groups: Vec<Group>,
    numbers: HashMap<Arc<[u32]>, usize>,
    bytes: usize,
}

impl Pool {
    pub fn len(&self) -> usize {
        self.groups.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn find(&self, colors: &[u32]) -> Option<usize> {
        self.numbers.get(colors).copied()
    }

    /// A group that is solved again with more work gets a new number.
    pub fn insert(&mut self, group: Group) {
        self.bytes += (group.colors.len() + group.word.len()) * 4 + 4 * size_of::<Group>();
        self.numbers.insert(Arc::clone(&group.colors), self.groups.len());
        self.groups.push(group);
    }
}

impl std::ops::Index<usize> for Pool {
    type Output = Group;

    fn index(&self, number: usize) -> &Group {
        &self.groups[number]
    }
}
