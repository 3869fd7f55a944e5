//! Finds the number format of .xlsx that shows a value as an OpenDocument sheet has shown it.
//!
//! Each cell gets its own, so a format need not suit any other value.

use calamine::Data;
use chrono::{Datelike, NaiveDateTime};

use crate::table::dates::iso_date;
use crate::table::numbers::Written;

/// It is empty where no format is needed, or none is found.
pub(super) fn code(value: &Data, shown: &str) -> String {
    match value {
        Data::Float(number) => of_number(*number, shown).unwrap_or_default(),
        Data::DateTimeIso(date) => {
            let shown = if shown.is_empty() { date } else { shown };
            iso_date(date).map(|date| of_date(date, shown)).unwrap_or_default()
        }
        Data::DurationIso(_) => {
            let hours = if shown.find(':') == Some(2) { "[hh]" } else { "[h]" };
            format!("{hours}:mm{}", if shown.matches(':').count() == 1 { "" } else { ":ss" })
        }
        _ => String::new(),
    }
}

fn literal(text: &str) -> String {
    text.chars().map(|c| if c == '%' { "%".into() } else { format!("\\{c}") }).collect()
}

fn of_number(value: f64, shown: &str) -> Option<String> {
    let number = Written::in_cell(shown)?.number;
    let (prefix, suffix) = shown.split_once(number)?;
    let value = value.abs() * if shown.contains('%') { 100.0 } else { 1.0 };
    let digits: String = number.chars().filter(char::is_ascii_digit).collect();
    let after_mark = number.rfind(['.', ',']).map_or(0, |mark| number.len() - mark - 1);
    let fits = |&decimals: &usize| {
        let scaled = value * 10f64.powi(decimals as i32);
        digits.parse::<f64>().is_ok_and(|shown| (shown - scaled).abs() <= 0.51)
    };
    let decimals = [after_mark, 0].into_iter().find(fits)?;
    let is_grouped = number.chars().count() > digits.len() + decimals.min(1);
    let zeros = if digits.starts_with('0') { digits.len().checked_sub(decimals)? } else { 1 };
    let whole = if is_grouped { "#,##0".into() } else { "0".repeat(zeros) };
    let fraction = if decimals > 0 { format!(".{}", "0".repeat(decimals)) } else { String::new() };
    Some([literal(&prefix.replace('-', "")), whole, fraction, literal(suffix)].concat())
}

fn of_date(date: NaiveDateTime, shown: &str) -> String {
    let letters: Vec<char> = shown.chars().collect();
    let kind = |c: &char| (c.is_ascii_digit(), c.is_alphabetic());
    let runs = Vec::from_iter(letters.chunk_by(|a, b| kind(a) == kind(b)).map(String::from_iter));
    let mut of_day = vec![(date.day(), 'd'), (date.month(), 'm'), (date.year() as u32 % 100, 'y')];
    let mut of_clock = ['h', 'm', 's'].into_iter();
    let mut codes: Vec<String> = runs.iter().map(|run| literal(run)).collect();
    for (at, run) in runs.iter().enumerate() {
        let Ok(number) = run.parse::<u32>() else { continue };
        let is_colon = |at: usize| runs.get(at).is_some_and(|run| run == ":");
        let letter = if is_colon(at.wrapping_sub(1)) || is_colon(at + 1) {
            of_clock.next()
        } else {
            let is_part = |&(own, letter): &(u32, char)| {
                own == number % 100 && (run.len() < 4 || letter == 'y')
            };
            of_day.iter().position(is_part).map(|part| of_day.remove(part).1)
        };
        letter.inspect(|letter| codes[at] = letter.to_string().repeat(run.len()));
    }
    // A weekday stands before the name of a month.
    let mut lacks_month = of_day.iter().any(|part| part.1 == 'm');
    for (at, run) in
        runs.iter().enumerate().rev().filter(|run| run.1.starts_with(char::is_alphabetic))
    {
        let length = run.chars().count().clamp(3, 4);
        codes[at] = match run.as_str() {
            "AM" | "PM" => "AM/PM".into(),
            "T" => continue,
            _ if std::mem::take(&mut lacks_month) => "m".repeat(length),
            _ => "d".repeat(length),
        };
    }
    codes.concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_format_is_found_from_the_text_that_it_gave() {
        let of_number = |value, shown| code(&Data::Float(value), shown).replace('\\', "");
        assert_eq!(of_number(10.0, "0010"), "0000");
        assert_eq!(of_number(1234.5, "1.234,50 €"), "#,##0.00 €");
        assert_eq!(of_number(1234.0, "1,234"), "#,##0");
        assert_eq!(of_number(0.15, "15%"), "0%");
        let of_date = |shown| code(&Data::DateTimeIso("2027-01-08T14:05:00".into()), shown);
        assert_eq!(of_date("08.01.2027").replace('\\', ""), "dd.mm.yyyy");
        assert_eq!(
            of_date("Fri, Jan 8, 27 2:05 PM").replace('\\', ""),
            "ddd, mmm d, yy h:mm AM/PM"
        );
    }
}
