//! The step-through page: fixed markup, style and script, and the scenes as data.

use serde::Serialize;

use super::Picture;
use super::scene::Scene;

/// The script's modules, each after those that it imports.
const MODULES: &[&str] = &[
    include_str!("page/dom.js"),
    include_str!("page/figure.js"),
    include_str!("page/shapes.js"),
    include_str!("page/columns.js"),
    include_str!("page/inspector.js"),
    include_str!("page/own_rows.js"),
    include_str!("page/sheet.js"),
    include_str!("page/stitch_pictures.js"),
    include_str!("page/stitch_sheet.js"),
    include_str!("page/cover.js"),
    include_str!("page/saving.js"),
    include_str!("page/player.js"),
    include_str!("page/viewer.js"),
    include_str!("page/main.js"),
];
const STYLE: &str = concat!(
    include_str!("page/player.css"),
    include_str!("page/figure.css"),
    include_str!("page/stitch_sheet.css")
);

/// `page/scene.js` states the same types.
#[derive(Serialize)]
struct Scenes<'a> {
    headings: Vec<String>,
    note: Option<String>,
    scenes: &'a [Scene],
    #[cfg(feature = "drawing")]
    cover: Option<&'a super::cover::Cover>,
}

/// What the script shows, as JSON.
pub fn scenes(picture: &Picture) -> String {
    let scenes = Scenes {
        headings: picture.scenes.iter().map(|scene| picture.heading(scene)).collect(),
        note: picture.left_out(picture.scenes.len()),
        scenes: &picture.scenes,
        #[cfg(feature = "drawing")]
        cover: picture.cover.as_ref(),
    };
    serde_json::to_string(&scenes).expect("scenes are plain data")
}

impl Picture {
    /// A self-contained page that steps through the plans, and prints as a work sheet.
    pub fn html(&self) -> String {
        // With no `<` in the data, no name can end its element. The script sets names as text.
        let data = scenes(self).replace('<', "\\u003c");
        // Joined, the modules are one that needs no imports. Each import is a single line.
        let lines = MODULES.iter().flat_map(|module| module.lines());
        let script: Vec<_> = lines.filter(|line| !line.starts_with("import ")).collect();
        // The data goes in last, so that no name is taken for a placeholder.
        include_str!("page/page.html")
            .replacen("/* style */", STYLE, 1)
            .replacen("/* script */", &script.join("\n"), 1)
            .replacen("/* data */", &data, 1)
    }
}
