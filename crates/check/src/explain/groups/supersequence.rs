//! The shortest word that has each of a few short words in it, in order but perhaps with gaps.

/// Colors, as their places in a group.
pub(super) type Word = Vec<u8>;

/// So many counts of matched letters are compared by one vector instruction.
pub(super) const MOST_WORDS: usize = 16;

#[derive(Clone, Copy, Default)]
struct Prefix {
    /// How many letters of each word it has.
    matched: [u8; MOST_WORDS],
    /// The place, in the layer before, of the prefix that it adds `letter` to.
    parent: usize,
    letter: u8,
}

impl Prefix {
    fn is_ahead_of(&self, other: &Self) -> bool {
        (0..MOST_WORDS).fold(true, |all, word| all & (self.matched[word] >= other.matched[word]))
    }
}

/// Searches by length, and adds the comparisons that it made to `work`. There may be up to
/// [`MOST_WORDS`] words, of up to 255 letters.
pub(super) fn shortest_supersequence(words: &[&[u8]], colors: u8, work: &mut u64) -> Word {
    let (mut layer, mut earlier) = (vec![Prefix::default()], Vec::new());
    // A prefix that has all the words is ahead of every other, so it is alone in its layer.
    while words.iter().zip(layer[0].matched).any(|(word, done)| usize::from(done) < word.len()) {
        let mut next: Vec<Prefix> = Vec::new();
        for (parent, prefix) in layer.iter().enumerate() {
            for letter in 0..colors {
                let mut longer = Prefix { matched: prefix.matched, parent, letter };
                for (word, done) in words.iter().zip(&mut longer.matched) {
                    *done += u8::from(word.get(usize::from(*done)) == Some(&letter));
                }
                *work += 2 * next.len() as u64 + 20;
                if !next.iter().any(|kept| kept.is_ahead_of(&longer)) {
                    next.retain(|kept| !longer.is_ahead_of(kept));
                    next.push(longer);
                }
            }
        }
        earlier.push(std::mem::replace(&mut layer, next));
    }
    let (mut word, mut prefix) = (vec![0; earlier.len()], layer[0]);
    for (letter, layer) in word.iter_mut().zip(&earlier).rev() {
        (*letter, prefix) = (prefix.letter, layer[prefix.parent]);
    }
    word
}
