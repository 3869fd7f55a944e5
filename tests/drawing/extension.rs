//! The Inkscape extension, installed and then called as Inkscape calls it.

use crate::Folder;

#[test]
fn the_installed_extension_sorts_with_the_options_of_its_dialog() {
    let folder = Folder::new();
    let install = "INKSCAPE_PROFILE_DIR=profile $B install-extension";
    folder.run(&format!("{install} && {install}"), 0);
    let dialog = folder.get("profile/extensions/brushplan/brushplan_sort.inx");
    let dialog = roxmltree::Document::parse(&dialog).unwrap();
    let with_name = |name| dialog.descendants().filter(move |node| node.tag_name().name() == name);
    let script = with_name("command").next().unwrap().text().unwrap();
    let defaults: String = with_name("param")
        .map(|param| format!(" --{}={}", param.attribute("name").unwrap(), param.text().unwrap()))
        .collect();
    let call = |options: &str, status| {
        let python = format!("python3 profile/extensions/brushplan/{script}");
        folder.run(&format!("{python}{defaults} {options} dots.svg"), status)
    };

    assert_eq!(call("--id=x --selected-nodes=a:0:1", 0), folder.run("$B sort dots.svg", 0));
    assert!(call("--layers=true", 0)[0].contains(r#"id="layer02""#));
    assert!(call("--clearance=3.00", 0)[1].starts_with("3 → 3"));
    assert!(call("--keep=true --id=x", 2)[1].contains(r#"cannot keep "x""#));
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let [_, error] = Folder::new().run("$B install-extension --dir dots.svg", 2);
    assert!(error.contains("dots.svg/brushplan: cannot install there"), "{error}");
}
