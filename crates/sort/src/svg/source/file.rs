//! Unpacks and decodes a file, and writes new text in the same form.

use std::borrow::Cow;
use std::io::{Read, Write};

use brushplan_input::file_kind::SORTED_KINDS;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use flate2::Compression;
use flate2::read::MultiGzDecoder;
use flate2::write::GzEncoder;

use super::limits::Limit;
use crate::artwork::DrawingError;
use crate::svg::request::Result;

const GZIP: [u8; 2] = [0x1f, 0x8b];

/// An `.svg` or `.svgz` file.
pub(crate) struct File<'a> {
    given: &'a [u8],
    unpacked: Cow<'a, [u8]>,
    encoding: &'static Encoding,
    /// The length of the byte-order mark.
    bom_length: usize,
}

impl<'a> File<'a> {
    pub fn open(given: &'a [u8]) -> Result<Self> {
        let mut unpacked = Cow::Borrowed(given);
        if given.starts_with(&GZIP) {
            let mut bytes = Vec::new();
            let mut unpacker = MultiGzDecoder::new(given).take(Limit::BYTES.most as u64 + 1);
            unpacker.read_to_end(&mut bytes).map_err(|error| {
                DrawingError::malformed(None, format!("the .svgz is damaged: {error}"))
            })?;
            unpacked = Cow::Owned(bytes);
        }
        Limit::BYTES.check(unpacked.len())?;
        let (encoding, bom_length) = match Encoding::for_bom(&unpacked) {
            Some(marked) => marked,
            None => (declared_encoding(&unpacked)?, 0),
        };
        Ok(Self { given, unpacked, encoding, bom_length })
    }

    pub fn text(&self) -> Result<Cow<'_, str>> {
        let (text, faulty) =
            self.encoding.decode_without_bom_handling(&self.unpacked[self.bom_length..]);
        if !faulty {
            return Ok(text);
        }
        if !text.trim_start().starts_with('<') {
            let cause = format!("this kind of file is not known. {SORTED_KINDS}");
            return Err(DrawingError::malformed(None, cause));
        }
        let line = text.split('\u{fffd}').next().map(|valid| valid.split('\n').count());
        let cause = format!(
            "this is not {} text; if it is a drawing, save it as SVG in UTF-8",
            self.encoding.name()
        );
        Err(DrawingError::malformed(line, cause))
    }

    /// The file with `text` in place of its own, or as it came.
    pub fn with_text(&self, text: Option<&str>, compress: Option<bool>) -> Vec<u8> {
        let compressed = self.given.starts_with(&GZIP);
        let compress = compress.unwrap_or(compressed);
        let bytes = match text {
            None if compress == compressed => return self.given.to_vec(),
            None => self.unpacked.to_vec(),
            Some(text) => [&self.unpacked[..self.bom_length], &self.encode(text)].concat(),
        };
        if !compress {
            return bytes;
        }
        let mut packer = GzEncoder::new(Vec::new(), Compression::default());
        packer.write_all(&bytes).and_then(|()| packer.finish()).expect("a vector takes any bytes")
    }

    fn encode<'t>(&self, text: &'t str) -> Cow<'t, [u8]> {
        // encoding_rs reads UTF-16 but does not write it.
        match self.encoding {
            wide if wide == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            wide if wide == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            narrow => narrow.encode(text).0,
        }
    }
}

/// The encoding that the XML declaration names.
fn declared_encoding(bytes: &[u8]) -> Result<&'static Encoding> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(256)]);
    let declaration =
        head.trim_start().strip_prefix("<?xml ").and_then(|rest| rest.split("?>").next());
    let label =
        declaration.and_then(|text| text.split_once("encoding")?.1.split(['"', '\'']).nth(1));
    let Some(label) = label else { return Ok(UTF_8) };
    let encoding = Encoding::for_label_no_replacement(label.as_bytes());
    let cause = || format!("the encoding {label:?} is unknown; save the drawing in UTF-8");
    encoding.map(Encoding::output_encoding).ok_or_else(|| DrawingError::malformed(Some(1), cause()))
}
