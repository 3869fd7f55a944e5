//! What the printed sheet says of stitches, beside their threads.

/// The blocks of a design or a hoop.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// One for each task.
    pub rows: Vec<SheetRow>,
    /// Whether the canvas is a hoop.
    pub is_hoop: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct SheetRow {
    pub stitches: usize,
    /// Whether fabric may be laid or cut after it.
    pub is_fabric_step: bool,
    /// Whether the file stops after it within one thread.
    pub is_stop: bool,
}
