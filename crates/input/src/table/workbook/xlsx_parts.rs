//! What calamine does not tell of an Excel workbook: its hidden rows, and whether it is stale.

use std::io::BufReader;
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};

use super::Archive;

/// Calls `visit` with each element of a part that has this name, but for any prefix.
fn for_each(archive: &mut Archive<'_>, part: &str, name: &str, mut visit: impl FnMut(&BytesStart)) {
    let Ok(part) = archive.by_name(part) else { return };
    let (mut parser, mut buffer) =
        (quick_xml::Reader::from_reader(BufReader::new(part)), Vec::new());
    loop {
        match parser.read_event_into(&mut buffer) {
            Ok(Event::Start(element) | Event::Empty(element))
                if is_named(element.name().0, name) =>
            {
                visit(&element);
            }
            Ok(Event::Eof) | Err(_) => return,
            Ok(_) => {}
        }
        buffer.clear();
    }
}

fn is_named(qualified: &str, name: &str) -> bool {
    qualified.rsplit(':').next() == Some(name)
}

fn attribute(element: &BytesStart<'_>, name: &str) -> Option<String> {
    let found = element.attributes().flatten().find(|own| is_named(own.key.0, name))?;
    Some(quick_xml::escape::unescape(&found.value).ok()?.into_owned())
}

fn is_set(element: &BytesStart<'_>, name: &str) -> bool {
    matches!(attribute(element, name).as_deref(), Some("1" | "true"))
}

/// Whether the program that wrote the workbook left its formulas to the one that opens it.
pub(super) fn asks_for_calculation(archive: &mut Archive<'_>) -> bool {
    let mut asks = false;
    for_each(archive, "xl/workbook.xml", "calcPr", |wish| asks |= is_set(wish, "fullCalcOnLoad"));
    asks
}

/// The numbers of the rows that a filter or the user has hidden.
pub(super) fn hidden_rows(archive: &mut Archive<'_>, sheet: &str) -> Vec<Range<u32>> {
    let (mut id, mut target) = (None, None);
    for_each(archive, "xl/workbook.xml", "sheet", |own| {
        if attribute(own, "name").as_deref() == Some(sheet) {
            id = attribute(own, "id");
        }
    });
    for_each(archive, "xl/_rels/workbook.xml.rels", "Relationship", |own| {
        if attribute(own, "Id") == id {
            target = attribute(own, "Target");
        }
    });
    let Some(target) = target else { return Vec::new() };
    let part = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned);
    let (mut hidden, mut number) = (Vec::new(), 0u32);
    for_each(archive, &part, "row", |row| {
        let stated = attribute(row, "r").and_then(|number| number.parse().ok());
        number = stated.unwrap_or(number.saturating_add(1));
        if is_set(row, "hidden") {
            hidden.push(number..number.saturating_add(1));
        }
    });
    hidden
}
