//! Reads tasks from tables, JSON and words.
//!
//! Each reader collects the tasks in a `TaskList`, and then resolves the ids that rules name.
//! Rules are *stated* if they stand where we document them, and a fault in those is an error. Other
//! rules are *inferred*, and are named in a warning.

mod color_faults;
mod column;
mod file;
mod headings;
pub(crate) mod json;
mod links;
mod list;
mod several_tools;
mod suspects;
pub(crate) mod table;
pub(crate) mod words;

pub use file::TaskFile;
pub use json::read_json;
pub use table::read_csv;
pub(crate) use table::{OwnRows, plan_columns};
