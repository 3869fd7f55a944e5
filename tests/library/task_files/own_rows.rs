//! The user's rows in a plan's order, and such a table as a plan.

use brushplan::{CostFile, Machine, Options, Plan, PlanTable, solve};

use super::*;
use crate::{assert_refused, random, saved_forms};

const ROUTING: &str = "Job,Op,Tool,Note\nA,10,saw,=1+1\n,20,tap,\"8,5\"\nB,10,drill,-3\n,20,saw,\n";

fn written(file: &TaskFile<'_>, plan: &Plan) -> String {
    let mut out = Vec::new();
    file.write_rows(plan, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn best(file: &TaskFile<'_>) -> Plan {
    solve(file.problem(), &Options::new().threads(1)).plan().clone()
}

fn replay(file: &TaskFile<'_>, rows: impl AsRef<[u8]>) -> Result<Plan, String> {
    PlanTable::read(rows.as_ref(), file).unwrap().replay().map_err(|fault| fault.to_string())
}

fn with_costs<'a>(file: TaskFile<'a>, costs: &str) -> TaskFile<'a> {
    let costs = CostFile::read(costs.as_bytes(), None).unwrap().into_costs();
    file.with_machine(&Machine::new().costs(costs)).unwrap()
}

#[test]
fn rows_come_back_with_their_step_and_job_and_no_formula() {
    let file = table(ROUTING, &by_job());
    let expected = "step,Job,Op,Tool,Note\n1,B,10,drill,-3\n2,A,10,saw,'=1+1\n2,B,20,saw,\n3,A,20,tap,\"8,5\"\n";
    assert_eq!(written(&file, &best(&file)), expected);
    for bytes in saved_forms(expected) {
        assert_eq!(replay(&file, bytes).unwrap().len(), 3);
    }
    assert_eq!(file.plan_as_written().unwrap().len(), 4);
}

#[test]
fn a_file_whose_order_breaks_a_rule_is_no_plan() {
    assert!(
        table("id,color,after\ncoat,red,prime\nprime,gray,", &plain()).plan_as_written().is_none()
    );
}

#[test]
fn moved_rows_are_judged_in_their_new_order() {
    let file = table(ROUTING, &by_job());
    let moved =
        |rows: &str| replay(&file, format!("step;Job;Op;Tool\n{}", rows.replace(' ', "\n")));
    assert_eq!(moved("2;A;10;saw 1;B;010;drill 2;B;20;saw 3;A;20;tap").unwrap().len(), 4);
    for (rows, words) in [
        ("1;A;20;tap 1;A;10;saw 1;B;10;drill 1;B;20;saw", "\"A/20\" before \"A/10\""),
        ("1;A;10;saw 1;A;20;tap 1;B;10;drill", "\"B/20\" is in no pick-up"),
        ("1;A;10;saw 1;A;10;saw", "line 3: the row with \"A\", \"10\", \"saw\" is a repeat"),
    ] {
        let fault = moved(rows).unwrap_err();
        assert!(fault.contains(words), "{fault}");
    }
    assert_refused(PlanTable::read(b"a,b\n1,2", &file), None, "the headings \"Job\", \"Op\"");
}

#[test]
fn a_step_with_no_tasks_is_a_row_with_only_a_color() {
    let costs = "from,black,white,purge\nblack,0,30,4\nwhite,5,0,4\npurge,1,1,0";
    let costs = brushplan::CostFile::read(costs.as_bytes(), None).unwrap().into_costs();
    let machine = brushplan::Machine::new().costs(costs).via("purge");
    let file = table("Job,Tool\nA,black\nA,white", &by_job());
    let file = file.with_machine(&machine).unwrap();
    let rows = written(&file, &best(&file));
    assert_eq!(rows, "step,Job,Tool\n1,A,black\n2,,purge\n3,A,white\n");
    let cost = |rows: &str| file.problem().cost_of(&replay(&file, rows).unwrap()).to_string();
    assert_eq!(cost(&rows), "5");
}

#[test]
fn every_plan_that_is_written_is_read_back_at_its_cost() {
    for seed in 0..300 {
        let mut below = random(seed);
        let mut text = String::from("id,color,after,strictly_after");
        for task in 0..2 + below(6) {
            let color = ["a", "b", "c", "a|b", "b|c", ""][below(6)];
            let mut earlier =
                || Some(below(9)).filter(|&other| other < task).map(|other| other.to_string());
            text += &format!(
                "\n{task},{color},{},{}",
                earlier().unwrap_or_default(),
                earlier().unwrap_or_default()
            );
        }
        let file = table(&text, &plain().either("|"));
        let mut row = |from| format!("\n{from},{},{},{}", below(9), below(9), below(9));
        let square = format!("from,a,b,c{}", ["a", "b", "c"].map(&mut row).concat());
        let file = match seed % 5 {
            0 => file,
            1 => file.with_machine(&Machine::new().slots(2).loaded("c")).unwrap(),
            2 => file.with_machine(&Machine::new().loaded("b")).unwrap(),
            3 => with_costs(file, "color,cost\na,2\nb,7\nc,0.5"),
            _ => with_costs(file, &square),
        };
        let (plan, problem) = (best(&file), file.problem());
        let rows = written(&file, &plan);
        let again = replay(&file, &rows).unwrap_or_else(|fault| panic!("{rows}{fault}"));
        assert_eq!(problem.cost_of(&again), problem.cost_of(&plan), "seed {seed}:\n{rows}");
    }
}

#[test]
fn an_empty_table_is_the_plan_of_a_routing_with_no_rows() {
    let file = table("Job,Tool", &by_job());
    assert!(brushplan::PlanTable::read(b"", &file).unwrap().replay().unwrap().is_empty());
}
