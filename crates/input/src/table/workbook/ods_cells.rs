//! What calamine does not tell of the cells in an OpenDocument workbook: the text that a number or
//! a time is shown as, and whether a formula has a result.

use std::ops::Range;

use calamine::Data;
use quick_xml::events::{BytesStart, Event};

use super::formulas::SavedResult;
use super::shown;
use super::shown::ClockStyle;

/// A cell with a number, a time or a formula, and the rows and columns that repeat it.
pub(super) struct CellDetails {
    pub rows: Range<u32>,
    pub columns: Range<u32>,
    pub shown: String,
    pub formula: Option<SavedResult>,
    value: Option<String>,
    /// How deep the reader is in the cell's elements.
    depth: usize,
    /// A comment has paragraphs too, but they lie deeper than the cell's own.
    is_in_own_paragraph: bool,
}

impl CellDetails {
    pub(super) fn begin(
        element: &BytesStart<'_>,
        rows: Range<u32>,
        columns: Range<u32>,
    ) -> Option<Self> {
        let attribute =
            |name: &str| Some(element.try_get_attribute(name).ok()??.value.into_owned());
        let value = attribute("office:value").or_else(|| attribute("office:time-value"));
        let formula = attribute("table:formula").map(|_| match &value {
            Some(value) if value.parse().ok().or_else(|| seconds(value)) == Some(0.0) => {
                SavedResult::Zero
            }
            None if attribute("office:value-type").is_none() => SavedResult::Missing,
            _ => SavedResult::Other,
        });
        if value.is_none() && formula.is_none() {
            return None;
        }
        let shown = String::new();
        Some(Self { rows, columns, shown, formula, value, depth: 0, is_in_own_paragraph: false })
    }

    /// Takes the next event inside the cell, and says whether that was its end.
    pub(super) fn take(&mut self, event: &Event<'_>) -> bool {
        if let Event::Start(element) | Event::Empty(element) = event
            && self.depth == 0
        {
            self.is_in_own_paragraph = element.name().0 == "text:p";
            // LibreOffice saves an empty result as a paragraph, with no type.
            if self.is_in_own_paragraph && matches!(self.formula, Some(SavedResult::Missing)) {
                self.formula = Some(SavedResult::Other);
            }
        }
        let is_shown = self.is_in_own_paragraph && self.depth > 0 && self.value.is_some();
        match event {
            Event::Start(_) => self.depth += 1,
            Event::End(_) if self.depth == 0 => return true,
            Event::End(_) => self.depth -= 1,
            Event::Text(text) if is_shown => self.shown += &text.xml10_content(),
            Event::Empty(element) if is_shown && element.name().0 == "text:s" => {
                self.shown.push(' ')
            }
            Event::GeneralRef(name) if is_shown => {
                self.shown += quick_xml::escape::resolve_xml_entity(name).unwrap_or_default()
            }
            _ => {}
        }
        false
    }

    /// Whether the value alone does not say it all.
    pub(super) fn is_worth_keeping(&self) -> bool {
        self.formula.is_some()
            || (!self.shown.is_empty() && self.value.as_ref() != Some(&self.shown))
    }
}

/// The text of a number or a time that the sheet shows as `shown`, unless that is just `bare`.
pub(super) fn formatted(value: &Data, bare: &str, shown: &str) -> Option<String> {
    match value {
        Data::Float(_) => shown::shows_whole_value(shown, bare).then(|| shown.to_owned()),
        Data::DurationIso(duration) => {
            let style = ClockStyle {
                pads_hours: shown.find(':') == Some(2) && shown.starts_with('0'),
                hides_seconds: shown.matches(':').count() == 1,
            };
            Some(shown::clock(seconds(duration)?, style))
        }
        _ => None,
    }
}

/// The length of a duration like `PT01H30M00S`.
fn seconds(duration: &str) -> Option<f64> {
    let (sign, duration) = duration.strip_prefix('-').map_or((1.0, duration), |rest| (-1.0, rest));
    let (days, time) = duration.strip_prefix('P')?.split_once('T')?;
    let mut total = 0.0;
    if !days.is_empty() {
        total = days.strip_suffix('D')?.parse::<f64>().ok()? * shown::SECONDS_IN_A_DAY;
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
