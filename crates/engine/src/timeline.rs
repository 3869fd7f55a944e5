//! When a word paints each task, and which of its letters it can do without.

use crate::alphabet::Alphabet;
use crate::graph::{Graph, Link, Word};

pub const UNPAINTED: u32 = u32::MAX;

/// A word that can grow, indexed to find the next letter that paints a task.
pub struct Timeline {
    pub word: Word,
    places: Vec<Vec<u32>>,
}

impl Timeline {
    pub fn new(alphabet: &Alphabet, word: impl IntoIterator<Item = u32>) -> Self {
        let mut timeline = Self { word: Word::new(), places: vec![Vec::new(); alphabet.len()] };
        word.into_iter().for_each(|letter| timeline.push(letter));
        timeline
    }

    pub fn push(&mut self, letter: u32) {
        self.places[letter as usize].push(self.word.len() as u32);
        self.word.push(letter);
    }

    /// The first place that can paint a task with `label`, given where those that it waits for are.
    pub fn next(&self, alphabet: &Alphabet, label: u32, rules: &[Link], place: &[u32]) -> u32 {
        let free = rules.iter().map(|link| place[link.task()].saturating_add(link.gap()));
        self.first_from(alphabet, label, free.max().unwrap_or(0))
    }

    /// The first place from `free` on that can paint a task with `label`.
    fn first_from(&self, alphabet: &Alphabet, label: u32, free: u32) -> u32 {
        let of_letter = |&letter: &u32| {
            let places = &self.places[letter as usize];
            places.get(places.partition_point(|&other| other < free)).copied()
        };
        let next = match alphabet.set(label) {
            None => of_letter(&label),
            Some([]) => (free..self.word.len() as u32)
                .find(|&place| !alphabet.is_piece(self.word[place as usize])),
            Some(set) => set.iter().filter_map(of_letter).min(),
        };
        next.unwrap_or(UNPAINTED)
    }
}

/// The place that paints each task when every letter paints all that it can.
pub fn earliest(graph: &Graph, alphabet: &Alphabet, word: &[u32]) -> Vec<u32> {
    earliest_from(graph, alphabet, &Timeline::new(alphabet, word.iter().copied()), &[])
}

/// The same if no task is painted before its place in `not_before`, which may be empty.
pub fn earliest_from(
    graph: &Graph,
    alphabet: &Alphabet,
    word: &Timeline,
    not_before: &[u32],
) -> Vec<u32> {
    let mut place = vec![0; graph.len()];
    for v in 0..graph.len() {
        place[v] = word.next(alphabet, graph.color[v], &graph.before[v], &place);
        if let Some(&limit) = not_before.get(v).filter(|&&limit| limit > place[v]) {
            place[v] = word.first_from(alphabet, graph.color[v], limit);
        }
    }
    place
}

/// The last place of a valid word that can paint each task.
pub fn latest(graph: &Graph, alphabet: &Alphabet, word: &[u32]) -> Vec<u32> {
    latest_until(graph, alphabet, &Timeline::new(alphabet, word.iter().rev().copied()), &[])
}

/// The same if no task is painted after its place in `not_after`, which may be empty. The word is
/// given `backward`.
pub fn latest_until(
    graph: &Graph,
    alphabet: &Alphabet,
    backward: &Timeline,
    not_after: &[u32],
) -> Vec<u32> {
    let turned = |place: u32| backward.word.len() as u32 - 1 - place;
    let mut place = vec![0; graph.len()];
    for v in (0..graph.len()).rev() {
        place[v] = backward.next(alphabet, graph.color[v], &graph.after[v], &place);
        if let Some(limit) =
            not_after.get(v).map(|&limit| turned(limit)).filter(|&limit| limit > place[v])
        {
            place[v] = backward.first_from(alphabet, graph.color[v], limit);
        }
    }
    place.into_iter().map(turned).collect()
}

/// Strikes out the letters that paint nothing, and puts each piece between its two colors.
///
/// The word must be valid for the plain graph. If its pieces were in place, its price does not rise.
pub fn tidied(graph: &Graph, alphabet: &Alphabet, word: &[u32]) -> Word {
    let word = without_idle_letters(graph, alphabet, word);
    let word = only_at(alphabet, &word, &latest(graph, alphabet, &word));
    without_idle_letters(graph, alphabet, &word)
}

/// The first of the three sweeps of [`tidied`]. Covering and repair can leave idle letters.
pub fn without_idle_letters(graph: &Graph, alphabet: &Alphabet, word: &[u32]) -> Word {
    only_at(alphabet, word, &earliest(graph, alphabet, word))
}

fn only_at(alphabet: &Alphabet, word: &[u32], places: &[u32]) -> Word {
    let mut paints = vec![false; word.len()];
    places.iter().for_each(|&place| paints[place as usize] = true);
    let mut useful = word.iter().zip(paints).filter(|pair| pair.1).map(|pair| *pair.0).peekable();
    let mut kept = Word::new();
    while let Some(letter) = useful.next() {
        let Some((first, last)) = alphabet.ends_of(letter) else {
            kept.push(letter);
            continue;
        };
        if kept.last() != Some(&first) {
            kept.push(first);
        }
        kept.extend([letter, last]);
        useful.next_if_eq(&last);
    }
    kept
}
