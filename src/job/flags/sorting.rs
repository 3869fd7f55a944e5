//! The flags that say how artwork may be rearranged.

use brushplan_sort::SortOptions;

use super::colors::ColorFlags;
use super::machine::MachineFlags;
use super::overlaps::OverlapFlags;
use super::sewing::SewingFlags;
use crate::job::{Context, Failure};

#[derive(clap::Args)]
pub struct SortFlags {
    /// Write one numbered layer for each pick-up, for a plotter; implies --no-split
    #[arg(long)]
    layers: bool,

    /// Shorten the way between shapes, at no cost in pick-ups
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
}

impl SortFlags {
    /// The context supplies the files that flags name.
    pub(in crate::job) fn options(
        &self,
        context: &mut Context<'_>,
    ) -> Result<SortOptions, Failure> {
        let options = context
            .console
            .watch_stages(SortOptions::new())
            .layers(self.layers)
            .travel(self.travel);
        let options = options.machine(self.machine.read(context, None)?.unwrap_or_default());
        let options = self.sewing.apply(self.overlaps.apply(options));
        self.colors.add_to(options, context)
    }
}
