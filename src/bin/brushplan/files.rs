//! Reads and writes whole files.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Read, StdoutLock, Write};
use std::path::{Path, PathBuf};

use crate::failure::{Failure, note};
use crate::interrupt;

const MOST_BYTES: u64 = 512 << 20;

/// The bytes of a file or of standard input.
pub struct Source {
    /// What messages call it.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Source {
    /// Reads standard input if `path` is `-`.
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let (name, bytes) = if is_standard(path) {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                note(format!("Reading standard input; end it with {end}."));
            }
            ("standard input".to_owned(), read_limited(io::stdin(), 0))
        } else {
            let read = |file: File| read_limited(&file, file.metadata()?.len());
            (path.display().to_string(), File::open(path).and_then(read))
        };
        match bytes {
            Ok(bytes) => Ok(Self { name, bytes }),
            Err(error) => Err(Failure::in_file(name, format!("cannot read it: {error}"))),
        }
    }

    /// A fault in this file.
    pub fn failure(&self, cause: impl Display) -> Failure {
        Failure::in_file(&self.name, cause)
    }
}

/// Whether `path` is `-`, which stands for standard input or output.
pub fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether two paths lead to one file, which need not exist yet.
pub fn is_same(one: &Path, other: &Path) -> bool {
    matches!((resolve(one), resolve(other)), (Ok(one), Ok(other)) if one == other)
}

/// The full path, with its links followed.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|missing| {
        let path = std::path::absolute(path)?;
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(missing)?;
        Ok(fs::canonicalize(folder)?.join(name))
    })
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn read_limited(reader: impl Read, size: u64) -> io::Result<Vec<u8>> {
    let too_large =
        || io::Error::other(format!("it is over the limit of {} MiB", MOST_BYTES >> 20));
    if size > MOST_BYTES {
        return Err(too_large());
    }
    let (mut bytes, mut reader) = (Vec::new(), reader.take(MOST_BYTES));
    bytes.try_reserve_exact(size as usize)?;
    reader.read_to_end(&mut bytes)?;
    let is_whole = reader.limit() > 0 || reader.into_inner().read(&mut [0])? == 0;
    if is_whole { Ok(bytes) } else { Err(too_large()) }
}

/// Buffered standard output. Flush it, or an error of the last write is lost.
pub fn stdout() -> impl Write {
    stdout_outliving_reader(false)
}

/// Like [`stdout`], but if `outlives` is set, a closed pipe swallows the rest and is no error.
pub fn stdout_outliving_reader(outlives: bool) -> impl Write {
    BufWriter::with_capacity(1 << 16, Stdout { lock: io::stdout().lock(), outlives })
}

struct Stdout {
    lock: StdoutLock<'static>,
    outlives: bool,
}

impl Stdout {
    fn excuse<T>(&self, error: io::Error, done: T) -> io::Result<T> {
        if self.outlives && error.kind() == io::ErrorKind::BrokenPipe {
            Ok(done)
        } else {
            Err(error)
        }
    }
}

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.lock.write(bytes).or_else(|error| self.excuse(error, bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.lock.flush().or_else(|error| self.excuse(error, ()))
    }
}

/// Leaves at `path` either all of `bytes` or what was there before.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    replace(path, bytes).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::in_file(path.display(), format!("cannot write it: {error}")),
    })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe is written to, not replaced.
        return fs::write(path, bytes);
    }
    // Through a link, the file is replaced and the link stays.
    let target = resolve(path)?;
    let _writing = interrupt::hold_off();
    // Opened by us, so that a new file gets the usual permissions and not the private ones.
    let mut new = tempfile::Builder::new()
        .prefix(".brushplan-")
        .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file_mut().write_all(bytes)?;
    new.as_file().sync_all()?;
    new.persist(target).map(drop).map_err(|failed| failed.error)
}
