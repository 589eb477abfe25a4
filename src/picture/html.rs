//! One HTML file that replays a game offline.

use super::{Scene, ViewerData};

pub(crate) const VIEWER_HTML: &str = include_str!("web/viewer.html");
pub(crate) const VIEWER_SCRIPT: &str = include_str!("web/viewer.js");
pub(crate) const VIEWER_STYLE: &str = include_str!("web/viewer.css");

pub(crate) fn replay_page(scene: &Scene) -> String {
    let rules = scene.end().position.rules().to_string();
    let title = super::escaped(scene.headings.first().unwrap_or(&rules));
    // Without a `<`, no title can end the script element.
    let data =
        serde_json::to_string(&ViewerData::of(scene)).expect("this is plain data").replace('<', r"\u003c");
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{VIEWER_STYLE}</style>
</head>
<body>
<noscript>This replay needs JavaScript.</noscript>
<main>
{VIEWER_HTML}</main>
<script type="module">
{VIEWER_SCRIPT}
new Viewer().load({data}, 0);
</script>
</body>
</html>
"#
    )
}
