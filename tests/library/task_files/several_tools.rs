//! A task that needs several tools is refused, since a plan would drop all but one.

use super::*;
use crate::assert_refused;

fn routing(tools: &[&str]) -> String {
    let rows = tools.iter().enumerate().map(|(job, tool)| format!("\n{job},\"{tool}\""));
    format!("Job,Tool{}", rows.collect::<String>())
}

#[test]
fn a_further_column_of_tools_is_refused_unless_the_first_is_named() {
    for further in ["Tool 2", "tool2", "Tool #3", "Tool.1", "2nd tool", "Second Tool", "Tool No 2"]
    {
        let text = format!("Job,Tool,{further}\nA,saw,\nB,saw,tap");
        assert_refused(try_read("a.csv", &text, &by_job()), Some(3), further);
        assert_refused(try_read("a.csv", &text, &by_job()), Some(3), "color_column=\"Tool\"");
        assert_eq!(colors(table(&text, &by_job().color_column("Tool")).problem()), "saw saw");
    }
    let numbered = "Job,Tool 1,Tool 2\nA,saw,tap";
    assert_refused(try_read("a.csv", numbered, &by_job()), Some(1), "color_column=\"Tool 1\"");
    let json = r#"{"tasks":[{"id":"a","color":"red","color2":"blue"}]}"#;
    assert_refused(try_read("a.json", json, &plain()), Some(1), "\"color2\"");
    assert_eq!(
        colors(try_read("a.json", json, &plain().color_column("color")).unwrap().problem()),
        "red"
    );
}

#[test]
fn other_columns_about_the_tool_are_no_second_tool() {
    let text = "Job,Tool,Tool Name,Tool 2 length,Tool Life,Tool 2,Color 2\nA,T1,saw,80,5,-,red\nB,T2,tap,60,5,T2,";
    assert_warns(&table(text, &by_job()), &[]);
}

#[test]
fn a_list_whose_parts_occur_in_other_cells_is_refused_unless_its_column_is_named() {
    for tools in [
        &["T7, T8", "T8, T9"][..],
        &["T7,T8", "T7"],
        &["saw; tap", "Tap"],
        &["saw + tap", "tap + mill"],
        &["saw and tap", "saw"],
        &["saw\ntap", "saw"],
        &["T7/T8", "T8"],
        &["T7 T8", "T8"],
        &["['T7', 'T8']", "['T8']"],
        &["Drill 6,8, Tap M8", "Drill 6,8"],
        &["1,2,3", "3"],
        &["1, 2", "2, 3"],
        &["1,2", "1", "2"],
    ] {
        let text = routing(tools);
        assert_refused(try_read("a.csv", &text, &by_job()), Some(2), "color_column=\"Tool\"");
        let named = table(&text, &by_job().color_column("Tool"));
        assert_eq!(colors(named.problem()), tools.join(" "));
    }
    let choice = routing(&["T1, T2 | T3", "T2"]);
    assert_refused(try_read("a.csv", &choice, &by_job().either("|")), Some(2), "\"T1, T2\"");
}

#[test]
fn a_name_with_a_comma_is_one_tool() {
    for tools in [
        &["Drill 6,8", "Drill 6", "Drill 6,5", "Drill 8,8", "8"][..],
        &["6,8", "6,5", "6"],
        &["Drill, 6 mm", "Drill, 8 mm", "Mill, 6 mm"],
        &["Tap 1/4", "Tap 1/2", "1/4"],
        &["rgb(255, 0, 0)", "rgb(0, 0, 255)"],
        &["light blue", "blue", "light"],
        &["saw, fine", "tap"],
    ] {
        let text = routing(tools);
        let file = table(&text, &by_job());
        assert_eq!(colors(file.problem()), tools.join(" "));
        assert_warns(&file, &[]);
    }
    assert_warns(&table("Job;Color\nA;255,0,0\nB;0,0,255", &by_job()), &[]);
}

#[test]
fn a_formula_that_failed_is_no_tool_and_no_job() {
    for text in ["Job,Tool\nA,#N/A", "Job,Tool\nA,Err:502", "Job,Tool\n#REF!,saw"] {
        assert_refused(try_read("a.csv", text, &by_job()), Some(2), "a formula that failed");
    }
}

#[test]
fn a_ditto_mark_is_no_tool() {
    assert_refused(try_read("a.csv", "Job,Tool\nA,saw\nB,\u{3003}", &by_job()), Some(3), "ditto");
}

#[test]
fn a_second_tool_is_found_however_far_down_it_stands() {
    let text = format!("Job,Tool,Tool 2\n{}A,saw,tap", "A,saw,-\n".repeat(2000));
    assert_refused(try_read("a.csv", &text, &by_job()), Some(2002), "Tool 2");
    let task = |id, second| format!(r#"{{"id":{id},"color":"red","color2":"{second}"}}"#);
    let tasks = Vec::from_iter((0..2000).map(|id| task(id, "-"))).join(",");
    let json = format!(r#"{{"tasks":[{tasks},{}]}}"#, task(2000, "blue"));
    assert_refused(try_read("a.json", &json, &plain()), Some(1), "\"color2\"");
}

#[test]
fn a_long_list_of_numbers_is_judged_in_one_pass() {
    let numbers = Vec::from_iter((0..50_000).map(|number| number.to_string())).join(",");
    assert_refused(
        try_read("a.csv", &routing(&[&numbers, "7"]), &by_job()),
        Some(2),
        "like a list",
    );
}
