//! Switches that let the benchmark and the tests measure each technique against its absence.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    Covering,
    Dominance,
    FinishColors,
    Commuting,
    Tables,
    Ladder,
    ColorGroups,
    Split,
    Repair,
    Reductions,
    OverlappingGroups,
    SlotOccupancy,
    Counting,
    Swaps,
    OrderPasses,
    BranchAndCut,
    Detours,
}

impl Technique {
    /// In a build with `BRUSHPLAN_SWITCHES` set, `BRUSHPLAN_WITHOUT=Covering` turns one off.
    #[cfg(not(test))]
    #[inline(always)]
    pub fn is_on(self) -> bool {
        static WITHOUT: std::sync::LazyLock<Option<String>> =
            std::sync::LazyLock::new(|| std::env::var("BRUSHPLAN_WITHOUT").ok());
        option_env!("BRUSHPLAN_SWITCHES").is_none()
            || WITHOUT.as_ref().is_none_or(|name| *name != format!("{self:?}"))
    }

    #[cfg(test)]
    pub fn is_on(self) -> bool {
        WITHOUT.with_borrow(|without| !without.contains(&self))
    }
}

#[cfg(test)]
thread_local!(static WITHOUT: std::cell::RefCell<Vec<Technique>> = const { std::cell::RefCell::new(Vec::new()) });

/// Runs single-threaded `work` with some techniques off.
#[cfg(test)]
pub fn without<T>(techniques: &[Technique], work: impl FnOnce() -> T) -> T {
    WITHOUT.set(techniques.to_vec());
    let result = work();
    WITHOUT.take();
    result
}
