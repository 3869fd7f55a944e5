//! What the caller may choose about a hoop.

use super::inches::field_mm;
use crate::stitches::StitchFormat;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Copies {
    OfEach(usize),
    ByFile(Vec<usize>),
    Fill,
}

/// The hoop that [`hoop`](crate::hoop()) fills, and how.
///
/// ```
/// use brushplan::{HoopOptions, StitchFormat};
///
/// let as_many_as_fit = HoopOptions::new(130.0, 180.0, StitchFormat::Pes).fill().rotate(true);
/// ```
#[derive(Clone, Debug)]
pub struct HoopOptions {
    pub(super) size_mm: [f64; 2],
    /// The size as the caller named it, if that was in inches.
    pub(super) inches: Option<[f64; 2]>,
    pub(super) format: StitchFormat,
    pub(super) copies: Copies,
    pub(super) gap_mm: Option<f64>,
    pub(super) rotate: bool,
}

impl HoopOptions {
    /// One copy of each design, unturned, in a hoop that sews this width and height.
    /// The result is a file of `format`.
    pub fn new(width_mm: f64, height_mm: f64, format: StitchFormat) -> Self {
        Self {
            size_mm: [width_mm, height_mm],
            inches: None,
            format,
            copies: Copies::OfEach(1),
            gap_mm: None,
            rotate: false,
        }
    }

    /// Like [`new`](Self::new), for a hoop that is sold under a size in inches. The field that it
    /// really sews is used, such as 100 × 100 mm for 4 × 4 in, and the result's notes name it.
    pub fn sold_in_inches(width: f64, height: f64, format: StitchFormat) -> Self {
        let [width_mm, height_mm] = field_mm([width, height]);
        Self { inches: Some([width, height]), ..Self::new(width_mm, height_mm, format) }
    }

    /// This many copies of each design.
    #[must_use]
    pub fn copies(self, copies: usize) -> Self {
        Self { copies: Copies::OfEach(copies), ..self }
    }

    /// A number of copies for each file, in the order of the files.
    #[must_use]
    pub fn copies_by_file(self, copies: impl IntoIterator<Item = usize>) -> Self {
        Self { copies: Copies::ByFile(copies.into_iter().collect()), ..self }
    }

    /// As many copies as fit, and the same number of each design.
    #[must_use]
    pub fn fill(self) -> Self {
        Self { copies: Copies::Fill, ..self }
    }

    /// The space between the designs' bounding boxes. Unless this is called it is 5 mm, or 15 mm
    /// if a design shows a good sign of appliqué.
    #[must_use]
    pub fn gap_mm(self, millimetres: f64) -> Self {
        Self { gap_mm: Some(millimetres), ..self }
    }

    /// Whether designs may be turned by a quarter where they would not fit otherwise.
    #[must_use]
    pub fn rotate(self, rotate: bool) -> Self {
        Self { rotate, ..self }
    }
}
