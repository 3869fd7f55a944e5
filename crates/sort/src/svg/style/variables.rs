//! Custom properties, such as `--ink`, and `var()`.

use std::collections::BTreeMap;
use std::sync::Arc;

use hashbrown::HashMap;

use super::block::{WideKeyword, has_variable};
use super::syntax::{Component, rewrite, split_at_comma};

/// A value that grows past these is not worked out, since a few lines could double it for ever.
const LONGEST_VALUE: usize = 4096;
const LONGEST_CHAIN: u32 = 32;

/// The custom properties that one element declares. `None` is a value that may or may not apply.
pub(super) type Declared = BTreeMap<String, Option<String>>;

#[derive(Clone)]
enum Value {
    Known(String),
    /// A `var()` takes its fall-back.
    Undefined,
    /// It is uncertain, too long or part of a cycle, or a page around the drawing must supply it.
    Unknown,
}

/// The custom properties in force at an element.
#[derive(Clone, Default)]
pub(super) struct Variables(Option<Arc<Scope>>);

struct Scope {
    own: HashMap<String, Value>,
    outer: Variables,
}

impl Variables {
    /// Those of a child that has `declared` some of its own.
    pub fn with(&self, declared: &Declared) -> Self {
        if declared.is_empty() {
            return self.clone();
        }
        let mut resolver = Resolver { declared, own: HashMap::new(), outer: self };
        for name in declared.keys() {
            resolver.value(name, 0);
        }
        Self(Some(Arc::new(Scope { own: resolver.own, outer: self.clone() })))
    }

    /// `value` with each `var()` replaced, if all can be.
    pub fn substitute(&self, value: &str) -> Option<String> {
        Resolver { declared: &Declared::new(), own: HashMap::new(), outer: self }
            .substitute(value, 0)
    }

    fn get(&self, name: &str) -> Value {
        let mut scopes = std::iter::successors(self.0.as_ref(), |scope| scope.outer.0.as_ref());
        scopes.find_map(|scope| scope.own.get(name)).cloned().unwrap_or(Value::Undefined)
    }
}

/// Works out the variables of one element, which may refer to each other in any order.
struct Resolver<'r> {
    declared: &'r Declared,
    own: HashMap<String, Value>,
    outer: &'r Variables,
}

impl Resolver<'_> {
    fn value(&mut self, name: &str, depth: u32) -> Value {
        if let Some(known) = self.own.get(name) {
            return known.clone();
        }
        let Some(declared) = self.declared.get(name) else { return self.outer.get(name) };
        // A cycle finds this.
        self.own.insert(name.to_owned(), Value::Unknown);
        let Some(text) = declared else { return Value::Unknown };
        let value = match WideKeyword::of(text) {
            Some(WideKeyword::Initial) => Value::Undefined,
            Some(_) => self.outer.get(name),
            None => self.substitute(text, depth).map_or(Value::Unknown, Value::Known),
        };
        self.own.insert(name.to_owned(), value.clone());
        value
    }

    fn substitute(&mut self, text: &str, depth: u32) -> Option<String> {
        let mut is_known = depth < LONGEST_CHAIN && text.len() <= LONGEST_VALUE;
        let mut replace = |part: &Component| {
            let (name, fallback) = split_at_comma(part.arguments_of("var")?);
            let value = match is_known.then(|| self.value(name.trim(), depth + 1)) {
                Some(Value::Known(value)) => Some(value),
                Some(Value::Undefined) => fallback.and_then(|it| self.substitute(it, depth + 1)),
                Some(Value::Unknown) | None => None,
            };
            is_known &= value.is_some();
            // The spaces keep it from running into its neighbours, as in `var(--size)px`.
            Some(format!(" {} ", value.unwrap_or_default()))
        };
        let result = rewrite(text, &mut replace);
        (is_known && result.len() <= LONGEST_VALUE && !has_variable(&result))
            .then(|| result.trim().to_owned())
    }
}
