//! Why a search ended. Both an outcome and a finding tell it.

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The plan meets the lower bound.
    Proved,
    /// The time ran out.
    TimeLimit,
    /// What was left to try needs more memory than the limit.
    MemoryLimit,
    /// The cancel token was cancelled.
    Cancelled,
    /// Every method that suits the problem has ended, and no higher limit would help.
    Exhausted,
    /// It is proved that every order has a [forbidden](crate::Costs::forbid) change.
    Impossible,
}
