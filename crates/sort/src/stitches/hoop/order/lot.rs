//! What one hoop holds, and a whole order divided among hoops.

use std::collections::BTreeMap;

/// Designs in rising order, each with its number of copies, which is never 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Lot(Vec<(usize, usize)>);

impl Lot {
    /// `copies` has a number for each design.
    pub fn of(copies: &[usize]) -> Self {
        Self(copies.iter().copied().enumerate().filter(|&(_, count)| count > 0).collect())
    }

    pub fn entries(&self) -> &[(usize, usize)] {
        &self.0
    }

    pub fn designs(&self) -> impl Iterator<Item = usize> + Clone {
        self.0.iter().map(|&(design, _)| design)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn copies(&self) -> usize {
        self.0.iter().map(|&(_, count)| count).sum()
    }

    /// The sum of `measure`, which takes a design, over all the copies.
    pub fn sum(&self, measure: impl Fn(usize) -> u64) -> u64 {
        self.0.iter().map(|&(design, count)| measure(design) * count as u64).sum()
    }

    #[must_use]
    pub fn with(mut self, design: usize, count: usize) -> Self {
        match self.0.binary_search_by_key(&design, |entry| entry.0) {
            Ok(place) => self.0[place].1 += count,
            Err(place) if count > 0 => self.0.insert(place, (design, count)),
            Err(_) => {}
        }
        self
    }

    /// It must have that many.
    #[must_use]
    pub fn without(mut self, design: usize, count: usize) -> Self {
        self.0.iter_mut().filter(|entry| entry.0 == design).for_each(|entry| entry.1 -= count);
        self.0.retain(|entry| entry.1 > 0);
        self
    }

    /// With the copies of `incoming` in place of those of `outgoing`.
    #[must_use]
    pub fn exchanged(&self, outgoing: &Self, incoming: &Self) -> Self {
        let rest = outgoing.0.iter().fold(self.clone(), |lot, it| lot.without(it.0, it.1));
        incoming.0.iter().fold(rest, |lot, it| lot.with(it.0, it.1))
    }
}

/// Each different hoop, and how often it is sewn.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Division(pub BTreeMap<Lot, usize>);

impl Division {
    /// An empty hoop is left out.
    pub fn add(&mut self, lot: Lot, times: usize) {
        if times > 0 && !lot.is_empty() {
            *self.0.entry(lot).or_default() += times;
        }
    }

    pub fn remove(&mut self, lot: &Lot) {
        match self.0.get_mut(lot) {
            Some(times @ 2..) => *times -= 1,
            _ => _ = self.0.remove(lot),
        }
    }

    pub fn hoops(&self) -> usize {
        self.0.values().sum()
    }

    /// The hoops that a search may change, one by one, and the rest. A few of each kind are
    /// enough, and the rest stay equal, so that a large order still has few files.
    pub fn open(&self) -> (Vec<Lot>, Self) {
        const MOST_OF_A_KIND: usize = 8;
        let (mut open, mut rest) = (Vec::new(), Self::default());
        for (lot, &times) in &self.0 {
            open.extend(std::iter::repeat_n(lot.clone(), times.min(MOST_OF_A_KIND)));
            rest.add(lot.clone(), times.saturating_sub(MOST_OF_A_KIND));
        }
        (open, rest)
    }
}
