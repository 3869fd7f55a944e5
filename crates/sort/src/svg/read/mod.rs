//! Reads a drawing into an artwork, and remembers which XML each of its units came from.

mod coats;
mod cuts;
mod names;
mod notes;
mod palette;
mod pens;
mod pieces;
mod units;

use std::ops::Range;

use brushplan_core::FindingKind::Remark;
use brushplan_core::Trade;
use resvg::usvg::Tree;

use cuts::Cuts;

use super::coat::Coat;
use super::holds::{Hold, Holds};
use super::index::SvgIndex;
use super::plotter::LayerControls;
use super::stitch::{Sewing, is_design};
use super::{DrawingError, SortOptions, plotter};
use crate::artwork::ink::Tracer;
use crate::artwork::{Artwork, Monitor, Stage, Trust};

pub(super) struct Drawing<'a> {
    pub index: &'a SvgIndex<'a>,
    /// In the order of painting.
    pub coats: Vec<Coat<'a>>,
    /// The coats of each of the artwork's units.
    pub units: Vec<Range<usize>>,
    pub holds: Holds,
    pub colors: Vec<String>,
    /// How it is sewn, if it is an Ink/Stitch design or is to become one.
    pub sewing: Option<Sewing<'a>>,
    /// What the labels of its layers tell a plotter.
    pub controls: LayerControls<'a>,
}

impl<'a> Drawing<'a> {
    /// `tree` is the plain form of the drawing in `index`.
    pub fn read(
        index: &'a SvgIndex<'a>,
        tree: &Tree,
        options: &SortOptions,
        monitor: &Monitor,
    ) -> Result<(Self, Artwork), DrawingError> {
        monitor.report(Stage::Outlines, 0.0);
        let mut sewing =
            (options.trim_over.is_some() || is_design(index)).then(|| Sewing::of(index));
        let mut holds = Holds::of(index, options, sewing.iter().flat_map(Sewing::holds).copied())?;
        let coats::Found { mut coats, mut palette, is_rough, has_widened_stroke } =
            coats::find(index, tree, sewing.as_ref(), options, monitor);
        palette.rename(&options.colors);
        if !options.layers && sewing.is_none() {
            palette.leave_unpainted(&options.colors.skipped, &mut coats);
        }
        if options.layers {
            pens::tell_apart(&mut coats, &mut palette);
        }
        let mut controls = LayerControls::default();
        if options.layers || sewing.is_none() {
            controls = LayerControls::of(index, &coats);
        }
        controls.empty_waits().for_each(|layer| holds.add(layer, Hold::Pause));
        pieces::assign(index, &mut coats, &holds, options.layers);
        let canvas = [tree.size().width(), tree.size().height()];
        let longer_side = canvas[0].max(canvas[1]);
        let cuts = Cuts::among(&coats, longer_side, monitor);
        let is_rough = is_rough || cuts.is_rough;

        let mut notes = Vec::from_iter(sewing.is_some().then(|| Remark.says(notes::SEWN)));
        notes.extend(notes::on_pieces(index, &holds, &coats));
        if options.layers {
            notes.extend(notes::on_mixed_pens(&coats));
            notes.extend(plotter::notes(index, &holds, &controls, &coats));
            pieces::merge_pens(index, &mut coats, &mut palette);
        }
        notes.extend(cuts.note);
        notes.extend(palette.has_unknown.then(|| Remark.says(notes::UNKNOWN_COLOR)));
        notes.extend((is_rough && !monitor.is_cancelled()).then(|| Remark.says(notes::ROUGH)));
        notes.extend(has_widened_stroke.then(|| Remark.says(notes::WIDENED)));

        let root = index.document.root_element();
        let is_stuck = coats.first().is_none_or(|coat| coat.piece == root);
        let is_unknown = |coat: &Coat| holds.get(coat.owner).is_some_and(Hold::hides_colors);
        let trust = if palette.has_unknown || coats.iter().any(is_unknown) {
            Trust::Nothing
        } else if is_rough || has_widened_stroke || is_stuck && holds.get(root) != Some(Hold::Keep)
        {
            Trust::Colors
        } else {
            Trust::Rules
        };

        let mut threads = Vec::new();
        if let Some(sewing) = &mut sewing {
            threads = sewing.threads(&coats);
            sewing.add_links(&mut coats, &threads, &mut Tracer::new(longer_side));
            if options.fabric {
                sewing.find_fabric(&coats, &Tracer::new(longer_side));
            }
        }
        // A plotter would draw both halves of a split shape.
        let split = options.split && !controls.has_any();
        let units = units::ranges(index, &holds, &threads, &coats, split);
        let mut artwork = Artwork {
            trade: if sewing.is_some() { Trade::Embroidery } else { Trade::Plotting },
            canvas,
            colors: palette.colors(),
            tasks: units::tasks(index, &coats),
            units: units::units(&holds, sewing.as_ref(), &mut coats, &units, cuts.areas),
            is_always_written: options.layers,
            is_fixed: is_stuck,
            trust,
            notes,
            ..Artwork::default()
        };
        if let Some(sewing) = &sewing {
            sewing.hold_steps(&coats, &mut artwork, options, monitor);
        }
        controls.hold(&mut artwork, units.iter().map(|unit| &coats[unit.clone()]), options.layers);
        Ok((Self { index, coats, units, holds, colors: palette.names, sewing, controls }, artwork))
    }
}
