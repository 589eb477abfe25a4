//! HTML files that need nothing else: the frame of all of them, and the replay.

use serde::Serialize;

use super::{Scene, ViewerData};

pub(crate) const VIEWER_HTML: &str = include_str!("web/viewer.html");
pub(crate) const VIEWER_STYLE: &str = include_str!("web/viewer.css");

/// By name, each after those that it imports.
pub(crate) const VIEWER_SCRIPTS: [(&str, &str); 7] = [
    ("dom.js", include_str!("web/dom.js")),
    ("board.js", include_str!("web/board.js")),
    ("picking.js", include_str!("web/picking.js")),
    ("lines.js", include_str!("web/lines.js")),
    ("move-list.js", include_str!("web/move-list.js")),
    ("viewer.js", include_str!("web/viewer.js")),
    ("replies.js", include_str!("web/replies.js")),
];

pub(super) const REPLAY_MODULES: &[&str] = &["dom.js", "board.js", "lines.js", "move-list.js", "viewer.js"];

/// The code of the scripts with these names.
pub(crate) fn viewer_modules(names: &[&str]) -> impl Iterator<Item = &'static str> {
    VIEWER_SCRIPTS.into_iter().filter(|(name, _)| names.contains(name)).map(|(_, code)| code)
}

pub(crate) fn replay_page(scene: &Scene) -> String {
    let rules = scene.program.rules.to_string();
    let script = script(viewer_modules(REPLAY_MODULES), "new Viewer().load", &ViewerData::of(scene));
    page(
        scene.headings.first().unwrap_or(&rules),
        VIEWER_STYLE,
        &format!("<main>\n{VIEWER_HTML}</main>\n{script}"),
    )
}

/// Modules as one, which ends by calling `start` with `data`.
pub(crate) fn script<'a>(
    modules: impl Iterator<Item = &'a str>,
    start: &str,
    data: &impl Serialize,
) -> String {
    let code = modules
        .flat_map(str::lines)
        .filter(|line| !line.starts_with("import "))
        .collect::<Vec<_>>()
        .join("\n");
    // Without a `<`, no title can end the script element.
    let data = serde_json::to_string(data).expect("this is plain data").replace('<', r"\u003c");
    format!(
        "<noscript>This page needs JavaScript.</noscript>\n<script type=\"module\">\n{code}\n{start}({data});\n</script>\n"
    )
}

pub(crate) fn page(title: &str, style: &str, body: &str) -> String {
    let title = super::escaped(title);
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
{body}</body>
</html>
"#
    )
}
