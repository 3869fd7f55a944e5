use brushplan::{Board, BoardFile, Rectangle, generate_boards};

#[test]
fn boards_are_fully_tiled_and_within_the_limits() {
    for size in (1..=16).chain([49, 50, 51, 2000]) {
        for board in generate_boards(size, 20, size as u64).take(if size > 50 { 2 } else { 100 }) {
            let rectangles = board.rectangles();
            assert_eq!(rectangles.len(), size);
            assert_eq!(Board::new(rectangles.to_vec()).as_ref(), Ok(&board));
            let side = rectangles.iter().map(|r| r.x2.max(r.y2)).max().unwrap();
            let area: i64 = rectangles.iter().map(|r| (r.y2 - r.y1) * (r.x2 - r.x1)).sum();
            assert_eq!(area, side * side);
            assert!(size > 50 || side <= 99);
            assert!(rectangles.iter().all(|r| r.x1.min(r.y1) >= 0 && (1..=20).contains(&r.color)));
            assert!(
                BoardFile::read(board.to_string().as_bytes()).unwrap().boards().eq([board.clone()])
            );
        }
    }
}

#[test]
fn about_one_first_cut_in_five_is_a_pinwheel() {
    let no_straight_cut = |board: &Board| {
        let all = board.rectangles();
        let is_crossed = |edges: fn(&Rectangle) -> (i64, i64)| {
            let crosses = |line| all.iter().map(edges).any(|(low, high)| low < line && line < high);
            all.iter().map(edges).all(|(low, _)| low == 0 || crosses(low))
        };
        is_crossed(|r| (r.x1, r.x2)) && is_crossed(|r| (r.y1, r.y2))
    };
    let pinwheels = generate_boards(5, 2, 1).take(1000).filter(no_straight_cut).count();
    assert!((150..250).contains(&pinwheels), "{pinwheels}");
}

#[test]
fn a_seed_keeps_its_boards() {
    let first = |seed| generate_boards(5, 3, seed).next().unwrap().to_string();
    assert_eq!(
        first(1),
        "5\n0 0 35 28 2\n35 0 75 24 2\n35 55 75 75 2\n35 24 75 55 1\n0 28 35 75 2\n"
    );
    assert_ne!(first(2), first(1));
}
