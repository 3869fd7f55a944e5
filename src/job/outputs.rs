//! Where sorted files go, and the names under which they must not go.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use brushplan_core::FindingKind::{BadSetting, FileAccess};
use brushplan_core::{Setting, message};
use brushplan_sort::StitchFormat;

use super::context::{Context, Result};
use super::files::{extension, is_standard};

const PICTURES: &[&str] =
    &["bmp", "gif", "htm", "html", "jpeg", "jpg", "pdf", "png", "tif", "tiff", "webp"];

/// A list of what is refused and not of what is allowed, since `out.tmp` misleads nobody.
const OTHER_FORMATS: &[&str] = &[
    "ai", "art", "cdr", "col", "csv", "dwg", "dxf", "edr", "emb", "emf", "eps", "gc", "gcode",
    "gpl", "hpg", "hpgl", "hus", "inf", "jpx", "json", "nc", "ngc", "ods", "pcs", "pec", "phc",
    "plt", "ps", "rgb", "sew", "shv", "svg", "svgz", "tbf", "tsv", "u01", "vip", "vp4", "wmf",
    "xls", "xlsx", "xxx", "zip",
];

/// Refuses a name that promises another format than the one that `input` is sorted into. It is a
/// drawing unless it has a `stitches` format.
pub fn check_format(input: &Path, stitches: Option<StitchFormat>, output: &Path) -> Result {
    let format = stitches.map_or("svg", StitchFormat::name).to_lowercase();
    let named = extension(output);
    let names_stitches = StitchFormat::of_name(&output.to_string_lossy()).is_some();
    let suits_drawing = named == "svgz" || named == extension(input) && !names_stitches;
    let advice = if named == format || stitches.is_none() && suits_drawing {
        return Ok(());
    } else if PICTURES.contains(&&named[..]) {
        message!["for a picture of the plan, use ", Setting::Picture]
    } else if names_stitches && stitches.is_some() {
        message!["end the name in .{format}, or use brushplan hoop, which writes any stitch format"]
    } else if names_stitches || OTHER_FORMATS.contains(&&named[..]) {
        message!["sort keeps the format of its input, so end the name in .{format}"]
    } else {
        return Ok(());
    };
    let cause = message![Setting::Output, " writes ", format.to_uppercase(), "; ", advice];
    Err(BadSetting.says(cause).in_file(output.display()))
}

/// The place of each file in `folder`, which is made if need be.
pub fn in_folder(context: &mut Context, files: &[PathBuf], folder: &Path) -> Result<Vec<PathBuf>> {
    let (mut outputs, mut sources) = (Vec::new(), HashMap::new());
    for file in files {
        let Some(name) = file.file_name().filter(|_| !is_standard(file)) else {
            let cause = " needs files that have names; for standard input, use ";
            return Err(BadSetting.says(message![Setting::OutDir, cause, Setting::Output]));
        };
        if let Some(other) = sources.insert(name, file) {
            let both = format!("{} and {}", other.display(), file.display());
            return Err(BadSetting.says("they would be written to the same file").in_file(both));
        }
        outputs.push(folder.join(name));
    }
    context.files.make_folder(folder).map_err(|error| {
        FileAccess.says(format!("cannot make the folder: {error}")).in_file(folder.display())
    })?;
    Ok(outputs)
}
