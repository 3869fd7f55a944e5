//! Parses a drawing's XML, and says where it is broken.

use brushplan_input::file_kind::SORTED_KINDS;
use roxmltree::{Document, Error, ParsingOptions};

use super::entities;
use super::limits::Limit;
use super::xml::{Element, PerNode, line, tag};
use crate::artwork::DrawingError;
use crate::svg::request::Result;

/// The XML of an SVG drawing. External entities are never opened.
pub(crate) fn parse(text: &str) -> Result<Document<'_>> {
    entities::check(text)?;
    // The parser compares each attribute of an element with all the others.
    let long_tags = text.split('<').filter(|rest| rest.len() > Limit::ATTRIBUTES.most);
    Limit::ATTRIBUTES.check(long_tags.map(count_attributes).max().unwrap_or(0))?;
    let nodes_limit = Limit::NODES.most as u32;
    let options = ParsingOptions { allow_dtd: true, nodes_limit, ..Default::default() };
    let document =
        Document::parse_with_options(text, options).map_err(|error| explain(&error, text))?;
    let root = document.root_element();
    if tag(root) != "svg" {
        let cause =
            format!("this is not an SVG drawing: it begins with <{}>", root.tag_name().name());
        return Err(DrawingError::malformed(Some(line(root)), cause));
    }
    let mut depths = PerNode::<u16>::new(&document);
    for node in root.descendants().filter(Element::is_element) {
        depths[node] = node.parent().map_or(0, |parent| depths[parent]) + 1;
        Limit::NESTING.check(depths[node].into())?;
    }
    Ok(document)
}

fn count_attributes(mut rest: &str) -> usize {
    let mut count = 0;
    while let Some(at) =
        rest.find(['>', '"', '\'']).filter(|&at| rest[..at].trim_end().ends_with('='))
    {
        let Some((_, after)) = rest[at + 1..].split_once(&rest[at..=at]) else { break };
        (count, rest) = (count + 1, after);
    }
    count
}

fn explain(error: &Error, text: &str) -> DrawingError {
    let (line, cause) = match error {
        Error::NodesLimitReached => return Limit::NODES.refusal(),
        _ if !text.trim_start().starts_with('<') => {
            (1, format!("this is not an SVG drawing: it does not begin with `<`. {SORTED_KINDS}"))
        }
        Error::UnexpectedEndOfStream | Error::UnclosedRootNode | Error::NoRootNode => {
            let cause = "broken XML: the file ends too soon; is it cut short?";
            (text.lines().count().max(1), cause.to_owned())
        }
        _ => {
            let at = error.pos();
            let cause = error.to_string().replace(&format!(" at {at}"), "");
            (at.row as usize, format!("broken XML at column {}: {cause}", at.col))
        }
    };
    DrawingError::malformed(Some(line), cause)
}
