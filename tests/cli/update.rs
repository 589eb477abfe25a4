use crate::support::{Folder, latin1, utf16};

/// Each `«wrong|right»` is a value that `--update` must change.
const SCRIPT: &str = "# café\r
game reversi 4   \"é\"\r
b1 ;EXPECT  turn «x|O»   # é\r
expect count «1-1|4-1»;expect score «9 - 9|4-1»\r
expect cell b1 «empty|X»; expect moves «none|a1 c1 a3»\r
expect board {\r
  - «O|*» - -   # top\r
  - * * ?\r
  - * O -\r
  «*|-» - - -\r
}\r
branch { expect perft 1 «7|3» }\r
expect illegal b1 «no-flips|occupied»\r
game tictactoe; a1 a2 b1 b2\r
expect value «loss in 2|win in 1»; expect value «draw|win»; expect best «a3 b3|c1»\r
c1; expect winner «O|X»; expect «draw|winner X»\r
expect board { «X a1|X a1 b1 c1; O a2 b2» }\r
game reversi 4; expect value «+2|-10»";

fn version(side: usize) -> String {
    let parts = SCRIPT.split(['«', '»']).enumerate();
    parts
        .map(|(index, part)| if index % 2 == 0 { part } else { part.split('|').nth(side).unwrap() })
        .collect()
}

#[test]
fn only_the_values_change_in_any_encoding() {
    let encodings: [fn(&str) -> Vec<u8>; 4] =
        [|text| text.into(), |text| format!("\u{feff}{text}").into(), latin1, utf16];
    for (encode, label) in encodings.into_iter().zip(["utf-8", "utf-8", "windows-1252", "utf-8"]) {
        let folder = Folder::with("a.game", encode(&version(0)));
        folder
            .run(&["test", "a.game", "./a.game", "--update", "--encoding", label])
            .exits(0)
            .says("+branch { expect perft 1 3 }");
        assert_eq!(
            String::from_utf8_lossy(&folder.bytes("a.game")),
            String::from_utf8_lossy(&encode(&version(1)))
        );
        assert_eq!(folder.bytes("a.game"), encode(&version(1)));
        folder.run(&["test", "a.game", "--encoding", label]).exits(0);
        assert_eq!(folder.file_count(), 1);
    }
}

#[test]
fn moves_negations_and_undecided_claims_are_left_alone() {
    let script = "game reversi; expect not turn X; expect engine plays a1; expect over; a1";
    let folder = Folder::with("a.game", script);
    folder.run(&["test", "a.game", "--update"]).exits(1).says("updated 0 claims");
    assert_eq!(folder.text("a.game"), script);
}

#[test]
fn only_the_selected_one_of_two_equal_games_changes() {
    let game = "game reversi; expect turn O; ";
    let folder = Folder::with("a.game", game.repeat(3));
    folder.run(&["test", "a.game", "--game", "2", "--update"]).exits(0);
    assert_eq!(folder.text("a.game"), [game, &game.replace('O', "X"), game].concat());
}

#[cfg(unix)]
#[test]
fn links_and_permissions_survive() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with("real.game", "game reversi; expect turn O");
    std::fs::set_permissions(folder.path("real.game"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.game", folder.path("link.game")).unwrap();
    folder.run(&["test", "link.game", "--update"]).exits(0);
    assert_eq!(folder.text("real.game"), "game reversi; expect turn X");
    assert_eq!(folder.path("real.game").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn a_valid_script_stays_valid() {
    let drawn = "game reversi 4; position { X a1; O d4 } turn X; expect value";
    let folder = Folder::with("a.game", format!("{drawn}+2; expect illegal z9 off-board"));
    folder.run(&["test", "a.game", "--update"]).exits(1).says("updated 1 claim");
    assert_eq!(folder.text("a.game"), format!("{drawn} 0; expect illegal z9 off-board"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_whose_name_is_not_unicode_is_updated_too() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::new();
    let path = folder.path("").join(std::ffi::OsStr::from_bytes(b"caf\xe9.game"));
    std::fs::write(&path, "game reversi; expect turn O").unwrap();
    folder.run(&["test", ".", "--update"]).exits(0).says("updated 1 claim");
    assert_eq!(std::fs::read_to_string(path).unwrap(), "game reversi; expect turn X");
}
