//! Styles inside clones, which inherit from the `use` and not from the original's parent.

use hashbrown::HashMap;

use super::block::Declaration;
use super::cascade::{Computed, Specified};
use super::matching::Subject;
use super::property::Role;
use super::{Contents, Styles};
use crate::svg::request::Result;
use crate::svg::source::{Element, Ids, Limit, children, is_template, original, tag};

impl<'a> Styles<'a> {
    /// The values of `node` where a clone shows it, under a parent with the values `parent`.
    pub fn in_clone(&self, node: Element, parent: &Computed<'a>) -> Computed<'a> {
        match self.dependent.get(&node.id()) {
            Some(specified) => specified.clone().compute(parent),
            None => self.computed[node].under(parent),
        }
    }

    /// Notes the contents of all that is cloned, and the clones that cannot be resolved.
    pub(super) fn follow_clones(&mut self, root: Element<'a>, ids: &Ids<'a>) -> Result<()> {
        let (mut is_restyled, mut copied) = (HashMap::new(), 0);
        for clone in root.descendants() {
            let Some(original) = original(clone, ids) else { continue };
            let contents = self.gather(original, ids, 0)?;
            let mut is_unresolved = contents.needs_copy() && contents.has_context_paint
                || *is_restyled
                    .entry(original.id())
                    .or_insert_with(|| self.is_restyled_in_clones(original));
            if contents.varies && !is_template(clone) {
                let mut walk = CloneWalk { styles: self, ids, open: Vec::new(), copied };
                is_unresolved |= walk.is_unresolved(original, &self.computed[clone])?;
                copied = walk.copied;
            }
            self.has_varying_clones |= contents.varies;
            self.facts[clone].is_unresolved |= is_unresolved;
            self.matcher.check_steps()?;
        }
        Ok(())
    }

    fn gather(&mut self, node: Element<'a>, ids: &Ids<'a>, depth: usize) -> Result<Contents> {
        if let Some(known) = self.facts[node].contents {
            return Ok(known);
        }
        Limit::NESTING.check(depth / 2)?;
        let varies = |found: &Declaration| {
            found.is_pending && !(found.property.is_inherited && found.value == "inherit")
        };
        let dependent = self.dependent.get(&node.id());
        let mut contents = Contents {
            varies: dependent.is_some_and(|it| it.declarations.iter().any(varies)),
            has_wider_ink: tag(node) == "text" || self.has_fixed_stroke(node),
            has_context_paint: self.computed[node].all().any(|it| it.1.starts_with("context-")),
        };
        // A cycle of clones finds this.
        self.facts[node].contents = Some(contents);
        let parts = children(node).filter(|&part| tag(part) != "marker");
        for part in parts.chain(original(node, ids)) {
            let inner = self.gather(part, ids, depth + 1)?;
            contents.varies |= inner.varies;
            contents.has_wider_ink |= inner.has_wider_ink;
            contents.has_context_paint |= inner.has_context_paint;
        }
        self.facts[node].contents = Some(contents);
        Ok(contents)
    }

    /// Whether a rule styles `original` by what is around it. Browsers do not apply such a rule to
    /// its clones, and other programs do.
    fn is_restyled_in_clones(&self, original: Element<'a>) -> bool {
        let differs = |node| {
            self.matcher.spend(1);
            let [in_place, in_clone] = [None, Some(original)].map(|clone_root| {
                Specified::of(Subject { node, clone_root }, &self.sheet, &self.matcher)
            });
            in_place.variables != in_clone.variables
                || changes(&in_place.declarations, &in_clone.declarations).next().is_some()
        };
        self.sheet.has_relations
            && original.descendants().filter(|&node| !tag(node).is_empty()).any(differs)
    }
}

/// Goes through what one clone shows.
struct CloneWalk<'s, 'a> {
    styles: &'s Styles<'a>,
    ids: &'s Ids<'a>,
    /// The elements around the present one.
    open: Vec<Element<'a>>,
    /// How many elements all clones so far have shown.
    copied: usize,
}

impl<'a> CloneWalk<'_, 'a> {
    fn is_unresolved(&mut self, node: Element<'a>, parent: &Computed<'a>) -> Result<bool> {
        let styles = self.styles;
        if !styles.contents(node).varies || self.open.contains(&node) {
            return Ok(false);
        }
        self.copied += 1;
        Limit::ELEMENTS.check(self.copied).and(Limit::NESTING.check(self.open.len() / 2))?;
        styles.matcher.spend(styles.dependent.get(&node.id()).map_or(0, |it| it.variables.len()));
        styles.matcher.check_steps()?;
        let own = styles.in_clone(node, parent);
        // The boxes of text, and what blends, are worked out from the original's values.
        let is_read_in_place = |found: &Declaration| {
            found.property.role != Role::Drawn
                || matches!(found.name(), "font-size" | "mix-blend-mode")
                || tag(node) == "tspan"
        };
        if styles.is_any_disputed(node, &own.declarations)
            || changes(&own.declarations, &styles.computed[node].declarations).any(is_read_in_place)
        {
            return Ok(true);
        }
        self.open.push(node);
        for part in children(node).chain(original(node, self.ids)) {
            if self.is_unresolved(part, &own)? {
                return Ok(true);
            }
        }
        self.open.pop();
        Ok(false)
    }
}

/// The declarations of either list that the other does not have.
fn changes<'d, 'a>(
    ours: &'d [Declaration<'a>],
    theirs: &'d [Declaration<'a>],
) -> impl Iterator<Item = &'d Declaration<'a>> {
    let key = |found: &'d Declaration<'a>| (found.name(), &found.value, found.is_resolved);
    [(ours, theirs), (theirs, ours)].into_iter().flat_map(move |(one, other)| {
        one.iter().filter(move |found| other.iter().all(|same| key(same) != key(found)))
    })
}
