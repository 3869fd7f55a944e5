//! The kinds of cost. Each implements [`CostModel`](super::model::CostModel), and `tariff` chooses
//! the one for a problem's machine.

mod cheapest_changes;
mod count;
mod single_tool;
mod slots;
mod tariff;

pub use cheapest_changes::{CheapestChanges, table_bytes};
pub use count::Count;
pub use single_tool::{ChangePrices, SingleTool};
pub use tariff::Tariff;
