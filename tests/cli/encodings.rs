//! Bytes become text in one way, and never by a guess.

use crate::support::{Folder, latin1};

/// `山田` and `表` in Shift-JIS. The second byte of `表` is that of a backslash.
const YAMADA: &[u8] = b"\x8e\x52\x93\x63";
const TABLE: &[u8] = b"\x95\x5c";

const RIF: &str = r#"<database><players><player id="1" name="Zoé"/></players><tournaments><tournament id="1" name="Cup" year="1998"/></tournaments>
<games><game black="1" tournament="1"><move>h8</move></game></games></database>"#;

#[test]
fn a_game_whose_bytes_do_not_fit_is_invalid_in_every_format() {
    let samples = [
        ("a.game", "game reversi # Zoé\nf5"),
        ("a.txt", "f5 Zoé"),
        ("a.csv", "black,moves\nZoé,f5"),
        ("header.csv", "année,moves\n2005,f5"),
        ("a.pgn", "[Black \"Zoé\"]\n1. f5 *"),
        ("a.ggf", "(;GM[Othello]PB[Zoé]TY[8]B[f5];)"),
        ("a.sgf", "(;GM[2]PB[Zoé];B[f5])"),
        ("declared.sgf", "(;GM[2]CA[UTF-8]PB[Zoé];B[f5])"),
        ("a.psq", "Piskvorky 15x15, 11:11, 0\n8,8,0\nZoé\nBo\n-1"),
        ("a.rif", RIF),
    ];
    for (name, text) in samples {
        let folder = Folder::with(name, latin1(text));
        folder.run(&["check", name, "--one-line"]).exits(2).says("unreadable").says("--encoding");
        folder.run(&["check", name, "--encoding", "utf-8"]).exits(2);
        folder.run(&["check", name, "--encoding", "windows-1252"]).exits(0);
    }
    Folder::with("a.txt", b"f5 a\xffb")
        .run(&["check", "a.txt", "--encoding", "shift_jis"])
        .exits(2)
        .says("not Shift_JIS");
}

#[test]
fn only_the_game_with_such_bytes_is_spoilt() {
    let games =
        Folder::with("a.txt", latin1("f5 Zoé\nf5a1")).run(&["check", "a.txt", "--json"]).exits(2).games();
    let place = |game: usize| ["column", "offset"].map(|key| games[game]["faults"][0][key].as_u64().unwrap());
    assert_eq!([place(0), place(1)], [[6, 5], [3, 9]]);
}

#[test]
fn xml_is_read_as_it_declares() {
    let folder =
        Folder::with("a.rif", latin1(&format!("<?xml version='1.0' encoding='ISO-8859-1'?>\n{RIF}")));
    let tags = &folder.run(&["check", "a.rif", "--json"]).exits(0).games()[0]["tags"];
    assert_eq!((&tags["black"], &tags["date"]), (&"Zoé".into(), &"1998".into()));
}

#[test]
fn a_script_is_written_back_in_the_encoding_that_was_named() {
    let script = |gap: &[u8], turn: &[u8]| {
        [b"game reversi \"", TABLE, b"\"", gap, b"expect turn ", turn, b" # ", YAMADA, b"\n"].concat()
    };
    let folder = Folder::with("a.game", script(b";  ", b"O"));
    folder.run(&["fmt", "a.game"]).exits(2);
    folder.run(&["test", "a.game", "--update"]).exits(2);
    assert_eq!(folder.bytes("a.game"), script(b";  ", b"O"));
    folder.run(&["fmt", "a.game", "--encoding", "shift_jis"]).exits(0);
    folder.run(&["test", "a.game", "--update", "--encoding", "shift_jis"]).exits(0);
    assert_eq!(folder.bytes("a.game"), script(b"\n", b"X"));
}

#[test]
fn the_changelogs_step_turns_a_windows_1252_script_into_utf_8_whole() {
    let step = "plyscript convert old.game --encoding windows-1252 -o old.game";
    assert!(include_str!("../../CHANGELOG.md").contains(step));
    let script = "# Été\ngame reversi   \"Zoé\" # à\nf5!; note \"ß\"\ncase \"ü\" { xfail; expect over }\n\n# ½\ngame renju\nauto random random for 2\n";
    let folder = Folder::with("old.game", latin1(script));
    folder.run(&step.split(' ').skip(1).collect::<Vec<_>>()).exits(0);
    assert_eq!(folder.text("old.game"), script);
}
