//! A DST or EXP file and its color files on the disk, which must never disagree.

use crate::Folder;

/// Three lines of 1,000 stitches, far apart, with `a.edr` beside `a.dst`: red, blue and red.
fn folder() -> Folder {
    let line = [[1, 0], [0xff, 0]].as_flattened().repeat(500);
    let next = b"\x80\x01\0\0\x80\x04\x7f\0\x80\x04\x7f\0";
    let folder = Folder::new();
    folder.put("lines.exp", [&line[..], next, &line, next, &line].concat());
    let flags = "--size 100x100mm --keep 1-3 --thread-list red,blue,red";
    folder.run(&format!("$B hoop lines.exp {flags} -o a.dst && rm lines.exp"), 0);
    folder
}

#[test]
#[cfg(unix)]
fn a_write_that_fails_leaves_the_old_pair() {
    let folder = folder();
    folder.run("mkdir old && cp a.* old", 0);
    let limited = "(trap '' XFSZ; ulimit -f 2; $B sort a.dst -o a.dst)";
    assert!(folder.run(limited, 2)[1].contains("a.dst: cannot write it"));
    folder.run("(trap '' XFSZ; ulimit -f 2; $B sort a.dst -o new.dst)", 2);
    assert_eq!(folder.run("ls -A | grep -v svg", 0)[0], "a.dst\na.edr\nold\n");
    // Without the trap, the signal ends the program in the middle of the write.
    folder.run(
        "(ulimit -c 0; ulimit -f 2; $B sort a.dst -o a.dst); diff a.dst old && diff a.edr old",
        0,
    );
}

#[test]
fn a_pair_that_a_crash_left_half_replaced_is_refused_until_it_is_finished() {
    let folder = folder();
    let [_, error] = folder.run("mv a.edr a.edr.brushplan-new; $B sort a.dst -o b.dst", 2);
    assert!(error.contains("take .brushplan-new off the name of a.edr.brushplan-new"), "{error}");
}

#[test]
fn every_color_file_beside_a_design_follows_its_new_order() {
    let folder = folder();
    folder.put("a.col", "3\r\n0,255,0,0\r\n1,0,0,255\r\n2,255,0,0\r\n");
    folder.run("$B sort a.dst -o a.dst", 0);
    assert!(folder.get("a.col").starts_with("2\r\n"));
    folder.run("$B sort a.dst -o b.dst --thread-list a.col && $B sort a.dst -o c.dst", 0);
    folder.run("$B sort b.dst -o d.dst --thread-list c.edr && cmp a.edr d.edr", 0);
}

#[test]
fn names_are_read_from_the_inf_beside_an_edr_of_the_same_colors() {
    let folder = folder();
    folder.run("$B sort a.dst -o b.dst --thread-list Poppy=red,Sea=blue,Poppy && ls b.edr", 0);
    assert!(folder.run("$B sort b.dst -o c.dst --plan", 0)[0].contains("Poppy"));
    folder.put("b.edr", [1, 1, 1, 0, 2, 2, 2, 0]);
    assert!(folder.run("$B sort b.dst -o d.dst --plan", 0)[0].contains("#010101"));
}

#[test]
fn a_design_with_no_colors_does_not_get_those_of_its_namesake() {
    let script = "cp a.dst b.dst; $B hoop a.dst --size 100x100mm --keep 1-3 -o b.exp";
    let folder = folder();
    let [_, error] = folder.run(script, 2);
    assert!(error.contains("b.edr: it would also be read as the colors of b.dst"), "{error}");
    assert_eq!(folder.run("ls b.*", 0)[0], "b.dst\n");
}

#[test]
#[cfg(unix)]
fn a_thread_list_may_come_through_a_pipe() {
    let script = "echo Fern,Bark,Fern | $B sort a.dst -o b.dst --thread-list /dev/stdin --plan";
    let [plan, _] = folder().run(script, 0);
    assert!(plan.contains("Fern") && plan.lines().count() == 2, "{plan}");
}
