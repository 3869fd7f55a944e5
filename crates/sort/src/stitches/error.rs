//! The ways in which a stitch file is refused.

use std::fmt::Display;

use brushplan_core::printable;

use crate::artwork::DrawingError;

pub(super) type Result<T> = std::result::Result<T, DrawingError>;

pub(super) fn refused(cause: impl Into<String>) -> DrawingError {
    DrawingError::Stitches { cause: cause.into() }
}

pub(super) fn cut_short(part: &str) -> DrawingError {
    refused(format!("the file is cut short in its {part}; copy or download it again"))
}

pub(super) fn damaged(offset: usize, cause: impl Display) -> DrawingError {
    refused(format!("the file is damaged at byte {offset}: {cause}"))
}

pub(super) fn too_large(limit: impl Display) -> DrawingError {
    refused(format!("the design is too large: {limit}"))
}

/// Says which of several files an error is about.
pub(super) fn in_file(name: &str, error: DrawingError) -> DrawingError {
    let name = printable(name);
    match error {
        DrawingError::Stitches { cause } => refused(format!("{name}: {cause}")),
        DrawingError::NeedsThreads { blocks, .. } => {
            DrawingError::NeedsThreads { file: Some(name), blocks }
        }
        other => other,
    }
}

pub(super) fn internal(cause: impl Into<String>) -> DrawingError {
    DrawingError::Internal { cause: cause.into() }
}
