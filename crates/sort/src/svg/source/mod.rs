//! From a file's bytes to its XML, and back.

mod entities;
mod file;
mod limits;
mod parse;
mod xml;

pub(super) use file::File;
pub(super) use limits::Limit;
pub(super) use parse::parse;
pub(super) use xml::*;
