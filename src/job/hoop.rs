//! `brushplan hoop`.

use std::path::PathBuf;

use brushplan_core::FindingKind::BadSetting;
use brushplan_core::{Finding, Setting, counted, message};
use brushplan_sort::{HoopOptions, StitchFile, StitchFormat, hoop};

use super::flags::limits::Limits;
use super::flags::listing::Listing;
use super::flags::picture::PictureFlag;
use super::flags::sorting::SortFlags;
use super::flags::units::parse_millimetres;
use super::stitch_files::Opened;
use super::{Context, stitch_files};

/// Lay embroidery designs out in a hoop, and sort them as one for the fewest thread changes
#[derive(clap::Args)]
#[command(mut_args = hide_if_for_drawings)]
#[command(after_help = "\
Examples:
  brushplan hoop rose.pes --size 130x180mm --copies 4 -o roses.pes --picture sheet.html
  brushplan hoop rose.pes bee.dst --size 8x12in --copies fill --rotate -o garden.jef")]
pub struct Args {
    /// Designs in .pes, .dst, .jef, .vp3 or .exp
    #[arg(required = true)]
    files: Vec<PathBuf>,

    /// Where to write the hoop; the extension chooses the format
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// The width and height that the hoop can sew, like 130x180mm, or its size as sold, like 5x7in
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    size: Size,

    /// Copies of each design: a number, one for each file like 4,2, or fill for as many as fit
    #[arg(long, value_name = "COUNT", default_value = "1", value_parser = parse_copies)]
    copies: Copies,

    /// The space between designs [default: 5mm, or 15mm for appliqué]
    #[arg(long, value_name = "LENGTH", value_parser = parse_millimetres)]
    gap: Option<f64>,

    /// Turn designs by a quarter where they would not fit otherwise
    #[arg(long)]
    rotate: bool,

    /// The threads of a DST or EXP file that has no sidecar, like red,blue,red, or a file that
    /// lists them; repeat it for each such file
    #[arg(long, value_name = "LIST")]
    thread_list: Vec<String>,

    #[command(flatten)]
    listing: Listing,

    #[command(flatten)]
    picture: PictureFlag,

    #[command(flatten)]
    sorting: SortFlags,

    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy)]
enum Size {
    Millimetres([f64; 2]),
    Inches([f64; 2]),
}

#[derive(Clone)]
enum Copies {
    Counts(Vec<usize>),
    Fill,
}

impl Args {
    pub(super) fn run(&self, context: &mut Context<'_>) -> Result<(), Finding> {
        let (layout, options) = (self.layout()?, self.sorting.options(context, &self.limits)?);
        let files = self.read(context)?;
        context.check_output(&self.output, None)?;
        self.picture.draw(context, std::slice::from_ref(&self.output), |context, picture| {
            let sorted =
                self.limits.search(context, "", |limits| hoop(&files, &layout, &options, limits));
            let sorted = sorted?;
            stitch_files::write(context, &sorted, &self.output, None, None)?;
            let name = self.output.to_string_lossy();
            self.listing.report(context, "", &self.output, &sorted)?;
            if let Some(picture) = picture {
                picture.add_drawing(&name, &sorted);
            }
            Ok(())
        })
    }

    fn layout(&self) -> Result<HoopOptions, Finding> {
        let Some(format) = StitchFormat::of_name(&self.output.to_string_lossy()) else {
            let cause = "the name chooses the format, so end it in .pes, .dst, .jef, .vp3 or .exp";
            return Err(BadSetting.says(cause).in_file(self.output.display()));
        };
        let layout = match self.size {
            Size::Millimetres([width, height]) => HoopOptions::new(width, height, format),
            Size::Inches([width, height]) => HoopOptions::sold_in_inches(width, height, format),
        };
        let layout = layout.rotate(self.rotate);
        let layout = self.gap.into_iter().fold(layout, HoopOptions::gap_mm);
        Ok(match &self.copies {
            Copies::Fill => layout.fill(),
            Copies::Counts(counts) if counts.len() == 1 => layout.copies(counts[0]),
            Copies::Counts(counts) => layout.copies_by_file(counts.iter().copied()),
        })
    }

    /// The lists go in order to the files that lack colors. If there is one for every DST and EXP
    /// file, they take the place of the sidecars.
    fn read(&self, context: &mut Context<'_>) -> Result<Vec<StitchFile>, Finding> {
        let mut opened = Vec::new();
        for path in &self.files {
            let source = context.read(path)?;
            opened.push(Opened::new(context, path, &source, true)?);
        }
        let colorless = opened.iter().filter(|opened| opened.has_no_colors_of_its_own()).count();
        let mut lists = self.thread_list.iter();
        let mut files = Vec::new();
        for opened in opened {
            let takes_list = opened.has_no_colors_of_its_own()
                && (opened.sidecar.is_none() || colorless == self.thread_list.len());
            files.push(match takes_list.then(|| lists.next()).flatten() {
                Some(list) => opened.with_thread_list(context, list)?.file,
                None => opened.file,
            });
        }
        match lists.len() {
            0 => Ok(files),
            spare => Err(BadSetting.says(message![
                Setting::ThreadList,
                " is given ",
                counted(spare, "time"),
                " too often; it is for each DST or EXP file that has no sidecar"
            ])),
        }
    }
}

/// These come with the flags that `sort` has too. A hoop refuses them, or is the same without.
fn hide_if_for_drawings(flag: clap::Arg) -> clap::Arg {
    let ids =
        ["layers", "skip", "travel", "no_split", "unlink_clones", "solid_outlines", "trim_over"];
    let is_for_drawings = ids.contains(&flag.get_id().as_str());
    flag.hide(is_for_drawings)
}

/// The unit may stand after both numbers. Without one they are millimetres, unless they are so
/// small that inches may be meant.
fn parse_size(text: &str) -> Result<Size, String> {
    const SMALLEST_WITHOUT_UNIT: f64 = 40.0;
    let text = text.to_lowercase().replace('"', "in").replace("inches", "in").replace("inch", "in");
    let read = || {
        let (width, height) = text.split_once(['x', '×', '*'])?;
        let unit = height.trim_start_matches(|character: char| !character.is_alphabetic());
        let side = |text: &str| match text.trim().parse::<f64>() {
            Ok(bare) if unit.is_empty() => Some(bare).filter(|&bare| bare >= SMALLEST_WITHOUT_UNIT),
            Ok(_) => parse_millimetres(&format!("{text}{unit}")).ok(),
            Err(_) => parse_millimetres(text).ok(),
        };
        let millimetres = [side(width)?, side(height)?];
        let inches = |text: &str| text.trim().trim_end_matches("in").trim().parse().ok();
        Some(match (unit.trim(), inches(width), inches(height)) {
            ("in", Some(width), Some(height)) => Size::Inches([width, height]),
            _ => Size::Millimetres(millimetres),
        })
    };
    read().ok_or_else(|| "give a width and a height with a unit, like 130x180mm or 5x7in".into())
}

fn parse_copies(text: &str) -> Result<Copies, String> {
    if text.trim().eq_ignore_ascii_case("fill") {
        return Ok(Copies::Fill);
    }
    let counts = text.split(',').map(|count| count.trim().parse().ok().filter(|&count| count > 0));
    let counts = counts.collect::<Option<_>>().map(Copies::Counts);
    counts.ok_or_else(|| "give a number from 1, one for each file like 4,2, or fill".into())
}
