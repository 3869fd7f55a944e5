//! Reads an SVG drawing into an artwork, writes it in a given order, and compares the pictures.
//!
//! `source` decodes the file, and `index`, `style` and `holds` say what its XML means. `plain`
//! restates it for usvg, and `read` turns that into an artwork, with `stitch` for Ink/Stitch
//! and `plotter` for plotter programs.
//! `format` then has `write` move the source's own text, and `compare` render the result. If
//! colors or clones are to `change`, that is done first, and gives another file to sort.
//! Both change text only through `edit`.

mod change;
mod coat;
mod compare;
mod edit;
mod format;
mod holds;
mod index;
mod naming;
mod plain;
mod plotter;
mod read;
mod source;
mod stitch;
mod style;
#[cfg(test)]
mod tests;
mod write;

use brushplan_core::Options;
use resvg::usvg::Tree;

use crate::artwork;
use crate::artwork::{Artwork, DrawingError, Monitor, SortOptions, Sorted, Stage};
pub(crate) use change::sort;
use compare::Comparer;
use format::Svg;
use index::SvgIndex;
use read::Drawing;
use stitch::Joins;

/// Sorts a file with the colors and the clones that it has.
fn sort_as_it_is(
    svg: &[u8],
    options: &SortOptions,
    limits: &Options,
    monitor: &Monitor,
) -> Result<Sorted, DrawingError> {
    open(svg, options, monitor, |&Opened { file, drawing, comparer, .. }, artwork| {
        let (hint, changes_in_clones) = change::hint_for_clones(drawing);
        let colors = artwork.colors.len();
        let sewing = drawing.sewing.as_ref();
        let joins = sewing.map(|sewing| Joins::new(sewing, &drawing.coats, &artwork, options));
        let format = Svg { file, drawing, comparer, joins, options };
        let sorted = artwork::sort(artwork, &format, options, limits, monitor)?;
        let may_save = changes_in_clones.min(sorted.plan().len().saturating_sub(colors));
        let helps = !options.unlink_clones && may_save > 0 && may_save * 5 >= sorted.plan().len();
        Ok(sorted.with_findings(helps.then_some(hint)))
    })
}

/// A file that has been read.
struct Opened<'s, 'a> {
    file: &'s source::File<'s>,
    tree: &'s Tree,
    drawing: &'s Drawing<'a>,
    comparer: &'s Comparer<'s>,
}

/// Reads a file, and lends it to `work` with its artwork.
fn open<T>(
    svg: &[u8],
    options: &SortOptions,
    monitor: &Monitor,
    work: impl FnOnce(&Opened, Artwork) -> Result<T, DrawingError>,
) -> Result<T, DrawingError> {
    monitor.report(Stage::Reading, 0.0);
    let file = source::File::open(svg)?;
    let source = file.text()?;
    let document = source::parse(&source)?;
    let index = SvgIndex::of(&document)?;
    let tree = plain::tree(&index, options.layers)?;
    let comparer = Comparer::new(&tree, options, monitor)?;
    let (drawing, artwork) = Drawing::read(&index, &tree, options, monitor)?;
    work(&Opened { file: &file, tree: &tree, drawing: &drawing, comparer: &comparer }, artwork)
}
