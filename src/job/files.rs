//! Where a job's files come from and go to.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// The size of the largest file that is read.
pub const MOST_BYTES: u64 = 512 << 20;

/// Ends the name of a whole new file while those that belong with it are being replaced.
pub const NEW_SUFFIX: &str = ".brushplan-new";

/// The error for a file of more than [`MOST_BYTES`].
pub fn too_large() -> io::Error {
    io::Error::other(format!("it is over the limit of {} MiB", MOST_BYTES >> 20))
}

/// Supplies and takes whole files by name. The name `-` is standard input.
pub trait Files {
    /// All of a file.
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>>;

    /// Leaves at `path` either all of `bytes` or what was there before.
    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// Writes files that belong together: all of them, or none. The last is the main one, which
    /// the others describe. The error has the place of the file that could not be written.
    fn write_together(&mut self, files: &[(&Path, &[u8])]) -> Result<(), (usize, io::Error)> {
        for (place, (path, bytes)) in files.iter().enumerate() {
            self.write(path, bytes).map_err(|error| (place, error))?;
        }
        Ok(())
    }

    /// A file to be read bit by bit, which may be of any size.
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(io::Cursor::new(self.read(path)?)))
    }

    /// A place to gather what is to go to `path`.
    fn begin_draft(&mut self, _path: &Path) -> io::Result<Draft> {
        Ok(Draft::Memory(Vec::new()))
    }

    /// Leaves at `path` either all of a draft that it has begun, or what was there before.
    fn write_draft(&mut self, path: &Path, draft: Draft) -> io::Result<()> {
        match draft {
            Draft::Memory(bytes) => self.write(path, &bytes),
            Draft::File(_) => Err(io::ErrorKind::Unsupported.into()),
        }
    }

    /// Fails if [`Self::write`] is sure to, so that no search is spent in vain.
    fn check_writable(&self, _path: &Path) -> io::Result<()> {
        Ok(())
    }

    /// Makes a folder and those above it, unless they are there.
    fn make_folder(&mut self, _path: &Path) -> io::Result<()> {
        Ok(())
    }

    /// The same for every name of one file, which need not exist yet. A pipe or a device has none.
    fn id(&self, path: &Path) -> Option<FileId> {
        Some(FileId::Path(path.to_owned()))
    }
}

/// An output that is written bit by bit. If it is dropped, nothing is left of it.
pub enum Draft {
    /// For a front end with no disk.
    Memory(Vec<u8>),
    /// A file with no name.
    File(File),
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Memory(memory) => memory.write(bytes),
            Self::File(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What tells one file from another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FileId {
    /// Its device and its inode.
    Inode(u64, u64),
    /// Its one full name.
    Path(PathBuf),
}

/// Whether `path` is `-`, which stands for standard input or output.
pub(crate) fn is_standard(path: &Path) -> bool {
    path == Path::new("-")
}

/// `path` with `suffix` after its extension.
pub(crate) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// In lower case, and empty if there is none.
pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
