//! A certificate is lines of text, each with a word and then whole numbers.

use std::io::{BufRead, Read};

use crate::error::{ProofError, Result};

/// A line may take this part of the memory limit, since what is made from it is many times as large.
const LINE_PART: usize = 16;

pub struct Reader<'a> {
    pub input: &'a mut dyn BufRead,
    pub lines: &'a mut usize,
    pub memory_limit: usize,
    /// No graph has more tasks or colors, so that memory stays in proportion to the problem.
    pub most: usize,
}

pub struct Line {
    pub word: &'static str,
    pub numbers: Vec<usize>,
    place: usize,
}

impl Reader<'_> {
    pub fn expect(&mut self, word: &'static str) -> Result<Line> {
        self.one_of(&[word])
    }

    /// The next line, which must begin with one of `words`.
    pub fn one_of(&mut self, words: &[&'static str]) -> Result<Line> {
        let (mut text, most) = (Vec::new(), self.memory_limit / LINE_PART);
        self.input.take(most as u64).read_until(b'\n', &mut text).map_err(ProofError::Io)?;
        *self.lines += 1;
        let mut fields = text.split(u8::is_ascii_whitespace).filter(|field| !field.is_empty());
        let first = fields.next().unwrap_or_default();
        let word = words.iter().find(|word| word.as_bytes() == first);
        let is_whole = text.ends_with(b"\n");
        let word = match word {
            Some(word) if is_whole => word,
            Some(_) if text.len() == most => return Err(self.out_of_memory()),
            None if !text.is_empty() => {
                let cause =
                    format!("a certificate would go on with \"{}\"", words.join("\" or \""));
                return Err(self.unreadable(cause));
            }
            _ => return Err(self.unreadable("the certificate ends too soon")),
        };
        let numbers = fields.map(number).collect::<Option<_>>();
        let numbers = numbers.ok_or_else(|| self.unreadable("a field is no number below 2^32"))?;
        Ok(Line { word, numbers, place: *self.lines })
    }

    pub fn unreadable(&self, cause: impl Into<String>) -> ProofError {
        ProofError::Unreadable { line: *self.lines, cause: cause.into() }
    }

    pub fn out_of_memory(&self) -> ProofError {
        ProofError::MemoryLimit { line: *self.lines }
    }
}

fn number(digits: &[u8]) -> Option<usize> {
    let push = |sum: u32, &digit| sum.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?);
    digits.iter().try_fold(0, push).map(|number| number as usize)
}

impl Line {
    /// Its only number.
    pub fn number(&self) -> Result<usize> {
        match self.numbers[..] {
            [number] => Ok(number),
            _ => Err(self.unreadable("takes one number")),
        }
    }

    /// Its numbers, two by two.
    pub fn pairs(&self) -> Result<&[[usize; 2]]> {
        match self.numbers.as_chunks() {
            (pairs, []) => Ok(pairs),
            _ => Err(self.unreadable("takes its numbers in pairs")),
        }
    }

    fn unreadable(&self, cause: &str) -> ProofError {
        ProofError::Unreadable { line: self.place, cause: format!("\"{}\" {cause}", self.word) }
    }

    pub fn rejected(&self, cause: impl AsRef<str>) -> ProofError {
        let cause = format!("\"{}\" fails: {}", self.word, cause.as_ref());
        ProofError::Rejected { line: self.place, cause }
    }
}
