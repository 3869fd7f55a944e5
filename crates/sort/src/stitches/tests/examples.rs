//! Makes the designs in `examples/`. To write them anew, run this test with `REMAKE_EXAMPLES=1`.

use std::f64::consts::{PI, TAU};
use std::path::Path;

use super::*;

/// A place in millimetres, `along` a direction from `center` and `across` it.
fn place(center: (f64, f64), angle: f64, along: f64, across: f64) -> (i32, i32) {
    let (sin, cos) = angle.sin_cos();
    let [x, y] = [center.0 + along * cos - across * sin, center.1 + along * sin + across * cos];
    // Off the halves, so that the last digit of a sine cannot change the file.
    ((x * 10.0 + 0.499).floor() as i32, (y * 10.0 + 0.499).floor() as i32)
}

/// A filled shape of some `length`, whose `half_width` is given from -1 to 1 along it.
fn filled(
    center: (f64, f64),
    angle: f64,
    length: f64,
    half_width: impl Fn(f64) -> f64,
) -> Vec<Point> {
    let rows = (length / 0.2) as i32;
    let edge = |row: i32| {
        let along = f64::from(2 * row) / f64::from(rows) - 1.0;
        let side = if row % 2 == 0 { 1.0 } else { -1.0 };
        place(center, angle, along * length / 2.0, side * half_width(along).max(0.3))
    };
    run(&(0..=rows).map(edge).collect::<Vec<_>>())
}

fn oval(center: (f64, f64), angle: f64, length: f64, width: f64) -> Vec<Point> {
    filled(center, angle, length, |along| width / 2.0 * (1.0 - along * along).sqrt())
}

fn leaf(center: (f64, f64), angle: f64) -> Vec<Point> {
    filled(center, angle, 22.0, |along| 4.5 * (1.0 - along * along))
}

/// A line round the origin, at the radius that each of its points is given.
fn ring(points: i32, radius: impl Fn(i32) -> f64) -> Vec<Point> {
    let corner =
        |point| place((0.0, 0.0), TAU * f64::from(point) / f64::from(points), radius(point), 0.0);
    run(&(0..=points).map(corner).collect::<Vec<_>>())
}

fn thread(name: &str, rgb: Rgb) -> Thread {
    Thread { name: name.into(), ..Thread::of_color(rgb) }
}

fn flower() -> Vec<(Thread, Block)> {
    let (green, rose) = (thread("Moss Green", [47, 126, 32]), thread("Deep Rose", [246, 74, 138]));
    let petal = |number: i32| {
        let angle = TAU * f64::from(number) / 6.0 + PI / 6.0;
        oval((11.5 * angle.cos(), 11.5 * angle.sin() - 18.0), angle, 17.0, 10.5)
    };
    let stems =
        [filled((0.0, 18.0), PI / 2.0, 40.0, |_| 1.1), filled((8.0, 14.0), -0.7, 19.0, |_| 0.8)];
    vec![
        (green.clone(), block(&stems)),
        (rose.clone(), block(&(0..6).map(petal).collect::<Vec<_>>())),
        (green, block(&[leaf((-10.0, 19.0), 0.6), leaf((10.5, 27.0), -0.45)])),
        (thread("Harvest Gold", [255, 217, 17]), block(&[oval((0.0, -18.0), 0.0, 10.0, 10.0)])),
        (rose, block(&[oval((17.5, 6.0), -0.7, 9.0, 6.0)])),
    ]
}

/// A round appliqué: a placement line, a tack-down, a satin border, and a sun on the fabric.
fn badge() -> Vec<(Thread, Block)> {
    let (gold, blue) =
        (thread("Harvest Gold", [255, 217, 17]), thread("Ultramarine", [11, 61, 145]));
    let ray = |number: i32| {
        let angle = TAU * f64::from(number) / 8.0;
        filled((12.0 * angle.cos(), 12.0 * angle.sin()), angle, 6.0, |along| 1.0 - along)
    };
    let sun: Vec<_> =
        [oval((0.0, 0.0), 0.0, 13.0, 13.0)].into_iter().chain((0..8).map(ray)).collect();
    vec![
        (gold.clone(), block(&[ring(56, |_| 22.0)])),
        (blue.clone(), block(&[ring(56, |_| 21.5)])),
        (gold, block(&sun)),
        (blue, block(&[ring(700, |point| if point % 2 == 0 { 23.2 } else { 20.3 })])),
    ]
}

#[test]
fn the_examples_are_what_this_makes() {
    for (name, blocks, pickups) in [("flower.pes", flower(), 5), ("badge.pes", badge(), 4)] {
        let made = file_of(&design(StitchFormat::Pes, blocks));
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples").join(name);
        if std::env::var_os("REMAKE_EXAMPLES").is_some() {
            std::fs::write(&path, &made.bytes).unwrap();
        }
        assert!(std::fs::read(&path).unwrap() == made.bytes, "{name} differs");
        assert_eq!(sort(&made).plan().len(), pickups);
    }
}
