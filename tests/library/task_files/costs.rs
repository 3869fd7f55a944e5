//! Tables of costs, in the ways in which people save them.

use brushplan::{Cost, CostFile, Costs, Machine, PlanFile, read_csv};

use crate::{assert_refused, saved_forms};

fn cost(text: &str) -> Cost {
    text.parse().unwrap()
}

fn read(text: &str) -> CostFile {
    CostFile::read(text.as_bytes(), None).unwrap()
}

#[test]
fn a_list_gives_each_color_its_cost() {
    for text in [
        "color,cost\nred,2.5\nblue,1200\n",
        "Setup times\n\nTool;Minutes;Notes\nred;2,5;\n;;\nblue;1.200;heavy\nchecked in May;;\n",
        "Cost\tColour\n$2.50\tred\n$1,200.00\tblue\n",
        "Farbe;Dauer\nred;2,5 min\nblue;1 200 min\n",
        "red,2.5\nblue,1200\n",
        ",color,cost\n0,red,2.5\n1,blue,1200.0\n2,red,2.5\n",
    ] {
        for bytes in saved_forms(text) {
            let expected = Costs::per_color([("red", cost("2.5")), ("blue", cost("1200"))]);
            assert_eq!(CostFile::read(&bytes, None).unwrap().into_costs(), expected, "{text}");
        }
    }
}

#[test]
fn a_square_table_goes_from_the_row_to_the_column() {
    let changes = [
        ("white", "white", "0"),
        ("white", "black", "5"),
        ("black", "white", "30"),
        ("black", "black", "0"),
    ];
    for text in [
        "from,white,black\nwhite,0,5\nblack,30,0\n",
        "Changeovers\n\n;white;black;Notes\nwhite;-;5,0;\nblack;30;;rinse twice\n",
        "white\tblack\nwhite\t0\t5\nblack\t30\t0\n",
        ",,To,\n,,white,black\nFrom,white,x,5\n,black,30,x\n",
        "color,white,black\nwhite,0,5 min\nblack,30 min,0\n",
        "From,To,Minutes\nwhite,white,0\nwhite,black,5\nblack,white,30\nblack,black,0\n",
    ] {
        for bytes in saved_forms(text) {
            let expected = Costs::from_to(changes.map(|(from, to, text)| (from, to, cost(text))));
            assert_eq!(CostFile::read(&bytes, None).unwrap().into_costs(), expected, "{text}");
        }
    }
}

#[test]
fn rows_and_columns_need_not_have_one_order() {
    let changes = [("1", "2", "5"), ("1", "1", "0"), ("2", "2", "7"), ("2", "1", "30")];
    let expected = Costs::from_to(changes.map(|(from, to, text)| (from, to, cost(text))));
    assert_eq!(read("from,2,1\n1,5,0\n2,7,30").into_costs(), expected);
}

/// What going from `a` to `b` costs, by the checker.
fn from_a_to_b(text: &str) -> Cost {
    let machine = Machine::new().costs(read(text).into_costs());
    let problem = read_csv(b"id,color,after\n1,a,\n2,b,").unwrap().with_machine(&machine).unwrap();
    problem.cost_of(&problem.plan_in_order(&Vec::from_iter(problem.tasks())))
}

#[test]
fn the_corner_says_which_way_a_square_table_goes() {
    let with_corner = |corner: &str| format!("\"{corner}\",a,b\na,0,5\nb,30,0");
    for corner in [
        "To \\ From",
        "to/from",
        "TO\\FROM",
        "To | From",
        "to_from",
        "ToFrom",
        "To",
        "To color",
        "Next \\ Previous",
        "After \\ Before",
        "Nach \\ Von",
        "New \\ Old",
        "Destination \\ Source",
        "Incoming / Outgoing",
        "To ↓ From →",
        "From → / To ↓",
        "→ From ↓ To",
        "From →",
        "To ← From",
        "Minutes (to \\ from)",
        "from column to row",
        "rows: to, columns: from",
        "      From\nTo",
        "To\n      From",
    ] {
        assert_eq!(from_a_to_b(&with_corner(corner)), cost("30"), "{corner}");
        assert!(read(&with_corner(corner)).warnings()[0].to_string().contains("from the column's"));
    }
    for corner in [
        "",
        "color",
        "From \\ To",
        "from/to",
        "Source \\ Target",
        "From → To",
        "From",
        "To →",
        "To → / From ↓",
        "↓ From To →",
        "Time to change",
        "Minutes to clean up",
        "Time to change from / to",
        "from row to column",
        "To (columns) / From (rows)",
        "      To\nFrom",
        "From\nTo",
    ] {
        assert_eq!(from_a_to_b(&with_corner(corner)), cost("5"), "{corner}");
        assert!(read(&with_corner(corner)).warnings().is_empty());
    }
    let unclear = with_corner("To\nFrom");
    assert_refused(CostFile::read(unclear.as_bytes(), None), Some(1), "which way");
}

#[test]
fn so_do_labels_beside_the_rows_or_above_the_columns() {
    for (text, expected) in [
        (",To,a,b\nFrom,a,0,5\n,b,30,0", "5"),
        (",,From,\n,,a,b\nTo,a,0,5\n,b,30,0", "30"),
        (",From,\nTo,a,b\na,0,5\nb,30,0", "30"),
        (",From,\n,a,b\na,0,5\nb,30,0", "30"),
        (",To,\n,a,b\na,0,5\nb,30,0", "5"),
        ("To,a,b\nFrom,,\na,0,5\nb,30,0", "5"),
        ("From,a,b\nTo,,\na,0,5\nb,30,0", "30"),
        (",,a,b\nNew,a,0,5\nOld,b,30,0", "5"),
        ("Taken from the log\n,a,b\na,0,5\nb,30,0", "5"),
    ] {
        assert_eq!(from_a_to_b(text), cost(expected), "{text}");
    }
}

#[test]
fn times_are_minutes() {
    for (time, minutes) in [
        ("0:15", "15"),
        ("01:30:00", "90"),
        ("26:00", "1560"),
        ("0:00:45", "0.75"),
        ("0:00:20", "0.333333"),
        ("12:15:00 AM", "15"),
        ("1:30 h", "90"),
        ("1:30 min", "1.5"),
    ] {
        assert_eq!(from_a_to_b(&format!("from,a,b\na,0:00,{time}\nb,20 min,0")), cost(minutes));
    }
}

#[test]
fn a_total_may_be_larger_than_any_one_cost() {
    let machine = Machine::new().costs(read("color,cost\na,1e12\nb,1e12").into_costs());
    let problem = read_csv(b"id,color,after\n1,a,\n2,b,").unwrap().with_machine(&machine).unwrap();
    let replay = |total: &str| {
        let steps = r#"[{"color":"a","tasks":["1"]},{"color":"b","tasks":["2"]}]"#;
        let saved = format!(r#"{{"cost":{total},"cost_bound":{total},"plan":{steps}}}"#);
        PlanFile::read(saved.as_bytes()).unwrap().replay(0, &problem).map(|plan| plan.len())
    };
    assert_eq!(replay("2000000000000"), Ok(2));
    assert!(replay("2000000000001").unwrap_err().to_string().contains("costs 2000000000000"));
}

#[test]
fn the_choice_between_two_columns_of_amounts_is_pointed_out_or_refused() {
    let file = read("tool,setup minutes,cost,tool cost\nsaw,5,120,7");
    assert!(file.warnings()[0].to_string().contains("\"cost\", and not \"setup minutes\""));
    assert_eq!(file.into_costs(), Costs::per_color([("saw", cost("120"))]));
    let prices = b"tool,setup minutes,tool cost\nsaw,5,120";
    assert_refused(CostFile::read(prices, None), Some(1), "could hold the costs");
}

#[test]
fn each_fault_is_named_with_its_line() {
    for (text, line, words) in [
        ("color,cost\nred,-1", 2, "\"-1\""),
        ("color,cost\nred,(5)", 2, "\"(5)\""),
        ("color,cost\nred,5-", 2, "\"5-\""),
        ("color,cost\nred,5-10", 2, "\"5-10\""),
        ("color,cost\nred,0:75", 2, "\"0:75\""),
        ("color,cost\nred,0:30\nblue,20", 3, "its unit"),
        ("color,cost\nred,1 1/2", 2, "\"1 1/2\""),
        ("color,cost\nred,1½", 2, "\"1½\""),
        ("color,cost\nblue,1\nred,#DIV/0!", 3, "\"#DIV/0!\""),
        ("color,cost\nred,ask", 2, "\"ask\""),
        ("color,cost\nred,2,5", 2, "write a decimal point"),
        ("color;cost\nred;1.250", 2, "decimals or thousands"),
        ("color,cost\nred,1 h\nblue,30 min", 3, "its unit"),
        ("color,cost\nred,1\nred,2", 3, "also given on line 2"),
        ("from,a,b\na,0,5\nb,,0", 3, "from \"b\" to \"a\" is empty"),
        ("from,a,b\na,0,5\nb,?,0", 3, "from \"b\" to \"a\""),
        ("from,a,b\na,0,5\nb,,0", 3, "write 0 if it is free, or X"),
        ("color,cost\nblue,1\nred,X", 3, "\"X\""),
        ("from,a,b\na,0,2,5\nb,3,0", 2, "under no color"),
        ("from,a,b\na,0,5\nc,3,0", 3, "\"c\" has no column"),
        ("from,a,b\na,0,5", 1, "\"b\" has no row"),
    ] {
        assert_refused(CostFile::read(text.as_bytes(), None), Some(line), words);
    }
    assert_refused(CostFile::read(b"a,b,c\nx,y,z", None), None, "headings are \"a\", \"b\", \"c\"");
}
