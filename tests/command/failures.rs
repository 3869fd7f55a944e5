//! Exit statuses are released, and pinned here.

use crate::Shell;

#[test]
fn a_rejected_plan_is_status_1() {
    let shell = Shell::new();
    shell.write("a.csv", "id,color,after\na,r,\nb,r,a");
    shell.write("plan.json", r#"{"plan":[{"color":"r","tasks":["b","a"]}]}"#);
    shell.fails(
        "brushplan check a.csv plan.json",
        1,
        "plan.json: step 1 runs task \"b\" before \"a\"",
    );
    shell.fails(
        "brushplan check examples/tehran-1999.in plan.json",
        1,
        "each problem needs one plan",
    );
}

#[test]
fn bad_input_or_usage_is_status_2_and_prints_no_answer() {
    let shell = Shell::new();
    shell.write("late.in", "2\n1\n0 0 1 1 1\n1\n0 0 1 x 1\n");
    shell.write("drawing.txt", "<?xml version=\"1.0\"?>\n<svg width=\"1\"/>");
    shell.write("a.svg", "");
    shell.write("book.xlsx", b"PK\x03\x04\0\0");
    for (arguments, words) in [
        ("solve late.in", "late.in: line 5: \"x\""),
        ("late.in", "brushplan solve FILE"),
        ("a.svg", "brushplan sort FILE"),
        ("solve missing.in", "missing.in: cannot read it"),
        ("solve examples", "examples: cannot read it"),
        ("solve drawing.txt", "brushplan sort"),
        ("solve book.xlsx", "CSV UTF-8"),
        ("solve < examples/bracket.json", "--from json"),
        ("solve < examples/paint-shop.csv", "--from csv"),
        ("solve --time-limit soon", "like 500ms"),
        ("solve --memory-limit lots", "like 500MB"),
        ("solve --plan --json", "cannot be used with"),
        ("solve --picture a.pdf", ".svg, .png or .html"),
        ("solve --picture missing/a.svg", "no folder missing"),
        ("solve a.svg --picture ./a.svg", "would overwrite it"),
        ("check examples/paint-shop.csv examples/tehran-1999.out", "as JSON or CSV"),
        ("check - -", "only one"),
        ("generate board --rectangles 0 --colors 1", "--rectangles"),
    ] {
        shell.fails(&format!("brushplan {arguments}"), 2, words);
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let shell = Shell::new();
    shell.out("brushplan generate board --rectangles 9 --colors 9 --count 2000 > many.in");
    for command in
        ["solve many.in --json", "generate board --rectangles 9 --colors 9 --count 99999"]
    {
        assert_eq!(
            shell.out(&format!("(brushplan {command}; echo $? > status) | true; cat status")),
            "0\n"
        );
    }
}

#[test]
fn a_failed_write_leaves_the_old_file_and_no_other() {
    let shell = Shell::new();
    shell.write("a.html", "old");
    let script = "trap '' XFSZ; ulimit -f 1; brushplan solve examples/tehran-1999.in --picture a.html > /dev/null";
    shell.fails(script, 2, "a.html: cannot write it");
    assert_eq!(shell.out("cat a.html; ls -A"), "olda.html\nexamples\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    Shell::new().fails("brushplan solve examples/tehran-1999.in > /dev/full", 2, "standard output");
}

#[cfg(target_os = "linux")]
#[test]
fn input_past_the_limits_is_refused_under_a_cap_on_memory_and_time() {
    let shell = Shell::new();
    let capped =
        |megabytes: u32, script: &str| format!("ulimit -v {megabytes}000; ulimit -t 20; {script}");
    shell.fails(
        &capped(200, "truncate -s 10G big.in; brushplan solve big.in"),
        2,
        "limit of 512 MiB",
    );
    shell.fails(&capped(200, "echo 1 4000000000 0 0 1 1 1 | brushplan solve"), 2, "ends after 1");
    shell.fails(&capped(1500, "yes | brushplan solve"), 2, "limit of 512 MiB");
    let board = "(echo 1; echo 10000001; yes 0 0 1 1 1 | head -n 10000001) | brushplan solve";
    shell.fails(&capped(1500, board), 2, "at most 10000000 rectangles");
}

#[test]
fn no_color_is_honoured() {
    let shell = Shell::new();
    for arguments in ["solve missing.in", "--nonsense"] {
        assert!(
            shell.run(&format!("CLICOLOR_FORCE=1 brushplan {arguments}")).err.contains('\u{1b}')
        );
        assert!(
            !shell
                .run(&format!("CLICOLOR_FORCE=1 NO_COLOR=1 brushplan {arguments}"))
                .err
                .contains('\u{1b}')
        );
    }
}

#[test]
fn a_table_that_does_not_fit_in_the_memory_limit_is_refused() {
    let shell = Shell::new();
    let names: Vec<String> = (0..200).map(|color| format!("c{color}")).collect();
    let rows: String = names.iter().map(|name| format!("{name}{}\n", ",1".repeat(200))).collect();
    shell.write("table.csv", format!("from,{}\n{rows}", names.join(",")));
    shell.write("jobs.csv", "id,color,after\na,c0,\nb,c1,a\n");
    let solve = "brushplan solve jobs.csv --costs table.csv";
    shell.fails(&format!("{solve} --memory-limit 1MB"), 2, "--memory-limit");
    assert_eq!(shell.run(solve).status, 0);
}

#[test]
fn short_help_has_the_first_flags_and_hoop_lists_none_that_it_refuses() {
    let shell = Shell::new();
    let [short, long] = ["-h", "--help"].map(|flag| shell.out(&format!("brushplan sort {flag}")));
    assert!(short.contains("--output") && !short.contains("--memory-limit"), "{short}");
    assert!(long.contains("--memory-limit") && long.contains("--layers"), "{long}");
    let hoop = shell.out("brushplan hoop --help");
    assert!(
        hoop.contains("--copies")
            && ["--layers", "--skip", "--out-dir"].iter().all(|flag| !hoop.contains(flag))
    );
}
