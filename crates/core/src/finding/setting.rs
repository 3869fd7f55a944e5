//! The choices that a user has, apart from how any front end spells them.

/// A choice that a user has. The command has a flag of the same name for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Setting {
    AfterColumn,
    AllColumns,
    ChainBy,
    Changes,
    Clearance,
    ColorColumn,
    Colors,
    Copies,
    Costs,
    CostsSheet,
    Csv,
    Either,
    EndWith,
    Explain,
    First,
    From,
    Gap,
    HeaderRow,
    IdColumn,
    IgnoreOverlaps,
    Json,
    Keep,
    Layers,
    Loaded,
    LocalStops,
    MemoryLimit,
    MergeColors,
    NoFabric,
    NoSplit,
    OutDir,
    Output,
    Palette,
    Picture,
    Plan,
    Proof,
    Rotate,
    Several,
    Sheet,
    Size,
    Skip,
    Slots,
    SolidOutlines,
    StepColumn,
    ThreadList,
    Threads,
    TimeLimit,
    Travel,
    TrimOver,
    UnlinkClones,
    Via,
    Where,
}

impl Setting {
    /// In lower case with dashes, like `chain-by`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether it is only turned on, and takes no value.
    pub fn is_switch(self) -> bool {
        use Setting::*;
        matches!(self, AllColumns | Csv | Explain | Json | Plan | Rotate | Travel | UnlinkClones)
            || matches!(self, Layers | LocalStops | NoFabric | NoSplit | Several | SolidOutlines)
    }

    #[doc(hidden)]
    pub fn to(self, value: impl ToString) -> Suggestion {
        Suggestion { setting: self, value: Some(value.to_string()) }
    }
}

/// A setting that a finding speaks of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suggestion {
    /// What to change.
    pub setting: Setting,
    /// As a user would type it, like `0.5mm`. There is none for a switch, or if only the user knows it.
    pub value: Option<String>,
}

impl From<Setting> for Suggestion {
    fn from(setting: Setting) -> Self {
        Self { setting, value: None }
    }
}
