//! What can be wrong with a machine, or with its costs.

/// The most colors in a from-to table. Finding its cheapest ways takes their number cubed.
pub(super) const MOST_TABLE_COLORS: usize = 1000;

/// Why a [`Machine`](crate::Machine) cannot do a problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the message of each variant says what its fields are")]
pub enum MachineError {
    /// The costs leave out a color that a task has or that is loaded.
    #[error("the color {color:?} has no cost")]
    #[non_exhaustive]
    NoCost { color: String },
    /// A from-to table leaves out a pair.
    #[error("the change from {from:?} to {to:?} has no cost")]
    #[non_exhaustive]
    NoChange { from: String, to: String },
    /// A color to go by way of is in no from-to table.
    #[error("to go by way of {color:?}, a from-to table must have that color")]
    #[non_exhaustive]
    UnknownWay { color: String },
    /// The number of slots is zero.
    #[error("a machine has at least one slot")]
    NoSlots,
    /// More colors are loaded than the machine holds.
    #[error("{loaded} colors are loaded, but the machine holds only {slots}")]
    #[non_exhaustive]
    Overloaded { loaded: usize, slots: usize },
    /// One color is loaded twice.
    #[error("the color {color:?} is loaded twice")]
    #[non_exhaustive]
    LoadedTwice { color: String },
    /// A from-to table is given together with slots.
    #[error("a from-to table cannot price a machine with slots; give one cost for each color")]
    TableWithSlots,
    /// A from-to table has more than 1,000 colors.
    #[error("a from-to table has at most {MOST_TABLE_COLORS} colors")]
    TableTooLarge,
}
