//! The prompt, on a real pseudo-terminal.

use std::process::Command;

use crate::support::{BINARY, Folder};
use crate::terminal::Terminal;

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const UP: &str = "\x1b[A";

struct Session(Terminal);

impl Session {
    fn start(folder: &Folder, args: &[&str]) -> Session {
        let mut command = Command::new(BINARY);
        command.args(args).current_dir(folder.path()).env("TERM", "xterm").env("NO_COLOR", "1");
        command.env("HOME", folder.path()).env("XDG_DATA_HOME", folder.path().join(".data"));
        Session(Terminal::open(command))
    }

    fn open(folder: &Folder, args: &[&str], first: &str) -> Session {
        let mut session = Session::start(folder, args);
        session.keys("", first);
        session
    }

    fn new(folder: &Folder) -> Session {
        Session::open(folder, &[], "kharnage > ")
    }

    /// Presses keys, and returns the output once it holds `awaited`.
    #[track_caller]
    fn keys(&mut self, keys: &str, awaited: &str) -> String {
        self.0.send(keys);
        self.0.until(|screen| screen.contains(awaited))
    }

    /// Ends a line, and returns what comes before the next prompt, and that prompt.
    #[track_caller]
    fn enter(&mut self, line: &str) -> String {
        self.0.send(&format!("{line}\n"));
        self.0
            .until(|screen| screen.rsplit_once('\n').is_some_and(|(_, last)| last.contains(" > ")))
    }

    #[track_caller]
    fn says(&mut self, line: &str, words: &[&str]) -> &mut Session {
        let screen = self.enter(line);
        for word in words {
            assert!(screen.contains(word), "no `{word}` after `{line}`:\n{screen}");
        }
        self
    }

    fn leave(mut self) {
        self.0.send(CTRL_D);
        assert_eq!(self.0.exit_code(), 0);
    }
}

#[test]
fn it_names_who_is_asked_and_what_would_work() {
    let folder = Folder::project();
    let mut session = Session::new(&folder);
    session.says(
        "new red blue --empty",
        &["The seed is ", "p1 (red), pick a Battle card", "p1 play > "],
    );
    session
        .says("set p2.army wall gun", &[])
        .says("do p1 shoot 3", &["target p2", "p1 target (3 points) > "]);
    session.says("target p2", &["kill wall  3 points", "p1 kill (3 points) > "]);
    let refusal = "cannot kill gun: it is in line 2, and wall still stands in line 1";
    session.says("kill gun", &[refusal, "you can: kill wall, pass", "p1 kill (3 points) > "]);
    session.leave();
}

#[test]
fn tab_completes_commands_factions_zones_and_legal_answers() {
    let folder = Folder::project();
    let mut session = Session::new(&folder);
    session.says("ne\tcrim\tblu\t--em\t", &["p1 crimson, p2 blue"]);
    session
        .says("se\tp2.ar\twal\tgu\t", &[])
        .says("do p1 sho\t3", &[])
        .says("ta\t\t", &["p1 targets p2"]);
    // `gun` stands behind `wall`, so only one Unit is offered.
    session.says("k\t\t", &["p1 destroys p2's wall"]);
    session.leave();
}

#[test]
fn tab_completes_the_neutral_side() {
    let folder = Folder::empty();
    let mut session = Session::new(&folder);
    session.says("new humans orcs --set n\tro\t", &[]).says("eval neutral.faction", &["roost"]);
    session.leave();
}

#[test]
fn history_lasts_between_runs() {
    let folder = Folder::project();
    let mut first = Session::new(&folder);
    first.says("new green black --seed 5", &[]);
    first.leave();
    let mut second = Session::new(&folder);
    second.says(UP, &["p1 green, p2 black"]);
    second.leave();
}

#[test]
fn ctrl_c_drops_the_line_or_stops_a_long_command() {
    let folder = Folder::project();
    let mut session = Session::new(&folder);
    session.says("new red blue --seed 1", &[]);
    session.keys("set p1.tokens 9", "9");
    session.keys(CTRL_C, "p1 play > ");
    session.says("expect p1.tokens == 0", &["It holds."]);
    // The line break comes once the terminal is out of raw mode, so Ctrl-C is a signal.
    session.keys("auto game --bot search:1000000\n", "\n");
    std::thread::sleep(std::time::Duration::from_millis(300));
    session.0.send(CTRL_C);
    session.0.until(|screen| screen.contains("stopped by Ctrl-C") && screen.contains("p1 play > "));
    session.says("expect game.round == 1 && game.waiting_for == p1", &["It holds."]);
    session.leave();
}

#[test]
fn a_saved_game_becomes_a_snapshot_test_without_leaving() {
    let folder = Folder::project();
    let mut session = Session::new(&folder);
    session
        .says("new red blue", &[])
        .says("auto round", &["round 2 starts"])
        .says("undo", &["p1 play > "]);
    session
        .says("auto game", &["the hill", "game over > "])
        .says("save scenarios/mine.scenario", &["Saved"]);
    session.says("new green black", &[]).says("load scenarios/mine.scenario", &["game over > "]);
    session.says("test", &["mine"]);
    assert!(!folder.has("scenarios/mine.snap"));
    session.says("test --update", &[]);
    session.leave();
    assert!(folder.read("scenarios/mine.snap").contains("the game ends"));
    folder.run(&["test"]).exits(0);
}

fn with_wall_defence(folder: &Folder, defence: &str) {
    let blue =
        std::fs::read_to_string(crate::support::conformance().join("factions/blue.toml")).unwrap();
    folder.write(
        "factions/blue.toml",
        blue.replacen("defence = 3", &format!("defence = {defence}"), 1),
    );
}

#[test]
fn reload_shows_what_differs_and_keeps_the_rest_for_redo() {
    let folder = Folder::project();
    let mut session = Session::new(&folder);
    for line in
        ["new red blue --empty", "set p2.army wall*2", "do p1 assault 4", "target p2", "kill wall"]
    {
        session.enter(line);
    }
    with_wall_defence(&folder, "2");
    session.says("", &["Changed on disk: factions/blue.toml"]);
    let (was, now) =
        ("- p1 destroys p2's wall for 3 points", "+ p1 destroys p2's wall for 2 points");
    session.says(
        "reload",
        &["after `kill wall`", was, now, "The board now differs", "p1 kill (2 points) > "],
    );

    with_wall_defence(&folder, "\"two\"");
    session.says("reload", &["factions/blue.toml:6", "p1 kill (2 points) > "]);
    session.says("expect p2.army[0].defence == 2", &["It holds."]);

    with_wall_defence(&folder, "5");
    session.says("reload", &["The replay stops at `kill wall`", "`redo` still has 1 command"]);
    session.says("redo", &["cannot kill wall"]);
    with_wall_defence(&folder, "1");
    session.says("reload", &[]).says("redo", &["p1 destroys p2's wall for 1 point"]);
    session.leave();
}

#[test]
fn reload_leaves_the_game_alone_if_a_script_now_faults() {
    let folder = Folder::project();
    let mut session = Session::new(&folder);
    session.says("new red blue --empty", &[]).says("do p1 tax 2", &[]);
    folder
        .write("scripts/actions/tax.rhai", "const n = 1;\nfn action(me) { me.army[0].discard(); }");
    session.says("reload", &["tax.rhai:2"]).says("expect p1.domination == 2", &["It holds."]);
    session.leave();
}

#[test]
fn run_interactive_opens_at_the_failing_line() {
    let folder = Folder::project();
    folder.write(
        "a.scenario",
        "new red blue --empty\nset p1.tokens 4\nexpect p1.tokens == 5\nset p1.tokens 6\n",
    );
    let mut session = Session::open(&folder, &["run", "a.scenario", "--interactive"], "p1 play > ");
    session.says("expect p1.tokens == 4", &["It holds."]);
    session.leave();
}

#[test]
fn at_one_keyboard_the_screen_is_wiped_between_players() {
    let folder = Folder::project();
    let mut session =
        Session::open(&folder, &["play", "red", "blue", "--humans", "2"], "p1 play > ");
    session.keys("1\n", "hide your cards");
    assert!(session.keys("\n", "Pass the keyboard to p2").contains("\x1b[2J"));
    let screen = session.keys("\n", "p2 play > ");
    assert!(screen.contains("p1 picks a card") && screen.contains("3 Battle cards"), "{screen}");
    // The arrow recalls nothing, so the line is p2's own.
    session.says(&format!("{UP}eval 6 * 7"), &["  42"]);
    session.keys(CTRL_D, "Save the game?");
    session.leave();
}

/// What a terminal sends for a paste, and then Enter.
fn paste(lines: &[&str]) -> String {
    format!("\x1b[200~{}\r\n\x1b[201~\n", lines.join("\r\n"))
}

#[test]
fn a_paste_runs_as_many_commands_as_it_has_lines() {
    let folder = Folder::project();
    let mut session = Session::new(&folder);
    let lines =
        ["# a", "new red blue", "", "set p1.tokens 2 # b", "oops", "set p2.tokens 3", "undo"];
    session.keys(&paste(&lines), "p1 play > undo");
    session.keys("eval 7000 + p1.tokens * 10 + p2.tokens\n", "7020");
    // Some terminals do not mark a paste.
    session
        .keys("set p1.tokens 5\rset p2.tokens 6\reval 7000 + p1.tokens * 10 + p2.tokens\r", "7056");

    let mut session = Session::open(&folder, &["play", "red", "blue"], "p1 play > ");
    let screen = session.keys(&paste(&["eval 6 * 7", "1", "eval 7 * 8"]), "  56");
    assert!(screen.contains("  42") && screen.contains("p1 picks"), "{screen}");
}

#[test]
fn the_game_survives_a_crash_and_quit() {
    let folder = Folder::project();
    let mut session = Session::new(&folder);
    session.says("new red blue", &[]).says("set p1.tokens 7", &[]);
    // This kills it.
    drop(session);
    let load_line = |screen: &str| {
        screen[screen.find(": load ").unwrap() + 2..].lines().next().unwrap().to_owned()
    };
    let mut session = Session::start(&folder, &[]);
    let greeting = session.keys("", "kharnage > ");
    session.says(&load_line(&greeting), &[]).says("expect p1.tokens == 7", &["It holds."]);
    session.says("set p1.tokens 8", &[]).0.send("quit\n");
    let farewell = session.0.until(|screen| screen.contains(": load ") && screen.ends_with('\n'));
    folder.play(&format!("{}\nexpect p1.tokens == 8", load_line(&farewell))).exits(0);
}

#[test]
fn play_goes_on_with_its_last_game_and_the_same_people() {
    let folder = Folder::project();
    let args = ["play", "red", "blue", "--humans", "2"];
    Session::open(&folder, &args, "p1 play > ").keys("1\n", "hide your cards");
    Session::new(&folder).says("new green black", &[]);
    let mut session = Session::open(&folder, &["play", "--resume"], "Pass the keyboard to p2");
    assert!(session.keys("\n", "p2 play > ").contains("p1 picks a card"));
    assert!(session.keys("quit\n", "Save the game?").contains("kharnage play --resume /"));
}
