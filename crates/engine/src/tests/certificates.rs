//! The certificates that the engine writes, before a checker that shares no code with it.

use std::collections::BTreeMap;
use std::time::Duration;

use brushplan_core::{CancelToken, Options, Outcome, Problem};
use brushplan_proof::{ProofError, check_next};
use fastrand::Rng;

use super::oracle::Case;
use super::small_cases;
use crate::technique::{Technique, without};
use crate::tuning::Tuning;
use crate::{prove_with, solve_with};

fn checked(problem: &Problem, text: &str) -> Result<usize, ProofError> {
    check_next(problem, &mut text.as_bytes(), &mut 0, 1 << 30)
}

fn unlimited() -> Options {
    Options::new().time_limit(None).threads(1)
}

/// Counts the lines of each kind in the certificates that have passed.
#[derive(Debug, Default)]
struct Lemmas(BTreeMap<String, usize>);

impl Lemmas {
    fn certify(&mut self, case: &Case, options: &Options, tuning: &Tuning) -> (Outcome, String) {
        let (problem, mut text) = (case.problem(), Vec::new());
        let outcome = prove_with(&problem, options, tuning, &mut text).unwrap();
        let text = String::from_utf8(text).unwrap();
        let bound = checked(&problem, &text).unwrap_or_else(|error| panic!("{error} in {case:?}"));
        assert_eq!(bound, outcome.lower_bound(), "{case:?}");
        for line in text.lines() {
            let word = line.split(' ').next().unwrap();
            let kind = if word == "sum" && line != "sum 1" { "weighted sum" } else { word };
            *self.0.entry(kind.into()).or_default() += 1;
        }
        (outcome, text)
    }

    fn has(&self, least: usize, kinds: &[&str]) {
        for &kind in kinds {
            assert!(self.0.get(kind) >= Some(&least), "too few of {kind} in {self:?}");
        }
    }
}

#[test]
fn the_optimum_by_brute_force_is_certified() {
    let (mut lemmas, mut random) = (Lemmas::default(), Rng::with_seed(0));
    for (case, _, optimum) in small_cases(1500) {
        for case in [case.renamed(&mut random), case.reversed()] {
            for tuning in [&Tuning::SMALL, &Tuning::SHIPPED] {
                assert_eq!(lemmas.certify(&case, &unlimited(), tuning).0.lower_bound(), optimum);
            }
        }
    }
    lemmas.has(20, &["tiers", "relax", "split", "search", "final", "pairs", "turned"]);
}

#[test]
fn problems_in_many_colors_are_certified() {
    let (mut lemmas, mut random) = (Lemmas::default(), Rng::with_seed(1));
    for round in 0..600 {
        let case = match round % 3 {
            0 => Case::chains(
                random.usize(8..20),
                random.usize(2..4),
                random.u32(6..14),
                &mut random,
            ),
            1 => Case::banded(random.usize(20..70), 8, random.u32(5..30), &mut random),
            _ => Case::braid(random.usize(20..50), 4, random.u32(4..12), &mut random),
        };
        let (outcome, _) = lemmas.certify(&case.renamed(&mut random), &unlimited(), &Tuning::SMALL);
        assert!(outcome.is_optimal());
    }
    lemmas.has(10, &["relax", "split", "sum", "group", "table", "final", "tiers"]);
}

#[test]
fn hundreds_of_tasks_are_certified_with_the_plan_that_is_given_otherwise() {
    let (mut lemmas, random) = (Lemmas::default(), &mut Rng::with_seed(2));
    for round in 0..24 {
        let case = match round % 4 {
            0 => Case::banded(random.usize(200..700), 40, 5, random),
            1 => Case::banded(300, 20, 12, random),
            2 => Case::chains(7, 18, 4, random),
            _ => Case::braid(random.usize(600..1200), 6, 4, random),
        };
        let options = unlimited().threads(1 + round % 3);
        let (outcome, _) = lemmas.certify(&case, &options, &Tuning::SHIPPED);
        assert!(outcome.is_optimal());
        assert_eq!(outcome, solve_with(&case.problem(), &options, &Tuning::SHIPPED));
    }
    lemmas.has(20, &["search", "table", "layer"]);
}

/// Each gain stops the search once, so that every kind of unfinished method has its turn.
#[test]
fn a_search_that_is_stopped_certifies_the_bound_that_it_gives() {
    let (mut lemmas, random, mut unproved) = (Lemmas::default(), &mut Rng::with_seed(3), 0);
    for round in 0..36 {
        let case = Case::chains(8, 8, [4, 8, 12][round % 3], random);
        let off = [&[][..], &[Technique::Ladder, Technique::OverlappingGroups]][round / 3 % 2];
        let at_once = unlimited().time_limit(Some(Duration::ZERO));
        let first = lemmas.certify(&case, &at_once, &Tuning::SMALL).0.lower_bound();
        for gain in 1..6 {
            let token = CancelToken::new();
            let options = unlimited().cancel_token(token.clone()).on_progress(move |now| {
                if now.lower_bound() >= first + gain {
                    token.cancel();
                }
            });
            let (outcome, _) = without(off, || lemmas.certify(&case, &options, &Tuning::SMALL));
            unproved += usize::from(!outcome.is_optimal());
        }
        lemmas.certify(&case, &unlimited().memory_limit(60_000), &Tuning::SMALL);
    }
    assert!(unproved > 100, "{unproved}");
    lemmas.has(10, &["sum", "weighted sum", "group", "table"]);
}

fn cases_for_forgery() -> impl Iterator<Item = Case> {
    let mut random = Rng::with_seed(4);
    (0..150).map(move |round| match round % 2 {
        0 => Case::chains(random.usize(3..7), random.usize(4..9), random.u32(3..9), &mut random),
        _ => Case::banded(30, 8, random.u32(3..12), &mut random),
    })
}

#[test]
fn a_certificate_fails_once_rules_are_removed_until_the_optimum_falls() {
    let (mut random, mut rejected) = (Rng::with_seed(5), 0);
    for mut case in cases_for_forgery() {
        let (outcome, text) = Lemmas::default().certify(&case, &unlimited(), &Tuning::SMALL);
        random.shuffle(&mut case.rules);
        while case.rules.pop().is_some() {
            let problem = case.problem();
            if solve_with(&problem, &unlimited(), &Tuning::SHIPPED).plan().len()
                < outcome.plan().len()
            {
                assert!(matches!(checked(&problem, &text), Err(ProofError::Rejected { .. })));
                rejected += 1;
                break;
            }
        }
    }
    assert!(rejected > 140, "{rejected}");
}

#[test]
fn a_certificate_fails_without_a_state_of_its_last_layers() {
    let (mut tried, mut rejected) = (0, 0);
    for case in cases_for_forgery() {
        let (_, text) = Lemmas::default().certify(&case, &unlimited(), &Tuning::SMALL);
        let lines: Vec<&str> = text.lines().collect();
        // No state descends from these, so only the rule that misses them can object.
        for at in (1..lines.len()).filter(|&at| lines[at] == "layer") {
            if let Some(fewer) =
                lines[at - 1].rsplitn(3, ' ').nth(2).filter(|it| it.starts_with("layer "))
            {
                let forged = [&lines[..at - 1], &[fewer], &lines[at..], &[""]].concat().join("\n");
                let error = checked(&case.problem(), &forged).unwrap_err();
                tried += 1;
                rejected +=
                    usize::from(error.to_string().starts_with(&format!("line {at}: \"layer\"")));
            }
        }
    }
    assert!(tried > 10 && rejected == tried, "{rejected} of {tried}");
}

/// The claim is raised past the optimum, so whatever else is changed, the certificate is wrong.
#[test]
fn no_change_to_a_certificate_proves_more_than_the_optimum() {
    let (mut random, mut rejected) = (Rng::with_seed(6), 0);
    for case in cases_for_forgery() {
        let (_, text) = Lemmas::default().certify(&case, &unlimited(), &Tuning::SMALL);
        let problem = case.problem();
        for _ in 0..100 {
            let mut lines: Vec<Vec<String>> =
                text.lines().map(|line| line.split(' ').map(String::from).collect()).collect();
            let raise =
                |field: &mut String| *field = (field.parse::<u32>().unwrap() + 1).to_string();
            raise(&mut lines[1][1]);
            for line in &mut lines {
                if ["search", "group"].contains(&&*line[0]) && random.bool() {
                    raise(&mut line[1]);
                }
            }
            for _ in 0..random.usize(..3) {
                let at = random.usize(2..lines.len().max(3));
                match (random.u32(..4), lines.get(at).map_or(0, Vec::len)) {
                    (_, 0) => {}
                    (0, _) => drop(lines.remove(at)),
                    (1, 3..) => drop(lines[at].drain(1..3)),
                    (_, count @ 2..) => {
                        lines[at][random.usize(1..count)] = random.u32(..9).to_string()
                    }
                    _ => {}
                }
            }
            let forged: String = lines.iter().map(|line| line.join(" ") + "\n").collect();
            let error = checked(&problem, &forged).expect_err(&forged);
            rejected += usize::from(matches!(error, ProofError::Rejected { .. }));
        }
    }
    assert!(rejected > 10_000, "{rejected}");
}
