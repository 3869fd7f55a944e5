//! Reports a design's stops and fabric steps, and holds its cutwork and what is not understood.

use brushplan_core::{FindingKind, Setting, counted, message};
use hashbrown::HashSet;

use super::Sewing;
use super::thread::{Sewn, sewn};
use crate::artwork::fabric::{MachineStop, hold_steps};
use crate::artwork::{Artwork, Monitor, SortOptions, Trust};
use crate::svg::coat::Coat;
use crate::svg::naming::{listed, note};
use crate::svg::source::{Element, is_shape};

impl<'a> Sewing<'a> {
    /// Adds the barriers and rules of the steps to `artwork`, and says so in its notes.
    pub fn hold_steps(
        &self,
        coats: &[Coat<'a>],
        artwork: &mut Artwork,
        options: &SortOptions,
        monitor: &Monitor,
    ) {
        let sewn = sewn(coats);
        let owner = |task: usize| sewn[task].0.owner;
        let stops = (0..sewn.len()).filter(|&task| self.stops_after(owner(task)));
        let stops = stops.map(|task| MachineStop { task, is_sure: is_shape(owner(task)) });
        hold_steps(artwork, &Vec::from_iter(stops), &self.fabric, options, monitor);
        if let starts @ [_, others @ ..] = &self.fabric.starts[..] {
            let (steps, them) =
                if others.is_empty() { ("a fabric step", "it") } else { ("fabric steps", "them") };
            let (lines, names) =
                (counted(starts.len(), "closed line"), listed(&owners(&sewn, starts)));
            artwork.notes.push(FindingKind::Held.says(message![
                "{lines} taken as {steps}, in order with all inside: {names}; ",
                Setting::NoFabric,
                " frees {them}"
            ]));
        }
        self.hold_cutwork(&sewn, artwork);
        let unknown = Vec::from_iter((0..sewn.len()).filter(|&task| self.is_unknown(sewn[task].0)));
        for &task in unknown.iter().chain(&self.fabric.barriers) {
            pin(artwork, task, Trust::Colors);
        }
        let why = "its stitch method or guide line is not understood, so it may be sewn anywhere";
        artwork.notes.extend(note("left in place", why, &owners(&sewn, &unknown)));
    }

    /// Nothing passes a blade: the cloth must be whole for what is sewn before it, and the edge
    /// that is sewn after it must have been cut.
    fn hold_cutwork(&self, sewn: &[Sewn<'_, 'a>], artwork: &mut Artwork) {
        let (blades, threads): (Vec<usize>, Vec<usize>) =
            (0..sewn.len()).partition(|&task| self.is_cutwork(sewn[task].0));
        let threads: HashSet<_> = threads.iter().map(|&task| sewn[task].1.outline.rgb).collect();
        for &blade in &blades {
            pin(artwork, blade, Trust::Rules);
            artwork.colors[sewn[blade].1.own_color as usize].is_held = true;
            // Ink/Stitch changes needles only where the RGB changes. A blade that looks like a
            // thread keeps its neighbours, so that this thread never comes next to it.
            if threads.contains(&sewn[blade].1.outline.rgb) {
                let neighbours = blade.saturating_sub(1)..sewn.len().min(blade + 2);
                neighbours.for_each(|task| pin(artwork, task, Trust::Colors));
            }
        }
        let why = "it is cutwork, and no sewing may pass a cut";
        artwork.notes.extend(note("left in place", why, &owners(sewn, &blades)));
    }
}

/// Lets nothing pass `task`. `trust` is how far a bound holds after that.
fn pin(artwork: &mut Artwork, task: usize, trust: Trust) {
    let unit = artwork.unit_of(task);
    artwork.units[unit].is_barrier = true;
    artwork.trust = artwork.trust.min(trust);
}

fn owners<'a>(sewn: &[Sewn<'_, 'a>], tasks: &[usize]) -> Vec<Element<'a>> {
    let mut owners: Vec<_> = tasks.iter().map(|&task| sewn[task].0.owner).collect();
    owners.dedup();
    owners
}
