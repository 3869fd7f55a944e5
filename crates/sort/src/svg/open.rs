//! Reads a file, and keeps all that is needed to write it again.

use std::sync::Arc;

use brushplan_core::Finding;
use resvg::usvg::Tree;

use super::compare::Comparer;
use super::index::SvgIndex;
use super::plain;
use super::read::Drawing;
use super::request::{Request, Result};
use super::source::{File, parse};
use crate::artwork::{Artwork, Stage};

/// A file that has been read.
pub(super) struct Opened<'a> {
    pub file: &'a File<'a>,
    pub tree: &'a Arc<Tree>,
    pub drawing: &'a Drawing<'a>,
    pub comparer: &'a Comparer<'a>,
}

/// A file after one change.
#[derive(Default)]
pub(super) struct Edited {
    /// `None` if nothing changes.
    pub bytes: Option<Vec<u8>>,
    pub notes: Vec<Finding>,
}

/// A step that is given a file in which the paper is read as tasks too.
type WorkOnPaper<T> = fn(&Opened, Artwork, Request) -> Result<T>;

impl Request<'_> {
    /// Reads a file, and lends it to `work` with its artwork.
    pub fn open<T>(self, svg: &[u8], work: impl Fn(&Opened, Artwork) -> Result<T>) -> Result<T> {
        self.monitor.report(Stage::Reading, 0.0);
        let file = &File::open(svg)?;
        let source = file.text()?;
        let document = parse(&source)?;
        let index = SvgIndex::of(&document)?;
        let tree = &Arc::new(plain::tree(&index, self.options.layers)?);
        let comparer = &Comparer::new(tree, self)?;
        let (drawing, artwork) = Drawing::read(&index, tree, self)?;
        work(&Opened { file, tree, drawing: &drawing, comparer }, artwork)
    }

    /// Like [`Self::open`], but no color is skipped in reading.
    pub fn open_with_paper<T>(self, svg: &[u8], work: WorkOnPaper<T>) -> Result<T> {
        let mut options = self.options.clone();
        options.colors.skipped.clear();
        Request { options: &options, ..self }
            .open(svg, |opened, artwork| work(opened, artwork, self))
    }
}
