//! Restates clap's errors as findings, for front ends in which a setting is no flag.

use std::error::Error;

use brushplan_core::{Finding, FindingKind, Message, Setting, message};
use clap::error::{ContextKind, ContextValue, ErrorKind};

pub(super) fn finding(error: &clap::Error) -> Finding {
    let text = |kind| error.get(kind).map(ContextValue::to_string).unwrap_or_default();
    // clap gives an argument like `--time-limit <TIME>`.
    let setting = |kind| {
        let argument = text(kind);
        let name = argument.trim_start_matches('-').split([' ', ',']).next().unwrap_or_default();
        name.parse::<Setting>().map_or_else(|_| Message::from(&argument), Message::from)
    };
    let (subject, value) = (setting(ContextKind::InvalidArg), text(ContextKind::InvalidValue));
    FindingKind::BadSetting.says(match (error.kind(), error.source()) {
        (ErrorKind::ValueValidation, Some(why)) => message![subject, " cannot be {value:?}: {why}"],
        (ErrorKind::InvalidValue, _) if !value.is_empty() => {
            message![subject, " cannot be {value:?}: give one of ", text(ContextKind::ValidValue)]
        }
        (ErrorKind::InvalidValue, _) => message![subject, " needs a value"],
        (ErrorKind::ArgumentConflict, _) => {
            message![subject, " cannot be used with ", setting(ContextKind::PriorArg)]
        }
        (ErrorKind::MissingRequiredArgument, _) => message![subject, " must be given"],
        (kind, _) => message![subject, ": {kind}"],
    })
}
