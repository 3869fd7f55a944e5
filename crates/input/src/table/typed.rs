//! The cells of a workbook that are not text, kept so that they can be written again as they were.

use std::sync::Arc;

use chrono::{NaiveDate, NaiveDateTime};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Typed {
    /// A date or a time is a number of days.
    Number(f64, Look),
    Truth(bool),
}

/// A number format of .xlsx.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Look {
    /// It is empty for a number with no format.
    pub code: Arc<str>,
    /// A built-in format follows the user's country, which its code does not.
    pub built_in: Option<u8>,
}

impl Look {
    pub(crate) fn of_code(code: &str) -> Self {
        Self { code: code.into(), built_in: None }
    }
}

/// The number by which a workbook holds a date from March 1900 on.
pub(crate) fn day_number(time: NaiveDateTime) -> f64 {
    let day_zero =
        NaiveDateTime::from(NaiveDate::from_ymd_opt(1899, 12, 30).expect("it is a date"));
    (time - day_zero).num_milliseconds() as f64 / 86_400_000.0
}
