//! Reports and comparisons, for a terminal and as a web page.

mod figures;
mod findings;
mod html;
mod playtests;
mod text;
mod tuning;

pub(crate) use text::Depth;
