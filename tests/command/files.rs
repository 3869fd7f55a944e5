//! No input, read-only file or log is replaced by accident, and no name steers a terminal.

use crate::Shell;

const DOTS: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10">
<circle cx="5" cy="5" r="4" fill="red"/><circle cx="15" cy="5" r="4" fill="blue"/>
<circle id="last" cx="25" cy="5" r="4" fill="red"/></svg>"#;

/// With `a.svg`, which sorting changes, and a copy of it in `kept.svg`.
fn shell() -> Shell {
    let shell = Shell::new();
    shell.write("a.svg", DOTS);
    shell.write("kept.svg", DOTS);
    shell
}

#[test]
fn no_output_takes_the_place_of_an_input_under_any_name() {
    let shell = shell();
    shell.out("ln -s a.svg soft.svg; ln a.svg hard.svg; mkdir out; ln -s ../a.svg out/kept.svg");
    for arguments in [
        "sort -o b.svg --picture a.svg < a.svg",
        "sort /dev/stdin -o b.svg --picture a.svg < a.svg",
        "sort a.svg -o b.svg --picture soft.svg",
        "sort soft.svg -o b.svg --picture hard.svg",
        "sort a.svg -o b.svg --picture out/../b.svg",
        "sort kept.svg a.svg --out-dir out",
        "solve --picture a.svg < a.svg",
    ] {
        shell.fails(&format!("brushplan {arguments}"), 2, "would overwrite it");
        shell.out("cmp a.svg kept.svg && test ! -e b.svg");
    }
}

#[test]
fn a_file_may_be_sorted_onto_itself_and_links_stay_links() {
    let shell = shell();
    shell.out("ln -s a.svg link.svg; ln -s later.svg dangling.svg; cp a.svg b.svg");
    for arguments in ["a.svg -o link.svg", "-o b.svg < b.svg", "kept.svg -o dangling.svg"] {
        assert_eq!(shell.run(&format!("brushplan sort {arguments}")).status, 0, "{arguments}");
    }
    shell.out("test -L link.svg -a -L dangling.svg && cmp a.svg b.svg && cmp a.svg later.svg");
    shell.out("! cmp -s a.svg kept.svg");
}

#[test]
fn a_read_only_file_is_refused() {
    let shell = shell();
    shell.out("mkdir out; cp a.svg out; cp a.svg b.svg; chmod a-w a.svg out/a.svg");
    for arguments in
        ["a.svg -o a.svg", "b.svg -o a.svg", "a.svg --out-dir out", "b.svg --picture a.svg"]
    {
        shell.fails(&format!("brushplan sort {arguments}"), 2, "it is read-only");
        shell.out("cmp a.svg kept.svg && cmp out/a.svg kept.svg");
    }
}

#[test]
fn a_log_that_the_shell_has_opened_is_added_to() {
    let shell = shell();
    let sorted = shell.run("brushplan sort a.svg").out;
    for output in ["/dev/stdout >> log", "/dev/fd/3 3>> log", "log >> log", "/dev/stderr 2>> log"] {
        let log = shell.run(&format!("echo old > log; brushplan sort a.svg -o {output}; cat log"));
        assert!(log.out.starts_with(&format!("old\n{sorted}")), "{output}: {log:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_replaced_file_keeps_its_owner_and_its_mode() {
    let shell = shell();
    // Only root can give the file away. For anyone else this checks the mode.
    let before = shell.run("chown 4321:4322 a.svg; chmod 6750 a.svg; stat -c '%u %g %a' a.svg").out;
    assert!(before.ends_with(" 6750\n"));
    assert_eq!(shell.run("brushplan sort a.svg -o a.svg && stat -c '%u %g %a' a.svg").out, before);
}

#[test]
fn a_name_that_promises_another_format_or_a_folder_is_refused() {
    let shell = shell();
    for (output, words) in [
        ("out.pes", "end the name in .svg"),
        ("out.DST", "end the name in .svg"),
        ("out.hpgl", "end the name in .svg"),
        ("out.json", "end the name in .svg"),
        ("out.webp", "use --picture"),
        ("out/", "names a folder"),
        ("out.svg/", "names a folder"),
        ("out/.", "names a folder"),
        ("examples", "names a folder"),
        ("out/a.svg", "there is no folder out"),
    ] {
        shell.fails(&format!("brushplan sort a.svg -o {output}"), 2, words);
        assert_eq!(shell.out("ls -A"), "a.svg\nexamples\nkept.svg\n");
    }
    assert_eq!(shell.run("brushplan sort a.svg -o out.tmp").status, 0);
}

#[test]
fn a_batch_with_a_bad_file_still_gets_its_picture() {
    let shell = shell();
    let run = shell.run("brushplan sort absent.svg a.svg --out-dir out --picture steps.svg");
    assert!(run.status == 2 && run.err.contains("1 of 2 files were not sorted"), "{run:?}");
    assert!(shell.out("cat steps.svg").contains("a.svg: 2 → 1"));
}

#[cfg(target_os = "linux")]
#[test]
fn control_characters_reach_a_terminal_as_text() {
    let shell = shell();
    shell.write("\u{1b}]0;x\u{7}.svg", DOTS.replace("last", "\u{9b}2J"));
    shell.write("a.csv", "id,color,after\n\u{1b}[2J,\u{9b}2Jred,\n");
    for arguments in [
        "sort ?]0*.svg a.svg --out-dir out --plan",
        "sort ?]0*.svg",
        "solve ?]0*.svg",
        "sort a.svg -o ?]0*.svg --picture ?]0*.svg",
        "solve a.csv --csv",
        "solve a.csv --json",
        "solve a.csv --plan --explain",
    ] {
        let shown =
            shell.run(&format!("NO_COLOR=1 script -qc 'brushplan {arguments}' /dev/null")).out;
        let steers = |c: char| c.is_control() && !"\r\n".contains(c);
        assert!(shown.contains("\\u{") && !shown.contains(steers), "{arguments}: {shown:?}");
    }
    let refusal = shell.run("CLICOLOR_FORCE=1 brushplan solve --threads ?]0*.svg").err;
    assert!(refusal.contains("--threads") && !refusal.contains(['\u{1b}', '\u{7}']), "{refusal:?}");
    assert!(shell.out("brushplan solve a.csv --csv").contains("\u{1b}[2J"), "a pipe gets the data");
}
