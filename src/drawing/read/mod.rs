//! Reads a drawing into *units*: runs of coats that move as one.

mod coats;
mod holds;
mod palette;
mod pieces;
mod plain;
mod survey;
mod text;

use std::ops::Range;

use hashbrown::HashMap;
use resvg::usvg;

use coats::{Place, Walk};
pub(super) use holds::{Hold, Holds};
use palette::Palette;
pub(super) use plain::tree;
pub(super) use survey::Survey;

use super::coat::Coat;
use super::ink::{Ink, Patch, Tracer};
use super::source::{is_layer, is_notes_layer, label};
use super::stitch::Sewing;
use super::{DrawingError, SortOptions};

/// Coats that stay together and in order.
pub(super) struct Unit {
    pub coats: Range<usize>,
    /// Whether no other unit may pass it.
    pub is_barrier: bool,
    /// Whether it is the first half of a shape that may be split.
    pub starts_pair: bool,
    /// For an Ink/Stitch command, the unit that it belongs to.
    pub anchor: Option<u32>,
}

/// How far a bound on the units' order is a bound for the drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    /// Some colors are not known.
    Nothing,
    /// Shapes may be held in order that need not be.
    Colors,
    Rules,
}

pub(super) struct Drawing<'a> {
    pub tree: usvg::Tree,
    /// In the order of painting, as are the units and their inks.
    pub coats: Vec<Coat<'a>>,
    pub units: Vec<Unit>,
    pub inks: Vec<Ink>,
    pub colors: Vec<String>,
    pub trust: Trust,
    pub notes: Vec<String>,
}

impl<'a> Drawing<'a> {
    pub fn read(survey: &Survey<'a>, options: &SortOptions) -> Result<Self, DrawingError> {
        let mut holds = Holds::of(survey);
        for id in &options.keep {
            let kept = survey
                .ids
                .get(&id[..])
                .ok_or_else(|| DrawingError::UnknownId { id: id.clone() })?;
            holds.add(*kept, Hold::Keep);
        }
        let sewing = Sewing::of(survey, &mut holds);
        let layers = || survey.elements().filter(|&node| options.layers && is_layer(node));
        layers()
            .filter(|&layer| is_notes_layer(layer))
            .for_each(|layer| holds.add(layer, Hold::Unpainted));

        let tree = tree(survey)?;
        let mut walk = Walk {
            survey,
            sewing: sewing.as_ref(),
            plotted: options.layers,
            tracer: Tracer::new(tree.size().width().max(tree.size().height())),
            palette: Palette::default(),
            coats: Vec::new(),
            windows: HashMap::new(),
        };
        walk.group(tree.root(), &Place::default());
        let Walk { tracer, mut palette, mut coats, .. } = walk;
        pieces::assign(survey, &mut coats, &mut holds, options.layers);

        let mut notes = pieces::notes(survey, &holds, &coats);
        if options.layers {
            pieces::merge_pens(&mut coats, &mut palette, &mut notes);
        }
        let pausing: Vec<_> = layers().filter(|&layer| label(layer).starts_with('!')).collect();
        if !pausing.is_empty() {
            notes.push(format!(
                "no longer pauses AxiDraw because it is no longer a layer: {}",
                pieces::list(&pausing)
            ));
        }
        if sewing.is_some() {
            notes.insert(0, "read as Ink/Stitch sews it".to_owned());
        }
        let is_held_for = |hold| coats.iter().any(|coat| holds.get(coat.owner) == Some(hold));
        let is_stuck = coats.first().is_some_and(|coat| {
            coat.piece.parent_element().is_none() && holds.get(coat.piece) != Some(Hold::Keep)
        });
        let trust = match () {
            () if palette.has_unknown || is_held_for(Hold::Unread) => Trust::Nothing,
            () if tracer.is_rough() || is_stuck => Trust::Colors,
            () => Trust::Rules,
        };
        if palette.has_unknown {
            notes.push("a color that cannot be worked out, such as a CSS variable, counts as a pick-up of its own".to_owned());
        }
        if tracer.is_rough() {
            notes.push(
                "the outlines are too intricate to follow, so some were taken as their boxes"
                    .to_owned(),
            );
        }

        let units = units(survey, &holds, sewing.as_ref(), &coats, options.split);
        let inks = units.iter().map(|unit| {
            let mut all = Patch::default();
            coats[unit.coats.clone()]
                .iter_mut()
                .for_each(|coat| all.add(std::mem::take(&mut coat.patch)));
            Ink::new(all)
        });
        let inks = inks.collect();
        Ok(Self { tree, coats, units, inks, colors: palette.names, trust, notes })
    }

    /// The colors of a unit's tasks, in order.
    pub fn colors_of(&self, unit: &Unit) -> impl Iterator<Item = u32> {
        self.coats[unit.coats.clone()].iter().flat_map(|coat| &coat.task).map(|task| task.color)
    }
}

fn units<'a>(
    survey: &Survey<'a>,
    holds: &Holds,
    sewing: Option<&Sewing<'a>>,
    coats: &[Coat<'a>],
    split: bool,
) -> Vec<Unit> {
    // Whether each coat is in one unit with the next, and whether a shape is cut there.
    let (mut joined, mut cut) = (Vec::with_capacity(coats.len()), Vec::with_capacity(coats.len()));
    for piece in coats.chunk_by(|a, b| a.piece == b.piece) {
        let splits = split && pieces::can_split(survey, holds, piece);
        joined.extend((1..=piece.len()).map(|next| next < piece.len() && !splits));
        cut.extend((1..=piece.len()).map(|next| next < piece.len() && splits));
    }
    for thread in sewing.iter().flat_map(|sewing| sewing.threads(coats)) {
        joined[thread].fill(true);
    }

    let mut units: Vec<Unit> = Vec::new();
    let mut unit_of = HashMap::new();
    for end in (1..=coats.len()).filter(|&end| !joined[end - 1]) {
        let range = units.last().map_or(0, |last| last.coats.end)..end;
        let stops = |coat: &Coat<'a>| {
            holds.get(coat.owner).is_some_and(Hold::pins)
                || coat.task.is_some()
                    && sewing.is_some_and(|sewing| sewing.stops_after(coat.owner))
        };
        let is_barrier = coats[range.clone()].iter().any(stops);
        unit_of.extend(
            coats[range.clone()]
                .iter()
                .filter(|_| sewing.is_some())
                .map(|coat| (coat.owner.id(), units.len() as u32)),
        );
        units.push(Unit { coats: range, is_barrier, starts_pair: cut[end - 1], anchor: None });
    }
    for unit in &mut units {
        let target = sewing.and_then(|sewing| sewing.target_of(coats[unit.coats.start].owner));
        unit.anchor = target.and_then(|target| unit_of.get(&target.id()).copied());
    }
    units
}
