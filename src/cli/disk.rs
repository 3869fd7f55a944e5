//! Reads and writes whole files, and replaces none by accident.

use std::collections::HashMap;
use std::fs::{self, File, Metadata};
use std::io::{self, IsTerminal, Read, Seek};
use std::path::{self, Path, PathBuf};

use super::replace::Destination;
use super::terminal::note;
use super::{interrupt, replace, system};
use crate::job::{Draft, FileId, Files, MOST_BYTES, is_standard, too_large};

/// More links in a row than any system follows.
const MOST_LINKS: usize = 64;

/// The file system and standard input.
#[derive(Debug, Default)]
pub struct Disk {
    /// Files that are read from memory instead, by name.
    pub given: HashMap<PathBuf, Vec<u8>>,
}

impl Files for Disk {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        if let Some(bytes) = self.given.get(path) {
            return read_limited(&bytes[..], bytes.len() as u64);
        }
        if !is_standard(path) {
            let file = File::open(path)?;
            return read_limited(&file, file.metadata()?.len());
        }
        if io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            note(&format!("Reading standard input; end it with {end}."));
        }
        read_limited(io::stdin(), 0)
    }

    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.write_together(&[(path, bytes)]).map_err(|(_, error)| error)
    }

    fn write_together(&mut self, files: &[(&Path, &[u8])]) -> Result<(), (usize, io::Error)> {
        let mut destinations = Vec::new();
        for (place, &(path, bytes)) in files.iter().enumerate() {
            let destination = self.check_writable(path).and_then(|()| destination(path));
            destinations.push((destination.map_err(|error| (place, error))?, bytes));
        }
        // A pipe may block for ever, and Ctrl-C must still end that.
        let are_files = destinations.iter().all(|(to, _)| matches!(to, Destination::File(_)));
        let _writing = are_files.then(interrupt::hold_off);
        replace::write_all(destinations)
    }

    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(File::open(path)?))
    }

    /// It has no name, so that nothing is left behind even if the program is killed.
    fn begin_draft(&mut self, path: &Path) -> io::Result<Draft> {
        let is_file = fs::metadata(path).map_or(true, |old| old.is_file());
        let target = follow_links(path)?.filter(|_| is_file);
        let folder = target.as_deref().and_then(Path::parent);
        folder.map_or_else(tempfile::tempfile, tempfile::tempfile_in).map(Draft::File)
    }

    fn write_draft(&mut self, path: &Path, draft: Draft) -> io::Result<()> {
        let mut whole = match draft {
            Draft::Memory(bytes) => return self.write(path, &bytes),
            Draft::File(file) => file,
        };
        whole.rewind()?;
        self.check_writable(path)?;
        match destination(path)? {
            Destination::Stream(mut stream) => io::copy(&mut whole, &mut stream).map(drop),
            Destination::File(target) => {
                let _writing = interrupt::hold_off();
                replace::write_one(&target, whole)
            }
        }
    }

    fn check_writable(&self, path: &Path) -> io::Result<()> {
        let refuse = |cause: &str| Err(io::Error::other(cause));
        let name = path.to_string_lossy();
        let last = name.rsplit(path::is_separator).next();
        if matches!(last, Some("" | "." | "..")) || path.is_dir() {
            return refuse("that names a folder; name a file in it");
        }
        match fs::metadata(path) {
            Ok(old) if !old.is_file() || system::output_stream_on(&old).is_some() => Ok(()),
            // Renaming over a file takes no right to write it, so ask for that right.
            Ok(old) if old.permissions().readonly() => refuse("it is read-only"),
            Ok(_) => File::options().write(true).open(path).map(drop),
            Err(_) => match path.parent().filter(|folder| !Path::new(".").join(folder).is_dir()) {
                Some(folder) => refuse(&format!("there is no folder {}", folder.display())),
                None => Ok(()),
            },
        }
    }

    fn make_folder(&mut self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    fn id(&self, path: &Path) -> Option<FileId> {
        if self.given.contains_key(path) {
            return None;
        }
        if is_standard(path) {
            return system::standard_input()
                .filter(Metadata::is_file)
                .and_then(|old| system::id(&old));
        }
        let by_name = || {
            Some(FileId::Path(fs::canonicalize(path).ok().or_else(|| follow_links(path).ok()?)?))
        };
        match fs::metadata(path) {
            Ok(old) if !old.is_file() => None,
            Ok(old) => system::id(&old).or_else(by_name),
            Err(_) => by_name(),
        }
    }
}

fn read_limited(reader: impl Read, size: u64) -> io::Result<Vec<u8>> {
    if size > MOST_BYTES {
        return Err(too_large());
    }
    let (mut bytes, mut reader) = (Vec::new(), reader.take(MOST_BYTES));
    bytes.try_reserve_exact(size as usize)?;
    reader.read_to_end(&mut bytes)?;
    let is_whole = reader.limit() > 0 || reader.into_inner().read(&mut [0])? == 0;
    if is_whole { Ok(bytes) } else { Err(too_large()) }
}

/// The full name of the file at the end of the links, which need not exist. There is none if they
/// lead to an open descriptor, as `/dev/fd/3` does.
fn follow_links(path: &Path) -> io::Result<Option<PathBuf>> {
    let mut path = path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (folder, name) =
            path.parent().zip(path.file_name()).ok_or(io::ErrorKind::IsADirectory)?;
        let folder = fs::canonicalize(folder)?;
        if folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev")) {
            return Ok(None);
        }
        match fs::read_link(folder.join(name)) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(Some(folder.join(name))),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// Where the bytes for `path` go.
fn destination(path: &Path) -> io::Result<Destination> {
    let old = fs::metadata(path).ok();
    if let Some(stream) = old.as_ref().and_then(system::output_stream_on) {
        return Ok(Destination::Stream(stream));
    }
    match follow_links(path)? {
        Some(target) if old.as_ref().is_none_or(Metadata::is_file) => Ok(Destination::File(target)),
        // A device, a pipe or a file that the shell has opened is written to, not replaced.
        _ => File::options().append(true).open(path).map(Destination::Stream),
    }
}
