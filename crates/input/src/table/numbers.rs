//! Numbers as people write them in cells: with a decimal comma, groups of thousands, or a unit.

use super::Table;

/// A cell's number, and the words or signs around it.
pub(crate) struct Written<'a> {
    pub(crate) prefix: &'a str,
    /// From the first digit or decimal mark to the last digit.
    pub(crate) number: &'a str,
    pub(crate) suffix: &'a str,
}

impl<'a> Written<'a> {
    pub(crate) fn in_cell(cell: &'a str) -> Option<Self> {
        let first = cell.find(|c: char| c.is_ascii_digit())?;
        let end = cell.rfind(|c: char| c.is_ascii_digit())? + 1;
        // The point of `.5` is part of the number, and that of `Op.5` is not.
        let bare = cell[..first].strip_suffix(['.', ',']);
        let start =
            bare.filter(|bare| !bare.ends_with(char::is_alphabetic)).map_or(first, str::len);
        let (prefix, suffix) = (cell[..start].trim(), cell[end..].trim());
        Some(Self { prefix, number: &cell[start..end], suffix })
    }
}

/// The decimal mark of the numbers in one table.
pub(crate) struct Notation {
    mark: Option<char>,
    has_both_marks: bool,
    /// A table with semicolons comes from a country in which `1.250` may be a whole number.
    doubts_points: bool,
}

impl Notation {
    pub(crate) fn new(table: &Table<'_>) -> Self {
        Self {
            mark: None,
            // A workbook's own numbers always come with a point, whatever its texts have.
            has_both_marks: !table.is_text(),
            doubts_points: table.header.separator == b';',
        }
    }

    /// Learns the mark from the cells that can be read in only one way, if they agree.
    pub(crate) fn learn(&mut self, cell: &str) {
        let Some(mark) = Written::in_cell(cell).and_then(|cell| evident_mark(cell.number)) else {
            return;
        };
        self.has_both_marks |= *self.mark.get_or_insert(mark) != mark;
    }

    /// `number` with a decimal point and no groups, or what is wrong with it.
    pub(crate) fn plain(&self, number: &str) -> Result<String, &'static str> {
        let is_in_doubt = number.contains(',') || self.doubts_points && number.contains('.');
        let assumed = (!is_in_doubt).then_some('.');
        let learned = self.mark.filter(|_| !self.has_both_marks);
        let mark = evident_mark(number).or(learned).or(assumed).ok_or(
            "its last three digits may be decimals or thousands; write it as 1250, or as 1.2500",
        )?;
        let (whole, fraction) = number.rsplit_once(mark).unwrap_or((number, ""));
        let is_group_mark = |c: char| c.is_whitespace() || ".,'\u{2019}".contains(c);
        let groups: Vec<_> = whole.split(is_group_mark).collect();
        if groups.len() > 1 && groups[groups.len() - 1].len() != 3 {
            return Err("it is not a number");
        }
        let point = if fraction.is_empty() { "" } else { "." };
        Ok([&groups.concat(), point, fraction].concat())
    }
}

/// The decimal mark, unless there is none or the number is like `1,250`.
fn evident_mark(number: &str) -> Option<char> {
    let last = number.rfind(['.', ','])?;
    let (whole, mark, fraction) = (&number[..last], number.as_bytes()[last], &number[last + 1..]);
    if whole.as_bytes().contains(&mark) {
        return Some(if mark == b'.' { ',' } else { '.' });
    }
    let may_group =
        fraction.len() == 3 && (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    (!may_group).then_some(char::from(mark))
}
