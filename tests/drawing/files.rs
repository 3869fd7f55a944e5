//! Encodings and compression.

use brushplan::{DrawingError, Options, SortOptions, sort};
use encoding_rs::{SHIFT_JIS, WINDOWS_1252};

use crate::{DOTS, Folder};

fn sorted(bytes: &[u8]) -> Result<Vec<u8>, DrawingError> {
    Ok(sort(bytes, &SortOptions::new(), &Options::new())?.bytes().to_vec())
}

#[test]
fn a_drawing_comes_back_in_its_own_encoding() {
    type Encode<'e> = &'e dyn Fn(&str) -> Vec<u8>;
    let marked = |text: &str| format!("\u{feff}{text}").encode_utf16().collect::<Vec<_>>();
    let ways: [(&str, &str, Encode); 6] = [
        ("UTF-8", "é", &|text| format!("\u{feff}{text}").into()),
        ("utf-8", "é", &|text| text.replace('\n', "\r\n").into()),
        ("ISO-8859-1", "é", &|text| WINDOWS_1252.encode(text).0.into()),
        ("Shift_JIS", "糸", &|text| SHIFT_JIS.encode(text).0.into()),
        ("UTF-16", "糸", &|text| marked(text).into_iter().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16", "🧵", &|text| marked(text).into_iter().flat_map(u16::to_be_bytes).collect()),
    ];
    let clean = String::from_utf8(sorted(DOTS.as_bytes()).unwrap()).unwrap();
    for (encoding, id, encode) in ways {
        let file = |svg: &str| {
            let svg = svg.replace(r#"id="b""#, &format!(r#"id="{id}""#));
            encode(&format!("<?xml version='1.0' encoding='{encoding}'?>\n{svg}"))
        };
        assert_eq!(sorted(&file(DOTS)), Ok(file(&clean)), "{encoding}");
    }
}

#[test]
fn compression_follows_the_name_of_the_output_or_else_the_input() {
    let folder = Folder::new();
    let [plain, _] = folder.run("$B sort dots.svg; gzip < dots.svg > dots.svgz", 0);
    for script in [
        "$B sort dots.svgz | gunzip",
        "$B sort dots.svgz -o out.svg && cat out.svg",
        "$B sort dots.svg -o OUT.SVGZ && gunzip < OUT.SVGZ",
        "$B sort OUT.SVGZ | cmp - OUT.SVGZ && $B sort OUT.SVGZ -o again.svg && cat again.svg",
    ] {
        assert_eq!(folder.run(script, 0)[0], plain, "{script}");
    }
}

#[test]
fn what_is_no_drawing_gets_its_cause() {
    let cases: [(&[u8], &str); 8] = [
        (b"", "the file is empty"),
        (b"1 1\n0 0 1 1 1", "does not begin with `<`"),
        (b"\n<html/>", "line 2: this is not an SVG drawing: it begins with <html>"),
        (b"<svg>\n<g>\n", "line 2: broken XML: the file ends too soon"),
        (b"<svg>\n\n<title>caf\xe9</title></svg>", "line 3: this is not UTF-8 text"),
        (b"<?xml version='1.0' encoding='x'?><svg/>", r#"the encoding "x" is unknown"#),
        (b"\x1f\x8b\x08", "the .svgz is damaged"),
        (b"<svg>\n<use x:href='#a'/></svg>", "line 2: broken XML"),
    ];
    for (bytes, words) in cases {
        let error = sorted(bytes).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
