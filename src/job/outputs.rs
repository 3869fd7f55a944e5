//! Where sorted files go, and the names under which they must not go.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use brushplan_core::FindingKind::{BadSetting, FileAccess};
use brushplan_core::{Finding, Setting, message};
use brushplan_sort::StitchFormat;

use super::Context;
use super::files::{extension, is_standard};

const PICTURES: &[&str] =
    &["bmp", "gif", "htm", "html", "jpeg", "jpg", "pdf", "png", "tif", "tiff", "webp"];

/// The stitch formats that are written.
const OUR_STITCHES: &[&str] = &["dst", "exp", "jef", "pes", "vp3"];

/// A list of what is refused and not of what is allowed, since `out.tmp` misleads nobody.
const OTHER_FORMATS: &[&str] = &[
    "ai", "art", "cdr", "col", "csv", "dwg", "dxf", "edr", "emb", "emf", "eps", "gc", "gcode",
    "gpl", "hpg", "hpgl", "hus", "inf", "jpx", "json", "nc", "ngc", "ods", "pcs", "pec", "phc",
    "plt", "ps", "rgb", "sew", "shv", "svg", "svgz", "tbf", "tsv", "u01", "vip", "vp4", "wmf",
    "xls", "xlsx", "xxx", "zip",
];

/// Refuses a name that promises another format than the one that `input` is sorted into.
pub(super) fn check_format(input: &Path, output: &Path) -> Result<(), Finding> {
    let (read, named) = (extension(input), extension(output));
    let (read, named) = (read.as_str(), named.as_str());
    if OUR_STITCHES.contains(&named) && !OUR_STITCHES.contains(&read) && !read.starts_with("svg") {
        // Only the contents can tell.
        return Ok(());
    }
    let format = if OUR_STITCHES.contains(&read) { read } else { "svg" };
    let advice = if named == format || named == read || (format, named) == ("svg", "svgz") {
        return Ok(());
    } else if PICTURES.contains(&named) {
        message!["for a picture of the plan, use ", Setting::Picture]
    } else if OUR_STITCHES.contains(&named) && format != "svg" {
        message!["end the name in .{format}, or use brushplan hoop, which writes any stitch format"]
    } else if OUR_STITCHES.contains(&named) || OTHER_FORMATS.contains(&named) {
        message!["sort keeps the format of its input, so end the name in .{format}"]
    } else {
        return Ok(());
    };
    let cause = message![Setting::Output, " writes ", format.to_uppercase(), "; ", advice];
    Err(BadSetting.says(cause).in_file(output.display()))
}

/// Like [`check_format`], once the input is known to be of a stitch `format` or not.
pub(super) fn check_contents(format: Option<StitchFormat>, output: &Path) -> Result<(), Finding> {
    check_format(
        &Path::new("input").with_extension(format.map_or("svg", StitchFormat::name)),
        output,
    )
    .or_else(|failure| {
        if format.is_none() && !OUR_STITCHES.contains(&&extension(output)[..]) {
            Ok(())
        } else {
            Err(failure)
        }
    })
}

/// The place of each file in `folder`, which is made if need be.
pub(super) fn in_folder(
    context: &mut Context<'_>,
    files: &[PathBuf],
    folder: &Path,
) -> Result<Vec<PathBuf>, Finding> {
    let (mut outputs, mut sources) = (Vec::new(), HashMap::new());
    for file in files {
        let Some(name) = file.file_name().filter(|_| !is_standard(file)) else {
            let cause = message![
                Setting::OutDir,
                " needs files that have names; for standard input, use ",
                Setting::Output
            ];
            return Err(BadSetting.says(cause));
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
