use roxmltree::{Document, Node};

use crate::support::{Folder, SHORTEST, run};

fn drawn(script: &str, options: &[&str]) -> String {
    run(&[&["render", "-e", script], options].concat()).exits(0).out
}

fn uses<'a>(picture: &'a Document, shape: &str) -> Vec<Node<'a, 'a>> {
    picture.descendants().filter(|node| node.attribute("href") == Some(&format!("#{shape}"))).collect()
}

/// The coordinates that are printed in line with a shape.
fn square_of(picture: &Document, shape: Node) -> String {
    let placing = shape.parent().unwrap().attribute("transform").unwrap();
    let centre: Vec<i32> = placing.split(['(', ' ', ')']).filter_map(|number| number.parse().ok()).collect();
    let labels = picture.descendants().find(|node| node.has_attribute("aria-hidden")).unwrap();
    let label = |axis, at: i32, is_wanted: fn(char) -> bool| {
        let is_near = |node: &Node| (node.attribute(axis).unwrap().parse::<i32>().unwrap() - at).abs() < 8;
        labels
            .children()
            .filter(is_near)
            .filter_map(|node| node.text())
            .find(|text| text.starts_with(is_wanted))
    };
    [label("x", centre[0], char::is_alphabetic), label("y", centre[1], char::is_numeric)]
        .map(Option::unwrap)
        .concat()
}

fn squares(svg: &str, shape: &str) -> String {
    let picture = Document::parse(svg).unwrap();
    uses(&picture, shape).into_iter().map(|node| square_of(&picture, node)).collect::<Vec<_>>().join(" ")
}

#[test]
fn pieces_and_marks_stand_at_their_coordinates() {
    let svg = drawn("game reversi; f5", &["--legal"]);
    assert_eq!(squares(&svg, "piece-X"), "e4 d5 e5 f5");
    assert_eq!(squares(&svg, "piece-O"), "d4");
    assert_eq!(squares(&svg, "last"), "f5");
    assert_eq!(squares(&svg, "legal"), "f4 d6 f6");
    assert_eq!(squares(&drawn("game reversi; f5", &[]), "legal"), "");
    assert_eq!(squares(&drawn("game gomoku 26x12; h8 z12", &[]), "piece-O"), "z12");
    assert_eq!(squares(&drawn("game connect4; 1212121", &[]), "won"), "a4 a3 a2 a1");
    assert_eq!(squares(&drawn("game tictactoe; a1 b2 c3", &["--ply", "2"]), "last"), "b2");
}

#[test]
fn numbers_follow_the_order_of_play() {
    let svg = drawn("game gomoku; h8 j9 a1", &["--numbers"]);
    let picture = Document::parse(&svg).unwrap();
    let numbered = |piece: Node| {
        let number = piece.next_siblings().find(|node| node.has_tag_name("text")).unwrap();
        format!("{} {}", number.text().unwrap(), square_of(&picture, piece))
    };
    assert_eq!(uses(&picture, "piece-X").into_iter().map(numbered).collect::<Vec<_>>(), ["1 h8", "3 a1"]);
}

#[test]
fn a_printed_record_shows_no_flips() {
    let svg = drawn("game reversi; f5 f6", &["--as-played"]);
    assert_eq!([squares(&svg, "piece-X"), squares(&svg, "piece-O")], ["e4 d5 f5", "d4 e5 f6"]);
}

#[test]
fn a_title_stays_text() {
    let script = "game tictactoe \"</title><script>&\u{1b}\u{ffff}\"; tag black \"</script><b>\"";
    let svg = drawn(script, &[]);
    let picture = Document::parse(&svg).unwrap();
    assert!(picture.descendants().any(|node| node.text() == Some("</script><b> v ?")));
    assert!(!picture.descendants().any(|node| node.has_tag_name("script")));
    let page = drawn(script, &["--to", "html"]);
    assert_eq!((page.matches("<script").count(), page.matches("</script").count()), (1, 1));
    assert!(!page.contains('\u{1b}'));
}

#[test]
fn the_name_of_the_file_chooses_the_kind() {
    let folder = Folder::with("a.txt", SHORTEST);
    folder.run(&["render", "a.txt", "-o", "a.svg"]).exits(0);
    assert!(folder.text("a.svg").contains("Black wins 64–0, counting 51 empty squares."));
    folder.run(&["render", "a.txt", "-o", "a.HTML"]).exits(0);
    assert!(folder.text("a.HTML").starts_with("<!doctype html>"));
    folder.run(&["render", "a.txt", "-o", "a.txt"]).exits(2).says("end its name in .svg or .html");
    assert_eq!(folder.text("a.txt"), SHORTEST);
}

#[test]
fn one_game_is_drawn_as_far_as_it_is_legal() {
    let folder = Folder::with("a.txt", "f5d6\nf5a1\n");
    folder.run(&["render", "a.txt", "-o", "a.svg"]).exits(2).says("choose one with --game N");
    folder.run(&["render", "-e", "game chess", "-o", "a.svg"]).exits(2);
    assert_eq!(folder.file_count(), 1);
    folder.run(&["render", "a.txt", "--game", "2", "-o", "a.svg"]).exits(1).says("a.txt:2:3");
    assert_eq!(squares(&folder.text("a.svg"), "last"), "f5");
}

#[test]
fn the_manuals_diagram_is_what_its_command_draws() {
    let script = "game reversi \"The Tiger\"; f5 d6 c3 d3 c4";
    assert!(include_str!("../../docs/publishing.md").contains(&format!("-e '{script}' --numbers --legal")));
    assert_eq!(drawn(script, &["--numbers", "--legal"]), include_str!("../../docs/board.svg"));
}
