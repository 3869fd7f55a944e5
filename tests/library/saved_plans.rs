use brushplan::{PlanFile, read_csv};

use crate::{assert_refused, saved_forms};

/// `steps` is like "r:a,b g:c".
fn saved(claims: &str, steps: &str) -> String {
    let pickup = |step: &str| {
        let (color, tasks) = step.split_once(':').unwrap();
        format!(r#"{{"color":{color:?},"tasks":{:?}}}"#, tasks.split(',').collect::<Vec<_>>())
    };
    format!(
        r#"{{{claims}"plan":[{}]}}"#,
        steps.split(' ').map(pickup).collect::<Vec<_>>().join(",")
    )
}

fn replay(bytes: &[u8], index: usize) -> Result<usize, String> {
    let problem = read_csv(b"id,color,after,strictly_after\na,r\nb,r,,a\nc,g,a").unwrap();
    let plan = PlanFile::read(bytes).unwrap().replay(index, &problem);
    plan.map(|plan| plan.len()).map_err(|rejection| rejection.to_string())
}

#[test]
fn valid_plans_are_replayed_by_their_place() {
    let first = saved(
        r#""version":1,"pickups":3,"lower_bound":2,"optimal":false,"more":[],"#,
        "r:a r:b g:c",
    );
    for bytes in saved_forms(&format!("{first}\n{}\n", saved("", "r:a g:c r:b"))) {
        assert_eq!([replay(&bytes, 0), replay(&bytes, 1)], [Ok(3), Ok(3)]);
        assert!(replay(&bytes, 2).is_err());
    }
}

#[test]
fn each_kind_of_wrong_plan_is_rejected() {
    for (claims, steps, words) in [
        ("", "g:c r:a r:b", "\"c\" before \"a\""),
        ("", "r:a,b g:c", "needs a later one"),
        ("", "r:a r:b", "\"c\" is in no pick-up"),
        ("", "r:a r:b,c", "its color is \"g\""),
        ("", "r:a r:a,b g:c", "a second time"),
        ("", "r:a r:z", "the task \"z\""),
        ("", "k:a", "the color \"k\""),
        (r#""pickups":2,"#, "r:a r:b g:c", "a count of 2 but has 3"),
        (r#""lower_bound":4,"#, "r:a r:b g:c", "a lower bound of 4"),
        (r#""lower_bound":2,"optimal":true,"#, "r:a r:b g:c", "claims to be optimal"),
    ] {
        let rejection = replay(saved(claims, steps).as_bytes(), 0).unwrap_err();
        assert!(rejection.contains(words), "{rejection}");
    }
}

#[test]
fn what_is_no_plan_is_bad_input() {
    assert_refused(PlanFile::read(b"3\n8\n"), Some(1), "a plan as brushplan saves it");
    assert_refused(
        PlanFile::read(b"{\"plan\":[]}\n{\"version\":2,\"plan\":[]}"),
        Some(2),
        "version 2",
    );
    assert_refused(
        PlanFile::read(br#"{"plan":[{"color":null,"tasks":[]}]}"#),
        Some(1),
        "are strings",
    );
    assert_refused(PlanFile::read(br#"{"plan":[{"color":"#), Some(1), "ends too soon");
}
