//! Words and sequences, whose plan is a shortest common supersequence.

use brushplan::{InputKind, Options, solve};

use super::*;
use crate::{assert_refused, random, saved_forms};

fn supersequence(name: &str, text: &[u8], options: &ReadOptions) -> String {
    let file = try_read(name, text, options).unwrap();
    file.supersequence(solve(file.problem(), &Options::new().threads(1)).plan()).unwrap()
}

fn holds(text: &str, word: &str) -> bool {
    let mut rest = text.chars();
    word.chars().all(|letter| rest.any(|other| other == letter))
}

#[test]
fn no_shorter_text_holds_every_word() {
    for seed in 0..60 {
        let mut below = random(seed);
        let words: [String; 3] =
            [(); 3].map(|()| (0..=below(5)).map(|_| ['a', 'A'][below(2)]).collect());
        let found =
            supersequence("-", words.join("\n").as_bytes(), &plain().kind(InputKind::Words));
        let holds_all = |text: &str| words.iter().all(|word| holds(text, word));
        let length = found.len() - 1;
        let spell =
            |bits: usize| (0..length).map(|at| ['a', 'A'][bits >> at & 1]).collect::<String>();
        assert!(
            holds_all(&found) && !(0..1 << length).any(|bits| holds_all(&spell(bits))),
            "{words:?}"
        );
    }
}

#[test]
fn a_letter_is_one_however_it_is_saved() {
    for bytes in saved_forms("cafe\u{301} \n\nfée\n") {
        assert_eq!(supersequence("-", &bytes, &plain().kind(InputKind::Words)), "cafée");
    }
}

#[test]
fn a_fasta_sequence_may_span_lines_in_either_case() {
    for bytes in saved_forms("; two reads\n>one\nac\nGT\n\n>two x\nCgg t\n") {
        assert_eq!(supersequence("reads.FA", &bytes, &plain()), "ACGGT");
    }
}

#[test]
fn what_may_not_be_letters_is_pointed_out() {
    let words = plain().kind(InputKind::Words);
    assert_warns(&try_read("-", "ab cd", &words).unwrap(), &["a space"]);
    assert_warns(&try_read("-", ">one\nAC", &words).unwrap(), &["from_=\"fasta\""]);
    assert_warns(&try_read("a.fasta", ">one\nA-C", &plain()).unwrap(), &["'-'"]);
    assert_refused(try_read("a.fasta", "AC\n>one", &plain()), Some(1), "begins with \">\"");
    assert_refused(try_read("-", "\n", &words), None, "no words");
    assert_refused(try_read("a.fa", ">one\nAC", &by_job()), None, "`chain_by` is for tables");
}
