//! What calamine does not tell of the cells in an OpenDocument workbook: the text that a number or
//! a time is shown as, and whether a cell has a formula.

use std::ops::Range;

use calamine::Data;
use quick_xml::events::{BytesStart, Event};

use super::shown::{self, ClockStyle};

/// A cell with a number, a date, a time or a formula, and the rows and columns that repeat it.
#[derive(Default)]
pub(super) struct CellDetails {
    pub rows: Range<u32>,
    pub columns: Range<u32>,
    pub shown: String,
    pub has_formula: bool,
    pub has_paragraph: bool,
    value: Option<String>,
    /// How deep the reader is in the cell's elements.
    depth: usize,
    /// A comment has paragraphs too, but they lie deeper than the cell's own.
    is_in_own_paragraph: bool,
}

impl CellDetails {
    /// The details of the cell that `element` begins, if it has any, and still without its place.
    pub(super) fn begin(element: &BytesStart<'_>) -> Option<Self> {
        let attribute =
            |name: &str| Some(element.try_get_attribute(name).ok()??.value.into_owned());
        let value = ["office:value", "office:time-value", "office:date-value"]
            .into_iter()
            .find_map(attribute);
        let has_formula = attribute("table:formula").is_some();
        (has_formula || value.is_some()).then(|| Self { has_formula, value, ..Self::default() })
    }

    /// Takes the next event inside the cell, and says whether that was its end.
    pub(super) fn take(&mut self, event: &Event<'_>) -> bool {
        if let Event::Start(element) | Event::Empty(element) = event
            && self.depth == 0
        {
            self.is_in_own_paragraph = element.name().0 == "text:p";
            self.has_paragraph |= self.is_in_own_paragraph;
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
        self.has_formula || (!self.shown.is_empty() && self.value.as_ref() != Some(&self.shown))
    }
}

/// The text of a number or a time that the sheet shows as `shown`, unless that is just `bare`.
pub(super) fn formatted(value: &Data, bare: &str, shown: &str) -> Option<String> {
    match value {
        Data::Float(_) => shown::shows_whole_value(shown, bare).then(|| shown.to_owned()),
        Data::DurationIso(_) => {
            let style = ClockStyle {
                pads_hours: shown.find(':') == Some(2) && shown.starts_with('0'),
                hides_seconds: shown.matches(':').count() == 1,
            };
            Some(shown::clock(shown::seconds(value)?, style))
        }
        _ => None,
    }
}
