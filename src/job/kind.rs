//! Tells what a dropped or pasted file is, for a front end in which the user names no command.

use std::path::Path;

use brushplan_core::{Finding, Setting};
use brushplan_input::{
    BoardFile, ColumnRole, CostFile, Input, InputKind, ReadOptions, TableLayout, file_kind,
    is_workbook, letters,
};
use brushplan_sort::{Palette, SIDECARS, StitchFile, StitchFormat};
use serde::Serialize;

use super::files::extension;

/// As much of a file as is looked at to tell its kind.
const HEAD_BYTES: usize = 4096;
/// A larger table is taken for tasks, or by its headings for from-to costs, without being read.
const MOST_READ_BYTES: usize = 2 << 20;

/// What a file holds. The kinds of problem are named as `--from` names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs, reason = "the names say it")]
pub enum FileKind {
    Stitches,
    Sidecar,
    Drawing,
    Palette,
    Costs,
    Csv,
    Json,
    Board,
    Words,
    Fasta,
}

/// What a file may be for.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Guess {
    /// The likeliest first. A file that no job reads has none.
    pub roles: Vec<FileKind>,
    /// Whether the first can be taken without asking.
    pub is_plain: bool,
    /// What the file is and what to do with it, if it has no role.
    pub refusal: Option<String>,
    /// The headings of a table, and each sheet of a workbook with its own, where those were read.
    headings: Vec<String>,
    sheets: Vec<(String, Option<Vec<String>>)>,
    /// If it holds costs, whether they are from color to color, and how many attributes they have.
    costs: Option<(bool, usize)>,
    /// Whether it is a design whose format keeps its colors in a second file.
    takes_colors: bool,
    /// If such a design names no colors itself: an SVG view box, and path data for each block.
    sketch: Option<(String, Vec<String>)>,
}

impl Guess {
    /// By its name if that tells, as for the command, and otherwise by its content.
    pub fn of(path: &Path, bytes: &[u8]) -> Self {
        use FileKind::*;
        let (name, extension) = (path.to_string_lossy(), extension(path));
        let is_book = is_workbook(bytes) && file_kind::holds_workbook(&name, bytes);
        if let Some(cause) = file_kind::unreadable(&name, bytes).filter(|_| !is_book) {
            return Self::refused(cause);
        }
        match (extension.as_str(), InputKind::of_file(&extension, bytes)) {
            _ if StitchFormat::detect(&name, bytes).is_some() => Self::of_design(&name, bytes),
            (extension, _) if SIDECARS.contains(&extension) => Self::plain(&[Sidecar]),
            ("svg" | "svgz", _) => Self::plain(&[Drawing]),
            ("gpl", _) => Self::plain(&[Palette]),
            (_, Some(InputKind::Json)) => Self::plain(&[Json]),
            (_, Some(InputKind::Table)) => Self::of_table(bytes),
            (_, Some(InputKind::Fasta)) => Self::plain(&[Fasta]),
            _ => Self::of_content(bytes),
        }
    }

    /// For a file that cannot be used, for this cause.
    pub fn refused(cause: impl Into<String>) -> Self {
        Self { refusal: Some(cause.into()), ..Self::default() }
    }

    fn plain(roles: &[FileKind]) -> Self {
        Self { roles: roles.to_vec(), is_plain: true, ..Self::default() }
    }

    fn of_design(name: &str, bytes: &[u8]) -> Self {
        let file = StitchFile::new(name, bytes);
        let takes_colors = !file.sidecar_names().is_empty();
        let sketch = takes_colors.then(|| file.sketch_if_colorless()).flatten();
        let sketch = sketch.map(|sketch| (sketch.view_box, sketch.blocks));
        Self { takes_colors, sketch, ..Self::plain(&[FileKind::Stitches]) }
    }

    fn of_content(bytes: &[u8]) -> Self {
        use FileKind::*;
        let (head, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(HEAD_BYTES)]);
        let head = head.trim_start();
        let has_cells = |line: &str| line.contains([',', ';', '\t']);
        match head.chars().next() {
            _ if head.contains('\0') => Self::refused("this kind of file is not read"),
            Some('<') if head.get(..14).is_some_and(|start| letters(start).contains("html")) => {
                Self::refused(
                    "this web page is not read; save its drawing as SVG, or copy its table",
                )
            }
            Some('<') => Self::plain(&[Drawing]),
            Some('{' | '[') => Self::plain(&[Json]),
            Some('>') => Self::plain(&[Fasta, Words]),
            _ if head.starts_with("GIMP Palette") => Self::plain(&[Palette]),
            _ if BoardFile::read(bytes).is_ok() => Self::plain(&[Board]),
            _ if !head.contains(char::is_alphabetic) => Self::plain(&[Board, Csv, Words]),
            _ if head.lines().filter(|line| has_cells(line)).count() > 1 => Self::of_table(bytes),
            _ => Self { is_plain: false, ..Self::plain(&[Csv, Sidecar, Words]) },
        }
    }

    fn of_table(bytes: &[u8]) -> Self {
        use FileKind::{Costs, Csv};
        let is_from_to = CostFile::is_from_to(bytes);
        if bytes.len() > MOST_READ_BYTES {
            let roles = if is_from_to && !is_workbook(bytes) { [Costs, Csv] } else { [Csv, Costs] };
            return Self { costs: is_from_to.then_some((true, 0)), ..Self::plain(&roles) };
        }
        let tasks = AsTasks::of(bytes, ReadOptions::new());
        let costs =
            CostFile::read(bytes, None).ok().map(|file| file.into_costs().attributes().len());
        let has_costs = is_from_to || costs.is_some();
        let is_palette = !is_from_to && Palette::read(bytes).is_ok();
        let (likeliest, is_plain) = match tasks {
            AsTasks { filled_sheets: 2.., is_read, .. } if has_costs => (Csv, is_read),
            _ if is_from_to && costs.is_some() => (Costs, true),
            AsTasks { is_job: true, .. } => (Csv, true),
            // A list with repeated cells can look like a square table, which then cannot be read.
            _ if is_from_to => (Costs, false),
            AsTasks { columns, .. } if has_costs => (Costs, columns == 2),
            AsTasks { names_threads, .. } if is_palette => (FileKind::Palette, names_threads),
            _ => (Csv, true),
        };
        let mut roles = vec![likeliest];
        roles.extend([Csv, Costs, FileKind::Palette].into_iter().filter(|&role| role != likeliest));
        let costs = has_costs.then_some((is_from_to, costs.unwrap_or(0)));
        let is_quick = bytes.len() * tasks.sheets.len() <= 4 * MOST_READ_BYTES;
        let with_headings = |sheet: String| {
            let headings =
                is_quick.then(|| AsTasks::of(bytes, ReadOptions::new().sheet(&sheet)).headings);
            (sheet, headings)
        };
        let sheets = tasks.sheets.into_iter().map(with_headings).collect();
        Self { roles, is_plain, headings: tasks.headings, sheets, costs, ..Self::default() }
    }
}

/// How a table reads as a list of tasks.
#[derive(Default)]
struct AsTasks {
    /// Whether a column of colors was found.
    is_read: bool,
    /// Whether it has rules, jobs, orders or a color twice, as no palette and no list of costs has.
    is_job: bool,
    /// Whether a heading is like `Pen` or `Thread`.
    names_threads: bool,
    columns: usize,
    headings: Vec<String>,
    sheets: Vec<String>,
    filled_sheets: usize,
}

impl AsTasks {
    fn of(bytes: &[u8], options: ReadOptions) -> Self {
        match Input::read("", bytes, &options.kind(InputKind::Table)) {
            Ok(Input::Tasks(file)) => {
                let has_repeats = file.problem().colors().len() < file.problem().tasks().len();
                file.layout().map(|layout| Self::of_layout(layout, has_repeats)).unwrap_or_default()
            }
            Ok(_) => Self::default(),
            Err(error) => {
                let finding = Finding::from(error.clone());
                let is_routing = finding.settings().any(|named| named.setting == Setting::ChainBy);
                error.layout().map(|layout| Self::of_layout(layout, is_routing)).unwrap_or_default()
            }
        }
    }

    fn of_layout(layout: &TableLayout, is_job: bool) -> Self {
        let headings = Vec::from_iter(layout.headings().iter().map(|heading| letters(heading)));
        let has_role = |role| (0..headings.len()).any(|at| layout.role(at) == Some(role));
        let has_any = |starts: &[&str]| {
            headings.iter().any(|own| starts.iter().any(|start| own.starts_with(start)))
        };
        Self {
            is_read: has_role(ColumnRole::Color),
            is_job: is_job
                || has_role(ColumnRole::After)
                || has_any(&["order", "job", "due", "qty"]),
            names_threads: has_any(&["pen", "thread", "name", "brand", "code", "hex", "marker"]),
            columns: headings.iter().filter(|heading| !heading.is_empty()).count(),
            headings: layout.headings().to_vec(),
            sheets: layout.sheets().to_vec(),
            filled_sheets: layout.filled_sheets,
        }
    }
}
