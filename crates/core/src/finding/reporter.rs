//! Puts findings into words, for every front end.

use super::message::{Part, Term};
use super::setting::{Setting, Suggestion};
use super::{Finding, FindingKind, Severity};
use crate::stop::Stop;
use crate::wording::counted;

/// Words a [`Finding`] in its user's trade, with settings as one front end spells them.
///
/// ```
/// use brushplan::{Finding, Reporter, read_csv};
///
/// let finding = Finding::from(read_csv(b"Job,Lack\nflange,gray").unwrap_err());
/// assert!(Reporter::FLAGS.sentence(&finding).contains("--color-column"));
/// let on_a_form = Reporter::new(|named| format!("the box {:?}", named.setting.name()));
/// assert!(on_a_form.sentence(&finding).contains(r#"the box "color-column""#));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Reporter {
    spell: fn(&Suggestion) -> String,
}

impl Reporter {
    /// Spells a setting as the command does: `--chain-by Job`.
    pub const FLAGS: Self = Self::new(as_flag);
    /// Spells a setting as Python does, and as a finding displays itself: `chain_by="Job"`.
    pub const KEYWORDS: Self = Self::new(as_keyword);

    /// A reporter that has `spell` name each setting.
    pub const fn new(spell: fn(&Suggestion) -> String) -> Self {
        Self { spell }
    }

    /// The place and the sentence, after `warning: ` or `error: ` if it is one of those.
    pub fn line(self, finding: &Finding) -> String {
        match finding.severity() {
            Severity::Error => format!("error: {}", self.sentence(finding)),
            Severity::Warning => format!("warning: {}", self.sentence(finding)),
            _ => self.sentence(finding),
        }
    }

    /// The place and the sentence.
    pub fn sentence(self, finding: &Finding) -> String {
        let location = finding.0.location.as_ref().map(ToString::to_string);
        let place = finding.file().into_iter().chain(location.as_deref());
        let mut text: String = place.flat_map(|part| [part, ": "]).collect();
        if let (Severity::Hint, Some(subject)) = (finding.severity(), finding.suggestion()) {
            text += &format!("{} ", (self.spell)(subject));
        }
        text + &self.clause(finding)
    }

    /// The sentence with no place, and for a hint with no subject: "lets fine lines cross".
    pub fn clause(self, finding: &Finding) -> String {
        let trade = finding.0.trade;
        let word = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Setting(named) => (self.spell)(named),
            Part::Term(Term::Step) => trade.step().into(),
            Part::Term(Term::Change) => trade.change().into(),
            Part::Term(Term::Verb) => trade.verb().into(),
            Part::Term(Term::Slot) => trade.slot().into(),
            Part::Term(Term::Count { pickups }) => trade.count(*pickups),
        };
        let message: String = finding.0.message.0.iter().map(word).collect();
        let advice = || {
            let limit = finding.suggestion().map(self.spell);
            limit.map(|limit| format!("; raise {limit} to search on")).unwrap_or_default()
        };
        match finding.kind() {
            FindingKind::Saving { pickups: Some(left) } => {
                format!("{message}, and would leave about {}", trade.count(left))
            }
            FindingKind::Stopped(stop) => format!("{}{message}{}", cause_of(stop), advice()),
            FindingKind::NoPlan(Stop::Impossible) => format!("no plan exists: {message}"),
            FindingKind::NoPlan(stop) => {
                format!(
                    "{} before any plan was found, though one may exist: {message}{}",
                    cause_of(stop),
                    advice()
                )
            }
            FindingKind::NeedsThreads { blocks } => format!(
                "the file has no colors for its {}; put its .edr, .inf, .rgb or .col file beside \
                it under the same name, or give a color for each block, like {}",
                counted(blocks, "block"),
                (self.spell)(&Setting::ThreadList.to("red,blue,red"))
            ),
            FindingKind::Internal => {
                format!("brushplan failed through a fault of its own ({message}); please report it")
            }
            _ => message,
        }
    }
}

impl Default for Reporter {
    fn default() -> Self {
        Self::KEYWORDS
    }
}

fn cause_of(stop: Stop) -> &'static str {
    match stop {
        Stop::Proved | Stop::Impossible => "proved",
        Stop::TimeLimit => "stopped at the time limit",
        Stop::MemoryLimit => "stopped at the memory limit",
        Stop::Cancelled => "interrupted",
        Stop::Exhausted => "ran out of methods",
    }
}

fn as_flag(Suggestion { setting, value }: &Suggestion) -> String {
    let needs_no_quotes = |c: char| c.is_alphanumeric() || ".,_=".contains(c);
    match value {
        None if *setting == Setting::Output => "-o".into(),
        None => format!("--{}", setting.name()),
        Some(value) if value.chars().all(needs_no_quotes) => {
            format!("--{} {value}", setting.name())
        }
        // Within double quotes, a shell would act on the `!` of `Status!=Done`.
        Some(value)
            if value.contains('!') && !value.contains(|c: char| c == '\'' || c.is_control()) =>
        {
            format!("--{} '{value}'", setting.name())
        }
        Some(value) => format!("--{} {value:?}", setting.name()),
    }
}

fn as_keyword(Suggestion { setting, value }: &Suggestion) -> String {
    // `from` is one of Python's own words.
    let keyword =
        if *setting == Setting::From { "from_" } else { setting.name() }.replace('-', "_");
    match value {
        None if setting.is_switch() => format!("{keyword}=True"),
        None => format!("`{keyword}`"),
        Some(count)
            if matches!(setting, Setting::Colors | Setting::HeaderRow | Setting::MergeColors) =>
        {
            format!("{keyword}={count}")
        }
        Some(value) => format!("{keyword}={value:?}"),
    }
}
