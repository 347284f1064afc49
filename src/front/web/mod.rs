//! The table in a browser: `kharnage serve`, and the page that `kharnage replay` writes.
//!
//! `scene` turns one viewer's view into what a page draws. `desk` is the designer's game, and
//! `playtest` a game for people. `hall` holds them all, and `http` lets browsers in. The page itself
//! is in `assets/web/`, and knows no rule.

mod address;
mod assets;
mod desk;
mod hall;
mod http;
mod link;
mod playtest;
mod replay;
mod room;
mod scene;
mod server;
mod shelf;

pub(super) use address::PublicUrl;
pub(super) use replay::page as replay_page;
pub(super) use server::{Server, Settings};
