//! Finds groups of two or three colors that need more pick-ups together than apart.
//!
//! Only colors that all wait for each other can be such a group. Otherwise some of them can be
//! finished before the rest are begun.

mod need;
mod packing;
mod supersequence;

use brushplan_core::{CancelToken, ColorId};

use super::chain::Chain;
use super::is_cut_short;
use super::longest_paths::LongestPaths;

/// The work that may go into groups, in tasks and rules visited. It takes a fraction of a second.
const BUDGET: u64 = 60_000_000;
/// Which color waits for which takes a bit for each pair.
const MOST_COLORS: usize = 8192;

#[derive(Clone, Debug)]
pub(super) struct Group {
    pub colors: Vec<ColorId>,
    pub needs: usize,
    /// How many more that is than its colors need apart.
    pub gain: usize,
    /// No fewer pick-ups can come in all these orders.
    pub orders: Vec<Order>,
}

/// Pick-ups that must come in this order, and the chain that makes it so.
#[derive(Clone, Debug)]
pub(super) struct Order {
    pub colors: Vec<ColorId>,
    pub chain: Chain,
}

/// Groups that share no color, and whether the budget left some untried. Each color `needs` so
/// many pick-ups alone, and the plan `uses` so many.
pub(super) fn groups(
    paths: &mut LongestPaths<'_>,
    needs: &[usize],
    uses: &[usize],
    cancel: Option<&CancelToken>,
) -> (Vec<Group>, bool) {
    let colors = needs.len();
    let unexplained = uses.iter().sum::<usize>().saturating_sub(needs.iter().sum());
    if unexplained == 0 {
        return (Vec::new(), false);
    }
    let work = paths.size() * colors.div_ceil(64) as u64;
    if colors > MOST_COLORS || work > BUDGET || is_cut_short(cancel, work) {
        return (Vec::new(), true);
    }
    let reached = paths.colors_reached();
    let leads = |a: usize, b: usize| a != b && reached[a][b / 64] >> (b % 64) & 1 == 1;
    let mut finder = Finder { paths, needs, uses, cancel, work, found: Vec::new() };
    // The colors of a group that gains include one that the plan picks up more often than it needs.
    let has_spare = |color: usize| uses[color] > needs[color];
    let spare = || (0..colors).filter(|&color| has_spare(color));
    let partners = |a: usize| (0..colors).filter(move |&b| b > a || !has_spare(b));

    let mut pairs = spare().flat_map(|a| partners(a).map(move |b| [a, b]));
    let mut is_whole = pairs.all(|[a, b]| finder.try_group(&[a, b], leads(a, b) && leads(b, a)));
    let mut chosen = packing::pack(&finder.found, colors, unexplained);
    let gain = |found: &[Group], chosen: &[usize]| chosen.iter().map(|&g| found[g].gain).sum();
    let of_pairs: usize = gain(&finder.found, &chosen);
    if is_whole && of_pairs < unexplained {
        let mut triples = spare().flat_map(|a| {
            let near = move |b: &usize| leads(a, *b) || leads(*b, a);
            // Waiting passes from color to color, so the third need not be near the first.
            partners(a).filter(near).flat_map(move |b| {
                let is_new = move |c: &usize| *c != b && (*c > b || !near(c));
                partners(a).filter(is_new).map(move |c| [a, b, c])
            })
        });
        is_whole = triples.all(|group @ [a, b, c]| {
            let is_tied = |x, y, z| (leads(x, y) || leads(x, z)) && (leads(y, x) || leads(z, x));
            finder.try_group(&group, is_tied(a, b, c) && is_tied(b, c, a) && is_tied(c, a, b))
        });
        let with_triples = packing::pack(&finder.found, colors, unexplained);
        if gain(&finder.found, &with_triples) > of_pairs {
            chosen = with_triples;
        }
    }
    (chosen.into_iter().map(|place| finder.found[place].clone()).collect(), !is_whole)
}

struct Finder<'f, 'a> {
    paths: &'f mut LongestPaths<'a>,
    needs: &'f [usize],
    uses: &'f [usize],
    cancel: Option<&'f CancelToken>,
    work: u64,
    found: Vec<Group>,
}

impl Finder<'_, '_> {
    /// Keeps the group if it gains. Returns whether any budget is left.
    fn try_group(&mut self, members: &[usize], wait_for_each_other: bool) -> bool {
        self.work += 1;
        if wait_for_each_other {
            let mut colors: Vec<_> = members.iter().map(|&color| ColorId(color as u32)).collect();
            colors.sort_unstable();
            let sum = |counts: &[usize]| members.iter().map(|&color| counts[color]).sum();
            let range = [sum(self.needs), sum(self.uses)];
            self.found.extend(need::group(self.paths, &colors, range, &mut self.work));
        }
        self.work <= BUDGET && !is_cut_short(self.cancel, self.work)
    }
}
