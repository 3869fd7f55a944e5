//! The flags, the JSON fields and the exit statuses of `brushplan sort`.

use serde_json::{Value, json};

use crate::{DOTS, Folder};

const REPORT: &str = "2 → 1 pen change, the fewest possible\n  travel between shapes: 5 → 8 mm\n";

#[test]
fn a_file_a_pipe_and_the_file_itself_get_the_same_drawing() {
    let folder = Folder::new();
    let [piped, report] = folder.run("$B sort < dots.svg", 0);
    assert_eq!((piped.len(), &report[..]), (DOTS.len(), REPORT));
    assert_ne!(piped, DOTS);
    for output in ["out.svg", "dots.svg"] {
        assert_eq!(folder.run(&format!("$B sort dots.svg -o {output}"), 0), ["", REPORT]);
        assert_eq!(folder.get(output), piped);
    }
    assert_eq!(
        folder.run("$B sort dots.svg", 0),
        [&piped, "1 → 1 pen change, the fewest possible\n  travel between shapes: 8 → 8 mm\n"]
    );
}

#[test]
fn json_is_that_of_solve_with_the_count_before() {
    let folder = Folder::new();
    // The last dot goes over the blue one, which leaves one best order.
    folder.put("dots.svg", DOTS.replace(r#"cx="25""#, r#"cx="20""#));
    let [line, _] = folder.run("$B sort dots.svg -o out.svg --json", 0);
    let plan = json!([
        {"color": "#0000ff", "tasks": ["b:fill"]},
        {"color": "#ff0000", "tasks": ["a:fill", "circle@4:fill"]},
    ]);
    let expected = json!({"version": 1, "pickups": 2, "lower_bound": 2, "optimal": true, "plan": plan, "before": 3, "travel_before_mm": 4.0, "travel_mm": 6.6});
    assert_eq!(serde_json::from_str::<Value>(&line).unwrap(), expected);
}

#[test]
fn the_plan_keeps_out_of_a_piped_drawing() {
    let folder = Folder::new();
    let [drawing, report] = folder.run("$B sort dots.svg --plan", 0);
    assert!(drawing.ends_with("</svg>") && report.contains("2. Put in #"));
    assert!(folder.run("$B sort dots.svg -o out.svg --plan", 0)[0].contains("2. Put in #"));
}

#[test]
fn the_picture_shows_each_drawing() {
    let folder = Folder::new();
    folder.run(
        "cp dots.svg more.svg; $B sort dots.svg more.svg --out-dir out --picture steps.svg",
        0,
    );
    assert!(folder.get("steps.svg").contains("more.svg: 2 → 1 pen change"));
}

#[test]
fn flags_reach_the_sort() {
    let folder = Folder::new();
    folder.put("lined.svg", DOTS.replace("<svg ", "<svg id='all' stroke='black' "));
    for (flags, report) in [
        ("", "5 → 2 pen changes, the fewest possible\n  split 2 shapes"),
        ("", "for a plotter, use --layers"),
        ("--no-split", "5 → 5 "),
        ("--layers", "0 → 0 "),
        ("--clearance 0.1mm", "5 → 2 "),
        ("--clearance 0.1in", "5 → 5 "),
        ("--keep all", "5 → 5 "),
        ("--time-limit 1s --threads 1 --memory-limit 1GB", "5 → 2 "),
    ] {
        let [_, found] = folder.run(&format!("$B sort lined.svg {flags}"), 0);
        assert!(found.contains(report), "{flags}: {found}");
    }
}

#[test]
fn one_bad_file_does_not_stop_the_others() {
    let folder = Folder::new();
    folder.put("bad.svg", "<svg");
    let [_, report] = folder.run("$B sort bad.svg dots.svg --out-dir new/sorted", 2);
    assert!(report.contains("error: bad.svg: line 1") && report.contains("dots.svg: 2 → 1"));
    assert_eq!(folder.run("ls -A new/sorted", 0)[0], "dots.svg\n");
}

#[test]
fn a_failure_leaves_the_output_untouched() {
    let folder = Folder::new();
    folder.put("broken.svg", DOTS.replace(r#"fill="blue"/>"#, "fill=blue/>"));
    folder.put("out.svg", "mine");
    for (arguments, words) in [
        ("broken.svg -o out.svg", "broken.svg: line 3: broken XML"),
        ("absent.svg -o out.svg", "absent.svg: cannot read it"),
        ("dots.svg -o out.svg --keep x", r#"cannot keep "x""#),
        ("dots.svg -o out.svg --clearance 2", "like 0.5mm"),
        ("dots.svg dots.svg -o out.svg", "--out-dir"),
        ("dots.svg ./dots.svg --out-dir .", "the same file"),
        ("dots.svg -o out.svg --picture out.svg", "would overwrite"),
        ("dots.svg -o out.png", "out.png: -o writes SVG; for a picture of the plan, use --picture"),
        ("dots.svg -o out.PDF", "use --picture"),
        ("dots.svg --json", "--json needs -o"),
        ("dots.svg -o absent/out.svg", "cannot write it"),
    ] {
        let [out, error] = folder.run(&format!("$B sort {arguments}"), 2);
        assert!(out.is_empty() && error.contains(words), "{arguments}: {error}");
        assert_eq!(folder.get("out.svg"), "mine");
    }
}

#[test]
fn links_are_never_opened() {
    // Opening a pipe that nobody writes to would hang.
    let folder = Folder::new();
    let links = "<image href='pipe' y='20' width='5' height='5'/><use href='pipe#x'/>
        <filter id='f'><feImage href='pipe'/></filter><rect y='40' width='5' height='5' filter='url(#f)'/></svg>";
    folder.put(
        "linked.svg",
        format!("<!DOCTYPE svg SYSTEM 'pipe'>{}", DOTS.replace("</svg>", links)),
    );
    assert!(folder.run("mkfifo pipe; $B sort linked.svg", 0)[1].starts_with("4 → 3"));
}

#[test]
fn with_json_the_explanation_goes_to_standard_error() {
    let folder = Folder::new();
    let [line, report] = folder.run("$B sort dots.svg -o out.svg --json --explain", 0);
    assert_eq!(serde_json::from_str::<Value>(&line).unwrap()["pickups"], 2);
    assert!(report.contains("no plan has fewer than 2 steps"), "{report}");
}

#[test]
fn a_file_of_another_kind_is_named_with_what_is_read() {
    let folder = Folder::new();
    for (name, bytes, kind) in [
        ("set.zip", "PK\x03\x04", "ZIP archive"),
        ("rose.xxx", "\0\0", "XXX embroidery file"),
        ("scan.svg", "%PDF-1.4", "PDF document"),
        ("empty.pes", "", "empty"),
    ] {
        folder.put(name, bytes);
        let output = if name.starts_with("scan") { "out.svg" } else { "out.pes" };
        let [_, error] = folder.run(&format!("$B sort {name} -o {output}"), 2);
        assert!(error.contains(kind) && error.contains("PES, DST, JEF, VP3 and EXP"), "{error}");
    }
}
