//! Picks the declaration that wins for each property of an element, and works out its value.

use super::block::{CssBlock, Declaration, WideKeyword};
use super::matching::{Match, Matcher, Subject};
use super::sheet::StyleSheet;
use super::variables::{Declared, Variables};

/// The winning declarations of an element, before anything is taken from its parent.
#[derive(Clone, Default)]
pub(super) struct Specified<'a> {
    pub declarations: Vec<Declaration<'a>>,
    pub variables: Declared,
    /// The values that a program would use if it passed over `initial`, `unset` and `revert`.
    pub before_reset: Vec<Declaration<'a>>,
}

/// The values that an element sets. An inherited property that it leaves alone is not among them.
#[derive(Clone, Default)]
pub(crate) struct Computed<'a> {
    pub(super) declarations: Vec<Declaration<'a>>,
    variables: Variables,
}

impl<'a> Specified<'a> {
    pub fn of(subject: Subject<'a>, sheet: &StyleSheet, matcher: &Matcher) -> Self {
        let mut matched = Vec::new();
        for rule in sheet.buckets(subject.node).flat_map(|bucket| &bucket.rules) {
            let found = matcher.matches(&rule.selector.0, subject);
            if found != Match::No && matcher.check_steps().is_ok() {
                matcher.spend(sheet.blocks[rule.block].len());
                let is_certain = found == Match::Yes && !rule.is_conditional;
                matched.push((rule.specificity, rule.block, is_certain));
            }
        }
        matched.sort_unstable();

        let attributes = CssBlock::of_attributes(subject.node);
        let inline = CssBlock::of_style_attribute(subject.node);
        let mut specified = Self { declarations: attributes.declarations, ..Self::default() };
        for important in [false, true] {
            for &(_, block, is_certain) in &matched {
                specified.apply(&sheet.blocks[block], important, is_certain);
            }
            specified.apply(&inline, important, true);
        }
        if sheet.registers_variables {
            let pending = specified.declarations.iter_mut().filter(|found| found.is_pending);
            pending.for_each(|found| found.is_resolved &= WideKeyword::of(&found.value).is_some());
        }
        specified
    }

    /// Lets the declarations of `block` that are as `important` as this override those so far.
    fn apply(&mut self, block: &CssBlock<'a>, important: bool, is_certain: bool) {
        for next in block.variables.iter().filter(|next| next.important == important) {
            self.variables.insert(next.name.clone(), is_certain.then(|| next.value.clone()));
        }
        for next in block.declarations.iter().filter(|next| next.important == important) {
            match self.declarations.iter_mut().find(|winner| winner.name() == next.name()) {
                Some(winner) if is_certain => {
                    let loser = std::mem::replace(winner, next.clone());
                    if is_reset(next) && !is_reset(&loser) {
                        self.before_reset.retain(|earlier| earlier.name() != loser.name());
                        self.before_reset.push(loser);
                    }
                }
                Some(winner) => {
                    winner.is_resolved &= winner.value == next.value;
                    winner.important |= important;
                }
                None if is_certain => self.declarations.push(next.clone()),
                None => self.declarations.push(Declaration {
                    value: "".into(),
                    is_pending: false,
                    is_resolved: false,
                    ..*next
                }),
            }
        }
    }

    /// Whether its values may be different under another parent, as in a clone.
    pub fn depends_on_parent(&self) -> bool {
        !self.variables.is_empty() || self.declarations.iter().any(|found| found.is_pending)
    }

    pub fn compute(self, parent: &Computed<'a>) -> Computed<'a> {
        let variables = parent.variables.with(&self.variables);
        let mut declarations = self.declarations;
        declarations.retain_mut(|found| !found.is_pending || resolve(found, &variables, parent));
        Computed { declarations, variables }
    }
}

impl<'a> Computed<'a> {
    /// Each property's name and value.
    pub fn all(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let set = self.declarations.iter().filter(|found| !found.value.is_empty());
        set.map(|found| (found.name(), &found.value[..]))
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.all().find(|found| found.0 == name).map(|found| found.1)
    }

    /// The same values under another parent, for an element that takes nothing from its own.
    pub(super) fn under(&self, parent: &Self) -> Self {
        Self { declarations: self.declarations.clone(), variables: parent.variables.clone() }
    }
}

/// Whether this is `initial`, `unset` or `revert`, which only browsers read.
pub(super) fn is_reset(found: &Declaration) -> bool {
    found.is_pending && found.value != "inherit" && WideKeyword::of(&found.value).is_some()
}

/// Gives a pending declaration its value, and says whether it still has anything to say.
fn resolve<'a>(found: &mut Declaration<'a>, variables: &Variables, parent: &Computed<'a>) -> bool {
    let property = found.property;
    found.is_pending = false;
    let mut keyword = WideKeyword::of(&found.value);
    if keyword.is_none() {
        let Some(text) = variables.substitute(&found.value) else {
            found.is_resolved = false;
            return true;
        };
        let is_own_color = property.name == "color" && text.eq_ignore_ascii_case("currentColor");
        keyword = WideKeyword::of(&text).or(is_own_color.then_some(WideKeyword::Inherit));
        match property.grammar.read(text.into()) {
            _ if keyword.is_some() => {}
            Some((value, true)) => found.value = value,
            Some((value, false)) => (found.value, found.is_resolved) = (value, false),
            None => keyword = Some(WideKeyword::Unset),
        }
    }
    let of_parent = parent.declarations.iter().find(|other| other.name() == property.name);
    match (keyword, of_parent) {
        (None, _) => {}
        (Some(WideKeyword::Inherit | WideKeyword::Unset), _) if property.is_inherited => {
            found.value = "".into();
            return !found.is_resolved;
        }
        (Some(WideKeyword::Inherit), Some(other)) => {
            found.value = other.value.clone();
            found.is_resolved &= other.is_resolved;
        }
        (Some(_), _) => found.value = property.initial.into(),
    }
    true
}
