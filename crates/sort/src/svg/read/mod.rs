//! Reads a drawing into an artwork, and remembers which XML each of its units came from.

mod colors;
mod cuts;
mod marks;
mod notes;
mod pens;
mod pieces;
mod plotter_notes;
mod units;

use std::ops::Range;

use brushplan_core::FindingKind::Remark;
use brushplan_core::Trade;
use resvg::usvg::Tree;

use colors::ColorTable;
use marks::MarkFinder;

use super::holds::{Hold, Holds};
use super::index::SvgIndex;
use super::mark::Mark;
use super::plotter::LayerControls;
use super::request::{Request, Result};
use super::stitch::{Sewing, is_design};
use crate::artwork::ink::Tracer;
use crate::artwork::{Artwork, SortOptions, Stage, Trust};

pub(super) struct Drawing<'a> {
    pub index: &'a SvgIndex<'a>,
    pub options: &'a SortOptions,
    /// In the order of painting.
    pub marks: Vec<Mark<'a>>,
    /// The marks of each of the artwork's units.
    pub units: Vec<Range<usize>>,
    pub holds: Holds,
    pub colors: ColorTable,
    /// How it is sewn, if it is an Ink/Stitch design or is to become one.
    pub sewing: Option<Sewing<'a>>,
    /// What the labels of its layers tell a plotter.
    pub controls: LayerControls,
}

impl<'a> Drawing<'a> {
    /// `tree` is the plain form of the drawing in `index`.
    pub fn read(index: &'a SvgIndex, tree: &Tree, request: Request<'a>) -> Result<(Self, Artwork)> {
        let Request { options, monitor, .. } = request;
        monitor.report(Stage::Outlines, 0.0);
        let mut holds = Holds::of(index, options)?;
        let is_sewn = options.trim_over.is_some() || is_design(index);
        let sewing = is_sewn.then(|| Sewing::of(index, options, &mut holds));
        let MarkFinder { mut marks, mut colors, tracer, .. } =
            MarkFinder::walk(index, tree, sewing.as_ref(), request);
        colors.rename(&options.colors);
        if options.layers {
            pens::tell_apart(&mut marks, &mut colors);
        } else if !is_sewn {
            colors.leave_unpainted(&options.colors.skipped, &mut marks);
        }
        let mut controls = LayerControls::default();
        if options.layers || !is_sewn {
            controls = LayerControls::of(index, &marks, &mut holds);
        }
        let units = Vec::new();
        let mut drawing = Self { index, options, marks, units, holds, colors, sewing, controls };
        drawing.assign_pieces();

        let canvas = [tree.size().width(), tree.size().height()];
        let new_tracer = || Tracer::new(canvas[0].max(canvas[1]));
        let mut cut_tracer = new_tracer().watched_by(monitor);
        let (cut_loose, cut_note) = cuts::find(&drawing.marks, &mut cut_tracer);
        let is_rough = tracer.is_rough() || cut_tracer.is_rough();
        // A machine draws a hairline with the width of its pen or thread.
        let is_widened = tracer.has_widened_stroke() && !is_sewn && !options.layers;

        let mut notes = if is_sewn { vec![Remark.says(notes::SEWN)] } else { Vec::new() };
        notes.extend(drawing.notes_on_pieces());
        if options.layers {
            notes.extend(drawing.notes_for_plotters());
            drawing.merge_pens();
        }
        notes.extend(cut_note);
        let doubts = [
            (drawing.colors.has_unknown, notes::UNKNOWN_COLOR),
            (is_rough && !monitor.is_cancelled(), notes::ROUGH),
            (is_widened, notes::WIDENED),
        ];
        notes.extend(doubts.into_iter().filter(|doubt| doubt.0).map(|doubt| Remark.says(doubt.1)));

        let Self { marks, holds, colors, sewing, .. } = &mut drawing;
        let root = index.document.root_element();
        let is_stuck = marks.first().is_none_or(|mark| mark.piece == root);
        let is_unknown = |mark: &Mark| holds.get(mark.owner).is_some_and(Hold::hides_colors);
        let trust = if colors.has_unknown || marks.iter().any(is_unknown) {
            Trust::Nothing
        } else if is_rough || is_widened || is_stuck && holds.get(root) != Some(Hold::Keep) {
            Trust::Colors
        } else {
            Trust::Rules
        };

        let mut threads = Vec::new();
        if let Some(sewing) = sewing {
            threads = sewing.join_threads(marks, &mut new_tracer());
            if options.fabric {
                sewing.find_fabric(marks, &new_tracer());
            }
        }
        drawing.units = drawing.unit_ranges(&threads);
        let mut artwork = Artwork {
            trade: if is_sewn { Trade::Embroidery } else { Trade::Plotting },
            canvas,
            colors: drawing.colors.all.clone(),
            tasks: drawing.named_tasks(),
            units: drawing.take_units(cut_loose),
            is_always_written: options.layers,
            is_fixed: is_stuck,
            trust,
            notes,
            ..Artwork::default()
        };
        if let Some(sewing) = &drawing.sewing {
            sewing.hold_steps(&drawing.marks, &mut artwork, monitor);
        }
        let units = Vec::from_iter(drawing.units.iter().map(|unit| &drawing.marks[unit.clone()]));
        drawing.controls.hold(&mut artwork, &units, options.layers);
        Ok((drawing, artwork))
    }

    /// The marks of each piece.
    fn pieces(&self) -> impl Iterator<Item = &[Mark<'a>]> {
        self.marks.chunk_by(|a, b| a.piece == b.piece)
    }

    /// The marks of each element that leaves any.
    pub fn owners(&self) -> impl Iterator<Item = &[Mark<'a>]> {
        self.marks.chunk_by(|a, b| a.owner == b.owner)
    }
}
