//! The flags for embroidery.

use brushplan_sort::SortOptions;

use super::units::parse_millimetres;

#[derive(clap::Args)]
#[command(next_help_heading = "Embroidery")]
pub struct SewingFlags {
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

impl SewingFlags {
    pub(super) fn apply(&self, options: SortOptions) -> SortOptions {
        let options = options.fabric(!self.no_fabric).local_stops(self.local_stops);
        self.trim_over.into_iter().fold(options, SortOptions::trim_over_mm)
    }
}
