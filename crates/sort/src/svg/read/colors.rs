//! Names and numbers the colors of a drawing.

use std::collections::BTreeSet;

use hashbrown::HashMap;
use resvg::usvg::Paint;

use crate::artwork::Color;
use crate::artwork::palette::{ColorOptions, Rgb, hex};
use crate::svg::mark::Mark;
use crate::svg::paint::colors;
use crate::svg::plain::ids::{OWN_COLOR, UNKNOWN_COLOR};

const GRAY: [u8; 3] = [160; 3];
const PENS_IN_A_NAME: usize = 4;

#[derive(Default)]
pub(crate) struct ColorTable {
    pub all: Vec<Color>,
    /// The number of each color that is not flat, by its name.
    numbers: HashMap<String, u32>,
    flat: HashMap<Rgb, u32>,
    /// Whether some color could not be worked out, and so may equal another.
    pub has_unknown: bool,
}

impl ColorTable {
    /// The color's number, and how it looks. Gradients with the same stops are one color.
    pub fn of(&mut self, paint: &Paint) -> (u32, [u8; 3]) {
        match paint {
            Paint::LinearGradient(gradient) if gradient.id() == OWN_COLOR => {
                return (self.own("artwork"), GRAY);
            }
            Paint::LinearGradient(gradient) if gradient.id() == UNKNOWN_COLOR => {
                self.has_unknown = true;
                return (self.own("unknown color"), GRAY);
            }
            Paint::Pattern(tile) => {
                return (self.named(format!("pattern {}", tile.id()), None), GRAY);
            }
            _ => {}
        }
        let mut colors = colors(paint);
        colors.dedup();
        let middle = colors.get(colors.len() / 2).copied().unwrap_or(GRAY);
        if colors.len() == 1 {
            return (self.flat(middle), middle);
        }
        let names: Vec<_> = colors.into_iter().map(hex).collect();
        (self.named(format!("gradient {}", names.join(" ")), None), middle)
    }

    /// The pen of a flat `color` that draws lines of this `width`. Any other color is its own pen.
    pub fn pen(&mut self, color: u32, width: &str, rgb: Rgb) -> u32 {
        if self.flat.get(&rgb) != Some(&color) {
            return color;
        }
        self.named(format!("{} {width}", self.all[color as usize].name), Some(rgb))
    }

    /// Gives the flat colors the names that they have in the user's palette.
    pub fn rename(&mut self, options: &ColorOptions) {
        for (&rgb, &number) in &self.flat {
            let name = options.name_in_palette(rgb);
            if let Some(name) = name.filter(|&name| !self.numbers.contains_key(name)) {
                self.all[number as usize].name = name.to_owned();
            }
        }
    }

    /// Takes their tasks from the marks that have the color of the `paper`.
    pub fn leave_unpainted(&self, paper: &[Rgb], marks: &mut [Mark]) {
        let paper: Vec<u32> = paper.iter().filter_map(|rgb| self.flat.get(rgb)).copied().collect();
        for mark in marks {
            mark.task.take_if(|task| paper.contains(&task.color));
        }
    }

    /// A color that nothing else has.
    pub fn own(&mut self, kind: &str) -> u32 {
        self.named(format!("{kind} {}", self.all.len() + 1), None)
    }

    /// The color of the one `piece` that needs all these `pens`.
    pub fn mixed(&mut self, pens: &BTreeSet<u32>, piece: &str) -> u32 {
        let names = pens.iter().map(|&pen| &self.all[pen as usize].name[..]);
        let more = (pens.len() > PENS_IN_A_NAME).then_some("more");
        let names: Vec<_> = names.take(PENS_IN_A_NAME).chain(more).collect();
        self.named(format!("{} in {piece}", names.join(" and ")), None)
    }

    fn flat(&mut self, rgb: Rgb) -> u32 {
        *self.flat.entry(rgb).or_insert_with(|| {
            self.all.push(Color { name: hex(rgb), rgb: Some(rgb), ..Color::default() });
            self.all.len() as u32 - 1
        })
    }

    /// A color that is known by its name. A blade, or one of several pens, also has an `rgb`.
    pub fn named(&mut self, name: String, rgb: Option<Rgb>) -> u32 {
        *self.numbers.entry(name).or_insert_with_key(|name| {
            self.all.push(Color { name: name.clone(), rgb, ..Color::default() });
            self.all.len() as u32 - 1
        })
    }
}
