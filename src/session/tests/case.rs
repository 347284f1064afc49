//! A generated project, and a game played on it.

use std::fmt;

use proptest::prelude::*;

use super::grammar::Writer;
use super::offered;
use crate::content::{HolderKind, Hook, HookKind, Zone};
use crate::engine::Game;
use crate::project::Project;
use crate::session::state::{Options, Session};

/// The scripts of a project: the stem of their ids, how many there are, and what holds them.
const SCRIPTS: [(&str, usize, Option<HolderKind>); 5] = [
    ("unit", 6, Some(HolderKind::Unit)),
    ("player", 2, Some(HolderKind::Player)),
    ("card", 2, Some(HolderKind::Card)),
    ("house", 1, Some(HolderKind::House)),
    ("action", 3, None),
];

#[derive(Clone, Debug)]
pub(super) struct Case {
    pub scripted: bool,
    pub content: u64,
    /// Each draws one command from the position that it meets, so any can be shrunk away.
    pub steps: Vec<u64>,
}

/// `scripted` is the share of projects that have scripts.
pub(super) fn cases(scripted: f64) -> impl Strategy<Value = Case> {
    let seed = || any::<u64>().no_shrink();
    (prop::bool::weighted(scripted), seed(), prop::collection::vec(seed(), 0..80))
        .prop_map(|(scripted, content, steps)| Case { scripted, content, steps })
}

impl Case {
    pub fn writer(&self, seed: u64) -> Writer {
        let mut writer = Writer::new(seed);
        for (name, scripted, plain) in [
            ("house", &["", "", "\"house0\""][..], ""),
            ("faction_abilities", &["", "\"$player_ability\""], ""),
            ("secret_abilities", &["", "\"card0$parameters\"", "\"card1$parameters\""], ""),
            (
                "performed",
                &["action2", "$attack_kind", "reinforce 1", "shoot 2 | black_flag"],
                "assault",
            ),
            ("card_abilities", &["", "", "\"card0$parameters\"", "\"card1$parameters\""], ""),
            (
                "unit_abilities",
                &["", "\"$unit_ability\"", "\"$unit_ability\", \"$unit_ability\""],
                "",
            ),
            ("own_action", &["action0$parameters", "action1$parameters", "action2"], "assault"),
            ("gift", &["give $unit $unit_ability", "give $seat $player_ability"], "$edit"),
        ] {
            writer.rule(name, if self.scripted { scripted.to_vec() } else { vec![plain] });
        }
        writer.rule("unit_script", (0..SCRIPTS[0].1).map(|n| format!("unit{n}")));
        writer.rule("player_script", (0..SCRIPTS[1].1).map(|n| format!("player{n}")));
        writer.rule("unit_ability", ["$unit_script$parameters"]);
        writer.rule("player_ability", ["$player_script$parameters"]);
        writer.rule("seed", [seed % 1_000]);
        writer
    }

    /// A writer that knows the seats, the Units and the answers of `game`.
    pub fn writer_at(&self, seed: u64, game: &Game) -> Writer {
        let mut writer = self.writer(seed);
        let areas = game.sides().flat_map(|seat| game.areas(seat, &Zone::OF_CARDS));
        writer.rule("seat", game.sides());
        writer.rule("standing", game.units());
        writer.rule("numbered", game.all_units());
        writer.rule("numbered_card", areas.flat_map(|area| game.cards_in(area)));
        writer.rule("offered", offered(game));
        writer
    }

    pub fn files(&self) -> Vec<(String, String)> {
        let mut writer = self.writer(self.content);
        let mut files = vec![("kharnage.toml".to_owned(), writer.write("$settings"))];
        for id in ["red", "blue", "grün"] {
            files.push((format!("factions/{id}.toml"), writer.write("$faction_file")));
        }
        for (stem, count, holder) in SCRIPTS.into_iter().filter(|_| self.scripted) {
            for n in 0..count {
                files.push((format!("scripts/{stem}{n}.rhai"), script(&mut writer, holder)));
            }
        }
        files
    }

    /// Starts a game, unless a script faults before the first prompt.
    pub fn start(&self, files: Vec<(String, String)>) -> Option<Sitting> {
        let mut sitting = Sitting::new(files);
        let faults = sitting.session.project.faults();
        assert!(faults.0.is_empty(), "{faults}");
        sitting.enter(&self.writer(self.content).write("$new")).then_some(sitting)
    }

    /// Plays every step. `watch` sees the first position, and each that a command leads to.
    pub fn play(&self, mut watch: impl FnMut(&mut Sitting)) -> Option<Sitting> {
        let mut sitting = self.start(self.files())?;
        watch(&mut sitting);
        for &step in &self.steps {
            if sitting.enter(&self.command(step, sitting.game())) {
                watch(&mut sitting);
            }
        }
        Some(sitting)
    }

    pub fn command(&self, step: u64, game: &Game) -> String {
        self.writer_at(step, game).write("$command")
    }
}

fn script(writer: &mut Writer, holder: Option<HolderKind>) -> String {
    let mut text = writer
        .write("const amount = $positive;\nconst sort = \"$attack_kind\";\nconst loud = false;\n");
    text += &writer.write(match holder {
        Some(HolderKind::Unit) => "$unit_zones\n",
        Some(HolderKind::Card) => "// on a card\n$card_zones\n",
        _ => "",
    });
    let player = if holder == Some(HolderKind::House) { "game.players[-1]" } else { "me.owner" };
    let mut functions: Vec<_> = Hook::functions()
        .filter(|&(hook, _)| hook != Hook::CanUse)
        .filter(|&(hook, form)| holder.map_or(hook == Hook::Action, |it| hook.suits(form, it)))
        .collect();
    for _ in 0..functions.len().min(1 + writer.below(3)) {
        // Powers are few among the hooks, and bring a prompt of their own.
        let power =
            functions.iter().rposition(|it| it.0 == Hook::Power).filter(|_| writer.below(8) == 0);
        let (hook, form) = functions.swap_remove(power.unwrap_or(writer.below(functions.len())));
        let condition = (hook == Hook::Power && writer.below(2) == 0).then_some(Hook::CanUse);
        for hook in [hook].into_iter().chain(condition) {
            let body = writer.write(match (hook, hook.kind()) {
                (Hook::Blocks | Hook::Exposed | Hook::Reach, _) => "$truth_modifier",
                (Hook::Defence | Hook::Points, _) if functions.len() % 3 == 0 => "$attack_modifier",
                (_, HookKind::Modifier) => "$number_modifier",
                (_, HookKind::Condition) => "$test",
                (_, HookKind::Replacement) => "$trigger return $test;",
                (Hook::OnAttack | Hook::OnAttacked, _) => "$attack_trigger $trigger",
                (_, HookKind::Trigger | HookKind::Power) => "$trigger",
                (_, HookKind::Action) => "$effects $effects",
            });
            let (name, args) = (hook.function(form), hook.args(form).join(", "));
            text += &format!("fn {name}({args}) {{\n    let p = {player};\n    {body}\n}}\n");
        }
    }
    text
}

/// A table that prints its files and its commands if a test fails at it.
pub(super) struct Sitting {
    pub session: Session,
    pub scratch: tempfile::TempDir,
    pub files: Vec<(String, String)>,
    /// Each command, and whether it worked.
    pub typed: Vec<(String, bool)>,
}

impl Sitting {
    pub fn new(files: Vec<(String, String)>) -> Sitting {
        let scratch = tempfile::tempdir().unwrap();
        let options = Options { scratch: Some(scratch.path().to_owned()), ..Options::default() };
        let session = Session::new(Project::from_files(files.clone()), options);
        Sitting { session, scratch, files, typed: Vec::new() }
    }

    pub fn game(&self) -> &Game {
        self.session.game().unwrap()
    }

    /// Returns whether the command worked.
    pub fn enter(&mut self, line: &str) -> bool {
        self.typed.push((line.to_owned(), false));
        let worked = self.session.execute(line).is_ok();
        self.typed.last_mut().unwrap().1 = worked;
        worked
    }

    /// A table with no game yet, on the same project and the same saved games.
    pub fn other_session(&self) -> Session {
        Session::new(self.session.project.clone(), self.session.options.clone())
    }
}

impl fmt::Display for Sitting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (path, text) in &self.files {
            writeln!(f, "==> {path}\n{text}")?;
        }
        writeln!(f, "==> commands")?;
        self.typed.iter().try_for_each(|(line, worked)| match worked {
            true => writeln!(f, "{line}"),
            false => writeln!(f, "# fails: {line:?}"),
        })
    }
}

impl Drop for Sitting {
    fn drop(&mut self) {
        if std::thread::panicking() {
            super::FAILED_AT.set(self.to_string());
        }
    }
}
