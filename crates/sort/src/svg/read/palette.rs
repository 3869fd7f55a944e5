//! Names and numbers the colors of a drawing.

use std::collections::BTreeSet;

use hashbrown::{HashMap, HashSet};
use resvg::usvg::{Color, Paint, Stop};

use crate::artwork;
use crate::artwork::palette::{ColorOptions, Rgb, hex};
use crate::svg::coat::Coat;
use crate::svg::plain::{OWN_COLOR, UNKNOWN_COLOR};

const GRAY: [u8; 3] = [160; 3];
const PENS_IN_A_NAME: usize = 4;

#[derive(Default)]
pub(super) struct Palette {
    pub names: Vec<String>,
    numbers: HashMap<String, u32>,
    flat: HashMap<[u8; 3], u32>,
    /// The RGB of each pen or blade that is told from a flat color by more than that.
    variants: HashMap<u32, Rgb>,
    gradients: HashSet<u32>,
    /// Whether some color could not be worked out, and so may equal another.
    pub has_unknown: bool,
}

impl Palette {
    /// The color's number, and how it looks. Gradients with the same stops are one color.
    pub fn of(&mut self, paint: &Paint) -> (u32, [u8; 3]) {
        let rgb = |color: Color| [color.red, color.green, color.blue];
        let stops: &[Stop] = match paint {
            Paint::Color(color) => return (self.flat(rgb(*color)), rgb(*color)),
            Paint::LinearGradient(gradient) if gradient.id() == OWN_COLOR => {
                return (self.own("artwork"), GRAY);
            }
            Paint::LinearGradient(gradient) if gradient.id() == UNKNOWN_COLOR => {
                self.has_unknown = true;
                return (self.own("unknown color"), GRAY);
            }
            Paint::LinearGradient(gradient) => gradient.stops(),
            Paint::RadialGradient(gradient) => gradient.stops(),
            Paint::Pattern(pattern) => {
                return (self.named(format!("pattern {}", pattern.id())), GRAY);
            }
        };
        let mut colors: Vec<_> = stops.iter().map(|stop| rgb(stop.color())).collect();
        colors.dedup();
        let middle = colors.get(colors.len() / 2).copied().unwrap_or(GRAY);
        if colors.len() == 1 {
            return (self.flat(middle), middle);
        }
        let names: Vec<_> = colors.into_iter().map(hex).collect();
        let number = self.named(format!("gradient {}", names.join(" ")));
        self.gradients.insert(number);
        (number, middle)
    }

    pub fn colors(&self) -> Vec<artwork::Color> {
        let color = |name: &String| artwork::Color { name: name.clone(), ..Default::default() };
        let mut colors: Vec<_> = self.names.iter().map(color).collect();
        self.flat.iter().for_each(|(&rgb, &number)| colors[number as usize].rgb = Some(rgb));
        self.variants.iter().for_each(|(&number, &rgb)| colors[number as usize].rgb = Some(rgb));
        colors
    }

    /// A tool that is drawn in `rgb`, but is not the pen or thread that has only that color.
    pub fn variant(&mut self, name: String, rgb: Rgb) -> u32 {
        let number = self.named(name);
        self.variants.insert(number, rgb);
        number
    }

    /// The pen of a flat `color` that draws lines of this `width`. Any other color is its own pen.
    pub fn pen(&mut self, color: u32, width: &str, rgb: Rgb) -> u32 {
        if self.flat.get(&rgb) != Some(&color) {
            return color;
        }
        self.variant(format!("{} {width}", self.names[color as usize]), rgb)
    }

    pub fn is_gradient(&self, color: u32) -> bool {
        self.gradients.contains(&color)
    }

    /// Gives the flat colors the names that they have in the user's palette.
    pub fn rename(&mut self, options: &ColorOptions) {
        for (&rgb, &number) in &self.flat {
            let name =
                options.name_in_palette(rgb).filter(|&name| !self.numbers.contains_key(name));
            name.into_iter().for_each(|name| self.names[number as usize] = name.to_owned());
        }
    }

    /// Takes their tasks from the coats that have the color of the `paper`.
    pub fn leave_unpainted(&self, paper: &[Rgb], coats: &mut [Coat]) {
        for &color in paper.iter().filter_map(|rgb| self.flat.get(rgb)) {
            for coat in &mut *coats {
                coat.task.take_if(|task| task.color == color);
            }
        }
    }

    /// A color that nothing else has.
    pub fn own(&mut self, kind: &str) -> u32 {
        self.named(format!("{kind} {}", self.names.len() + 1))
    }

    /// The color of the one `piece` that needs all these `pens`.
    pub fn mixed(&mut self, pens: &BTreeSet<u32>, piece: &str) -> u32 {
        let names = pens.iter().map(|&pen| &self.names[pen as usize][..]);
        let more = (pens.len() > PENS_IN_A_NAME).then_some("more");
        let names: Vec<_> = names.take(PENS_IN_A_NAME).chain(more).collect();
        self.named(format!("{} in {piece}", names.join(" and ")))
    }

    fn flat(&mut self, rgb: [u8; 3]) -> u32 {
        *self.flat.entry(rgb).or_insert_with(|| {
            self.names.push(hex(rgb));
            self.names.len() as u32 - 1
        })
    }

    fn named(&mut self, name: String) -> u32 {
        *self.numbers.entry(name).or_insert_with_key(|name| {
            self.names.push(name.clone());
            self.names.len() as u32 - 1
        })
    }
}
