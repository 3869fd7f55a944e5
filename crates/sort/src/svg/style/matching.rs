//! Whether a selector matches an element: yes, no, or maybe.

use std::cell::{Cell, OnceCell};

use hashbrown::HashMap;

use super::selector::{AttributeTest, Compound, Nth, Relation, Selector, Test};
use crate::svg::request::Result;
use crate::svg::source::{Element, Limit, PerNode, attribute, children};

/// `a ~ b` looks back this far, so that a long row of siblings takes linear time.
const MOST_SIBLINGS: usize = 64;

/// Ordered so that "and" is the minimum and "or" the maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Match {
    No,
    Maybe,
    Yes,
}

impl From<bool> for Match {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

/// An element's places from 1, indexed by whether only its own tag counts and whether from the end.
type Places = [[u32; 2]; 2];

/// Matches the elements of one document, and counts the steps that all work on styles takes.
#[derive(Default)]
pub(super) struct Matcher {
    steps: Cell<usize>,
    places: OnceCell<PerNode<Places>>,
}

/// An element as a selector sees it.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub node: Element<'a>,
    /// The element that a clone copies, if selectors cannot see past it.
    pub clone_root: Option<Element<'a>>,
}

impl<'a> Subject<'a> {
    fn step(self, to: fn(&Element<'a>) -> Option<Element<'a>>) -> Option<Self> {
        let node = to(&self.node).filter(|_| self.clone_root != Some(self.node))?;
        Some(Self { node, ..self })
    }

    fn walk(self, to: fn(&Element<'a>) -> Option<Element<'a>>) -> impl Iterator<Item = Self> {
        std::iter::successors(self.step(to), move |last| last.step(to))
    }
}

impl Matcher {
    pub fn spend(&self, steps: usize) {
        self.steps.set(self.steps.get().saturating_add(steps));
    }

    pub fn check_steps(&self) -> Result<()> {
        Limit::STYLE_STEPS.check(self.steps.get())
    }

    /// The answer means nothing once [`Self::check_steps`] fails.
    pub fn matches(&self, compounds: &[Compound], subject: Subject) -> Match {
        let Some((last, earlier)) = compounds.split_last() else { return Match::Yes };
        self.spend(last.tests.len().max(1));
        if self.steps.get() > Limit::STYLE_STEPS.most {
            return Match::Yes;
        }
        let own = last.tests.iter().map(|test| self.test(test, subject)).min();
        let own = own.unwrap_or(Match::Yes);
        if own == Match::No || earlier.is_empty() {
            return own;
        }
        let parents = subject.walk(Element::parent_element);
        let siblings = subject.walk(Element::prev_sibling_element);
        let at = |other| self.matches(earlier, other);
        own.min(match last.relation {
            Relation::Descendant => any(parents.map(at)),
            Relation::Child => any(parents.take(1).map(at)),
            Relation::NextSibling => any(siblings.take(1).map(at)),
            Relation::LaterSibling => {
                let near =
                    |(other, far)| if far < MOST_SIBLINGS { at(other) } else { Match::Maybe };
                any(siblings.zip(0..=MOST_SIBLINGS).map(near))
            }
        })
    }

    fn test(&self, test: &Test, subject: Subject) -> Match {
        let node = subject.node;
        let any_of = |all: &[Selector]| any(all.iter().map(|one| self.matches(&one.0, subject)));
        match test {
            Test::Tag(name) => (node.tag_name().name() == name).into(),
            Test::Class(name) => classes(node).any(|class| class == name).into(),
            Test::Id(id) => (attribute(node, "id") == Some(id)).into(),
            Test::Attribute(test) => test.holds_for(node).into(),
            Test::Root => (node.parent_element().is_none() && subject.clone_root.is_none()).into(),
            Test::Nth(nth) => self.is_nth(*nth, subject).into(),
            Test::AnyOf { selectors, .. } => any_of(selectors),
            Test::Not(selectors) => match any_of(selectors) {
                Match::Maybe => Match::Maybe,
                certain => (certain == Match::No).into(),
            },
            Test::Never => Match::No,
            Test::Unknown | Test::UnknownRelative | Test::Malformed => Match::Maybe,
        }
    }

    fn is_nth(&self, nth: Nth, Subject { node, clone_root }: Subject) -> bool {
        let places = self.places.get_or_init(|| places(node.document().root()));
        let place = places[node][usize::from(nth.of_type)][usize::from(nth.from_end)];
        let place = if clone_root == Some(node) { 1 } else { i64::from(place) };
        let (past, step) = (place - i64::from(nth.offset), i64::from(nth.step));
        past == 0 || step != 0 && past % step == 0 && past / step > 0
    }
}

impl AttributeTest {
    pub fn holds_for(&self, node: Element) -> bool {
        let Some(value) = attribute(node, &self.name) else { return false };
        let Some((sign, wanted)) = &self.comparison else { return true };
        match sign {
            '=' => value == wanted,
            '~' => value.split_ascii_whitespace().any(|word| word == wanted),
            '|' => {
                value.strip_prefix(wanted).is_some_and(|end| end.is_empty() || end.starts_with('-'))
            }
            _ if wanted.is_empty() => false,
            '^' => value.starts_with(wanted),
            '$' => value.ends_with(wanted),
            _ => value.contains(wanted),
        }
    }
}

pub(super) fn classes(node: Element<'_>) -> impl Iterator<Item = &str> {
    attribute(node, "class").unwrap_or_default().split_ascii_whitespace()
}

fn any(matches: impl Iterator<Item = Match>) -> Match {
    let mut best = Match::No;
    for next in matches {
        best = best.max(next);
        if best == Match::Yes {
            break;
        }
    }
    best
}

fn places(root: Element) -> PerNode<Places> {
    let mut places = PerNode::<Places>::new(root.document());
    for parent in root.descendants().filter(Element::has_children) {
        let mut siblings: Vec<_> = children(parent).collect();
        for from_end in 0..2 {
            let mut counts = HashMap::new();
            for (&child, place) in siblings.iter().zip(1..) {
                let count = counts.entry(child.tag_name().name()).or_insert(0);
                *count += 1;
                (places[child][0][from_end], places[child][1][from_end]) = (place, *count);
            }
            siblings.reverse();
        }
    }
    places
}
