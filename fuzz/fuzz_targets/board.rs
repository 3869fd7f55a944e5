//! Any bytes give an error, or boards that are valid and that read back the same when written.

#![no_main]

use brushplan::{Board, BoardFile};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(file) = BoardFile::read(bytes) else { return };
    let boards: Vec<Board> = file.boards().collect();
    let mut text = format!("{}\n", boards.len());
    for board in &boards {
        assert_eq!(Board::new(board.rectangles().to_vec()).as_ref(), Ok(board));
        assert_eq!(board.problem().tasks().len(), board.rectangles().len());
        text += &board.to_string();
    }
    let again = BoardFile::read(text.as_bytes()).expect("written boards can be read");
    assert_eq!(again.boards().collect::<Vec<_>>(), boards);
});
