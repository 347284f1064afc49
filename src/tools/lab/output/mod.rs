//! Reports and comparisons, for a terminal and as a web page.

mod html;
mod text;
