//! Text that is no certificate, and certificates that ask for too much.

use brushplan_core::Problem;
use brushplan_proof::{ProofError, check_next};

use crate::{certificate, check_text, fails, problem};

#[test]
fn what_cannot_be_read_is_named_by_its_line() {
    for (text, expected) in [
        ("", "line 1: the certificate ends too soon"),
        ("{}\n", "line 1: a certificate would go on with \"brushplan-proof\""),
        ("brushplan-proof 2\nbound 1\ntiers\n", "line 1: it is of version 2"),
        ("brushplan-proof 1\nbound 1 1\ntiers\n", "line 2: \"bound\" takes one number"),
        ("brushplan-proof 1\nbound -1\ntiers\n", "line 2: a field is no number"),
        ("brushplan-proof 1\nbound 4294967296\ntiers\n", "line 2: a field is no number"),
        ("brushplan-proof 1\nbound 1\ntiers", "line 3: the certificate ends too soon"),
        (
            &certificate(1, "relax; tasks 0; steps 0"),
            "line 5: \"steps\" takes its numbers in pairs",
        ),
    ] {
        let error = check_text(&problem("a", ""), text).unwrap_err();
        assert!(matches!(error, ProofError::Unreadable { .. }), "{error:?}");
        assert!(error.to_string().starts_with(expected), "{error}");
    }
}

#[test]
fn certificates_follow_one_another_with_any_line_ends() {
    let text = certificate(1, "tiers").replace('\n', "\r\n") + &certificate(2, "tiers");
    let (input, lines) = (&mut text.as_bytes(), &mut 0);
    assert_eq!(check_next(&problem("a", ""), input, lines, 1 << 20).unwrap(), 1);
    let error = check_next(&problem("a", ""), input, lines, 1 << 20).unwrap_err();
    assert!(matches!(error, ProofError::Rejected { line: 5, .. }), "{error:?}");
}

#[test]
fn no_graph_is_larger_than_the_problem() {
    fails(&problem("a", ""), 1, "relax; tasks 4000000000", "too many");
    fails(&problem("a", ""), 1, "relax; tasks 0 0", "too many");
}

#[test]
fn a_long_line_or_a_wide_layer_meets_the_memory_limit() {
    let wide = problem(&"ab".repeat(200), "");
    let graph = format!("tasks{}; steps; loose", " 0 1".repeat(200));
    let layer = |states| format!("search 2; table; {graph}; layer{}; end", " 0 0".repeat(states));
    for (states, line) in [(1000, 8), (10_000, 8)] {
        let text = certificate(2, &layer(states));
        let error = check_next(&wide, &mut text.as_bytes(), &mut 0, 200_000).unwrap_err();
        assert!(matches!(error, ProofError::MemoryLimit { line: at } if at == line), "{error:?}");
    }
    let text = format!("brushplan-proof 1{}\n", " ".repeat(200_000));
    let error = check_next(&wide, &mut text.as_bytes(), &mut 0, 200_000).unwrap_err();
    assert!(matches!(error, ProofError::MemoryLimit { line: 1 }), "{error:?}");
}

#[test]
fn the_layers_of_a_table_count_toward_the_memory_limit() {
    let graph = format!("tasks{}; steps; loose", " 0 1".repeat(200));
    let layers = "layer 0 0;".repeat(100);
    let text = certificate(1, &format!("search 1; table; {graph}; {layers} end"));
    let wide = problem(&"ab".repeat(200), "");
    let error = check_next(&wide, &mut text.as_bytes(), &mut 0, 200_000).unwrap_err();
    assert!(matches!(error, ProofError::MemoryLimit { line: 10.. }), "{error:?}");
}

#[test]
fn a_choice_of_colors_is_not_taken_for_one_color() {
    let mut builder = Problem::builder();
    builder.task_in_any_of("a", ["red", "blue"]);
    builder.task("b", "blue");
    let error = check_text(&builder.build().unwrap(), &certificate(2, "tiers")).unwrap_err();
    assert!(matches!(error, ProofError::Unsupported("either-or colors")), "{error:?}");
}
