//! `brushplan hoop`.

use std::path::PathBuf;

use brushplan_core::FindingKind::BadSetting;
use brushplan_core::{Setting, counted, message};
use brushplan_sort::{HoopOptions, StitchFile, StitchFormat, hoop, hoops};

use super::context::{Context, Result};
use super::flags::sorting::SortFlags;
use super::flags::units::parse_millimetres;
use super::order;
use super::stitch_files::{self, Opened};

/// Lay embroidery designs out in a hoop, and sort them as one for the fewest thread changes
#[derive(clap::Args)]
#[command(mut_args = for_hoops)]
#[command(after_help = "\
Examples:
  brushplan hoop rose.pes --size 130x180mm --copies 4 -o roses.pes --picture sheet.html
  brushplan hoop rose.pes bee.dst --size 8x12in --copies fill --rotate -o garden.jef
  brushplan hoop *.pes --size 5x7in --several -o order.pes --picture order.html")]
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

    /// Use as many hoops as it takes, with the fewest threads in all; -o order.pes then writes
    /// order-1.pes, order-2.pes and so on
    #[arg(long)]
    several: bool,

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
    flags: SortFlags,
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
    pub(super) fn run(&self, context: &mut Context) -> Result {
        let layout = self.layout()?;
        let options = self.flags.options(context)?;
        let files = self.read(context)?;
        if self.several {
            let first = order::numbered(&self.output, 1);
            context.check_output(&first, None)?;
            return self.flags.picture.draw(context, &[first], |context| {
                let fill = |limits: &_| hoops(&files, &layout, &options, limits);
                let order = self.flags.limits.search(context, "", fill)?;
                order::deliver(context, &order, &self.output, &self.flags.listing)
            });
        }
        context.check_output(&self.output, None)?;
        self.flags.picture.draw(context, std::slice::from_ref(&self.output), |context| {
            let fill = |limits: &_| hoop(&files, &layout, &options, limits);
            let sorted = self.flags.limits.search(context, "", fill)?;
            stitch_files::write(context, &sorted, &self.output, None)?;
            self.flags.listing.report(context, "", &self.output, &sorted)?;
            if let Some(picture) = &mut context.picture {
                picture.add_drawing(&self.output.to_string_lossy(), &sorted);
            }
            Ok(())
        })
    }

    fn layout(&self) -> Result<HoopOptions> {
        let Some(format) = StitchFormat::of_name(&self.output.to_string_lossy()) else {
            let cause = "the name chooses the format, so end it in .pes, .dst, .jef, .vp3 or .exp";
            return Err(BadSetting.says(cause).in_file(self.output.display()));
        };
        let layout = match self.size {
            Size::Millimetres([width, height]) => HoopOptions::new(width, height, format),
            Size::Inches([width, height]) => HoopOptions::sold_in_inches(width, height, format),
        };
        let layout = self.gap.into_iter().fold(layout.rotate(self.rotate), HoopOptions::gap_mm);
        Ok(match &self.copies {
            Copies::Fill => layout.fill(),
            Copies::Counts(counts) if counts.len() == 1 => layout.copies(counts[0]),
            Copies::Counts(counts) => layout.copies_by_file(counts.iter().copied()),
        })
    }

    /// The lists go in order to the files that lack colors. If there is one for every DST and EXP
    /// file, they take the place of the sidecars.
    fn read(&self, context: &mut Context) -> Result<Vec<StitchFile>> {
        let mut opened = Vec::new();
        for path in &self.files {
            let source = stitch_files::read(context, path)?;
            opened.push(Opened::new(&source).with_sidecar(context, path)?);
        }
        let colorless = opened.iter().filter(|opened| opened.needs_colors()).count();
        let has_list_for_each = colorless == self.thread_list.len();
        let mut lists = self.thread_list.iter();
        let mut files = Vec::new();
        for mut opened in opened {
            let takes_list = opened.needs_colors() && (has_list_for_each || !opened.has_sidecar);
            if takes_list && let Some(list) = lists.next() {
                opened = opened.with_thread_list(context, list)?;
            }
            files.push(opened.file);
        }
        if lists.len() > 0 {
            let times = counted(lists.len(), "time");
            let why = "too often; it is for each DST or EXP file that has no sidecar";
            return Err(BadSetting.says(message![Setting::ThreadList, " is given {times} {why}"]));
        }
        Ok(files)
    }
}

/// These come with the flags that `sort` has too. A hoop refuses them, or is the same without.
fn for_hoops(flag: clap::Arg) -> clap::Arg {
    let ids =
        ["layers", "skip", "travel", "no_split", "unlink_clones", "solid_outlines", "trim_over"];
    let is_for_drawings = ids.contains(&flag.get_id().as_str());
    let help = match flag.get_id().as_str() {
        "plan" => "List the threads in order",
        "explain" => "Name the blocks that force each repeat of a thread",
        "json" => "Print the plan as JSON",
        "palette" => {
            "Use the nearest of your threads, from a .gpl palette or a table of name and color"
        }
        "ignore_overlaps" => {
            "With --no-fabric, let lines up to this wide cross in any order, like 0.5mm"
        }
        "keep" => "Hold a range of blocks together, like 3-5; may be repeated",
        _ => return flag.hide(is_for_drawings),
    };
    flag.help(help)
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
