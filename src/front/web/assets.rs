//! The page's own files, which are built into the program.

use include_dir::{Dir, include_dir};
use maud::{DOCTYPE, Markup, html};

use crate::tools::print::heading_font;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/web");

/// What the style sheets call the font.
pub(super) const FONT: &str = "heading.ttf";

/// The style sheets of the table itself.
pub(super) const SHEETS: [&str; 5] =
    ["base.css", "cards.css", "table.css", "panels.css", "phone.css"];

/// A page that its script fills. `head` brings the script and the styles.
pub(super) fn page(language: &str, title: &str, head: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(language) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="theme-color" content="#17110d";
                title { (title) }
                (head)
            }
            body { noscript { "This page needs JavaScript. Cette page a besoin de JavaScript." } }
        }
    };
    page.into_string()
}

pub(super) fn text(name: &str) -> Option<&'static str> {
    FILES.get_file(name)?.contents_utf8()
}

/// A file's media type, and its bytes.
pub(super) fn find(name: &str) -> Option<(&'static str, &'static [u8])> {
    let kind = match name.rsplit_once('.')?.1 {
        _ if name == FONT => return Some(("font/ttf", heading_font())),
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    Some((kind, text(name)?.as_bytes()))
}
