//! What a running job has at hand: its files and its console.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use brushplan_core::FindingKind::{BadSetting, FileAccess};
use brushplan_core::{CancelToken, Finding, FindingKind, Options, Reporter, Trade, printable};
use brushplan_input::TableLayout;
use brushplan_sort::SortOptions;

use super::files::{Draft, FileId, Files, is_standard};
use crate::picture::Picture;
use crate::report::Answer;

pub(super) type Result<T = (), E = Finding> = std::result::Result<T, E>;

/// Takes what a job says. What is written to it is the command's standard output.
pub trait Console: Write {
    /// How this front end spells settings.
    fn reporter(&self) -> Reporter;

    /// Takes a line of the command's standard error.
    fn note(&mut self, line: &str);

    /// Takes a finding that is part of no answer. After an error, a batch goes on with its next file.
    fn found(&mut self, finding: &Finding);

    /// What stops the job. It is first asked for once the input has been read.
    fn cancel_token(&mut self) -> CancelToken;

    /// A search begins, and may be watched. `label` is empty, or like "board 3: ".
    fn begin_search(&mut self, label: &str, options: Options) -> Options;

    /// Lets the console follow the stages of every sort with these options.
    fn watch_stages(&mut self, options: SortOptions) -> SortOptions;

    /// The search has ended.
    fn end_search(&mut self) {}

    /// From now on a closed pipe swallows the output, since a file is still to be written.
    fn outlive_reader(&mut self) {}

    /// Whether a person reads the standard output.
    fn is_terminal(&self) -> bool {
        false
    }

    /// Whether [`Self::answered`] must see every board, which keeps them from being spread over threads.
    fn wants_answers(&self) -> bool {
        false
    }

    /// Whether [`Self::saw_table`] should get the table's first rows and its columns' values too.
    fn wants_preview(&self) -> bool {
        false
    }

    /// Takes what a table's columns were read as, even if the table is then refused.
    fn saw_table(&mut self, _layout: &TableLayout) {}

    /// Takes an answer.
    fn answered(&mut self, _answer: &Answer<'_>) {}

    /// Where to put the job's picture, if the console wants one.
    fn picture(&mut self) -> Option<&mut Picture> {
        None
    }
}

/// The bytes of a file or of standard input.
pub(super) struct Source {
    pub path: PathBuf,
    /// What messages call it.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Source {
    /// A fault in this file.
    pub fn failure(&self, fault: impl Into<Finding>) -> Finding {
        fault.into().in_file(&self.name)
    }
}

/// Every file goes through here, so that no output takes the place of another of the job's files.
pub(super) struct Context<'a> {
    pub files: &'a mut dyn Files,
    pub console: &'a mut dyn Console,
    /// Whose words an error is put in.
    pub trade: Trade,
    /// What the job adds its plans to, if a picture is wanted.
    pub picture: Option<Picture>,
    /// The files that the job reads or writes, and what messages call them.
    in_use: HashMap<FileId, String>,
}

impl<'a> Context<'a> {
    pub fn new(files: &'a mut dyn Files, console: &'a mut dyn Console) -> Self {
        Self { files, console, trade: Trade::default(), picture: None, in_use: HashMap::new() }
    }

    /// Reads standard input if `path` is `-`.
    pub fn read(&mut self, path: &Path) -> Result<Source> {
        let name = name_of(path);
        let unread = |error| FileAccess.says(format!("cannot read it: {error}")).in_file(&name);
        let bytes = self.files.read(path).map_err(unread)?;
        self.protect(path);
        Ok(Source { path: path.to_owned(), name, bytes })
    }

    /// Keeps outputs off a file that the job has yet to read or write.
    pub fn protect(&mut self, path: &Path) {
        if let Some(id) = self.files.id(path) {
            self.in_use.entry(id).or_insert_with(|| name_of(path));
        }
    }

    /// Whether the job reads or writes this file.
    pub fn uses(&self, path: &Path) -> bool {
        self.files.id(path).is_some_and(|id| self.in_use.contains_key(&id))
    }

    /// Fails if `path` cannot or must not be written. Of the job's files, it may be only `source`.
    pub fn check_output(&self, path: &Path, source: Option<&Path>) -> Result {
        let id = self.files.id(path);
        let is_source = source.is_some_and(|source| self.files.id(source) == id);
        if !is_source && let Some(name) = id.and_then(|id| self.in_use.get(&id)) {
            let cause = format!(
                "the job also uses this file, as {name}, and would overwrite it; choose another name"
            );
            return Err(BadSetting.says(cause).in_file(path.display()));
        }
        self.files.check_writable(path).map_err(|error| cannot_write(path, &error))
    }

    /// Writes all of some files or none, as [`Files::write_together`] does. The caller has checked
    /// each with [`Self::check_output`].
    pub fn write_together(&mut self, files: &[(&Path, &[u8])]) -> Result {
        // A replaced file's inode may pass to a file that has nothing to do with it.
        let old: Vec<FileId> = files.iter().filter_map(|(path, _)| self.files.id(path)).collect();
        let written = self.files.write_together(files);
        written.map_err(|(place, error)| cannot_write(files[place].0, &error))?;
        for id in &old {
            self.in_use.remove(id);
        }
        files.iter().for_each(|(path, _)| self.protect(path));
        Ok(())
    }

    /// The same for one file that has been gathered in a draft.
    pub fn write_draft(&mut self, path: &Path, draft: Draft) -> Result {
        let old = self.files.id(path);
        self.files.write_draft(path, draft).map_err(|error| cannot_write(path, &error))?;
        if let Some(id) = old {
            self.in_use.remove(&id);
        }
        self.protect(path);
        Ok(())
    }

    /// Fails if the job has been cancelled.
    pub fn go_on(&mut self) -> Result {
        let is_cancelled = self.console.cancel_token().is_cancelled();
        if is_cancelled { Err(FindingKind::Interrupted.says("interrupted")) } else { Ok(()) }
    }
}

/// What messages call an input.
pub(super) fn name_of(path: &Path) -> String {
    if is_standard(path) { "standard input".into() } else { printable(&path.to_string_lossy()) }
}

pub(super) fn cannot_write(path: &Path, error: &io::Error) -> Finding {
    match error.kind() {
        io::ErrorKind::BrokenPipe => FindingKind::ClosedOutput.says("the output was closed"),
        _ => FileAccess.says(format!("cannot write it: {error}")).in_file(path.display()),
    }
}
