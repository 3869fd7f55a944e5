//! Reads boards, tables of tasks, tables of costs and saved plans. Only what the crate `brushplan`
//! exports is promised.
//!
//! The readers share `text` and `table`, and `choose` picks the one for a file.

mod board;
mod choose;
mod costs;
pub mod file_kind;
mod layout;
mod options;
mod plan_rows;
mod saved;
mod table;
mod tasks;
mod text;

pub use board::{Board, BoardFile, Rectangle, generate_boards};
pub use choose::Input;
pub use costs::CostFile;
pub use layout::{ColumnRole, Preview, TableLayout};
pub use options::{InputKind, ReadOptions};
pub use saved::{PlanFile, PlanTable, Rejection};
pub use table::{HeaderTest, Rows, Table, is_workbook};
pub use tasks::{TaskFile, read_csv, read_json};
pub use text::spelling::{folded, letters};
pub use text::{InputError, InputWarning, decode, quoted};
