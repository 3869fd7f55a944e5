//! The designs of a job, read once, and the file that any layout of them becomes.

use std::collections::HashMap;

use brushplan_core::{Finding, FindingKind, Options, Setting, message, printable};

use super::layout::{Layout, Place};
use super::options::{Copies, HoopOptions};
use crate::artwork::{Monitor, SortOptions, Sorted};
use crate::stitches::design::{Design, Extent, Point};
use crate::stitches::error::{Result, unsuitable};
use crate::stitches::fabric::FabricSign;
use crate::stitches::file::StitchFile;
use crate::stitches::grouping::FABRIC_GAP_MM;
use crate::stitches::limits;
use crate::stitches::model::{Placed, SewingJob};
use crate::stitches::recolor::recolor;
use crate::stitches::sorter::check_options;
use crate::stitches::source::Source;
use crate::stitches::thread::Stock;

pub(super) const PLAIN_GAP_MM: f64 = 5.0;
const CLOSE_FABRIC: &str = "the designs are less than 15 mm apart, so cut each piece of fabric \
                            small enough to stay clear of its neighbours";

pub(super) struct Batch<'a> {
    pub sources: Vec<Source<'a>>,
    pub stock: Stock,
    /// The size of each source.
    pub sizes: Vec<Point>,
    pub hoop: &'a HoopOptions,
    /// The size of what the hoop sews.
    pub field: Point,
    pub options: SortOptions,
    /// What holds for every hoop.
    pub notes: Vec<Finding>,
    /// Whether it may take several hoops.
    pub is_order: bool,
}

impl<'a> Batch<'a> {
    pub fn read(
        files: &'a [StitchFile],
        hoop: &'a HoopOptions,
        options: &SortOptions,
        monitor: &Monitor,
    ) -> Result<Self> {
        let mut notes = check_options(options)?;
        let field = field_of(hoop)?;
        if files.is_empty() {
            return Err(unsuitable("a hoop needs at least one design"));
        }
        let sources = read_sources(files, options, monitor)?;
        let widest_gap = f64::from(limits::LONGEST_SIDE) / 10.0;
        if hoop.gap_mm.is_some_and(|gap| !(0.0..=widest_gap).contains(&gap)) {
            return Err(unsuitable("the gap must be from 0 to 3000 mm"));
        }
        if let Some([width, height]) = hoop.inches {
            let field = millimetres(field);
            let note = format!(
                "{width} × {height} in is taken as a hoop that sews {field}; for another field, give its size in mm"
            );
            notes.insert(0, FindingKind::Remark.says(note));
        }
        Ok(Self {
            stock: Stock::of(sources.iter().map(|source| &source.threads[..])),
            sizes: sources.iter().map(|source| source.extent().size()).collect(),
            options: options.clone().travel(true),
            sources,
            hoop,
            field,
            notes,
            is_order: false,
        })
    }

    pub fn is_applique(&self, design: usize) -> bool {
        self.sources[design].fabric == FabricSign::Good
    }

    pub fn has_applique(&self) -> bool {
        (0..self.sources.len()).any(|design| self.is_applique(design))
    }

    /// The space between the designs of a hoop with or without appliqué.
    pub fn gap(&self, has_applique: bool) -> i32 {
        let usual = if has_applique { FABRIC_GAP_MM } else { PLAIN_GAP_MM };
        // The slack keeps a length that is a whole number of tenths from being rounded past itself.
        (self.hoop.gap_mm.unwrap_or(usual) * 10.0 - 1e-6).ceil() as i32
    }

    /// For all the designs in one hoop.
    pub fn layout(&self) -> Layout<'_> {
        let gap = self.gap(self.has_applique());
        Layout { sizes: &self.sizes, hoop: self.field, gap, may_turn: self.hoop.rotate }
    }

    /// One more copy of each than the limit on blocks allows.
    pub fn copy_limit(&self) -> usize {
        limits::MOST_BLOCKS / self.sources.iter().map(|it| it.sewn.len()).sum::<usize>() + 1
    }

    /// How many copies of each source are wanted.
    pub fn copies(&self) -> Result<Vec<usize>> {
        let files = self.sources.len();
        let copies = match &self.hoop.copies {
            Copies::OfEach(count) => vec![*count; files],
            Copies::Fill => vec![self.layout().most_copies(self.copy_limit()).max(1); files],
            Copies::ByFile(counts) if counts.len() == files => counts.clone(),
            Copies::ByFile(counts) => {
                let numbers = counts.len();
                let cause =
                    format!(" has {numbers} numbers, so it needs as many files, not {files}");
                return Err(unsuitable(message![Setting::Copies, cause]));
            }
        };
        if copies.contains(&0) {
            return Err(unsuitable(message![Setting::Copies, " must be at least 1"]));
        }
        Ok(copies)
    }

    /// The sum of a `size` over so many `copies` of each source.
    pub fn total(&self, copies: &[usize], size: fn(&Source) -> usize) -> usize {
        let sizes = self.sources.iter().zip(copies);
        sizes
            .fold(0, |sum, (source, &count)| size(source).saturating_mul(count).saturating_add(sum))
    }

    /// Chooses any new colors once for all the designs. Hoop by hoop, two copies of one design
    /// could get different threads.
    pub fn recolor_as_one(&mut self, monitor: &Monitor) -> Result<()> {
        if !self.options.colors.may_recolor() {
            return Ok(());
        }
        // Colors count by the cloth that they cover, so the designs lie side by side.
        let columns = self.sources.len().isqrt() + 1;
        let cell = Extent::of(self.sizes.iter().copied()).max + Point::new(10, 10);
        let corner =
            |column: usize, row: usize| Point::new(column as i32 * cell.x, row as i32 * cell.y);
        let places = Vec::from_iter((0..self.sources.len()).map(|design| Place {
            design,
            corner: corner(design % columns, design / columns),
            is_turned: false,
        }));
        let extent = Extent { min: Point::ORIGIN, max: corner(columns, columns) };
        let job = SewingJob { extent, ..self.job(&places, Vec::new()) };
        let (mut artwork, threads) = job.artwork()?;
        self.stock.threads = recolor(&mut artwork, threads, &self.options, monitor);
        if monitor.is_cancelled() {
            return Err(crate::DrawingError::Cancelled);
        }
        self.stock.names = artwork.colors.into_iter().map(|color| color.name).collect();
        for (thread, task) in self.stock.of_blocks.iter_mut().flatten().zip(&artwork.tasks) {
            *thread = task.color as usize;
        }
        self.notes.extend(artwork.notes);
        self.options.colors = self.options.colors.without_recoloring();
        Ok(())
    }

    /// Sorts and writes one hoop. Its report says what it holds, and then the `notes`.
    pub fn sew(
        &self,
        places: &[Place],
        mut notes: Vec<Finding>,
        limits: &Options,
        monitor: &Monitor,
    ) -> Result<Sorted> {
        let has_applique = places.iter().any(|place| self.is_applique(place.design));
        let gap_mm = f64::from(self.gap(has_applique)) / 10.0;
        notes.insert(0, FindingKind::Remark.says(summary(places, self.field, gap_mm)));
        if has_applique && gap_mm < FABRIC_GAP_MM && places.len() > 1 {
            notes.push(FindingKind::Remark.says(CLOSE_FABRIC));
        }
        self.job(places, notes).sort(limits, monitor)
    }

    fn job(&self, places: &[Place], notes: Vec<Finding>) -> SewingJob<'_> {
        let copies = self.placed(places);
        let blocks = copies.iter().flat_map(|copy| &copy.blocks);
        let sewn = Extent::of(blocks.flat_map(|sewn| sewn.block.stitches()));
        let designs = places.chunk_by(|a, b| a.design == b.design);
        let used = designs.map(|places| &self.sources[places[0].design]);
        let mut caveats = Vec::new();
        let mut header = self.hoop.format.new_header(sewn, self.field, &mut caveats);
        header.follow_trims_of(used.clone().map(|source| &source.header));
        for source in used {
            let name = printable(&source.file.name);
            let prefix = if self.sources.len() > 1 { format!("{name}: ") } else { String::new() };
            caveats.extend(source.design.caveats.iter().map(|caveat| prefix.clone() + caveat));
        }
        let min = Point::new(-self.field.x / 2, -self.field.y / 2);
        SewingJob {
            sources: &self.sources,
            stock: &self.stock,
            copies,
            extent: Extent { min, max: min + self.field },
            header,
            blank: Design { caveats, ..Design::default() },
            unchanged: None,
            notes,
            is_part_of_order: self.is_order,
            options: &self.options,
        }
    }

    /// Each file's name without its folders. The second `rose.pes` is `rose.pes (2)`.
    pub fn names(&self) -> Vec<String> {
        let mut uses = HashMap::new();
        let name = |source: &Source<'a>| {
            let file = source.file.name.rsplit(['/', '\\']).next().unwrap_or_default();
            match *uses.entry(file).and_modify(|count| *count += 1).or_insert(1) {
                1 => file.to_owned(),
                count => format!("{file} ({count})"),
            }
        };
        self.sources.iter().map(name).collect()
    }

    fn placed(&self, places: &[Place]) -> Vec<Placed> {
        let (names, mut labels) = (self.names(), HashMap::new());
        let mut copies = Vec::new();
        for places in places.chunk_by(|a, b| a.design == b.design) {
            let (source, file) = (&self.sources[places[0].design], &names[places[0].design]);
            let name = if names.len() == 1 { "copy".to_owned() } else { format!("{file} copy") };
            let Extent { min, max } = source.extent();
            for &Place { design, corner, is_turned } in places {
                let to = |Point { x, y }| match is_turned {
                    true => corner + Point::new(max.y - y, x - min.x),
                    false => corner + Point::new(x - min.x, y - min.y),
                };
                let blocks = source.sewn.iter().map(|sewn| sewn.moved(to)).collect();
                let number = labels.entry(name.clone()).and_modify(|it| *it += 1).or_insert(1);
                let label = format!("{name} {number} ");
                copies.push(Placed { source: design, name: file.clone(), label, blocks });
            }
        }
        copies
    }
}

fn field_of(hoop: &HoopOptions) -> Result<Point> {
    let [x, y] = hoop.size_mm.map(|side| (side * 10.0 + 1e-6).floor() as i32);
    if x.min(y) < 10 || x.max(y) > limits::LONGEST_SIDE {
        return Err(unsuitable("each side of the hoop must be from 1 to 3000 mm"));
    }
    Ok(Point::new(x, y))
}

fn read_sources<'a>(
    files: &'a [StitchFile],
    options: &SortOptions,
    monitor: &Monitor,
) -> Result<Vec<Source<'a>>> {
    let mut sources = Vec::new();
    let (mut blocks, mut steps) = (0, 0);
    for file in files {
        // Copies of one file share their threads block by block, so they need no colors.
        let source = Source::read(file, files.len() == 1, options, monitor)
            .map_err(|error| error.in_file(&file.name))?;
        blocks += source.sewn.len();
        steps += source.step_count();
        limits::check_blocks(blocks).and(limits::check_steps(steps))?;
        sources.push(source);
    }
    Ok(sources)
}

/// "130 × 180 mm".
pub(super) fn millimetres(size: Point) -> String {
    format!("{} × {} mm", f64::from(size.x) / 10.0, f64::from(size.y) / 10.0)
}

fn summary(places: &[Place], field: Point, gap_mm: f64) -> String {
    let hoop = millimetres(field);
    let turned = match places.iter().filter(|place| place.is_turned).count() {
        0 => String::new(),
        count => format!(", with {count} turned by a quarter"),
    };
    let is_mixed = places.iter().any(|place| place.design != places[0].design);
    let noun = if is_mixed { "designs" } else { "copies" };
    match places.len() {
        1 => format!("1 copy in a hoop of {hoop}{turned}"),
        count => format!("{count} {noun} in a hoop of {hoop}, {gap_mm} mm apart{turned}"),
    }
}
