//! The flags that describe the machine.

use std::path::PathBuf;

use brushplan_core::FindingKind::BadSetting;
use brushplan_core::{Changes, Finding, Machine, MachineError, Message, Setting, message};
use brushplan_input::CostFile;
use clap::ValueEnum;

use crate::job::context::{Context, Result, name_of};

#[derive(clap::Args)]
#[command(next_help_heading = "The machine")]
pub struct MachineFlags {
    /// A table of changeover costs: square, or with the columns from, to and cost, or color and cost
    #[arg(long, value_name = "FILE")]
    costs: Option<PathBuf>,

    /// The sheet of the workbook in --costs [default: the first that looks like costs]
    #[arg(long, value_name = "NAME", requires = "costs")]
    costs_sheet: Option<String>,

    /// A color that is on the machine at the start; may be repeated with --slots
    #[arg(long, value_name = "COLOR")]
    loaded: Vec<String>,

    /// A color of the table in --costs that may be run with no work in it, as a purge is; may be repeated
    #[arg(long, value_name = "COLOR", requires = "costs")]
    via: Vec<String>,

    /// The machine holds N colors, and only loading one costs
    #[arg(long, value_name = "N", value_parser = parse_slots)]
    slots: Option<usize>,
}

/// The machine of a planner, who has these flags too.
#[derive(clap::Args)]
pub struct ShopFlags {
    #[command(flatten)]
    pub machine: MachineFlags,

    /// Pay for the change to this color at the end; with the same --loaded, it closes a product wheel
    #[arg(long, value_name = "COLOR")]
    end_with: Option<String>,

    /// How the costs of several attributes make one change [default: sum]
    #[arg(long, value_name = "HOW", ignore_case = true, requires = "costs")]
    changes: Option<How>,
}

#[derive(Clone, Copy, ValueEnum)]
enum How {
    /// They are changed one after another
    Sum,
    /// They are changed side by side
    Longest,
}

impl ShopFlags {
    /// As [`MachineFlags::read`].
    pub fn read(&self, context: &mut Context, sheet: Option<&str>) -> Result<Option<Machine>> {
        let mut machine = self.machine.read(context, sheet)?.unwrap_or_default();
        machine.end.clone_from(&self.end_with);
        if let Some(How::Longest) = self.changes {
            machine.changes = Changes::Longest;
        }
        Ok(Some(machine).filter(|machine| *machine != Machine::new()))
    }

    /// Puts tasks on the machine that [`Self::read`] gave, by their own `with_machine`.
    pub fn fit<T>(
        &self,
        tasks: T,
        machine: Option<&Machine>,
        with_machine: fn(T, &Machine) -> Result<T, MachineError>,
    ) -> Result<T> {
        let Some(machine) = machine else { return Ok(tasks) };
        with_machine(tasks, machine).map_err(|error| self.refusal(&error))
    }

    fn refusal(&self, error: &MachineError) -> Finding {
        let fix = match error {
            MachineError::Overloaded { .. } => {
                message!["; say how many it holds with ", Setting::Slots]
            }
            _ => Message::default(),
        };
        let finding = BadSetting.says(message!["{error}", fix]);
        match (error, &self.machine.costs) {
            (MachineError::Overloaded { .. } | MachineError::LoadedTwice { .. }, _) | (_, None) => {
                finding
            }
            (_, Some(path)) => finding.in_file(name_of(path)),
        }
    }
}

impl MachineFlags {
    pub fn has_slots(&self) -> bool {
        self.slots.is_some()
    }

    /// The machine, if any of the flags is given. `sheet` serves where `--costs-sheet` is not.
    pub fn read(&self, context: &mut Context, sheet: Option<&str>) -> Result<Option<Machine>> {
        let (loaded, via) = (self.loaded.clone(), self.via.clone());
        let mut machine = Machine { slots: self.slots, loaded, via, ..Machine::new() };
        if let Some(path) = &self.costs {
            let source = context.read(path)?;
            let file = CostFile::read(&source.bytes, self.costs_sheet.as_deref().or(sheet))
                .map_err(|error| source.failure(error))?;
            for warning in file.warnings() {
                context.console.found(&warning.clone().in_file(&source.name));
            }
            machine.costs = Some(file.into_costs());
        }
        Ok(Some(machine).filter(|machine| *machine != Machine::new()))
    }
}

fn parse_slots(text: &str) -> Result<usize, &'static str> {
    let slots = text.trim().parse().ok().filter(|slots| (1..=1000).contains(slots));
    slots.ok_or("give a number from 1 to 1000")
}
