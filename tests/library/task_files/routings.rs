//! Sheets in which each job's rows are done in order.

use brushplan::ColumnRole;

use super::*;
use crate::{assert_refused, random, saved_forms};

#[test]
fn the_rows_of_a_job_form_a_chain_wherever_they_stand() {
    for text in [
        "Job,Op No,Tool\nA,10,saw\nA,20,drill\nB,10,drill\nA,30,tap\nB,20,saw\n",
        "Week 7;;\n\nTOOL;job;Op. No.\nsaw;A;10\ndrill;A;20\n;;\ndrill;B;10\ntap;A;30\nsaw;B;20\n",
        "Job,Op No,Tool\nA,10,saw\nA,20,drill\nJob,Op No,Tool\nB,10,drill\nA,30,tap\nB,20,saw\n",
    ] {
        for bytes in saved_forms(text) {
            let file = table(&bytes, &by_job());
            assert_eq!(rules(&file), "A/10<A/20 A/20<A/30 B/10<B/20", "{text}");
            assert_eq!(colors(file.problem()), "saw drill drill tap saw");
            assert_warns(&file, &[]);
        }
    }
}

#[test]
fn shuffled_rows_follow_their_step_numbers() {
    for seed in 0..50 {
        let mut below = random(seed);
        let mut rows: Vec<_> = (0..12).map(|row| (row / 4, [5, 20, 100, 1000][row % 4])).collect();
        (1..rows.len()).for_each(|row| rows.swap(row, below(row + 1)));
        let lines: String = rows.iter().map(|(job, step)| format!("\n{job},{step},saw")).collect();
        let text = format!("Job,Seq,Tool{lines}");
        let chain = |job| format!("{job}/100<{job}/1000 {job}/20<{job}/100 {job}/5<{job}/20");
        assert_eq!(
            rules(&table(&text, &by_job().step_column("seq"))),
            [0, 1, 2].map(chain).join(" ")
        );
        assert_eq!(rules(&table(&text, &by_job())), [0, 1, 2].map(chain).join(" "));
    }
}

#[test]
fn step_numbers_may_have_zeros_letters_and_decimals() {
    for [first, second] in [
        ["0090", "0100"],
        ["Op 9", "Op 10"],
        ["10", "10A"],
        ["10a", "10B"],
        ["9,5", "10"],
        ["2.5", "10.0"],
    ] {
        let text = format!("Job;Op;Tool\nA;{second};tap\nA;{first};drill");
        let file = table(&text, &by_job().step_column("Op"));
        assert_eq!(rules(&file), format!("A/{first}<A/{second}"));
        assert_warns(&file, &[]);
        assert_eq!(rules(&table(&text, &by_job())), format!("A/{first}<A/{second}"));
    }
}

#[test]
fn only_what_numbers_the_operations_reorders_them() {
    for (cells, first) in [
        ("Tap 8;Drill 5", "Tap 8"),
        ("M8;saw", "M8"),
        ("Coat 2;Coat 1", "Coat 1"),
        ("20 - tap M8;10 - saw", "10 - saw"),
        ("Op 20: tap;Op 10: saw", "Op 10: saw"),
        ("Operation 20;Operation 10", "Operation 10"),
        ("Op. No 20;Op. No 10", "Op. No 10"),
        ("Drill 8 - deep;Drill 5 - flat", "Drill 8 - deep"),
        ("1.9;1.10", "1.9"),
        ("1.2.10;1.2.9", "1.2.9"),
        ("1.000;900", "900"),
        ("10;", "10"),
    ] {
        let (upper, lower) = cells.split_once(';').unwrap();
        let text = format!("Job;Operation;Tool\nA;{upper};x\nA;{lower};y");
        assert!(rules(&table(&text, &by_job())).starts_with(&format!("A/{first}<")), "{cells}");
    }
    let text = "Job,Sequence,Operation,Tool\nA,0,20,tap\nA,0,10,saw";
    assert_eq!(rules(&table(text, &by_job())), "A/0 (2)<A/0");
}

#[test]
fn numbers_that_leave_the_order_in_doubt_are_refused() {
    for (text, line, words) in [
        ("Job,Op,Tool\nA,20,a\nA,,b\nA,10,c", 3, "is empty"),
        ("Job,Op,Tool\nA,20,a\nA,10,b\nA,rework,c", 4, "not a number"),
        ("Job,Op,Tool\nA,10,a\nA,20,b\n,10,c", 4, "begin again"),
        ("Job,Op,Seq,Tool\nA,20,1,a\nA,10,2,b", 3, "\"Seq\" gives another order"),
        ("Job,Op,Tool\nA,2,a\nA,1.9,b\nA,1.10,c", 3, "only if they are decimals"),
    ] {
        assert_refused(try_read("a.csv", text, &by_job()), Some(line), words);
        assert_eq!(
            table(text, &by_job().step_column("none")).problem().rules().len(),
            text.lines().count() - 2
        );
    }
}

#[test]
fn numbered_operations_are_chained_even_if_nobody_names_the_jobs() {
    let text = "id,Job,Op,Tool,after\na,J1,20,tap,\nb,J1,10,saw,\nc,J2,10,tap,b";
    assert_eq!(rules(&table(text, &plain())), "b<a b<c");
    assert_eq!(rules(&table(text, &plain().after_column("after"))), "b<c");
    let stated = "id,Job,Op,Tool,after\na,J1,10,saw,\nb,J1,20,tap,a\nc,J1,30,tap,a";
    assert_eq!(rules(&table(stated, &plain())), "a<b a<c");
}

#[test]
fn steps_like_1_9_and_1_10_can_be_read_in_two_ways() {
    let text = "Job,Op,Tool\nA,1.9,drill\nA,1.10,tap";
    let file = table(text, &by_job().step_column("Op"));
    assert_eq!(rules(&file), "A/1.10<A/1.9");
    assert_warns(&file, &["\"1.10\" is read as a decimal, which comes before \"1.9\""]);
}

#[test]
fn operation_numbers_are_followed_unless_the_rows_order_is_asked_for() {
    for heading in ["Op No", "Op #", "Operation", "Seq.", "Step", "Oper_Num", "Operation Seq No"] {
        let text = format!("Job,{heading},Tool\nA,20,tap\nA,10,drill");
        let file = table(&text, &by_job());
        assert_eq!(rules(&file), "A/10<A/20");
        assert_warns(&file, &["line 3: in job \"A\""]);
        assert_eq!(file.layout().unwrap().role(1), Some(ColumnRole::Step));
        assert!(file.plan_as_written().is_none());
        assert_eq!(rules(&table(&text, &by_job().step_column("none"))), "A/20<A/10");
    }
    let tie = table("Job,Op,Tool\nA,10,tap\nA,10,drill", &by_job().step_column("Op"));
    assert_eq!(rules(&tie), "A/10<A/10 (2)");
    assert_warns(&tie, &["twice"]);
}

#[test]
fn a_job_that_is_named_once_covers_the_rows_below() {
    let file = table("Job,Tool\nA,saw\n,drill\nB,saw\n\u{3003},tap", &by_job());
    assert_eq!(rules(&file), "A/1<A/2 B/1<B/2");
    assert_warns(&file, &["line 3: rows that name no job"]);
}

#[test]
fn jobs_that_are_spelled_nearly_alike_are_two_only_if_their_numbers_say_so() {
    for [first, second] in [["WO-1", "wo-1"], ["WO-1", "WO 1"], ["0071", "71"], ["71", "71.0"]] {
        let text = format!("Job,Tool\n{first},saw\n{second},drill");
        assert_refused(try_read("a.csv", &text, &by_job()), Some(3), "one job or two");
        let text = format!("Job,Op,Tool\n{first},10,saw\n{second},10,drill");
        assert_warns(&table(&text, &by_job()), &["two jobs"]);
    }
    assert_warns(&table("Job,Tool\n1-12,saw\n11-2,saw\n1.1,saw\n1.10,saw", &by_job()), &[]);
}

#[test]
fn rules_between_jobs_add_to_the_chains() {
    let text = "Job,Op,Tool,after,strictly_after\nA,10,red\nA,20,red,,10\nB,10,blue,A/20";
    assert_eq!(rules(&table(text, &by_job())), "A/10<<A/20 A/10<A/20 A/20<B/10");
}

#[test]
fn a_separator_gives_a_choice_of_tools_only_if_it_is_named() {
    let text = "Job,Tool\nA,T1\nA,T1 | T2\nA,";
    assert_eq!(colors(table(text, &by_job().either("|")).problem()), "T1 T1|T2 -");
    assert_refused(try_read("a.csv", text, &by_job()), Some(3), "use either=\"|\"");
    let file = table(text, &by_job().color_column("Tool"));
    assert_eq!(colors(file.problem()), "T1 T1 | T2 -");
    assert_warns(&file, &["use either=\"|\"", "1 task has no color"]);
}

#[test]
fn the_layout_says_what_each_column_was_taken_for() {
    let file = table(
        "Job,Part,Op,Machine\nA,lid,10,saw",
        &by_job().step_column("op").color_column("machine"),
    );
    let roles = [0, 1, 2, 3].map(|column| file.layout().unwrap().role(column));
    assert_eq!(
        roles,
        [Some(ColumnRole::Job), None, Some(ColumnRole::Step), Some(ColumnRole::Color)]
    );
}

#[test]
fn each_fault_is_named_with_its_line() {
    let steps = by_job().step_column("Op");
    for (text, options, line, words) in [
        ("Job,Op,Tool\nA,10,saw\nA,20,tap", &plain(), 1, "use chain_by=\"Job\""),
        ("Order,Op,Tool\nA,10,saw", &by_job(), 1, "no column \"Job\"; the headings are \"Order\""),
        ("Job,Op,Machine\nA,10,saw", &by_job(), 1, "name it with `color_column`"),
        ("Job,Op,Tool\n,10,saw", &by_job(), 2, "names no job"),
        ("Job,Op,Tool\nA,10,saw\nA,,tap", &steps, 3, "is empty"),
        ("Job,Op,Tool\nA,drill 8 mm,saw", &steps, 2, "not a number"),
        ("Job,Op,Tool\nA,10,saw,tap", &by_job(), 2, "too many cells"),
    ] {
        assert_refused(try_read("a.csv", text, options), Some(line), words);
    }
}
