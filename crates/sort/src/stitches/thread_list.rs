//! Reads the threads that a user lists for a file with no colors.

use std::collections::HashMap;

use brushplan_core::{Setting, message};

use super::error::{Result, unsuitable};
use super::limits;
use super::thread::Thread;

/// Names that differ only in letter case are one thread, and so are two spellings of one color.
/// All that have no color get the same made-up one, and `Spools` parts them.
pub(super) fn read(list: &str) -> Result<Vec<Thread>> {
    let entries = entries(list);
    limits::check_blocks(entries.len())?;
    let mut threads: HashMap<String, Thread> = HashMap::new();
    let mut keys = Vec::new();
    for (number, entry) in (1..).zip(entries) {
        let fault = |cause: String| {
            unsuitable(message!["thread {number} of ", Setting::ThreadList, " {cause}"])
        };
        let thread = described(entry).map_or_else(|| named(entry), Ok).map_err(fault)?;
        let name = thread.name.to_lowercase();
        let is_only_a_color = name.is_empty() || color(entry).is_some();
        let key = match described(entry) {
            Some(_) => entry.to_lowercase(),
            None if is_only_a_color && !threads.contains_key(&name) => thread.hex(),
            None => name,
        };
        let known = threads.entry(key.clone()).or_insert_with(|| thread.clone());
        // A name like `red` may have been given another color before.
        let gives_a_color = !thread.is_made_up && color(entry).is_none();
        if gives_a_color && known.is_made_up {
            known.rgb = thread.rgb;
            known.is_made_up = false;
        } else if gives_a_color && known.rgb != thread.rgb {
            return Err(fault(format!("gives {:?} a second color", thread.name)));
        }
        keys.push(key);
    }
    Ok(keys.iter().map(|key| threads[key].clone()).collect())
}

/// A color, a name, or both as in `Poppy=#e33`. The error is a clause about the entry.
fn named(entry: &str) -> Result<Thread, String> {
    let true_color = |text: &str| {
        color(text).ok_or_else(|| format!("has {text:?}, which is not a color like red or #ff0000"))
    };
    let (name, rgb) = match entry.split_once('=') {
        Some((name, text)) => (name.trim(), Some(true_color(text.trim())?)),
        None if entry.is_empty() => return Err("is empty".into()),
        None if entry.starts_with('#') => ("", Some(true_color(entry)?)),
        None => (entry, color(entry)),
    };
    Ok(rgb.map_or_else(|| Thread::made_up(name.into(), 0), |rgb| Thread::new(rgb, name, "", "")))
}

/// A thread as Ink/Stitch lists it: `Poppy #101 - Acme Rayon (#ed171f)`.
fn described(entry: &str) -> Option<Thread> {
    let (words, digits) = entry.strip_suffix(')')?.rsplit_once("(#")?;
    let rgb = color(&format!("#{digits}"))?;
    let (name, catalog) = words.rsplit_once('#').unwrap_or((words, ""));
    let (code, brand) = catalog.split_once(" - ").unwrap_or((catalog, ""));
    Some(Thread::new(rgb, name.trim(), code.trim(), brand.trim()))
}

/// The text of each block's thread.
fn entries(list: &str) -> Vec<&str> {
    let lines = list.trim_start_matches('\u{feff}').split(['\r', '\n']);
    let lines = lines.map(|line| line.trim().trim_end_matches([',', ';']));
    let lines: Vec<&str> = lines.filter(|line| !line.is_empty()).collect();

    // Ink/Stitch numbers the blocks. Around them stand headings in the user's language, and the
    // distinct threads without numbers.
    let mut exported = Vec::new();
    for line in &lines {
        let entry = after_number(line, exported.len() + 1);
        exported.extend(entry.filter(|entry| described(entry).is_some()));
    }
    let has_headings = lines.iter().any(|line| line.starts_with("==="));
    if has_headings && !exported.is_empty() {
        return exported;
    }
    if let Some(entries) = without_numbers(&lines).filter(|entries| entries.len() > 1) {
        return entries;
    }
    let entries: Vec<&str> = lines.into_iter().flat_map(parts).collect();
    without_numbers(&entries).unwrap_or(entries)
}

/// The `lines` without their numbers, if they count up from 1.
fn without_numbers<'a>(lines: &[&'a str]) -> Option<Vec<&'a str>> {
    (1..).zip(lines).map(|(number, line)| after_number(line, number)).collect()
}

/// What follows `number` and a mark such as a space or a full stop.
fn after_number(line: &str, number: usize) -> Option<&str> {
    let rest = line.trim_start_matches('0').strip_prefix(&number.to_string())?;
    let rest = rest.strip_prefix([' ', '\t', '.', ')', ':', ',', ';'])?;
    Some(rest.trim().trim_matches('"')).filter(|rest| !rest.is_empty())
}

/// The parts between commas and semicolons, but for the commas of `rgb(1, 2, 3)`.
fn parts(line: &str) -> impl Iterator<Item = &str> {
    let mut is_in_brackets = false;
    let parts = line.split(move |character| {
        is_in_brackets = character == '(' || is_in_brackets && character != ')';
        !is_in_brackets && [',', ';'].contains(&character)
    });
    parts.map(|part| part.trim().trim_matches('"'))
}

fn color(text: &str) -> Option<[u8; 3]> {
    // A shell takes # for a comment, so six digits may come without it. Threads' codes are shorter.
    let is_bare = text.len() == 6 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let color: svgtypes::Color =
        if is_bare { format!("#{text}").parse() } else { text.parse() }.ok()?;
    // CSS would read a clear thread, `transparent`, as black, and the code `#1147` as a dark blue.
    let has_alpha = color.alpha < u8::MAX || text.starts_with('#') && text.len() == 5;
    (!has_alpha).then_some([color.red, color.green, color.blue])
}
