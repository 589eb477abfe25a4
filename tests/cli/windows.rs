//! What Windows leaves to the program.

use crate::support::{Folder, PLYSCRIPT, SHORTEST};

#[test]
fn wildcards_are_expanded() {
    let folder = Folder::with("games/a.txt", SHORTEST);
    folder.write("games/B.TXT", SHORTEST);
    folder.write("games/c.game", "not a game");
    folder.run(&["check", r"games\*.txt"]).exits(0).says("2 games");
    folder.run(&["check", "*.pgn"]).exits(2).says("*.pgn");
}

#[test]
fn an_engine_is_found_by_a_path_with_backslashes() {
    let program = std::fs::read(PLYSCRIPT).unwrap();
    let folder = Folder::with(r"tools\new.exe", &program);
    folder.write(r"my tools\new.exe", &program);
    let [plain, spaced] = [r"tools\new.exe", r"my tools\new.exe"].map(|name| folder.path(name));
    for command in [format!("{} --version", plain.display()), format!("\"{}\" --version", spaced.display())] {
        let ran = folder.run(&["check", "--engine", &command, "-e", "game reversi; expect engine plays f5"]);
        ran.exits(1).says(concat!("plyscript ", env!("CARGO_PKG_VERSION"))).says("not GTP");
    }
}
