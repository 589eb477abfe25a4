//! The source keeps to what docs/architecture.md says of it.

use std::path::Path;

/// The modules, in the order of the page's table.
fn layers() -> Vec<&'static str> {
    let page = include_str!("../docs/architecture.md");
    let rows = page.lines().filter_map(|line| line.strip_prefix("| `"));
    rows.filter_map(|row| row.split('`').next()).filter(|&module| module != "bin").collect()
}

/// Each line of a module that is neither a comment nor in its tests, with its place.
fn code_of(module: &str) -> Vec<(String, String)> {
    let files = walkdir::WalkDir::new(Path::new("src").join(module))
        .into_iter()
        .map(|file| file.unwrap().into_path());
    let files = files.filter(|path| {
        path.extension().is_some_and(|end| end == "rs") && !path.to_string_lossy().contains("test")
    });
    let lines_of = |path: std::path::PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|&line| line != "mod tests {").zip(1..);
        let code = lines.filter(|(line, _)| !line.trim_start().starts_with("//"));
        code.map(|(line, number)| (format!("{}:{number}", path.display()), line.to_owned()))
            .collect::<Vec<_>>()
    };
    files.flat_map(lines_of).collect()
}

#[test]
fn the_page_lists_every_module() {
    let entries =
        std::fs::read_dir("src").unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let (mut modules, mut listed): (Vec<_>, _) =
        (entries.filter(|name| name != "lib.rs" && name != "bin").collect(), layers());
    modules.sort();
    listed.sort();
    assert_eq!(modules, listed);
}

#[test]
fn each_module_uses_only_those_above_it() {
    let layers = layers();
    for (index, module) in layers.iter().enumerate() {
        for (place, line) in code_of(module) {
            assert!(!line.contains("super::super"), "{place} hides where it leads");
            for path in line.split("crate::").skip(1) {
                let used = path.split(|mark: char| !mark.is_alphanumeric()).next().unwrap();
                assert!(
                    layers[..=index].contains(&used),
                    "{place} uses `{used}`, which is not above `{module}`"
                );
            }
        }
    }
}

/// The compiler keeps the binary to the public library, as long as the library has no way in for it alone.
#[test]
fn the_library_has_no_back_door_for_the_front_ends() {
    let root = include_str!("../src/lib.rs").to_owned();
    let lines = layers().into_iter().flat_map(code_of).chain([("src/lib.rs".to_owned(), root)]);
    for (place, line) in lines {
        assert!(!line.contains("feature = \"cli\"") && !line.contains("doc(hidden)"), "{place}");
    }
    for (place, line) in code_of("bin") {
        assert!(!line.contains("#[path") && !line.contains("include!("), "{place}");
    }
}

/// A fault is data until someone reads it, so the code that finds one has no words for it.
#[test]
fn searching_and_running_make_no_sentence() {
    let is_sentence = |text: &str| {
        text.split(' ')
            .filter(|word| word.len() > 1 && word.bytes().all(|letter| letter.is_ascii_lowercase()))
            .count()
            > 4
    };
    let has_sentence = |line: &str| line.split('"').skip(1).step_by(2).any(is_sentence);
    assert!(code_of("language/fault").iter().any(|(_, line)| has_sentence(line)));
    for (place, line) in ["search", "language/script", "engine", "interpret"].into_iter().flat_map(code_of) {
        let is_a_panic = [".expect", "assert", "unreachable!"].iter().any(|call| line.contains(call));
        assert!(is_a_panic || place.contains("words.rs") || !has_sentence(&line), "{place}: {line}");
    }
}
