use brushplan::BoardFile;

use crate::{assert_refused, saved_forms};

#[test]
fn each_fault_is_named_with_its_line() {
    for (text, line, words) in [
        ("1\n2\n0 0 1 1 1\n", 2, "board 1 says 2 rectangles but has 1 row"),
        ("1\n1\n0 0 1 1 1\n1 0 2 1 1\n", 2, "board 1 says 1 rectangle but has 2 rows"),
        ("2\n2\n0 0 1 1 1\n1\n0 0 1 1 1\n", 2, "board 1 says 2 rectangles but has 1 row"),
        ("3\n0 0 1 1 1\n1 0 2 1 1\n", 1, "board 1 says 3 rectangles but has 2 rows"),
        ("1 2 0 0 1 1 1", 1, "board 1 says 2 rectangles but the file ends after 1"),
        ("2\n1\n0 0 1 1 1\n", 1, "says 2 boards but ends after 1"),
        ("1\n1\n0 0 1 1 1\n1\n0 0 1 1 1", 4, "follows the end of the file's 1 board"),
        ("1\n2\n0 0 1 1\n1 0 2 1 1", 3, "\"0 0 1 1\" has 4 numbers"),
        ("1\n2\n0 0 1 1 1 1\n1 0 2 1 1", 3, "has 6 numbers"),
        // As one stream these numbers would be a valid board without a count line.
        ("1\n1\n0 2 3 4", 3, "has 4 numbers"),
        ("1\n2\n0 0 1 1 red\n1 0 2 1 1", 3, "\"red\" is not a whole number"),
        ("1\n1\n0 0 1.5 1 1", 3, "\"1.5\" is not a whole number"),
        ("1\n1\n0 0 1 1 99999999999999999999", 3, "too large"),
        ("1\n-1\n", 2, "-1 cannot be a count"),
        ("1\n1\n0 0 1 1 1\nSample Output\n1", 4, "\"Sample\" follows the end"),
        (
            "1\n2\n0 0 2 2 1\n\n1 1 3 3 1",
            5,
            "rectangle 2 (1 1 3 3 1) overlaps rectangle 1 (0 0 2 2 1)",
        ),
        ("1\n1\n0 0 0 2 1", 3, "rectangle 1 (0 0 0 2 1) is empty"),
        ("1\n1\n3 0 1 2 1", 3, "rectangle 1 (3 0 1 2 1) is inverted"),
        ("1\n4000000000\n0 0 1 1 1", 2, "says 4000000000 rectangles"),
        ("4000000000\n1\n0 0 1 1 1", 1, "says 4000000000 boards"),
    ] {
        for bytes in saved_forms(text) {
            assert_refused(BoardFile::read(&bytes), Some(line), words);
        }
    }
}

#[test]
fn what_is_no_text_or_has_no_numbers_is_refused() {
    assert_refused(BoardFile::read(b""), None, "no board");
    assert_refused(BoardFile::read(b"Sample Input\n"), None, "no board");
    assert_refused(BoardFile::read(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), None, "binary file");
    assert_refused(BoardFile::read(b"1\n1\n0\xa00 1 1 1"), Some(3), "not valid UTF-8; save it");
}
