//! Sorts drawings and stitch files. Only what the crate `brushplan` exports is promised.
//!
//! `svg` and `stitches` each read their files into the one model of `artwork`, which orders them.
//! Neither knows the other.

mod artwork;
mod sort;
mod stitches;
mod svg;

pub use artwork::palette::parse_color;
pub use artwork::{
    Brush, DrawingError, Halt, Load, Outline, Palette, Sheet, SortOptions, Sorted, Stage,
};
pub use sort::{hoop, hoops, sort, sort_stitches};
pub use stitches::{Hoop, HoopOptions, Hoops, SIDECARS, StitchFile, StitchFormat};
