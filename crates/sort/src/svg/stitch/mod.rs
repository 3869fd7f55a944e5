//! An Ink/Stitch design as it is sewn: what is left out, where it stops, what stays together.
//!
//! `stitches` reads an object's `parameter`s, and `reach` gives its sewn ink, with `satin`,
//! `ripple`, `zigzag` and the `links` across small gaps. `thread` finds the objects that must stay
//! neighbours. `steps` reports the stops, the blades and what `fabric` finds. `joins` finds
//! the trims that a new order needs, and its stops, which `commands` writes.

pub(super) mod commands;
mod fabric;
pub(super) mod joins;
mod links;
mod parameter;
pub(super) mod reach;
mod ripple;
mod satin;
mod steps;
mod stitches;
mod thread;
mod zigzag;

use hashbrown::HashMap;
use roxmltree::NodeId;

pub(super) use parameter::has_parameters;
pub(super) use stitches::Stitches;

use super::holds::{Hold, Holds};
use super::index::SvgIndex;
use super::source::{
    CONNECTOR_ENDS, Element, INKSCAPE, PerNode, children, connected_id, is_layer, is_shape, link,
    tag,
};
use crate::artwork::SortOptions;
use crate::artwork::fabric::FabricSteps;
use parameter::is_on;
use ripple::Lead;

/// Ink/Stitch's default: it sews straight on to an object that starts nearer than this.
const COLLAPSE_MM: f64 = 3.0;
/// The command that a ripple runs to, by its present name and its old one.
const TARGETS: [&str; 2] = ["target_point", "ripple_target"];

pub(super) struct Sewing<'a> {
    index: &'a SvgIndex<'a>,
    options: &'a SortOptions,
    /// For each element, how it is sewn, with whatever it contains or clones.
    stitches: PerNode<Stitches>,
    unsewn: PerNode<bool>,
    /// For each object, the commands that are attached to it.
    commands: PerNode<Vec<Command<'a>>>,
    /// The object that a command's symbol or connector belongs to.
    pub targets: PerNode<Option<Element<'a>>>,
    /// Whether an element has a trim or a stop of its own, whatever it contains or clones.
    has_own_cut: PerNode<bool>,
    /// What leads each ripple away from its outline.
    leads: HashMap<NodeId, Lead>,
    /// Empty until [`Self::find_fabric`] has been called.
    fabric: FabricSteps,
    collapse_mm: f64,
    version: u32,
}

/// A command, as Ink/Stitch draws it beside its object.
#[derive(Clone, Copy)]
struct Command<'a> {
    name: &'a str,
    symbol: Element<'a>,
    connector: Element<'a>,
}

impl<'a> Command<'a> {
    /// The group that holds the symbol and the connector, and nothing else.
    fn group(self) -> Option<Element<'a>> {
        let is_part = |child| child == self.symbol || child == self.connector;
        self.connector.parent().filter(|&group| tag(group) == "g" && children(group).all(is_part))
    }
}

/// The name of the command that a `use` shows. Copies of a symbol get a suffix such as `-7`.
fn command_name(node: Element<'_>) -> Option<&str> {
    link(node).filter(|_| tag(node) == "use")?.strip_prefix("inkstitch_")?.split('-').next()
}

fn is_connector(node: Element) -> bool {
    CONNECTOR_ENDS.iter().any(|end| connected_id(node, end).is_some())
        || node.has_attribute((INKSCAPE, "connector-type"))
}

/// Whether `node` acts on its siblings, as a pattern, a `guide-line` or an `anchor-line` does.
/// An empty `kind` stands for any.
fn is_marker(index: &SvgIndex, node: Element, kind: &str) -> bool {
    let marker =
        index.styles.get(node, "marker-start").and_then(|url| url.split_once("#inkstitch-"));
    marker.is_some_and(|(_, name)| name.starts_with(kind))
}

/// Whether the drawing has any Ink/Stitch parameter or command.
pub(super) fn is_design(index: &SvgIndex) -> bool {
    index.elements().any(|node| {
        has_parameters(node) || command_name(node).is_some() || is_marker(index, node, "")
    })
}

impl<'a> Sewing<'a> {
    /// The drawing as Ink/Stitch would sew it. What sewing keeps whole is added to `holds`.
    pub fn of(index: &'a SvgIndex<'a>, options: &'a SortOptions, holds: &mut Holds) -> Self {
        let mut sewing = Self {
            index,
            options,
            stitches: PerNode::new(index.document),
            unsewn: PerNode::new(index.document),
            commands: PerNode::new(index.document),
            targets: PerNode::new(index.document),
            has_own_cut: PerNode::new(index.document),
            leads: HashMap::new(),
            fabric: FabricSteps::default(),
            collapse_mm: parameter::setting(index, "collapse_len_mm").unwrap_or(COLLAPSE_MM),
            version: parameter::version(index),
        };
        index.elements().for_each(|node| sewing.read(node));
        index.elements().for_each(|node| sewing.connect(node));
        index.elements().for_each(|node| sewing.hold(node, holds));
        sewing.lead_ripples();
        sewing.follow_clones();
        sewing
    }

    fn read(&mut self, node: Element<'a>) {
        self.stitches[node] = Stitches::of(self.index, node, self.version);
        if is_shape(node) {
            self.stitches[node].longest_link = self.collapse_length(node).unwrap_or(0.0);
        }
        self.unsewn[node] = is_on(node, "ignore_object")
            || is_connector(node)
            || command_name(node).is_some()
            || is_marker(self.index, node, "");
        if command_name(node) == Some("ignore_layer") {
            let layers = node.ancestors().filter(|&layer| is_layer(layer));
            layers.for_each(|layer| self.unsewn[layer] = true);
        }
    }

    /// Attaches the command that `connector` leads to, if it is one.
    fn connect(&mut self, connector: Element<'a>) {
        let ends = CONNECTOR_ENDS.map(|end| self.index.ids.get(connected_id(connector, end)?));
        let [Some(&start), Some(&end)] = ends else { return };
        let (symbol, target) =
            if command_name(start).is_some() { (start, end) } else { (end, start) };
        let Some(name) = command_name(symbol) else { return };
        self.stitches[target].stops |= name == "stop";
        self.stitches[target].trims |= name == "trim";
        self.unsewn[target] |= name == "ignore_object";
        self.commands[target].push(Command { name, symbol, connector });
        self.targets[symbol] = Some(target);
        self.targets[connector] = Some(target);
    }

    fn hold(&mut self, node: Element<'a>, holds: &mut Holds) {
        let Stitches { stops, trims, stroke_first, .. } = self.stitches[node];
        self.has_own_cut[node] = stops || trims;
        let is_drawn_stroke_first = || {
            let order = self.index.styles.inherited(node, "paint-order").unwrap_or_default();
            order.split_whitespace().find(|&part| part != "markers") == Some("stroke")
        };
        if self.unsewn[node] {
            holds.add(node, Hold::Unpainted);
        } else if stops || trims || is_shape(node) && stroke_first != is_drawn_stroke_first() {
            holds.add(node, Hold::Command);
        }
        for command in &self.commands[node] {
            holds.add(node, Hold::Command);
            command.group().into_iter().for_each(|group| holds.add(group, Hold::Unpainted));
        }
        if let Some(parent) = node.parent_element().filter(|_| is_marker(self.index, node, "")) {
            holds.add(parent, Hold::StitchMarker);
        }
    }

    /// A ripple follows the first satin among the guide lines of its group, or else the first of
    /// them, or else runs to its target.
    fn lead_ripples(&mut self) {
        let index = self.index;
        let mut markers_of = HashMap::new();
        let ripples: Vec<_> =
            index.elements().filter(|&node| self.stitches[node].is_ripple).collect();
        for (ripple, group) in ripples.into_iter().filter_map(|node| Some((node, node.parent()?))) {
            let (guide, anchor) = *markers_of.entry(group.id()).or_insert_with(|| {
                let all = |kind| children(group).filter(move |&node| is_marker(index, node, kind));
                let guide = all("guide-line").min_by_key(|&guide| !is_on(guide, "satin_column"));
                (guide, all("anchor-line").next())
            });
            let target = self.commands[ripple].iter().find(|it| TARGETS.contains(&it.name));
            let lead = match (guide, target) {
                (Some(guide), _) => Lead::guide(ripple, guide, anchor),
                (None, Some(target)) => Lead::target(ripple, target.symbol),
                (None, None) => continue,
            };
            self.stitches[ripple].is_led = true;
            self.stitches[ripple].has_unknown_stroke |= lead.is_none();
            self.leads.extend(lead.map(|lead| (ripple.id(), lead)));
        }
    }

    /// usvg does not say which element a path in a clone came from, so each gets the most of all.
    fn follow_clones(&mut self) {
        let is_special =
            |&node: &Element| !self.unsewn[node] && self.stitches[node] != Stitches::default();
        let mut changed: Vec<_> = self.index.elements().filter(is_special).collect();
        while let Some(node) = changed.pop() {
            for outer in self.index.clones_of(node).chain(node.parent_element()) {
                let most = self.stitches[outer].most(self.stitches[node]);
                if std::mem::replace(&mut self.stitches[outer], most) != most {
                    changed.push(outer);
                }
            }
        }
    }

    /// How an element is sewn, if it is.
    pub fn stitches(&self, owner: Element) -> Option<Stitches> {
        let is_sewn = (is_shape(owner) || tag(owner) == "use")
            && !owner.ancestors().any(|node| self.unsewn[node]);
        is_sewn.then_some(self.stitches[owner])
    }
}
