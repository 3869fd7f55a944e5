//! The ways in which a stitch file is refused.

use std::fmt::Display;

use brushplan_core::{FindingKind, Message};

use crate::artwork::DrawingError;

pub(super) type Result<T, E = DrawingError> = std::result::Result<T, E>;

pub(super) fn malformed(cause: impl Into<String>) -> DrawingError {
    DrawingError::malformed(None, cause)
}

pub(super) fn unsuitable(cause: impl Into<Message>) -> DrawingError {
    DrawingError::Unsuitable(FindingKind::BadSetting.says(cause))
}

pub(super) fn cut_short(part: &str) -> DrawingError {
    malformed(format!("the file is cut short in its {part}; copy or download it again"))
}

pub(super) fn damaged(offset: usize, cause: impl Display) -> DrawingError {
    malformed(format!("the file is damaged at byte {offset}: {cause}"))
}

pub(super) fn too_large(limit: impl Display) -> DrawingError {
    DrawingError::TooLarge { file: None, limit: limit.to_string() }
}

pub(super) fn internal(cause: impl Into<String>) -> DrawingError {
    DrawingError::Internal { cause: cause.into() }
}
