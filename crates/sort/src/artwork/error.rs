//! Why a drawing cannot be sorted.

use brushplan_core::{Finding, FindingKind, Location, MachineError};

/// Why a drawing or a stitch file cannot be sorted. It converts into a [`Finding`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", Finding::from(self.clone()))]
#[non_exhaustive]
pub enum DrawingError {
    /// The file is cut short, damaged or of another kind, or is not well-formed SVG.
    #[non_exhaustive]
    Malformed {
        /// Its name, if it is a sidecar or one of a hoop's files.
        file: Option<String>,
        /// The line of the fault, from 1, if it has one.
        line: Option<usize>,
        /// What is wrong, and how to fix it.
        cause: String,
    },
    /// The file is past one of the limits on size, nesting and expansion.
    #[non_exhaustive]
    TooLarge {
        /// Its name, if it is a sidecar or one of a hoop's files.
        file: Option<String>,
        /// The limit that it passes.
        limit: String,
    },
    /// No element has an id that [`SortOptions::keep`](crate::SortOptions::keep) named.
    #[non_exhaustive]
    UnknownId {
        /// The id that was named.
        id: String,
    },
    /// A stitch file cannot be sorted or laid out with these settings.
    Unsuitable(Finding),
    /// A DST or EXP file came with neither a sidecar nor a list of threads.
    #[non_exhaustive]
    NeedsThreads {
        /// Its name, if it is one of a hoop's files.
        file: Option<String>,
        /// How many threads the list must have.
        blocks: usize,
    },
    /// The [machine](crate::SortOptions::machine) cannot take the file's colors.
    Machine(#[from] MachineError),
    /// Every order that keeps the picture has a forbidden change, or none without one was found.
    NoPlan(Finding),
    /// The sort was cancelled, and could not end in time with a result to give.
    Cancelled,
    /// This library, or one that it uses, failed on the file.
    #[non_exhaustive]
    Internal {
        /// What the failing code said.
        cause: String,
    },
}

impl DrawingError {
    pub(crate) fn malformed(line: Option<usize>, cause: impl Into<String>) -> Self {
        Self::Malformed { file: None, line, cause: cause.into() }
    }

    /// Says which of several files it is about, unless it does already.
    pub(crate) fn in_file(mut self, name: &str) -> Self {
        match &mut self {
            Self::Malformed { file, .. }
            | Self::TooLarge { file, .. }
            | Self::NeedsThreads { file, .. } => {
                file.get_or_insert_with(|| name.to_owned());
            }
            Self::Unsuitable(finding) => *finding = finding.clone().in_file(name),
            _ => {}
        }
        self
    }
}

impl From<DrawingError> for Finding {
    fn from(error: DrawingError) -> Self {
        use FindingKind::{BadInput, BadSetting};
        let named = |file: Option<String>, finding| file.into_iter().fold(finding, Self::in_file);
        match error {
            DrawingError::Malformed { file, line, cause } => {
                named(file, BadInput.says(cause).at(line.map(Location::line)))
            }
            DrawingError::TooLarge { file, limit } => {
                named(file, BadInput.says(format!("it is too large: {limit}")))
            }
            DrawingError::UnknownId { id } => BadSetting
                .says(format!("cannot keep {id:?}: no element of the drawing has that id")),
            DrawingError::Unsuitable(finding) | DrawingError::NoPlan(finding) => finding,
            DrawingError::NeedsThreads { file, blocks } => {
                named(file, FindingKind::NeedsThreads { blocks }.says(""))
            }
            DrawingError::Machine(error) => BadSetting.says(error.to_string()),
            DrawingError::Cancelled => FindingKind::Interrupted
                .says("interrupted before any order was checked, so nothing was written"),
            DrawingError::Internal { cause } => FindingKind::Internal.says(cause),
        }
    }
}
