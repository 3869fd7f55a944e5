//! The flags that change colors, or what needs one.

use std::path::PathBuf;

use brushplan_core::FindingKind::BadSetting;
use brushplan_core::{Setting, message};
use brushplan_input::quoted;
use brushplan_sort::{Palette, SortOptions, parse_color};

use crate::job::context::{Context, Result};

#[derive(clap::Args)]
#[command(next_help_heading = "Colors")]
pub struct ColorFlags {
    /// Merge colors that look alike, moving none further than this CIEDE2000 distance, like 2
    #[arg(long, value_name = "DISTANCE", value_parser = parse_distance, allow_negative_numbers = true)]
    merge_colors: Option<f64>,

    /// Reduce the colors to this many, weighted by how much of each shows
    #[arg(long, value_name = "COUNT", value_parser = parse_count, allow_negative_numbers = true)]
    colors: Option<usize>,

    /// Use the nearest of your threads or pens, from a .gpl palette or a table of name and color
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,

    /// The color of the paper or cloth, which needs no pen or thread, like white; may be repeated
    #[arg(long, value_name = "COLOR")]
    skip: Vec<String>,
}

impl ColorFlags {
    pub fn add_to(&self, mut options: SortOptions, context: &mut Context) -> Result<SortOptions> {
        let mut palette = None;
        if let Some(path) = &self.palette {
            let file = context.read(path)?;
            palette = Some(Palette::read(&file.bytes).map_err(|error| file.failure(error))?);
        }
        for text in &self.skip {
            let named = palette.as_ref().and_then(|palette| palette.color_named(text));
            let unknown = || {
                let advice = "is not a color; give one like white or ff8000, or a name from ";
                let text = quoted(text);
                BadSetting.says(message![Setting::Skip, ": {text} {advice}", Setting::Palette])
            };
            options = options.skip(named.or_else(|| parse_color(text)).ok_or_else(unknown)?);
        }
        let options = self.merge_colors.into_iter().fold(options, SortOptions::merge_colors);
        let options = self.colors.into_iter().fold(options, SortOptions::colors);
        Ok(palette.into_iter().fold(options, SortOptions::palette))
    }
}

fn parse_distance(text: &str) -> Result<f64, &'static str> {
    let distance = text.trim().parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0);
    distance.ok_or("give a distance like 2; about 1 can just be seen, and black is 100 from white")
}

fn parse_count(text: &str) -> Result<usize, &'static str> {
    let count = text.trim().parse().ok().filter(|&count| count > 0);
    count.ok_or("give a number of colors from 1, like 12")
}
