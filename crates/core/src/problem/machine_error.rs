//! What can be wrong with a machine, or with its costs.

/// The most colors in a from-to table. Finding its cheapest ways takes their number cubed.
pub(super) const MOST_TABLE_COLORS: usize = 1000;

/// The most colors that `*` and attributes may price. The search holds a price for each pair.
pub(super) const MOST_PRICED_COLORS: usize = 4000;

/// Why a [`Machine`](crate::Machine) cannot do a problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the message of each variant says what its fields are")]
pub enum MachineError {
    /// The costs leave out a color that a task has or that is loaded.
    #[error("the {} {color:?} has no cost{}", .attribute.as_deref().unwrap_or("color"), spell(.near))]
    #[non_exhaustive]
    NoCost { color: String, attribute: Option<String>, near: Option<String> },
    /// A from-to table leaves out a pair.
    #[error("the change{} from {from:?} to {to:?} has no cost{}", of(.attribute), spell(.near))]
    #[non_exhaustive]
    NoChange { from: String, to: String, attribute: Option<String>, near: Option<String> },
    /// Two entries with `*` give one change different costs.
    #[error(
        "{from:?} to * and * to {to:?} give that change{} different costs; give it a row of its own",
        of(.attribute)
    )]
    #[non_exhaustive]
    Tie { from: String, to: String, attribute: Option<String> },
    /// A name in a table with `*` is nearly that of a color, which `*` would then price.
    #[error(
        "the table names {name:?}, but the tasks have {color:?}; spell them alike, or if they are two, give {color:?} a row too"
    )]
    #[non_exhaustive]
    Misspelled { name: String, color: String },
    /// A table has a word like `any`, which would match nothing.
    #[error("the table names {name:?}, which no task has; to match any color, write *")]
    #[non_exhaustive]
    WordForAny { name: String },
    /// A color does not have a value for each attribute.
    #[error("the costs are by attribute, so a color is written like {form:?}, and not {color:?}")]
    #[non_exhaustive]
    WrongForm { color: String, form: String },
    /// The tasks were not read by the attributes of the costs.
    #[error("the costs are by attribute, so the tasks must be a table that is read by them")]
    NotByAttribute,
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
    /// A from-to table would price more than 4,000 colors.
    #[error(
        "a from-to table prices at most {MOST_PRICED_COLORS} colors or combinations of values, and here are {colors}"
    )]
    #[non_exhaustive]
    TooManyColors { colors: usize },
}

fn of(attribute: &Option<String>) -> String {
    attribute.as_ref().map_or_else(String::new, |attribute| format!(" of {attribute}"))
}

fn spell(near: &Option<String>) -> String {
    near.as_ref()
        .map_or_else(String::new, |near| format!("; there is {near:?}, so spell them alike"))
}
