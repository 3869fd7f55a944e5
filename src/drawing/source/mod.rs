//! From a file's bytes to its XML, and back.

mod file;
mod limits;
mod xml;

pub(super) use file::File;
pub(super) use limits::{check_expansion, parse, too_many_elements};
pub(super) use xml::*;
