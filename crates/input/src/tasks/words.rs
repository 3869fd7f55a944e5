//! Reads words as chains of letters, so that a plan spells a common supersequence.

use brushplan_core::{ProblemBuilder, Setting, TaskId, message};

use super::file::{Origin, TaskFile};
use super::list::too_many_tasks;
use crate::text::spelling::canonical;
use crate::text::{
    InputError, MOST_TASKS, Places, Warnings, decode, filled_lines, is_space, offset_in, trim_end,
};

const SAVE_ADVICE: &str = "save it as plain text in UTF-8";

/// Reads a word from each line that is not blank. Letter case counts, and so do inner spaces.
pub(crate) fn read_words(bytes: &[u8]) -> Result<TaskFile<'static>, InputError> {
    let text = decode(bytes, SAVE_ADVICE)?;
    let (mut chains, mut has_inner_space) = (Chains::new(&text), false);
    for (place, word) in lines(&text) {
        if chains.words == 0 && word.starts_with('>') {
            let fasta = Setting::From.to("fasta");
            let note =
                message!["this line is read as a word; if the file is FASTA, use ", fasta.clone()];
            chains.warnings.add_with_fix(place, note, Some(fasta));
        } else if !has_inner_space && word.contains(is_space) {
            has_inner_space = true;
            let note = "a space within a line is read as a letter; put each word on its own line";
            chains.warnings.add(place, note);
        }
        chains.begin_word();
        canonical(word).chars().try_for_each(|letter| chains.add(letter, place))?;
    }
    chains.finish()
}

/// Reads the sequence below each line that begins with `>`, in capitals.
pub(crate) fn read_fasta(bytes: &[u8]) -> Result<TaskFile<'static>, InputError> {
    let text = decode(bytes, SAVE_ADVICE)?;
    let (mut chains, mut has_signs) = (Chains::new(&text), false);
    for (place, line) in lines(&text).filter(|(_, line)| !line.starts_with(';')) {
        if line.starts_with('>') {
            chains.begin_word();
            continue;
        } else if chains.words == 0 {
            let cause =
                "a sequence in FASTA follows a line that begins with \">\"; add one above each";
            return Err(InputError::at(&text, place, cause));
        }
        for letter in line.chars().filter(|&c| !is_space(c)) {
            if !letter.is_alphabetic() && !std::mem::replace(&mut has_signs, true) {
                let note = format!("signs such as {letter:?} are read as letters of the sequence");
                chains.warnings.add(place, note);
            }
            chains.add(letter.to_ascii_uppercase(), place)?;
        }
    }
    chains.finish()
}

/// The lines that are not blank, each trimmed and with its place.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = filled_lines(trim_end(text)).map(|line| line.trim_matches(is_space));
    lines.map(|line| (offset_in(text, line), line))
}

#[derive(Default)]
struct Chains<'a> {
    warnings: Warnings<'a>,
    builder: ProblemBuilder,
    words: usize,
    /// The letters of the current word so far, and the last of them with its task.
    letters: usize,
    last: Option<(char, TaskId)>,
}

impl<'a> Chains<'a> {
    fn new(text: &'a str) -> Self {
        Self { warnings: Warnings::new(Places::in_text(text)), ..Self::default() }
    }

    fn begin_word(&mut self) {
        (self.words, self.letters, self.last) = (self.words + 1, 0, None);
    }

    fn add(&mut self, letter: char, place: usize) -> Result<(), InputError> {
        self.letters += 1;
        let id = format!("{}/{}", self.words, self.letters);
        let task = self.builder.task(&id, letter.encode_utf8(&mut [0; 4]));
        if let Some((last, before)) = self.last.replace((letter, task)) {
            // A doubled letter needs two places in the supersequence.
            self.builder.rule_with(before, task, last == letter);
        }
        if task.index() == MOST_TASKS {
            return Err(self.warnings.places.error(place, too_many_tasks()));
        }
        Ok(())
    }

    fn finish(self) -> Result<TaskFile<'static>, InputError> {
        if self.words == 0 {
            return Err(InputError::new("there are no words or sequences in it"));
        }
        let problem = self.builder.build_with_distinct_ids().expect("chains have no cycle");
        Ok(TaskFile {
            problem,
            warnings: self.warnings.finish(),
            notes: Vec::new(),
            origin: Origin::Words,
        })
    }
}
