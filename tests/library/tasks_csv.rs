use brushplan::read_csv;

use crate::{assert_refused, describe, saved_forms};

#[test]
fn tables_as_spreadsheets_save_them_read_like_clean_ones() {
    for table in [
        "id,color,after\ntop coat,red,\"sand,apprêt\"\nsand,grey,\napprêt,grey,sand\n",
        "id;color;after\ntop coat;red;sand, apprêt\nsand;grey\napprêt;grey;sand\n",
        "id\tcolor\tafter\ntop coat\tred\tsand; apprêt;\nsand\tgrey\t\napprêt\tgrey\tsand\n",
        "sep=|\nid|color|after\ntop coat|red|sand,apprêt\nsand|grey|\napprêt|grey|sand\n",
        "\"Job 7,,\nName,Door\n\nid,color,after\n,,\ntop coat,red,sand;apprêt\n\nsand,grey,\napprêt,grey,sand\n,,",
        "Notes,Depends On,TOOL,Task\n\"two\nlines\",sand;apprêt,red,top coat\n5\" pad,,grey,sand\n\"\"\"\",sand,grey,apprêt",
        "name ; colour ; predecessors\n top coat ; red ; \"sand; apprêt\" \nsand;\u{a0}grey\napprêt;grey;sand;;",
        "task,name,ID,class,Color,predecessors,After\n,,top coat,,red,x,sand;apprêt\n,,sand,,grey\n,,apprêt,,grey,,sand",
        "id,color,after,n\ntop coat,red,sand;appre\u{302}t,1,\nsand,grey,,2,\napprêt,grey,sand,3,\n",
    ] {
        for bytes in saved_forms(table) {
            let expected =
                "top coat:red|sand:grey|apprêt:grey|apprêt<top coat|sand<apprêt|sand<top coat";
            assert_eq!(describe(&read_csv(&bytes).unwrap()), expected, "{table:?}");
        }
    }
}

#[test]
fn strict_rules_have_their_own_column() {
    for heading in ["strictly_after", "Strictly After"] {
        let table = format!("id,color,after,{heading}\na,r,,\nb,r,,a\nc,r,b,a");
        assert_eq!(describe(&read_csv(table.as_bytes()).unwrap()), "a:r|b:r|c:r|a<<b|a<<c|b<c");
    }
}

#[test]
fn colors_that_look_the_same_are_the_same() {
    let problem = read_csv("id,color,after\na,é b\nb,e\u{301}\u{a0}b".as_bytes()).unwrap();
    assert_eq!(describe(&problem), "a:é b|b:é b");
}

#[test]
fn each_fault_is_named_with_its_line() {
    for (table, line, words) in [
        ("id,color,gate\na,r,\nb,g,a", 3, "\"gate\" may hold rules"),
        ("Job\nid,after\na,", 2, "no \"color\" column"),
        ("id,color,aftr\na,r,", 1, "\"aftr\" would be ignored; did you mean \"after\"?"),
        ("id,color,after,strict_after", 1, "did you mean \"strictly_after\"?"),
        ("id,color,after,strictly", 1, "did you mean \"strictly_after\"?"),
        ("id,color,after\n\"a, b\",r,\nd,r,\nc,g,\"a, b, d\"", 4, "mean \"a, b\"? In a table"),
        ("Task,Name,color,after", 1, "both \"Task\" and \"Name\""),
        (
            "id,color,after\na,red,\nb,Red,",
            3,
            "\"Red\" differs from \"red\" on line 2 only in letter case",
        ),
        ("id,color,after\na,red,\nb,ｒｅｄ,", 3, "differs from \"red\""),
        ("id,color,after\na,dark red,\nb,dark  red.,", 3, "differs from \"dark red\""),
        ("id,color,after\nx,r,\na,r,b\nb,r,a", 3, "cycle: \"a\" before \"b\" before \"a\""),
        ("id,color,after\na,r,a", 2, "cycle: \"a\" before \"a\""),
        ("id,color,after\na,r,\n\nb,r,A", 4, "unknown id \"A\"; did you mean \"a\"?"),
        ("id,color,after\na,r,\nb,r,\nc,r,a b", 4, "list them one by one"),
        ("id,color,after\na,r,\na,g,", 3, "\"a\" is repeated from line 2"),
        ("id,color,after\n,r,", 2, "no id"),
        ("id,color,after\na,r,\nb,r,\nc,r,a,b", 4, "too many cells, at \"b\""),
        ("id,color,after,\na,r,,\nb,r,,\nc,r,a,b", 4, "too many cells, at \"b\""),
        ("id,color,after,notes\na,r,,\nb,r,,\nc,r,a,b,", 4, "too many cells, at \"b\""),
        ("id,color,after,notes\na,r,,\"dry\nb,r,a,\n", 2, "begins with a quote"),
        ("id,color,after,notes\na,r,,\"dry\nb,r,\"a\",\n", 2, "begins with a quote"),
    ] {
        for bytes in saved_forms(table) {
            assert_refused(read_csv(&bytes), Some(line), words);
        }
    }
    assert_refused(read_csv(b"a,r,\nb,r,a"), None, "no column of colors or tools");
    assert_refused(read_csv(b"id,color,after\ncaf\xe9,r,"), Some(2), "\"CSV UTF-8\"");
    assert_refused(
        read_csv(format!("id,color,after\n{}x", ",".repeat(100_000)).as_bytes()),
        Some(2),
        "at most",
    );
}
