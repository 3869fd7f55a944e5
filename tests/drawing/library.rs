//! What a caller of the library is told when a sort fails or is cut short.

use brushplan::{CancelToken, DrawingError, Options, SortOptions, Stop, sort};

use crate::DOTS;

#[test]
fn each_error_has_its_kind() {
    let error = |svg: &str| {
        sort(svg.as_bytes(), &SortOptions::new().keep("x"), &Options::new()).unwrap_err()
    };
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
    assert_eq!((sorted.bytes(), sorted.lower_bound()), (DOTS.as_bytes(), 2));
    assert_eq!((sorted.is_optimal(), sorted.limit()), (false, Some(Stop::Cancelled)));
}
