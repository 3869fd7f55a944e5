//! The flags that say what is printed of sorted artwork.

use std::io::Write;
use std::path::Path;

use brushplan_core::{FindingKind, Setting, message};
use brushplan_sort::Sorted;

use crate::job::context::{Context, Result};
use crate::job::files::is_standard;
use crate::report::Answer;

#[derive(clap::Args)]
pub struct Listing {
    /// List the threads or pens in order
    #[arg(long, group = "form")]
    plan: bool,

    /// Name the overlapping shapes that force each repeat of a color (on standard error with --json)
    #[arg(long)]
    explain: bool,

    /// Print one JSON object for each file; needs -o or --out-dir
    #[arg(long, group = "form")]
    json: bool,
}

impl Listing {
    /// Fails if these flags cannot go with writing to `output`.
    pub fn check(&self, output: &Path) -> Result {
        if self.json && is_standard(output) {
            let why = ", since the sorted file would share standard output";
            let cause = message![Setting::Json, " needs ", Setting::Output, why];
            return Err(FindingKind::BadSetting.says(cause));
        }
        Ok(())
    }

    /// Reports on a file that has been sorted into `output`. `label` starts the report.
    pub fn report(
        &self,
        context: &mut Context,
        label: &str,
        output: &Path,
        sorted: &Sorted,
    ) -> Result {
        let (answer, console) = (Answer::of_sorted(sorted), &mut *context.console);
        console.note(&answer.report(label, console.reporter()));
        self.list(context, label, output, sorted, &answer)
    }

    /// Hands the `answer` for a sorted file to the console, and prints what the flags ask for.
    pub fn list(
        &self,
        context: &mut Context,
        label: &str,
        output: &Path,
        sorted: &Sorted,
        answer: &Answer<'_>,
    ) -> Result {
        let console = &mut *context.console;
        console.answered(answer);
        let mut listing = Vec::new();
        if self.json {
            answer.write_json(&mut listing)?;
        } else if (self.plan || self.explain) && !label.is_empty() {
            writeln!(listing, "{}", label.trim_end())?;
        }
        if self.plan {
            answer.write_steps(&mut listing)?;
        }
        if self.explain && self.json {
            console.note(&format!("{label}{}", sorted.explanation().trim_end()));
        } else if self.explain {
            write!(listing, "{}", sorted.explanation())?;
        }
        if is_standard(output) {
            String::from_utf8_lossy(&listing).lines().for_each(|line| console.note(line));
        } else {
            // A reader who leaves early must not cost the user the next file.
            console.outlive_reader();
            console.write_all(&listing)?;
        }
        Ok(console.flush()?)
    }
}
