//! Refuses entities that expand too far. The parser limits how they nest, but not how often a long
//! one is used.

use hashbrown::HashMap;

use super::limits::Limit;
use crate::svg::request::Result;

/// The parser refuses entities that nest deeper.
const DEEPEST: u32 = 10;

pub(super) fn check(text: &str) -> Result<()> {
    let mut values: HashMap<&str, Vec<&str>> = HashMap::new();
    for (count, (at, keyword)) in (1..).zip(text.match_indices("<!ENTITY")) {
        Limit::ENTITIES.check(count)?;
        let declaration =
            text[at + keyword.len()..].trim_start_matches([' ', '\t', '\r', '\n', '%']);
        let Some(quote) = declaration.find(['"', '\'']) else { break };
        let value = declaration[quote + 1..].split(&declaration[quote..=quote]).next();
        values.entry(declaration[..quote].trim_end()).or_default().extend(value);
    }
    if values.is_empty() {
        return Ok(());
    }
    Limit::BYTES.check(expanded_length(text, &values, &mut HashMap::new(), 0))
}

/// `lengths` remembers each entity's length at each depth.
fn expanded_length<'a>(
    text: &'a str,
    values: &HashMap<&'a str, Vec<&'a str>>,
    lengths: &mut HashMap<(&'a str, u32), usize>,
    depth: u32,
) -> usize {
    let names = text.split('&').skip(1).filter_map(|rest| Some(rest.split_once(';')?.0));
    names.filter(|_| depth <= DEEPEST).fold(text.len(), |total, name| {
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
