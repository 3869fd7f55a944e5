//! The `--picture` flag.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{mem, thread};

use brushplan_core::{CancelToken, Finding, FindingKind, Setting, Stop, message};
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::job::context::{Context, Result};
use crate::job::files::extension;
use crate::picture::Picture;

/// How long after Ctrl-C a picture is waited for, and how often the token is looked at.
const PATIENCE: Duration = Duration::from_millis(850);
const POLL: Duration = Duration::from_millis(10);

#[derive(clap::Args)]
pub struct PictureFlag {
    /// Write a storyboard (.svg, .png) or a page to step through (.html)
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(Target::new))]
    picture: Option<Target>,
}

impl PictureFlag {
    /// Runs `work` with a picture in the context, if the flag or the console wants one. The picture
    /// is written if the work has added to it, even if some files failed. After Ctrl-C it is
    /// written if it can be drawn in time.
    pub fn draw(
        &self,
        context: &mut Context,
        outputs: &[PathBuf],
        work: impl FnOnce(&mut Context) -> Result,
    ) -> Result {
        if let Some(Target { path, .. }) = &self.picture {
            let id = context.files.id(path);
            if id.is_some() && outputs.iter().any(|output| context.files.id(output) == id) {
                let advice = message!["give ", Setting::Picture, " another name"];
                let cause = message!["the picture would overwrite it; ", advice];
                return Err(FindingKind::BadSetting.says(cause).in_file(path.display()));
            }
            context.check_output(path, None)?;
            context.console.outlive_reader();
        }
        let wanted = context.console.picture().map(mem::take);
        context.picture = wanted.or_else(|| self.picture.as_ref().map(|_| Picture::new()));
        let result = work(context);
        let Some(picture) = context.picture.take().map(Arc::new) else { return result };
        if let Some(target) = &self.picture
            && (result.is_ok() || !picture.is_empty())
        {
            if let Some(bytes) = target.encode_until(&context.console.cancel_token(), &picture) {
                context.check_output(&target.path, None)?;
                context.write_together(&[(&target.path, &bytes)])?;
            } else {
                let stopped = Finding::stopped(Stop::Cancelled, " before the picture was drawn");
                context.console.found(&stopped);
            }
        }
        if let Some(wanted) = context.console.picture() {
            *wanted = Arc::unwrap_or_clone(picture);
        }
        result
    }
}

/// Where a picture goes, and in what format.
#[derive(Clone)]
struct Target {
    path: PathBuf,
    encode: fn(&Picture) -> Vec<u8>,
}

impl Target {
    fn new(path: PathBuf) -> Result<Self, &'static str> {
        let encode = match extension(&path).as_str() {
            "svg" => |picture: &Picture| picture.svg().into_bytes(),
            "png" => Picture::png,
            "html" | "htm" => |picture: &Picture| picture.html().into_bytes(),
            _ => return Err("the name must end in .svg, .png or .html"),
        };
        Ok(Self { path, encode })
    }

    /// The file's bytes, unless the job is cancelled and they take too long. The renderer cannot be
    /// interrupted, so it runs on a thread that can be left behind.
    fn encode_until(&self, cancel: &CancelToken, picture: &Arc<Picture>) -> Option<Vec<u8>> {
        let encode = self.encode;
        if cfg!(target_family = "wasm") {
            return Some(encode(picture));
        }
        let (sender, receiver) = mpsc::channel();
        let shared = Arc::clone(picture);
        let work = move || _ = sender.send(encode(&shared));
        let Ok(worker) = thread::Builder::new().spawn(work) else { return Some(encode(picture)) };
        loop {
            match receiver.recv_timeout(POLL) {
                Ok(bytes) => return Some(bytes),
                Err(RecvTimeoutError::Disconnected) => {
                    std::panic::resume_unwind(worker.join().expect_err("it sent nothing"))
                }
                Err(_) if cancel.since_cancelled() > Some(PATIENCE) => return None,
                Err(_) => {}
            }
        }
    }
}
