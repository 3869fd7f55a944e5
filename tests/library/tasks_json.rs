use brushplan::read_json;

use crate::{assert_refused, describe, saved_forms};

#[test]
fn numbers_escapes_and_extra_fields_are_taken() {
    let text = r#"{"name": "job", "tasks": [
        {"strictly_after": ["1"], "after": [2.0], "color": "r\u00e9", "\u0069d": "a\"b"},
        {"id": 1, "color": 7, "after": null, "later": {"afer": [1]}, "water": 1},
        {"id": 2, "color": "7", "after": []},
        {"id": 123456789012345678901, "color": 7.5}
    ], "version": 3}"#;
    for bytes in saved_forms(text) {
        let expected = "a\"b:ré|1:7|2:7|123456789012345678901:7.5|1<<a\"b|2<a\"b";
        assert_eq!(describe(&read_json(&bytes).unwrap()), expected);
    }
}

#[test]
fn each_fault_is_named_with_its_line() {
    for (task, words) in [
        (
            r#"{"id":"b","color":"r","afer":["a"]}"#,
            "\"afer\" would be ignored; did you mean \"after\"?",
        ),
        (r#"{"id":"b","color":"r","depends_on":["a"]}"#, "did you mean \"after\"?"),
        (r#"{"id":"b","color":"r","After":["a"]}"#, "did you mean \"after\"?"),
        (r#"{"id":"b","color":"r","strictlyAfter":["a"]}"#, "did you mean \"strictly_after\"?"),
        (r#"{"id":"b","color":"r","after":["a"],"after":[]}"#, "\"after\" is repeated"),
        (r#"{"id":"b","color":"r","after":"a"}"#, "expected a list of ids"),
        (r#"{"id":"b","color":"r","after":["z"]}"#, "unknown id \"z\""),
        (r#"{"id":"b","color":"r","after":[["a"]]}"#, "an id is a string or a number"),
        (r#"{"id":"b","color":"r","after":["b"]}"#, "cycle"),
        (r#"{"id":"a","color":"r"}"#, "\"a\" is repeated from line 2"),
        (r#"{"id":"b","color":"R"}"#, "\"R\" differs from \"r\""),
        (r#"{"id":"b","colour":"r"}"#, "no key \"color\""),
        (r#"{"color":"r"}"#, "no key \"id\""),
        (r#"{"id":"b" "color":"r"}"#, "not valid at column 11"),
        (r#""b""#, "expected a task"),
    ] {
        let text = format!("{{\"tasks\":[\n{{\"id\":\"a\",\"color\":\"r\"}},\n{task}\n]}}");
        assert_refused(read_json(text.as_bytes()), Some(3), words);
    }
    assert_refused(read_json(b"{\"tasks\":["), Some(1), "ends too soon");
    assert_refused(read_json(b"{\"Tasks\":[]}"), Some(1), "no key \"tasks\"");
    assert_refused(read_json(b"{\"tasks\":[]}\n{\"tasks\":[]}"), Some(2), "trailing");
}

#[test]
fn deep_nesting_needs_no_stack() {
    let nest = "[".repeat(1_000_000) + &"]".repeat(1_000_000);
    let text = format!(r#"{{"tasks":[{{"id":"a","color":"r","notes":{nest}}}]}}"#);
    assert_eq!(describe(&read_json(text.as_bytes()).unwrap()), "a:r");
    assert_refused(
        read_json(format!(r#"{{"tasks":{nest}}}"#).as_bytes()),
        Some(1),
        "expected a task",
    );
}
