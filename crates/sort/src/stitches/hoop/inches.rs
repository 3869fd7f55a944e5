//! The field that a hoop sews, from the size in inches under which it is sold.
//!
//! Hoops are made in millimetres, and their inches are rounded names. A hoop of 4 × 4 in sews
//! 100 mm and not 101.6, and a machine may hide a file that is larger than its field.

/// The name in inches and the field in millimetres, each with its shorter side first.
const SOLD: [([f64; 2], [f64; 2]); 8] = [
    ([4.0, 4.0], [100.0, 100.0]),
    ([5.0, 7.0], [130.0, 180.0]),
    ([5.5, 8.0], [140.0, 200.0]),
    ([6.0, 10.0], [160.0, 260.0]),
    ([8.0, 8.0], [200.0, 200.0]),
    ([8.0, 12.0], [200.0, 300.0]),
    ([8.0, 14.0], [200.0, 360.0]),
    ([9.5, 14.0], [240.0, 360.0]),
];
const MM_PER_INCH: f64 = 25.4;
/// The least that an inch of a name stands for in the sizes above.
const MM_PER_INCH_OF_A_NAME: f64 = 25.0;
/// Half of a tenth of an inch, to which makers round the fields that they list.
const ROUNDING_MM: f64 = 1.27;

/// The width and height in millimetres.
pub(super) fn field_mm(inches: [f64; 2]) -> [f64; 2] {
    let [width, height] = inches;
    for (name, [short, long]) in SOLD {
        if name == [width, height] {
            return [short, long];
        }
        if name == [height, width] {
            return [long, short];
        }
    }
    let is_name = |side: f64| (2.0 * side).fract() == 0.0;
    let is_measured = !inches.into_iter().all(is_name);
    inches.map(|side| {
        let exact = side * MM_PER_INCH;
        let whole_centimetres = (exact / 10.0).round() * 10.0;
        if is_measured && (whole_centimetres - exact).abs() <= ROUNDING_MM {
            whole_centimetres
        } else if is_name(side) {
            side * MM_PER_INCH_OF_A_NAME
        } else {
            exact
        }
    })
}
