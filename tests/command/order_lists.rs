//! An order list, from the user's file to a sheet and back.

use super::Shell;

const JOB: &str = "examples/orders.csv --where Status=Open --costs examples/order-changes.csv";

#[test]
fn a_terminal_shows_the_saving_and_a_pipe_gets_the_bare_count() {
    let shell = Shell::new();
    assert_eq!(shell.run(&format!("brushplan solve {JOB}")).out, "7\n");
    if cfg!(target_os = "linux") {
        let shown = shell.run(&format!("NO_COLOR=1 script -qc 'brushplan solve {JOB}' /dev/null"));
        assert!(shown.out.contains("cost 215 → 70, the least possible"), "{shown:?}");
    }
}

#[test]
fn both_kinds_of_sheet_are_checked_and_solved_again() {
    let shell = Shell::new();
    for sheet in ["plan.xlsx", "plan.csv"] {
        assert_eq!(shell.run(&format!("brushplan solve {JOB} -o {sheet}")).status, 0);
        let checked = shell.run(&format!("brushplan check {JOB} {sheet}"));
        assert!(checked.out.contains("6 changeovers, cost 70"), "{checked:?}");
        let again = format!("brushplan solve {sheet} --costs examples/order-changes.csv --plan");
        assert!(shell.run(&again).out.contains("cost 70 → 70"), "{:?}", shell.run(&again));
    }
}

#[test]
fn a_sheet_keeps_the_separator_and_replaces_no_input() {
    let shell = Shell::new();
    let list = "Order;Color\nA;red\nB;blue\nC;red\n";
    shell.write("list.csv", list);
    shell.run("brushplan solve list.csv -o plan.csv");
    assert!(shell.out("cat plan.csv").starts_with("plan step;Order;Color;"));
    assert_eq!(shell.run("brushplan solve list.csv -o ./list.csv").status, 2);
    assert_eq!(shell.out("cat list.csv"), list);
}
