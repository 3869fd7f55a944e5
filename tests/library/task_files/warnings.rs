//! No rule is dropped unseen, and harmless columns stay quiet.

use super::*;
use crate::assert_refused;

/// Three tasks, of which the last has `cell` under `heading`.
fn with_column(heading: &str, cell: &str) -> String {
    format!("id,color,after,qty,{heading}\nprime,gray,,1,\ncoat,red,prime,1,\nbadge,red,,1,{cell}")
}

/// The same in JSON, with `inner` among the last task's keys and `outer` beside the tasks.
fn with_keys(inner: &str, outer: &str) -> String {
    format!(
        r#"{{"tasks":[{{"id":"prime","color":"gray"}},{{"id":"coat","color":"red","after":["prime"]}},
        {{"id":"badge","color":"red"{inner}}}]{outer}}}"#
    )
}

fn json(text: &str) -> TaskFile<'_> {
    try_read("a.json", text, &plain()).unwrap()
}

#[test]
fn a_column_whose_meaning_is_plain_is_read() {
    for (heading, expected) in [
        ("After 2", "coat<badge prime<coat"),
        ("after.1", "coat<badge prime<coat"),
        ("Predecessors 2", "coat<badge prime<coat"),
        ("Depends on", "coat<badge prime<coat"),
        ("Blocked by", "coat<badge prime<coat"),
        ("strictly_after_2", "coat<<badge prime<coat"),
        ("Successors", "badge<coat prime<coat"),
        ("before", "badge<coat prime<coat"),
    ] {
        let text = with_column(heading, "coat");
        let file = table(&text, &plain());
        assert_eq!(rules(&file), expected, "{heading}");
        assert_warns(&file, &[&format!("line 4: the column \"{heading}\" is read as rules")]);
    }
}

#[test]
fn a_column_that_may_hold_rules_is_named() {
    for (heading, cell) in [
        ("Requires", "coat"),
        ("Gate", "prime; coat"),
        ("Gate", "prime coat"),
        ("Gate", "prime|coat"),
        ("Gate", "\"['prime', 'coat']\""),
        ("Gate", "COAT"),
        ("Wait for", "prime and coat"),
        ("Previous Op", "20"),
        ("Vorgänger", "20"),
        ("deps", "sand"),
    ] {
        let text = with_column(heading, cell);
        let file = table(&text, &plain());
        assert_eq!(rules(&file), "prime<coat");
        assert_warns(&file, &[heading]);
    }
}

#[test]
fn a_list_of_small_ids_is_no_quantity() {
    for (cell, is_named) in [("1, 2", true), ("1;2", true), ("1,2", false), ("2", false)] {
        let text = format!("id,color,after,Gate\n1,r\n2,r\n3,r,,\"{cell}\"");
        assert_eq!(table(&text, &plain()).warnings().len(), usize::from(is_named), "{cell}");
    }
}

#[test]
fn rules_that_name_tasks_by_another_column_are_named() {
    let text = "id,name,color,after,Needs\n1,Prime,gray,,\n2,Coat,red,,Prime";
    assert_warns(&table(text, &plain()), &["\"Needs\" is not read"]);
}

#[test]
fn a_fault_in_further_rules_is_refused_rather_than_dropping_them() {
    for (text, words) in [
        ("id,color,after,After 2\na,r,,\nb,r,,z", "unknown id \"z\""),
        ("id,color,after,deps\na,r,,\nb,r,,a; z", "\"z\" is not the id of a task"),
        ("id,color,after,Blocked by\nsaw,r,,\nb,r,,Saw", "did you mean \"saw\""),
        ("id,color,after,deps\na,r,b,\nb,r,,a", "form a cycle"),
    ] {
        assert_refused(try_read("a.csv", text, &plain()), Some(3), words);
    }
}

#[test]
fn a_column_that_only_turns_the_stated_rules_round_is_named_and_left_out() {
    let file = table("id,color,after,before\na,r,,\nb,r,a,a", &plain());
    assert_eq!(rules(&file), "a<b");
    assert_warns(&file, &["\"before\" looks like rules but is not read"]);
}

#[test]
fn harmless_columns_stay_quiet() {
    let text = "\
id,color,after,Qty,Priority,Minutes,Next service,Notes,Level,Successors,Link,Size
1,gray,,2,3,1,2031-01-04,check 2 holes,3,2,https://example.com/1,2 3
2,red,1,1,1,3,2031-02-04,,1,,https://example.com/2,1/3
3,red,,2,2,2,,as before,2,,,";
    assert_warns(&table(text, &plain()), &[]);
    let text = with_column("Notes", "a thin coat will do");
    assert_warns(&table(&text, &plain()), &[]);
    let text =
        with_keys(r#","qty":2,"tags":["urgent"],"done":false"#, r#","name":"coat","rules":[]"#);
    assert_warns(&json(&text), &[]);
}

#[test]
fn a_cell_with_two_readings_is_named() {
    let file = table("id;color;after\n1;r;\n2;r;\n1,2;g;\n3;b;1,2", &plain());
    assert_eq!(rules(&file), "1<3 2<3");
    assert_warns(&file, &["line 5: \"1,2\" is read as a list"]);
}

#[test]
fn a_key_whose_meaning_is_plain_is_read() {
    for (key, expected) in [("deps", "coat<badge prime<coat"), ("before", "badge<coat prime<coat")]
    {
        let text = with_keys(&format!(r#","{key}":["coat"]"#), "");
        assert_eq!(rules(&json(&text)), expected);
        assert_warns(&json(&text), &["is read as rules"]);
    }
}

#[test]
fn a_key_that_may_hold_rules_is_named() {
    for (inner, outer, key) in [
        (r#","needs":["coat"]"#, "", "needs"),
        (r#","gate":"coat""#, "", "gate"),
        (r#","meta":{"after":["coat"]}"#, "", "meta"),
        (r#","subtasks":[{"id":"x","color":"red"}]"#, "", "subtasks"),
        (r#","outline_level":2"#, "", "outline_level"),
        ("", r#","edges":[[1,2]]"#, "edges"),
        ("", r#","graph":{"badge":["coat"]}"#, "graph"),
        ("", r#","order":"coat -> badge""#, "order"),
        ("", r#","dependencies":"see the drawing""#, "dependencies"),
    ] {
        let text = with_keys(inner, outer);
        assert_eq!(rules(&json(&text)), "prime<coat");
        assert_warns(&json(&text), &[&format!("\"{key}\" is not read")]);
    }
}

#[test]
fn json_has_choices_of_color_and_tasks_with_none() {
    let file = json(
        r#"{"tasks":[{"id":1,"color":["T1",2]},{"id":2,"color":null},{"id":3,"color":null}]}"#,
    );
    assert_eq!(colors(file.problem()), "T1|2 - -");
    assert_warns(&file, &["2 tasks have no color"]);
}

#[test]
fn a_list_of_records_is_a_table() {
    let text = r#"[{"Job":7,"Tool":["saw","mill"]},{"Job":7.0,"Tool":"tap"}]"#;
    let file = try_read("a.json", text, &by_job()).unwrap();
    assert_eq!((&rules(&file)[..], &colors(file.problem())[..]), ("7/1<7/2", "saw|mill tap"));
}

#[test]
fn many_warnings_are_counted() {
    let headings: String = (0..40).map(|number| format!(",gate {number}")).collect();
    let text = format!("id,color,after{headings}\nprime,r\ncoat,r,{}", ",prime".repeat(40));
    let file = table(&text, &plain());
    assert_eq!(file.warnings().last().unwrap().to_string(), "10 more warnings are not shown");
}

#[test]
fn a_color_as_three_channels_is_not_taken_for_a_choice() {
    let tasks = |color: &str| format!(r#"{{"tasks":[{{"id":"a","color":{color}}}]}}"#);
    let red = tasks("[255,0,0]");
    assert_refused(try_read("a.json", &red, &plain()), Some(1), "for red, green and blue");
    assert_warns(&json(&tasks("[1,2,3]")), &[]);
}
