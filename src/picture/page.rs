//! The step-through page: fixed markup, style and script, and the scenes as data.

use serde::Serialize;

use super::Picture;
use super::scene::Scene;

#[derive(Serialize)]
struct Data<'a> {
    headings: Vec<String>,
    note: Option<String>,
    scenes: &'a [Scene],
}

pub(super) fn html(picture: &Picture) -> String {
    let data = Data {
        headings: picture.scenes.iter().map(|scene| picture.heading(scene)).collect(),
        note: picture.left_out(picture.scenes.len()),
        scenes: &picture.scenes,
    };
    // With no `<` in the data, no name can end its element. The script sets names only as text.
    let data = serde_json::to_string(&data).expect("scenes are plain data").replace('<', "\\u003c");
    let script = [
        include_str!("page/figure.js"),
        include_str!("page/player.js"),
        include_str!("page/main.js"),
    ];
    // The data goes in last, so that no name is taken for a placeholder.
    include_str!("page/page.html")
        .replacen("/* style */", include_str!("page/page.css"), 1)
        .replacen("/* script */", &script.join("\n"), 1)
        .replacen("/* data */", &data, 1)
}
