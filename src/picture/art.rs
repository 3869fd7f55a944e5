//! A drawing as SVG markup of our own, in pieces from which any step can be put together.
//!
//! No name, id or link of the user's file is in it. `page/art.js` reads the same data.

// Without drawings, nothing makes one.
#![cfg_attr(not(feature = "drawing"), allow(dead_code))]

use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Art {
    /// The start of every id, which ends in a place among the `definitions`.
    pub(super) prefix: String,
    /// Gradients, patterns, clips, masks and filters.
    pub(super) definitions: Vec<String>,
    pub(super) styles: Vec<Style>,
    /// In the order of painting.
    pub(super) items: Vec<Item>,
    /// The first item of each pick-up. Any before the first are shown, but never painted.
    pub(super) starts: Vec<usize>,
    /// Path data for the clips, outside which a shape cannot be pointed at.
    pub(super) windows: Vec<String>,
    /// What rendering it takes, in figures filled with one color.
    #[serde(skip)]
    pub(super) work: f64,
}

/// The attributes of a group when it is painted, and when it is only traced as still to come.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub(super) struct Style(pub(super) String, pub(super) String);

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(super) enum Item {
    /// Opens a group in this style.
    Open(usize),
    Close,
    Ink(Ink),
}

/// Shapes of one style.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Ink {
    pub(super) style: usize,
    /// The tasks, from the first up to but without the second. Ink that no machine paints has none.
    pub(super) tasks: [usize; 2],
    /// What is painted, unless that is the outlines of the tasks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) markup: Option<String>,
    /// Whether the `markup` is also what is traced, in place of the outline.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(super) traces_markup: bool,
    /// What a renderer that reads no images paints in place of the `markup`.
    #[serde(skip)]
    pub(super) without_image: Option<String>,
}
