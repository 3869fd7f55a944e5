//! Parses XML, and refuses what would swell past the limits that docs/drawings.md states.

use hashbrown::HashMap;
use roxmltree::{Document, Error, ParsingOptions};

use super::{Element, Ids, PerNode, attribute, children, ids, is_shape, link, tag, url};
use crate::drawing::DrawingError;

pub(super) const MOST_BYTES: usize = 128 << 20;
const MOST_ELEMENTS: u64 = 1_000_000;
const MOST_NODES: u32 = 4_000_000;
const MOST_ATTRIBUTES: usize = 1000;
const DEEPEST_NESTING: u16 = 256;
const DEEPEST_ENTITY: u32 = 10;
const MOST_ENTITIES: usize = 10_000;

pub(super) fn too_many_bytes() -> DrawingError {
    DrawingError::too_large(format!("it may unpack and expand to at most {} MiB", MOST_BYTES >> 20))
}

pub(crate) fn too_many_elements() -> DrawingError {
    DrawingError::too_large(format!(
        "it may have at most {MOST_ELEMENTS} elements, clones included"
    ))
}

fn too_deep() -> DrawingError {
    DrawingError::too_large(format!("elements and clones may nest at most {DEEPEST_NESTING} deep"))
}

/// The XML of an SVG drawing. External entities are never opened.
pub(crate) fn parse(text: &str) -> Result<Document<'_>, DrawingError> {
    check_entities(text)?;
    // The parser compares each attribute of an element with all the others.
    let tags = text.split('<').filter(|rest| rest.len() > 4 * MOST_ATTRIBUTES);
    if tags.map(count_attributes).any(|count| count > MOST_ATTRIBUTES) {
        let limit = format!("an element may have at most {MOST_ATTRIBUTES} attributes");
        return Err(DrawingError::too_large(limit));
    }
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES, ..Default::default() };
    let document =
        Document::parse_with_options(text, options).map_err(|error| explain(&error, text))?;
    let root = document.root_element();
    if tag(root) != "svg" {
        let line = document.text_pos_at(root.range().start).row as usize;
        let cause =
            format!("this is not an SVG drawing: it begins with <{}>", root.tag_name().name());
        return Err(DrawingError::malformed(Some(line), cause));
    }
    let mut depths = PerNode::<u16>::new(&document);
    for node in root.descendants().filter(Element::is_element) {
        depths[node] = node.parent().map_or(0, |parent| depths[parent]) + 1;
        if depths[node] > DEEPEST_NESTING {
            return Err(too_deep());
        }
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
    let last_line = Some(text.lines().count().max(1));
    match error {
        Error::NodesLimitReached => too_many_elements(),
        _ if !text.trim_start().starts_with('<') => DrawingError::malformed(
            Some(1),
            "this is not an SVG drawing: it does not begin with `<`",
        ),
        Error::UnexpectedEndOfStream | Error::UnclosedRootNode | Error::NoRootNode => {
            DrawingError::malformed(
                last_line,
                "broken XML: the file ends too soon; is it cut short?",
            )
        }
        _ => {
            let at = error.pos();
            let cause = error.to_string().replace(&format!(" at {at}"), "");
            let cause = format!("broken XML at column {}: {cause}", at.col);
            DrawingError::malformed(Some(at.row as usize), cause)
        }
    }
}

/// The parser limits how entities nest, but not how often a long one is used.
fn check_entities(text: &str) -> Result<(), DrawingError> {
    let mut values: HashMap<&str, Vec<&str>> = HashMap::new();
    for (count, (at, keyword)) in text.match_indices("<!ENTITY").enumerate() {
        if count == MOST_ENTITIES {
            return Err(DrawingError::too_large(format!(
                "it may declare at most {MOST_ENTITIES} entities"
            )));
        }
        let declaration =
            text[at + keyword.len()..].trim_start_matches([' ', '\t', '\r', '\n', '%']);
        let Some(quote) = declaration.find(['"', '\'']) else { break };
        let value = declaration[quote + 1..].split(&declaration[quote..=quote]).next();
        values.entry(declaration[..quote].trim_end()).or_default().extend(value);
    }
    if !values.is_empty() && expanded_length(text, &values, &mut HashMap::new(), 0) > MOST_BYTES {
        return Err(too_many_bytes());
    }
    Ok(())
}

fn expanded_length<'a>(
    text: &'a str,
    values: &HashMap<&'a str, Vec<&'a str>>,
    lengths: &mut HashMap<(&'a str, u32), usize>,
    depth: u32,
) -> usize {
    let names = text.split('&').skip(1).filter_map(|rest| Some(rest.split_once(';')?.0));
    names.filter(|_| depth <= DEEPEST_ENTITY).fold(text.len(), |total, name| {
        let Some(declared) = values.get(name) else { return total };
        let length = lengths.get(&(name, depth)).copied().unwrap_or_else(|| {
            let each =
                declared.iter().map(|value| expanded_length(value, values, lengths, depth + 1));
            each.max().unwrap_or(0)
        });
        lengths.insert((name, depth), length);
        total.saturating_add(length)
    })
}

/// Refuses a plain drawing whose clones, markers, patterns, clips and masks multiply too far.
pub(crate) fn check_expansion(plain: &Document) -> Result<(), DrawingError> {
    let mut scale = Scale { ids: ids(plain), weights: PerNode::new(plain) };
    scale.weigh(plain.root_element(), 0).map(|_| ())
}

/// What drawing an element once takes.
#[derive(Clone, Copy, Default)]
struct Weight {
    elements: u64,
    bytes: u64,
    shapes: u64,
    /// No fewer than the points that can carry a marker.
    corners: u64,
    depth: u16,
}

struct Scale<'a> {
    ids: Ids<'a>,
    weights: PerNode<Option<Weight>>,
}

impl<'a> Scale<'a> {
    fn weigh(&mut self, node: Element<'a>, depth: u16) -> Result<Weight, DrawingError> {
        // A plain drawing wraps some elements, so it is a little deeper than its source.
        let fits =
            |below: u16| (depth + below <= 2 * DEEPEST_NESTING).then_some(()).ok_or_else(too_deep);
        if let Some(known) = self.weights[node] {
            return fits(known.depth).map(|()| known);
        }
        fits(0)?;
        // The renderer cuts a cycle where it closes.
        self.weights[node] = Some(Weight::default());
        let data = attribute(node, "d").or_else(|| attribute(node, "points")).unwrap_or_default();
        let (bytes, shapes) = (data.len() as u64, u64::from(is_shape(node)));
        let mut weight =
            Weight { elements: 1, bytes, shapes, corners: bytes / 4 + 8 * shapes, depth: 0 };
        let linked = link(node).and_then(|id| self.ids.get(id).copied());
        for part in children(node).chain(linked) {
            let part = self.weigh(part, depth + 1)?;
            weight.add(part, 1)?;
            weight.shapes += part.shapes;
            weight.corners += part.corners;
        }
        for found in node.attributes().filter(|found| found.value().starts_with("url(")) {
            let Some(&target) = url(found.value()).and_then(|id| self.ids.get(id)) else {
                continue;
            };
            let times = match found.name() {
                "marker-mid" => weight.corners,
                "clip-path" | "mask" | "filter" => 1,
                _ if tag(target).ends_with("Gradient") => 0,
                _ => weight.shapes,
            };
            weight.add(self.weigh(target, depth + 1)?, times)?;
        }
        self.weights[node] = Some(weight);
        Ok(weight)
    }
}

impl Weight {
    fn add(&mut self, part: Self, times: u64) -> Result<(), DrawingError> {
        self.elements += part.elements * times;
        self.bytes += part.bytes * times;
        self.depth = self.depth.max(part.depth + 1);
        match (self.elements > MOST_ELEMENTS, self.bytes > MOST_BYTES as u64) {
            (true, _) => Err(too_many_elements()),
            (_, true) => Err(too_many_bytes()),
            _ => Ok(()),
        }
    }
}
