//! `brushplan sort`.

use std::collections::HashMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use brushplan::{Picture, SortOptions, Sorted, Stop, sort};

use crate::failure::{Failure, note};
use crate::files::{self, Source};
use crate::limits::Limits;
use crate::picture::PictureFlag;
use crate::{interrupt, print};

/// Endings under which no program would open a drawing.
const PICTURE_ENDINGS: [&str; 6] = ["png", "html", "htm", "pdf", "jpg", "jpeg"];

/// Reorder an SVG drawing for the fewest thread or pen changes, with the picture unchanged
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  brushplan sort design.svg -o sorted.svg --plan --picture steps.html
  brushplan sort plot.svg -o plot.svg --layers --clearance 0.5mm
  brushplan sort *.svg --out-dir sorted")]
pub struct Args {
    /// Drawings in .svg or .svgz; - is standard input
    #[arg(default_value = "-")]
    files: Vec<PathBuf>,

    /// Where to write the sorted drawing, which may be the file itself [default: standard output]
    #[arg(short, long, value_name = "FILE", conflicts_with = "out_dir")]
    output: Option<PathBuf>,

    /// Write each sorted drawing into this folder, under its own name
    #[arg(long, value_name = "FOLDER")]
    out_dir: Option<PathBuf>,

    /// Write one numbered layer for each pick-up, for a plotter; implies --no-split
    #[arg(long)]
    layers: bool,

    /// Never make a shape into two, a fill and a stroke
    #[arg(long)]
    no_split: bool,

    /// Also keep the order of shapes that are nearer than this, like 0.5mm
    #[arg(long, value_name = "LENGTH", value_parser = parse_millimetres)]
    clearance: Option<f64>,

    /// Hold the element or group with this id together, in its own order; may be repeated
    #[arg(long, value_name = "ID")]
    keep: Vec<String>,

    /// List the threads or pens in order
    #[arg(long, group = "form")]
    plan: bool,

    /// Print one JSON object for each drawing; needs -o or --out-dir
    #[arg(long, group = "form")]
    json: bool,

    #[command(flatten)]
    picture: PictureFlag,

    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let outputs = args.outputs()?;
    let mut picture = args.picture.begin(args.files.iter().chain(&outputs))?;
    let result = match &args.files[..] {
        [file] => args.sort(file, &outputs[0], "", picture.as_mut()),
        _ => args.sort_each(&outputs, picture.as_mut()),
    };
    args.picture.finish(picture, result)
}

impl Args {
    /// Where each drawing goes.
    fn outputs(&self) -> Result<Vec<PathBuf>, Failure> {
        let refuse = |cause: &str| Err(Failure::Bad(cause.to_owned()));
        let Some(folder) = &self.out_dir else {
            let output = self.output.clone().unwrap_or_else(|| "-".into());
            return match self.files.len() {
                2.. => refuse("several drawings need --out-dir"),
                _ if PICTURE_ENDINGS.contains(&&files::extension(&output)[..]) => refuse(&format!(
                    "{}: -o writes SVG; for a picture of the plan, use --picture",
                    output.display()
                )),
                _ if self.json && files::is_standard(&output) => {
                    refuse("--json needs -o, since the drawing would share standard output")
                }
                _ => Ok(vec![output]),
            };
        };
        let (mut outputs, mut sources) = (Vec::new(), HashMap::new());
        for file in &self.files {
            let Some(name) = file.file_name().filter(|_| !files::is_standard(file)) else {
                return refuse(
                    "--out-dir needs drawings that have file names; use -o for standard input",
                );
            };
            if let Some(other) = sources.insert(name, file) {
                return refuse(&format!(
                    "{} and {} would be written to the same file",
                    other.display(),
                    file.display()
                ));
            }
            outputs.push(folder.join(name));
        }
        fs::create_dir_all(folder).map_err(|error| {
            Failure::in_file(folder.display(), format!("cannot make the folder: {error}"))
        })?;
        Ok(outputs)
    }

    fn options(&self, output: &Path) -> SortOptions {
        let options = SortOptions::new()
            .layers(self.layers)
            .split(!self.no_split)
            .clearance_mm(self.clearance.unwrap_or(0.0));
        let options = self.keep.iter().fold(options, |options, id| options.keep(id));
        match &files::extension(output)[..] {
            extension @ ("svg" | "svgz") => options.compress(extension == "svgz"),
            _ => options,
        }
    }

    /// One bad file does not keep the others from being sorted.
    fn sort_each(
        &self,
        outputs: &[PathBuf],
        mut picture: Option<&mut Picture>,
    ) -> Result<(), Failure> {
        let mut failed = 0;
        for (file, output) in self.files.iter().zip(outputs) {
            interrupt::status()?;
            let label = format!("{}: ", file.display());
            match self.sort(file, output, &label, picture.as_deref_mut()) {
                Err(failure @ Failure::Bad(_)) => {
                    failure.report();
                    failed += 1;
                }
                other => other?,
            }
        }
        match failed {
            0 => Ok(()),
            _ => {
                Err(Failure::Bad(format!("{failed} of {} drawings were not sorted", outputs.len())))
            }
        }
    }

    /// Sorts one drawing. `label` starts what is said of it.
    fn sort(
        &self,
        file: &Path,
        output: &Path,
        label: &str,
        picture: Option<&mut Picture>,
    ) -> Result<(), Failure> {
        let (source, options) = (Source::read(file)?, self.options(output));
        let sorted = self.limits.watch(label, |limits| sort(&source.bytes, &options, limits));
        let sorted = sorted.map_err(|error| source.failure(error))?;

        // A reader who leaves early must not cost the user a file.
        let is_piped = files::is_standard(output);
        let mut out = files::stdout_outliving_reader(!is_piped || picture.is_some());
        if let Some(picture) = picture {
            picture.add_drawing(&source.name, &sorted);
        }
        let listing = self.listing(&sorted, label)?;
        if is_piped {
            out.write_all(sorted.svg())?;
            out.flush()?;
            note(format!("{label}{}", report(&sorted)));
            String::from_utf8_lossy(&listing).lines().for_each(note);
        } else {
            files::write_atomically(output, sorted.svg())?;
            note(format!("{label}{}", report(&sorted)));
            out.write_all(&listing)?;
        }
        Ok(out.flush()?)
    }

    /// What `--json` or `--plan` prints.
    fn listing(&self, sorted: &Sorted, label: &str) -> io::Result<Vec<u8>> {
        let (mut out, problem, plan) = (Vec::new(), sorted.problem(), sorted.plan());
        if self.json {
            let before = [("before", sorted.before())];
            print::json(&mut out, problem, plan, sorted.lower_bound(), &before)?;
        } else if self.plan {
            if !label.is_empty() {
                writeln!(out, "{}", label.trim_end())?;
            }
            print::steps(&mut out, problem, plan)?;
        }
        Ok(out)
    }
}

fn report(sorted: &Sorted) -> String {
    let mut lines = vec![format!(
        "{} → {}",
        sorted.before(),
        print::verdict(sorted.plan().len(), sorted.lower_bound())
    )];
    lines.extend(sorted.limit().map(|limit| match limit {
        Stop::Cancelled => "interrupted".to_owned(),
        Stop::MemoryLimit => {
            "stopped at the memory limit; raise --memory-limit to search on".to_owned()
        }
        _ => "stopped at the time limit; raise --time-limit to search on".to_owned(),
    }));
    lines.extend_from_slice(sorted.notes());
    if let splits @ 1.. = sorted.splits() {
        let shapes = if splits == 1 { "shape" } else { "shapes" };
        lines.push(format!("split {splits} {shapes} into a fill and a stroke"));
        lines.push("a plotter would draw a split shape twice; for a plotter, use --layers".into());
    }
    lines.join("\n  ")
}

fn parse_millimetres(text: &str) -> Result<f64, String> {
    let units = [("mm", 1.0), ("cm", 10.0), ("in", 25.4), ("pt", 25.4 / 72.0), ("px", 25.4 / 96.0)];
    let text = text.trim().to_lowercase();
    let measure = |(unit, size): (&str, f64)| {
        Some(text.strip_suffix(unit)?.trim().parse::<f64>().ok()? * size)
    };
    let length =
        units.into_iter().find_map(measure).or(text.parse().ok().filter(|&bare| bare == 0.0));
    length
        .filter(|length| length.is_finite() && *length >= 0.0)
        .ok_or_else(|| "give a length like 0.5mm, in mm, cm, in, pt or px".to_owned())
}
