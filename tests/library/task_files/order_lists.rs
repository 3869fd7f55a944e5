//! Lists with no rules, the rows that are chosen and put first, and the sheet that comes back.

use brushplan::{Machine, Options, Plan, PlanTable, Reporter, TaskFile, check, solve};

use super::{assert_warns, by_job, colors, plain, rules, table, try_read};

fn ids(file: &TaskFile<'_>) -> String {
    let problem = file.problem();
    Vec::from_iter(problem.tasks().map(|task| problem.task_name(task))).join(" ")
}

fn refusal(text: &str, options: &brushplan::ReadOptions) -> String {
    Reporter::FLAGS.sentence(&try_read("list.csv", text, options).unwrap_err().into())
}

fn notes(file: &TaskFile<'_>) -> String {
    Vec::from_iter(file.notes().iter().map(|note| Reporter::FLAGS.line(note))).join("\n")
}

/// The order in which a list of distinct colors with these `Due` cells is done, as their places.
fn order_by(cells: &[&str]) -> String {
    let rows = cells.iter().enumerate().map(|(at, cell)| format!("{at}\t{cell}\n"));
    let text = format!("Color\tDue\n{}", rows.collect::<String>());
    let file = match try_read("list.tsv", &text, &plain().first("Due")) {
        Ok(file) => file,
        Err(error) => return error.to_string(),
    };
    let outcome = solve(file.problem(), &Options::new());
    outcome.plan().pickups().map(|step| file.problem().color_name(step.color())).collect()
}

#[test]
fn rows_are_named_by_a_column_of_distinct_values_or_else_by_their_numbers() {
    for (text, names) in [
        ("Color\nred\nblue", "1 2"),
        ("Qty,Order,Color\n5,A1,red\n6,A2,blue", "A1 A2"),
        ("Name,Order No,Color\nlid,71,red\nlid,72,blue", "71 72"),
        ("Auftragsnummer;Color\n71;red\n72;blue", "71 72"),
        ("Order,Color,Qty\nA1,red,5\nA1,blue,6", "1 2"),
        ("Week 7\nColor,Customer,Qty\nred,Ash,5\nblue,Elm,6\n,Total,11", "Ash Elm"),
        ("Order,Color,Predecessors\nA1,red,\nA2,blue,A1", "A1 A2"),
    ] {
        assert_eq!(ids(&table(text, &plain())), names, "{text}");
    }
    let file = table("Order,Color\nA1,red\nA2,", &plain());
    assert_eq!(colors(file.problem()), "red -");
    assert!(notes(&file).contains("no rules were read"));
}

#[test]
fn a_table_that_may_have_an_order_is_not_taken_as_free() {
    for (text, advice) in [
        ("Job,Op No,Color\nA,20,red\nA,10,gray", "--chain-by Job"),
        ("Order,Step,Color\nA,1,red\n,2,gray\nB,1,red", "--chain-by Order"),
        ("Auftrag,Op,Color\nA,10,red\nA,20,gray", "--chain-by Auftrag"),
        ("Operation,Tool\n10,saw\n20,tap", "--first Operation"),
        ("Order,Color,Waits on\nA1,red,\nA2,blue,A1", r#"--after-column "Waits on""#),
        ("Color,Vorgänger\nred,\nblue,1", "--after-column Vorgänger"),
        ("Order,Color,Follows\nA,red,\nA,tan,\nB,blue,A", "--after-column Follows"),
        ("Job,Coat,Color\nA,2,red\nA,3,gray\nB,1,red", "--chain-by Job and --step-column Coat"),
        ("Job,Fase,Color\nA,20,red\nA,10,gray\nB,10,red", "--step-column Fase"),
    ] {
        let message = refusal(text, &plain());
        assert!(message.contains(advice) && message.contains("--after-column none"), "{message}");
        assert_eq!(rules(&table(text, &plain().after_column("none"))), "");
    }
    for text in [
        "Order,Op No,Color\nA,10,red\nB,20,gray",
        "Order,Line,Qty,Width,Color\nA,1,1,4,red\nA,2,2,7,gray\nB,1,1,4,red",
        "Seq,Order,Part,Color\n1,A,lid,red\n2,B,lid,gray",
    ] {
        assert_warns(&table(text, &plain()), &[]);
    }
}

#[test]
fn a_row_that_is_left_out_is_done_and_its_faults_do_no_harm() {
    let text = "Job,Op,Color,Status,strictly_after\nA,10,gray,Open,\n,20,GRAY,Done,\n,30,red,open,20\nB,10,\"gray, red\",Done,";
    let file = table(text, &by_job().rows_where("Status!=Done"));
    assert_eq!((&*ids(&file), &*rules(&file)), ("A/10 A/30", "A/10<A/30"));
    assert_eq!(
        ids(&table(text, &by_job().rows_where("job = A").rows_where("Status=Open"))),
        "A/10 A/30"
    );

    let text = "id,color,after,Line\na,red,,1\nb,blue,a,2\nc,red,b,1";
    assert_warns(&table(text, &plain().rows_where("Line=1")), &[r#""c" no longer waits for "a""#]);
    assert!(refusal(text, &plain().rows_where("Line=3")).contains(r#"only "1", "2""#));
    assert!(refusal(text, &plain().rows_where("Line<=1")).contains("like Status=Open"));
    assert!(refusal(text, &plain().rows_where("Lien=1")).contains(r#"no column "Lien""#));
}

#[test]
fn dates_and_numbers_are_ordered_as_people_write_them() {
    for cells in [
        ["2027-01-10", "", "2027-01-09T14:00", "2026-12-31"],
        ["10.1.27", "-", "09.01.2027 14:00", "31.12.2026"],
        ["1/10/27", "n/a", "Sat 1/9/27", "12/31/26 2:00 PM"],
        ["10/01/2027", "", "09/01/2027", "31/12/2026"],
        ["10 Jan 2027", "", "January 9, 2027", "31-Dec-26"],
        ["10", "", "9,5", "-2"],
        ["Week 10", "", "week 9", "Week 1"],
        ["3 - Low", "", "2 - Normal", "1 - High"],
        ["14:00", "", "9:30", "6:00"],
        ["2027-01-05T08:00:00+01:00", "", "2027-01-05T08:30:00+02:00", "2027-01-04T08:00:00Z"],
    ] {
        assert_eq!(order_by(&cells), "3201", "{cells:?}");
    }
    assert_eq!(order_by(&["01/06/2027", "01/05/2027"]), "10");
    assert!(order_by(&["01/06/2027", "02/05/2027"]).contains("begins with the day, the month"));
    assert!(order_by(&["2027-01-08", "ASAP"]).contains(r#"line 3: "ASAP" under "Due" is no date"#));
    for cells in [
        ["08.01", "02.02"],
        ["8 Jan", "2 Feb"],
        ["2 days", "1 week"],
        ["high", "low"],
        ["28-Jan", "3-Feb"],
        ["28-Okt", "29-Okt"],
        ["28.11", "10.12"],
        ["28.1", "10.2"],
    ] {
        assert!(order_by(&cells).contains("is no date with its year"), "{cells:?}");
    }
}

#[test]
fn the_checker_keeps_rows_that_come_first_in_front() {
    let file = table("Order,Color,Rush\nA,red,\nB,red,x", &plain().first("Rush=x"));
    let (problem, mut plan) = (file.problem(), Plan::new());
    plan.push(problem.colors().next().unwrap(), problem.tasks());
    assert!(check(problem, &plan).unwrap_err().to_string().contains(r#""A" before "B""#));
    assert!(file.plan_as_written().is_none());
}

#[test]
fn one_note_names_the_columns_that_could_steer_the_plan() {
    let text = "Order,Color,Due date,Prio,Status,Machine,Qty,Customer\nA,red,2027-01-08,high,Done,M1,5,Ash\nB,red,2027-01-09,low,Open,M1,6,Elm";
    assert_eq!(
        notes(&table(text, &plain())).lines().last(),
        Some(
            r#"some columns are not used: --first "Due date" does the earliest first; --first Prio=high does those rows first; --where Status=Open plans only those rows"#
        )
    );
    let all = plain().first("Due date").first("Prio=high").rows_where("Status!=Held");
    assert!(!notes(&table(text, &all)).contains("not used"));
}

#[test]
fn the_sheet_has_each_changeover_and_reads_back_with_no_step_for_a_task() {
    let costs = "from,to,cost\n*,*,30\n*,purge,1.5\npurge,white,1\nblack,purge,1.5\nwhite,black,2";
    let costs = brushplan::CostFile::read(costs.as_bytes(), None).unwrap().into_costs();
    let machine = Machine::new().costs(costs).via("purge").loaded("white").end_with("white");
    let file =
        table("Color;Part\nblack;0010\nwhite;0010", &plain()).with_machine(&machine).unwrap();
    let mut sheet = Vec::new();
    file.write_csv(solve(file.problem(), &Options::new()).plan(), None, &mut sheet).unwrap();
    let text = String::from_utf8(sheet).unwrap();
    assert!(
        text.starts_with("plan step;Color;Part;step color;step changeover\nstart;;;white;\n"),
        "{text}"
    );
    assert!(text.contains(";;;purge;\"1,5\"\n") && text.ends_with("total;;;;\"4,5\"\n"), "{text}");
    let replayed = PlanTable::read(text.as_bytes(), &file).unwrap().replay().unwrap();
    assert_eq!(file.problem().cost_of(&replayed).to_string(), "4.5");

    let again = table(&text, &plain());
    assert_warns(&again, &[]);
    let mut sheet = Vec::new();
    again.write_csv(solve(again.problem(), &Options::new()).plan(), Some(','), &mut sheet).unwrap();
    assert!(
        sheet.starts_with(b"plan step,Color,Part,step changeover\n")
            && again.problem().tasks().len() == 2
    );
}

#[test]
fn the_row_of_headings_is_found_past_labels_and_notes_or_is_named() {
    let text = "Week 10\nName:,Booth 2\nAuftrag,Teil,Lack,Menge\nA1,lid,gray,5,check the stock\nA2,box,red,6";
    let error = try_read("list.csv", text, &plain()).unwrap_err();
    assert_eq!(error.layout().unwrap().headings(), ["Auftrag", "Teil", "Lack", "Menge"]);
    let text = "Order,Color\nOld,red\n\nOrder,Color\nA1,gray";
    assert_eq!(ids(&table(text, &plain().header_row(4))), "A1");
}

#[test]
fn a_long_list_with_due_dates_has_a_bound_from_each_day() {
    // Each of 40 days has all 30 pairs of 10 colors and 3 sizes: 9 changes of color and 20 of size.
    let rows = (0..1200).map(|row| format!("{},c{},s{}\n", row / 30, row % 10, row % 3));
    let list = format!("Due,Color,Size\n{}", rows.collect::<String>());
    let costs = b"attribute,from,to,cost\nColor,*,*,20\nSize,*,*,3";
    let costs = brushplan::CostFile::read(costs, None).unwrap().into_costs();
    let options = plain().first("Due").attributes_of(&costs);
    let file = table(&list, &options).with_machine(&Machine::new().costs(costs)).unwrap();
    let limit = std::time::Duration::from_secs(20);
    let outcome = solve(file.problem(), &Options::new().time_limit(Some(limit)));
    assert_eq!((outcome.cost(), outcome.is_optimal()), ((40 * (9 * 20 + 20 * 3)).into(), true));
}

#[test]
fn totals_and_the_headings_of_groups_are_no_orders() {
    for text in [
        "Order,Color,Qty\nA,red,1\n,red Total,1\nB,blue,2\n,Grand Total,3",
        "Order,Color,Qty\nA,red,1\nB,blue,2\nTotal,,3",
        "Color,Qty\nred,1\nblue,2\nTotal,3",
        "Color,Order,Qty\nMonday,,\nred,A,1\nTuesday,,\nblue,B,2",
    ] {
        let file = table(text, &plain());
        assert_eq!(colors(file.problem()), "red blue", "{text}");
        assert_warns(&file, &["taken for totals or headings"]);
    }
    assert_eq!(colors(table("Order,Color\nA,Total Black", &plain()).problem()), "Total Black");
}

#[test]
fn a_sheet_reads_back_without_its_finished_rows_and_its_guards_against_formulas() {
    let text = "Order,Color,Status,after\nA,red,Done,\n=B,-blue,Open,A\nC,red,Open,=B";
    let (file, mut sheet) = (table(text, &plain().rows_where("Status=Open")), Vec::new());
    file.write_csv(solve(file.problem(), &Options::new()).plan(), None, &mut sheet).unwrap();
    let again = table(&sheet, &plain());
    assert_eq!((&*colors(again.problem()), &*rules(&again)), ("-blue red", "=B<C"));
}
