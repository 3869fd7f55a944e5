//! Changes the colors of an artwork to those that the user has or wants.
//!
//! Three steps run in turn, each only if it is asked for: `merge` joins colors that look alike,
//! each becomes the nearest of a palette `file`, and `reduce` keeps a few, by their `coverage`.
//! The `paper` takes no part in them, so that no pen's color is lost in it.
//! The result is a [`Recoloring`], which a format applies to its own file.

mod color;
mod coverage;
mod file;
mod merge;
mod options;
mod paper;
mod reduce;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use brushplan_core::{Finding, FindingKind, counted, first_few};
use hashbrown::{HashMap, HashSet};

pub use color::parse_color;
pub(crate) use color::{Rgb, Shade, hex};
pub use file::Palette;
pub(super) use merge::count_near;
pub(crate) use options::ColorOptions;
pub(crate) use paper::{background, hint_for_paper};
use reduce::Weighted;

use super::{Artwork, Color, Medium, Monitor};

/// The new colors of an artwork.
#[derive(Default)]
pub(crate) struct Recoloring {
    /// For each of its colors, what that becomes. `None` is for one that is not flat, is held
    /// or is not used.
    pub new: Vec<Option<Rgb>>,
    /// The colors that stay so that the machine still stops for fabric.
    kept_for_stops: Vec<usize>,
    /// The colors that stay because the file cannot change them alone.
    kept_for_picture: Vec<usize>,
}

impl Recoloring {
    /// What `options` do to the colors of `artwork`, if they ask for a change. There is no
    /// answer either if the sort is cancelled meanwhile.
    pub fn of(artwork: &Artwork, options: &ColorOptions, monitor: &Monitor) -> Option<Self> {
        let mut is_used = vec![false; artwork.colors.len()];
        artwork.tasks.iter().for_each(|task| is_used[task.color as usize] = true);
        let reserved = reserved_shades(artwork);
        let changeable = |(color, &is_used): (&Color, &bool)| {
            color.rgb.filter(|rgb| is_used && !color.is_held && !reserved.contains(rgb))
        };
        let old: Vec<_> = artwork.colors.iter().zip(&is_used).map(changeable).collect();
        let is_painted = |rgb: &&Rgb| !options.is_paper(**rgb);
        let count = old.iter().flatten().filter(is_painted).count();
        let is_too_many = options.most_colors.is_some_and(|most| count > most);
        if !is_too_many && options.merge_distance.is_none() && options.palette.is_none() {
            return None;
        }

        let coverage = coverage::coverage(artwork, monitor);
        let most = coverage.iter().copied().fold(0.0, f32::max);
        let weighted = |(rgb, weight): (&Option<Rgb>, f32)| {
            let preference = if options.on_machine.contains(&(*rgb)?) { most } else { 0.0 };
            Some((Shade::of((*rgb)?), weight + preference))
        };
        let shades = summed(old.iter().zip(coverage).filter_map(weighted)).into_iter();
        let (papers, pens): (Vec<_>, Vec<_>) = shades.partition(|it| options.is_paper(it.0.rgb));
        let mut new_of = choose_papers(&papers, options);
        for ((old, _), new) in pens.iter().zip(choose_pens(&pens, options, monitor)?) {
            new_of.insert(old.rgb, if reserved.contains(&new.rgb) { old.rgb } else { new.rgb });
        }
        let new = old.iter().map(|rgb| rgb.map(|rgb| new_of[&rgb])).collect();
        let mut recoloring = Self { new, ..Self::default() };
        recoloring.keep_stops(artwork);
        Some(recoloring)
    }

    /// Each color that changes, with what it becomes.
    pub fn changes(&self, artwork: &Artwork) -> HashMap<Rgb, Rgb> {
        self.pairs(artwork).filter(|(old, new)| old != new).collect()
    }

    fn pairs(&self, artwork: &Artwork) -> impl Iterator<Item = (Rgb, Rgb)> {
        artwork.colors.iter().zip(&self.new).filter_map(|(old, new)| old.rgb.zip(*new))
    }

    /// Whether two threads with different catalog codes become one.
    pub fn joins_different_codes(&self, artwork: &Artwork) -> bool {
        let mut code_of: HashMap<Rgb, &str> = HashMap::new();
        let mut coded = artwork.colors.iter().zip(&self.new).filter(|it| !it.0.code.is_empty());
        coded.any(|(color, new)| {
            new.is_some_and(|new| *code_of.entry(new).or_insert(&color.code) != color.code)
        })
    }

    /// Takes back the changes of the colors that `must_stay`, since they would change something else.
    pub fn keep(&mut self, artwork: &Artwork, must_stay: impl Fn(Rgb) -> bool) {
        for (place, (color, new)) in artwork.colors.iter().zip(&mut self.new).enumerate() {
            if new.is_some() && *new != color.rgb && color.rgb.is_some_and(&must_stay) {
                *new = color.rgb;
                self.kept_for_picture.push(place);
            }
        }
        self.keep_stops(artwork);
    }

    /// What changed and what did not, for the report.
    pub fn notes(&self, artwork: &Artwork, options: &ColorOptions) -> Vec<Finding> {
        let used = artwork.tasks.iter().map(|task| task.color as usize);
        let left_out: BTreeSet<usize> = used.filter(|&it| self.new[it].is_none()).collect();
        let is_held = |&it: &usize| artwork.colors[it].is_held || artwork.colors[it].rgb.is_some();
        let (held, not_flat): (Vec<_>, Vec<_>) = left_out.into_iter().partition(is_held);
        let mut notes = vec![FindingKind::Changed.says(self.summary(artwork, options))];
        for (colors, reason) in [
            (&held, "since no true color is known for a blade, a step or an unlisted thread"),
            (&self.kept_for_stops, "so that the machine still stops between two fabric steps"),
            (&self.kept_for_picture, "since a mask, pattern, clone or style rule would change too"),
        ] {
            if !colors.is_empty() {
                let names = first_few(colors, 3, |&it| artwork.colors[it].name.clone());
                notes.push(FindingKind::Held.says(format!("kept {names}, {reason}")));
            }
        }
        if !not_flat.is_empty() {
            let colors = counted(not_flat.len(), "color");
            let note = format!("left {colors} of gradients, patterns or images unchanged");
            notes.push(FindingKind::Held.says(note));
        }
        notes
    }

    /// Gives `artwork` the new colors, and returns for each the old color that it is, if it is one.
    pub fn apply(&self, artwork: &mut Artwork, options: &ColorOptions) -> Vec<Option<usize>> {
        artwork.notes.extend(self.notes(artwork, options));
        artwork.colors_before = Some((artwork.colors.clone(), artwork.task_colors()));
        let mut old_of: HashMap<Rgb, usize> = HashMap::new();
        for (place, color) in artwork.colors.iter().enumerate().rev() {
            if let Some(rgb) = color.rgb.filter(|_| !color.is_held) {
                old_of.insert(rgb, place);
            }
        }
        let (mut colors, mut origins, mut places) = (Vec::new(), Vec::new(), HashMap::new());
        for task in &mut artwork.tasks {
            let old = task.color as usize;
            task.color = *places.entry(self.new[old].ok_or(old)).or_insert_with(|| {
                let own = |rgb| old_of.get(&rgb).filter(|_| options.name_in_palette(rgb).is_none());
                let origin = self.new[old].map_or(Some(old), |rgb| own(rgb).copied());
                let new =
                    |rgb| Color { name: options.name_of(rgb), rgb: Some(rgb), ..Color::default() };
                let kept = origin.map(|it| artwork.colors[it].clone());
                colors.extend(kept.or(self.new[old].map(new)));
                origins.push(origin);
                colors.len() as u32 - 1
            });
            task.outline.rgb = self.new[old].unwrap_or(task.outline.rgb);
        }
        artwork.colors = colors;
        origins
    }

    /// Takes back the new colors that would remove the only stop between two fabric steps.
    fn keep_stops(&mut self, artwork: &Artwork) {
        let color_of = |task: usize| artwork.tasks[task].color as usize;
        let mut kept = Vec::new();
        loop {
            let count = kept.len();
            let key = |task| self.new[color_of(task)].ok_or(color_of(task));
            let is_change = |&task: &usize| key(task - 1) != key(task);
            let changes: Vec<usize> = (1..artwork.tasks.len()).filter(is_change).collect();
            let changes_up_to = |task: usize| changes.partition_point(|&at| at <= task);
            let is_lost = |stop: &&(usize, usize)| changes_up_to(stop.0) == changes_up_to(stop.1);
            for &(from, to) in artwork.color_stops.iter().filter(is_lost) {
                let lost = (from + 1..=to).rfind(|&task| color_of(task - 1) != color_of(task));
                let pair = lost.into_iter().flat_map(|task| [task, task - 1]).map(color_of);
                if pair.clone().all(|color| !kept[count..].contains(&color)) {
                    kept.extend(pair.filter(|&it| self.new[it] != artwork.colors[it].rgb).take(1));
                }
            }
            kept[count..].iter().for_each(|&color| self.new[color] = artwork.colors[color].rgb);
            if kept.len() == count {
                break;
            }
        }
        self.kept_for_stops.extend(kept);
    }

    fn summary(&self, artwork: &Artwork, options: &ColorOptions) -> String {
        let pairs = || self.pairs(artwork);
        let before = counted(pairs().count(), "color");
        let after = pairs().map(|it| it.1).collect::<HashSet<_>>().len();
        let moves = pairs().filter(|(old, new)| old != new);
        let moves = moves.map(|(old, new)| (Shade::of(old).distance(Shade::of(new)), old, new));
        match moves.max_by(|a, b| a.0.total_cmp(&b.0)) {
            None if after == pairs().count() => format!("changed none of {before}"),
            None => format!("changed {before} into {after}, by joining those that are equal"),
            Some((distance, old, new)) => format!(
                "changed {before} into {after}; the greatest change, {distance:.1}, is from {} to {}",
                hex(old),
                options.name_of(new)
            ),
        }
    }
}

/// The shades that no color may leave or take. A drawing states nothing but a shade, so there the
/// shade of a held color is reserved. A stitch file tells threads of one shade apart.
fn reserved_shades(artwork: &Artwork) -> HashSet<Rgb> {
    if artwork.medium == Medium::Stitches {
        return HashSet::new();
    }
    artwork.colors.iter().filter(|color| color.is_held).filter_map(|color| color.rgb).collect()
}

/// What each of the `papers` becomes. The heaviest comes first. What is left of the paper, where it
/// covers other shapes, should take one pen and not many.
fn choose_papers(papers: &[Weighted], options: &ColorOptions) -> HashMap<Rgb, Rgb> {
    let reach = options.merge_distance.unwrap_or(paper::MEANT_PAPER);
    let (mut main_papers, mut new_of) = (Vec::<Shade>::new(), HashMap::new());
    for &(paper, _) in papers {
        let main = main_papers.iter().find(|main| main.distance(paper) <= reach).copied();
        if main.is_none() {
            main_papers.push(paper);
        }
        new_of.insert(paper.rgb, main.unwrap_or(paper).rgb);
    }
    new_of
}

/// The three steps, for `shades` that are not the paper, unless the sort is cancelled.
fn choose_pens(
    shades: &[Weighted],
    options: &ColorOptions,
    monitor: &Monitor,
) -> Option<Vec<Shade>> {
    let mut new: Vec<Shade> = shades.iter().map(|shade| shade.0).collect();
    if let Some(distance) = options.merge_distance {
        let merged = merge::merge(&new, distance, monitor)?;
        for (old, merged) in new.iter_mut().zip(merged).filter(|it| !options.is_paper(it.1.rgb)) {
            *old = merged;
        }
    }
    let snap = |new: &mut [Shade], choices: &[Shade]| {
        for shade in new.iter_mut().take_while(|_| !monitor.is_cancelled()) {
            *shade = choices[shade.nearest(choices)];
        }
    };
    if let Some(palette) = &options.palette {
        let pens = palette.shades.iter().copied().filter(|pen| !options.is_paper(pen.rgb));
        let pens: Vec<Shade> = pens.collect();
        if !pens.is_empty() {
            snap(&mut new, &pens);
        }
    }
    if let Some(most) = options.most_colors {
        let left = summed(new.iter().zip(shades).map(|(&shade, old)| (shade, old.1)));
        if left.len() > most {
            snap(&mut new, &reduce::reduce(&left, most, monitor));
        }
    }
    (!monitor.is_cancelled()).then_some(new)
}

/// Each color once with all of its weight, and the heaviest first.
fn summed(shades: impl Iterator<Item = Weighted>) -> Vec<Weighted> {
    let mut sums: BTreeMap<Rgb, Weighted> = BTreeMap::new();
    for (shade, weight) in shades {
        sums.entry(shade.rgb).or_insert((shade, f32::MIN_POSITIVE)).1 += weight;
    }
    let mut sums: Vec<_> = sums.into_values().collect();
    sums.sort_by(|a, b| b.1.total_cmp(&a.1));
    sums
}
