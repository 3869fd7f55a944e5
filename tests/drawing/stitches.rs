//! Stitch files and hoops through the command: their sidecars, and what is left on a failure.

use crate::Folder;

/// Three stitches 10 mm apart, with a stop between them.
const DOTS: &[u8] = b"\x64\0\x80\x01\0\0\x64\0\x80\x01\0\0\x64\0";
const RED_BLUE_RED: &str = "3\r\n0,255,0,0\r\n1,0,0,255\r\n2,255,0,0\r\n";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.put("dots.EXP", DOTS);
    folder.put("dots.COL", RED_BLUE_RED);
    folder
}

#[test]
fn a_sidecar_of_the_same_kind_follows_the_output() {
    let folder = folder();
    let [_, report] = folder.run("$B sort dots.EXP -o new.exp", 0);
    assert!(
        report.starts_with("2 → 1 thread change") && folder.get("new.col").starts_with("2\r\n")
    );
    folder.run("$B sort new.exp -o same.exp && cmp new.exp same.exp && cmp new.col same.col", 0);
    folder.run("$B sort dots.EXP -o dots.EXP && cmp dots.EXP new.exp && cmp dots.COL new.col", 0);
}

#[test]
fn a_file_with_no_colors_needs_a_list() {
    let folder = folder();
    let [_, error] = folder.run("rm dots.COL; $B sort dots.EXP -o new.exp", 2);
    assert!(error.contains("--thread-list"), "{error}");
    folder.put("threads.txt", "Poppy\nSky\npoppy\n");
    let [plan, _] = folder.run("$B sort dots.EXP -o new.exp --thread-list threads.txt --plan", 0);
    assert!(plan.contains("Poppy") && plan.lines().count() == 2, "{plan}");
    let [_, report] = folder.run("$B sort dots.EXP --thread-list threads.txt > piped.exp", 0);
    assert!(report.contains("no color file is written"), "{report}");
}

#[test]
fn no_file_is_left_with_the_colors_of_another() {
    let folder = folder();
    folder.run("$B hoop dots.EXP --size 100x100mm --keep 1-3 -o hoop.dst", 0);
    let [_, error] = folder.run("$B hoop dots.EXP --size 100x100mm -o hoop.exp", 2);
    assert!(error.contains("also holds the colors of hoop.dst"), "{error}");
    assert_eq!(folder.get("hoop.col"), RED_BLUE_RED);

    folder.put("new.edr", [0; 4]);
    let [_, error] = folder.run("$B sort dots.EXP -o new.exp", 2);
    assert!(error.contains("would be read in place of the new .col"), "{error}");
    folder.run("test ! -e hoop.exp && test ! -e new.exp && test ! -e new.col", 0);
}

#[test]
fn a_damaged_file_writes_nothing_and_ends_no_batch() {
    let folder = folder();
    folder.run("$B hoop dots.EXP --size 4x4in -o whole.pes && head -c 700 whole.pes > cut.pes", 0);
    let [_, errors] = folder.run("$B sort cut.pes whole.pes dots.svg --out-dir out", 2);
    assert!(errors.contains("cut.pes: the file is cut short"), "{errors}");
    assert_eq!(folder.run("ls out", 0)[0], "dots.svg\nwhole.pes\n");
    assert!(folder.run("$B solve whole.pes", 2)[1].contains("use `brushplan sort`"));
}

#[test]
fn a_hoop_takes_its_size_and_copies_as_people_write_them() {
    let folder = folder();
    let hoop = |flags: &str, status| folder.run(&format!("$B hoop {flags} -o hoop.vp3"), status);
    for size in ["130x180mm", "5x7in", "'5\" X 7\"'", "13cmx18cm", "130x180", "5inx7in"] {
        let [_, report] = hoop(&format!("dots.EXP dots.EXP --copies 2,1 --size {size}"), 0);
        assert!(report.contains("3 designs in a hoop of 130 × 180 mm"), "{size}: {report}");
    }
    assert!(hoop("dots.EXP --size 5x7", 2)[1].contains("with a unit"));
    assert!(hoop("dots.EXP --size 50x4mm --copies 3", 2)[1].contains("2 copies would fit"));
}

#[test]
fn the_plan_of_a_hoop_gives_needles_and_the_stops_for_fabric() {
    let folder = folder();
    folder.put("badge.pes", include_bytes!("../../examples/badge.pes"));
    let script = "$B hoop badge.pes --size 130x180mm --copies 4 --slots 6 --plan -o hoop.pes";
    let [plan, report] = folder.run(script, 0);
    assert!(
        report.starts_with("15 → 3 thread changes, 2 → 2 needle loads, the fewest possible"),
        "{report}"
    );
    assert!(report.contains("is written as") && !report.contains("warning"), "{report}");
    let steps: Vec<_> = plan.split(". ").skip(1).collect();
    assert!(steps.iter().all(|step| step.contains("on needle") && step.contains(" and sew copy")));
    let stops = steps.iter().map(|step| step.contains("then stop for fabric"));
    assert!(stops.eq([true, true, false, false]), "{plan}");
}
