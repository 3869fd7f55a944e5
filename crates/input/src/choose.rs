//! Chooses the reader for a file, and says so when a file is of another kind.

use brushplan_core::{Message, Setting, message};

use crate::board::BoardFile;
use crate::file_kind::{extension, holds_workbook, unreadable};
use crate::options::{InputKind, ReadOptions};
use crate::table::is_workbook;
use crate::tasks::{self, TaskFile};
use crate::text::InputError;

/// What a file of problems holds.
///
/// ```
/// use brushplan::{Input, ReadOptions};
///
/// let routing = b"Job,Op No,Tool\nflange,20,tap\nflange,10,drill";
/// let input = Input::read("routing.csv", routing, &ReadOptions::new().chain_by("Job"))?;
/// let Input::Tasks(file) = input else { unreachable!("a table holds tasks") };
/// let first = file.problem().rules().next().unwrap().before();
/// assert_eq!(file.problem().task_name(first), "flange/10");
/// assert!(file.warnings()[0].to_string().contains("in the order of these numbers"));
/// # Ok::<(), brushplan::InputError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(clippy::large_enum_variant, reason = "there is one for each file")]
pub enum Input<'a> {
    /// Boards in the judge's format.
    Boards(BoardFile<'a>),
    /// One problem, from a table, JSON or words.
    Tasks(TaskFile<'a>),
}

impl<'a> Input<'a> {
    /// Reads the `bytes` of the file called `name`, whose extension gives its kind.
    ///
    /// With no known extension it holds boards, unless it is a workbook or `options` name columns.
    ///
    /// # Errors
    ///
    /// At the first fault, or if the file is of another kind.
    pub fn read(name: &str, bytes: &'a [u8], options: &ReadOptions) -> Result<Self, InputError> {
        let extension = extension(name);
        let unnamed = if options.needs_table() { InputKind::Table } else { InputKind::Board };
        let by_name = InputKind::of_file(&extension, bytes).unwrap_or(unnamed);
        let kind = match options.kind {
            Some(InputKind::Words) if by_name == InputKind::Fasta => by_name,
            chosen => chosen.unwrap_or(by_name),
        };
        let has_columns = matches!(kind, InputKind::Table | InputKind::Json);
        if let Some(setting) = options.table_setting().filter(|_| !has_columns) {
            return Err(InputError::new(message![setting, " is for tables, and this is not one"]));
        }
        let input = match kind {
            InputKind::Board => BoardFile::read(bytes).map(Self::Boards),
            InputKind::Json => tasks::json::read(bytes, options).map(Self::Tasks),
            InputKind::Table => tasks::table::read(bytes, options).map(Self::Tasks),
            InputKind::Words => tasks::words::read_words(bytes).map(Self::Tasks),
            InputKind::Fasta => tasks::words::read_fasta(bytes).map(Self::Tasks),
        };
        let advice =
            || other_kind(kind, &extension, bytes).or_else(|| never_read(kind, name, bytes));
        input.map_err(|error| advice().map_or(error, InputError::new))
    }
}

impl InputKind {
    /// The kind that a file's `extension`, in lower case, or a workbook's signature gives.
    #[doc(hidden)]
    pub fn of_file(extension: &str, bytes: &[u8]) -> Option<Self> {
        match extension {
            "json" => Some(Self::Json),
            "csv" | "tsv" | "tab" | "xlsx" | "xlsm" | "ods" => Some(Self::Table),
            "fasta" | "fa" | "fna" | "faa" => Some(Self::Fasta),
            _ => is_workbook(bytes).then_some(Self::Table),
        }
    }
}

/// What a file is, if no job reads its kind. A workbook is a ZIP archive, but keeps its own error.
fn never_read(tried: InputKind, name: &str, bytes: &[u8]) -> Option<Message> {
    let has_own_error = if is_workbook(bytes) {
        holds_workbook(name, bytes)
    } else {
        // Where the kind was told, its reader says what an empty file lacks.
        tried != InputKind::Board && bytes.trim_ascii().is_empty()
    };
    if has_own_error {
        return None;
    }
    let cause = unreadable(name, bytes)?;
    Some(message!["{cause}. Boards are read, and tasks in CSV, .xlsx, .ods, JSON or FASTA"])
}

/// Advice for a file that failed as `tried` and looks like something else.
fn other_kind(tried: InputKind, extension: &str, bytes: &[u8]) -> Option<Message> {
    let looks_like =
        |what: &str, kind| Some(message!["this looks like {what}; add ", Setting::From.to(kind)]);
    let visible = bytes.iter().take(4096).filter(|byte| byte.is_ascii_graphic());
    let head: String = visible.map(|&byte| char::from(byte)).collect();
    if matches!(extension, "svg" | "svgz") || (head.starts_with('<') && head.contains("<svg")) {
        Some("this is an SVG drawing; use `brushplan sort` for drawings".into())
    } else if matches!(extension, "pes" | "dst" | "jef" | "vp3" | "exp")
        && tried == InputKind::Board
    {
        Some("this is a stitch file; use `brushplan sort` for embroidery".into())
    } else if matches!(extension, "xls" | "xlsb" | "numbers" | "mpp") {
        Some("this kind of file is not read; save the sheet as .xlsx, .ods or \"CSV UTF-8\"".into())
    } else if tried != InputKind::Json && (head.starts_with("{\"") || head.starts_with("[{\"")) {
        looks_like("JSON", "json")
    } else if tried != InputKind::Table && tasks::read_csv(bytes).is_ok() {
        looks_like("a table of tasks", "csv")
    } else if tried != InputKind::Board && BoardFile::read(bytes).is_ok() {
        looks_like("a board", "board")
    } else if tried == InputKind::Board && head.starts_with('>') {
        looks_like("FASTA", "fasta")
    } else {
        None
    }
}
