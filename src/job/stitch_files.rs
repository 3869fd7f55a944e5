//! Finds the colors of a DST or EXP file, and writes its sidecar beside the output.

use std::io;
use std::path::{Path, PathBuf};

use brushplan_core::FindingKind::{BadInput, BadSetting, Remark};
use brushplan_core::{Setting, message};
use brushplan_input::file_kind;
use brushplan_sort::{SIDECARS, Sorted, StitchFile};

use super::context::{Context, Result, Source, name_of};
use super::files::{NEW_SUFFIX, extension, is_standard, with_suffix};

const WITH_SIDECARS: [&str; 2] = ["dst", "exp"];

/// A file's name and bytes.
type Named = (PathBuf, Vec<u8>);

/// Reads a file that is to be sorted, unless it is of a kind that cannot be.
pub(super) fn read(context: &mut Context, path: &Path) -> Result<Source> {
    let source = context.read(path)?;
    match file_kind::refusal(&source.name, &source.bytes) {
        Some(cause) => Err(source.failure(BadInput.says(cause))),
        None => Ok(source),
    }
}

/// A stitch file, and whether a sidecar was read for it.
pub(super) struct Opened {
    pub file: StitchFile,
    pub has_sidecar: bool,
}

impl Opened {
    pub fn new(source: &Source) -> Self {
        Self { file: StitchFile::new(&source.name, &source.bytes[..]), has_sidecar: false }
    }

    /// Whether its format has no colors of its own.
    pub fn needs_colors(&self) -> bool {
        !self.file.sidecar_names().is_empty()
    }

    /// Takes the colors from the first sidecar beside `path`, if it needs and has one.
    pub fn with_sidecar(self, context: &mut Context, path: &Path) -> Result<Self> {
        if !self.needs_colors() || is_standard(path) {
            return Ok(self);
        }
        check_not_half_replaced(context, path)?;
        let first = SIDECARS.into_iter().find_map(|kind| beside(context, path, kind));
        let Some((sidecar, _)) = first else { return Ok(self) };
        let Source { name, bytes, .. } = context.read(&sidecar)?;
        let mut file = self.file.sidecar(name, bytes);
        if let Some((inf, _)) = beside(context, path, "inf").filter(|inf| inf.0 != sidecar) {
            file = file.names_from(context.read(&inf)?.bytes);
        }
        Ok(Self { file, has_sidecar: true })
    }

    /// Takes the colors from the value of `--thread-list`, which is a list or names a file.
    pub fn with_thread_list(self, context: &mut Context, value: &str) -> Result<Self> {
        let path = Path::new(value);
        let has_sidecar = SIDECARS.contains(&&extension(path)[..]);
        let is_file_name = has_sidecar || ["txt", "csv"].contains(&&extension(path)[..]);
        // It may be a pipe, which can be read only once.
        let file = match (!is_standard(path)).then(|| context.read(path)) {
            Some(Ok(source)) if has_sidecar => self.file.sidecar(source.name, source.bytes),
            Some(Ok(source)) => self.file.thread_list(String::from_utf8_lossy(&source.bytes)),
            Some(Err(error)) if is_file_name || peek(context, path).is_some() => return Err(error),
            _ => self.file.thread_list(value),
        };
        Ok(Self { file, has_sidecar })
    }
}

/// The bytes of a file, if it is there. One that may not be read counts as empty.
pub(super) fn peek(context: &mut Context, path: &Path) -> Option<Vec<u8>> {
    match context.files.read(path) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => Some(Vec::new()),
        read => read.ok(),
    }
}

/// The names with the same stem and this extension, in each usual letter case.
fn spellings(path: &Path, extension: &str) -> [PathBuf; 3] {
    let capitalised = extension[..1].to_uppercase() + &extension[1..];
    [extension.to_owned(), extension.to_uppercase(), capitalised]
        .map(|case| path.with_extension(case))
}

/// The file with the same stem and this extension, if there is one.
fn beside(context: &mut Context, path: &Path, extension: &str) -> Option<Named> {
    let found = |path: PathBuf| peek(context, &path).map(|bytes| (path, bytes));
    spellings(path, extension).into_iter().find_map(found)
}

/// Fails if a crash fell between the renames that replace the design at `path` and its sidecars.
fn check_not_half_replaced(context: &mut Context, path: &Path) -> Result {
    for sidecar in SIDECARS.into_iter().flat_map(|kind| spellings(path, kind)) {
        let new = with_suffix(&sidecar, NEW_SUFFIX);
        if peek(context, &new).is_some() && peek(context, &sidecar).is_none() {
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

/// Writes a sorted file to standard output, unless that would part it from its sidecar.
pub(super) fn print(context: &mut Context, sorted: &Sorted, came_with_sidecar: bool) -> Result {
    if sorted.sidecar().is_some() {
        if came_with_sidecar {
            let cause = "this format keeps its colors in a second file, so it needs ";
            return Err(BadSetting.says(message![cause, Setting::Output]));
        }
        let note = message!["without ", Setting::Output, " no color file is written; "];
        context.console.found(&Remark.says(message![note, Setting::Plan, " lists the threads"]));
    }
    context.console.write_all(sorted.bytes())?;
    Ok(context.console.flush()?)
}

/// Writes a sorted file and its sidecars, or none of them. The file may replace its `input`, and
/// then its sidecars may replace those of the input.
pub fn write(
    context: &mut Context,
    sorted: &Sorted,
    output: &Path,
    input: Option<&Path>,
) -> Result {
    let sidecars = checked_sidecars(context, sorted, output, input)?;
    context.write_together(&Vec::from_iter(with_design(&sidecars, sorted, output)))
}

/// Writes several sorted files and their sidecars, or none of them. None may replace an input.
pub(super) fn write_all(context: &mut Context, designs: &[(&Sorted, &Path)]) -> Result {
    let mut sidecars = Vec::new();
    for &(sorted, output) in designs {
        let own = checked_sidecars(context, sorted, output, None)?;
        // Through links, two names may lead to one file.
        with_design(&own, sorted, output).for_each(|(path, _)| context.protect(path));
        sidecars.push(own);
    }
    let files = sidecars.iter().zip(designs).flat_map(|(own, it)| with_design(own, it.0, it.1));
    context.write_together(&Vec::from_iter(files))
}

/// A design comes after its sidecars, so that it never lies beside the colors of another.
fn with_design<'a>(
    sidecars: &'a [Named],
    sorted: &'a Sorted,
    output: &'a Path,
) -> impl Iterator<Item = (&'a Path, &'a [u8])> {
    let sidecars = sidecars.iter().map(|(path, bytes)| (path.as_path(), &bytes[..]));
    sidecars.chain([(output, sorted.bytes())])
}

/// The sidecars to write with `output`, if all of these files may be written.
fn checked_sidecars(
    context: &mut Context,
    sorted: &Sorted,
    output: &Path,
    input: Option<&Path>,
) -> Result<Vec<Named>> {
    context.check_output(output, input)?;
    let mut sidecars = Vec::new();
    if sorted.sidecar().is_some() || WITH_SIDECARS.contains(&&extension(output)[..]) {
        sidecars = changed_sidecars(context, sorted, output)?;
    }
    let is_in_place = input.is_some_and(|it| context.files.id(it) == context.files.id(output));
    for (path, _) in &sidecars {
        context.check_output(path, is_in_place.then_some(path))?;
        check_not_shared(context, output, path)?;
    }
    Ok(sidecars)
}

/// The sidecars to write beside `output`: those of the result, and any old one of another kind,
/// which some machine or program would otherwise read.
fn changed_sidecars(context: &mut Context, sorted: &Sorted, output: &Path) -> Result<Vec<Named>> {
    // A device or a pipe must not be read.
    let old_design = context.files.id(output).and_then(|_| context.files.read(output).ok());
    let is_unchanged = old_design.as_deref() == Some(sorted.bytes())
        && sorted.sidecar().is_none_or(|(kind, colors)| {
            beside(context, output, kind).is_some_and(|(_, old)| old == colors)
        });
    let first_kind = sorted.sidecar().map(|(kind, _)| kind);
    let mut is_read_first = true;
    let mut changed = Vec::new();
    for kind in SIDECARS {
        is_read_first &= Some(kind) != first_kind;
        let own = sorted.sidecars().find(|sidecar| sidecar.0 == kind).map(|own| own.1.to_vec());
        let Some((path, old)) = beside(context, output, kind) else {
            changed.extend(own.map(|bytes| (output.with_extension(kind), bytes)));
            continue;
        };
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
            (None, Some(first)) if is_read_first && (old_design.is_none() || !is_color_file) => {
                return refuse(&format!("it would be read in place of the new .{first} file"));
            }
            (None, _) if is_unchanged => continue,
            (None, None) => return refuse("it would be read as the colors of the new file"),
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

/// Fails if a design of the other format has the same stem, and would get the wrong colors from a
/// new `sidecar`.
fn check_not_shared(context: &mut Context, output: &Path, sidecar: &Path) -> Result {
    let mut others = WITH_SIDECARS.into_iter().filter(|&other| other != extension(output));
    let other = others.find_map(|other| beside(context, output, other));
    let Some(other) = other.map(|(path, _)| name_of(&path)) else { return Ok(()) };
    let cause = if peek(context, sidecar).is_some() {
        format!("it also holds the colors of {other}, which would no longer match it")
    } else if SIDECARS.into_iter().all(|kind| beside(context, output, kind).is_none()) {
        format!("it would also be read as the colors of {other}")
    } else {
        // A new kind of sidecar does no harm beside one that stays, since both list the same colors.
        return Ok(());
    };
    Err(BadSetting.says(cause + "; give the output another name").in_file(sidecar.display()))
}
