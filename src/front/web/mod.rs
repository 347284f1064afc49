//! The table in a browser: `kharnage serve`, and the page that `kharnage replay` writes.
//!
//! `scene` turns one viewer's view into what a page draws. `designer_game` is the designer's own
//! game, and `playtest` a game for people. `app` holds them all, and `http` lets browsers in. The
//! page itself is in `assets/web/`, and knows no rule.

mod address;
mod app;
mod assets;
mod designer_game;
mod http;
mod link;
mod locked_game;
mod playtest;
mod replay;
mod saved_project;
mod scene;
mod server;

pub(super) use address::PublicUrl;
pub(super) use replay::page as replay_page;
pub(super) use server::{Server, Settings};
