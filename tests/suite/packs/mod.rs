//! Packs. Two projects, Bob's and ours, each have a `shield`, a `hex` and a `_common` helper that
//! differ, so a name that is looked up in the wrong one shows in a figure.

mod adding;
mod names;
mod tools;

use crate::support::{Folder, Run};

const CARDS: &str = "[cards.muster]\ninitiative = 0\nactions = ['reinforce 4']\n\
    [cards.raid]\ncount = 4\ninitiative = 10\nactions = ['reinforce 1', 'assault']\n";

/// A faction with that text, after which come Battle cards.
fn faction(text: &str) -> String {
    format!("{text}\n{CARDS}")
}

fn unit(id: &str, abilities: &str) -> String {
    format!(
        "[units.{id}]\ncount = 9\nline = 1\ndefence = 1\nicons = {{ assault = 2 }}\nabilities = [{abilities}]\n"
    )
}

/// `shield` adds `shield` to a Defence, through a helper, and `hex` adds `hex`.
fn project(shield: i64, hex: i64) -> Folder {
    let folder = Folder::empty();
    folder
        .write("kharnage.toml", "format = 1\n")
        .write("scripts/_common.rhai", format!("fn bonus() {{ {shield} }}"))
        .write(
            "scripts/shield.rhai",
            "const times = 1;\nfn defence(me, value) { value + times * bonus() }",
        )
        .write("scripts/hex.rhai", format!("fn defence(me, value) {{ value + {hex} }}"));
    folder
}

fn bob() -> Folder {
    let bob = project(2, 20);
    let elves = [unit("archer", "'shield'"), unit("witch", "'curse'")].concat()
        + "[cards.howl]\ninitiative = 20\nactions = ['call', 'assault']\n";
    bob.write("factions/elves.toml", faction(&elves))
        .write("factions/beasts.toml", faction(&unit("wolf", "")))
        .write(
            "scripts/curse.rhai",
            "const what = \"hex\";\nfn on_deploy(me) { me.attach(what, \"round\"); }",
        )
        .write(
            "scripts/cure.rhai",
            "fn action(me) { for unit in me.army { unit.detach(\"hex\"); } }",
        )
        .write(
            "scripts/call.rhai",
            "const what = \"beasts.wolf\";\nfn action(me) { me.summon(what); }",
        );
    bob
}

/// Our project, with no pack yet.
fn ours() -> Folder {
    let ours = project(5, 50);
    ours.write("factions/knights.toml", faction(&unit("squire", "'shield'")));
    ours
}

fn add(to: &Folder, source: &Folder, name: &str) -> Run {
    to.run(&["add", source.path().to_str().unwrap(), "--as", name])
}

fn with_bob() -> Folder {
    let ours = ours();
    add(&ours, &bob(), "bob").exits(0);
    ours
}

impl Folder {
    /// Runs the binary with those words as its arguments.
    fn words(&self, line: &str) -> Run {
        self.run(&Vec::from_iter(line.split(' ')))
    }
}
