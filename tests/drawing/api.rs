//! Pins the public API for drawings. Lines here are only ever added.

use brushplan::{
    CancelToken, DrawingError, Options, Plan, Problem, SortOptions, Sorted, Stop, sort,
};

use crate::DOTS;

fn is_shared<T: Clone + std::fmt::Debug + Send + Sync + 'static>(_: &T) {}

#[test]
fn a_sort_and_its_result() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    let options = SortOptions::default().clearance_mm(0.1).split(true).layers(false);
    let options = options.keep("a").keep(String::from("b")).compress(false);
    let sorted: Sorted = sort(DOTS.as_bytes(), &options, &Options::new())?;
    is_shared(&(SortOptions::new(), sorted.clone()));
    let (svg, notes): (&[u8], &[String]) = (sorted.svg(), sorted.notes());
    let (problem, plan): (&Problem, &Plan) = (sorted.problem(), sorted.plan());
    let counts: [usize; 3] = [sorted.before(), sorted.lower_bound(), sorted.splits()];
    assert_eq!((svg.len(), notes.len(), problem.tasks().len()), (DOTS.len(), 0, 3));
    assert_eq!((plan.len(), counts), (2, [3, 2, 0]));
    assert_eq!((sorted.is_optimal(), sorted.limit()), (true, None::<Stop>));
    Ok(())
}

#[test]
fn errors() {
    let error = |svg: &str| {
        sort(svg.as_bytes(), &SortOptions::new().keep("x"), &Options::new()).unwrap_err()
    };
    is_shared(&error(""));
    assert_eq!(error(""), error(""));
    assert!(matches!(
        error("<svg>\n</g>"),
        DrawingError::Malformed { line: Some(2), cause: _, .. }
    ));
    assert!(matches!(error(DOTS), DrawingError::UnknownId { id, .. } if id == "x"));
    let deep = format!("{}{}", "<svg>".repeat(300), "</svg>".repeat(300));
    assert!(matches!(error(&deep), DrawingError::TooLarge { limit: _, .. }));
}

#[test]
fn a_cancelled_sort_claims_no_proof() {
    let token = CancelToken::new();
    token.cancel();
    let sorted = sort(DOTS.as_bytes(), &SortOptions::new(), &Options::new().cancel_token(token));
    let sorted = sorted.unwrap();
    assert_eq!((sorted.svg(), sorted.lower_bound()), (DOTS.as_bytes(), 2));
    assert_eq!((sorted.is_optimal(), sorted.limit()), (false, Some(Stop::Cancelled)));
}
