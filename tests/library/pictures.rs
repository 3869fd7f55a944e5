use std::time::Duration;

use brushplan::{Board, BoardFile, Options, Picture, Problem, generate_boards, read_csv, solve};
use resvg::usvg::roxmltree::Document;

fn first_plan() -> Options {
    Options::new().time_limit(Some(Duration::ZERO))
}

fn of_boards(boards: impl Iterator<Item = Board>) -> Picture {
    let mut picture = Picture::new();
    for board in boards {
        let outcome = solve(&board.problem(), &first_plan());
        picture.add_board(&board, outcome.plan(), outcome.lower_bound());
    }
    picture
}

fn of_tasks(problem: &Problem) -> Picture {
    let (mut picture, outcome) = (Picture::new(), solve(problem, &first_plan()));
    picture.add_tasks(problem, outcome.plan(), outcome.lower_bound());
    picture
}

/// What the storyboard says, a line for each text.
fn words(picture: &Picture) -> String {
    let svg = picture.svg();
    let document = Document::parse(&svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|node| format!("{}\n", node.text().unwrap())).collect()
}

fn pixels(picture: &Picture) -> Vec<[u8; 3]> {
    let image = resvg::tiny_skia::Pixmap::decode_png(&picture.png()).unwrap();
    image.pixels().iter().map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect()
}

#[test]
fn each_rectangle_is_in_full_color_once_and_pale_afterwards() {
    let file = BoardFile::read(b"3\n0 0 1 3 1\n1 0 2 3 2\n2 0 3 3 3").unwrap();
    let pixels = pixels(&of_boards(file.boards()));
    let area = |color: [u8; 3]| {
        let is_near =
            |pixel: &&[u8; 3]| (0..3).all(|channel| pixel[channel].abs_diff(color[channel]) <= 2);
        pixels.iter().filter(is_near).count() as f64
    };
    let pale =
        |color: [u8; 3]| color.map(|channel| (0.28 * f64::from(channel) + 0.72 * 255.0) as u8);
    let colors = [[0x00, 0x72, 0xb2], [0xe6, 0x9f, 0x00], [0x00, 0x9e, 0x73]];
    let stripes = |color| (area(color) / area(colors[0])).round();
    assert_eq!(colors.map(stripes), [1.0, 1.0, 1.0]);
    assert_eq!(colors.map(pale).map(stripes), [2.0, 1.0, 0.0]);
}

#[test]
fn real_colors_are_drawn_as_themselves() {
    let problem = read_csv(b"id,color,after\na,Light Blue,\nb,#123456,a\nc,primer,b").unwrap();
    let (svg, words) = (of_tasks(&problem).svg(), words(&of_tasks(&problem)));
    assert!(svg.contains("#add8e6") && svg.contains("#123456"));
    assert!(words.contains("3. primer\nc\nafter b\n"), "{words}");
}

#[test]
fn names_stay_text() {
    let mut builder = Problem::builder();
    let first = builder.task("</script><b>&amp;", "\"/><x y=\"");
    let second = builder.task("a\u{1}\u{ffff}漆", "/* data */");
    builder.rule(first, second);
    let picture = of_tasks(&builder.build().unwrap());
    let words = words(&picture);
    for name in ["</script><b>&amp;\n", "1. \"/><x y=\"\n", "a\\u{1}\\u{ffff}漆\n"] {
        assert!(words.contains(name), "{words}");
    }
    assert_eq!(picture.html().matches("</script>").count(), 2);
}

#[test]
fn a_png_tells_names_apart_in_any_script() {
    let png =
        |id| of_tasks(&read_csv(format!("id,color,after\n{id},red,").as_bytes()).unwrap()).png();
    for (one, other) in [("a", "b"), ("ж", "щ"), ("漆", "塗")] {
        assert!(png(one) != png(other), "{one} and {other}");
    }
}

#[test]
fn large_problems_are_summarised_and_stay_small() {
    let board = |size| generate_boards(size, 8, 1).take(1);
    let graph = of_tasks(&board(10_000).next().unwrap().problem());
    for picture in [
        of_boards(board(10_000)),
        of_boards(board(40_000)),
        graph,
        of_boards(generate_boards(9, 3, 1).take(300)),
    ] {
        assert!(words(&picture).contains("Summary: "));
        assert!(picture.svg().len().max(picture.html().len()) < 1_500_000);
    }
    assert!(!words(&of_boards(generate_boards(15, 20, 1).take(10))).contains("Summary"));
}

#[test]
fn empty_and_extreme_boards_are_drawn() {
    let text = format!("3\n0\n1\n0 0 1 1 1\n2\n{} 0 0 1 1\n0 0 1 1 2", i64::MIN);
    let picture = of_boards(BoardFile::read(text.as_bytes()).unwrap().boards());
    assert!(
        words(&picture).starts_with("Board 1: 0 pick-ups")
            && words(&picture).contains("Not to scale")
    );
    assert!(!picture.svg().contains("NaN") && !pixels(&picture).is_empty());
    assert!(pixels(&Picture::new()).iter().all(|&pixel| pixel == [255; 3]));
}

#[cfg(feature = "drawing")]
mod drawings {
    use brushplan::{SortOptions, sort};

    use super::*;

    fn of_drawing(name: &str, shapes: &str) -> Picture {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{shapes}</svg>"#
        );
        let mut picture = Picture::new();
        picture
            .add_drawing(name, &sort(svg.as_bytes(), &SortOptions::new(), &first_plan()).unwrap());
        picture
    }

    #[test]
    fn fills_keep_their_holes_and_strokes_their_width_within_the_canvas() {
        let picture = of_drawing(
            "<a>.svg",
            r#"<path d="M0 0h60v60H0zM15 15h30v30H15z" fill="red" fill-rule="evenodd"/>
            <path d="M-900 80H900" stroke="blue" stroke-width="27" fill="none"/>"#,
        );
        let pixels = pixels(&picture);
        let area = |color| pixels.iter().filter(|&&pixel| pixel == color).count() as f64;
        let ratio = area([255, 0, 0]) / area([0, 0, 255]);
        assert!((0.95..1.05).contains(&ratio), "both cover 2,700 units, but the ratio is {ratio}");
        assert!(words(&picture).starts_with("<a>.svg: 1 → 1 pen change, the fewest possible\n"));
    }

    #[test]
    fn translucent_shapes_let_what_is_under_them_show() {
        let shapes = r#"<rect width="90" height="90" fill="blue"/>
            <g opacity=".5"><rect width="50" height="50" fill="red" fill-opacity=".4"/></g>"#;
        let pixels = pixels(&of_drawing("", shapes));
        assert!(
            pixels.contains(&[51, 0, 204]) && !pixels[pixels.len() / 2..].contains(&[255, 0, 0])
        );
    }

    #[test]
    fn a_saving_is_shown_with_the_order_before() {
        let square = |(x, fill)| format!(r#"<rect x="{x}" width="9" height="9" fill="{fill}"/>"#);
        let squares = [(0, "red"), (20, "red"), (40, "blue"), (60, "red")].map(square);
        assert!(words(&of_drawing("", &squares.concat())).contains("Before\nAfter\n"));
        assert!(!words(&of_drawing("", &squares[..3].concat())).contains("Before"));
    }

    #[test]
    fn intricate_outlines_are_simplified() {
        let wave = (0..600_000).map(|x| {
            format!(
                " {:.4} {:.3}",
                f64::from(x % 1500) / 15.0,
                f64::from(x / 1500) / 4.0 + f64::from(x % 2) * 0.05
            )
        });
        let shape = format!(
            r#"<path d="M{}" stroke="red" stroke-width=".1" fill="none"/>"#,
            wave.collect::<String>()
        );
        let picture = of_drawing("", &shape);
        assert!(words(&picture).contains("the outlines are simplified"));
        assert!(picture.svg().len().max(picture.html().len()) < 4_100_000);
    }

    #[test]
    fn a_drawing_with_next_to_nothing_is_drawn() {
        for shapes in [
            "",
            r#"<path d="M5 5h0" stroke="red" stroke-linecap="round"/>"#,
            r#"<rect x="500" width="1" height="1"/>"#,
        ] {
            let picture = of_drawing("", shapes);
            assert!(!picture.svg().contains("NaN") && !pixels(&picture).is_empty(), "{shapes}");
        }
    }
}
