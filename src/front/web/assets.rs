//! The page's own files, which are built into the program.

use include_dir::{Dir, include_dir};

use crate::tools::print::heading_font;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/web");

/// What the style sheets call the font.
pub(super) const FONT: &str = "heading.ttf";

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
        "html" => "text/html; charset=utf-8",
        _ => return None,
    };
    Some((kind, text(name)?.as_bytes()))
}
