//! Seeded random numbers that are the same on every platform, whatever the size of `usize`.

#[derive(Clone)]
pub struct Random(fastrand::Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    #[inline]
    pub fn below(&mut self, end: usize) -> usize {
        self.0.u32(..end as u32) as usize
    }

    /// Both ends are included.
    pub fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }

    /// A number from 0 up to 1.
    #[inline]
    pub fn fraction(&mut self) -> f32 {
        self.0.f32()
    }

    /// It draws no number if there is only one item.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[if items.len() > 1 { self.below(items.len()) } else { 0 }]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}
