//! Dates as people write them in cells.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime, NaiveTime, Weekday};

/// These can be read in only one way.
const PLAIN: &[&str] = &[
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    "%d.%m.%Y",
    "%d.%m.%y",
    "%d %B %Y",
    "%d %B %y",
    "%d. %B %Y",
    "%d-%B-%Y",
    "%d-%B-%y",
    "%d/%B/%Y",
    "%d/%B/%y",
    "%B %d, %Y",
    "%B %d %Y",
];

/// The ways of reading `01/02/27`. A column has only one of them.
pub(crate) const CONVENTIONS: [&[&str]; 3] = [
    &["%d/%m/%Y", "%d/%m/%y", "%d-%m-%Y", "%d-%m-%y"],
    &["%m/%d/%Y", "%m/%d/%y", "%m-%d-%Y", "%m-%d-%y"],
    &["%y/%m/%d", "%y-%m-%d"],
];

#[cfg(feature = "workbook")]
pub(crate) fn iso_date(cell: &str) -> Option<NaiveDateTime> {
    in_format(cell, PLAIN[0])
}

/// A date, perhaps after its weekday and before a time of day.
pub(crate) fn date(cell: &str, convention: &[&str]) -> Option<NaiveDateTime> {
    let after_weekday = cell
        .split_once(' ')
        .filter(|(first, _)| first.trim_end_matches([',', '.']).parse::<Weekday>().is_ok());
    let cell = after_weekday.map_or(cell, |(_, rest)| rest);
    let with_zone = || Some(DateTime::parse_from_rfc3339(cell).ok()?.naive_utc());
    PLAIN.iter().chain(convention).find_map(|format| in_format(cell, format)).or_else(with_zone)
}

fn in_format(cell: &str, format: &str) -> Option<NaiveDateTime> {
    let (day, rest) = NaiveDate::parse_and_remainder(cell, format).ok()?;
    let time = match rest {
        "" => NaiveTime::MIN,
        _ => time(rest.strip_prefix([' ', 'T', ','])?.trim_start().trim_end_matches('Z'))?,
    };
    // `%Y` would take the 27 of `27-01-08` for a year in antiquity.
    (day.year() >= 1000).then(|| day.and_time(time))
}

/// A time of day.
pub(crate) fn time(cell: &str) -> Option<NaiveTime> {
    let formats = ["%H:%M", "%H:%M:%S%.f", "%I:%M %p", "%I:%M:%S %p"];
    formats.into_iter().find_map(|format| NaiveTime::parse_from_str(cell, format).ok())
}
