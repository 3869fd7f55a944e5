//! Hands out ids that the drawing does not have.

use hashbrown::HashMap;

use super::Edit;
use super::span::locate;
use crate::svg::source::{Element, Ids, attribute};

pub struct NewIds<'a> {
    taken: &'a Ids<'a>,
    /// For each id handed out or asked for, the last number tried after it.
    tried: HashMap<String, usize>,
}

impl<'a> NewIds<'a> {
    pub fn beside(taken: &'a Ids<'a>) -> Self {
        Self { taken, tried: HashMap::new() }
    }

    /// Gives a copy of `node` an id of its own, which is the old one and `ending` if that is free.
    pub fn rename(&mut self, node: Element, ending: &str) -> Option<Edit> {
        let (id, (_, value)) = attribute(node, "id").zip(locate(node, None, "id"))?;
        let suffix = self.suffix(&format!("{id}{ending}"), |_| false);
        Some((value.end..value.end, format!("{ending}{suffix}")))
    }

    /// What to put after `stem` to make a new id: nothing if it is new itself, else a number.
    /// `is_given_up` says whether an element will lose its id.
    pub fn suffix(&mut self, stem: &str, is_given_up: impl Fn(Element<'a>) -> bool) -> String {
        let is_new = |ids: &Self, id: &str| {
            ids.taken.get(id).is_none_or(|&old| is_given_up(old)) && !ids.tried.contains_key(id)
        };
        let (mut number, mut suffix) = (self.tried.get(stem).copied().unwrap_or(1), String::new());
        while !is_new(self, &format!("{stem}{suffix}")) {
            number += 1;
            suffix = format!("-{number}");
        }
        self.tried.extend([(format!("{stem}{suffix}"), 1), (stem.to_owned(), number)]);
        suffix
    }
}
