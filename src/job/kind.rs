//! Tells what a dropped or pasted file is, for a front end in which the user names no command.

use std::path::Path;

use brushplan_input::{
    BoardFile, ColumnRole, CostFile, Input, InputKind, ReadOptions, TableLayout,
};
use brushplan_sort::{Palette, SIDECARS, StitchFormat};
use serde::Serialize;

use super::files::extension;

/// As much of a file as is looked at to tell its kind.
const HEAD_BYTES: usize = 4096;
/// A larger table is taken for tasks without being read.
const MOST_COST_BYTES: usize = 1 << 20;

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

impl FileKind {
    /// By its name if that tells, as for the command, and otherwise by its content.
    pub fn of(path: &Path, bytes: &[u8]) -> Self {
        let (name, extension) = (path.to_string_lossy(), extension(path));
        match (extension.as_str(), InputKind::of_file(&extension, bytes)) {
            _ if StitchFormat::detect(&name, bytes).is_some() => Self::Stitches,
            (extension, _) if SIDECARS.contains(&extension) => Self::Sidecar,
            ("svg" | "svgz", _) => Self::Drawing,
            ("gpl", _) => Self::Palette,
            (_, Some(InputKind::Json)) => Self::Json,
            (_, Some(InputKind::Table)) if holds_only_costs(&name, bytes) => Self::Costs,
            (_, Some(InputKind::Table)) if holds_only_colors(&name, bytes) => Self::Palette,
            (_, Some(InputKind::Table)) => Self::Csv,
            (_, Some(InputKind::Fasta)) => Self::Fasta,
            _ => Self::of_content(bytes),
        }
    }

    fn of_content(bytes: &[u8]) -> Self {
        let (head, ..) = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(HEAD_BYTES)]);
        let head = head.trim_start();
        let is_word = |line: &str| line.trim().chars().all(char::is_alphabetic);
        let has_cells = |line: &str| line.contains([',', ';', '\t']);
        match head.chars().next() {
            Some('<') => Self::Drawing,
            Some('{' | '[') => Self::Json,
            Some('>') => Self::Fasta,
            _ if head.starts_with("GIMP Palette") => Self::Palette,
            _ if BoardFile::read(bytes).is_ok() || !head.contains(char::is_alphabetic) => {
                Self::Board
            }
            _ if head.lines().any(has_cells) => Self::Csv,
            _ if head.lines().all(is_word) => Self::Words,
            _ => Self::Board,
        }
    }
}

/// Whether a table could be one of costs or a palette, by how it reads as tasks: it has no rules, no
/// color twice, and no other sheet that might have.
fn is_no_job(name: &str, bytes: &[u8], fits: impl Fn(&TableLayout) -> bool) -> bool {
    match Input::read(name, bytes, &ReadOptions::default()) {
        Ok(Input::Tasks(file)) => {
            let problem = file.problem();
            let has_rules = |layout: &TableLayout| {
                (0..layout.headings().len()).any(|at| layout.role(at) == Some(ColumnRole::After))
            };
            problem.colors().len() == problem.tasks().len()
                && file.layout().is_some_and(|layout| !has_rules(layout) && fits(layout))
        }
        Ok(_) => false,
        Err(error) => error.layout().is_none_or(fits),
    }
}

fn holds_only_costs(name: &str, bytes: &[u8]) -> bool {
    bytes.len() <= MOST_COST_BYTES
        && CostFile::read(bytes, None).is_ok()
        && is_no_job(name, bytes, |layout| layout.sheets().len() <= 1)
}

/// Whether a table has only names and colors, which makes it a palette and not a list of tasks.
fn holds_only_colors(name: &str, bytes: &[u8]) -> bool {
    let is_name = |heading: &String| heading.to_lowercase().contains("name");
    let has_two_columns = |layout: &TableLayout| {
        layout.headings().len() == 2 && layout.headings().iter().any(is_name)
    };
    bytes.len() <= MOST_COST_BYTES
        && Palette::read(bytes).is_ok()
        && is_no_job(name, bytes, has_two_columns)
}
