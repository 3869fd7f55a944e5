//! What headings and JSON keys mean. Words here are in the form that `letters` gives.

use crate::layout::ColumnRole;
use crate::text::spelling::{has_word, letters, words};

/// The headings of one column. An earlier group wins over a later one.
pub(super) type Headings = &'static [&'static [&'static str]];

pub(super) const ID: Headings = &[
    &["id"],
    &["task", "name"],
    &["taskid", "taskname"],
    &["issuekey"],
    &["issueid", "primary", "primarycolumn"],
];
pub(super) const COLOR: Headings = &[
    &["color"],
    &["colour", "tool", "class"],
    &["toolno", "toolnumber", "toolid", "customfieldcolor", "customfieldtool"],
    &["toolname"],
];
pub(super) const AFTER: Headings =
    &[&["after"], &["predecessors", "dependson"], &["predecessor", "dependencies"]];
pub(super) const STRICTLY_AFTER: &str = "strictlyafter";

/// Columns that number the rows of a project whose tasks go by their names.
pub(super) const ROW_NUMBER: &[&str] = &["id", "row", "rowno", "rownumber", "no"];
/// Jira's links name an issue by either of these.
pub(super) const JIRA_ID: &[&str] = &["issuekey", "issueid"];
pub(super) const JOB: &[&str] = &[
    "job",
    "jobno",
    "jobnumber",
    "jobid",
    "workorder",
    "wo",
    "order",
    "orderno",
    "part",
    "partno",
    "partnumber",
];
/// Beside [`JOB`], these may name the rows of an order list, the first best.
pub(super) const ORDER: &[&str] = &[
    "order",
    "orderno",
    "ordernr",
    "ordernumber",
    "orderid",
    "productionorder",
    "workorder",
    "salesorder",
    "po",
    "ponumber",
    "batch",
    "batchno",
    "lot",
    "lotno",
    "ticket",
    "ref",
    "reference",
    "auftrag",
];
pub(super) const PRODUCT: &[&str] = &["item", "itemno", "sku", "article", "product", "material"];
pub(super) const OUTLINE_LEVEL: &[&str] = &["outlinelevel", "indent", "indentlevel"];
pub(super) const OUTLINE_CODE: &[&str] = &["outlinenumber", "wbs", "wbscode", "wbsnumber"];

/// How far a column of rules is believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trust {
    /// A fault is an error.
    Stated,
    /// It plainly holds further rules. An unknown id is an error.
    AllIds,
    /// Its links may lead out of the file, so unknown ids are named in a warning and left out.
    KnownIds,
    /// The heading has other uses. If no entry is an id, the column is left out with a warning.
    AllOrNothing,
}

/// Whether `word` is one of the documented headings for `after`.
pub(super) fn means_after(word: &str) -> bool {
    AFTER.iter().any(|group| group.contains(&letters(word).as_str()))
}

/// A heading without the number that tells it from its like, as in `Predecessors 2`.
pub(super) fn stem(heading: &str) -> String {
    letters(heading).trim_end_matches(|c: char| c.is_ascii_digit()).to_owned()
}

/// The kind of rule under a heading whose meaning is plain.
pub(super) fn rule_meaning(heading: &str) -> Option<(ColumnRole, Trust)> {
    use ColumnRole::{After, Before, StrictlyAfter};
    Some(match stem(heading).as_str() {
        STRICTLY_AFTER => (StrictlyAfter, Trust::AllIds),
        // Beside our own heading, this one may use other ids.
        _ if means_after(heading) => (After, Trust::AllOrNothing),
        stem if means_after(stem) => (After, Trust::AllIds),
        "inwardissuelinkblocks" | "blockedby" | "isblockedby" => (After, Trust::KnownIds),
        "outwardissuelinkblocks" | "successors" | "successor" => (Before, Trust::KnownIds),
        "deps" | "depends" | "dependency" | "prerequisites" | "prerequisite" | "prereqs"
        | "prereq" | "preds" | "waitsfor" | "comesafter" | "precededby" => {
            (After, Trust::AllOrNothing)
        }
        "before" | "comesbefore" | "precedes" | "followedby" => (Before, Trust::AllOrNothing),
        _ => return None,
    })
}

/// Whether a heading is like `Order`, `Job` or `SKU`, and if so, how late it comes among those.
pub(super) fn rank_as_name(heading: &str) -> Option<usize> {
    let letters = letters(heading);
    [ORDER, JOB, PRODUCT, ROW_NUMBER].concat().iter().position(|&name| name == letters)
}

/// Whether a heading is like `Op No`, which numbers the operations of a job.
pub(super) fn numbers_operations(heading: &str) -> bool {
    const STEP: &[&str] =
        &["op", "opn", "oper", "operation", "step", "seq", "sequence", "opno", "opnum", "opseq"];
    const NUMBER: &[&str] = &["no", "nr", "num", "number", "id", "order", "routing"];
    let is_known = |word: &String| STEP.contains(&&**word) || NUMBER.contains(&&**word);
    has_word(heading, STEP) && words(heading).iter().all(is_known)
}

/// What a heading such as `Tool No` is a column of, in one spelling.
pub(super) fn column_of(heading: &str) -> Option<&'static str> {
    let kind = |word: &str| match word {
        "color" | "colors" | "colour" | "colours" => Some("color"),
        "tool" | "tools" => Some("tool"),
        "class" | "classes" => Some("class"),
        _ => None,
    };
    let endings = ["", "no", "number", "id", "name"];
    words(heading)
        .iter()
        .find_map(|word| endings.iter().find_map(|end| kind(word.strip_suffix(end)?)))
}

/// What a heading such as `Tool 2`, `2nd tool` or `Extra color` is a further column of.
pub(super) fn further_column_of(heading: &str) -> Option<&'static str> {
    const FURTHER: &[&str] = &[
        "second",
        "third",
        "fourth",
        "secondary",
        "additional",
        "extra",
        "further",
        "more",
        "two",
        "three",
        "b",
        "ii",
        "iii",
    ];
    const FILLERS: &[&str] = &["no", "nr", "number", "id", "name", "st", "nd", "rd", "th"];
    let mut words = words(heading);
    let is_further = heading.contains(|c: char| c.is_ascii_digit()) || has_word(heading, FURTHER);
    words.retain(|word| !FURTHER.contains(&word.as_str()) && !FILLERS.contains(&word.as_str()));
    match &words[..] {
        [only] if is_further => column_of(only),
        _ => None,
    }
}

/// How much a heading sounds like rules or an outline.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sound {
    Harmless,
    /// It has everyday uses too, as in `Next service`.
    Possible,
    Likely,
}

pub(super) fn sound(heading: &str) -> Sound {
    const LIKELY_STARTS: &[&str] = &[
        "predec",
        "preced",
        "prereq",
        "depend",
        "successor",
        "blocker",
        "subtask",
        "vorgänger",
        "prédéc",
        "nachfolger",
    ];
    const LIKELY: &[&str] = &["deps", "preds", "succs", "edges", "arcs", "children", "strictly"];
    const POSSIBLE: &[&str] = &[
        "after",
        "before",
        "prev",
        "previous",
        "prior",
        "next",
        "follow",
        "follows",
        "following",
        "requires",
        "require",
        "needs",
        "wait",
        "waits",
        "waiting",
        "parent",
        "parents",
        "pred",
        "succ",
        "dep",
        "link",
        "links",
        "blocks",
        "blocked",
        "blocking",
        "upstream",
        "downstream",
        "rules",
        "constraints",
        "then",
    ];
    let has = |list: &[&str]| has_word(heading, list);
    let begins = |word: &String| LIKELY_STARTS.iter().any(|start| word.starts_with(start));
    if has(&["count"]) {
        Sound::Harmless
    } else if has(LIKELY)
        || words(heading).iter().any(begins)
        || (has(POSSIBLE) && has(&["op", "operation", "task", "tasks", "id", "ids", "job"]))
    {
        Sound::Likely
    } else if has(POSSIBLE) {
        Sound::Possible
    } else {
        Sound::Harmless
    }
}
