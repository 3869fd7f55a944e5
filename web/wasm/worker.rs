//! The two things that the module asks of its worker: the request, and to pass on messages.

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use brushplan::job::{Files, MOST_BYTES, too_large};
use serde_json::{Value, json};
use zip::write::{SimpleFileOptions, ZipWriter};

// Part 0 is the request as JSON, and its files follow.
#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    safe fn part_size(part: usize) -> f64;
    /// Writes `part_size` bytes, or returns false.
    fn read_part(part: usize, bytes: *mut u8) -> bool;
    fn post(json: *const u8, json_length: usize, bytes: *const u8, length: usize);
}

pub fn read(part: usize) -> io::Result<Vec<u8>> {
    let size = part_size(part) as u64;
    if size > MOST_BYTES {
        return Err(too_large());
    }
    let mut bytes = vec![0; size as usize];
    // SAFETY: there is room for all of the part.
    if unsafe { read_part(part, bytes.as_mut_ptr()) } {
        Ok(bytes)
    } else {
        Err(io::Error::other("it is a folder, or has changed since it was opened; open it again"))
    }
}

/// Sends one of the messages of `protocol.ts`, with any bytes that go with it.
pub fn send(message: &Value, bytes: &[u8]) {
    let json = message.to_string();
    // SAFETY: the worker only reads the two slices, and copies them before it returns.
    unsafe { post(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len()) }
}

/// The names of the request's files, and the files that the job has written.
pub struct Dropped {
    names: Vec<PathBuf>,
    written: Vec<(PathBuf, Vec<u8>)>,
}

impl Dropped {
    pub fn new(names: Vec<PathBuf>) -> Self {
        Self { names, written: Vec::new() }
    }

    /// Sends what was written to the page, as it is or in one `archive`.
    pub fn hand_over(self, archive: Option<String>) {
        if let Some(name) = archive {
            let bytes = self.zipped().expect("memory takes any write");
            return send(&json!({"type": "file", "name": name}), &bytes);
        }
        for (name, bytes) in self.written {
            send(&json!({"type": "file", "name": name}), &bytes);
        }
    }

    fn zipped(&self) -> io::Result<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in &self.written {
            archive.start_file(name.to_string_lossy(), SimpleFileOptions::DEFAULT)?;
            archive.write_all(bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    }
}

impl Files for Dropped {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        read(1 + self.names.iter().position(|name| name == path).ok_or(io::ErrorKind::NotFound)?)
    }

    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.written.push((path.to_owned(), bytes.to_owned()));
        Ok(())
    }
}
