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
        .map(|param| (param.attribute("name").unwrap(), param.text().unwrap_or_default().trim()))
        // Inkscape leaves out what is empty.
        .filter(|(_, value)| !value.is_empty())
        .map(|(name, value)| format!(" --{name}={value}"))
        .collect();
    let call = |options: &str, status| {
        let python = format!("python3 profile/extensions/brushplan/{script}");
        folder.run(&format!("{python}{defaults} {options} dots.svg"), status)
    };

    assert_eq!(call("--id=x --selected-nodes=a:0:1", 0), folder.run("$B sort dots.svg", 0));
    assert!(call("--layers=true", 0)[0].contains(r#"id="layer02""#));
    assert!(call("--clearance=3.00", 0)[1].starts_with("2 → 2"));
    assert!(call("--keep=true --id=x", 2)[1].contains(r#"cannot keep "x""#));

    folder.put("pens.csv", "name,color\nCherry,#c01030\nNavy,#102060\n");
    folder.put("costs.csv", "color,cost\nred,2\nblue,5\n");
    for (fields, flags) in [
        ("--colors=1 --palette=pens.csv --costs=.", "--colors 1 --palette pens.csv"),
        ("--merge-colors=60.0 --skip=blue", "--merge-colors 60 --skip blue"),
        ("--slots=2 '--loaded=blue, red'", "--slots 2 --loaded blue --loaded red"),
        ("--costs=costs.csv --explain=true", "--costs costs.csv --explain"),
        ("--trim=true --travel=true", "--trim-over 5mm --travel"),
        ("--unlink-clones=true --fabric=false", "--unlink-clones --no-fabric"),
        ("--clearance=3 --ignore-overlaps=5", "--clearance 3mm --ignore-overlaps 5mm"),
    ] {
        assert_eq!(call(fields, 0), folder.run(&format!("$B sort dots.svg {flags}"), 0), "{flags}");
    }
    let laser = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/tag.svg");
    folder.put("dots.svg", std::fs::read(laser).unwrap());
    assert_eq!(call("", 0), folder.run("$B sort dots.svg", 0));
    let expected = folder.run("$B sort dots.svg --solid-outlines --local-stops", 0);
    assert_eq!(call("--solid-outlines=true --local-stops=true", 0), expected);
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let [_, error] = Folder::new().run("$B install-extension --dir dots.svg", 2);
    assert!(error.contains("dots.svg/brushplan: cannot install there"), "{error}");
}
