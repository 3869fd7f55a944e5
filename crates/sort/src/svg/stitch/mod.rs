//! An Ink/Stitch design as it is sewn: what is left out, where it stops, what stays together.
//!
//! `stitches` reads an object's `parameter`s, and `reach` gives its sewn ink, with `satin`,
//! `ripple`, `zigzag` and the `links` across small gaps. `thread` finds the objects that must stay
//! neighbours. `steps` reports the stops, the blades and what `fabric` finds. `joins` finds
//! the trims that a new order needs, and `needles` its stops.

mod fabric;
mod joins;
mod links;
mod needles;
mod parameter;
mod reach;
mod ripple;
mod satin;
mod steps;
mod stitches;
mod thread;
mod zigzag;

use hashbrown::{HashMap, HashSet};
use roxmltree::NodeId;

pub(super) use joins::{Commands, Joins};
pub(super) use parameter::{INKSTITCH, has_parameters};
pub(super) use reach::Placed;
pub(super) use stitches::Stitches;

use super::coat::{Coat, Part};
use super::holds::Hold;
use super::index::SvgIndex;
use super::source::{Element, INKSCAPE, PerNode, children, is_layer, is_shape, link, tag};
use crate::artwork::fabric::FabricSteps;
use parameter::is_on;
use ripple::Lead;

/// Ink/Stitch's default: it sews straight on to an object that starts nearer than this.
const COLLAPSE_MM: f64 = 3.0;

pub(super) struct Sewing<'a> {
    index: &'a SvgIndex<'a>,
    /// For each element, how it is sewn, with whatever it contains or clones.
    stitches: PerNode<Stitches>,
    unsewn: PerNode<bool>,
    /// For each object, the commands that are attached to it.
    commands: HashMap<NodeId, Vec<Command<'a>>>,
    /// The object that a command's symbol or connector belongs to.
    targets: HashMap<NodeId, Element<'a>>,
    /// The clones that have a trim or a stop of their own.
    cut_clones: HashSet<NodeId>,
    /// What leads each ripple away from its outline.
    leads: HashMap<NodeId, Lead>,
    holds: Vec<(Element<'a>, Hold)>,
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

fn connected_ids(node: Element<'_>) -> [Option<&str>; 2] {
    ["connection-start", "connection-end"]
        .map(|end| node.attribute((INKSCAPE, end))?.strip_prefix('#'))
}

fn is_connector(node: Element) -> bool {
    connected_ids(node) != [None; 2] || node.has_attribute((INKSCAPE, "connector-type"))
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
    /// The drawing as Ink/Stitch would sew it.
    pub fn of(index: &'a SvgIndex<'a>) -> Self {
        let mut sewing = Self {
            index,
            stitches: PerNode::new(index.document),
            unsewn: PerNode::new(index.document),
            commands: HashMap::new(),
            targets: HashMap::new(),
            cut_clones: HashSet::new(),
            leads: HashMap::new(),
            holds: Vec::new(),
            fabric: FabricSteps::default(),
            collapse_mm: parameter::setting(index, "collapse_len_mm").unwrap_or(COLLAPSE_MM),
            version: parameter::version(index),
        };
        index.elements().for_each(|node| sewing.read(node));
        index.elements().for_each(|node| sewing.connect(node));
        index.elements().for_each(|node| sewing.hold(node));
        sewing.lead_ripples();
        sewing.follow_clones();
        sewing
    }

    fn read(&mut self, node: Element<'a>) {
        let is_marker = is_marker(self.index, node, "");
        self.stitches[node] = Stitches::of(self.index, node, self.version);
        if is_shape(node) {
            self.stitches[node].longest_link = self.collapse_length(node).unwrap_or(0.0);
        }
        self.unsewn[node] = is_on(node, "ignore_object")
            || is_connector(node)
            || command_name(node).is_some()
            || is_marker;
        if command_name(node) == Some("ignore_layer") {
            let layers = node.ancestors().filter(|&layer| is_layer(layer));
            layers.for_each(|layer| self.unsewn[layer] = true);
        }
        let parent = node.parent_element().filter(|_| is_marker);
        self.holds.extend(parent.map(|parent| (parent, Hold::StitchMarker)));
    }

    /// Attaches the command that `connector` leads to, if it is one.
    fn connect(&mut self, connector: Element<'a>) {
        let [Some(start), Some(end)] =
            connected_ids(connector).map(|id| self.index.ids.get(id?).copied())
        else {
            return;
        };
        let (symbol, target) =
            if command_name(start).is_some() { (start, end) } else { (end, start) };
        let Some(name) = command_name(symbol) else { return };
        let command = Command { name, symbol, connector };
        self.stitches[target].stops |= name == "stop";
        self.stitches[target].trims |= name == "trim";
        self.unsewn[target] |= name == "ignore_object";
        self.commands.entry(target.id()).or_default().push(command);
        self.targets.extend([(symbol.id(), target), (connector.id(), target)]);
        self.holds.push((target, Hold::Command));
        self.holds.extend(command.group().map(|group| (group, Hold::Unpainted)));
    }

    fn hold(&mut self, node: Element<'a>) {
        let Stitches { stops, trims, stroke_first, .. } = self.stitches[node];
        let is_drawn_stroke_first = || {
            self.index.styles.inherited(node, "paint-order").is_some_and(|order| {
                order.split_whitespace().find(|&part| part != "markers") == Some("stroke")
            })
        };
        if self.unsewn[node] {
            self.holds.push((node, Hold::Unpainted));
        } else if stops || trims || is_shape(node) && stroke_first != is_drawn_stroke_first() {
            self.holds.push((node, Hold::Command));
        }
        self.cut_clones.extend((tag(node) == "use" && (stops || trims)).then(|| node.id()));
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
            let target = self.commands_named(ripple, &["target_point", "ripple_target"]).next();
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
        let index = self.index;
        let mut changed: Vec<_> = index
            .elements()
            .filter(|&node| !self.unsewn[node] && self.stitches[node] != Stitches::default())
            .collect();
        while let Some(node) = changed.pop() {
            let clones = index.users_of(node).iter().copied().filter(|&user| tag(user) == "use");
            for outer in clones.chain(node.parent_element()) {
                let most = self.stitches[outer].most(self.stitches[node]);
                if std::mem::replace(&mut self.stitches[outer], most) != most {
                    changed.push(outer);
                }
            }
        }
    }

    fn commands_named(
        &self,
        object: Element<'a>,
        names: &[&str],
    ) -> impl Iterator<Item = Command<'a>> {
        let all = self.commands.get(&object.id()).into_iter().flatten().copied();
        all.filter(|command| names.contains(&command.name))
    }

    /// What sewing keeps whole, and why.
    pub fn holds(&self) -> &[(Element<'a>, Hold)] {
        &self.holds
    }

    /// How an element is sewn, if it is.
    pub fn stitches(&self, owner: Element<'a>) -> Option<Stitches> {
        let is_sewn = (is_shape(owner) || tag(owner) == "use")
            && !owner.ancestors().any(|node| self.unsewn[node]);
        is_sewn.then_some(self.stitches[owner])
    }

    fn stops_after(&self, owner: Element<'a>) -> bool {
        self.stitches[owner].stops
    }

    /// Whether a coat is cut with a blade, or is part of a clone in which something is.
    pub fn is_cutwork(&self, coat: &Coat<'a>) -> bool {
        let is_stroke = coat.task.as_ref().is_some_and(|task| task.part == Part::Stroke);
        is_stroke && self.stitches[coat.owner].blade.is_some()
    }

    /// Whether a coat is sewn in a way that is not understood.
    fn is_unknown(&self, coat: &Coat<'a>) -> bool {
        coat.task.as_ref().is_some_and(|task| match task.part {
            Part::Fill => self.stitches[coat.owner].has_unknown_fill,
            Part::Stroke => self.stitches[coat.owner].has_unknown_stroke,
        })
    }

    pub fn target_of(&self, command: Element<'a>) -> Option<Element<'a>> {
        self.targets.get(&command.id()).copied()
    }

    /// The elements that draw the stop commands of an object.
    fn stop_symbols(&self, object: Element<'a>) -> impl Iterator<Item = Element<'a>> {
        self.commands_named(object, &["stop"]).flat_map(|command| match command.group() {
            Some(group) => vec![group],
            None => vec![command.symbol, command.connector],
        })
    }
}
