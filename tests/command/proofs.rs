//! `solve --proof` and `check --proof`.

use crate::{HARD, Shell};

const CROSSED: &str = "id,color,after\nsky,blue,\nsun,gold,sky\nsand,gold,\nsea,blue,sand\n";

/// With `a.csv`, its plan in `a.json` and its certificate in `a.proof`.
fn shell() -> Shell {
    let shell = Shell::new();
    shell.write("a.csv", CROSSED);
    shell.out("brushplan solve a.csv --json --proof a.proof > a.json");
    shell
}

#[test]
fn boards_tables_and_words_are_certified_with_the_plans_that_they_get_otherwise() {
    let shell = Shell::new();
    shell.out("brushplan generate board --rectangles 90 --colors 6 --count 20 > many.in");
    shell.out("printf 'RRBGB\\nBRGGR\\nGBBRR\\n' > words; echo 0 > none.in");
    let files = ["examples/tehran-1999.in", "examples/bracket.json", "examples/paint-shop.csv"];
    for file in files.into_iter().chain(["many.in", "none.in", "words --from words"]) {
        let plans = shell.out(&format!("brushplan solve {file} --json --proof p | tee plans"));
        assert_eq!(plans, shell.out(&format!("brushplan solve {file} --json")));
        let verdicts = shell.out(&format!("brushplan check {file} plans --proof p"));
        assert_eq!(verdicts.matches(", the fewest possible\n").count(), plans.lines().count());
        assert!(
            verdicts.ends_with("This confirms validity, count and optimality.\n"),
            "{verdicts}"
        );
    }
}

#[test]
fn a_run_that_ends_at_its_limit_certifies_the_bound_that_it_prints() {
    let shell = Shell::new();
    shell.out(HARD);
    for limit in ["0s", "1s"] {
        let run =
            shell.run(&format!("brushplan solve hard.in --time-limit {limit} --json --proof p"));
        let plan: serde_json::Value = serde_json::from_str(&run.out).unwrap();
        shell.write("plan", &run.out);
        let verdict = shell.out("brushplan check hard.in plan --proof p");
        let bound = format!("not proved optimal; the lower bound is {}\n", plan["lower_bound"]);
        assert!(verdict.contains(&bound) && verdict.contains("does not confirm optimality"));
    }
}

#[test]
fn a_plan_that_claims_nothing_is_measured_against_the_certificate() {
    let shell = shell();
    shell.write("rows.csv", "id\nsky\nsand\nsun\nsea\n");
    let verdict = shell.out("brushplan check a.csv rows.csv --proof a.proof");
    assert!(verdict.starts_with("valid, 2 changeovers, the fewest possible\n"), "{verdict}");
}

#[test]
fn a_certificate_that_does_not_prove_the_plans_bound_is_rejected() {
    let shell = shell();
    shell.write("weak", "brushplan-proof 1\nbound 2\ntiers\n");
    shell.fails("brushplan check a.csv a.json --proof weak", 1, "of 2, but the plan claims 3");
    shell.out("sed 's/\"lower_bound\":3,//' a.json > bare.json; ! cmp -s a.json bare.json");
    shell.fails("brushplan check a.csv bare.json --proof weak", 1, "the plan claims 3");
    shell.write("b.csv", CROSSED.replace("blue,sand", "blue,"));
    shell.fails("brushplan check b.csv a.json --proof a.proof", 1, "does not follow");

    let boards = "examples/tehran-1999.in";
    shell.out(&format!("brushplan solve {boards} --json --proof p > plans"));
    shell.out("sed 's/^bound 8$/bound 9/' p > raised");
    shell.fails(
        &format!("brushplan check {boards} plans --proof raised"),
        1,
        "raised: board 2: line",
    );
}

#[test]
fn a_certificate_that_cannot_be_read_is_an_error() {
    let shell = shell();
    shell.out("head -n 4 a.proof > cut; cat a.proof a.proof > twice");
    for (proof, words) in [
        ("cut", "cut: line 5: the certificate ends too soon"),
        ("twice", "goes on after"),
        ("a.json", "line 1"),
        ("absent", "cannot read it"),
        ("examples", "cannot read it"),
        ("-", "name a file"),
        ("a.proof --memory-limit 280B", "raise --memory-limit"),
    ] {
        shell.fails(&format!("brushplan check a.csv a.json --proof {proof}"), 2, words);
    }
}

#[test]
fn problems_that_have_no_certificate_are_refused() {
    let shell = shell();
    shell.write("either.json", r#"{"tasks":[{"id":"a","color":["red","blue"]}]}"#);
    shell.write("none.json", r#"{"tasks":[{"id":"a","color":"red"},{"id":"b","color":[]}]}"#);
    shell.write("due.csv", "id,color,due\na,red,1\nb,blue,2\n");
    for (arguments, what) in [
        ("a.csv --slots 2", "a machine"),
        ("examples/tehran-1999.in --slots 2 --csv", "a machine"),
        ("either.json", "either-or colors"),
        ("none.json", "a task with no color"),
        ("due.csv --first due", "rows that must come first"),
    ] {
        let words = format!("--proof is not for a problem with {what}");
        shell.fails(&format!("brushplan solve {arguments} --proof new"), 2, &words);
        shell.out("test ! -e new");
    }
    shell.out("brushplan solve a.csv --slots 2 --json > slots.json");
    shell.fails("brushplan check a.csv slots.json --slots 2 --proof a.proof", 2, "a machine");
}

#[test]
fn a_certificate_replaces_no_other_file_of_the_job() {
    let shell = shell();
    shell.out("cp a.csv kept.csv; ln -s a.csv link");
    for arguments in [
        "a.csv --proof a.csv",
        "a.csv --proof link",
        "--from csv --proof a.csv < a.csv",
        "a.csv --proof b.csv -o b.csv",
        "a.csv --proof b.svg --picture ./b.svg",
    ] {
        shell.fails(&format!("brushplan solve {arguments}"), 2, "would overwrite it");
        shell.out("cmp a.csv kept.csv && test ! -e b.csv -a ! -e b.svg");
    }
    shell.fails("brushplan solve a.csv --proof nowhere/p", 2, "there is no folder");
    assert!(
        shell.out("brushplan solve a.csv --proof /dev/stdout").starts_with("brushplan-proof 1\n")
    );
}

#[test]
fn a_run_that_fails_leaves_the_old_certificate_and_nothing_else() {
    let shell = shell();
    shell.out("brushplan generate board --rectangles 90 --colors 6 --count 20 > many.in");
    let before = shell.out("ls -A; cat a.proof");
    let run = shell.run("trap '' XFSZ; ulimit -f 20; brushplan solve many.in --proof a.proof");
    assert!(run.status == 2 && run.err.contains("a.proof: cannot write it"), "{run:?}");
    assert_eq!(shell.out("ls -A; cat a.proof"), before);
}
