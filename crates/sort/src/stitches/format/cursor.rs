//! The numbers and strings of a file. A cursor reads them, and says in which part they end too soon.

use crate::stitches::error::{Result, cut_short};

pub(super) struct Cursor<'a> {
    bytes: &'a [u8],
    /// From the start of the file.
    pub offset: usize,
    /// What is being read, for the message.
    pub part: &'static str,
}

impl<'a> Cursor<'a> {
    pub fn new(bytes: &'a [u8], offset: usize, part: &'static str) -> Self {
        Self { bytes, offset, part }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.offset..).unwrap_or_default()
    }

    /// What has been read since the offset was `start`.
    pub fn since(&self, start: usize) -> &'a [u8] {
        &self.bytes[start..self.offset]
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8]> {
        let taken = self.bytes.get(self.offset..).and_then(|rest| rest.get(..count));
        let taken = taken.ok_or_else(|| cut_short(self.part))?;
        self.offset += count;
        Ok(taken)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        Ok(self.take(N)?.try_into().expect("N bytes were taken"))
    }

    pub fn byte(&mut self) -> Result<u8> {
        Ok(self.array::<1>()?[0])
    }

    pub fn u16_le(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u16_be(&mut self) -> Result<u16> {
        self.array().map(u16::from_be_bytes)
    }

    pub fn u32_le(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn u32_be(&mut self) -> Result<u32> {
        self.array().map(u32::from_be_bytes)
    }
}

/// What is not UTF-8 is taken as Latin-1, which older programs write.
pub(super) fn text(bytes: &[u8]) -> String {
    let text = match str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => bytes.iter().copied().map(char::from).collect(),
    };
    text.trim().to_owned()
}

/// As much of `text` as fits in `most` bytes.
pub(super) fn clipped(text: &str, most: usize) -> &[u8] {
    &text.as_bytes()[..text.floor_char_boundary(most)]
}

/// Writes each number in 16 bits, with the low byte first.
pub(super) fn write_words(out: &mut Vec<u8>, numbers: &[i32]) {
    out.extend(numbers.iter().flat_map(|&number| (number as u16).to_le_bytes()));
}
