//! Why a drawing cannot be sorted.

/// Why a drawing or a stitch file cannot be sorted.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DrawingError {
    /// The file is not well-formed SVG in the encoding that it declares.
    #[error("{}{cause}", .line.map(|line| format!("line {line}: ")).unwrap_or_default())]
    #[non_exhaustive]
    Malformed {
        /// The line of the fault, from 1, if it has one.
        line: Option<usize>,
        /// What is wrong, and how to fix it.
        cause: String,
    },
    /// The file is past one of the limits on size, nesting and expansion.
    #[error("the drawing is too large: {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// The limit that it passes.
        limit: String,
    },
    /// No element has an id that [`SortOptions::keep`](crate::SortOptions::keep) named.
    #[error("cannot keep {id:?}: no element of the drawing has that id")]
    #[non_exhaustive]
    UnknownId {
        /// The id that was named.
        id: String,
    },
    /// A stitch file is cut short, damaged or past a limit, or cannot be sorted or laid out as asked.
    #[error("{cause}")]
    #[non_exhaustive]
    Stitches {
        /// What is wrong, and how to fix it.
        cause: String,
    },
    /// A DST or EXP file came with neither a sidecar nor a list of threads.
    #[error(
        "{}the file has no colors for its {}; put its .edr, .inf, .rgb or .col file beside it under \
         the same name, or give a color for each block, like --thread-list red,blue,red",
        .file.as_ref().map(|file| format!("{file}: ")).unwrap_or_default(),
        brushplan_core::counted(*.blocks, "block")
    )]
    #[non_exhaustive]
    NeedsThreads {
        /// Its name, if it is one of a hoop's files.
        file: Option<String>,
        /// How many threads the list must have.
        blocks: usize,
    },
    /// The [machine](crate::SortOptions::machine) cannot take the file's colors.
    #[error(transparent)]
    Machine(#[from] brushplan_core::MachineError),
    /// The sort was cancelled, and could not end in time with a result to give.
    #[error("interrupted before any order was checked, so nothing was written")]
    Cancelled,
    /// This library, or one that it uses, failed on the file.
    #[error("an internal error, which is no fault of the file, ended the sort: {cause}")]
    #[non_exhaustive]
    Internal {
        /// What the failing code said.
        cause: String,
    },
}

impl DrawingError {
    pub(crate) fn malformed(line: Option<usize>, cause: impl Into<String>) -> Self {
        Self::Malformed { line, cause: cause.into() }
    }
}
