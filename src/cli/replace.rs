//! Replaces a file, or a design together with its color files, so that none is ever half written.
//!
//! Every new file is first written whole under a temporary name. One file then takes one rename.
//! Several cannot be renamed at once, so they go in an order in which the design never lies beside
//! the colors of another, wherever a crash falls:
//!
//! 1. Each new file gets its own name with `.brushplan-new` at the end, the design first.
//! 2. Each old color file is put aside, with `.brushplan-old` at the end.
//! 3. The design takes its place, and then the color files.
//! 4. What was put aside is deleted.
//!
//! From step 2 on, taking `.brushplan-new` off every name finishes the job. The other hoops of an
//! order go as the color files do, each after its own.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::system;
use crate::job::{NEW_SUFFIX, with_suffix};

const OLD_SUFFIX: &str = ".brushplan-old";

/// The place of the file that failed, and why.
type Failed = (usize, io::Error);

pub enum Destination {
    /// A file to replace or to make.
    File(PathBuf),
    /// What can only be written to.
    Stream(File),
}

/// The last of the `files` is the design.
pub fn write_all(files: Vec<(Destination, &[u8])>) -> Result<(), Failed> {
    write_with(files, &mut |from, to| fs::rename(from, to))
}

pub fn write_one(target: &Path, content: impl Read) -> io::Result<()> {
    fs::rename(draft(target, content)?, target)
}

/// Like [`write_all`], with a way to `rename` that a test can watch or break.
fn write_with(
    files: Vec<(Destination, &[u8])>,
    rename: &mut dyn FnMut(&Path, &Path) -> io::Result<()>,
) -> Result<(), Failed> {
    let mut drafts = Vec::new();
    let mut streams = Vec::new();
    for (place, (destination, bytes)) in files.into_iter().enumerate() {
        match destination {
            Destination::File(target) => {
                let draft = draft(&target, bytes).map_err(|error| (place, error))?;
                drafts.push((place, draft, target));
            }
            Destination::Stream(stream) => streams.push((place, stream, bytes)),
        }
    }
    // A stream cannot be taken back, but the files are still as they were if it fails.
    for (place, mut stream, bytes) in streams {
        stream.write_all(bytes).map_err(|error| (place, error))?;
    }
    let Some(((design_place, design_draft, design), colors)) = drafts.split_last() else {
        return Ok(());
    };
    if colors.is_empty() {
        return rename(design_draft, design).map_err(|error| (*design_place, error));
    }

    let new = |target: &Path| with_suffix(target, NEW_SUFFIX);
    let old = |target: &Path| with_suffix(target, OLD_SUFFIX);
    let mut renames = Vec::new();
    for (place, draft, target) in drafts.iter().rev() {
        renames.push((*place, draft.to_path_buf(), new(target)));
    }
    for (place, _, target) in colors.iter().filter(|(_, _, target)| target.exists()) {
        renames.push((*place, target.clone(), old(target)));
    }
    renames.push((*design_place, new(design), design.clone()));
    for (done, (place, from, to)) in renames.iter().enumerate() {
        if let Err(error) = rename(from, to) {
            // If the old colors cannot be put back, the new files must stay to finish with.
            renames[..done].iter().rev().try_for_each(|(_, from, to)| rename(to, from)).ok();
            return Err((*place, error));
        }
    }
    for (place, _, target) in colors {
        let new = new(target);
        let advice = format!(
            "to finish, take {NEW_SUFFIX} off the name of {} and of any other such file",
            new.display()
        );
        rename(&new, target).map_err(|it| (*place, io::Error::other(format!("{it}; {advice}"))))?;
    }
    for (_, _, target) in colors {
        fs::remove_file(old(target)).ok();
    }
    Ok(())
}

/// A whole new file beside `target`, which is deleted unless it is renamed.
fn draft(target: &Path, mut content: impl Read) -> io::Result<TempPath> {
    let old = fs::metadata(target).ok();
    // Opened by us, so that a new file gets the usual permissions and not the private ones.
    let mut new = tempfile::Builder::new()
        .prefix(".brushplan-")
        .make_in(target.parent().unwrap_or(target), |path| File::create_new(path))?;
    let inherit = |new: &File| old.as_ref().map_or(Ok(()), |old| system::inherit(new, old));
    // Before, so that private content is never open to others. After, since writing clears setuid.
    inherit(new.as_file())?;
    io::copy(&mut content, new.as_file_mut())?;
    inherit(new.as_file())?;
    new.as_file().sync_all()?;
    Ok(new.into_temp_path())
}

#[cfg(test)]
mod tests {
    use super::*;

    const NAMES: [&str; 3] = ["a.edr", "a.inf", "a.dst"];
    /// Three to name the new files, two to put colors aside, and three to put all in place.
    const RENAMES: usize = 8;

    /// Replaces three files that say "old". The renames with the `failing` numbers fail.
    fn replace(failing: std::ops::Range<usize>) -> (tempfile::TempDir, bool) {
        let folder = tempfile::tempdir().unwrap();
        let paths = NAMES.map(|name| folder.path().join(name));
        paths.iter().for_each(|path| fs::write(path, "old").unwrap());
        let mut count = 0;
        let mut rename = |from: &Path, to: &Path| {
            count += 1;
            if failing.contains(&(count - 1)) {
                return Err(io::Error::other("broken"));
            }
            fs::rename(from, to)
        };
        let files = paths.map(|path| (Destination::File(path), &b"new"[..]));
        let is_written = write_with(files.into(), &mut rename).is_ok();
        (folder, is_written)
    }

    fn contents(folder: &Path) -> [Option<String>; 3] {
        NAMES.map(|name| fs::read_to_string(folder.join(name)).ok())
    }

    fn all(text: &str) -> [Option<String>; 3] {
        NAMES.map(|_| Some(text.to_owned()))
    }

    #[test]
    fn a_failure_before_the_design_is_replaced_leaves_the_old_files_alone() {
        for failing in 0..6 {
            let (folder, is_written) = replace(failing..failing + 1);
            assert!(!is_written);
            assert_eq!(contents(folder.path()), all("old"), "rename {failing}");
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3, "rename {failing}");
        }
    }

    #[test]
    fn a_crash_at_any_rename_leaves_no_wrong_colors_and_can_be_finished() {
        for first_missed in 0..=RENAMES {
            let (folder, is_written) = replace(first_missed..usize::MAX);
            assert_eq!(is_written, first_missed == RENAMES);
            let [edr, inf, design] = contents(folder.path());
            assert!([edr, inf].iter().all(|colors| colors.is_none() || *colors == design));
            // New colors never wait to be finished without their design.
            let [edr, inf, dst] =
                NAMES.map(|name| with_suffix(&folder.path().join(name), NEW_SUFFIX).exists());
            assert!(!(edr || inf) || dst || design.as_deref() == Some("new"));
            if contents(folder.path()) != all("old") {
                for path in NAMES.map(|name| folder.path().join(name)) {
                    fs::rename(with_suffix(&path, NEW_SUFFIX), path).ok();
                }
                assert_eq!(contents(folder.path()), all("new"), "rename {first_missed}");
            }
        }
    }
}
