//! Drawings with fewer colors, a palette, or the color of the paper.

use brushplan_core::Setting;
use fastrand::Rng;

use super::inkstitch::{DESIGN, run};
use super::*;
use crate::Palette;
use crate::artwork::tests::said;

const PENS: &[u8] = b"name,color\nCherry,#c01030\nNavy,#102060\nCoal,#202020\n";

fn with(body: &str, options: SortOptions) -> Sorted {
    let sorted = sort(svg(body).as_bytes(), &options, &Options::new()).expect(body);
    assert_eq!(check(sorted.problem(), sorted.plan()), Ok(()));
    sorted
}

fn with_pens() -> SortOptions {
    SortOptions::new().palette(Palette::read(PENS).unwrap())
}

/// A shape in `color`, which reaches it in one of the ways that SVG has.
fn shape(way: usize, number: usize, [x, y]: [u32; 2], color: &str) -> String {
    let rect = |paint: &str| format!("<rect x='{x}' y='{y}' width='25' height='25' {paint}/>");
    match way {
        0 => rect(&format!("fill='{color}'")),
        1 => rect(&format!("style='fill:none; stroke: {color} /* pen */; stroke-width:4'")),
        2 => format!("<g fill='{color}'>{}</g>", rect("")),
        3 => format!("<g color='{color}'>{}</g>", rect("fill='currentColor'")),
        4 => format!(
            "<style>.c{number}{{fill:{color}}}</style>{}",
            rect(&format!("class='c{number}'"))
        ),
        5 => format!(
            "<defs>{}</defs><use href='#s{number}' fill='{color}'/>",
            rect(&format!("id='s{number}'"))
        ),
        _ => format!(
            "<linearGradient id='g{number}'><stop stop-color='{color}'/></linearGradient>{}",
            rect(&format!("fill='url(#g{number})'"))
        ),
    }
}

#[test]
fn a_palette_gives_the_picture_that_was_drawn_with_its_pens() {
    let pairs =
        [("red", "#c01030"), ("#d02020", "#c01030"), ("navy", "#102060"), ("black", "#202020")];
    for seed in 0..40 {
        let (mut rng, mut drawn, mut wanted) = (Rng::with_seed(seed), String::new(), String::new());
        for number in 0..10 {
            let (way, place) = (rng.usize(..7), [rng.u32(..75), rng.u32(..75)]);
            let (old, new) = pairs[rng.usize(..pairs.len())];
            drawn += &shape(way, number, place, old);
            wanted += &shape(way, number, place, new);
        }
        let (result, wanted_sorted) = (with(&drawn, with_pens()), sorted(&wanted));
        oracle::assert_faithful(&svg(&wanted), text(&result), false);
        assert_eq!(result.plan().len(), wanted_sorted.plan().len(), "{drawn}");
        assert!(colors(&result).iter().all(|name| ["Cherry", "Navy", "Coal"].contains(name)));
    }
}

#[test]
fn a_fill_that_is_black_by_default_changes_too() {
    let result = with(&(square(0, "") + "<path d='M0 50H50' stroke='red'/>"), with_pens());
    assert_eq!(colors(&result), ["Coal", "Cherry"]);
    assert!(text(&result).contains("#202020"));
}

#[test]
fn layers_have_the_names_of_the_palette() {
    let result = with(&row(0, "red navy #d02020"), with_pens().layers(true));
    assert!(text(&result).contains("01 Cherry") && text(&result).contains("02 Navy"));
}

#[test]
fn near_colors_are_suggested_and_merged() {
    let body = row(0, "#ff0000 #0000ff #fe0100 #0001fe #fd0000 #0100ff");
    let merging = "--merge-colors 2 joins colors that are hard to tell apart, and would leave about 1 pen change\n";
    assert_eq!(said(&with(&body, SortOptions::new())), merging);
    let merged = with(&body, SortOptions::new().merge_colors(2.0));
    assert_eq!((merged.before(), merged.plan().len(), merged.is_optimal()), (6, 2, true));
    assert_notes(&merged, "changed 6 colors into 2");
    assert_eq!(sort_file(text(&merged), SortOptions::new()).before(), 2);
}

#[test]
fn the_colors_that_show_most_are_kept() {
    let large = |y, fill| format!("<rect y='{y}' width='100' height='30' fill='{fill}'/>");
    // The maroon one is buried.
    let body = [large(20, "maroon"), large(20, "red"), large(60, "blue"), row(0, "tomato navy")];
    assert_eq!(colors(&with(&body.concat(), SortOptions::new().colors(2))), ["#ff0000", "#0000ff"]);
}

#[test]
fn the_paper_costs_nothing_and_is_not_plotted() {
    let body = "<rect id='paper' width='100' height='100' fill='white'/>".to_owned()
        + &row(0, "red white blue red");
    let kept = with(&body, SortOptions::new().skip([255; 3]));
    assert_eq!((kept.before(), kept.plan().len()), (5, 2));
    oracle::assert_faithful(&svg(&body), text(&kept), false);
    let plot = with(&body, SortOptions::new().skip([255; 3]).layers(true));
    assert_eq!(colors(&plot), ["#ff0000", "#0000ff"]);
    assert!(!oracle::picture_differs(&svg(&(row(0, "red") + &row(2, "blue red"))), text(&plot)));
    assert_notes(&with(&body, SortOptions::new().skip([250, 0, 0])), "the nearest is #ff0000");
}

fn paper(fill: &str) -> String {
    format!("<rect width='100' height='100' fill='{fill}'/>")
}

fn plot_on_white() -> SortOptions {
    SortOptions::new().skip([255; 3]).layers(true)
}

#[test]
fn near_white_paper_is_skipped_and_a_pale_pen_is_not() {
    for background in ["#fefefe", "#fbfafa", "#f0f0ee"] {
        let body = paper(background) + &row(0, "red #fdfdfe #ffffd0");
        assert_eq!(colors(&with(&body, plot_on_white())), ["#ff0000", "#ffffd0"], "{background}");
        assert_eq!(with(&body, SortOptions::new().skip([255; 3])).plan().len(), 2, "{background}");
    }
    assert_eq!(with(&(paper("silver") + &row(0, "red")), plot_on_white()).plan().len(), 2);
}

#[test]
fn paper_in_a_cloned_group_stays_since_its_clone_may_have_a_pen() {
    let group = format!("<g fill='white'><g id='g'>{}</g></g>", square(0, ""));
    let body = group + "<use href='#g' x='20' fill='red'/>" + &row(5, "blue");
    let plot = with(&body, plot_on_white());
    assert!(colors(&plot).contains(&"#ff0000"), "{}", text(&plot));
    assert_notes(&plot, "because of clones");
}

#[test]
fn the_paper_is_found_before_any_recoloring() {
    let body = paper("#fefefe") + &row(0, "red navy #ffffd0");
    let pens = Palette::read(b"name,color\nCherry,#c01030\nNavy,navy\nLemon,#ffff60").unwrap();
    let hints = with(&body, SortOptions::new().layers(true).palette(pens.clone())).hints().to_vec();
    assert_eq!(
        Vec::from_iter(hints.iter().map(|hint| hint.suggestion())),
        [Some(&Setting::Skip.to("white"))]
    );
    assert_eq!(colors(&with(&body, plot_on_white().palette(pens))), ["Cherry", "Navy", "Lemon"]);

    // No other color is lost in the paper, however near it is.
    let with_snow = Palette::read(b"name,color\nSnow,white\nCoal,#202020").unwrap();
    let pale = paper("white") + &row(0, "#e8e8e8");
    assert_eq!(colors(&with(&pale, plot_on_white().palette(with_snow))), ["Coal"]);
    assert_eq!(colors(&with(&pale, plot_on_white().merge_colors(20.0))), ["#e8e8e8"]);
}

#[test]
fn skipping_the_paper_changes_nothing_that_shows_on_it() {
    let (mut hidden, mut covering) = (0, 0);
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let mut body = paper("white");
        for _ in 0..8 {
            let [fill, stroke] = [3, 7].map(|choices| match rng.usize(..choices) {
                0 => "red",
                1 | 2 => "white",
                _ => "none",
            });
            let (x, y) = (rng.u32(..80), rng.u32(..80));
            body += &format!(
                "<rect x='{x}' y='{y}' width='18' height='18' fill='{fill}' stroke='{stroke}'/>"
            );
        }
        let plot = with(&body, plot_on_white());
        let root_end = text(&plot).find('>').unwrap() + 1;
        let (root, inside) = text(&plot).split_at(root_end);
        let on_paper = [root, &paper("white"), inside].concat();
        assert!(!oracle::picture_differs(&svg(&body), &on_paper), "{body}");
        hidden += text(&plot).matches("display=").count() - 1;
        covering += usize::from(said(&plot).contains("covers other colors"));
    }
    assert!(hidden > 30 && covering > 10, "{hidden} hidden, {covering} with covering paper");
}

#[test]
fn thread_in_the_color_of_the_cloth_is_sewn_where_it_lies_on_other_thread() {
    let eye = "<circle cx='4' cy='4' r='2' fill='white'/>";
    let body = [DESIGN, &row(0, "black"), eye, &row(5, "white")].concat();
    let result = with(&body, SortOptions::new().skip([255; 3]));
    assert_eq!(colors(&result), ["#000000", "#ffffff"]);
    assert_eq!(tasks(&result).len(), 2);
}

/// Shapes in four colors, of which two are nearly the same red. Some have a fill and a stroke.
fn crowd(rng: &mut Rng) -> String {
    let colors = ["#ff0000", "#fd0101", "navy", "black"];
    let shape = |_| {
        let (x, y, fill) = (rng.u32(..50), rng.u32(..50), colors[rng.usize(..4)]);
        let stroke = if rng.bool() { colors[rng.usize(..4)] } else { "none" };
        format!("<rect x='{x}' y='{y}' width='16' height='16' fill='{fill}' stroke='{stroke}'/>")
    };
    (0..9).map(shape).collect()
}

#[test]
fn fewer_colors_never_take_more_pick_ups() {
    for seed in 0..24 {
        let mut rng = Rng::with_seed(seed);
        let body =
            if seed % 3 == 0 { crowd(&mut rng) } else { DESIGN.to_owned() + &crowd(&mut rng) };
        let own = with(&body, SortOptions::new());
        let fewer =
            [SortOptions::new().colors(2), SortOptions::new().merge_colors(2.0), with_pens()];
        for options in fewer {
            let result = with(&body, options);
            assert!(result.plan().len() <= own.plan().len(), "{body}: {:?}", result.notes());
            assert_eq!(result.before(), own.before());
        }
    }
}

#[test]
fn a_trim_stands_in_for_the_change_of_color_that_cut_the_thread() {
    let line = |id, x: u32, color| run(id, &format!("M{x} 10h20"), color, "");
    let recolored = [line("a", 0, "#ff0000"), line("b", 22, "#fe0000")].concat();
    let skipped = [line("a", 0, "red"), line("cloth", 70, "white"), line("b", 22, "red")].concat();
    for (body, options) in [
        (recolored, SortOptions::new().merge_colors(2.0)),
        (skipped, SortOptions::new().skip([255; 3])),
    ] {
        let result = with(&(DESIGN.to_owned() + &body), options);
        let document = oracle::parse(text(&result));
        let trimmed = document
            .descendants()
            .filter(|node| node.attributes().any(|attribute| attribute.name() == "trim_after"));
        assert_eq!(Vec::from_iter(trimmed.map(|node| node.attribute("id"))), [Some("a")]);
    }
}

#[test]
fn the_order_for_the_own_colors_is_used_where_new_colors_bind_shapes() {
    // The stroke of each frame lies on a blue speck, and its fill under one. The halves of both
    // frames can go before and after all the blue, but whole frames cannot.
    let frame = |x: u32| {
        let paint = "fill='#ff0000' stroke='#fe0000' stroke-width='6'";
        format!("<rect x='{x}' y='10' width='20' height='20' {paint}/>")
    };
    let specks = |path: &str| format!("<path d='{path}' fill='blue'/>");
    let body = [
        specks("M20 7h2v2h-2z"),
        frame(10),
        specks("M20 20h2v2h-2zM50 7h2v2h-2z"),
        frame(40),
        specks("M50 20h2v2h-2z"),
    ];
    let merged = with(&body.concat(), SortOptions::new().merge_colors(2.0));
    assert_eq!((merged.before(), merged.splits()), (7, 2));
    assert_eq!(colors(&merged).len(), 3);
    assert_eq!(merged.color_count(), 2);
    assert_notes(&merged, "sorted in its own colors first");
    let wanted = svg(&body.concat().replace("#fe0000", colors(&merged)[0]));
    assert!(!oracle::picture_differs(&wanted, text(&merged)));
}

#[test]
fn the_cost_before_is_that_of_the_own_colors() {
    use brushplan_core::{Cost, Costs, Machine};
    let body = row(0, "red navy red #d02020");
    let one_slot = with(&body, SortOptions::new().colors(1).machine(Machine::new().slots(1)));
    assert_eq!((one_slot.before(), one_slot.cost_before()), (4, Cost::of_count(4)));
    assert_eq!(one_slot.cost(), Cost::ONE);

    let costs = Costs::per_color(["Cherry", "Navy"].map(|pen| (pen, Cost::ONE)));
    let only_pens = with(&body, with_pens().machine(Machine::new().costs(costs)));
    assert_eq!((only_pens.before(), only_pens.as_it_came().cost), (4, None));
}

const RING: &str = "M10 10H60V60H10z";

#[test]
fn merging_never_takes_away_the_stop_for_fabric() {
    let tack_down = run("tack", "M14 14H56V56H14z", "#fe0000", "");
    let body = [DESIGN, &run("place", RING, "#ff0000", ""), &tack_down].concat();
    for options in [SortOptions::new().merge_colors(2.0), SortOptions::new().colors(1), with_pens()]
    {
        let result = with(&body, options);
        assert_eq!(result.plan().len(), 2);
        assert_notes(&result, "still stops between two fabric steps");
    }
}

#[test]
fn skipping_never_takes_away_the_stop_for_fabric() {
    let dot = |x, fill| format!("<circle cx='{x}' cy='35' r='2' fill='{fill}'/>");
    let skipped = |body: &[&str]| with(&body.concat(), SortOptions::new().skip([255; 3]));
    let (white_step, red_step) = (run("p", RING, "white", ""), run("p", RING, "red", ""));
    let step = skipped(&[DESIGN, &white_step, &dot(35, "red")]);
    assert_eq!(colors(&step), ["#ffffff", "#ff0000"]);
    let between = skipped(&[DESIGN, &red_step, &dot(90, "white"), &dot(35, "red")]);
    assert_eq!(colors(&between), ["#ff0000", "#ffffff", "#ff0000"]);
    assert_notes(&between, "fabric steps");
    assert_eq!(skipped(&[DESIGN, &red_step, &dot(90, "white"), &dot(35, "blue")]).plan().len(), 2);
}

#[test]
fn the_stop_for_fabric_stays_inside_a_piece_too() {
    let lines = |tack| run("p", RING, "red", "") + &run("t", "M14 14H56V56H14z", tack, "");
    let piece = |inside: String| format!("{DESIGN}<g id='m'>{inside}</g>");
    let kept = SortOptions::new().keep("m");
    assert_eq!(with(&piece(lines("green")), kept.clone().colors(1)).plan().len(), 2);
    let cloned = piece(lines("#fe0000")) + "<use href='#m' x='200'/>";
    assert_notes(&with(&cloned, SortOptions::new().merge_colors(2.0)), "still stops");
    let motif = "<circle cx='35' cy='35' r='2' fill='red'/>";
    assert_eq!(with(&piece(lines("white") + motif), kept.skip([255; 3])).plan().len(), 3);
}

#[test]
fn clones_keep_their_own_fills_when_a_black_original_changes() {
    let drawing = |[black, blue]: [&str; 2]| {
        format!("<g {black}>{}</g><use href='#q' x='20' fill='{blue}'/>", square(0, "id='q'"))
    };
    let result = with(&drawing(["", "navy"]), with_pens());
    oracle::assert_faithful(&svg(&drawing(["fill='#202020'", "#102060"])), text(&result), false);
}

#[test]
fn a_color_stays_if_something_else_would_change_with_it() {
    let original = "<defs><rect id='q' width='50' height='50' fill='red'/></defs>";
    for dependent in [
        format!(
            "{original}<mask id='k'><use href='#q'/></mask>{}",
            square(1, "fill='#202020' mask='url(#k)'")
        ),
        format!(
            "{original}<pattern id='k' width='1' height='1'><use href='#q'/></pattern>{}",
            square(1, "fill='url(#k)'")
        ),
        "<style>[fill='red'] { stroke: #202020; stroke-width: 4 }</style>".to_owned(),
        "<style>[fill='red'] { opacity: .5 }</style>".to_owned(),
    ] {
        let drawing = |blue: &str| dependent.clone() + &row(3, &format!("red {blue}"));
        let result = with(&drawing("navy"), with_pens());
        assert_notes(&result, "kept #ff0000, since");
        oracle::assert_faithful(&svg(&drawing("#102060")), text(&result), false);
    }
}

#[test]
fn a_color_on_the_machine_is_not_merged_away() {
    let body = row(0, "#fe0000 #fe0000 red");
    let machine = brushplan_core::Machine::new().loaded("red");
    assert_eq!(
        colors(&with(&body, SortOptions::new().merge_colors(2.0).machine(machine))),
        ["red"]
    );
}

#[test]
fn names_in_any_script_reach_the_layers_and_are_known_again() {
    let pens = Palette::read("name,color\nGrün,green\n红色 <+H9>,red\n".as_bytes()).unwrap();
    let options = SortOptions::new().palette(pens).layers(true);
    let once = with(&row(0, "green red"), options.clone());
    let twice = sort(once.bytes(), &options, &Options::new()).unwrap();
    let document = oracle::parse(text(&twice));
    let labels =
        document.descendants().flat_map(|node| node.attributes()).filter(|it| it.name() == "label");
    assert_eq!(labels.map(|it| it.value()).collect::<Vec<_>>(), ["01 Grün", "02 红色 __H9_"]);
}
