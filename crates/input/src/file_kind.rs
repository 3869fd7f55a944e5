//! Names the kinds of file that are often given to us, and that no job reads.

/// What `sort` reads, as a sentence.
pub const SORTED_KINDS: &str = "SVG drawings are read, and PES, DST, JEF, VP3 and EXP stitch files";

const SAVE_STITCHES: &str = "save or download the design in another format";
const TRACE: &str = "trace it to an SVG drawing first, as Inkscape can";
const SAVE_DRAWING: &str = "open it in Inkscape or the program that made it, and save it as SVG";
const SAVE_TABLE: &str = "save its table as .xlsx, .ods or \"CSV UTF-8\"";
const UNPACK: &str = "unpack it, and give one of the files inside";

/// The first bytes that tell a kind of file, with its usual extension.
const SIGNATURES: [(&[u8], &str); 19] = [
    (b"PK\x03\x04", "zip"),
    (b"PK\x05\x06", "zip"),
    (b"Rar!\x1a\x07", "rar"),
    (b"7z\xbc\xaf\x27\x1c", "7z"),
    (b"%PDF-", "pdf"),
    (b"%!PS", "eps"),
    (b"\x89PNG\r\n", "png"),
    (b"\xff\xd8\xff\xe0", "jpg"),
    (b"\xff\xd8\xff\xe1", "jpg"),
    (b"\xff\xd8\xff\xdb", "jpg"),
    (b"GIF87a", "gif"),
    (b"GIF89a", "gif"),
    (b"\x5b\xaf\xc8\x00", "hus"),
    (b"\x5d\xfc\xc8\x00", "hus"),
    (b"\x5d\xfc\x90\x01", "vip"),
    (b"#PEC0001", "pec"),
    (b"#PHB", "phb"),
    (b"#PHC", "phc"),
    (b"%Vp4%", "vp4"),
];

/// How the files begin that macOS adds to archives and memory sticks, under names like `._rose.pes`.
const APPLE_DOUBLE: &[u8] = b"\x00\x05\x16\x07";

/// What a file is and what to do with it, if it is of a kind that no job reads. The contents decide
/// before the name does. A workbook is a ZIP archive too, so a job that reads those asks last.
pub fn unreadable(name: &str, bytes: &[u8]) -> Option<String> {
    if bytes.trim_ascii().is_empty() {
        return Some("the file is empty".into());
    }
    if bytes.starts_with(APPLE_DOUBLE) {
        let cause = "this is a note that macOS keeps beside a file; give the one whose name does \
                     not begin with `._`";
        return Some(cause.into());
    }
    let named = extension(name);
    let signed = SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)).map(|it| it.1);
    match signed {
        // Several formats are ZIP archives inside.
        Some("zip") => describe(&named).or_else(|| describe("zip")),
        Some(extension) => describe(extension),
        // A file that was only given the wrong name is read all the same.
        None if is_signed_as_ours(bytes) => None,
        None => describe(&named),
    }
}

/// Whether a ZIP archive holds a workbook. It has the names of its parts unpacked.
pub fn holds_workbook(name: &str, bytes: &[u8]) -> bool {
    let has_part = |part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
    let parts: [&[u8]; 3] = [b"xl/workbook", b"xl/worksheets/", b"opendocument.spreadsheet"];
    matches!(&*extension(name), "xlsx" | "xlsm" | "ods") || parts.into_iter().any(has_part)
}

pub(crate) fn extension(name: &str) -> String {
    name.rsplit_once('.').map_or("", |(_, end)| end).to_ascii_lowercase()
}

/// Whether a file begins as SVG, PES, VP3 or DST does.
fn is_signed_as_ours(bytes: &[u8]) -> bool {
    let starts: [&[u8]; 5] = [b"<?xml", b"<svg", b"#PES", b"%vsm%", b"LA:"];
    starts.iter().any(|start| bytes.starts_with(start))
}

fn describe(extension: &str) -> Option<String> {
    let (kind, advice) = match extension {
        "zip" | "rar" | "7z" => ("archive", UNPACK),
        "pdf" | "eps" | "ps" | "ai" | "cdr" | "dxf" | "dwg" | "emf" | "wmf" => {
            ("document", SAVE_DRAWING)
        }
        "xls" | "xlsb" | "numbers" | "mpp" | "doc" | "docx" | "odt" | "pptx" => {
            ("file", SAVE_TABLE)
        }
        "png" | "jpg" | "jpeg" | "gif" | "bmp" | "webp" | "tif" | "tiff" | "heic" | "heif"
        | "avif" | "psd" => ("image", TRACE),
        "hus" | "vip" | "vp4" | "shv" | "xxx" | "sew" | "jpx" | "jef+" | "jan" | "pec" | "phb"
        | "phc" | "pcs" | "pcm" | "csd" | "art" | "emb" | "emd" | "ofm" | "pxf" | "tbf" | "u01"
        | "dsb" | "dsz" | "tap" | "10o" | "zsk" => ("embroidery file", SAVE_STITCHES),
        _ => return None,
    };
    Some(format!("this {} {kind} is not read; {advice}", extension.to_uppercase()))
}

/// Why `sort` cannot take a file, and what it reads, if the file is [`unreadable`].
pub fn refusal(name: &str, bytes: &[u8]) -> Option<String> {
    let is_workbook = bytes.starts_with(b"PK") && ["xlsx", "ods"].contains(&&*extension(name));
    let for_solve = || "this is a workbook, which `brushplan solve` reads".to_owned();
    let cause = is_workbook.then(for_solve).or_else(|| unreadable(name, bytes))?;
    Some(format!("{cause}. {SORTED_KINDS}"))
}

#[cfg(test)]
mod tests {
    use super::unreadable;

    #[test]
    fn a_file_is_named_by_its_contents_and_then_by_its_name() {
        for (name, bytes, words) in [
            ("rose.pes", &b"PK\x03\x04rose"[..], "ZIP archive"),
            ("rose.svg", b"%PDF-1.7", "PDF document"),
            ("", b"\x89PNG\r\n\x1a\n", "PNG image"),
            ("rose", b"\x5b\xaf\xc8\x00\x10", "HUS embroidery file"),
            ("ROSE.XXX", b"\0\0\0\0", "XXX embroidery file"),
            ("rose.cdr", b"PK\x03\x04", "CDR document"),
            ("._rose.pes", b"\x00\x05\x16\x07\x00\x02", "macOS"),
            ("rose.dst", b"", "empty"),
            ("rose.svg", b" \n", "empty"),
        ] {
            let cause = unreadable(name, bytes).unwrap_or_default();
            assert!(cause.contains(words), "{name}: {cause}");
        }
        assert_eq!(unreadable("rose.hus", b"#PES0001"), None);
        assert_eq!(unreadable("rose.exp", b"\x05\x05"), None);
    }
}
