use std::fmt::Write;

use brushplan::{Options, generate_boards, solve};

use crate::{HARD, Shell};

#[test]
fn the_judges_boards_give_the_judges_answers() {
    let shell = Shell::new();
    let answers = shell.out("cat examples/tehran-1999.out");
    for file in
        ["examples/tehran-1999.in", "< examples/tehran-1999.in", "- < examples/tehran-1999.in"]
    {
        assert_eq!(shell.out(&format!("brushplan solve {file}")), answers);
    }
}

#[test]
fn the_kind_follows_the_extension_or_the_flag() {
    let shell = Shell::new();
    for (name, text) in [
        ("A.CSV", "id,color,after\na,r,"),
        ("a.tsv", "id\tcolor\tafter\na\tr"),
        ("a.Json", r#"{"tasks":[{"id":1,"color":1}]}"#),
    ] {
        shell.write(name, text);
        assert_eq!(shell.out(&format!("brushplan solve {name}")), "1\n");
    }
    assert_eq!(shell.out("mv A.CSV b.json && brushplan solve b.json --from csv"), "1\n");
}

/// The fields are released, so new ones may only follow these.
#[test]
fn the_json_fields_are_pinned() {
    let out = Shell::new().out("echo 2 1 0 2 1 9 0 0 1 1 7 | brushplan solve --json");
    let fields = r#"{"version":1,"pickups":2,"lower_bound":2,"optimal":true,"plan":[{"color":"7","tasks":["2"]},{"color":"9","tasks":["1"]}]}"#;
    assert_eq!(out, format!("{fields}\n"));
}

#[test]
fn many_boards_are_answered_in_order_at_any_thread_count() {
    let shell = Shell::new();
    let small = |seed| generate_boards(12, 4, seed).take(700);
    let boards: Vec<_> =
        small(1).chain(generate_boards(200, 6, 1).take(3)).chain(small(2)).collect();
    let (mut text, mut counts) = (format!("{}\n", boards.len()), String::new());
    for board in &boards {
        write!(text, "{board}").unwrap();
        writeln!(counts, "{}", solve(&board.problem(), &Options::new()).plan().len()).unwrap();
    }
    shell.write("many.in", text);
    assert_eq!(shell.out("brushplan solve many.in"), counts);
    let plans = shell.out("brushplan solve many.in --json | tee plans.json");
    assert_eq!(shell.out("brushplan solve many.in --json --threads 1"), plans);
    assert!(
        shell
            .out("brushplan check many.in plans.json")
            .ends_with("It does not confirm optimality.\n")
    );
}

#[test]
fn a_limit_gives_a_valid_plan_and_says_that_it_is_not_proved() {
    let shell = Shell::new();
    shell.out(HARD);
    for limits in ["--time-limit 0s", "--time-limit 50ms --memory-limit 1MB --threads 2"] {
        let run = shell
            .run(&format!("brushplan solve hard.in --json {limits} > plan.json && cat plan.json"));
        assert!(run.status == 0 && run.out.contains(r#""optimal":false"#), "{run:?}");
        assert!(run.err.contains("not proved optimal; the lower bound is"), "{run:?}");
        shell.out("brushplan check hard.in plan.json");
    }
}

#[test]
fn no_cell_of_the_table_is_a_formula() {
    let shell = Shell::new();
    let ids = ["=1+1", " @x", "-2", "a;=b", "\tc", "say \"é\", ok"];
    let task = |(place, id): (usize, &&str)| serde_json::json!({"id": id, "color": "+r", "after": ids[..place]});
    shell.write(
        "a.json",
        serde_json::json!({"tasks": ids.iter().enumerate().map(task).collect::<Vec<_>>()})
            .to_string(),
    );
    let cells = ["'=1+1", "' @x", "'-2", "\"a;'=b\"", "\"'\tc\"", "\"say \"\"é\"\", ok\""];
    let rows = cells.map(|cell| format!("1,'+r,{cell}\n")).concat();
    assert_eq!(
        shell.out("brushplan solve a.json --csv"),
        format!("\u{feff}step,color,task\n{rows}")
    );
    assert!(
        shell
            .out("brushplan solve examples/tehran-1999.in --csv")
            .starts_with("board,step,color,task\n1,1,2,2\n")
    );
}

#[test]
fn an_explanation_keeps_out_of_json() {
    let shell = Shell::new();
    let run = shell.run("brushplan solve examples/paint-shop.csv --json --explain");
    assert!(run.out.lines().count() == 1 && run.err.contains("red needs 3"), "{run:?}");
}

#[test]
fn pictures_are_written_by_extension_even_if_the_counts_go_unread() {
    let shell = Shell::new();
    shell.out("brushplan generate board --rectangles 5 --colors 2 --count 3 > a.in");
    for (name, start) in [("a.svg", "<svg"), ("a.PNG", "PNG"), ("a.html", "<!DOCTYPE")] {
        shell.out(&format!("brushplan solve a.in --picture {name} | true"));
        shell.out(&format!("head -c 9 {name} | grep -qa '{start}'"));
    }
    shell.out("grep -q 'Board 3' a.svg a.html");
}

#[test]
fn each_command_has_an_example_completions_and_a_manual_section() {
    let shell = Shell::new();
    let (help, man) = (shell.out("brushplan --help"), shell.out("brushplan man"));
    let lines = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<_> = lines
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|word| !["", "help"].contains(word))
        .collect();
    assert!(commands.len() >= 5, "{commands:?}");
    for command in commands {
        assert!(shell.out(&format!("brushplan {command} --help")).contains("Example"), "{command}");
        assert!(man.contains(&format!(".SH BRUSHPLAN {}", command.to_uppercase())), "{command}");
    }
    for name in ["bash", "zsh", "fish", "powershell"] {
        assert!(shell.out(&format!("brushplan completions {name}")).contains("time-limit"));
    }
}

#[test]
fn a_loaded_color_that_no_task_has_is_named() {
    let run = Shell::new().run("brushplan solve examples/paint-shop.csv --loaded grey2");
    assert_eq!(run.err, "nothing needs the loaded color \"grey2\"\n");
}

#[test]
fn a_quick_proof_of_the_cost_still_bounds_the_steps() {
    let json = Shell::new()
        .out("brushplan solve examples/routing.xlsx --chain-by Job --slots 2 --json 2>/dev/null");
    assert!(json.contains(r#""lower_bound":6"#), "{json}");
}

#[test]
fn a_workbook_is_sent_from_sort_to_solve() {
    Shell::new().fails("brushplan sort examples/routing.xlsx -o out.svg", 2, "`brushplan solve`");
}
