//! The web page's files, and the HTML that starts them: as a server sends it, for the site, or all in one file.
//!
//! The page knows no rules. It shows the library's views, whose types are in `assets/types.d.ts`.

use std::collections::BTreeMap;

use messages::Lang;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::json;

macro_rules! embed {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../assets/", $name)))),*]
    };
}

/// In the order that they cascade.
static STYLE_SHEETS: &[(&str, &str)] = embed!("base.css" "controls.css" "boards.css" "views.css" "report.css" "layout.css" "phone.css" "overlay.css");
static MODULES: &[(&str, &str)] = embed!(
    "answer.js" "api.js" "attempt.js" "ayo-board.js" "ayo-chart.js" "ayo-editor.js" "ayo-lesson.js"
    "ayo-links.js" "ayo-play.js" "ayo-review.js" "ayo-study.js" "ayo.js" "board-art.js" "board.js"
    "backup.js" "by-rank.js" "link.js" "chart.js" "dom.js" "drill-kinds.js" "plot.js"
    "drills.js" "editor.js" "follow.js" "icons.js" "insight.js" "level.js" "library.js" "live.js" "main.js"
    "match.js" "move-list.js" "mover.js" "overlay.js" "pieces.js" "play.js" "practice.js" "player.js"
    "player-report.js" "reasons.js" "review.js"
    "settings.js" "sfen.js" "shell.js" "stepper.js" "story.js" "study.js" "trial.js" "tsume.js"
    "widgets.js" "words.js"
);
static ICON: &str = include_str!("../assets/icon.svg");
static SKELETON: &str = include_str!("../assets/index.html");
/// `assets/offline.js` with all that it imports, as `npm run bundle` writes it.
static OFFLINE_SCRIPT: &str = include_str!("../dist/offline.js");

const OFFLINE_POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";
/// The page is given the messages whose keys start with one of these.
const MESSAGES: [&str; 8] = [
    "page",
    "side.",
    "lesson.",
    "ayo.south",
    "ayo.north",
    "web.you",
    "web.too_large",
    "web.not_following",
];

/// A file's media type and content.
pub fn asset(name: &str) -> Option<(&'static str, &'static str)> {
    let kinds = [
        ("text/javascript; charset=utf-8", MODULES),
        ("text/css; charset=utf-8", STYLE_SHEETS),
        ("image/svg+xml", &[("icon.svg", ICON)]),
    ];
    kinds
        .into_iter()
        .find_map(|(kind, files)| Some((kind, files.iter().find(|file| file.0 == name)?.1)))
}

/// The page that runs the module `entry` from `/assets/`, and gives it `boot`.
pub fn served(entry: &str, boot: &impl Serialize) -> String {
    let links = |kind: &str, files: &[(&str, &str)]| -> String {
        files
            .iter()
            .map(|(name, _)| format!(r#"<link rel="{kind}" href="/assets/{name}">"#))
            .collect()
    };
    let head = format!(
        r#"<link rel="icon" href="/assets/icon.svg">{}{}<script type="module" src="/assets/{entry}"></script>"#,
        links("stylesheet", STYLE_SHEETS),
        links("modulepreload", MODULES),
    );
    hosted(&head, boot)
}

/// Every style sheet, as one.
pub fn styles() -> String {
    STYLE_SHEETS.iter().map(|(_, sheet)| *sheet).collect()
}

/// The page whose script and styles `head` loads.
pub fn hosted(head: &str, boot: &impl Serialize) -> String {
    assemble(head, "", json!(boot))
}

/// A review or a player's report as one file that needs no server and no network. `text` is for where scripts do not
/// run, as in a mail app's preview.
pub fn offline(boot: &impl Serialize, text: &str) -> String {
    let head = format!(
        r#"<meta http-equiv="Content-Security-Policy" content="{OFFLINE_POLICY}">
<link rel="icon" href="data:image/svg+xml,{}">
<style>{}</style>
<script type="module">{OFFLINE_SCRIPT}</script>"#,
        utf8_percent_encode(ICON, NON_ALPHANUMERIC),
        styles(),
    );
    let escaped = text.replace('&', "&amp;").replace('<', "&lt;");
    assemble(&head, &format!("<noscript><pre>{escaped}</pre></noscript>"), json!(boot))
}

fn assemble(head: &str, body: &str, mut boot: serde_json::Value) -> String {
    let in_both = |key| {
        (
            key,
            json!({ "en": messages::template(Lang::English, key), "ja": messages::template(Lang::Japanese, key) }),
        )
    };
    boot["messages"] = json!(
        messages::keys()
            .filter(|key| is_for_the_page(key))
            .map(in_both)
            .collect::<BTreeMap<_, _>>()
    );
    // With every `<` escaped, no name can end the script element.
    let boot = boot.to_string().replace('<', "\\u003c");
    let body = format!(r#"<script type="application/json" id="boot">{boot}</script>{body}"#);
    SKELETON.replacen("<!--body-->", &body, 1).replacen("<!--head-->", head, 1)
}

fn is_for_the_page(key: &str) -> bool {
    MESSAGES.iter().any(|start| key.starts_with(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_is_served_but_those_that_are_never_asked_for() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("assets");
        for name in folder.read_dir().unwrap().map(|file| file.unwrap().file_name()) {
            let name = name.to_str().unwrap();
            let is_unasked = ["types.d.ts", "index.html", "offline.js"].contains(&name);
            assert_eq!(asset(name).is_none(), is_unasked, "{name}");
        }
    }

    #[test]
    fn the_page_is_given_every_message_that_it_says() {
        let is_said = |key: &&str| {
            MODULES.iter().any(|(_, source)| source.contains(&format!("say(\"{key}\"")))
        };
        let said: Vec<_> = messages::keys().filter(is_said).collect();
        assert!(said.len() > 100, "{said:?}");
        assert_eq!(said.into_iter().find(|key| !is_for_the_page(key)), None);
    }

    #[test]
    fn the_offline_file_asks_for_nothing() {
        assert!(OFFLINE_SCRIPT.contains("boot") && !OFFLINE_SCRIPT.contains("fetch("));
    }
}
