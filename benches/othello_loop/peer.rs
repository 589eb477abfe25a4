//! The least that a program could do to check a file of transcripts, with the `othello` crate.
//! `benches/check.rs` builds it.

fn main() {
    let text = std::fs::read(std::env::args_os().nth(1).expect("give a file")).expect("the file can be read");
    for line in text.split(|&byte| byte == b'\n').filter(|line| !line.is_empty()) {
        let mut board = othello::Game::default();
        for name in line.chunks_exact(2) {
            let square = usize::from(name[1] - b'1') * 8 + usize::from(name[0] - b'a');
            board = board.make_move(square).unwrap_or_else(|| {
                assert_eq!(board.available_moves(), 0, "an illegal move");
                board.pass_move();
                board.make_move(square).expect("an illegal move")
            });
        }
        std::hint::black_box(board);
    }
}
