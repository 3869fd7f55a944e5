//! What makes two threads one, and what becomes of a thread in another format.

use super::*;
use crate::stitches::thread::Record;
use crate::stitches::thread::chart::{BROTHER, JANOME};
use crate::{HoopOptions, Palette, hoop};
use StitchFormat::{Dst, Exp, Jef, Pes, Vp3};

const GOLD: Rgb = [0xd4, 0xaf, 0x37];

fn spool(brand: &str, code: &str, name: &str, rgb: Rgb) -> Thread {
    Thread { brand: brand.into(), code: code.into(), name: name.into(), ..Thread::of_color(rgb) }
}

fn indexed(index: u8) -> Thread {
    Thread { record: Record::PesIndex(index), ..BROTHER.thread(index.into()) }
}

/// A patch for each thread, far enough apart to be designs of their own.
fn patches(format: StitchFormat, threads: &[Thread]) -> StitchFile {
    let blocks = (0..).zip(threads).map(|(n, thread)| (thread.clone(), patch(200 * n, 0, 40)));
    file_of(&design(format, blocks.collect()))
}

fn colorless(blocks: usize) -> StitchFile {
    StitchFile::new("a.dst", patches(Dst, &vec![Thread::default(); blocks]).bytes)
}

fn hoop_of(files: &[StitchFile], format: StitchFormat) -> Sorted {
    let layout = HoopOptions::new(200.0, 200.0, format);
    hoop(files, &layout, &SortOptions::new(), &Options::new().threads(1)).unwrap()
}

/// The names of the threads, in the order of the alphabet.
fn names(sorted: &Sorted) -> Vec<&str> {
    let problem = sorted.problem();
    let mut names: Vec<&str> = problem.colors().map(|color| problem.color_name(color)).collect();
    names.sort_unstable();
    names
}

/// The output with every sidecar, as the command would find it.
fn reopened(sorted: &Sorted, format: StitchFormat) -> StitchFile {
    let mut file = StitchFile::new(format!("b.{}", format.name()), sorted.bytes());
    let mut sidecars = sorted.sidecars();
    if let Some((kind, bytes)) = sidecars.next() {
        file = file.sidecar(format!("b.{kind}"), bytes);
    }
    sidecars.fold(file, |file, (_, inf)| file.names_from(inf.to_vec()))
}

fn kinds(sorted: &Sorted) -> Vec<&str> {
    sorted.sidecars().map(|sidecar| sidecar.0).collect()
}

#[test]
fn one_spool_is_one_thread_however_programs_spell_it() {
    let sky = BROTHER.thread(32).rgb;
    let files = [
        patches(Pes, &[indexed(32)]),
        patches(Pes, &[spool("EMBROIDERY", "019", "32", [0x65, 0xbf, 0xeb])]),
        patches(Pes, &[spool("PES", "032", "", sky)]),
        patches(Vp3, &[spool("Brother Embroidery", "019", "Sky Blue", [0x30, 0x90, 0xc0])]),
    ];
    assert_eq!(names(&hoop_of(&files, Pes)), ["Sky Blue 019"]);

    let shades = [GOLD, [0xd8, 0xb0, 0x40]].map(|rgb| spool("Acme", "1024", "Gold", rgb));
    assert_eq!(names(&sort(&patches(Vp3, &shades))), ["Gold 1024"]);
    assert_eq!(names(&hoop_of(&shades.map(|it| patches(Vp3, &[it])), Vp3)), ["Gold 1024"]);
}

#[test]
fn threads_stay_apart_if_their_brands_names_or_colors_say_so() {
    for pair in [
        [spool("Acme", "1024", "Gold", GOLD), spool("Other", "1024", "Gold", GOLD)],
        [spool("", "", "Gold rayon", GOLD), spool("", "", "Gold metallic", GOLD)],
        [spool("Acme", "1", "", RED), spool("Acme", "1", "", BLUE)],
        [indexed(63), Thread::of_color(indexed(63).rgb)],
    ] {
        let sorted = hoop_of(&pair.clone().map(|thread| patches(Pes, &[thread])), Pes);
        assert_eq!(sorted.plan().len(), 2, "{pair:?}");
    }
}

#[test]
fn names_and_codes_last_through_every_format_that_has_room_for_them() {
    let golds = [spool("Acme", "1024", "Rayon", GOLD), spool("Acme", "7004", "Metal", GOLD)];
    let unlike = [spool("Acme", "1024", "Rayon", GOLD), spool("Acme", "7004", "Metal", BLUE)];
    for (threads, sidecars) in [(golds, &["inf"][..]), (unlike, &["edr", "inf"])] {
        for format in [Pes, Vp3, Dst, Exp] {
            let sorted = hoop_of(&[patches(Pes, &threads)], format);
            if format.needs_sidecar() {
                assert_eq!(kinds(&sorted), sidecars);
            }
            assert_eq!(names(&sort(&reopened(&sorted, format))), ["Metal 7004", "Rayon 1024"]);
        }
    }
    let plain = patches(Vp3, &[Thread::of_color(GOLD)]);
    assert_eq!(kinds(&hoop_of(std::slice::from_ref(&plain), Dst)), ["edr"]);
    assert_eq!(kinds(&hoop_of(&[plain], Exp)), ["edr", "inf"]);
}

#[test]
fn white_gray_black_and_red_keep_their_names_in_a_fixed_chart() {
    let cases: [(&[Rgb], &str); 4] = [
        (&[[0xff; 3], [0xf0; 3], [0xf4, 0xf2, 0xec]], "White"),
        (&[[0x29, 0x31, 0x33], [0x87; 3], [0x50, 0x55, 0x58]], "Gray Pewter"),
        (&[[0; 3], [0x18, 0x14, 0x1c]], "Black"),
        (&[[0xff, 0, 0], [0xed, 0x17, 0x1f], [0xe0, 0x28, 0x20], [0xc8, 0x10, 0x2e]], "Red"),
    ];
    for chart in [BROTHER, JANOME] {
        for (colors, words) in cases {
            for &rgb in colors {
                // A neighbour of another family must not take the entry first.
                let threads = [Thread::of_color([0xf0, 0x50, 0x30]), Thread::of_color(rgb)];
                let name = chart.thread(chart.indexes(&threads, |_| None)[1]).name;
                assert!(words.split(' ').any(|word| name.contains(word)), "{rgb:?} is {name}");
            }
        }
    }
    let in_jef = hoop_of(&[patches(Pes, &[29, 5, 23, 20].map(indexed))], Jef);
    let expected = ["Black 002", "Dark Gray 252", "Red 225", "White 001"];
    assert_eq!(names(&sort(&reopened(&in_jef, Jef))), expected);
}

#[test]
fn applique_steps_keep_their_indexes_and_no_thread_gets_one() {
    let steps = [62, 63, 64].map(indexed);
    let lookalikes = steps.clone().map(|step| Thread::of_color(step.rgb));
    let source = patches(Pes, &[steps, lookalikes].concat());
    let indexes = |sorted: &Sorted| {
        let threads = read_back(sorted, Pes).threads;
        let indexes = threads.iter().filter_map(|thread| thread.record.pes_index());
        indexes.filter(|&index| index >= 62).collect::<Vec<_>>()
    };
    let recolored = try_sort(&source, &SortOptions::new().colors(1)).unwrap();
    assert_eq!(indexes(&recolored), [62, 63, 64]);
    assert_eq!(names(&recolored).iter().filter(|name| name.starts_with("Appliqué")).count(), 3);
    for format in [Vp3, Dst] {
        let away = hoop_of(std::slice::from_ref(&source), format);
        assert_eq!(indexes(&hoop_of(&[reopened(&away, format)], Pes)), [62, 63, 64]);
    }
}

#[test]
fn a_made_up_color_is_never_matched_merged_or_read_back_as_true() {
    let listed = |list: &str| colorless(2).thread_list(list);
    let palette = Palette::read(b"name,color\nCoal,#000000\n").unwrap();
    let options = SortOptions::new().palette(palette).merge_colors(100.0);
    assert_eq!(names(&try_sort(&listed("Fern,red"), &options).unwrap()), ["Coal", "Fern"]);

    let files = [listed("Fern,Bark"), listed("Moss,fern")];
    for format in [Pes, Vp3, Dst, Exp] {
        let sorted = hoop_of(&files, format);
        assert_eq!(names(&sorted), ["Bark", "Fern", "Moss"]);
        assert!(has_note(&sorted, "made up") && !kinds(&sorted).contains(&"edr"));
        let again = reopened(&sorted, format);
        assert!(read(&again).threads.iter().all(|thread| thread.is_made_up));
        assert_eq!(names(&try_sort(&again, &options).unwrap()), ["Bark", "Fern", "Moss"]);
    }
    assert!(kinds(&hoop_of(&[colorless(2)], Dst)).is_empty());
}

#[test]
fn a_thread_list_may_be_numbered_or_come_from_ink_stitch() {
    let (fern, bark) = ("Fern, dark #310 - Acme (#206020)", "Bark #77 - Acme (#604020)");
    let numbered = format!("1 {fern}\n2 {bark}\n3 {fern}\n");
    let exported = format!(
        "Details\n=====\n\nTitel: a, b\nFarben: 2\n\nFolge\n=====\n\n{numbered}\nGarne\n=====\n\n{bark}\n{fern}\n"
    );
    for list in [&numbered, &exported] {
        let sorted = sort(&colorless(3).thread_list(list));
        assert_eq!(names(&sorted), ["Bark 77", "Fern, dark 310"]);
        assert!(!has_note(&sorted, "made up"));
    }
    for list in
        ["1. Fern\n2. Bark\n3. Fern", "01\tFern\n02\tBark\n03\tFern", "1,Fern\n2,Bark\n3,Fern"]
    {
        assert_eq!(names(&sort(&colorless(3).thread_list(list))), ["Bark", "Fern"]);
    }
    assert_eq!(names(&sort(&colorless(3).thread_list("1,2,3"))), ["1", "2", "3"]);
}

#[test]
fn a_clear_thread_is_not_black_and_a_code_is_no_color() {
    let sorted = sort(&colorless(2).thread_list("black,transparent"));
    assert_eq!(names(&sorted), ["black", "transparent"]);
    for list in ["#1147,#1148", "#114f,red", "red,#ff000080"] {
        assert!(refusal(&colorless(2).thread_list(list)).contains("not a color"), "{list}");
    }
}

#[test]
fn an_inf_file_may_have_the_name_or_the_brand_first() {
    let inf = |first_number: u8, strings: [&str; 3]| {
        let mut bytes = [[0; 15].as_slice(), &[3]].concat();
        for (place, strings) in (0..).zip(strings) {
            let number = first_number + place;
            bytes.extend([0, 9 + strings.len() as u8, 0, number, place % 2, 0, 0, 0, 1]);
            bytes.extend(strings.bytes());
        }
        bytes
    };
    for first_number in [0, 1] {
        for strings in [
            ["Acme\0Fern\0", "Acme\0Bark\0", "Acme\0Fern\0"],
            ["Fern\0Acme\0", "Bark\0Acme\0", "Fern\0Acme\0"],
            ["Fern\0Madeira\0", "Bark\0Isacord\0", "Fern\0Madeira\0"],
            ["Fern\0\0", "Bark\0\0", "Fern\0\0"],
        ] {
            let sorted = sort(&colorless(3).sidecar("a.inf", inf(first_number, strings)));
            assert_eq!(names(&sorted), ["Bark", "Fern"], "{strings:?}");
        }
    }
}

#[test]
fn a_pes_whose_names_are_counted_in_characters_keeps_its_colors() {
    let threads = [spool("", "", "Rot", RED), spool("", "", "Grünblau", BLUE)];
    let mut source = patches(Pes, &threads);
    let end = source.bytes.len() - 2;
    source.bytes[end - 6..end].chunks_mut(3).for_each(<[u8]>::reverse);
    let length = source.bytes.windows(3).position(|at| at == b"\x09Gr").unwrap();
    // With a length that is right in neither way the names are lost, but the indexes still tell.
    for (count, name) in [(8, "Grünblau"), (5, "")] {
        source.bytes[length] = count;
        let read = read(&source).threads;
        assert_eq!((read[0].rgb, read[1].rgb, read[1].name.as_str()), (RED, BLUE, name));
    }
}

#[test]
fn a_thread_keeps_its_name_beside_a_file_that_has_only_its_code() {
    let rose = [0xf6, 0x4a, 0x8b];
    let [named, coded] = [spool("", "", "Rose", rose), spool("", "25", "", rose)];
    let deep_rose = Thread { name: "Deep Rose".into(), ..Thread::of_color([0xf6, 0x4a, 0x8a]) };
    let its_code = Thread { code: "25".into(), ..Thread::of_color(deep_rose.rgb) };
    for (pair, name) in [([named, coded], "Rose 25"), ([deep_rose, its_code], "Deep Rose 25")] {
        for order in [[0, 1], [1, 0]] {
            let mut spools = crate::stitches::thread::Spools::default();
            order.into_iter().for_each(|file| _ = spools.add_file(&pair[file..=file]));
            assert_eq!(spools.names(), [name]);
        }
    }
}
