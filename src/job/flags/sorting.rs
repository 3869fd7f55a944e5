//! The flags that `sort` and `hoop` share, which say how artwork may be rearranged.

use brushplan_sort::SortOptions;

use super::colors::ColorFlags;
use super::limits::Limits;
use super::listing::Listing;
use super::machine::MachineFlags;
use super::picture::PictureFlag;
use super::units::parse_millimetres;
use crate::job::context::{Context, Result};

#[derive(clap::Args)]
pub struct SortFlags {
    #[command(flatten)]
    pub listing: Listing,

    #[command(flatten)]
    pub picture: PictureFlag,

    /// Write one numbered layer for each turn of a pen, for a plotter; implies --no-split
    #[arg(long)]
    layers: bool,

    /// Shorten the way between shapes, with no more changes of color
    #[arg(long)]
    travel: bool,

    #[command(flatten)]
    colors: ColorFlags,

    #[command(flatten)]
    overlaps: OverlapFlags,

    #[command(flatten)]
    machine: MachineFlags,

    #[command(flatten)]
    sewing: SewingFlags,

    #[command(flatten)]
    pub limits: Limits,
}

#[derive(clap::Args)]
#[command(next_help_heading = "What must keep its order")]
struct OverlapFlags {
    /// Let shapes swap where their overlap is too thin for a disc this wide, like 0.5mm, so that
    /// fine lines may cross in any order; frees a laser's cuts too, unless --solid-outlines is given
    #[arg(long, value_name = "LENGTH", value_parser = parse_millimetres)]
    ignore_overlaps: Option<f64>,

    /// Also keep the order of shapes that are nearer than this, like 0.5mm
    #[arg(long, value_name = "LENGTH", value_parser = parse_millimetres)]
    clearance: Option<f64>,

    /// Every closed outline covers its inside, for wide cuts and hidden-line removal [default:
    /// unfilled ones of 0.1 mm or less]
    #[arg(long)]
    solid_outlines: bool,

    /// Hold together the element or group with this id, or a range of blocks like 3-5; may be repeated
    #[arg(long, value_name = "ID")]
    keep: Vec<String>,

    /// Never make a shape into two, a fill and a stroke
    #[arg(long)]
    no_split: bool,

    /// Make clones into copies where that saves changes of color
    #[arg(long)]
    unlink_clones: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Embroidery")]
struct SewingFlags {
    /// No fabric is laid or cut, so the parts of a design that do not overlap may be reordered
    #[arg(long)]
    no_fabric: bool,

    /// Let a stop hold only its own design, so that designs side by side share their stops
    #[arg(long)]
    local_stops: bool,

    /// Trim only the new jumps that are longer than this, like 5mm; reads any drawing as an
    /// Ink/Stitch design [default: trim wherever a change of thread is removed]
    #[arg(long, value_name = "LENGTH", value_parser = parse_millimetres)]
    trim_over: Option<f64>,
}

impl SortFlags {
    /// The context supplies the files that flags name.
    pub fn options(&self, context: &mut Context) -> Result<SortOptions> {
        let Self { overlaps, sewing, .. } = self;
        let machine = self.machine.read(context, None)?;
        self.limits.check(machine.as_ref(), 0)?;
        let mut options = SortOptions::new()
            .layers(self.layers)
            .travel(self.travel)
            .machine(machine.unwrap_or_default())
            .clearance_mm(overlaps.clearance.unwrap_or(0.0))
            .split(!overlaps.no_split)
            .unlink_clones(overlaps.unlink_clones)
            .ignore_overlaps_mm(overlaps.ignore_overlaps.unwrap_or(0.0))
            .solid_outlines(overlaps.solid_outlines)
            .fabric(!sewing.no_fabric)
            .local_stops(sewing.local_stops);
        options = overlaps.keep.iter().fold(options, |options, id| options.keep(id));
        options = sewing.trim_over.into_iter().fold(options, SortOptions::trim_over_mm);
        self.colors.add_to(context.console.watch_stages(options), context)
    }
}
