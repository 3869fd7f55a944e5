//! Chooses the format of a file, and sorts it.

use brushplan_core::Options;
use brushplan_input::file_kind;

use crate::artwork::{DrawingError, Monitor, SortOptions, Sorted, stack};
use crate::stitches::{HoopOptions, Hoops, StitchFile, StitchFormat};
use crate::{stitches, svg};

/// Reorders the shapes of an `.svg` or `.svgz` file for the fewest changes of thread or pen.
///
/// Shapes whose ink overlaps keep their order. Before the result is given, both versions are
/// rendered and compared. The time limit bounds the search, but not reading and comparing. A cancel
/// token ends every stage within a second. No file or address that the drawing links to is opened.
///
/// A PES, JEF or VP3 file is known by its bytes, and sorted as by [`sort_stitches`].
///
/// ```
/// use brushplan::{Options, SortOptions, sort};
///
/// let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10">
///   <circle cx="5" cy="5" r="4" fill="red"/>
///   <circle cx="15" cy="5" r="4" fill="blue"/>
///   <circle cx="25" cy="5" r="4" fill="red"/>
/// </svg>"#;
/// let sorted = sort(svg.as_bytes(), &SortOptions::new(), &Options::new())?;
/// assert_eq!((sorted.before(), sorted.plan().len()), (3, 2));
/// assert!(sorted.is_optimal());
/// # Ok::<(), brushplan::DrawingError>(())
/// ```
///
/// # Errors
///
/// If the file is not well-formed SVG, or for another cause in [`DrawingError`].
pub fn sort(file: &[u8], options: &SortOptions, limits: &Options) -> Result<Sorted, DrawingError> {
    if StitchFormat::detect("", file).is_some() {
        return sort_stitches(&StitchFile::new("", file), options, limits);
    }
    if let Some(cause) = file_kind::refusal("", file) {
        return Err(DrawingError::malformed(None, cause));
    }
    let (file, options, limits) = (file.to_vec(), options.clone(), limits.clone());
    let monitor = Monitor::new(&options, &limits);
    stack::supervise(&monitor, move |monitor| svg::sort(&file, &options, &limits, monitor))
}

/// Reorders the blocks of an embroidery machine file for the fewest thread changes.
///
/// Each design in the file keeps its own order and every stop, so threads are shared only between
/// designs. Where no [fabric](SortOptions::fabric) is laid, only blocks whose thread overlaps keep
/// their order. The result has the file's format, and is read back and compared before it is given.
/// If nothing is gained, it is the file byte for byte.
///
/// ```
/// use brushplan::{Options, SortOptions, StitchFile, sort_stitches};
///
/// # std::env::set_current_dir("../..")?;
/// let file = StitchFile::new("flower.pes", std::fs::read("examples/flower.pes")?);
/// let sorted = sort_stitches(&file, &SortOptions::new().fabric(false), &Options::new())?;
/// assert_eq!((sorted.before(), sorted.plan().len()), (5, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`DrawingError::NeedsThreads`] if a DST or EXP file has no colors, and
/// [`DrawingError::Malformed`] or [`DrawingError::TooLarge`] if it is damaged or past a limit.
pub fn sort_stitches(
    file: &StitchFile,
    options: &SortOptions,
    limits: &Options,
) -> Result<Sorted, DrawingError> {
    let (file, options, limits) = (file.clone(), options.clone(), limits.clone());
    let monitor = Monitor::new(&options, &limits);
    stack::supervise(&monitor, move |monitor| stitches::sort(&file, &options, &limits, monitor))
}

/// Lays copies of embroidery designs out in a hoop, and sorts them as one with short jumps.
///
/// ```
/// use brushplan::{HoopOptions, Options, SortOptions, StitchFile, StitchFormat, hoop};
///
/// # std::env::set_current_dir("../..")?;
/// let files = [StitchFile::new("flower.pes", std::fs::read("examples/flower.pes")?)];
/// let layout = HoopOptions::new(130.0, 180.0, StitchFormat::Dst).copies(4);
/// let sorted = hoop(&files, &layout, &SortOptions::new(), &Options::new())?;
/// assert_eq!((sorted.before(), sorted.plan().len()), (20, 5));
/// assert!(matches!(sorted.sidecar(), Some(("edr", _))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As for [`sort_stitches`], and if the designs do not fit. That error says how many would, and
/// how many [`hoops`] they take.
pub fn hoop(
    files: &[StitchFile],
    hoop: &HoopOptions,
    options: &SortOptions,
    limits: &Options,
) -> Result<Sorted, DrawingError> {
    let (files, hoop, options, limits) =
        (files.to_vec(), hoop.clone(), options.clone(), limits.clone());
    let monitor = Monitor::new(&options, &limits);
    stack::supervise(&monitor, move |monitor| {
        stitches::sort_hoop(&files, &hoop, &options, &limits, monitor)
    })
}

/// Lays a whole order out in as few hoops as can be found, and among those for the fewest threads.
///
/// Designs that share threads come together, and each hoop is sorted as by [`hoop`]. Equal hoops
/// are given once. The time limit is for the whole order.
///
/// ```
/// use brushplan::{HoopOptions, Options, SortOptions, StitchFile, StitchFormat, hoops};
///
/// # std::env::set_current_dir("../..")?;
/// let files = [StitchFile::new("flower.pes", std::fs::read("examples/flower.pes")?)];
/// let layout = HoopOptions::new(130.0, 180.0, StitchFormat::Pes).copies(10);
/// let order = hoops(&files, &layout, &SortOptions::new(), &Options::new())?;
/// assert_eq!((order.hoops(), order.threads(), order.is_optimal()), (3, 15, true));
/// assert_eq!(Vec::from_iter(order.files().iter().map(|file| file.times())), [2, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As for [`sort_stitches`], if a design does not fit in the hoop even alone, and if the copies are
/// given as [`fill`](HoopOptions::fill).
pub fn hoops(
    files: &[StitchFile],
    hoop: &HoopOptions,
    options: &SortOptions,
    limits: &Options,
) -> Result<Hoops, DrawingError> {
    let (files, hoop, options, limits) =
        (files.to_vec(), hoop.clone(), options.clone(), limits.clone());
    let monitor = Monitor::new(&options, &limits);
    stack::supervise(&monitor, move |monitor| {
        stitches::sort_order(&files, &hoop, &options, &limits, monitor)
    })
}
