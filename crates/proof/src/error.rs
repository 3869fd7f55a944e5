//! Why there is no certified bound.

/// Why a certificate could not be written, or does not prove its bound. Lines count from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// There are no certificates for a problem that has this.
    #[error("there is no certificate for a problem with {0}")]
    Unsupported(&'static str),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(std::io::Error),
    /// The text is not a certificate that this release can read.
    #[error("line {line}: {cause}")]
    Unreadable { line: usize, cause: String },
    /// A step of its reasoning does not hold for this problem.
    #[error("line {line}: {cause}")]
    Rejected { line: usize, cause: String },
    /// Checking it would take more memory than was allowed.
    #[error("line {line}: checking it would take more than the memory limit")]
    MemoryLimit { line: usize },
}

pub type Result<T = (), E = ProofError> = std::result::Result<T, E>;
