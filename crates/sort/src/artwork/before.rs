//! What the user's own file takes, in its own order and its own colors.

use brushplan_core::{Cost, Machine};

use super::Artwork;
use super::order::{name_as_on, pricing};

#[derive(Clone, Copy, Debug)]
pub struct Before {
    pub pickups: usize,
    /// `None` if the machine has costs only for the colors that the file is changed to, or
    /// forbids one of its changes.
    pub cost: Option<Cost>,
    /// Whether its first color is on the machine at the start.
    pub starts_loaded: bool,
    /// Whether the result has other colors than the file.
    pub is_recolored: bool,
}

impl Before {
    /// Counts and prices the tasks of `artwork` in the file's order.
    pub(crate) fn of(artwork: &Artwork, machine: &Machine) -> Self {
        let present = || (artwork.colors.clone(), artwork.task_colors());
        let (mut colors, of_task) = artwork.colors_before.clone().unwrap_or_else(present);
        // In a stitch file every block is a pick-up, whatever the thread before it.
        let is_each_apart = artwork.pickups_before == Some(artwork.tasks.len());
        let begins_pickup = |&task: &usize| {
            task == 0
                || is_each_apart
                || artwork.tasks[task].follows_stop
                || of_task[task] != of_task[task - 1]
        };
        let pickups =
            Vec::from_iter((0..of_task.len()).filter(begins_pickup).map(|at| of_task[at]));
        name_as_on(machine, &mut colors);
        let pricing = pricing(artwork, &colors, &of_task, machine).ok();
        let cost = pricing.and_then(|pricing| match pricing {
            Some(pricing) => pricing.direct_cost(&pickups),
            None => Some(Cost::of_count(pickups.len())),
        });
        let is_loaded = |&color: &u32| machine.loaded.contains(&colors[color as usize].name);
        let starts_loaded = pickups.first().is_some_and(is_loaded);
        let is_recolored = artwork.colors_before.is_some();
        Self { pickups: pickups.len(), cost, starts_loaded, is_recolored }
    }
}
