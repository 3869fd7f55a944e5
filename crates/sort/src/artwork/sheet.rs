//! What the printed sheet says of stitches, beside their threads.

/// The blocks of a design or a hoop.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// One for each task.
    pub rows: Vec<SheetRow>,
    /// The name of each file that is sewn, and its number of copies.
    pub designs: Vec<(String, usize)>,
    /// The width and height of what is sewn.
    pub size_mm: [f64; 2],
    /// The width and height of the canvas, if that is a hoop.
    pub hoop_mm: Option<[f64; 2]>,
    /// The steps of the plan, from 1, after which the file has a step with no stitch.
    pub extra_steps: Vec<usize>,
    /// Clauses on what the machine's screen shows, and on what to check there.
    pub advice: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct SheetRow {
    pub stitches: usize,
    /// The brand of its thread, with the code if the name lacks it.
    pub maker: String,
    /// Whether fabric may be laid or cut after it.
    pub is_fabric_step: bool,
    /// Whether the file stops after it within one thread.
    pub is_stop: bool,
}

impl Sheet {
    pub fn stitches(&self) -> usize {
        self.rows.iter().map(|row| row.stitches).sum()
    }
}
