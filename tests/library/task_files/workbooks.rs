//! Workbooks in .xlsx and .ods, which are written here from their XML.

use std::io::{Cursor, Write};

use brushplan::{CostFile, Costs, Machine, PlanFile, PlanTable};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::*;
use crate::{assert_refused, random};

fn archive(parts: &[(String, String)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        zip.start_file(name, options).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each sheet is its name and its XML. One whose name begins with a dot is hidden.
fn xlsx_parts(sheets: &[(&str, String)]) -> Vec<(String, String)> {
    const TYPES: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link = |id: &str, kind: &str, target: &str| {
        format!(r#"<Relationship Id="{id}" Type="{TYPES}/{kind}" Target="{target}"/>"#)
    };
    let (mut parts, mut listed, mut links) = (Vec::new(), String::new(), String::new());
    for (number, (name, xml)) in (1..).zip(sheets) {
        let state = if name.starts_with('.') { "hidden" } else { "visible" };
        let path = format!("worksheets/sheet{number}.xml");
        listed += &format!(
            r#"<sheet name="{name}" sheetId="{number}" state="{state}" r:id="r{number}"/>"#
        );
        links += &link(&format!("r{number}"), "worksheet", &path);
        parts.push((format!("xl/{path}"), format!("<worksheet>{xml}</worksheet>")));
    }
    let book = format!(r#"<workbook xmlns:r="{TYPES}"><sheets>{listed}</sheets></workbook>"#);
    let root = link("r1", "officeDocument", "xl/workbook.xml");
    parts.push(("xl/workbook.xml".into(), book));
    for (name, links) in [("xl/_rels/workbook.xml.rels", links), ("_rels/.rels", root)] {
        parts.push((name.into(), format!("<Relationships>{links}</Relationships>")));
    }
    parts
}

fn xlsx(sheets: &[(&str, String)]) -> Vec<u8> {
    archive(&xlsx_parts(sheets))
}

/// The cells of comma-separated `text`. One that begins with `<` is XML already.
fn xlsx_sheet(text: &str) -> String {
    let cell = |cell: &str| match cell.parse::<f64>() {
        Ok(_) => format!("<c><v>{cell}</v></c>"),
        _ if cell.starts_with('<') => cell.to_owned(),
        _ => format!(r#"<c t="inlineStr"><is><t>{cell}</t></is></c>"#),
    };
    let row = |line: &str| format!("<row>{}</row>", line.split(',').map(cell).collect::<String>());
    format!("<sheetData>{}</sheetData>", text.lines().map(row).collect::<String>())
}

fn ods_parts(sheets: &[(&str, String)]) -> Vec<(String, String)> {
    let sheet = |(name, xml): &(&str, String)| {
        format!(r#"<table:table table:name="{name}">{xml}</table:table>"#)
    };
    let sheets: String = sheets.iter().map(sheet).collect();
    vec![
        ("mimetype".into(), "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml".into(), "<manifest:manifest/>".into()),
        ("content.xml".into(), format!("<office:spreadsheet>{sheets}</office:spreadsheet>")),
    ]
}

fn ods(sheets: &[(&str, String)]) -> Vec<u8> {
    archive(&ods_parts(sheets))
}

fn ods_sheet(text: &str) -> String {
    let cell = |cell: &str| match cell.parse::<f64>() {
        Ok(_) => format!(r#"<table:table-cell office:value-type="float" office:value="{cell}"/>"#),
        _ if cell.is_empty() => "<table:table-cell/>".to_owned(),
        _ if cell.starts_with('<') => cell.to_owned(),
        _ => format!(
            r#"<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>"#
        ),
    };
    let row = |line: &str| {
        format!(
            "<table:table-row>{}</table:table-row>",
            line.split(',').map(cell).collect::<String>()
        )
    };
    text.lines().map(row).collect()
}

/// The same sheets in both formats.
fn both(sheets: &[(&str, &str)]) -> [Vec<u8>; 2] {
    let with = |xml: fn(&str) -> String| {
        Vec::from_iter(sheets.iter().map(|sheet| (sheet.0, xml(sheet.1))))
    };
    [xlsx(&with(xlsx_sheet)), ods(&with(ods_sheet))]
}

const ROUTING: &str = "Week 7\n\n,Job,Op,Tool\n,701,10,saw\n,701,20.0,3\n,702,10,saw";

#[test]
fn tasks_and_costs_are_found_among_the_sheets() {
    let sheets = [
        ("Cover", "Plan"),
        ("Setup", "Tool,Minutes\nsaw,0.30000000000000004\n3,2"),
        ("Routing", ROUTING),
    ];
    for bytes in both(&sheets) {
        let file = try_read("-", &bytes, &by_job()).unwrap();
        assert_eq!(
            (&rules(&file)[..], &colors(file.problem())[..]),
            ("701/10<701/20", "saw 3 saw")
        );
        assert_eq!(file.layout().unwrap().sheet(), Some("Routing"));
        assert_warns(&file, &[]);
        let expected = Costs::per_color([("saw", "0.3".parse().unwrap()), ("3", 2.into())]);
        assert_eq!(CostFile::read(&bytes, None).unwrap().into_costs(), expected);
    }
}

#[test]
fn the_minutes_of_a_routing_are_not_taken_for_costs() {
    let routing = "Job,Op,Tool,Minutes\nA,10,saw,9\nA,20,tap,4";
    for bytes in both(&[("Routing", routing), ("Changes", "from,saw,tap\nsaw,0,5\ntap,7,0")]) {
        let file = CostFile::read(&bytes, None).unwrap();
        assert!(file.warnings().is_empty());
        let expected = CostFile::read(&bytes, Some("Changes")).unwrap().into_costs();
        assert_eq!(file.into_costs(), expected);
    }
}

#[test]
fn of_two_like_sheets_one_is_read_and_the_other_named() {
    for bytes in both(&[("May", ROUTING), ("June", "Job,Tool\nA,tap")]) {
        assert_warns(
            &table(&bytes, &by_job()),
            &["sheet \"May\", row 3: only this sheet is read, and not \"June\""],
        );
        assert_eq!(colors(table(&bytes, &by_job().sheet("june")).problem()), "tap");
        assert_refused(try_read("-", &bytes, &by_job().sheet("July")), None, "\"May\", \"June\"");
    }
    let bytes = xlsx(&[(".old", xlsx_sheet(ROUTING)), ("June", xlsx_sheet("Job,Tool\nA,tap"))]);
    assert_eq!(colors(table(&bytes, &by_job()).problem()), "tap");
}

#[test]
fn a_fault_is_named_with_its_sheet_and_row() {
    for bytes in both(&[("Jobs", "\nid,color,after\na,red\n\nb,red,z")]) {
        assert_refused(try_read("-", &bytes, &plain()), Some(5), "sheet \"Jobs\", row 5: a rule");
    }
}

#[test]
fn a_merged_cell_covers_its_rows() {
    let merges = r#"<mergeCells><mergeCell ref="B2:B3"/></mergeCells>"#;
    let merged = r#"<table:table-cell table:number-rows-spanned="2" office:value-type="string"><text:p>saw</text:p></table:table-cell>"#;
    for bytes in [
        xlsx(&[("A", xlsx_sheet("Job,Tool\nA,saw\nB\nC,tap") + merges)]),
        ods(&[(
            "A",
            ods_sheet(&format!("Job,Tool\nA,{merged}\nB,<table:covered-table-cell/>\nC,tap")),
        )]),
    ] {
        assert_eq!(colors(table(&bytes, &by_job()).problem()), "saw saw tap");
    }
}

#[test]
fn a_formula_gives_its_saved_result_and_one_with_none_is_refused() {
    let sheet =
        |cell: &str| xlsx(&[("A", xlsx_sheet(&format!("id,color,after\n1,red\n2,red,{cell}")))]);
    assert_eq!(rules(&table(&sheet("<c><f>A2</f><v>1</v></c>"), &plain())), "1<2");
    let unsaved = sheet("<c><f>A2</f></c>");
    assert_refused(try_read("-", &unsaved, &plain()), Some(3), "formula under \"after\"");
    assert_warns(&table(&sheet(",<c><f>A2</f></c>"), &plain()), &["no plan rests on it"]);
    assert_warns(&table(&sheet(r#"<c t="str"><f>""</f><v></v></c>"#), &plain()), &[]);
    assert_refused(
        try_read("-", &sheet(r#"<c t="e"><v>#REF!</v></c>"#), &plain()),
        Some(3),
        "#REF!",
    );
}

/// A cell with a formula and its saved result, if any, for `xlsx_sheet` and for `ods_sheet`.
fn formula(result: &str) -> [String; 2] {
    if result.is_empty() {
        return [
            "<c><f>Z1</f><v/></c>".into(),
            r#"<table:table-cell table:formula="of:=[.Z1]"/>"#.into(),
        ];
    }
    [
        format!("<c><f>Z1</f><v>{result}</v></c>"),
        format!(
            r#"<table:table-cell table:formula="of:=[.Z1]" office:value-type="float" office:value="{result}"/>"#
        ),
    ]
}

/// `text` in both formats, with two formulas in place of `X` and `Y`.
fn with_formulas(text: &str, results: [&str; 2]) -> [Vec<u8>; 2] {
    let [x, y] = results.map(formula);
    let filled = |at: usize| text.replace('X', &x[at]).replace('Y', &y[at]);
    [xlsx(&[("A", xlsx_sheet(&filled(0)))]), ods(&[("A", ods_sheet(&filled(1)))])]
}

#[test]
fn formulas_that_were_never_worked_out_are_refused_where_they_are_read() {
    for results in [["0", "0"], ["", ""], ["", "7"]] {
        for bytes in with_formulas("Job,Tool\nA,X\nB,Y", results) {
            assert_refused(try_read("-", &bytes, &by_job()), Some(2), "formula under \"Tool\"");
        }
        for text in ["color,cost\na,X\nb,Y", "from,a,b\na,0,X\nb,Y,0"] {
            for bytes in with_formulas(text, results) {
                assert_refused(CostFile::read(&bytes, None), Some(2), "never worked out");
            }
        }
        for bytes in with_formulas("Job,Tool,Total\nA,saw,X\nB,tap,Y", results) {
            assert_eq!(colors(table(&bytes, &by_job()).problem()), "saw tap");
        }
    }
    for bytes in with_formulas("Job,Tool\nA,X\nB,Y", ["0", "7"]) {
        assert_eq!(colors(table(&bytes, &by_job()).problem()), "0 7");
    }
    for bytes in with_formulas("from,a,b\na,X,5\nb,7,Y", ["0", "0"]) {
        assert!(CostFile::read(&bytes, None).is_ok());
    }
}

#[test]
fn another_sheet_is_not_taken_for_costs_whose_formulas_were_never_worked_out() {
    let [unsaved, _] = formula("");
    let changes = xlsx_sheet(&format!("from,saw,tap\nsaw,,{unsaved}\ntap,{unsaved},"));
    let routing = xlsx_sheet("Job,Op,Tool,Minutes\nA,10,saw,9\nA,20,tap,4");
    let bytes = xlsx(&[("Routing", routing), ("Changes", changes)]);
    assert_refused(CostFile::read(&bytes, None), Some(2), "never worked out");
    assert_eq!(colors(table(&bytes, &by_job()).problem()), "saw tap");
}

/// Both formats of `text`, in which the cell `7~00~07` holds 7, has the format `00` and shows 07.
/// With a colon in the format, the number is one of minutes.
fn formatted(text: &str) -> [Vec<u8>; 2] {
    let (mut codes, mut styles) = (String::new(), String::from("<xf numFmtId=\"0\"/>"));
    let (mut in_xlsx, mut in_ods) = (String::new(), String::new());
    let mut style = 0;
    for piece in text.split_inclusive([',', '\n']) {
        let cell = piece.trim_end_matches([',', '\n']);
        let [value, code, shown] = Vec::from_iter(cell.split('~'))[..] else {
            in_xlsx += piece;
            in_ods += piece;
            continue;
        };
        style += 1;
        let (id, code) = (200 + style, code.replace('"', "&quot;"));
        codes += &format!(r#"<numFmt numFmtId="{id}" formatCode="{code}"/>"#);
        styles += &format!(r#"<xf numFmtId="{id}"/>"#);
        let mut number: f64 = value.parse().unwrap();
        let mut attributes = format!(r#"office:value-type="float" office:value="{value}""#);
        if code.contains(':') {
            attributes =
                format!(r#"office:value-type="time" office:time-value="PT{}S""#, number * 60.0);
            number /= 1440.0;
        }
        let end = &piece[cell.len()..];
        in_xlsx += &format!(r#"<c s="{style}"><v>{number}</v></c>{end}"#);
        in_ods += &format!(
            "<table:table-cell {attributes}><text:p>{shown}</text:p></table:table-cell>{end}"
        );
    }
    let mut parts = xlsx_parts(&[("A", xlsx_sheet(&in_xlsx))]);
    let sheet =
        format!("<styleSheet><numFmts>{codes}</numFmts><cellXfs>{styles}</cellXfs></styleSheet>");
    parts.push(("xl/styles.xml".into(), sheet));
    [archive(&parts), ods(&[("A", ods_sheet(&in_ods))])]
}

#[test]
fn a_cell_is_read_as_the_sheet_shows_it_unless_that_hides_some_of_its_value() {
    for (cell, name) in [
        ("10~0000~0010", "0010"),
        ("12345~000~12345", "12345"),
        ("7~\"T\"00~T07", "T07"),
        ("1234~000-000~001-234", "001-234"),
        ("1.1~0.00~1.10", "1.10"),
        ("6.8~General\" mm\"~6.8 mm", "6.8 mm"),
        ("6.85~0.0~6.9", "6.85"),
        ("6.5~0~7", "6.5"),
        ("0.5~0%~50%", "0.5"),
        ("75~h:mm~1:15", "1:15"),
        ("75.5~h:mm~1:15", "1:15:30"),
    ] {
        for bytes in formatted(&format!("Job,Tool\nA,{cell}")) {
            assert_eq!(colors(table(&bytes, &by_job()).problem()), name);
        }
    }
}

#[test]
fn a_cost_keeps_its_true_value_and_a_time_is_minutes() {
    for (cells, costs) in [
        (["2.345~0.0~2.3", "7~0.000~7.000"], ["2.345", "7"]),
        (["2.5~\"$\"0.00~$2.50", "7"], ["2.5", "7"]),
        (["15~h:mm~0:15", "1500~h:mm~1:00"], ["15", "1500"]),
        (["0.25~mm:ss~00:15", "90~[mm]:ss~90:00"], ["0.25", "90"]),
    ] {
        for bytes in formatted(&format!("color,cost\na,{}\nb,{}", cells[0], cells[1])) {
            let expected = Costs::per_color(
                [("a", costs[0]), ("b", costs[1])]
                    .map(|(color, cost)| (color, cost.parse().unwrap())),
            );
            assert_eq!(CostFile::read(&bytes, None).unwrap().into_costs(), expected);
        }
    }
    for minutes in ["30~0\" min\"~30 min", "30 min", "30~h:mm~0:30"] {
        for bytes in formatted(&format!("color,cost\na,1~0\" h\"~1 h\nb,{minutes}")) {
            assert_refused(CostFile::read(&bytes, None), Some(3), "its unit");
        }
    }
}

#[test]
fn rules_costs_and_saved_plans_may_use_the_bare_number_behind_a_name() {
    let sheet = "Job,Op,Tool,after\nA,10~0000~0010,1~\"T\"00~T01\nA,20~0000~0020,2~00~02\nB,10~0000~0010,2,A/20";
    for bytes in formatted(sheet) {
        let file = table(&bytes, &by_job());
        assert_eq!(rules(&file), "A/0010<A/0020 A/0020<B/0010");
        assert_eq!(colors(file.problem()), "T01 02 02");
        let costs = CostFile::read(b"from,1,2\n1,0,5\n2,7,0", None).unwrap().into_costs();
        let file = file.with_machine(&Machine::new().costs(costs).loaded("2")).unwrap();
        assert_eq!(file.problem().colors().len(), 2);
        let json = br#"{"cost":12,"plan":[{"color":"1","tasks":["A/10"]},{"color":"2","tasks":["A/20","B/10"]}]}"#;
        let plan = PlanFile::read(json).unwrap().replay(0, file.problem()).unwrap();
        for rows in [
            "step,color,task\n1,1,A/10\n2,2,A/20\n2,2,B/10",
            "step,Job,Op,Tool,after\n1,A,10,1,\n2,A,20,2,\n2,B,10,2,A/20",
        ] {
            assert_eq!(
                PlanTable::read(rows.as_bytes(), &file).unwrap().replay().as_ref(),
                Ok(&plan)
            );
        }
    }
}

#[test]
fn a_far_cell_costs_nothing_in_xlsx_and_is_refused_in_ods() {
    let far = xlsx_sheet("id,color,after\na,red").replace(
        "</sheetData>",
        r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>"#,
    );
    assert_eq!(colors(table(&xlsx(&[("A", far)]), &plain()).problem()), "red");

    let rows = |cell: &str| {
        let cell = format!(r#"<table:table-cell table:number-columns-repeated="16384" {cell}/>"#);
        let rows = format!(
            r#"<table:table-row table:number-rows-repeated="1000000">{cell}</table:table-row>"#
        );
        ods(&[("A", ods_sheet("id,color,after\na,red") + &rows)])
    };
    assert_eq!(colors(table(&rows(""), &plain()).problem()), "red");
    let filled = rows(r#"office:value-type="float" office:value="1""#);
    assert_refused(try_read("-", &filled, &plain()), None, "limit of 10000000 cells");
}

#[test]
fn a_workbook_that_unpacks_past_the_limit_is_refused() {
    let [mut bytes, _] = both(&[("A", ROUTING)]);
    let entry = bytes.windows(4).position(|at| at == b"PK\x01\x02").unwrap();
    bytes[entry + 24..][..4].copy_from_slice(&(513u32 << 20).to_le_bytes());
    assert_refused(try_read("-", &bytes, &by_job()), None, "limit of 512 MiB");

    let spaces = r#"<text:s text:c="2000000"/>"#.repeat(300);
    let bytes = ods(&[("A", ods_sheet(&format!("Job,Tool\nA,x{spaces}")))]);
    assert_refused(try_read("-", &bytes, &by_job()), None, "limit of 512 MiB");
}

#[test]
fn a_damaged_workbook_is_refused_or_read_but_never_panics() {
    let mut refused = 0;
    for seed in 0..600 {
        let mut below = random(seed);
        let mut parts = match seed % 2 {
            0 => xlsx_parts(&[("A", xlsx_sheet(ROUTING))]),
            _ => ods_parts(&[("A", ods_sheet(ROUTING))]),
        };
        let (_, text) = parts.iter_mut().max_by_key(|part| part.1.len()).unwrap();
        let start = below(text.len());
        let end = if seed % 3 == 0 { text.len() } else { text.len().min(start + below(40)) };
        text.replace_range(start..end, "");
        refused += usize::from(try_read("-", &archive(&parts), &by_job()).is_err());
    }
    assert!(refused > 300, "{refused}");
    let [bytes, _] = both(&[("A", ROUTING)]);
    assert_refused(try_read("-", &bytes[..bytes.len() / 2], &by_job()), None, "save it again");
    assert_refused(try_read("a.xls", b"\xd0\xcf\x11\xe0\0", &by_job()), None, "as .xlsx");
}

#[test]
fn rows_that_a_filter_hides_are_planned_and_pointed_out() {
    let list = "Order,Color,Status\nA,red,Open\nB,blue,Done";
    let hide_last = |xml: String, tag: &str, attribute: &str| {
        let (before, after) = xml.rsplit_once(&format!("<{tag}>")).unwrap();
        format!("{before}<{tag} {attribute}>{after}")
    };
    for bytes in [
        xlsx(&[("A", hide_last(xlsx_sheet(list), "row", r#"hidden="1""#))]),
        ods(&[(
            "A",
            hide_last(ods_sheet(list), "table:table-row", r#"table:visibility="filter""#),
        )]),
    ] {
        let file = table(&bytes, &plain());
        assert_eq!(colors(file.problem()), "red blue");
        assert_warns(&file, &["hidden, as by a filter"]);
        assert_warns(&table(&bytes, &plain().rows_where("Status=Open")), &[]);
    }
}

/// A part of the workbook that is written for the table in `bytes`.
fn written_part(bytes: &[u8], name: &str) -> String {
    let (file, mut book) = (table(bytes, &plain()), Vec::new());
    let outcome = brushplan::solve(file.problem(), &brushplan::Options::new());
    file.write_workbook(outcome.plan(), &mut book).unwrap();
    let mut archive = zip::ZipArchive::new(Cursor::new(book)).unwrap();
    std::io::read_to_string(archive.by_name(name).unwrap()).unwrap()
}

#[test]
fn a_written_workbook_keeps_text_as_text_and_numbers_with_their_looks() {
    let text = b"Order,Color,Part,Note,Qty,Due\nA,red,00412,=1+1,2.50,2027-01-08";
    let (sheet, strings) = (
        written_part(text, "xl/worksheets/sheet1.xml"),
        written_part(text, "xl/sharedStrings.xml"),
    );
    assert!(strings.contains("<t>00412</t>") && strings.contains("<t>=1+1</t>"), "{strings}");
    // That day is 46,395 days after the end of 1899.
    assert!(sheet.contains("<v>2.5</v>") && sheet.contains("<v>46395</v>"), "{sheet}");
    assert!(!sheet.contains("<f>"), "{sheet}");

    let [book, _] = formatted("Order,Color,Part,Price\nA,red,412~00000~00412,7.5~0.000~7.500");
    let (sheet, styles) =
        (written_part(&book, "xl/worksheets/sheet1.xml"), written_part(&book, "xl/styles.xml"));
    assert!(sheet.contains("<v>412</v>") && sheet.contains("<v>7.5</v>"), "{sheet}");
    assert!(styles.contains(r#""00000""#) && styles.contains(r#""0.000""#), "{styles}");
}
