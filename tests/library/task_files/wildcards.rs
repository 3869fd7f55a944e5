//! Tables of costs with `*` and attributes, and as planners lay them out.

use brushplan::{CostFile, Costs, Machine, Options, solve};

use super::{plain, try_read};

/// The least cost of a list with the columns `Color` and `Nozzle`, or why there is none.
fn cost_with(rows: &str, costs: &str, more: impl Fn(Machine) -> Machine) -> String {
    let run = || -> Result<String, Box<dyn std::error::Error>> {
        let costs = CostFile::read(costs.as_bytes(), None)?.into_costs();
        let list = format!("Color;Nozzle\n{}", rows.replace(' ', "\n"));
        let file = try_read("list.csv", &list, &plain().attributes_of(&costs))?;
        let file = file.with_machine(&more(Machine::new().costs(costs)))?;
        Ok(solve(file.problem(), &Options::new()).cost().to_string())
    };
    run().unwrap_or_else(|error| error.to_string())
}

fn cost(rows: &str, costs: &str) -> String {
    cost_with(rows, costs, |machine| machine)
}

const BY_ATTRIBUTE: &str =
    "Attribute,From,To,Minutes\nColor,*,*,10\n,black,white,40\nnozzle,1.80,*,7\nNozzle,1.2,*,15";

#[test]
fn two_rows_that_tie_are_both_named() {
    let costs = "from,to,cost\n*,*,1\nblack,*,40\n*,white,30";
    assert!(
        cost("red", costs).starts_with(r#"line 3: "black" to * here, and * to "white" on line 4"#)
    );
    assert_eq!(cost("black white", &format!("{costs}\nblack,white,5")), "1");
    let tied = Costs::from_to([("a", "*", 1.into()), ("*", "b", 2.into())]);
    let error = brushplan::read_csv(b"color\na").unwrap().with_machine(&Machine::new().costs(tied));
    assert!(error.unwrap_err().to_string().contains(r#""a" to * and * to "b""#));
}

#[test]
fn a_name_in_another_form_is_never_left_to_the_wildcard() {
    let from_black = |machine: Machine| machine.loaded("Black");
    assert_eq!(cost_with("white", "from,to,cost\n*,*,1\nBLACK,White,40", from_black), "40");
    assert!(cost("peanut plain", "from,to,cost\n*,*,1\npenaut,*,240").contains(r#""penaut""#));
    assert!(
        cost("black white", "from,to,cost\n*,*,1\nblack,white,")
            .contains("line 3: this change has no cost")
    );
    let by_way_of = |machine: Machine| machine.via("rinse");
    assert!(cost_with("black white", "from,to,cost\n*,*,1", by_way_of).contains(r#""rinse""#));
}

#[test]
fn a_color_names_the_value_of_each_attribute() {
    for loaded in ["black / 1.8", "Black/1,8", "1.8 / black"] {
        assert_eq!(cost_with("white;1.2", BY_ATTRIBUTE, |machine| machine.loaded(loaded)), "47");
    }
    let half = cost_with("white;1.2", BY_ATTRIBUTE, |machine| machine.end_with("black"));
    assert!(half.contains(r#"like "Color / nozzle""#), "{half}");
    assert!(
        cost("white;1.2 black;", BY_ATTRIBUTE)
            .contains(r#"line 3: the cell under "Nozzle" is empty"#)
    );
    assert!(cost("white;1.2 White;1.8", BY_ATTRIBUTE).contains("spell them alike"));
    assert!(
        cost("white;1.2 white;2.0", BY_ATTRIBUTE)
            .contains(r#"change of nozzle from "2.0" to "1.2""#)
    );
    assert!(
        cost("white;1.2", &BY_ATTRIBUTE.replace("zzle", "zle")).contains(r#"attribute "nozle""#)
    );
    assert_eq!(
        cost(
            "white;1/2 white;3/4",
            "attribute,from,to,cost\nColor,*,*,9\nNozzle,*,*,5\nNozzle,1 / 2,3/4,2"
        ),
        "2"
    );
}

#[test]
fn tasks_that_were_not_read_by_attribute_are_refused() {
    let costs = Costs::by_attribute([("Nozzle", "*", "*", 5.into())]);
    let file = try_read("list.csv", "Color,Nozzle\nred,1\nblue,1", &plain()).unwrap();
    assert!(file.with_machine(&Machine::new().costs(costs)).is_err());
}

#[test]
fn a_table_may_have_a_title_groups_and_neighbours() {
    for costs in [
        "Cleaning times\n,light,dark\nfrom,white,black\nwhite,0,5\nblack,30,0",
        "from,white,black\n,light,dark\nwhite,0,5\nblack,30,0",
        "from,white,black\nLight colors\nwhite,0,5\nDark colors\nblack,30,0",
        "From,WHITE,Black\nwhite,0,5\nblack,30,0",
        "from,white,black,,Job,Qty\nwhite,0,5,,white,1\nblack,30,0,,black,2\n,,,,red,3",
        "from,white,black,,from,white,black\nwhite,0,5,,white,0,1\nblack,30,0,,black,1,0",
        "No,Job,Qty,Due,,from,white,black\n1,a,5,2,,white,0,5\n2,b,6,3,,black,30,0\n3,c,7,4",
        "from,white,black\nwhite,0,5\nblack,30,0\n\nRate,day,night\nlabor,20,30",
        "from,to,minutes,,Tool,cost\nwhite,black,5,,saw,1\nblack,white,30,,tap,2",
    ] {
        assert_eq!(cost("black white", costs), "5", "{costs}");
    }
    for costs in [
        "from,white,black\nwhtie,0,5\nblack,30,0",
        "from,whtie,black\nwhite,0,5\nblack,30,0",
        "from,whtie,black\nwhtie,0,5\nblack,30,0",
        "from,to,cost\nwhtie,black,5\nblack,white,30",
    ] {
        assert!(cost("black white", costs).contains("whtie"), "{}", cost("black white", costs));
    }
}

#[test]
fn a_name_that_nearly_matches_is_refused() {
    for (list, name, words) in [
        ("RAL-9005", "RAL 9005", r#"the tasks have "RAL-9005""#),
        ("darkblue", "dark blue", r#"the tasks have "darkblue""#),
        ("1.2", "1.20 mm", r#"the tasks have "1.2""#),
        ("1.2mm", "1.2", r#"the tasks have "1.2mm""#),
        ("darkred", "dark*", r#"the tasks have "darkred""#),
        ("black", "\"navy, black\"", r#"the tasks have "black""#),
        ("black", "Any", "to match any color, write *"),
    ] {
        let found = cost(&format!("{list} tan"), &format!("from,to,cost\n*,*,10\n{name},tan,X"));
        assert!(found.contains(words), "{name}: {found}");
    }
    for (list, name) in [("12", "1.2"), ("12", "12A"), ("1.2mm", "1.2 in")] {
        assert_eq!(
            cost(&format!("{list} tan"), &format!("from,to,cost\n*,*,10\n{name},*,X")),
            "10"
        );
    }
}

#[test]
fn a_further_column_that_parts_the_costs_is_read_or_refused() {
    assert_eq!(cost("red;1 red;2", "Feature,from,to,cost\nColor,*,*,10\nNozzle,*,*,15"), "15");
    let machines = "Machine,from,to,cost\nM1,*,*,10\nM2,red,tan,99";
    assert!(cost("red tan", machines).contains(r#"both "M1" and "M2""#));
    assert_eq!(cost("red tan", &machines.replace("M2", "M1")), "10");
}
