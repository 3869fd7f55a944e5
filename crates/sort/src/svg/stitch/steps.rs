//! Reports a design's stops and fabric steps, and holds its cutwork and what is not understood.

use brushplan_core::{FindingKind, Setting, counted, message};
use hashbrown::HashSet;

use super::Sewing;
use super::thread::SewnMark;
use crate::artwork::fabric::{MachineStop, hold_steps};
use crate::artwork::{Artwork, Monitor, Trust};
use crate::svg::mark::{Mark, Part};
use crate::svg::naming::{listed, note};
use crate::svg::source::{Element, is_shape};

impl Sewing<'_> {
    /// Adds the barriers and rules of the steps to `artwork`, and says so in its notes.
    pub fn hold_steps(&self, marks: &[Mark], artwork: &mut Artwork, monitor: &Monitor) {
        let sewn = self.sewn(marks);
        let stops = (0..sewn.len()).filter(|&task| sewn[task].stitches.stops);
        let stops = stops.map(|task| MachineStop { task, is_sure: is_shape(sewn[task].owner) });
        hold_steps(artwork, &Vec::from_iter(stops), &self.fabric, self.options, monitor);
        if let starts @ [_, others @ ..] = &self.fabric.starts[..] {
            let (steps, them) =
                if others.is_empty() { ("a fabric step", "it") } else { ("fabric steps", "them") };
            let lines = counted(starts.len(), "closed line");
            let names = listed(&owners(&sewn, starts));
            artwork.notes.push(FindingKind::Held.says(message![
                "{lines} taken as {steps}, in order with all inside: {names}; ",
                Setting::NoFabric,
                " frees {them}"
            ]));
        }
        hold_cutwork(&sewn, artwork);
        let is_unknown = |&task: &usize| match sewn[task].task.part {
            Part::Fill => sewn[task].stitches.has_unknown_fill,
            Part::Stroke => sewn[task].stitches.has_unknown_stroke,
        };
        let unknown = Vec::from_iter((0..sewn.len()).filter(is_unknown));
        for &task in unknown.iter().chain(&self.fabric.barriers) {
            pin(artwork, task, Trust::Colors);
        }
        let why = "its stitch method or guide line is not understood, so it may be sewn anywhere";
        artwork.notes.extend(note("left in place", why, &owners(&sewn, &unknown)));
    }
}

/// Nothing passes a blade: the cloth must be whole for what is sewn before it, and the edge
/// that is sewn after it must have been cut.
fn hold_cutwork(sewn: &[SewnMark], artwork: &mut Artwork) {
    // In a clone, every stroke counts as a blade if one of them is.
    let is_cut = |it: &SewnMark| it.task.part == Part::Stroke && it.stitches.blade.is_some();
    let (blades, threads): (Vec<_>, Vec<_>) = (0..sewn.len()).partition(|&at| is_cut(&sewn[at]));
    let threads: HashSet<_> = threads.iter().map(|&task| sewn[task].task.outline.rgb).collect();
    for &blade in &blades {
        pin(artwork, blade, Trust::Rules);
        artwork.colors[sewn[blade].task.own_color as usize].is_held = true;
        // Ink/Stitch changes needles only where the RGB changes. A blade that looks like a
        // thread keeps its neighbours, so that this thread never comes next to it.
        if threads.contains(&sewn[blade].task.outline.rgb) {
            let neighbours = blade.saturating_sub(1)..sewn.len().min(blade + 2);
            neighbours.for_each(|task| pin(artwork, task, Trust::Colors));
        }
    }
    let why = "it is cutwork, and no sewing may pass a cut";
    artwork.notes.extend(note("left in place", why, &owners(sewn, &blades)));
}

/// Lets nothing pass `task`. `trust` is how far a bound holds after that.
fn pin(artwork: &mut Artwork, task: usize, trust: Trust) {
    let unit = artwork.unit_of(task);
    artwork.units[unit].is_barrier = true;
    artwork.trust = artwork.trust.min(trust);
}

fn owners<'a>(sewn: &[SewnMark<'a>], tasks: &[usize]) -> Vec<Element<'a>> {
    let mut owners: Vec<_> = tasks.iter().map(|&task| sewn[task].owner).collect();
    owners.dedup();
    owners
}
