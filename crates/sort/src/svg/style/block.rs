//! The declarations that matter here, out of a rule's block or an element's attributes.

use std::borrow::Cow;
use std::str::FromStr;

use svgtypes::Color;

use super::property::{MARKERS, Property, Role, property};
use super::syntax::{RawDeclaration, declarations, without_comments};
use super::value::has_capitals;
use crate::svg::source::{Element, attribute};

#[derive(Clone, Debug)]
pub(super) struct Declaration<'a> {
    pub property: &'static Property,
    /// Empty if only a rule that may not apply sets the property.
    pub value: Cow<'a, str>,
    pub important: bool,
    /// Whether the value depends on the element's parent, by a variable or a keyword.
    pub is_pending: bool,
    /// Whether we know the value, and programs agree on it.
    pub is_resolved: bool,
}

/// A declaration of a custom property, such as `--ink: red`.
#[derive(Clone, Debug)]
pub(super) struct Variable {
    pub name: String,
    pub value: String,
    pub important: bool,
}

#[derive(Default)]
pub(super) struct CssBlock<'a> {
    pub declarations: Vec<Declaration<'a>>,
    pub variables: Vec<Variable>,
}

/// The keywords that any property takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum WideKeyword {
    Inherit,
    Initial,
    /// The parent's value if the property is inherited, and otherwise the initial one.
    Unset,
}

impl WideKeyword {
    pub fn of(value: &str) -> Option<Self> {
        // A browser's own style sheet, to which `revert` goes back, sets no paint.
        let keywords = [
            ("inherit", Self::Inherit),
            ("initial", Self::Initial),
            ("unset", Self::Unset),
            ("revert", Self::Unset),
        ];
        keywords.iter().find(|(word, _)| word.eq_ignore_ascii_case(value)).map(|found| found.1)
    }
}

impl<'a> Declaration<'a> {
    /// A declaration, unless it is invalid, which CSS says to pass over.
    fn new(property: &'static Property, value: Cow<'a, str>, important: bool) -> Option<Self> {
        let is_own_color = property.name == "color" && value.eq_ignore_ascii_case("currentColor");
        let value = if is_own_color { "inherit".into() } else { value };
        let is_pending = WideKeyword::of(&value).is_some() || has_variable(&value);
        let (value, is_resolved) = match value {
            _ if is_pending => (value, true),
            _ if value.eq_ignore_ascii_case("revert-layer") => (value, false),
            _ => property.grammar.read(value)?,
        };
        Some(Self { property, value, important, is_pending, is_resolved })
    }

    pub fn name(&self) -> &'static str {
        self.property.name
    }

    /// Whether this is a plain color, given for programs that cannot read the `later` one. Figma
    /// follows each with its Display P3 form.
    fn is_fallback_for(&self, later: &Self) -> bool {
        self.name() == later.name()
            && later.value.starts_with("color(")
            && Color::from_str(&self.value).is_ok()
    }
}

impl<'a> CssBlock<'a> {
    /// The properties that `node` gives as attributes, such as `fill="red"`.
    pub fn of_attributes(node: Element<'a>) -> Self {
        let attributes = node.attributes().filter(|found| found.namespace().is_none());
        let declarations = attributes.filter_map(|found| {
            let property = property(found.name())?;
            let is_attribute = matches!(property.role, Role::Drawn | Role::Measured)
                || property.name == "transform-origin";
            let value = is_attribute.then(|| without_comments(found.value()))?;
            Declaration::new(property, value, false)
        });
        Self { declarations: declarations.collect(), variables: Vec::new() }
    }

    pub fn of_style_attribute(node: Element<'a>) -> Self {
        let mut block = Self::default();
        attribute(node, "style").into_iter().flat_map(declarations).for_each(|raw| block.add(raw));
        block
    }

    pub fn len(&self) -> usize {
        self.declarations.len() + self.variables.len()
    }

    pub fn add(&mut self, RawDeclaration { name, value, important, .. }: RawDeclaration<'a>) {
        if name.starts_with("--") {
            let (name, value) = (name.to_string(), value.into_owned());
            return self.variables.push(Variable { name, value, important });
        }
        let lower: Cow<str> =
            if has_capitals(&name) { name.to_ascii_lowercase().into() } else { name[..].into() };
        let standard = lower.strip_prefix("-webkit-").unwrap_or(&lower);
        let names = match standard {
            "marker" => &MARKERS[..],
            "font" => &["font-size"],
            _ => &[standard],
        };
        for property in names.iter().copied().filter_map(property) {
            let Some(mut next) = Declaration::new(property, value.clone(), important) else {
                continue;
            };
            // Only browsers read capitals and prefixes.
            next.is_resolved &= standard == &name[..] || property.role == Role::Disputed;
            if !self.declarations.last().is_some_and(|last| last.is_fallback_for(&next)) {
                self.declarations.push(next);
            }
        }
    }

    pub fn into_owned(self) -> CssBlock<'static> {
        let owned = |it: Declaration| Declaration { value: it.value.into_owned().into(), ..it };
        let declarations = self.declarations.into_iter().map(owned).collect();
        CssBlock { declarations, variables: self.variables }
    }
}

pub(super) fn has_variable(value: &str) -> bool {
    let is_call = |(bracket, _)| {
        let name = value.as_bytes()[..bracket].last_chunk::<3>();
        name.is_some_and(|name| name.eq_ignore_ascii_case(b"var"))
    };
    value.match_indices('(').any(is_call)
}
