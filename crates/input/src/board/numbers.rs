//! Splits the text of a board file into whole numbers.

use super::Rectangle;
use crate::text::spelling::is_whole_number;
use crate::text::{InputError, is_space, quoted};

/// This many digits always fit in an `i64`.
const SAFE_DIGITS: usize = 18;

/// A place in the text.
#[derive(Clone, Copy)]
pub(super) struct Numbers<'a> {
    pub(super) text: &'a str,
    pub(super) offset: usize,
}

impl Numbers<'_> {
    /// Moves to the next word, and gives its offset.
    pub(super) fn skip_space(&mut self) -> usize {
        self.offset = self.text.len() - self.text[self.offset..].trim_start_matches(is_space).len();
        self.offset
    }

    /// The error is the offset of the word that stands there instead, or of the end of the text.
    #[inline]
    pub(super) fn number(&mut self) -> Result<i64, usize> {
        let bytes = self.text.as_bytes();
        let mut at = self.offset;
        while bytes.get(at).is_some_and(u8::is_ascii_whitespace) {
            at += 1;
        }
        let (start, mut number) = (at, 0i64);
        while let Some(digit) = bytes.get(at).filter(|byte| byte.is_ascii_digit()) {
            number = number.wrapping_mul(10).wrapping_add(i64::from(digit - b'0'));
            at += 1;
        }
        if (1..=SAFE_DIGITS).contains(&(at - start))
            && bytes.get(at).is_some_and(u8::is_ascii_whitespace)
        {
            self.offset = at + 1;
            Ok(number)
        } else {
            self.unusual_number()
        }
    }

    /// Takes signs, long numbers, the last number and spaces outside ASCII.
    #[cold]
    fn unusual_number(&mut self) -> Result<i64, usize> {
        let start = self.skip_space();
        let word = word_at(self.text, start);
        self.offset += word.len();
        word.parse().map_err(|_| start)
    }

    pub(super) fn rectangle(&mut self) -> Result<Rectangle, usize> {
        let (y1, x1, y2, x2) = (self.number()?, self.number()?, self.number()?, self.number()?);
        Ok(Rectangle { y1, x1, y2, x2, color: self.number()? })
    }
}

pub(super) fn word_at(text: &str, offset: usize) -> &str {
    text[offset..].split(is_space).next().unwrap_or_default()
}

/// The error for a word where a number belongs.
pub(super) fn word_error(text: &str, offset: usize) -> InputError {
    let word = word_at(text, offset);
    let cause = if is_whole_number(word.trim_start_matches(['+', '-'])) {
        format!("is too large; numbers go up to {}", i64::MAX)
    } else {
        "is not a whole number; a board is only whole numbers, with spaces between them".to_owned()
    };
    InputError::at(text, offset, format!("{} {cause}", quoted(word)))
}
