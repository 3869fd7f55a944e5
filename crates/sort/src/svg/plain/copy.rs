//! Writes a clone as a copy of its original. usvg would give every clone the original's variables,
//! and drops the ids inside a clone.

use super::restate::{Context, Plain};
use crate::svg::request::Result;
use crate::svg::source::{Element, attribute, children, original, tag};
use crate::svg::style::Computed;

impl<'a> Plain<'a> {
    /// The original of `node`, if that is a clone which usvg cannot be left to follow.
    pub fn original_to_copy(&self, node: Element<'a>, context: Context) -> Option<Element<'a>> {
        original(node, &self.index.ids).filter(|&original| {
            self.index.styles.contents(original).needs_copy() && !matches!(context, Context::Clip)
        })
    }

    /// Writes the `clone`, which has this `style`, as groups around a copy of `original`.
    pub fn copy(&mut self, clone: Element, style: &Computed, original: Element<'a>) -> Result<()> {
        if self.open.contains(&original) {
            return Ok(());
        }
        self.text.push_str("<g");
        self.copy_attributes(clone, &["transform"]);
        // Unlike a transform, the place of an `svg` may have units.
        self.text.push_str("><svg overflow='visible'");
        self.copy_attributes(clone, &["x", "y"]);
        self.text.push_str("><g");
        self.attributes(clone, style, &["transform"]);
        self.text.push('>');
        if matches!(tag(original), "symbol" | "svg") {
            self.viewport(clone, style, original)?;
        } else {
            self.element(original, Context::Copy(style))?;
        }
        self.text.push_str("</g></svg></g>");
        Ok(())
    }

    /// Writes a `symbol` or an `svg` at the size that its `clone` gives it.
    fn viewport(&mut self, clone: Element, outer: &Computed, original: Element<'a>) -> Result<()> {
        self.enter(original)?;
        let style = self.index.styles.in_clone(original, outer);
        self.text.push_str("<svg");
        for side in ["width", "height"] {
            let mut sizes = [clone, original].into_iter().filter_map(|node| attribute(node, side));
            self.attribute(side, sizes.find(|&size| size != "auto").unwrap_or("100%").trim());
        }
        self.attributes(original, &style, &["width", "height", "display"]);
        self.text.push('>');
        children(original).try_for_each(|child| self.element(child, Context::Copy(&style)))?;
        self.text.push_str("</svg>");
        self.open.pop();
        Ok(())
    }

    fn copy_attributes(&mut self, node: Element, names: &[&str]) {
        for name in names {
            attribute(node, name).into_iter().for_each(|value| self.attribute(name, value.trim()));
        }
    }
}
