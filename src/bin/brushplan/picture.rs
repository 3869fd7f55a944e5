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
    picture: Option<Target>,
}

impl PictureFlag {
    /// An empty picture, if one is wanted. It may not take the place of any of `other_files`.
    pub fn begin<'a>(
        &self,
        other_files: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<Option<Picture>, Failure> {
        let Some(Target { path, .. }) = &self.picture else { return Ok(None) };
        if other_files.into_iter().any(|other| files::is_same(other, path)) {
            let cause = "the picture would overwrite it; give --picture another name";
            return Err(Failure::in_file(path.display(), cause));
        }
        Ok(Some(Picture::new()))
    }

    /// Writes the picture if the work ended well or by Ctrl-C, and passes its `result` on.
    pub fn finish(
        &self,
        picture: Option<Picture>,
        result: Result<(), Failure>,
    ) -> Result<(), Failure> {
        if let (Some(target), Some(picture), Ok(()) | Err(Failure::Interrupted)) =
            (&self.picture, picture, &result)
        {
            files::write_atomically(&target.path, &(target.encode)(&picture))?;
        }
        result
    }
}

/// Where a picture goes. It is vetted with the arguments, so that no search is spent in vain.
#[derive(Clone)]
struct Target {
    path: PathBuf,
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
}
