//! The flags that say what is printed of sorted artwork.

use std::io::{self, Write};
use std::path::Path;

use brushplan_core::{Finding, FindingKind, Setting, message};
use brushplan_sort::Sorted;

use crate::job::Context;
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
    pub fn check(&self, output: &Path) -> Result<(), Finding> {
        if self.json && is_standard(output) {
            let why = ", since the sorted file would share standard output";
            return Err(FindingKind::BadSetting.says(message![
                Setting::Json,
                " needs ",
                Setting::Output,
                why
            ]));
        }
        Ok(())
    }

    /// Reports on a file that has been sorted into `output`. `label` starts the report.
    pub(in crate::job) fn report(
        &self,
        context: &mut Context<'_>,
        label: &str,
        output: &Path,
        sorted: &Sorted,
    ) -> Result<(), Finding> {
        let (answer, console) = (Answer::of_sorted(sorted), &mut *context.console);
        console.note(&format!("{label}{}", answer.report(console.reporter())));
        console.answered(&answer);
        if self.json && self.explain {
            console.note(&format!("{label}{}", sorted.explanation().trim_end()));
        }
        let listing = self.text(sorted, &answer, label)?;
        if is_standard(output) {
            String::from_utf8_lossy(&listing).lines().for_each(|line| console.note(line));
        } else {
            // A reader who leaves early must not cost the user the next file.
            console.outlive_reader();
            console.write_all(&listing)?;
        }
        Ok(console.flush()?)
    }

    fn text(&self, sorted: &Sorted, answer: &Answer<'_>, label: &str) -> io::Result<Vec<u8>> {
        let mut out = Vec::new();
        if self.json {
            answer.write_json(&mut out)?;
        } else if self.plan || self.explain {
            if !label.is_empty() {
                writeln!(out, "{}", label.trim_end())?;
            }
            if self.plan {
                answer.write_steps(&mut out)?;
            }
            if self.explain {
                write!(out, "{}", sorted.explanation())?;
            }
        }
        Ok(out)
    }
}
