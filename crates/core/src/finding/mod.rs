//! Errors, warnings, notes, hints and reasons for stopping, as data. The [`Reporter`] words them.

mod message;
mod reporter;
mod setting;
mod trade;

use std::{fmt, io};

use message::Part;
pub use message::{Message, Term};
pub use reporter::Reporter;
pub use setting::{Setting, Suggestion};
pub use trade::Trade;

use crate::stop::Stop;
use crate::wording::printable;

/// Something that the user should know: its kind, its place, and the setting that would help.
///
/// Display it for a sentence, or let a [`Reporter`] spell its settings in your own way.
///
/// ```
/// use brushplan::{Finding, FindingKind, Setting, read_csv};
///
/// let finding = Finding::from(read_csv(b"id,color,gate\nprime,red,\ncoat,blue,prime").unwrap_err());
/// assert_eq!((finding.kind(), finding.line()), (FindingKind::BadInput, Some(3)));
/// assert!(finding.settings().any(|named| named.setting == Setting::AfterColumn));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding(Box<Facts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Facts {
    kind: FindingKind,
    file: Option<String>,
    location: Option<Location>,
    message: Message,
    suggestion: Option<Suggestion>,
    trade: Trade,
}

/// What a [`Finding`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum FindingKind {
    /// A file is damaged, ambiguous, past a limit or of a kind that is not read.
    BadInput,
    /// The settings do not suit the file, or each other.
    BadSetting,
    /// A stitch file has no colors, and needs one for each of its `blocks`.
    NeedsThreads { blocks: usize },
    /// A file cannot be read or written.
    FileAccess,
    /// Whoever reads the output has closed it.
    ClosedOutput,
    /// A saved plan breaks a rule or makes a false claim, or its certificate does not hold.
    InvalidPlan,
    /// Every order has a forbidden change, or the search ended before it found one that has none.
    NoPlan(Stop),
    /// The job was cancelled before it had a result.
    Interrupted,
    /// brushplan failed through a fault of its own.
    Internal,
    /// Something was left unread, or read in a way that the file's author should confirm.
    Doubt,
    /// The result needs care at the machine.
    Risk,
    /// The file cannot stop a machine with several needles where the plan needs it. A report
    /// begins with this.
    MissingStops,
    /// Says how the file was understood, or gives a figure.
    Remark,
    /// Says when the cones of a machine with several needles are changed.
    Halts,
    /// What a whole order of hoops comes to.
    Summary,
    /// Something was kept whole or left in place.
    Held,
    /// Something besides the order was changed, or could not be kept.
    Changed,
    /// The search ended before a proof.
    Stopped(Stop),
    /// A setting would help. `pickups` is about how many it would leave, if that is known.
    Saving { pickups: Option<usize> },
}

/// How much a [`Finding`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// There is no result.
    Error,
    /// The result may not be what the user wants.
    Warning,
    /// Part of the report.
    Note,
    /// There may be a better result.
    Hint,
}

/// A line of text, a row of a sheet or a record of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    /// What comes before the number, such as `line`.
    pub noun: String,
    pub number: usize,
}

impl Location {
    pub fn line(number: usize) -> Self {
        Self { noun: "line".into(), number }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.noun, self.number)
    }
}

impl FindingKind {
    #[doc(hidden)]
    pub fn says(self, message: impl Into<Message>) -> Finding {
        let (message, trade) = (message.into(), Trade::default());
        let facts =
            Facts { kind: self, file: None, location: None, message, suggestion: None, trade };
        Finding(Box::new(facts))
    }
}

impl Finding {
    /// What it is about.
    pub fn kind(&self) -> FindingKind {
        self.0.kind
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        use FindingKind::*;
        match self.kind() {
            Doubt | Risk | MissingStops => Severity::Warning,
            Remark | Halts | Summary | Held | Changed | Stopped(_) => Severity::Note,
            Saving { .. } => Severity::Hint,
            _ => Severity::Error,
        }
    }

    /// The name of the file that it concerns, if that is known.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line, row or record that it concerns, from 1, if it has one.
    pub fn line(&self) -> Option<usize> {
        self.0.location.as_ref().map(|location| location.number)
    }

    /// The setting that would most likely help, and that is safe to offer as a button.
    pub fn suggestion(&self) -> Option<&Suggestion> {
        self.0.suggestion.as_ref()
    }

    /// Every setting that its sentence names.
    pub fn settings(&self) -> impl Iterator<Item = &Suggestion> {
        self.0.message.0.iter().filter_map(|part| match part {
            Part::Setting(named) => Some(named),
            _ => None,
        })
    }
}

/// For the other crates of brushplan.
#[doc(hidden)]
impl Finding {
    /// `effect` is a clause of which the setting is the subject: "lets fine lines cross".
    pub fn hint(
        setting: impl Into<Suggestion>,
        effect: impl Into<Message>,
        pickups: Option<usize>,
    ) -> Self {
        FindingKind::Saving { pickups }.says(effect).suggesting(setting)
    }

    /// `standing` is empty, or continues the cause: " with 12 pick-ups".
    pub fn stopped(stop: Stop, standing: &str) -> Self {
        FindingKind::Stopped(stop).says(standing).suggesting_limit(stop)
    }

    /// `cause` names the colors at fault.
    pub fn no_plan(stop: Stop, cause: impl Into<Message>) -> Self {
        FindingKind::NoPlan(stop).says(cause).suggesting_limit(stop)
    }

    fn suggesting_limit(mut self, stop: Stop) -> Self {
        self.0.suggestion = match stop {
            Stop::TimeLimit => Some(Setting::TimeLimit.into()),
            Stop::MemoryLimit => Some(Setting::MemoryLimit.into()),
            _ => None,
        };
        self
    }

    pub fn suggesting(mut self, setting: impl Into<Suggestion>) -> Self {
        self.0.suggestion = Some(setting.into());
        self
    }

    pub fn at(mut self, location: Option<Location>) -> Self {
        self.0.location = location;
        self
    }

    /// A finding that names its file already keeps that name.
    pub fn in_file(mut self, name: impl fmt::Display) -> Self {
        self.0.file.get_or_insert_with(|| printable(&name.to_string()));
        self
    }

    pub fn in_trade(mut self, trade: Trade) -> Self {
        self.0.trade = trade;
        self
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Reporter::KEYWORDS.sentence(self))
    }
}

impl std::error::Error for Finding {}

/// For writing to standard output. The error of a file gets that file's name instead.
#[doc(hidden)]
impl From<io::Error> for Finding {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => FindingKind::ClosedOutput.says("the output was closed"),
            _ => FindingKind::FileAccess.says(format!("cannot write to standard output: {error}")),
        }
    }
}
