//! What the user's own file takes, in its own order and its own colors.

use brushplan_core::{Cost, Machine};
use hashbrown::HashMap;

use super::order::{Price, Pricing, name_as_on};
use super::{Artwork, Color};

#[derive(Clone, Copy, Debug)]
pub struct Before {
    pub pickups: usize,
    /// `None` if the machine has costs only for the colors that the file is changed to.
    pub cost: Option<Cost>,
    /// Whether the result has other colors than the file.
    pub is_recolored: bool,
}

impl Before {
    /// Counts and prices the tasks of `artwork` in the file's order.
    pub(crate) fn of(artwork: &Artwork, machine: &Machine) -> Self {
        let is_recolored = !artwork.colors_before.is_empty();
        let color_of = |task: usize| match is_recolored {
            true => &artwork.colors_before[task],
            false => &artwork.colors[artwork.tasks[task].color as usize],
        };
        // In a stitch file every block is a pick-up, whatever the thread before it.
        let is_each_apart = artwork.pickups_before == Some(artwork.tasks.len());
        let begins_pickup = |&task: &usize| {
            task == 0
                || is_each_apart
                || artwork.tasks[task].follows_stop
                || color_of(task).name != color_of(task - 1).name
        };
        let pickups: Vec<&Color> =
            (0..artwork.tasks.len()).filter(begins_pickup).map(color_of).collect();
        let count = artwork.pickups_before.unwrap_or(pickups.len());
        let has_machine = *machine != Machine::new();
        let cost =
            if has_machine { cost_on(machine, &pickups) } else { Some(Cost::of_count(count)) };
        Self { pickups: count, cost, is_recolored }
    }
}

impl From<Price> for Before {
    fn from(Price { cost, pickups }: Price) -> Self {
        Self { pickups, cost: Some(cost), is_recolored: false }
    }
}

fn cost_on(machine: &Machine, pickups: &[&Color]) -> Option<Cost> {
    let mut colors: Vec<Color> = Vec::new();
    let mut places: HashMap<&str, u32> = HashMap::new();
    let mut numbers = Vec::with_capacity(pickups.len());
    for &color in pickups {
        numbers.push(*places.entry(&color.name).or_insert_with(|| {
            colors.push(color.clone());
            colors.len() as u32 - 1
        }));
    }
    name_as_on(machine, &mut colors);
    let pricing = Pricing::new(&colors, numbers.iter().copied(), machine).ok()?;
    Some(pricing.cost(&numbers))
}
