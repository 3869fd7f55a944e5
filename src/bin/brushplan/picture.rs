//! The `--picture` flag.

use std::path::PathBuf;

use brushplan::Picture;
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::failure::Failure;
use crate::files;

#[derive(clap::Args)]
pub struct PictureFlag {
    /// Write a storyboard (.svg, .png) or a page to step through (.html)
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(Target::new))]
    pub picture: Option<Target>,
}

/// Where a picture goes. It is vetted with the arguments, so that no search is spent in vain.
#[derive(Clone)]
pub struct Target {
    pub path: PathBuf,
    encode: fn(&Picture) -> Vec<u8>,
}

impl Target {
    fn new(path: PathBuf) -> Result<Self, String> {
        let encode = match files::extension(&path).as_str() {
            "svg" => |picture: &Picture| picture.svg().into_bytes(),
            "png" => Picture::png,
            "html" | "htm" => |picture: &Picture| picture.html().into_bytes(),
            _ => return Err("the name must end in .svg, .png or .html".into()),
        };
        match path.parent().filter(|folder| !folder.as_os_str().is_empty() && !folder.is_dir()) {
            Some(folder) => Err(format!("there is no folder {}", folder.display())),
            None => Ok(Self { path, encode }),
        }
    }

    pub fn write(&self, picture: &Picture) -> Result<(), Failure> {
        files::write_atomically(&self.path, &(self.encode)(picture))
    }
}
