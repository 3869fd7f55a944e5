//! `hoop --several` and halts through the command: the files, the report and the sheet's data.

use serde_json::{Value, json};

use crate::Folder;

const TEN: &str = "$B hoop flower.pes --size 130x180mm --copies 10 --several";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.put("flower.pes", include_bytes!("../../examples/flower.pes"));
    folder
}

fn listing(folder: &Folder) -> String {
    folder.run("ls -A | grep -v 'dots.svg\\|flower.pes' | xargs", 0)[0].trim().to_owned()
}

fn scenes(folder: &Folder, name: &str) -> Value {
    let page = folder.get(name);
    let data = page.split_once(r#"id="data">"#).unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str(data).unwrap()
}

#[test]
fn equal_hoops_are_written_once_with_how_often_to_sew_them() {
    let folder = folder();
    let [printed, report] = folder.run(&format!("{TEN} -o order.dst --json"), 0);
    assert!(
        report.starts_with("10 designs in 3 hoops with 15 threads in all, the fewest possible")
    );
    assert_eq!(listing(&folder), "order-1.dst order-1.edr order-2.dst order-2.edr");
    let hoops = printed.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let hoops = hoops.map(|it| json!([it["file"], it["times"], it["designs"][0]["copies"]]));
    assert_eq!(Value::from_iter(hoops), json!([["order-1.dst", 2, 4], ["order-2.dst", 1, 2]]));
}

#[test]
fn all_files_are_written_or_none_and_no_input_is_replaced() {
    let folder = folder();
    folder.run(&format!("mkdir order-2.pes; {TEN} -o order.pes"), 2);
    assert_eq!(listing(&folder), "order-2.pes");

    let script =
        "cp flower.pes own-2.pes; $B hoop own-2.pes --size 5x7in --copies 10 --several -o own.pes";
    assert!(folder.run(script, 2)[1].contains("would overwrite it"));
    folder.run("cmp flower.pes own-2.pes && test ! -e own-1.pes", 0);
}

#[test]
fn hoops_of_a_longer_order_are_pointed_out_and_left() {
    let folder = folder();
    assert!(!folder.run(&format!("{TEN} -o order.pes"), 0)[1].contains("warning"));
    folder.put("order-3.pes", "old");
    folder.put("order-5.pes", "old");
    let [_, report] = folder.run(&format!("{TEN} -o order.pes"), 0);
    assert!(report.contains("warning: order-3.pes, order-5.pes are not part of this"), "{report}");
    assert_eq!(folder.get("order-3.pes"), "old");
}

#[test]
fn an_order_has_a_cover_and_a_sheet_for_each_file() {
    let folder = folder();
    folder.run(&format!("{TEN} -o order.dst --slots 2 --picture order.html"), 0);
    let page = scenes(&folder, "order.html");
    let rows = page["cover"]["hoops"].as_array().unwrap().iter();
    let rows = Value::from_iter(rows.map(|row| json!([row["file"], row["times"], row["scene"]])));
    assert_eq!(rows, json!([["order-1.dst", 2, 0], ["order-2.dst", 1, 1]]));

    let sheet = &page["scenes"][0]["stitch_sheet"];
    assert_eq!(json!([sheet["file"], sheet["times"]]), json!(["order-1.dst", 2]));
    assert!(sheet["warning"].is_null() && !sheet.to_string().contains("block"), "{sheet}");
    // The color file has an entry for each step that the machine asks a needle for.
    let entries = folder.run("wc -c < order-1.edr", 0)[0].trim().parse::<usize>().unwrap() / 4;
    let needles = sheet["needles"].as_array().unwrap();
    let stops = sheet["stops"].as_array().unwrap().iter().filter(|stop| !stop.is_null()).count();
    assert_eq!((needles.len(), needles.iter().filter(|it| it.is_null()).count()), (entries, stops));
    assert!(stops > 0);
}

#[test]
fn a_file_that_cannot_halt_says_so_first() {
    let folder = folder();
    for layout in ["--copies 10 --several", "--copies 4"] {
        let hoop = format!("$B hoop flower.pes --size 5x7in {layout} --slots 2 --plan");
        let [plan, report] = folder.run(&format!("{hoop} -o a.vp3 --picture a.html"), 0);
        assert!(report.starts_with("warning: VP3 has no code for a stop"), "{report}");
        assert_eq!(report.matches("warning").count(), 1, "{report}");
        assert!(plan.contains("Halt, and change cones:") && plan.contains(" off, "), "{plan}");
        let page = scenes(&folder, "a.html");
        let warning = page["scenes"][0]["stitch_sheet"]["warning"].as_str().unwrap();
        assert!(warning.contains("The stops are after step"), "{warning}");
        assert_eq!(page["cover"]["warning"].is_string(), layout.contains("several"));
    }
}
