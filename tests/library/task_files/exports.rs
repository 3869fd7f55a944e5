//! What MS Project, Smartsheet and Jira export.

use super::*;
use crate::assert_refused;

#[test]
fn every_link_type_and_lag_means_after() {
    for link in [
        "1FS",
        "1SS",
        "1ff",
        "1SF-1 day",
        "1FS+2 days",
        "1FS +2d",
        "1FS+50%",
        "1EA+2,5 Tage",
        "1 +2d",
    ] {
        let text = format!("ID,Name,Predecessors,Tool\n1,Prime,,gray\n2,Coat,\"{link}\",red");
        let file = table(&text, &plain());
        assert_eq!(rules(&file), "1<2", "{link}");
        assert_warns(&file, &["are all read as \"after\""]);
    }
}

#[test]
fn an_id_that_looks_like_a_link_is_an_id() {
    let file = table("ID,Predecessors,Tool\n1,-,red\n1FS,None,red\n2,1FS,red", &plain());
    assert_eq!(rules(&file), "1FS<2");
    assert_warns(&file, &[]);
}

#[test]
fn a_list_that_ms_project_cut_short_is_refused() {
    let text = "ID,Name,Predecessors,Tool\n1,a,,red\n2,b,,red\n3,c,\"1,2...\",red";
    assert_refused(try_read("a.csv", text, &plain()), Some(4), "2...");
}

#[test]
fn resources_are_colors_without_their_shares() {
    let text = "ID,Task_Name,Predecessors,Resource_Names\n1,a,,Oven[50%]\n2,b,1,Oven";
    assert_eq!(colors(table(text, &plain().color_column("Resource Names")).problem()), "Oven Oven");
}

#[test]
fn the_rules_of_a_summary_hold_for_the_rows_under_it() {
    for (heading, marks) in
        [("Outline Level", ["1", "1", "2", "2", "1"]), ("WBS", ["1", "2", "2.1", "2.2", "3"])]
    {
        let rows = ["1,,red", "2,1,", "3,,gray", "4,,blue", "5,2,red"];
        let rows = rows.iter().zip(marks).map(|(row, mark)| format!("\n{row},{mark}"));
        let text = format!("ID,Predecessors,Tool,{heading}{}", rows.collect::<String>());
        let file = table(&text, &plain());
        assert_eq!(rules(&file), "1<2 1<3 1<4 2<5 3<2 4<2");
        assert_warns(&file, &["is read as an outline", "1 task has no color"]);
    }
}

#[test]
fn indented_names_are_an_outline() {
    let text = "ID,Name,Predecessors,Tool\n1,Door,,\n2,  Prime,,gray\n3,Badge,1,red";
    assert_eq!(rules(&table(text, &plain())), "1<3 2<1");
}

#[test]
fn an_outline_that_is_in_doubt_or_lost_is_named() {
    for (text, words) in [
        (
            "ID,Predecessors,Tool,Level\n1,,red,1\n2,,red,2\n3,1,red,1",
            "\"Level\" looks like an outline",
        ),
        (
            "ID,Predecessors,Tool,Summary\n1,,red,Yes\n2,,red,No\n3,1,red,No",
            "if \"1\" is a summary",
        ),
        ("ID,Predecessors,Tool,Parent\n1,,red,\n2,,red,1\n3,1,red,", "\"Parent\" is not read"),
    ] {
        let file = table(text, &plain());
        assert_eq!(rules(&file), "1<3");
        assert_warns(&file, &[words]);
    }
}

#[test]
fn levels_in_shuffled_rows_are_read_if_only_one_order_makes_an_outline() {
    let text = "ID,Predecessors,Tool,Outline Level\n2,,red,2\n3,1,red,1\n1,,red,1";
    assert_eq!(rules(&table(text, &plain())), "1<3 2<3");
    let text = "ID,Predecessors,Tool,Outline Level\n3,1,red,1\n2,,red,2\n1,,red,1";
    assert_refused(try_read("a.csv", text, &plain()), Some(2), "sort them by id");
}

#[test]
fn smartsheet_names_rows_by_number() {
    let text = "Task Name,Predecessors,Color\nPrime,,gray\n,,\nCoat,1,red\nCoat,\"1, 3FS +1d\",red";
    let file = table(text, &plain());
    assert_eq!(rules(&file), "Coat<Coat (2) Prime<Coat Prime<Coat (2)");
    assert_warns(&file, &["read as row numbers", "link types"]);

    let sorted = table("Row,Task Name,Predecessors,Color\n2,Coat,1,red\n1,Prime,,gray", &plain());
    assert_eq!(rules(&sorted), "Prime<Coat");
    let past_the_end = "Task Name,Predecessors,Color\nPrime,,gray\nCoat,7,red";
    assert_refused(try_read("a.csv", past_the_end, &plain()), Some(3), "row \"7\"");
}

#[test]
fn jira_repeats_a_column_for_each_link() {
    let text = "\
Summary,Issue key,Issue id,Custom field (Color),Inward issue link (Blocks),Inward issue link (Blocks),Outward issue link (Blocks)
Prime,P-1,10001,gray,,,P-2
Coat,P-2,10002,red,OTHER-9,,
Badge,P-3,10003,red,10001,P-2,";
    let file = table(text, &plain());
    assert_eq!(rules(&file), "P-1<P-2 P-1<P-3 P-2<P-3");
    assert_warns(&file, &["\"OTHER-9\", which is no task here", "Inward", "Outward"]);
}

#[test]
fn named_headings_take_every_column_that_has_them() {
    let text = "Nr,Farbe,Nach,Nach\na,rot,,\nb,rot,,\nc,blau,a,b";
    let options = plain().id_column("nr").color_column("Farbe").after_column("Nach");
    assert_eq!(rules(&table(text, &options)), "a<c b<c");
    assert_refused(try_read("a.csv", text, &plain()), None, "\"Nr\", \"Farbe\", \"Nach\"");
}
