//! Jobs run in memory, as the page runs them.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use brushplan_core::{Finding, FindingKind, Reporter, Setting};

use super::{Files, Job, Recorder};
use crate::picture::Picture;

const DOTS: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 10">
<circle cx="5" cy="5" r="4" fill="red"/><circle cx="15" cy="5" r="4" fill="blue"/>
<circle cx="25" cy="5" r="4" fill="red"/></svg>"#;

#[derive(Default)]
pub(super) struct Memory {
    pub inputs: BTreeMap<PathBuf, Vec<u8>>,
    pub outputs: Vec<(PathBuf, Vec<u8>)>,
}

impl Files for Memory {
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        Ok(self.inputs.get(path).ok_or(io::ErrorKind::NotFound)?.clone())
    }

    fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.outputs.push((path.to_owned(), bytes.to_owned()));
        Ok(())
    }
}

fn memory(name: &str, text: &str) -> Memory {
    Memory { inputs: [(name.into(), text.into())].into(), outputs: Vec::new() }
}

fn run(arguments: &str, files: &mut dyn Files) -> (Result<(), Finding>, Recorder) {
    let mut recorder = Recorder { picture: Some(Picture::new()), ..Recorder::default() };
    let job = Job::from_arguments(arguments.split(' '));
    (job.and_then(|job| job.run(files, &mut recorder)), recorder)
}

#[test]
fn a_recorder_gets_every_board_in_every_form() {
    let mut files = memory("two.in", "2  1  0 0 1 1 7  2  0 0 1 1 7  1 0 2 1 8");
    let (result, recorder) = run("solve two.in", &mut files);
    assert_eq!((result, &recorder.output[..]), (Ok(()), &b"1\n2\n"[..]));
    let second = &recorder.answers[1];
    assert_eq!([&second.saving, &second.proof], ["2 pick-ups", "the fewest possible"]);
    assert!(second.json.contains(r#""pickups":2"#) && second.steps.contains("2. Pick up color 8"));
    assert!(recorder.picture.unwrap().svg().contains("Board 2: 2 pick-ups"));
}

#[test]
fn a_bad_value_names_its_setting_as_each_front_end_spells_it() {
    for (arguments, as_flag, as_keyword) in [
        (
            "solve --time-limit soon",
            r#"--time-limit cannot be "soon": give"#,
            "`time_limit` cannot",
        ),
        (
            "solve --from pdf",
            r#"--from cannot be "pdf": give one of board, json"#,
            "`from_` cannot",
        ),
        ("solve --plan --json", "--plan cannot be used with --json", "plan=True cannot"),
        ("solve --step-column Op", "--chain-by must be given", "`chain_by` must"),
    ] {
        let error = run(arguments, &mut Memory::default()).0.unwrap_err();
        assert_eq!(error.kind(), FindingKind::BadSetting);
        assert!(Reporter::FLAGS.sentence(&error).starts_with(as_flag), "{error}");
        assert!(Reporter::KEYWORDS.sentence(&error).starts_with(as_keyword), "{error}");
    }
}

#[test]
fn every_flag_is_a_setting() {
    let jobs = <Job as clap::CommandFactory>::command();
    for flag in jobs.get_subcommands().flat_map(clap::Command::get_arguments) {
        let Some(name) = flag.get_long() else { continue };
        let setting: Setting = name.parse().expect(name);
        assert_eq!(setting.is_switch(), !flag.get_action().takes_values(), "{name}");
    }
}

#[test]
fn a_panic_costs_a_batch_one_file() {
    struct Panicking(Memory);
    impl Files for Panicking {
        fn read(&mut self, path: &Path) -> io::Result<Vec<u8>> {
            assert!(path != "bad.svg", "a slip");
            self.0.read(path)
        }
        fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
            self.0.write(path, bytes)
        }
    }
    let mut files = Panicking(memory("good.svg", DOTS));
    let (result, recorder) = run("sort bad.svg good.svg --out-dir out", &mut files);
    assert_eq!(result.unwrap_err().to_string(), "1 of 2 files were not sorted");
    assert!(
        recorder.notes[0].starts_with("error: bad.svg: ") && recorder.notes[0].contains("a slip")
    );
    assert_eq!(files.0.outputs[0].0, Path::new("out/good.svg"));
}

#[test]
fn a_file_is_known_by_its_name_or_else_by_its_content() {
    use super::FileKind::*;
    let guess = |name: &str, text: &str| super::Guess::of(Path::new(name), text.as_bytes());
    for (name, text, kind) in [
        ("a.DST", "x", Stitches),
        ("a.EDR", "x", Sidecar),
        ("a.svgz", "x", Drawing),
        ("a.csv", "color,cost\nred,2", Costs),
        ("a.csv", "Color,red,blue\nred,0,1\nblue,2,0", Costs),
        ("a.csv", "id,color,cost,after\na,red,2,", Csv),
        ("a.csv", "Job,Op,Tool,Setup\nA,10,saw,5\nA,20,tap,6", Csv),
        ("a.csv", "Order,Color\nA1,red\nA2,blue", Csv),
        ("a.csv", "Pen,Color\n1,#ff0000\n2,#0000ff", Palette),
        ("a.json", "1 2", Json),
        ("a", "#PES0001", Stitches),
        ("a", "\u{feff} <?xml?><svg/>", Drawing),
        ("a", "GIMP Palette\n0 0 0\tblack", Palette),
        ("a", "[{\"id\": 1}]", Json),
        ("a.txt", "Monday\nJob\tTool\nflange\ttap", Csv),
        ("a.txt", "1\n1\n0\t0\t1\t1\t1", Board),
        ("a.txt", "1\n2\n0\t0\t1\t1\t1", Board),
        ("a.txt", ">one\nACGT", Fasta),
    ] {
        let guess = guess(name, text);
        assert_eq!((guess.roles[0], guess.is_plain), (kind, true), "{name}: {text}");
    }
    for text in [
        "Tool,Setup,Maker\nsaw,5,Ash\ntap,6,Elm",
        "Part,Color\nlid,red\nbox,blue",
        "No,Lack\n1,red\n2,blue",
        "Color,red,blue\nred,0,1\nblue,,0",
        "paint\nprint",
    ] {
        let guess = guess("pasted", text);
        assert!(guess.roles.contains(&Csv) && !guess.is_plain, "{text}");
    }
    for (name, text, cause) in [
        ("a.csv", "", "empty"),
        ("a.heic", "\0\0", "HEIC image"),
        ("a.zip", "PK\x03\x04", "ZIP archive"),
    ] {
        assert!(guess(name, text).refusal.unwrap().contains(cause));
    }
}
