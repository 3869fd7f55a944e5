//! `brushplan sort`.

use std::path::{Path, PathBuf};

use brushplan_core::FindingKind::{BadInput, BadSetting, ClosedOutput, Interrupted};
use brushplan_core::{Setting, message};
use brushplan_sort::{SortOptions, StitchFormat, sort, sort_stitches};

use super::context::{Context, Result, name_of};
use super::files::{extension, is_standard};
use super::flags::sorting::SortFlags;
use super::panics::catch_panic;
use super::stitch_files::Opened;
use super::{outputs, stitch_files};

/// Reorder a drawing or a stitch file for the fewest thread or pen changes, with the picture unchanged
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  brushplan sort design.svg -o sorted.svg --plan --picture steps.html
  brushplan sort rose.pes -o sorted.pes --plan
  brushplan sort plot.svg -o plot.svg --layers --clearance 0.5mm
  brushplan sort *.svg --out-dir sorted")]
pub struct Args {
    /// Drawings in .svg or .svgz, or stitch files in .pes, .dst, .jef, .vp3 or .exp; - is standard input
    #[arg(default_value = "-")]
    files: Vec<PathBuf>,

    /// Where to write the sorted file, which may be the file itself [default: standard output]
    #[arg(short, long, value_name = "FILE", conflicts_with = "out_dir")]
    output: Option<PathBuf>,

    /// Write each sorted file into this folder, under its own name
    #[arg(long, value_name = "FOLDER")]
    out_dir: Option<PathBuf>,

    /// The threads of a DST or EXP file, like red,blue,red, or a file that lists them [default: the
    /// .edr, .inf, .rgb or .col file beside it]
    #[arg(long, value_name = "LIST")]
    thread_list: Option<String>,

    #[command(flatten)]
    flags: SortFlags,
}

impl Args {
    pub(super) fn run(&self, context: &mut Context) -> Result {
        let options = self.flags.options(context)?;
        let outputs = self.outputs(context)?;
        self.files.iter().for_each(|file| context.protect(file));
        self.flags.picture.draw(context, &outputs, |context| match &self.files[..] {
            [file] => self.sort(context, &options, file, &outputs[0]),
            _ => self.sort_each(context, &options, &outputs),
        })
    }

    /// Where each file goes.
    fn outputs(&self, context: &mut Context) -> Result<Vec<PathBuf>> {
        match (&self.out_dir, &self.files[..]) {
            (Some(folder), files) => outputs::in_folder(context, files, folder),
            (None, [_]) => {
                let output = self.output.clone().unwrap_or_else(|| "-".into());
                self.flags.listing.check(&output)?;
                Ok(vec![output])
            }
            (None, _) => Err(BadSetting.says(message!["several files need ", Setting::OutDir])),
        }
    }

    /// One bad file does not keep the others from being sorted.
    fn sort_each(
        &self,
        context: &mut Context,
        options: &SortOptions,
        outputs: &[PathBuf],
    ) -> Result {
        let mut failed = 0;
        for (file, output) in self.files.iter().zip(outputs) {
            context.go_on()?;
            match catch_panic(|| self.sort(context, options, file, output)) {
                Err(error) if !matches!(error.kind(), Interrupted | ClosedOutput) => {
                    context.console.found(&error.in_file(name_of(file)));
                    failed += 1;
                }
                other => other?,
            }
        }
        match failed {
            0 => Ok(()),
            _ => Err(BadInput.says(format!("{failed} of {} files were not sorted", outputs.len()))),
        }
    }

    fn sort(
        &self,
        context: &mut Context,
        options: &SortOptions,
        file: &Path,
        output: &Path,
    ) -> Result {
        let source = stitch_files::read(context, file)?;
        let format = StitchFormat::detect(&source.name, &source.bytes);
        outputs::check_format(file, format, output)?;
        if !is_standard(output) {
            context.check_output(output, Some(file))?;
        }
        let options = match &extension(output)[..] {
            extension @ ("svg" | "svgz") => options.clone().compress(extension == "svgz"),
            _ => options.clone(),
        };
        let label = if self.files.len() > 1 { format!("{}: ", source.name) } else { String::new() };
        let opened = match (format, &self.thread_list) {
            (None, None) => None,
            (None, Some(_)) => {
                let cause = message![Setting::ThreadList, " is for DST and EXP files"];
                return Err(source.failure(BadSetting.says(cause)));
            }
            (Some(_), None) => Some(Opened::new(&source).with_sidecar(context, file)?),
            (Some(_), Some(list)) => Some(Opened::new(&source).with_thread_list(context, list)?),
        };
        let sorted = self.flags.limits.search(context, &label, |limits| match &opened {
            Some(opened) => sort_stitches(&opened.file, &options, limits),
            None => sort(&source.bytes, &options, limits),
        });
        let sorted = sorted.map_err(|error| source.failure(error))?;

        if is_standard(output) {
            stitch_files::print(context, &sorted, opened.is_some_and(|it| it.has_sidecar))?;
        } else {
            stitch_files::write(context, &sorted, output, Some(file))?;
        }
        self.flags.listing.report(context, &label, output, &sorted)?;
        if let Some(picture) = &mut context.picture {
            // A sheet is for the sorted file, which on standard output has no name.
            let name = if is_standard(output) { String::new() } else { name_of(output) };
            picture.add_drawing(&name, &sorted);
        }
        Ok(())
    }
}
