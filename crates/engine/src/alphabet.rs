//! The letters of a word, and the labels of tasks.
//!
//! A number in [`Graph::color`] is a color, a set of colors of which any will do, or a piece, in
//! that order. A piece is three tasks in a row: one in its first color, one with its own letter, and
//! one in its last color. In a word, its letter stands directly between those two colors. So a word
//! is valid just when it is valid for the plain graph and keeps those neighbours together, and what
//! holds for the validity of plain words (covering, tiers, turning the rules round) holds here.

use std::borrow::Cow;

use brushplan_core::Lists;

use crate::graph::Graph;

#[derive(Clone, Debug)]
pub struct Alphabet {
    pub colors: usize,
    /// Each set's colors, in rising order. An empty set stands for every color.
    pub sets: Lists<u32>,
    /// The color of each of a piece's pick-ups. It has at least two.
    pub pieces: Lists<u32>,
}

impl Alphabet {
    pub fn of_colors(colors: usize) -> Self {
        Self { colors, sets: Lists::default(), pieces: Lists::default() }
    }

    /// Whether every letter is a color.
    pub fn is_plain(&self) -> bool {
        self.len() == self.colors
    }

    pub fn len(&self) -> usize {
        self.first_piece() + self.pieces.len()
    }

    pub fn first_piece(&self) -> usize {
        self.colors + self.sets.len()
    }

    pub fn has_sets(&self) -> bool {
        self.sets.len() > 0
    }

    pub fn has_pieces(&self) -> bool {
        self.pieces.len() > 0
    }

    pub fn set(&self, label: u32) -> Option<&[u32]> {
        let set = (label as usize).checked_sub(self.colors)?;
        (set < self.sets.len()).then(|| &self.sets[set])
    }

    pub fn is_piece(&self, letter: u32) -> bool {
        letter as usize >= self.first_piece()
    }

    pub fn piece(&self, letter: u32) -> Option<&[u32]> {
        (letter as usize).checked_sub(self.first_piece()).map(|piece| &self.pieces[piece])
    }

    /// The first and last color of a piece.
    pub fn ends_of(&self, letter: u32) -> Option<(u32, u32)> {
        self.piece(letter).map(|run| (run[0], run[run.len() - 1]))
    }

    /// Whether one pick-up can paint tasks with both labels.
    pub fn can_share(&self, a: u32, b: u32) -> bool {
        match (self.set(a), self.set(b)) {
            (None, None) => a == b,
            (Some([]), _) | (_, Some([])) => !self.is_piece(a) && !self.is_piece(b),
            (Some(set), None) => set.contains(&b),
            (None, Some(set)) => set.contains(&a),
            (Some(a), Some(b)) => a.iter().any(|color| b.binary_search(color).is_ok()),
        }
    }

    /// The color of every pick-up of a word, those inside its pieces too.
    pub fn pickups<'a>(&self, word: &'a [u32]) -> Cow<'a, [u32]> {
        if !self.has_pieces() {
            return Cow::Borrowed(word);
        }
        let mut colors = Vec::with_capacity(word.len());
        for &letter in word {
            match self.piece(letter) {
                Some(run) => colors.extend(&run[1..run.len() - 1]),
                None => colors.push(letter),
            }
        }
        Cow::Owned(colors)
    }

    pub fn reversed(&self) -> Self {
        let mut pieces = Lists::default();
        (0..self.pieces.len()).for_each(|at| pieces.push(self.pieces[at].iter().rev().copied()));
        Self { pieces, ..self.clone() }
    }

    /// Numbers the letters that `graph` needs, and the `extra` colors, from 0. Returns their
    /// alphabet and their old numbers, which rise.
    pub fn renumber(&self, graph: &mut Graph, extra: &[u32]) -> (Self, Vec<u32>) {
        let mut old = graph.color.clone();
        old.sort_unstable();
        old.dedup();
        let members = old.iter().filter_map(|&label| self.set(label).or(self.piece(label)));
        let members: Vec<u32> = members.flatten().chain(extra).copied().collect();
        old.extend(members);
        old.sort_unstable();
        old.dedup();
        old.shrink_to_fit();

        let new = |letter: &u32| old.partition_point(|other| other < letter) as u32;
        let colors = new(&(self.colors as u32)) as usize;
        let mut part = Self::of_colors(colors);
        for &label in &old[colors..] {
            match self.set(label) {
                Some(set) => part.sets.push(set.iter().map(new)),
                None => part.pieces.push(self.piece(label).into_iter().flatten().map(new)),
            }
        }
        graph.color.iter_mut().for_each(|label| *label = new(label));
        graph.colors = old.len();
        (part, old)
    }
}
