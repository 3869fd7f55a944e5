//! Works out each element's style as a browser does, and notes what moving or copying the element
//! would restyle. usvg has a cascade of its own, but passes over what it cannot read in silence.
//!
//! `syntax` splits the text, `sheet` gathers the rules, and `matching` applies their `selector`s.
//! `cascade` picks the winners and fills in `variables`. An element is *unresolved* if we cannot
//! work out its style, or if programs `dispute` it. `clones` repeats the work for each `use`.

mod block;
mod cascade;
mod clones;
mod dispute;
mod matching;
mod property;
mod selector;
mod sheet;
pub(super) mod syntax;
mod value;
mod variables;

use hashbrown::HashMap;
use roxmltree::{Document, NodeId};

use block::{Declaration, has_variable};
pub(super) use cascade::Computed;
use cascade::Specified;
use matching::{Matcher, Subject};
use property::property;
pub(super) use property::{MARKERS, is_drawn};
use sheet::StyleSheet;

use super::request::Result;
use super::source::{Element, Ids, PerNode, is_template, tag, url};

pub(super) struct Styles<'a> {
    sheet: StyleSheet,
    matcher: Matcher,
    /// Each element's values where it stands.
    pub computed: PerNode<Computed<'a>>,
    /// The declarations of the elements whose values depend on their parent.
    dependent: HashMap<NodeId, Specified<'a>>,
    facts: PerNode<Facts>,
    /// Whether some clone hands down variables.
    has_varying_clones: bool,
}

#[derive(Clone, Copy, Default)]
struct Facts {
    is_unresolved: bool,
    /// Whether its fill or stroke is `!important`, so that a copy cannot turn it off.
    insists_on_paint: bool,
    /// Known for all that is cloned.
    contents: Option<Contents>,
}

/// What a clone of an element has to reckon with, anywhere inside it or in its own clones.
#[derive(Clone, Copy, Default)]
pub(crate) struct Contents {
    /// Values that depend on the `use`, by a variable or `inherit`.
    pub varies: bool,
    /// Text or a stroke that does not scale, whose ink is more than its path says.
    pub has_wider_ink: bool,
    /// `context-fill` or `context-stroke`.
    pub has_context_paint: bool,
}

impl Contents {
    /// Whether the renderer must be given the clone as a copy, with its own values and ids.
    pub fn needs_copy(self) -> bool {
        self.varies || self.has_wider_ink
    }
}

impl<'a> Styles<'a> {
    pub fn of(document: &'a Document<'a>, ids: &Ids<'a>) -> Result<Self> {
        let mut styles = Self {
            sheet: StyleSheet::of(document),
            matcher: Matcher::default(),
            computed: PerNode::new(document),
            dependent: HashMap::new(),
            facts: PerNode::new(document),
            has_varying_clones: false,
        };
        for node in document.descendants().filter(|&node| !tag(node).is_empty()) {
            let subject = Subject { node, clone_root: None };
            styles.add(node, Specified::of(subject, &styles.sheet, &styles.matcher));
            styles.matcher.check_steps()?;
        }
        styles.follow_clones(document.root(), ids)?;
        Ok(styles)
    }

    /// Works out the style of `node`, whose parent has been added.
    fn add(&mut self, node: Element<'a>, specified: Specified<'a>) {
        let insists =
            |found: &Declaration| found.important && matches!(found.name(), "fill" | "stroke");
        let insists_on_paint = specified.declarations.iter().any(insists);
        let dependent = specified.depends_on_parent().then(|| specified.clone());
        let parent = node.parent().expect("an element has one");
        self.computed[node] = specified.compute(&self.computed[parent]);

        let is_disputed = match &dependent {
            // Each of its clones is checked with the values that it has there.
            Some(specified) if is_template(node) => {
                let fixed = specified.declarations.iter().filter(|found| !found.is_pending);
                self.is_any_disputed(node, &fixed.cloned().collect::<Vec<_>>())
            }
            _ => self.is_any_disputed(node, &self.computed[node].declarations),
        };
        let is_unresolved = is_disputed
            || self.sheet.is_incomplete
            || self.is_place_disputed(node)
            || self.is_marker_disputed(node)
            || dependent.as_ref().is_some_and(|specified| self.is_reset_disputed(node, specified));
        self.facts[node] = Facts { is_unresolved, insists_on_paint, contents: None };
        self.dependent.extend(dependent.map(|specified| (node.id(), specified)));
    }

    pub fn get(&self, node: Element, name: &str) -> Option<&str> {
        self.computed[node].get(name)
    }

    /// The value of a property that is inherited.
    pub fn inherited(&self, node: Element, name: &str) -> Option<&str> {
        node.ancestors().find_map(|holder| self.get(holder, name))
    }

    /// Whether an inherited property has a value other than `none`.
    pub fn has(&self, node: Element, name: &str) -> bool {
        self.inherited(node, name).is_some_and(|value| value != "none")
    }

    pub fn has_markers(&self, node: Element) -> bool {
        MARKERS.iter().any(|name| self.has(node, name))
    }

    /// Whether `node` itself gives a property a value other than the initial one.
    pub fn is_set(&self, node: Element, name: &str) -> bool {
        self.get(node, name).zip(property(name)).is_some_and(|(value, it)| value != it.initial)
    }

    pub fn is_displayed(&self, node: Element) -> bool {
        node.ancestors().all(|outer| self.get(outer, "display") != Some("none"))
    }

    /// The ids that the style of `node` refers to, or may in a clone.
    pub fn references(&self, node: Element) -> impl Iterator<Item = &str> + use<'_, 'a> {
        let dependent = self.dependent.get(&node.id()).into_iter().flat_map(|specified| {
            let pending = specified.declarations.iter().map(|found| &found.value[..]);
            pending.chain(specified.variables.values().flatten().map(String::as_str))
        });
        self.computed[node].all().map(|(_, value)| value).chain(dependent).filter_map(url)
    }

    /// The declarations of `node` that may hold a color, each with whether it is `!important`.
    /// Variables are filled in, unless clones may give them other values.
    pub fn stated_colors(&self, node: Element) -> Vec<(&str, &str, bool)> {
        let specified = self.dependent.get(&node.id());
        let in_clones = specified.filter(|_| self.contents(node).varies);
        let varying = in_clones.into_iter().flat_map(|it| &it.declarations);
        let varying: Vec<_> = varying.filter(|found| has_variable(&found.value)).collect();
        let fixed = (self.computed[node].declarations.iter()).filter(|found| {
            found.is_resolved && varying.iter().all(|it| it.name() != found.name())
        });
        let colors = (fixed.chain(varying.iter().copied()))
            .filter(|found| matches!(found.name(), "fill" | "stroke" | "color" | "stop-color"))
            .map(|found| (found.name(), &found.value[..], found.important));
        let variables = (specified.filter(|_| self.has_varying_clones).into_iter())
            .flat_map(|it| &it.variables)
            .filter_map(|(name, value)| Some((&name[..], value.as_deref()?, self.has_sheet())));
        colors.chain(variables).collect()
    }

    /// What a clone of `node` has to reckon with. It is known only if `node` is in a clone.
    pub fn contents(&self, node: Element) -> Contents {
        self.facts[node].contents.unwrap_or_default()
    }

    /// Whether the element's stroke keeps its width when the element is scaled.
    pub fn has_fixed_stroke(&self, node: Element) -> bool {
        self.get(node, "vector-effect") == Some("non-scaling-stroke")
    }

    /// Whether a style sheet could override an attribute.
    pub fn has_sheet(&self) -> bool {
        !self.sheet.blocks.is_empty()
    }

    /// Whether a program may give the element other ink or colors than we would.
    pub fn is_unresolved(&self, node: Element) -> bool {
        self.facts[node].is_unresolved
    }

    /// Whether the element's style may depend on its siblings.
    pub fn is_positional(&self, node: Element) -> bool {
        self.has_sheet() && self.sheet.buckets(node).any(|bucket| bucket.is_positional)
    }

    /// Whether a copy with another id, fill or stroke may be styled otherwise than meant.
    pub fn resists_copying(&self, node: Element) -> bool {
        let is_named = |bucket: &sheet::Bucket| {
            bucket.is_named || bucket.id_tests.iter().any(|test| test.holds_for(node))
        };
        self.has_sheet() && self.sheet.buckets(node).any(is_named)
            || tag(node) != "g" && self.facts[node].insists_on_paint
    }
}
