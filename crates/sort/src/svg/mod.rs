//! Reads an SVG drawing into an artwork, writes it in a given order, and compares the pictures.
//!
//! `open` reads a file: `source` decodes it, and `index`, `style` and `holds` say what its XML
//! means. `plain` restates it for usvg, and `read` turns that into `mark`s and an artwork, with
//! `stitch` for Ink/Stitch and `plotter` for plotter programs.
//! `format` then has `write` move the source's own text, and `compare` render the result. If
//! colors or clones are to `change`, that is done first, and gives another file to sort.
//! Both change text only through `edit`. `look` lists the written ink for pictures.

mod change;
mod compare;
mod edit;
mod format;
mod holds;
mod index;
mod look;
mod mark;
mod naming;
mod open;
mod paint;
mod plain;
mod plotter;
mod read;
mod request;
mod source;
mod stitch;
mod style;
#[cfg(test)]
mod tests;
mod write;

pub(crate) use change::sort;
