//! The text of a cell: as the sheet shows it, unless that would hide some of its value.

use calamine::Data;

use crate::table::dates::iso_date;
use crate::table::typed::day_number;

/// A value with no format.
pub(super) fn bare(value: &Data) -> String {
    match value {
        // Spreadsheets keep 15 digits, which hides the error in 0.1 + 0.2.
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        Data::Bool(truth) => if *truth { "TRUE" } else { "FALSE" }.into(),
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => {
            clock(time.as_f64() * SECONDS_IN_A_DAY, ClockStyle::default())
        }
        Data::DateTime(time) => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
        other => other.to_string(),
    }
}

const SECONDS_IN_A_DAY: f64 = 86_400.0;

/// The number that a workbook holds for a value, if it is a number, a date or a time.
pub(super) fn number(value: &Data) -> Option<f64> {
    match value {
        Data::Float(number) => Some(*number),
        Data::Int(number) => Some(*number as f64),
        // The text allows for a workbook that counts its days from 1904.
        _ => {
            let time = || Some(seconds(value)? / SECONDS_IN_A_DAY);
            let is_date = matches!(value, Data::DateTime(_) | Data::DateTimeIso(_));
            is_date.then(|| iso_date(&bare(value))).flatten().map(day_number).or_else(time)
        }
    }
}

/// The length of a time, as either format holds it.
pub(super) fn seconds(value: &Data) -> Option<f64> {
    match value {
        Data::DateTime(time) => Some(time.as_f64() * SECONDS_IN_A_DAY),
        Data::DurationIso(duration) => iso_seconds(duration),
        _ => None,
    }
}

/// The length of a duration like `PT01H30M00S`.
fn iso_seconds(duration: &str) -> Option<f64> {
    let (sign, duration) = duration.strip_prefix('-').map_or((1.0, duration), |rest| (-1.0, rest));
    let (days, time) = duration.strip_prefix('P')?.split_once('T')?;
    let mut total = 0.0;
    if !days.is_empty() {
        total = days.strip_suffix('D')?.parse::<f64>().ok()? * SECONDS_IN_A_DAY;
    }
    let mut rest = time;
    for (letter, length) in [('H', 3600.0), ('M', 60.0), ('S', 1.0)] {
        if let Some((count, after)) = rest.split_once(letter) {
            total += count.parse::<f64>().ok()? * length;
            rest = after;
        }
    }
    rest.is_empty().then_some(sign * total)
}

#[derive(Clone, Copy, Default)]
pub(super) struct ClockStyle {
    pub pads_hours: bool,
    pub hides_seconds: bool,
}

/// A time that always begins with its hours, so that `1:30` has one meaning.
pub(super) fn clock(seconds: f64, style: ClockStyle) -> String {
    let sign = if seconds < 0.0 { "-" } else { "" };
    let thousandths = (seconds.abs() * 1000.0).round() as u64;
    let (seconds, fraction) = (thousandths / 1000, thousandths % 1000);
    let width = if style.pads_hours { 2 } else { 1 };
    let mut text = format!("{sign}{:0width$}:{:02}", seconds / 3600, seconds / 60 % 60);
    if !style.hides_seconds || !thousandths.is_multiple_of(60_000) {
        text += &format!(":{:02}", seconds % 60);
    }
    if fraction > 0 {
        text += format!(".{fraction:03}").trim_end_matches('0');
    }
    text
}

/// Whether `shown` has all of the number `bare` in it, and so can stand for it. A rounded number
/// cannot, and one with a comma would be taken for a list.
pub(super) fn shows_whole_value(shown: &str, bare: &str) -> bool {
    let Ok(value) = bare.parse::<f64>() else { return false };
    if let Ok(number) = shown.parse::<f64>() {
        return number == value;
    }
    let is_value = |digits: &str| digits.trim_matches('.').parse() == Ok(value);
    let mut numbers = shown.split(|c: char| !c.is_ascii_digit() && c != '.');
    let all_digits: String = shown.chars().filter(char::is_ascii_digit).collect();
    !shown.contains([',', ';']) && (numbers.any(is_value) || is_value(&all_digits))
}
