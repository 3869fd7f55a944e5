//! Writes and reports the files of `brushplan hoop --several`.

use std::path::{Path, PathBuf};

use brushplan_core::{Finding, FindingKind, first_few};
use brushplan_sort::Hoops;

use super::context::{Context, Result, name_of};
use super::flags::listing::Listing;
use super::stitch_files;
use crate::report::Answer;

/// The search for the files of an older order ends after this many numbers that have none.
const MOST_MISSING: usize = 100;

/// `order.pes` with the number 2 is `order-2.pes`.
pub(super) fn numbered(output: &Path, number: usize) -> PathBuf {
    let mut name = output.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}."));
    name.push(output.extension().unwrap_or_default());
    output.with_file_name(name)
}

/// Writes every hoop with its color files, or nothing, and then reports.
pub(super) fn deliver(
    context: &mut Context,
    order: &Hoops,
    output: &Path,
    listing: &Listing,
) -> Result {
    let paths = Vec::from_iter((1..=order.files().len()).map(|number| numbered(output, number)));
    let sorted = order.files().iter().map(|hoop| hoop.sorted());
    stitch_files::write_all(context, &Vec::from_iter(sorted.zip(paths.iter().map(|it| &**it))))?;

    let names = Vec::from_iter(paths.iter().map(|path| path.to_string_lossy()));
    order.missing_stops().into_iter().for_each(|warning| context.console.found(warning));
    context.console.found(&order.summary());
    let stopped = order.limit().map(|limit| Finding::stopped(limit, ""));
    let left_over = left_over(context, output, paths.len());
    for finding in stopped.iter().chain(order.notes()).chain(order.hints()).chain(&left_over) {
        context.console.found(finding);
    }
    let mut said = Vec::from_iter(order.missing_stops().cloned());
    for ((hoop, path), name) in order.files().iter().zip(&paths).zip(&names) {
        let answer = Answer::of_hoop(order, hoop, name);
        let label = match hoop.times() {
            1 => format!("{}: ", name_of(path)),
            times => format!("{}, {times} times: ", name_of(path)),
        };
        // A long order would bury its warnings under the same notes for every hoop.
        let is_new = |finding: &Finding| {
            let is_new = !said.contains(finding);
            said.extend(is_new.then(|| finding.clone()));
            is_new || is_about_one_hoop(finding)
        };
        let report = answer.report_of_hoop(&label, context.console.reporter(), is_new);
        context.console.note(&report);
        listing.list(context, &label, path, hoop.sorted(), &answer)?;
    }
    if let Some(picture) = &mut context.picture {
        let title = match &names[..] {
            [first, .., last] => format!("{first} to {last}"),
            names => names.concat(),
        };
        picture.add_hoops(&title, &names, order);
    }
    Ok(())
}

/// Whether a finding says something new, although another hoop had the same words.
fn is_about_one_hoop(finding: &Finding) -> bool {
    match finding.kind() {
        FindingKind::Halts | FindingKind::Risk => true,
        FindingKind::Remark => finding.file().is_none(),
        _ => false,
    }
}

/// Warns of files that bear the numbers after the `count` that were written.
fn left_over(context: &mut Context, output: &Path, count: usize) -> Option<Finding> {
    let (mut found, mut number, mut last) = (Vec::new(), count, count);
    while number < last + MOST_MISSING {
        number += 1;
        let path = numbered(output, number);
        // A pipe or a device has no id, and must not be read.
        if context.files.id(&path).is_some() && stitch_files::peek(context, &path).is_some() {
            last = number;
            found.extend((!context.uses(&path)).then_some(path));
        }
    }
    let names = first_few(&found, 5, |path| name_of(path));
    let (verb, them) = if found.len() == 1 { ("is", "it") } else { ("are", "them") };
    let warning = format!(
        "{names} {verb} not part of this order, and may be left from a longer one; delete {them}, or do not sew {them}"
    );
    (!found.is_empty()).then(|| FindingKind::Risk.says(warning))
}
