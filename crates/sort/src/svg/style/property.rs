//! The properties that decide where ink goes and what color it has.

use super::value::Grammar;
use super::value::Grammar::*;

#[derive(Debug)]
pub(super) struct Property {
    pub name: &'static str,
    pub role: Role,
    pub is_inherited: bool,
    pub initial: &'static str,
    pub grammar: Grammar,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// The renderer reads it.
    Drawn,
    /// We read it ourselves, mostly for the size of text.
    Measured,
    /// It moves ink, and programs read it differently or not at all.
    Disputed,
    /// An attribute of shapes that some programs also take from CSS.
    Geometry,
}

pub(crate) fn is_drawn(name: &str) -> bool {
    property(name).is_some_and(|property| property.role == Role::Drawn)
}

pub(crate) const MARKERS: [&str; 3] = ["marker-start", "marker-mid", "marker-end"];
const INHERITED: bool = true;
const OWN: bool = false;
const FILL_RULES: Grammar = Keyword(&["nonzero", "evenodd"]);
const WHITE_SPACE: Grammar =
    Keyword(&["normal", "nowrap", "pre", "pre-wrap", "pre-line", "break-spaces"]);

macro_rules! properties {
    ($($name:literal: $role:ident, $is_inherited:ident, $initial:literal, $grammar:expr;)*) => {
        /// The property of this name, if it matters here.
        pub(super) fn property(name: &str) -> Option<&'static Property> {
            match name {
                $($name => Some(&const { Property {
                    name: $name,
                    role: Role::$role,
                    is_inherited: $is_inherited,
                    initial: $initial,
                    grammar: $grammar,
                } }),)*
                _ => None,
            }
        }
    };
}

properties! {
    "fill": Drawn, INHERITED, "black", Paint;
    "fill-opacity": Drawn, INHERITED, "1", Share;
    "fill-rule": Drawn, INHERITED, "nonzero", FILL_RULES;
    "stroke": Drawn, INHERITED, "none", Paint;
    "stroke-width": Drawn, INHERITED, "1", Width;
    "stroke-opacity": Drawn, INHERITED, "1", Share;
    "stroke-linecap": Drawn, INHERITED, "butt", Keyword(&["butt", "round", "square"]);
    "stroke-linejoin": Drawn, INHERITED, "miter", Keyword(&["miter", "round", "bevel"]);
    "stroke-miterlimit": Drawn, INHERITED, "4", Number;
    "stroke-dasharray": Drawn, INHERITED, "none", Any;
    "stroke-dashoffset": Drawn, INHERITED, "0", Any;
    "color": Drawn, INHERITED, "black", Color;
    "opacity": Drawn, OWN, "1", Share;
    "display": Drawn, OWN, "inline", Display;
    "visibility": Drawn, INHERITED, "visible", Keyword(&["visible", "hidden", "collapse"]);
    "overflow": Drawn, OWN, "visible", Keyword(&["visible", "hidden", "scroll", "auto", "clip"]);
    "clip-path": Drawn, OWN, "none", Link;
    "clip-rule": Drawn, INHERITED, "nonzero", FILL_RULES;
    "mask": Drawn, OWN, "none", Link;
    "mask-type": Drawn, OWN, "luminance", Any;
    "filter": Drawn, OWN, "none", Link;
    "paint-order": Drawn, INHERITED, "normal", Keywords(&["normal", "fill", "stroke", "markers"]);
    "marker-start": Drawn, INHERITED, "none", Link;
    "marker-mid": Drawn, INHERITED, "none", Link;
    "marker-end": Drawn, INHERITED, "none", Link;
    "stop-color": Drawn, OWN, "black", Color;
    "stop-opacity": Drawn, OWN, "1", Share;
    "flood-color": Drawn, OWN, "black", Color;
    "flood-opacity": Drawn, OWN, "1", Share;
    "font-size": Drawn, INHERITED, "medium", FontSize;
    "shape-rendering": Drawn, INHERITED, "auto", Any;
    "mix-blend-mode": Drawn, OWN, "normal", Any;
    "isolation": Drawn, OWN, "auto", Any;
    "color-interpolation-filters": Drawn, INHERITED, "linearRGB", Any;

    "vector-effect": Measured, OWN, "none", Keyword(&["none", "non-scaling-stroke"]);
    "text-anchor": Measured, INHERITED, "start", Keyword(&["start", "middle", "end"]);
    "letter-spacing": Measured, INHERITED, "normal", Any;
    "word-spacing": Measured, INHERITED, "normal", Any;
    "direction": Measured, INHERITED, "ltr", Any;
    "writing-mode": Measured, INHERITED, "horizontal-tb", Any;
    "baseline-shift": Measured, OWN, "baseline", Any;
    "dominant-baseline": Measured, INHERITED, "auto", Any;
    "alignment-baseline": Measured, OWN, "baseline", Any;
    "white-space": Measured, INHERITED, "normal", WHITE_SPACE;
    "inline-size": Measured, OWN, "auto", Any;
    "shape-inside": Measured, OWN, "auto", Any;

    "transform": Disputed, OWN, "none", Any;
    "transform-origin": Disputed, OWN, "0 0", Any;
    "transform-box": Disputed, OWN, "view-box", Any;
    "translate": Disputed, OWN, "none", Any;
    "rotate": Disputed, OWN, "none", Any;
    "scale": Disputed, OWN, "none", Any;
    "zoom": Disputed, OWN, "1", Any;
    "offset": Disputed, OWN, "none", Any;
    "offset-path": Disputed, OWN, "none", Any;
    "animation": Disputed, OWN, "none", Any;
    "animation-name": Disputed, OWN, "none", Any;
    "mask-image": Disputed, OWN, "none", Any;
    "backdrop-filter": Disputed, OWN, "none", Any;
    "outline": Disputed, OWN, "none", Outline;
    "outline-style": Disputed, OWN, "none", Outline;
    "text-shadow": Disputed, INHERITED, "none", Any;
    "all": Disputed, OWN, "", Any;

    "d": Geometry, OWN, "none", Any;
    "r": Geometry, OWN, "0", Any;
    "rx": Geometry, OWN, "auto", Any;
    "ry": Geometry, OWN, "auto", Any;
    "cx": Geometry, OWN, "0", Any;
    "cy": Geometry, OWN, "0", Any;
    "x": Geometry, OWN, "0", Any;
    "y": Geometry, OWN, "0", Any;
    "width": Geometry, OWN, "auto", Any;
    "height": Geometry, OWN, "auto", Any;
}
