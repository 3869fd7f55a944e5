//! Turns places into the lines, rows or records that messages name.
//!
//! A place is a byte offset in the text that is being read.

use brushplan_core::{FindingKind, Location, Message, Suggestion};

use super::{InputError, InputWarning, line_at};

/// Further warnings are only counted.
const MOST_WARNINGS: usize = 30;

/// The user's own numbering of rows, for a text that we made from a sheet or from records.
#[derive(Clone, Debug)]
pub(crate) struct Numbering {
    /// What comes before a row's number in a message.
    pub(crate) noun: String,
    /// The place and the number of each row, in rising order.
    pub(crate) rows: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, Default)]
pub struct Places<'a> {
    pub(crate) text: &'a str,
    pub(crate) numbering: Option<&'a Numbering>,
}

impl<'a> Places<'a> {
    pub(crate) fn in_text(text: &'a str) -> Self {
        Self { text, numbering: None }
    }

    /// In a plain text this counts the lines, so it is only for messages.
    pub(crate) fn locate(self, place: usize) -> Location {
        match self.numbering.zip(self.row_number(place)) {
            Some((Numbering { noun, .. }, number)) => Location { noun: noun.clone(), number },
            None => Location::line(line_at(self.text, place)),
        }
    }

    /// The number of the row at `place`, if the text is made from numbered rows.
    pub(crate) fn row_number(self, place: usize) -> Option<usize> {
        let rows = &self.numbering?.rows;
        let begun = &rows[..rows.partition_point(|&(start, _)| start <= place)];
        Some(begun.last().map_or(0, |&(_, number)| number))
    }

    pub fn error(self, place: usize, cause: impl Into<Message>) -> InputError {
        InputError::located(self.if_in_a_row(place), cause)
    }

    fn if_in_a_row(self, place: usize) -> Option<Location> {
        Some(self.locate(place)).filter(|location| location.number > 0)
    }
}

/// The warnings about one file.
#[derive(Default)]
pub(crate) struct Warnings<'a> {
    pub(crate) places: Places<'a>,
    kept: Vec<InputWarning>,
    more: usize,
}

impl<'a> Warnings<'a> {
    pub(crate) fn new(places: Places<'a>) -> Self {
        Self { places, kept: Vec::new(), more: 0 }
    }

    pub(crate) fn add(&mut self, place: usize, text: impl Into<Message>) {
        self.add_with_fix(place, text.into(), None);
    }

    pub(crate) fn add_with_fix(&mut self, place: usize, text: Message, fix: Option<Suggestion>) {
        if self.kept.len() == MOST_WARNINGS {
            self.more += 1;
            return;
        }
        let warning = FindingKind::Doubt.says(text).at(self.places.if_in_a_row(place));
        self.kept.push(fix.into_iter().fold(warning, InputWarning::suggesting));
    }

    pub(crate) fn finish(mut self) -> Vec<InputWarning> {
        if self.more > 0 {
            let text = format!("{} more warnings are not shown", self.more);
            self.kept.push(FindingKind::Doubt.says(text));
        }
        self.kept
    }
}
