//! Lays copies of designs out in a hoop, and sorts them as one.

mod inches;
mod layout;
mod options;

use std::collections::HashMap;

pub use options::HoopOptions;

use brushplan_core::{Finding, FindingKind, Message, Options, Setting, message, printable};

use super::design::{Design, Extent, Point};
use super::error::{Result, unsuitable};
use super::fabric::FabricSign;
use super::file::StitchFile;
use super::grouping::FABRIC_GAP_MM;
use super::limits;
use super::model::{Placed, SewingJob};
use super::sorter::check_options;
use super::source::Source;
use crate::artwork::{DrawingError, Monitor, SortOptions, Sorted};
use layout::{Layout, Place};
use options::Copies;

const PLAIN_GAP_MM: f64 = 5.0;

pub(crate) fn sort(
    files: &[StitchFile],
    hoop: &HoopOptions,
    options: &SortOptions,
    limits: &Options,
    monitor: &Monitor,
) -> Result<Sorted> {
    let idle = check_options(options)?;
    let size = hoop_size(hoop)?;
    if files.is_empty() {
        return Err(unsuitable("a hoop needs at least one design"));
    }
    let sources = read(files, options, monitor)?;
    let has_applique = sources.iter().any(|source| source.fabric == FabricSign::Good);
    let gap_mm = hoop.gap_mm.unwrap_or(if has_applique { FABRIC_GAP_MM } else { PLAIN_GAP_MM });
    if !(0.0..=f64::from(limits::LONGEST_SIDE) / 10.0).contains(&gap_mm) {
        return Err(unsuitable("the gap must be from 0 to 3000 mm"));
    }

    let sizes: Vec<Point> = sources.iter().map(|source| source.extent().size()).collect();
    // The slack keeps a length that is a whole number of tenths from being rounded past itself.
    let gap = (gap_mm * 10.0 - 1e-6).ceil() as i32;
    let layout = Layout { sizes: &sizes, hoop: size, gap, may_turn: hoop.rotate };
    let copies = copies(&hoop.copies, &sources, layout)?;
    let places = layout.places(&copies).ok_or_else(|| no_room(&sources, &copies, layout))?;
    let mut remarks = vec![summary(&places, layout)];
    if let Some([width, height]) = hoop.inches {
        remarks.push(format!("{width} × {height} in is taken as a hoop that sews {}; for another field, give its size in mm", millimetres(size)));
    }
    if has_applique && gap_mm < FABRIC_GAP_MM && places.len() > 1 {
        remarks.push("the designs are less than 15 mm apart, so cut each piece of fabric small enough to stay clear of its neighbours".into());
    }
    let remarks = remarks.iter().map(|remark| FindingKind::Remark.says(remark));
    let mut notes = Vec::from_iter(remarks.chain(idle));
    if hoop.copies == Copies::Fill && !hoop.rotate {
        let turning = Layout { may_turn: true, ..layout }.most_copies(copy_limit(&sources));
        if turning > copies[0] {
            let effect =
                format!("would fit {} in place of {}", count_of(turning, layout), copies[0]);
            notes.push(Finding::hint(Setting::Rotate, effect, None));
        }
    }

    let copies = placed(&sources, &places);
    let blocks = copies.iter().flat_map(|copy| &copy.blocks);
    let sewn = Extent::of(blocks.flat_map(|sewn| sewn.block.stitches()));
    let mut caveats = Vec::new();
    let mut header = hoop.format.new_header(sewn, size, &mut caveats);
    header.follow_trims_of(sources.iter().map(|source| &source.header));
    for source in &sources {
        let name = printable(&source.file.name);
        let prefix = if sources.len() > 1 { format!("{name}: ") } else { String::new() };
        caveats.extend(source.design.caveats.iter().map(|caveat| prefix.clone() + caveat));
    }
    let min = Point::new(-size.x / 2, -size.y / 2);
    let blank = Design { caveats, ..Design::default() };
    let extent = Extent { min, max: min + size };
    let options = &options.clone().travel(true);
    let job = SewingJob { sources, copies, extent, header, blank, unchanged: None, notes, options };
    job.sort(limits, monitor)
}

fn hoop_size(hoop: &HoopOptions) -> Result<Point> {
    let [x, y] = hoop.size_mm.map(|side| (side * 10.0 + 1e-6).floor() as i32);
    if x.min(y) < 10 || x.max(y) > limits::LONGEST_SIDE {
        return Err(unsuitable("each side of the hoop must be from 1 to 3000 mm"));
    }
    Ok(Point::new(x, y))
}

fn read<'a>(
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
        steps += step_count(&source);
        limits::check_blocks(blocks).and(limits::check_steps(steps))?;
        sources.push(source);
    }
    Ok(sources)
}

fn step_count(source: &Source) -> usize {
    source.sewn.iter().map(|sewn| sewn.block.steps.len()).sum()
}

/// One more copy of each than the limit on blocks allows.
fn copy_limit(sources: &[Source]) -> usize {
    limits::MOST_BLOCKS / sources.iter().map(|source| source.sewn.len()).sum::<usize>() + 1
}

/// How many copies of each source are wanted.
fn copies(wanted: &Copies, sources: &[Source], layout: Layout) -> Result<Vec<usize>> {
    let copies = match wanted {
        Copies::OfEach(count) => vec![*count; sources.len()],
        Copies::Fill => vec![layout.most_copies(copy_limit(sources)).max(1); sources.len()],
        Copies::ByFile(counts) if counts.len() == sources.len() => counts.clone(),
        Copies::ByFile(counts) => {
            let (numbers, files) = (counts.len(), sources.len());
            let cause = format!(" has {numbers} numbers, so it needs as many files, not {files}");
            return Err(unsuitable(message![Setting::Copies, cause]));
        }
    };
    if copies.contains(&0) {
        return Err(unsuitable(message![Setting::Copies, " must be at least 1"]));
    }
    let total = |size: fn(&Source) -> usize| {
        let sizes = sources.iter().zip(&copies).map(|(it, &count)| size(it).saturating_mul(count));
        sizes.fold(0, usize::saturating_add)
    };
    let within = limits::check_blocks(total(|source| source.sewn.len()))
        .and(limits::check_steps(total(step_count)));
    // Where they would not fit either, that is the more useful thing to hear.
    if within.is_err() {
        let fitting = layout.most_copies(copy_limit(sources));
        if fitting < copy_limit(sources) && copies.iter().all(|&count| count > fitting) {
            return Err(no_room(sources, &copies, layout));
        }
    }
    within.map(|()| copies)
}

/// "130 × 180 mm".
fn millimetres(size: Point) -> String {
    format!("{} × {} mm", f64::from(size.x) / 10.0, f64::from(size.y) / 10.0)
}

/// "1 copy", or "3 copies of each design".
fn count_of(copies: usize, layout: Layout) -> String {
    let of_each = if layout.sizes.len() > 1 { " of each design" } else { "" };
    format!("{copies} {}{of_each}", if copies == 1 { "copy" } else { "copies" })
}

/// Says why the `copies` do not fit, and how many would.
fn no_room(sources: &[Source], copies: &[usize], layout: Layout) -> DrawingError {
    let (hoop, gap) = (millimetres(layout.hoop), f64::from(layout.gap) / 10.0);
    let turning = Layout { may_turn: true, ..layout };
    let limit = copy_limit(sources);
    let (most, most_turned) = (layout.most_copies(limit), turning.most_copies(limit));
    let if_turned = |count: &str| match most_turned > most {
        true => message![", or {count} with ", Setting::Rotate],
        false => Message::default(),
    };
    let rotate = if_turned(&most_turned.to_string());
    let fit_once = |sizes: &[Point]| Layout { sizes, ..layout }.most_copies(1) == 1;
    if let Some(design) = layout.sizes.iter().position(|&size| !fit_once(&[size])) {
        let (name, size) =
            (printable(&sources[design].file.name), millimetres(layout.sizes[design]));
        let cause = format!("{name} is {size}, which does not fit in a hoop of {hoop}");
        return unsuitable(message![cause, ": 0 copies would fit", rotate]);
    }
    let fitting = if most == 0 {
        let files = sources.len();
        let first = (1..files).take_while(|&count| fit_once(&layout.sizes[..count])).count();
        let some = format!("one copy each of the first {first} of the {files} files would fit");
        message![some, if_turned("all")]
    } else {
        message![count_of(most, layout), " would fit", rotate]
    };
    let total = copies.iter().copied().fold(0, usize::saturating_add);
    let what = match layout.sizes {
        [size] => format!("{total} copies of {}", millimetres(*size)),
        _ => format!("{total} designs"),
    };
    unsuitable(message![
        "{what} do not fit in a hoop of {hoop} with {gap} mm between them: ",
        fitting
    ])
}

fn summary(places: &[Place], layout: Layout) -> String {
    let (hoop, gap) = (millimetres(layout.hoop), f64::from(layout.gap) / 10.0);
    let turned = match places.iter().filter(|place| place.is_turned).count() {
        0 => String::new(),
        count => format!(", with {count} turned by a quarter"),
    };
    match (places.len(), layout.sizes.len()) {
        (1, _) => format!("1 copy in a hoop of {hoop}{turned}"),
        (count, 1) => format!("{count} copies in a hoop of {hoop}, {gap} mm apart{turned}"),
        (count, _) => format!("{count} designs in a hoop of {hoop}, {gap} mm apart{turned}"),
    }
}

/// The copies, named by their files without the folders. The second `rose.pes` is `rose.pes (2)`.
fn placed(sources: &[Source], places: &[Place]) -> Vec<Placed> {
    let (mut files, mut labels) = (HashMap::new(), HashMap::new());
    let count_use = |uses: &mut HashMap<String, usize>, name: &str| {
        *uses.entry(name.into()).and_modify(|count| *count += 1).or_insert(1)
    };
    let mut copies = Vec::new();
    for (source, places) in sources.iter().zip(places.chunk_by(|a, b| a.design == b.design)) {
        let file = source.file.name.rsplit(['/', '\\']).next().unwrap_or_default();
        let name = match count_use(&mut files, file) {
            _ if sources.len() == 1 => "copy".to_owned(),
            1 => format!("{file} copy"),
            count => format!("{file} ({count}) copy"),
        };
        let Extent { min, max } = source.extent();
        for &Place { design, corner, is_turned } in places {
            let to = |Point { x, y }| match is_turned {
                true => corner + Point::new(max.y - y, x - min.x),
                false => corner + Point::new(x - min.x, y - min.y),
            };
            let blocks = source.sewn.iter().map(|sewn| sewn.moved(to)).collect();
            let label = format!("{name} {} ", count_use(&mut labels, &name));
            copies.push(Placed { source: design, label, blocks });
        }
    }
    copies
}
