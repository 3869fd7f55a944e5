//! The flags that describe the machine.

use std::path::PathBuf;

use brushplan_core::FindingKind::BadSetting;
use brushplan_core::{Machine, MachineError, Message, Problem, Setting, message};
use brushplan_input::{CostFile, folded, quoted};

use crate::job::context::{Context, Result, name_of};

#[derive(clap::Args)]
#[command(next_help_heading = "The machine")]
pub struct MachineFlags {
    /// A table of each color's cost, or a square one of the cost from each color to each other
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

impl MachineFlags {
    pub fn has_costs(&self) -> bool {
        self.costs.is_some()
    }

    pub fn has_slots(&self) -> bool {
        self.slots.is_some()
    }

    /// The machine, if any of the flags is given. `sheet` serves where `--costs-sheet` is not.
    pub fn read(&self, context: &mut Context, sheet: Option<&str>) -> Result<Option<Machine>> {
        let (loaded, via) = (self.loaded.clone(), self.via.clone());
        let mut machine = Machine { slots: self.slots, loaded, via, costs: None };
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

    /// Puts `problem` on the machine that [`Self::read`] gave.
    pub fn fit(&self, problem: Problem, machine: Option<&Machine>) -> Result<Problem> {
        let Some(machine) = machine else { return Ok(problem) };
        for loaded in &self.loaded {
            let colors = problem.colors().map(|color| problem.color_name(color));
            if let Some(meant) = misspelling(loaded, colors) {
                let (loaded, meant) = (quoted(loaded), quoted(meant));
                let cause =
                    format!("nothing needs the loaded color {loaded}; did you mean {meant}?");
                return Err(BadSetting.says(cause));
            }
        }
        problem.with_machine(machine).map_err(|error| {
            let priced = Vec::from_iter(machine.costs.iter().flat_map(|costs| costs.colors()));
            let fix = match &error {
                MachineError::Overloaded { .. } => {
                    message!["; say how many it holds with ", Setting::Slots]
                }
                MachineError::NoCost { color, .. } | MachineError::UnknownWay { color, .. }
                    if let Some(other) = misspelling(color, priced.iter().copied()) =>
                {
                    message!["; the table has ", quoted(other), ", so spell them alike"]
                }
                _ => Message::default(),
            };
            let finding = BadSetting.says(message!["{error}", fix]);
            match (&error, &self.costs) {
                (MachineError::Overloaded { .. } | MachineError::LoadedTwice { .. }, _)
                | (_, None) => finding,
                (_, Some(path)) => finding.in_file(name_of(path)),
            }
        })
    }
}

/// The one of `names` that `name` nearly is, if it is none of them.
fn misspelling<'a>(name: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let wanted = folded(name);
    let alike: Vec<_> = names.filter(|other| folded(other) == wanted).collect();
    alike.first().copied().filter(|_| !alike.contains(&name))
}

fn parse_slots(text: &str) -> Result<usize, &'static str> {
    let slots = text.trim().parse().ok().filter(|slots| (1..=1000).contains(slots));
    slots.ok_or("give a number from 1 to 1000")
}
