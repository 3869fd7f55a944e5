//! Uses the public names as a program would. A change that breaks it needs a step in the changelog.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::time::Duration;

use brushplan::*;

fn is_shared<T: Clone + Debug + Send + Sync>() {}
fn is_key<T: Copy + Ord + Hash + Debug>() {}
fn is_error<T: Error + Clone + Eq + Send + Sync + 'static>() {}
fn is_displayed<T: Display>() {}

#[test]
fn problems_plans_and_solving() -> Result<(), Box<dyn Error>> {
    let _ = (
        is_key::<TaskId>,
        is_key::<ColorId>,
        is_key::<Rule>,
        is_error::<BuildError>,
        is_error::<CheckError>,
    );
    let _ = (
        is_shared::<Problem>,
        is_shared::<ProblemBuilder>,
        is_shared::<Plan>,
        is_shared::<Pickup<'_>>,
    );
    let _ = (
        is_shared::<Options>,
        is_shared::<Outcome>,
        is_shared::<CancelToken>,
        is_shared::<Progress>,
    );
    let _ = [Stop::Proved, Stop::TimeLimit, Stop::MemoryLimit, Stop::Cancelled];
    let _: fn(&CancelToken) = CancelToken::cancel;
    let _: fn(&CancelToken) -> bool = CancelToken::is_cancelled;
    let _ = |error| {
        matches!(
            error,
            BuildError::Cycle { .. }
                | BuildError::RepeatedId { .. }
                | BuildError::ForeignTask
                | BuildError::TooLarge
        )
    };
    let _ = |error| {
        use CheckError::*;
        matches!(
            error,
            Foreign { .. }
                | WrongColor { .. }
                | Repeated { .. }
                | TooEarly { .. }
                | SamePickup { .. }
                | Unpainted { .. }
        )
    };

    let mut builder: ProblemBuilder = Problem::builder();
    let (a, b): (TaskId, TaskId) = (builder.task("a", "red"), builder.task("b", "red"));
    builder.rule(a, b).strict_rule(a, b);
    let problem: Problem = builder.build()?;
    let red: ColorId = problem.color_of(a);
    assert_eq!(
        (problem.task_name(b), problem.color_name(red), b.index(), red.index()),
        ("b", "red", 1, 0)
    );
    assert_eq!((problem.tasks().len(), problem.colors().len()), (2, 1));
    assert!(
        problem
            .rules()
            .any(|rule: Rule| (rule.before(), rule.after(), rule.is_strict()) == (a, b, true))
    );

    let options: Options = Options::new()
        .time_limit(Some(Duration::from_secs(1)))
        .memory_limit(1u64 << 30)
        .threads(1usize)
        .cancel_token(CancelToken::new())
        .on_progress(|now: Progress| assert!(now.lower_bound() <= now.pickups()));
    let outcome: Outcome = solve(&problem, &options);
    assert_eq!(
        (outcome.lower_bound(), outcome.is_optimal(), outcome.stop()),
        (2usize, true, Stop::Proved)
    );
    let mut plan = Plan::new();
    outcome
        .plan()
        .pickups()
        .for_each(|step: Pickup<'_>| plan.push(step.color(), step.tasks().iter().copied()));
    assert_eq!((plan.len(), plan.is_empty(), check(&problem, &plan)), (2, false, Ok(())));
    Ok(())
}

#[test]
fn readers_and_explanations() -> Result<(), Box<dyn Error>> {
    let _ =
        (is_error::<InputError>, is_error::<Rejection>, is_shared::<Board>, is_shared::<Rectangle>);
    let _ = (is_shared::<BoardFile<'_>>, is_shared::<PlanFile<'_>>, is_shared::<Explanation<'_>>);
    let _ = (is_displayed::<Board>, is_displayed::<Rectangle>, is_displayed::<Explanation<'_>>);
    type Reader = fn(&[u8]) -> Result<Problem, InputError>;
    let _: [Reader; 2] = [read_csv, read_json];
    let _: fn(&InputError) -> Option<usize> = InputError::line;
    let _: Option<Board> = generate_boards(1usize, 1u32, 1u64).next();

    let board: Board =
        Board::new(vec![Rectangle { y1: 0i64, x1: 0i64, y2: 1i64, x2: 1i64, color: 1i64 }])?;
    assert_eq!(
        BoardFile::read(b"1\n0 0 1 1 1")?.boards().next().unwrap().rectangles(),
        board.rectangles()
    );
    let (problem, saved): (Problem, _) =
        (board.problem(), PlanFile::read(br#"{"plan":[{"color":1,"tasks":[1]}]}"#)?);
    let plan: Plan = saved.replay(0usize, &problem)?;
    let why = Explanation::new(&problem, &plan, 1usize);
    let chains: Vec<(ColorId, usize, Vec<TaskId>)> = why.chains().collect();
    assert_eq!((saved.len(), saved.is_empty(), why.chain_bound(), chains), (1, false, 1, vec![]));
    Ok(())
}

#[cfg(feature = "picture")]
#[test]
fn pictures() {
    let _: fn(&mut Picture, &Board, &Plan, usize) = Picture::add_board;
    let _: fn(&mut Picture, &Problem, &Plan, usize) = Picture::add_tasks;
    #[cfg(feature = "drawing")]
    let _: fn(&mut Picture, &str, &Sorted) = Picture::add_drawing;
    let _ = is_shared::<Picture>;
    let picture = Picture::new();
    let (svg, png, html): (String, Vec<u8>, String) =
        (picture.svg(), picture.png(), picture.html());
    assert!(
        svg.starts_with("<svg")
            && png.starts_with(b"\x89PNG")
            && html.starts_with("<!DOCTYPE html>")
    );
}

#[cfg(feature = "drawing")]
#[test]
fn sorting() -> Result<(), Box<dyn Error>> {
    let _ = (is_error::<DrawingError>, is_shared::<SortOptions>, is_shared::<Sorted>);
    let _: fn(&[u8], &SortOptions, &Options) -> Result<Sorted, DrawingError> = sort;
    let _ = |error| match error {
        DrawingError::Malformed { line, cause, .. } => {
            drop::<(Option<usize>, String)>((line, cause))
        }
        DrawingError::UnknownId { id, .. } => drop::<String>(id),
        DrawingError::TooLarge { limit: _, .. } => (),
        _ => (),
    };
    let _: [fn() -> SortOptions; 2] = [SortOptions::new, SortOptions::default];
    let options = SortOptions::new().clearance_mm(0.5f64).split(true).layers(false).compress(false);
    let svg = br#"<svg xmlns="http://www.w3.org/2000/svg"><circle id="dot" r="9"/></svg>"#;
    let sorted = sort(svg, &options.keep("dot").keep(String::from("dot")), &Options::new())?;
    let _: (&Problem, &Plan, &[Finding]) = (sorted.problem(), sorted.plan(), sorted.notes());
    let counts: [usize; 3] = [sorted.before(), sorted.lower_bound(), sorted.splits()];
    assert_eq!((sorted.bytes(), counts), (&svg[..], [1, 1, 0]));
    assert_eq!((sorted.is_optimal(), sorted.limit()), (true, None::<Stop>));
    Ok(())
}

#[cfg(feature = "drawing")]
#[test]
fn sorting_for_a_machine() -> Result<(), Box<dyn Error>> {
    let options =
        SortOptions::new().fabric(true).local_stops(false).travel(true).trim_over_mm(5f64);
    let svg = br#"<svg xmlns="http://www.w3.org/2000/svg"><circle r="9"/></svg>"#;
    let sorted = sort(svg, &options, &Options::new())?;
    assert_eq!([sorted.travel_before_mm(), sorted.travel_mm()], [0f64; 2]);
    Ok(())
}

#[cfg(feature = "drawing")]
#[test]
fn sorting_with_costs_and_stages() -> Result<(), Box<dyn Error>> {
    use brushplan::{Cost, Machine, MachineError, Stage};
    let _ = |error| match error {
        DrawingError::Internal { cause, .. } => drop::<String>(cause),
        DrawingError::Machine(cause) => drop::<MachineError>(cause),
        DrawingError::Cancelled => (),
        _ => (),
    };
    let _ = [Stage::Reading, Stage::Outlines, Stage::Overlaps, Stage::Searching, Stage::Writing];
    let options = SortOptions::new().ignore_overlaps_mm(0.5f64).solid_outlines(true);
    let options = options.machine(Machine::new().loaded("black")).on_stage(|_: Stage, _: f32| ());
    let svg = br#"<svg xmlns="http://www.w3.org/2000/svg"><circle r="9"/></svg>"#;
    let sorted = sort(svg, &options, &Options::new())?;
    assert_eq!([sorted.cost_before(), sorted.cost(), sorted.cost_bound()], [Cost::from(0); 3]);
    let _: (&[u8], String, String) =
        (sorted.bytes(), sorted.explanation(), Stage::Comparing.to_string());
    Ok(())
}

#[cfg(feature = "drawing")]
#[test]
fn sorting_for_the_colors_at_hand() -> Result<(), Box<dyn Error>> {
    let pens: brushplan::Palette = brushplan::Palette::read(b"name,color\nCoal,#202020\n")?;
    let options = SortOptions::new().merge_colors(2f64).colors(12usize).palette(pens);
    let options = options.skip([255u8; 3]).unlink_clones(true);
    let svg = br#"<svg xmlns="http://www.w3.org/2000/svg"><circle r="9"/></svg>"#;
    let sorted = sort(svg, &options, &Options::new())?;
    assert_eq!(
        sorted.problem().colors().map(|it| sorted.problem().color_name(it)).collect::<String>(),
        "Coal"
    );
    Ok(())
}

#[test]
fn explaining_with_groups() -> Result<(), Box<dyn Error>> {
    let problem = read_csv(b"id,color,after\na,red,\nb,blue,a\nc,blue,\nd,red,c")?;
    let why = Explanation::of(&problem, &solve(&problem, &Options::new()));
    let (colors, need, _): (&[ColorId], usize, Vec<Vec<TaskId>>) = why.groups().next().unwrap();
    assert_eq!((why.bound(), colors.len(), need), (3usize, 2, 3));
    Ok(())
}

#[test]
fn certificates() -> Result<(), Box<dyn Error>> {
    let crossed = read_csv(b"id,color,after\na,red,\nb,blue,a\nc,blue,\nd,red,c")?;
    let (options, mut file) = (Options::new(), Vec::new());
    assert!(solve_with_proof(&crossed, &options, &mut file)?.is_optimal());
    solve_with_proof(&crossed, &options, &mut file)?;
    let mut reader = &file[..];
    assert_eq!(check_proof(&crossed, &mut reader, &options)?, 3);

    let apart = read_csv(b"id,color,after\na,red,\nb,blue,a\nc,blue,\nd,red,")?;
    assert!(matches!(check_proof(&apart, reader, &options), Err(ProofError::Rejected { .. })));
    assert!(matches!(
        solve_with_proof(&crossed, &options, &mut [0; 9][..]),
        Err(ProofError::Io(_))
    ));
    let mut builder = Problem::builder();
    builder.colorless_task("gate");
    let refused = solve_with_proof(&builder.build()?, &options, Vec::new()).unwrap_err();
    assert_eq!(
        refused.to_string(),
        "there is no certificate for a problem with a task with no color"
    );
    assert_eq!(PlanFile::read(br#"{"lower_bound":2,"plan":[]}"#)?.lower_bound(0), 2);
    Ok(())
}
