//! Why there is no certified bound.

use std::{fmt, io};

/// Why a certificate could not be written, or does not prove its bound.
#[derive(Debug)]
#[non_exhaustive]
pub enum ProofError {
    /// There are no certificates for a problem that has this.
    Unsupported(&'static str),
    /// Reading or writing failed.
    Io(io::Error),
    /// The text is not a certificate that this release can read.
    Unreadable {
        /// From 1.
        line: usize,
        /// What is wrong there.
        cause: String,
    },
    /// A step of its reasoning does not hold for this problem.
    Rejected {
        /// From 1.
        line: usize,
        /// The step, and why it fails.
        cause: String,
    },
    /// Checking it would take more memory than was allowed.
    MemoryLimit {
        /// From 1.
        line: usize,
    },
}

impl fmt::Display for ProofError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsupported(what) => {
                write!(f, "there is no certificate for a problem with {what}")
            }
            Self::Io(error) => error.fmt(f),
            Self::Unreadable { line, cause } | Self::Rejected { line, cause } => {
                write!(f, "line {line}: {cause}")
            }
            Self::MemoryLimit { line } => {
                write!(f, "line {line}: checking it would take more than the memory limit")
            }
        }
    }
}

impl std::error::Error for ProofError {}

pub type Result<T = ()> = std::result::Result<T, ProofError>;
