//! Finds how many pick-ups a group of colors needs, with a few chains that show it.
//!
//! Claim: if no word of k colors has the [orders](Order) of some chains in it, every plan has more
//! than k pick-ups in the group's colors. Proof: along a chain, each run is painted in a later
//! pick-up than the run before, so the plan's pick-ups in these colors are such a word.
//!
//! The chains are found one at a time. Take the shortest word that has all the orders so far, and
//! add the chain that fits it worst. When every chain fits, the word is the best for the group.

use std::ops::Range;

use brushplan_core::ColorId;

use super::supersequence::{MOST_WORDS, Word, shortest_supersequence};
use super::{Group, Order};
use crate::explain::chain::Chain;
use crate::explain::longest_paths::{LongestPaths, Path};

/// A person can check this many orders, with this many letters in all.
const MOST_ORDERS: usize = 6;
const MOST_LETTERS: usize = 30;

/// A chain's runs in the group's colors: each one's place on the path, and its letter.
struct Found {
    path: Path,
    places: Vec<usize>,
    letters: Word,
}

/// The group of `colors`, if it can be shown to need more than `apart` in a way that is easy to
/// check. No search goes beyond `most`.
pub(super) fn group(
    paths: &mut LongestPaths<'_>,
    colors: &[ColorId],
    [apart, most]: [usize; 2],
    work: &mut u64,
) -> Option<Group> {
    let (mut found, mut word, mut best) = (Vec::new(), Word::new(), None);
    // Some of the chains found turn out to be needless, so the search may hold more than it shows.
    while word.len() < most && found.len() < MOST_WORDS {
        *work += paths.work_for(colors);
        let Some(path) = paths.worst_fit(colors, &word) else { break };
        let (places, letters): (_, Word) = paths.runs(colors, &path).unzip();
        if letters.len() > MOST_LETTERS {
            break;
        }
        found.push(Found { path, places, letters });
        let before = word.len();
        word = supersequence(&found, &whole(&found), colors, work);
        if word.len() > before.max(apart) {
            let Some(orders) = fewest_orders(&found, colors, word.len(), work) else { break };
            let (needs, gain) = (word.len(), word.len() - apart);
            best = Some(Group { colors: colors.to_vec(), needs, gain, orders });
        }
    }
    best
}

/// For each chain, the stretch of its letters that counts.
type Stretches = Vec<Range<usize>>;

fn whole(found: &[Found]) -> Stretches {
    found.iter().map(|chain| 0..chain.letters.len()).collect()
}

fn supersequence(found: &[Found], kept: &Stretches, colors: &[ColorId], work: &mut u64) -> Word {
    let words = found.iter().zip(kept).map(|(chain, kept)| &chain.letters[kept.clone()]);
    let words: Vec<&[u8]> = words.filter(|word| !word.is_empty()).collect();
    shortest_supersequence(&words, colors.len() as u8, work)
}

/// Leaves out every chain, and every end of one, without which the rest still show `needs`.
fn fewest_orders(
    found: &[Found],
    colors: &[ColorId],
    needs: usize,
    work: &mut u64,
) -> Option<Vec<Order>> {
    let mut kept = whole(found);
    type Cut = fn(&Range<usize>) -> Range<usize>;
    let cuts: [Cut; 3] = [|_| 0..0, |run| run.start + 1..run.end, |run| run.start..run.end - 1];
    for cut in cuts {
        for chain in 0..found.len() {
            while !kept[chain].is_empty() {
                let mut fewer = kept.clone();
                fewer[chain] = cut(&kept[chain]);
                if supersequence(found, &fewer, colors, work).len() < needs {
                    break;
                }
                kept = fewer;
            }
        }
    }
    let order = |(chain, kept): (&Found, &Range<usize>)| Order {
        colors: chain.letters[kept.clone()].iter().map(|&letter| colors[letter as usize]).collect(),
        chain: Chain::along(&chain.path, &chain.places[kept.clone()]),
    };
    let mut orders: Vec<Order> =
        found.iter().zip(&kept).filter(|(_, kept)| !kept.is_empty()).map(order).collect();
    orders.sort_by(|a, b| a.colors.cmp(&b.colors));
    let letters: usize = orders.iter().map(|order| order.colors.len()).sum();
    (orders.len() <= MOST_ORDERS && letters <= MOST_LETTERS).then_some(orders)
}
