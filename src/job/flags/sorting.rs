//! The flags that say how artwork may be rearranged.

use brushplan_core::Finding;
use brushplan_sort::SortOptions;

use super::colors::ColorFlags;
use super::limits::Limits;
use super::machine::MachineFlags;
use super::overlaps::OverlapFlags;
use super::sewing::SewingFlags;
use crate::job::Context;

#[derive(clap::Args)]
pub struct SortFlags {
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
}

impl SortFlags {
    /// The context supplies the files that flags name.
    pub(in crate::job) fn options(
        &self,
        context: &mut Context<'_>,
        limits: &Limits,
    ) -> Result<SortOptions, Finding> {
        let options = context
            .console
            .watch_stages(SortOptions::new())
            .layers(self.layers)
            .travel(self.travel);
        let machine = self.machine.read(context, None)?;
        limits.check(machine.as_ref())?;
        let options = options.machine(machine.unwrap_or_default());
        let options = self.sewing.apply(self.overlaps.apply(options));
        self.colors.add_to(options, context)
    }
}
