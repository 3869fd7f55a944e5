//! Task graphs in JSON and CSV.

mod cells;
mod csv;
mod header;
mod json;
mod list;
mod spelling;
mod symbols;

pub use csv::read_csv;
pub use json::read_json;
