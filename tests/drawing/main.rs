//! Sorting drawings through the library and the command. The hazards of SVG itself are tested in
//! `src/svg/tests`, where the fall-back can be switched off.

#![cfg(all(unix, feature = "cli"))]

mod color_files;
mod command;
mod extension;
mod files;
mod inkscape;
mod library;
mod limits;
mod orders;
mod stitches;

use std::fs;
use std::process::Command;

use tempfile::TempDir;

/// Red, blue and red apart from each other, on a low canvas that renders quickly.
const DOTS: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="300" height="10">
<circle id="a" cx="5" cy="5" r="4" fill="red"/>
<circle id="b" cx="15" cy="5" r="4" fill="blue"/>
<circle cx="25" cy="5" r="4" fill="red"/>
</svg>"#;

/// A folder that starts with [`DOTS`] in `dots.svg`.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.put("dots.svg", DOTS);
        folder
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn get(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// The standard output and error of a script that must end with `status`. `$B` is the binary.
    #[track_caller]
    fn run(&self, script: &str, status: i32) -> [String; 2] {
        let mut shell = Command::new("sh");
        shell.env("B", env!("CARGO_BIN_EXE_brushplan")).current_dir(&self.0);
        let output = shell.args(["-c", script]).output().unwrap();
        let texts = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{script}: {texts:?}");
        texts
    }
}
