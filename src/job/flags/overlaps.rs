//! The flags that say which shapes keep their order.

use brushplan_sort::SortOptions;

use super::units::parse_millimetres;

#[derive(clap::Args)]
#[command(next_help_heading = "What must keep its order")]
pub struct OverlapFlags {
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

impl OverlapFlags {
    pub(super) fn apply(&self, options: SortOptions) -> SortOptions {
        (self.keep.iter().fold(options, |options, id| options.keep(id)))
            .clearance_mm(self.clearance.unwrap_or(0.0))
            .split(!self.no_split)
            .unlink_clones(self.unlink_clones)
            .ignore_overlaps_mm(self.ignore_overlaps.unwrap_or(0.0))
            .solid_outlines(self.solid_outlines)
    }
}
