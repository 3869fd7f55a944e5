//! Finds the colors of a DST or EXP file, and writes its sidecar beside the output.

use std::io;
use std::path::{Path, PathBuf};

use brushplan_core::FindingKind::{BadInput, BadSetting, Remark};
use brushplan_core::{Finding, Setting, message};
use brushplan_sort::{SIDECARS, Sorted, StitchFile};

use super::Context;
use super::context::{Source, name_of};
use super::files::{NEW_SUFFIX, extension, is_standard, with_suffix};

const WITH_SIDECARS: [&str; 2] = ["dst", "exp"];

/// A stitch file, and the sidecar that was read for it.
pub(super) struct Opened {
    pub file: StitchFile,
    pub sidecar: Option<PathBuf>,
}

impl Opened {
    /// The file at `path`, with the first sidecar beside it if it `looks_for_sidecar`.
    pub fn new(
        context: &mut Context<'_>,
        path: &Path,
        source: &Source,
        looks_for_sidecar: bool,
    ) -> Result<Self, Finding> {
        if let Some(cause) = brushplan_input::file_kind::refusal(&source.name, &source.bytes) {
            return Err(source.failure(BadInput.says(cause)));
        }
        let file = StitchFile::new(&source.name, &source.bytes[..]);
        let looks = looks_for_sidecar && !is_standard(path) && !file.sidecar_names().is_empty();
        if !looks {
            return Ok(Self { file, sidecar: None });
        }
        check_not_half_replaced(context, path)?;
        let Some(sidecar) = SIDECARS.into_iter().find_map(|kind| beside(context, path, kind))
        else {
            return Ok(Self { file, sidecar: None });
        };
        let Source { name, bytes } = context.read(&sidecar)?;
        let mut file = file.sidecar(name, bytes);
        if let Some(inf) = beside(context, path, "inf").filter(|inf| *inf != sidecar) {
            file = file.names_from(context.read(&inf)?.bytes);
        }
        Ok(Self { file, sidecar: Some(sidecar) })
    }

    pub fn has_no_colors_of_its_own(&self) -> bool {
        !self.file.sidecar_names().is_empty()
    }

    /// Takes the colors from the value of `--thread-list`, which is a list or names a file.
    pub fn with_thread_list(self, context: &mut Context<'_>, value: &str) -> Result<Self, Finding> {
        let path = Path::new(value);
        let is_sidecar = SIDECARS.contains(&&extension(path)[..]);
        let is_file =
            is_sidecar || ["txt", "csv"].contains(&&extension(path)[..]) || exists(context, path);
        if !is_file {
            return Ok(Self { file: self.file.thread_list(value), sidecar: None });
        }
        let Source { name, bytes } = context.read(path)?;
        Ok(if is_sidecar {
            Self { file: self.file.sidecar(name, bytes), sidecar: Some(path.to_owned()) }
        } else {
            Self { file: self.file.thread_list(String::from_utf8_lossy(&bytes)), sidecar: None }
        })
    }
}

fn exists(context: &mut Context<'_>, path: &Path) -> bool {
    !is_standard(path)
        && context
            .files
            .read(path)
            .map_or_else(|error| error.kind() == io::ErrorKind::PermissionDenied, |_| true)
}

/// The names with the same stem and this extension, in each usual letter case.
fn spellings(path: &Path, extension: &str) -> [PathBuf; 3] {
    let capitalised = extension[..1].to_uppercase() + &extension[1..];
    [extension.to_owned(), extension.to_uppercase(), capitalised]
        .map(|case| path.with_extension(case))
}

/// The file with the same stem and this extension, if there is one.
fn beside(context: &mut Context<'_>, path: &Path, extension: &str) -> Option<PathBuf> {
    spellings(path, extension).into_iter().find(|path| exists(context, path))
}

/// Fails if a crash fell between the renames that replace the design at `path` and its sidecars.
fn check_not_half_replaced(context: &mut Context<'_>, path: &Path) -> Result<(), Finding> {
    for sidecar in SIDECARS.into_iter().flat_map(|kind| spellings(path, kind)) {
        let new = with_suffix(&sidecar, NEW_SUFFIX);
        if exists(context, &new) && !exists(context, &sidecar) {
            let cause = format!(
                "an earlier run was cut off while it replaced this file and its colors; to finish, \
                 take {NEW_SUFFIX} off the name of {} and of any other such file beside it",
                name_of(&new)
            );
            return Err(BadInput.says(cause).in_file(name_of(path)));
        }
    }
    Ok(())
}

/// Writes a sorted file and its sidecars, or none of them. The file may replace its `input`, and
/// then its sidecars may replace those of the input. `read` is the sidecar that was read, if any.
pub(super) fn write(
    context: &mut Context<'_>,
    sorted: &Sorted,
    output: &Path,
    input: Option<&Path>,
    read: Option<&Path>,
) -> Result<(), Finding> {
    if is_standard(output) {
        if sorted.sidecar().is_some() && read.is_some() {
            let cause = message![
                "this format keeps its colors in a second file, so it needs ",
                Setting::Output
            ];
            return Err(BadSetting.says(cause));
        } else if sorted.sidecar().is_some() {
            let note = message![
                "without ",
                Setting::Output,
                " no color file is written; ",
                Setting::Plan,
                " lists the threads"
            ];
            context.console.found(&Remark.says(note));
        }
        context.console.write_all(sorted.bytes())?;
        return Ok(context.console.flush()?);
    }
    if sorted.sidecar().is_none() && !WITH_SIDECARS.contains(&&extension(output)[..]) {
        return context.write(output, sorted.bytes(), input);
    }

    context.check_output(output, input)?;
    let is_in_place =
        input.is_some_and(|input| context.files.id(input) == context.files.id(output));
    let sidecars = changed_sidecars(context, sorted, output)?;
    for (path, _) in &sidecars {
        context.check_output(path, is_in_place.then_some(path))?;
    }
    check_not_shared(context, output, &sidecars)?;
    let mut files: Vec<(&Path, &[u8])> =
        sidecars.iter().map(|(path, bytes)| (path.as_path(), &bytes[..])).collect();
    files.push((output, sorted.bytes()));
    context.write_together(&files)
}

/// The sidecars to write beside `output`: those of the result, and any old one of another kind,
/// which some machine or program would otherwise read.
fn changed_sidecars(
    context: &mut Context<'_>,
    sorted: &Sorted,
    output: &Path,
) -> Result<Vec<(PathBuf, Vec<u8>)>, Finding> {
    // A device or a pipe must not be read.
    let old_design = context.files.id(output).and_then(|_| context.files.read(output).ok());
    let first_kind = sorted.sidecar().map(|(kind, _)| kind);
    let mut is_read_first = true;
    let mut changed = Vec::new();
    for kind in SIDECARS {
        is_read_first &= Some(kind) != first_kind;
        let own = sorted.sidecars().find(|sidecar| sidecar.0 == kind).map(|own| own.1.to_vec());
        let Some(path) = beside(context, output, kind) else {
            changed.extend(own.map(|bytes| (output.with_extension(kind), bytes)));
            continue;
        };
        let old = context.files.read(&path).unwrap_or_default();
        let is_color_file = StitchFile::is_sidecar(kind, &old);
        let refuse = |cause: &str| {
            let cause = format!("{cause}; delete it, or give the output another name");
            Err(BadSetting.says(cause).in_file(path.display()))
        };
        let new = match (own, first_kind) {
            (Some(_), Some(first)) if kind != first && !is_color_file => {
                return refuse("it is not a color file, and one would take its place");
            }
            (Some(own), _) => own,
            (None, _) if !is_color_file && !is_read_first => continue,
            (None, None) if old_design.as_deref() == Some(sorted.bytes()) => continue,
            (None, None) => return refuse("it would be read as the colors of the new file"),
            (None, Some(first)) if is_read_first && (old_design.is_none() || !is_color_file) => {
                return refuse(&format!("it would be read in place of the new .{first} file"));
            }
            (None, Some(_)) if is_unchanged(context, sorted, output, &old_design) => continue,
            (None, Some(_)) => {
                let fullest = sorted.sidecars().last().expect("there is a first one");
                match StitchFile::recast_sidecar(fullest, kind) {
                    Some(bytes) => bytes,
                    None => return refuse("it cannot hold threads whose colors are not known"),
                }
            }
        };
        if new != old {
            changed.push((path, new));
        }
    }
    Ok(changed)
}

/// Whether the result and its first sidecar are what lies at `output` already.
fn is_unchanged(
    context: &mut Context<'_>,
    sorted: &Sorted,
    output: &Path,
    old_design: &Option<Vec<u8>>,
) -> bool {
    let Some((kind, colors)) = sorted.sidecar() else { return false };
    let old_colors = beside(context, output, kind).and_then(|path| context.files.read(&path).ok());
    old_design.as_deref() == Some(sorted.bytes()) && old_colors.as_deref() == Some(colors)
}

/// Fails if a design of the other format has the same stem, and would get the wrong colors.
fn check_not_shared(
    context: &mut Context<'_>,
    output: &Path,
    changed: &[(PathBuf, Vec<u8>)],
) -> Result<(), Finding> {
    let mut others = WITH_SIDECARS.into_iter().filter(|&other| other != extension(output));
    let Some(other) = others.find_map(|other| beside(context, output, other)) else {
        return Ok(());
    };
    // A new kind of sidecar does no harm beside one that stays, since both list the same colors.
    let replaced = changed.iter().find(|(path, _)| exists(context, path));
    let Some((path, _)) = replaced else { return Ok(()) };
    let cause = format!(
        "it also holds the colors of {}, which would no longer match it; give the output another name",
        name_of(&other)
    );
    Err(BadSetting.says(cause).in_file(path.display()))
}
