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
use super::model::Placed;
use super::sorter::{SewingJob, check_options};
use super::source::Source;
use crate::artwork::{Monitor, SortOptions, Sorted, Stage};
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
    let sources = read(files, options, monitor)?;
    let has_applique = sources.iter().any(|source| source.fabric == FabricSign::Good);
    let gap_mm = hoop.gap_mm.unwrap_or(if has_applique { FABRIC_GAP_MM } else { PLAIN_GAP_MM });
    if !(0.0..=f64::from(limits::LONGEST_SIDE) / 10.0).contains(&gap_mm) {
        return Err(unsuitable("the gap must be from 0 to 3000 mm"));
    }

    let extents: Vec<Extent> = sources.iter().map(Source::extent).collect();
    let sizes: Vec<Point> = extents.iter().map(|extent| extent.size()).collect();
    // The slack keeps a length that is a whole number of tenths from being rounded past itself.
    let layout = Layout {
        sizes: &sizes,
        hoop: size,
        gap: (gap_mm * 10.0 - 1e-6).ceil() as i32,
        may_turn: hoop.rotate,
    };
    let copies = copies(&hoop.copies, &sources, layout)?;
    let places =
        layout.places(&copies).ok_or_else(|| unsuitable(no_room(&sources, &copies, layout)))?;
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
        let turning = Layout { may_turn: true, ..layout }.most_copies(most_copies(&sources));
        let effect =
            format!("would fit {} in place of {}", count_of(turning, sources.len()), copies[0]);
        if turning > copies[0] {
            notes.push(Finding::hint(Setting::Rotate, effect, None));
        }
    }

    let copies = placed(&sources, &extents, &places);
    let sewn = Extent::of(
        copies.iter().flat_map(|copy| &copy.blocks).flat_map(|sewn| &sewn.lines).flatten().copied(),
    );
    let mut caveats = Vec::new();
    let header = hoop.format.new_header(sewn, size, &mut caveats);
    for source in &sources {
        let name = printable(&source.file.name);
        let prefix = if sources.len() > 1 { format!("{name}: ") } else { String::new() };
        caveats.extend(source.design.caveats.iter().map(|caveat| prefix.clone() + caveat));
    }
    let min = Point::new(-size.x / 2, -size.y / 2);
    let blank = Design { blocks: Vec::new(), threads: Vec::new(), parking: None, header, caveats };
    let extent = Extent { min, max: min + size };
    let job = SewingJob { sources, copies, extent, blank, unchanged: None, notes };
    job.sort(&options.clone().travel(true), limits, monitor)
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
    if files.is_empty() {
        return Err(unsuitable("a hoop needs at least one design"));
    }
    let mut sources = Vec::new();
    let (mut blocks, mut steps) = (0, 0);
    for file in files {
        monitor.report(Stage::Reading, 0.0);
        // Copies of one file share their threads block by block, so they need no colors.
        let design = if files.len() == 1 { file.read_or_make_up_threads() } else { file.read() };
        let source = design
            .and_then(|design| Source::new(file, design, options, monitor))
            .map_err(|error| error.in_file(&file.name))?;
        (blocks, steps) = (blocks + source.sewn.len(), steps + step_count(&source));
        limits::check_blocks(blocks).and(limits::check_steps(steps))?;
        sources.push(source);
    }
    Ok(sources)
}

fn step_count(source: &Source) -> usize {
    source.sewn.iter().map(|sewn| sewn.block.steps.len()).sum()
}

/// One more copy of each than the limit on blocks allows.
fn most_copies(sources: &[Source]) -> usize {
    limits::MOST_BLOCKS / sources.iter().map(|source| source.sewn.len()).sum::<usize>() + 1
}

/// How many copies of each source are wanted.
fn copies(wanted: &Copies, sources: &[Source], layout: Layout) -> Result<Vec<usize>> {
    let copies = match wanted {
        Copies::OfEach(count) => vec![*count; sources.len()],
        Copies::Fill => vec![layout.most_copies(most_copies(sources)).max(1); sources.len()],
        Copies::ByFile(counts) if counts.len() == sources.len() => counts.clone(),
        Copies::ByFile(counts) => {
            let (numbers, files) = (counts.len(), sources.len());
            return Err(unsuitable(message![
                Setting::Copies,
                " has {numbers} numbers, so it needs as many files, not {files}"
            ]));
        }
    };
    if copies.contains(&0) {
        return Err(unsuitable(message![Setting::Copies, " must be at least 1"]));
    }
    let total = |size: fn(&Source) -> usize| {
        let sizes =
            sources.iter().zip(&copies).map(|(source, count)| size(source).saturating_mul(*count));
        sizes.fold(0, usize::saturating_add)
    };
    let within = limits::check_blocks(total(|source| source.sewn.len()))
        .and(limits::check_steps(total(step_count)));
    // Where they would not fit either, that is the more useful thing to hear.
    let fitting = within.is_err().then(|| layout.most_copies(most_copies(sources)));
    match fitting {
        Some(fitting)
            if fitting < most_copies(sources) && copies.iter().all(|&count| count > fitting) =>
        {
            Err(unsuitable(no_room(sources, &copies, layout)))
        }
        _ => within.map(|()| copies),
    }
}

/// "130 × 180 mm".
fn millimetres(size: Point) -> String {
    format!("{} × {} mm", f64::from(size.x) / 10.0, f64::from(size.y) / 10.0)
}

/// "1 copy", or "3 copies of each design".
fn count_of(copies: usize, designs: usize) -> String {
    format!(
        "{copies} {}{}",
        if copies == 1 { "copy" } else { "copies" },
        if designs > 1 { " of each design" } else { "" }
    )
}

/// Says why the `copies` do not fit, and how many would.
fn no_room(sources: &[Source], copies: &[usize], layout: Layout) -> Message {
    let (hoop, gap) = (millimetres(layout.hoop), f64::from(layout.gap) / 10.0);
    let turning = Layout { may_turn: true, ..layout };
    let limit = most_copies(sources);
    let (most, most_turned) = (layout.most_copies(limit), turning.most_copies(limit));
    let if_turned = |count: &str| match most_turned > most {
        true => message![", or {count} with ", Setting::Rotate],
        false => Message::default(),
    };
    let rotate = if_turned(&most_turned.to_string());
    let alone = |size: &Point| Layout { sizes: &[*size], ..layout }.most_copies(1) == 1;
    if let Some((source, size)) = sources.iter().zip(layout.sizes).find(|(_, size)| !alone(size)) {
        let (name, size) = (printable(&source.file.name), millimetres(*size));
        return message![
            "{name} is {size}, which does not fit in a hoop of {hoop}: 0 copies would fit",
            rotate
        ];
    }
    let total = copies.iter().fold(0usize, |total, &count| total.saturating_add(count));
    let fitting = match (most, sources.len()) {
        (0, files) => {
            let first = (1..files).take_while(|&count| {
                Layout { sizes: &layout.sizes[..count], ..layout }.most_copies(1) == 1
            });
            let first = first.count();
            message![
                "one copy each of the first {first} of the {files} files would fit",
                if_turned("all")
            ]
        }
        (_, files) => message![count_of(most, files), " would fit", rotate],
    };
    let what = if let [size] = layout.sizes {
        format!("copies of {}", millimetres(*size))
    } else {
        "designs".into()
    };
    message!["{total} {what} do not fit in a hoop of {hoop} with {gap} mm between them: ", fitting]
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

/// Each file's name without its folder. The second `rose.pes` is `rose.pes (2)`.
fn short_names(sources: &[Source]) -> Vec<String> {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    let mut names = Vec::new();
    for source in sources {
        let name = source.file.name.rsplit(['/', '\\']).next().unwrap_or_default();
        let count = uses.entry(name).or_default();
        *count += 1;
        names.push(if *count == 1 { name.to_owned() } else { format!("{name} ({count})") });
    }
    names
}

fn placed(sources: &[Source], extents: &[Extent], places: &[Place]) -> Vec<Placed> {
    let mut numbers: HashMap<String, usize> = HashMap::new();
    let names = short_names(sources);
    let place = |&Place { design, corner, is_turned }: &Place| {
        let (source, Extent { min, max }) = (&sources[design], extents[design]);
        let to = |point: Point| {
            corner
                + if is_turned { Point::new(max.y - point.y, point.x - min.x) } else { point - min }
        };
        let file = &names[design];
        let name = if sources.len() > 1 { format!("{file} copy") } else { "copy".to_owned() };
        let number = numbers.entry(name.clone()).and_modify(|number| *number += 1).or_insert(1);
        Placed {
            source: design,
            label: format!("{name} {number} "),
            blocks: source.sewn.iter().map(|sewn| sewn.moved(to)).collect(),
        }
    };
    places.iter().map(place).collect()
}
