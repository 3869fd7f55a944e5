//! Writes each gradient, pattern, clip, mask and filter once, under an id of our own.

use std::collections::HashMap;

use brushplan_sort::Look;
use kurbo::Affine;
use resvg::usvg::{
    BaseGradient, ClipPath, FillRule, Group, Mask, MaskType, Node, NonZeroRect, Paint, PaintOrder,
    Path, SpreadMethod, Tree, WriteOptions, roxmltree,
};

use super::attributes::{matrix, rgb, share};
use super::tree::{Flattened, affine};
use crate::picture::figure::path;

/// Stands for an image or a color that could not be read.
const UNKNOWN: &str = "#a0a0a080";
/// Viewers refuse deep nesting, so what lies deeper inside definitions is left out.
const MOST_DEPTH: usize = 40;
/// How far a path may stray, as a share of its own size.
const TOLERANCE: f64 = 2e-5;

pub(super) struct Definitions<'t> {
    look: &'t Look,
    prefix: &'t str,
    pub(super) all: Vec<String>,
    /// The place in `all` of what has been written, by its address.
    places: HashMap<*const (), usize>,
    /// The steps of each filter, by its address.
    filter_steps: HashMap<*const (), String>,
    depth: usize,
    pub(super) has_unknown: bool,
}

impl<'t> Definitions<'t> {
    pub(super) fn new(look: &'t Look, prefix: &'t str) -> Self {
        let filter_steps = filter_steps(&look.tree).unwrap_or_default();
        let (all, places, depth, has_unknown) = Default::default();
        Self { look, prefix, all, places, filter_steps, depth, has_unknown }
    }

    /// The value of a `fill` or a `stroke`.
    pub(super) fn paint(&mut self, paint: &Paint) -> String {
        match paint {
            Paint::Color(color) => rgb(*color).to_string(),
            Paint::LinearGradient(it) if self.look.stand_in_paints.contains(&it.id()) => {
                self.has_unknown = true;
                UNKNOWN.into()
            }
            Paint::LinearGradient(it) => self.link(&**it, "linearGradient", |_| {
                let (x1, y1, x2, y2) = (it.x1(), it.y1(), it.x2(), it.y2());
                format!(" x1='{x1}' y1='{y1}' x2='{x2}' y2='{y2}'{}", gradient(it))
            }),
            Paint::RadialGradient(it) => self.link(&**it, "radialGradient", |_| {
                let circle = format!(" cx='{}' cy='{}' r='{}'", it.cx(), it.cy(), it.r().get());
                let focus = format!(" fx='{}' fy='{}' fr='{}'", it.fx(), it.fy(), it.fr().get());
                circle + &focus + &gradient(it)
            }),
            Paint::Pattern(it) => self.link(&**it, "pattern", |all| {
                let turn = matrix("patternTransform", affine(it.transform()));
                format!("{}{turn}>{}", region("pattern", it.rect()), all.content(it.root()))
            }),
        }
    }

    pub(super) fn clip_of(&mut self, clip: Option<&ClipPath>) -> String {
        let Some(clip) = clip else { return String::new() };
        let link = self.link(clip, "clipPath", |all| {
            let mut markup = all.clip_of(clip.clip_path());
            markup += &(matrix("transform", affine(clip.transform())) + ">");
            // A clip may hold no groups, so each path takes the place and the clip of its own.
            let inside = Flattened::of(clip.root());
            for path in inside.paths.iter().filter(|path| path.node.is_visible()) {
                let is_even_odd = path.node.fill().is_some_and(|it| it.rule() == FillRule::EvenOdd);
                let rule = if is_even_odd { " clip-rule='evenodd'" } else { "" };
                let own = path.layer.and_then(|layer| inside.layers[layer].node.clip_path());
                let (own, place) = (all.clip_of(own), matrix("transform", path.transform));
                markup += &format!("<path d='{}'{place}{rule}{own}/>", data(path.node));
            }
            markup
        });
        format!(" clip-path='{link}'")
    }

    pub(super) fn mask_of(&mut self, mask: Option<&Mask>) -> String {
        let Some(mask) = mask else { return String::new() };
        let link = self.link(mask, "mask", |all| {
            let kind = if mask.kind() == MaskType::Alpha { " mask-type='alpha'" } else { "" };
            let (own, content) = (all.mask_of(mask.mask()), all.content(mask.root()));
            format!("{}{kind}{own}>{content}", region("mask", mask.rect()))
        });
        format!(" mask='{link}'")
    }

    pub(super) fn filters_of(&mut self, group: &Group) -> String {
        let mut links = Vec::new();
        for filter in group.filters() {
            if let Some(steps) = self.filter_steps.get(&address(&**filter)).cloned() {
                let markup = |_: &mut Self| format!("{}>{steps}", region("filter", filter.rect()));
                links.push(self.link(&**filter, "filter", markup));
            }
        }
        if links.is_empty() { String::new() } else { format!(" filter='{}'", links.join(" ")) }
    }

    /// A link to the element that stands for `original`. `rest` gives its attributes and content.
    fn link<T>(
        &mut self,
        original: &T,
        tag: &str,
        rest: impl FnOnce(&mut Self) -> String,
    ) -> String {
        let prefix = self.prefix;
        if !self.places.contains_key(&address(original)) {
            if self.depth >= MOST_DEPTH {
                return "none".into();
            }
            self.depth += 1;
            let rest = rest(self);
            self.depth -= 1;
            let place = self.all.len();
            self.all.push(format!("<{tag} id='{prefix}{place}'{rest}</{tag}>"));
            self.places.insert(address(original), place);
        }
        format!("url(#{prefix}{})", self.places[&address(original)])
    }

    /// What is inside a pattern or a mask.
    fn content(&mut self, group: &Group) -> String {
        let mut markup = String::new();
        for child in group.children() {
            match child {
                Node::Group(inner) if self.depth < MOST_DEPTH => {
                    self.depth += 1;
                    let place = matrix("transform", affine(inner.transform()));
                    let effects = self.layer(inner, Affine::IDENTITY).swap_remove(0).0;
                    markup += &format!("<g{place}{effects}>{}</g>", self.content(inner));
                    self.depth -= 1;
                }
                Node::Path(path) if path.is_visible() => {
                    let fill = path.fill().map_or(" fill='none'".into(), |fill| self.fill(fill));
                    let stroke = path.stroke().map(|it| self.stroke(it, 1.0)).unwrap_or_default();
                    let is_swapped = path.paint_order() == PaintOrder::StrokeAndFill;
                    let order = if is_swapped { " paint-order='stroke'" } else { "" };
                    markup += &format!("<path d='{}'{fill}{stroke}{order}/>", data(path));
                }
                _ => {}
            }
        }
        markup
    }
}

fn address<T>(original: &T) -> *const () {
    std::ptr::from_ref(original).cast()
}

fn data(path: &Path) -> String {
    let bounds = path.data().bounds();
    let size = f64::from(bounds.width().max(bounds.height()));
    path::own_data(path.data(), Affine::IDENTITY, TOLERANCE * size)
}

fn region(tag: &str, area: NonZeroRect) -> String {
    let (x, y, width, height) = (area.x(), area.y(), area.width(), area.height());
    format!(" {tag}Units='userSpaceOnUse' x='{x}' y='{y}' width='{width}' height='{height}'")
}

/// The attributes that both kinds of gradient have, and the stops.
fn gradient(gradient: &BaseGradient) -> String {
    let spread = match gradient.spread_method() {
        SpreadMethod::Pad => "",
        SpreadMethod::Reflect => " spreadMethod='reflect'",
        SpreadMethod::Repeat => " spreadMethod='repeat'",
    };
    let turn = matrix("gradientTransform", affine(gradient.transform()));
    let mut markup = format!(" gradientUnits='userSpaceOnUse'{turn}{spread}>");
    for stop in gradient.stops() {
        let (offset, color) = (stop.offset().get(), rgb(stop.color()));
        let opacity = share("stop-opacity", stop.opacity().get());
        markup += &format!("<stop offset='{offset}' stop-color='{color}'{opacity}/>");
    }
    markup
}

/// The steps of every filter as the renderer writes them, which is with no name of the user's.
fn filter_steps(tree: &Tree) -> Option<HashMap<*const (), String>> {
    tree.filters().first()?;
    let text = tree.to_string(&WriteOptions::default());
    let text = format!("{}</defs></svg>", text.split_once("</defs>")?.0);
    let document = roxmltree::Document::parse(&text).ok()?;
    let written = document.root_element().first_element_child()?.children();
    let steps = written.filter(|node| node.has_tag_name("filter")).map(|filter| {
        filter.children().filter(|step| step.is_element()).map(|step| &text[step.range()]).collect()
    });
    Some(tree.filters().iter().map(|filter| address(&**filter)).zip(steps).collect())
}
