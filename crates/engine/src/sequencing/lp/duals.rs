//! The bound that any weights on the rows give, worked out in whole numbers.
//!
//! **Claim.** Give each row a weight, and let an arc's *reduced cost* be its cost less the weights
//! of the rows that count it. Every walk costs at least the sum of each weight times its row's
//! bound (the lower one for a positive weight, else the upper), plus its arcs' reduced costs.
//!
//! **Proof.** A walk's cost is the sum of its reduced costs and of each weight times its row's value.
//!
//! So rounding the simplex's duals, or any fault in them, can only weaken the bound.

use std::sync::Arc;

use super::cuts::Cut;
use crate::price::Price;
use crate::sequencing::network::Network;
use crate::simd::ones;

/// An arc, as the node that it leaves and the node that it enters.
pub type Pair = [u16; 2];

/// Amounts are *fine*: in units of cost, shifted left by `fine_bits`.
pub struct Duals {
    pub fine_bits: u32,
    /// No walk over the arcs for which it was made costs less.
    pub bound: Price,
    leave: Vec<Price>,
    enter: Vec<Price>,
    /// The cuts whose weight is not zero.
    pub cuts: Vec<(Arc<Cut>, Price)>,
    /// For each node, a bit for each cut that has it as a tail, and for each that has it as a head.
    as_tail: Vec<u64>,
    as_head: Vec<u64>,
    words: usize,
}

impl Duals {
    /// `rows` has each row's weight and bounds: first those of the groups, then the nodes' balances,
    /// then the `cuts`. The bound is not valid until negative reduced costs have been added to it.
    pub fn new(
        network: &Network,
        rows: &[(Price, [Price; 2])],
        cuts: &[Arc<Cut>],
        fine_bits: u32,
    ) -> Self {
        let weighed = rows
            .iter()
            .map(|&(weight, [least, most])| weight * if weight > 0 { least } else { most });
        let bound = weighed.sum::<Price>() + (network.fixed_cost << fine_bits);
        let (of_groups, rest) = rows.split_at(network.groups());
        let (of_nodes, of_cuts) = rest.split_at(network.len());
        let weighty = cuts.iter().zip(of_cuts).filter(|(_, row)| row.0 != 0);
        let cuts: Vec<_> = weighty.map(|(cut, row)| (Arc::clone(cut), row.0)).collect();
        let words = cuts.len().div_ceil(64);
        let (mut as_tail, mut as_head) =
            (vec![0; network.len() * words], vec![0; network.len() * words]);
        for (number, (cut, _)) in cuts.iter().enumerate() {
            for (nodes, bits) in [(&cut.tails, &mut as_tail), (&cut.heads, &mut as_head)] {
                nodes
                    .ones()
                    .for_each(|node| bits[node * words + number / 64] |= 1 << (number % 64));
            }
        }
        Self {
            fine_bits,
            bound,
            leave: (0..network.len())
                .map(|node| of_groups[network.group_of(node)].0 - of_nodes[node].0)
                .collect(),
            enter: of_nodes.iter().map(|row| row.0).collect(),
            cuts,
            as_tail,
            as_head,
            words,
        }
    }

    /// Visits the places in `cuts` of those that have an arc.
    #[inline]
    pub fn cuts_with(&self, from: usize, to: usize, mut visit: impl FnMut(usize)) {
        for word in 0..self.words {
            let shared =
                self.as_tail[from * self.words + word] & self.as_head[to * self.words + word];
            ones(shared).for_each(|bit| visit(word * 64 + bit));
        }
    }

    #[inline]
    pub fn reduced_cost(&self, network: &Network, from: usize, to: usize) -> Price {
        let mut reduced =
            (network.cost(from, to) << self.fine_bits) - self.leave[from] - self.enter[to];
        self.cuts_with(from, to, |cut| reduced -= self.cuts[cut].1);
        reduced
    }

    /// The bound in whole units. Costs are whole, so it is rounded up.
    pub fn whole_bound(&self) -> Price {
        ((self.bound - 1) >> self.fine_bits) + 1
    }

    /// A walk within `target` has no arc whose reduced cost is higher.
    pub fn room(&self, target: Price) -> Price {
        (target << self.fine_bits) - self.bound
    }
}
