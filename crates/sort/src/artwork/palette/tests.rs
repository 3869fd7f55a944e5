//! Colors against published distances, and merging against brute force.

use brushplan_core::Setting;
use fastrand::Rng;
use hashbrown::HashSet;

use super::*;
use crate::artwork::tests::hint;

fn near(rng: &mut Rng, middle: Rgb, spread: i8) -> Shade {
    Shade::of(middle.map(|channel| channel.saturating_add_signed(rng.i8(-spread..=spread))))
}

fn cloud(rng: &mut Rng, count: usize, spread: i8) -> Vec<Shade> {
    let (middle, mut seen) = ([(); 3].map(|()| rng.u8(..)), HashSet::new());
    (0..count).map(|_| near(rng, middle, spread)).filter(|it| seen.insert(it.rgb)).collect()
}

fn distinct(shades: &[Shade]) -> usize {
    shades.iter().map(|shade| shade.rgb).collect::<HashSet<_>>().len()
}

#[test]
fn distances_are_ciede2000() {
    // Three of the pairs that Sharma, Wu and Dalal published in 2005.
    for ([one, other], distance) in [
        ([[50.0, 2.6772, -79.7751], [50.0, 0.0, -82.7485]], 2.0425),
        ([[50.0, 2.5, 0.0], [73.0, 25.0, -18.0]], 27.1492),
        ([[60.2574, -34.0099, 36.2677], [60.4626, -34.1751, 39.4387]], 1.2644),
    ] {
        let shade = |rgb, lab: [f32; 3]| Shade { rgb, lab: lab.into() };
        assert!((shade([0; 3], one).distance(shade([1; 3], other)) - distance).abs() < 1e-3);
    }
    assert!((Shade::of([0; 3]).distance(Shade::of([255; 3])) - 100.0).abs() < 1e-2);
}

#[test]
fn the_nearest_is_the_one_that_trying_all_finds() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let (choices, shade) = (cloud(&mut rng, 30, 120), near(&mut rng, [128; 3], 127));
        let least = choices.iter().map(|&it| shade.distance(it)).fold(f32::MAX, f32::min);
        assert_eq!(shade.distance(choices[shade.nearest(&choices)]), least);
    }
}

/// The fewest of `shades` that have all of them within `distance`.
fn fewest_by_brute_force(shades: &[Shade], distance: f32) -> u32 {
    let covered = |center: &Shade| -> u32 {
        let near = (0..shades.len()).filter(|&it| shades[it].distance(*center) <= distance);
        near.map(|place| 1 << place).sum()
    };
    let covers: Vec<u32> = shades.iter().map(covered).collect();
    let all = (1u32 << shades.len()) - 1;
    let covers_all = |set: &u32| {
        (0..shades.len()).filter(|it| set >> it & 1 == 1).fold(0, |sum, it| sum | covers[it]) == all
    };
    (1..=all).filter(covers_all).map(u32::count_ones).min().unwrap()
}

#[test]
fn merging_moves_no_color_too_far_and_leaves_few() {
    let (mut rng, mut with_new_colors) = (Rng::with_seed(2), 0);
    for _ in 0..200 {
        let (shades, distance) = (cloud(&mut rng, 10, 14), 1.0 + 5.0 * rng.f32());
        let merged = merge::merge(&shades, distance, &Monitor::default()).unwrap();
        assert!(shades.iter().zip(&merged).all(|(old, &new)| old.distance(new) <= distance));
        let fewest = fewest_by_brute_force(&shades, distance) as usize;
        assert!(distinct(&merged) <= fewest, "{shades:?} within {distance}");
        with_new_colors += usize::from(distinct(&merged) < fewest);
    }
    assert!(with_new_colors > 20, "a color between two others seldom helped");
}

#[test]
fn thousands_of_colors_keep_the_distance_too() {
    let shades = cloud(&mut Rng::with_seed(3), 2500, 20);
    let merged = merge::merge(&shades, 3.0, &Monitor::default()).unwrap();
    assert!(shades.iter().zip(&merged).all(|(old, &new)| old.distance(new) <= 3.0));
    assert!(distinct(&merged) * 10 < shades.len(), "{}", distinct(&merged));
}

#[test]
fn reducing_finds_the_main_color_of_each_cluster() {
    let mains = [[200, 30, 30], [30, 160, 40], [30, 40, 200], [240, 240, 240], [20, 20, 20]];
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let specks = (0..60).map(|place| (near(&mut rng, mains[place % 5], 12), 1.0));
        let shades = summed(specks.chain(mains.map(|main| (Shade::of(main), 500.0))));
        let kept: HashSet<Rgb> =
            reduce::reduce(&shades, 5, &Monitor::default()).iter().map(|it| it.rgb).collect();
        assert_eq!(kept, HashSet::from(mains), "seed {seed}");
    }
}

#[test]
fn palettes_are_read_however_they_were_saved() {
    for text in [
        "GIMP Palette\nName: Mine\nColumns: 4\n# a comment\n192  16 48\tCherry\n0 0 128 Navy\n",
        "\u{feff}GIMP Palette\r\n\r\n192 16 48 Cherry\r\n0 0 128 Navy\r\n0 0 128 Again",
        "name,color\nCherry,#c01030\nNavy,navy\n",
        "My threads\n\nHex;Thread name\r\nC01030;Cherry\r\n000080;Navy\r\n",
        "Cherry\t#C01030\nNavy\t#000080\n",
        "Name,R,G,B\nCherry,192,16,48\n\nNavy,0,0,128\n",
    ] {
        let palette = Palette::read(text.as_bytes()).expect(text);
        let entries = palette.shades.iter().map(|it| (it.rgb, palette.name_of(it.rgb).unwrap()));
        let expected = [([192, 16, 48], "Cherry"), ([0, 0, 128], "Navy")];
        assert_eq!(entries.collect::<Vec<_>>(), expected, "{text}");
    }
}

#[test]
fn a_bad_palette_gets_its_place_and_cause() {
    for (text, message) in [
        ("GIMP Palette\n1 2 3 A\n300 0 0 B\n", r#"line 3: "300 0 0 B" does not begin with red"#),
        ("name,color\nA,#c01030\nB,#c0103\n", r##"line 3: "#c0103" is not a color"##),
        ("GIMP Palette\n", "the palette has no colors"),
        ("part,count\nbolt,4\n", "this is not a palette"),
    ] {
        let error = Palette::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

/// A stitch file with a block in each of these threads: its color, its code, and whether it is held.
fn threads(threads: &[(Rgb, &str, bool)]) -> Artwork {
    let color = |(number, &(rgb, code, is_held)): (usize, &(Rgb, &str, bool))| Color {
        name: format!("t{number}"),
        rgb: Some(rgb),
        code: code.to_owned(),
        is_held,
    };
    Artwork {
        medium: Medium::Stitches,
        colors: threads.iter().enumerate().map(color).collect(),
        ..crate::artwork::tests::row(&Vec::from_iter(0..threads.len() as u32))
    }
}

#[test]
fn a_held_color_neither_changes_nor_takes_in_another() {
    let mut artwork =
        threads(&[([250, 0, 0], "", true), ([250, 0, 0], "", false), ([251, 0, 0], "", false)]);
    let options = crate::SortOptions::new().colors(1).colors;
    let recoloring = Recoloring::of(&artwork, &options, &Monitor::default()).unwrap();
    let origins = recoloring.apply(&mut artwork, &options);
    assert_eq!(Vec::from_iter(artwork.tasks.iter().map(|task| task.color)), [0, 1, 1]);
    assert!(origins[0] == Some(0) && origins[1] != Some(0));
}

#[test]
fn merging_is_not_suggested_for_pens_of_one_color() {
    let artwork = threads(&[([0, 0, 0], "", false), ([0, 0, 0], "", false)]);
    let (options, limits) = (crate::SortOptions::new(), brushplan_core::Options::new());
    let format = crate::artwork::tests::Digits;
    let sorted = crate::artwork::sort(artwork, &format, &options, &limits, &Monitor::default());
    assert!(hint(&sorted.unwrap(), Setting::MergeColors).is_none());
}

#[test]
fn merging_is_not_suggested_for_threads_with_different_codes() {
    let is_suggested = |codes: [&str; 2]| {
        let artwork =
            threads(&[([200, 160, 0], codes[0], false), ([200, 161, 0], codes[1], false)]);
        let (options, limits) = (crate::SortOptions::new(), brushplan_core::Options::new());
        let format = crate::artwork::tests::Digits;
        let sorted = crate::artwork::sort(artwork, &format, &options, &limits, &Monitor::default());
        hint(&sorted.unwrap(), Setting::MergeColors).is_some()
    };
    assert_eq!([["", ""], ["1070", ""], ["1070", "7007"]].map(is_suggested), [true, true, false]);
}
