//! From-to tables: no detours, ways that are allowed, and changes that are forbidden.

use super::Shell;

const TWO_ORDERS: &str = "id,color,after\nbar,nut,\nwafer,plain,bar\n";
const SOLVE: &str = "brushplan solve orders.csv --costs cleaning.csv";

/// From nut, `from_nut` has the cells for plain and for cocoa.
fn bakery(orders: &str, from_nut: &str) -> Shell {
    let shell = Shell::new();
    shell.write("orders.csv", orders);
    shell.write(
        "cleaning.csv",
        format!("from,plain,cocoa,nut\nplain,0,5,5\ncocoa,20,0,5\nnut,{from_nut},0\n"),
    );
    shell
}

#[test]
fn a_color_that_nobody_ordered_is_only_suggested() {
    let shell = bakery(TWO_ORDERS, "180,30");
    let direct = shell.run(&format!("{SOLVE} --plan"));
    let report = direct.out + &direct.err;
    assert!(report.contains("cost 180 → 180, the least possible"), "{report}");
    assert!(report.contains("--via cocoa would lower the cost to 50"), "{report}");
    assert!(shell.out(&format!("{SOLVE} --via cocoa --json")).contains(r#""cost":50,"#));
    assert!(shell.out(&format!("{SOLVE} --via Cocoa --json")).contains(r#""cost":50,"#));
    shell.fails(&format!("{SOLVE} --via cocao"), 2, r#""cocao", a from-to table must have"#);
}

#[test]
fn an_order_is_held_back_to_serve_as_the_way() {
    let shell = bakery(&format!("{TWO_ORDERS}early,cocoa,\nlate,cocoa,wafer\n"), "180,30");
    let steps = shell.out(&format!("{SOLVE} --csv 2>/dev/null"));
    assert_eq!(steps, "step,color,task\n1,nut,bar\n2,cocoa,early\n3,plain,wafer\n4,cocoa,late\n");
}

#[test]
fn a_forbidden_change_is_never_planned_and_check_rejects_it() {
    let shell = bakery(TWO_ORDERS, "X,never");
    shell.fails(SOLVE, 1, r#"no plan exists: a task in "plain" waits for one in "nut""#);

    let shell = bakery(TWO_ORDERS, "x,30");
    shell.fails(SOLVE, 1, "--via cocoa would open a way");
    let check = "brushplan check orders.csv plan.json --costs cleaning.csv";
    let saved = shell.out(&format!("{SOLVE} --via cocoa --json | tee plan.json"));
    assert!(!saved.contains("cost_before"), "{saved}");
    assert!(shell.out(check).contains("cost 50"));
    shell.write(
        "plan.json",
        r#"{"plan":[{"color":"nut","tasks":["bar"]},{"color":"plain","tasks":["wafer"]}]}"#,
    );
    shell.fails(check, 1, r#"step 2 changes from "nut" to "plain", which the table forbids"#);
}

#[test]
fn a_step_of_tasks_with_no_color_keeps_its_color_in_the_rows() {
    let shell = bakery("id,color,strictly_after\nweigh,,\nbar,nut,weigh\n", "180,30");
    shell.write("cleaning.csv", "from,plain,nut\nplain,0,5\nnut,180,7\n");
    shell.out(&format!("{SOLVE} --loaded plain --csv --all-columns > plan.csv 2>/dev/null"));
    let check = "brushplan check orders.csv plan.csv --costs cleaning.csv --loaded plain 2>&1";
    assert!(shell.out(check).contains("cost 5\n"), "{}", shell.out(check));
}
