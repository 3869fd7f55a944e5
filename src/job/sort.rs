//! `brushplan sort`.

use std::path::{Path, PathBuf};

use brushplan_core::FindingKind::{BadInput, BadSetting, ClosedOutput, Interrupted};
use brushplan_core::{Finding, Setting, message};
use brushplan_input::file_kind;
use brushplan_sort::{SortOptions, StitchFormat, sort, sort_stitches};

use super::context::name_of;
use super::files::{extension, is_standard};
use super::flags::limits::Limits;
use super::flags::listing::Listing;
use super::flags::picture::PictureFlag;
use super::flags::sorting::SortFlags;
use super::panics::catch_panic;
use super::stitch_files::Opened;
use super::{Context, outputs, stitch_files};
use crate::picture::Picture;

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
    listing: Listing,

    #[command(flatten)]
    picture: PictureFlag,

    #[command(flatten)]
    sorting: SortFlags,

    #[command(flatten)]
    limits: Limits,
}

impl Args {
    pub(super) fn run(&self, context: &mut Context<'_>) -> Result<(), Finding> {
        let options = self.sorting.options(context, &self.limits)?;
        let outputs = self.outputs(context)?;
        self.files.iter().for_each(|file| context.protect(file));
        self.picture.draw(context, &outputs, |context, picture| match &self.files[..] {
            [file] => self.sort(context, &options, file, &outputs[0], picture),
            _ => self.sort_each(context, &options, &outputs, picture),
        })
    }

    /// Where each file goes.
    fn outputs(&self, context: &mut Context<'_>) -> Result<Vec<PathBuf>, Finding> {
        match (&self.out_dir, &self.files[..]) {
            (Some(folder), files) => outputs::in_folder(context, files, folder),
            (None, [file]) => {
                let output = self.output.clone().unwrap_or_else(|| "-".into());
                // What a file is matters more than the name that its result would have.
                if !file_kind::has_unread_name(&file.to_string_lossy()) {
                    outputs::check_format(file, &output)?;
                }
                self.listing.check(&output)?;
                Ok(vec![output])
            }
            (None, _) => Err(BadSetting.says(message!["several files need ", Setting::OutDir])),
        }
    }

    /// One bad file does not keep the others from being sorted.
    fn sort_each(
        &self,
        context: &mut Context<'_>,
        options: &SortOptions,
        outputs: &[PathBuf],
        mut picture: Option<&mut Picture>,
    ) -> Result<(), Finding> {
        let mut failed = 0;
        for (file, output) in self.files.iter().zip(outputs) {
            context.go_on()?;
            let sort = || self.sort(context, options, file, output, picture.as_deref_mut());
            match catch_panic(sort) {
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
        context: &mut Context<'_>,
        options: &SortOptions,
        file: &Path,
        output: &Path,
        picture: Option<&mut Picture>,
    ) -> Result<(), Finding> {
        let source = context.read(file)?;
        if let Some(cause) = file_kind::refusal(&source.name, &source.bytes) {
            return Err(source.failure(BadInput.says(cause)));
        }
        if !is_standard(output) {
            context.check_output(output, Some(file))?;
        }
        let options = match &extension(output)[..] {
            extension @ ("svg" | "svgz") => options.clone().compress(extension == "svgz"),
            _ => options.clone(),
        };
        let label = if self.files.len() > 1 { format!("{}: ", source.name) } else { String::new() };
        let format = StitchFormat::detect(&source.name, &source.bytes);
        outputs::check_contents(format, output)?;
        let (stitches, sidecar) = match (format, &self.thread_list) {
            (None, None) => (None, None),
            (None, Some(_)) => {
                let cause = message![Setting::ThreadList, " is for DST and EXP files"];
                return Err(source.failure(BadSetting.says(cause)));
            }
            (Some(_), list) => {
                let opened = Opened::new(context, file, &source, list.is_none())?;
                let opened = list
                    .iter()
                    .try_fold(opened, |opened, list| opened.with_thread_list(context, list))?;
                (Some(opened.file), opened.sidecar)
            }
        };
        let sorted = self.limits.search(context, &label, |limits| match &stitches {
            Some(stitches) => sort_stitches(stitches, &options, limits),
            None => sort(&source.bytes, &options, limits),
        });
        let sorted = sorted.map_err(|error| source.failure(error))?;

        stitch_files::write(context, &sorted, output, Some(file), sidecar.as_deref())?;
        self.listing.report(context, &label, output, &sorted)?;
        if let Some(picture) = picture {
            picture.add_drawing(&source.name, &sorted);
        }
        Ok(())
    }
}
