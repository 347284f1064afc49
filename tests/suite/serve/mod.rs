//! `kharnage serve` and `kharnage replay`, as far as no browser is needed. `.ci/page` has the rest.

mod browser;
mod designer;
mod playtests;
mod replay;
mod safety;
mod secrets;

use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::support::{BINARY, Folder};
use browser::{Link, Server};

/// With a data folder of the test's own, inside the project and hidden from it.
fn command(folder: &Folder, args: &[&str]) -> Command {
    let mut command = Command::new(BINARY);
    command.current_dir(folder.path()).arg("serve").args(args).stderr(Stdio::null());
    command.envs(["HOME", "XDG_DATA_HOME"].map(|name| (name, folder.path().join(".home"))));
    command
}

fn serve(folder: &Folder) -> Server {
    Server::start(&mut command(folder, &["--port", "0"]))
}

/// A seat is a faction, and after a space the bot that plays it.
fn order(seats: &[&str], seed: u32) -> Value {
    let seat = |written: &&str| match written.split_once(' ') {
        Some((faction, bot)) => json!({ "faction": faction, "bot": bot }),
        None => json!({ "faction": written }),
    };
    json!({ "seats": seats.iter().map(seat).collect::<Vec<_>>(), "seed": seed.to_string() })
}

fn now(link: &Link) -> Value {
    link.state_where(|_| true, |_| {})
}

/// The one person at a game gives the first answer, until a state `is_enough` or the game stops.
fn play_until(link: &Link, is_enough: impl Fn(&Value) -> bool) -> Value {
    loop {
        let state = link.turn();
        if state["ticket"].is_null() || is_enough(&state) {
            return state;
        }
        assert_eq!(link.answer(&state, 0), 204);
    }
}

/// Does something to the newest playtest, and gives the reply.
fn manage(server: &Server, mut action: Value) -> Value {
    action["name"] = server.summary()["name"].take();
    server.designer.post("playtest", action).json()
}

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().expect("a list").iter()
}
