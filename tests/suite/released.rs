//! What each release wrote must still open, and mean the same. See `tests/released/README.md`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;
use serde_json::Value;

use crate::support::{Folder, files_under, kharnage, repository, scenarios_under};

/// Each release's folder, of which there must be one.
fn releases() -> Vec<PathBuf> {
    let entries = fs::read_dir(repository().join("tests/released")).unwrap();
    let found: Vec<_> = entries.map(|entry| entry.unwrap().path()).filter(|p| p.is_dir()).collect();
    assert!(!found.is_empty(), "no release is recorded");
    found
}

/// A copy of the release's project, so that no test writes in the record.
fn project(release: &Path) -> Folder {
    let (folder, starter) = (Folder::empty(), release.join("starter"));
    for path in files_under(&starter) {
        folder.write(path.strip_prefix(&starter).unwrap(), fs::read(&path).unwrap());
    }
    folder
}

#[track_caller]
fn read(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    fs::read_to_string(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

#[test]
fn snapshots_still_pass() {
    for release in releases() {
        let folder = project(&release);
        let report = folder.run(&["test", "--format", "json"]).exits(0).json();
        assert_eq!(report["passed"], scenarios_under(folder.path()).len());
    }
}

#[test]
fn saved_games_replay_to_the_same_transcript() {
    for release in releases() {
        let folder = project(&release);
        for game in scenarios_under(&release.join("games")) {
            folder.write("game.scenario", read(&game));
            let now = folder.run(&["run", "game.scenario"]).exits(0).stdout;
            let was = read(game.with_extension("txt"));
            let diff = similar::TextDiff::from_lines(&was, &now);
            assert!(was == now, "{} differs:\n{}", game.display(), diff.unified_diff());
        }
    }
}

/// What POSIX `cksum` prints: a CRC of the bytes and their number, then that number.
fn cksum(bytes: &[u8]) -> String {
    let length = (0..8).map(|at| bytes.len() as u64 >> (8 * at)).take_while(|&rest| rest > 0);
    let crc = bytes.iter().copied().chain(length.map(|rest| rest as u8)).fold(0, |crc, byte| {
        (0..8)
            .fold(crc ^ (u32::from(byte) << 24), |crc, _| (crc << 1) ^ ((crc >> 31) * 0x04c1_1db7))
    });
    format!("{} {}", !crc, bytes.len())
}

#[test]
fn bots_play_the_same_games() {
    #[derive(Deserialize)]
    struct Case {
        name: String,
        input: String,
        cksum: String,
    }

    for release in releases() {
        let folder = project(&release);
        let cases = read(release.join("transcripts.jsonl"));
        assert!(!cases.is_empty());
        for line in cases.lines() {
            let Case { name, input, cksum: was } = serde_json::from_str(line).unwrap();
            let now = cksum(folder.play(&input).exits(0).stdout.as_bytes());
            assert_eq!(
                now, was,
                "to see how {name} differs: .ci/compare-release --only '^{name}$'"
            );
        }
    }
}

/// Every value in `value`, with its path. `index` spells the step into a list.
fn values<'a>(
    value: &'a Value,
    path: &str,
    index: fn(usize) -> String,
) -> Vec<(String, &'a Value)> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(map) => map.iter().map(|(key, v)| (format!("{path}.{key}"), v)).collect(),
        Value::Array(list) => {
            (0..).zip(list).map(|(i, v)| (path.to_owned() + &index(i), v)).collect()
        }
        _ => Vec::new(),
    };
    let below: Vec<_> = children.iter().flat_map(|(path, v)| values(v, path, index)).collect();
    [children, below].concat()
}

#[test]
fn shards_merge_to_the_same_figures() {
    for release in releases() {
        let shards = release.join("shards");
        let was: Value = serde_json::from_str(&read(shards.join("merged.json"))).unwrap();
        let now = kharnage(&shards, &["merge", "1.json", "2.json", "--format", "json"], "");
        let now = now.exits(0).json();
        let [was, now] =
            [&was, &now].map(|v| BTreeMap::from_iter(values(v, "", |i| format!("[{i}]"))));
        assert!(was.contains_key(".factions[1].win_rate"));
        for (path, value) in was {
            match (value, now.get(&path).copied()) {
                // An object may gain keys.
                (Value::Object(_), Some(Value::Object(_))) => {}
                (Value::Array(was), Some(Value::Array(now))) => {
                    assert_eq!(now.len(), was.len(), "the length of {path}");
                }
                (was, now) => assert_eq!(now, Some(was), "{path}"),
            }
        }
    }
}

#[test]
fn exported_sheets_import_with_no_change() {
    for release in releases() {
        for name in ["cards.xlsx", "cards.csv"] {
            let folder = project(&release);
            folder.write(name, fs::read(release.join("sheets").join(name)).unwrap());
            folder.run(&["import", name, "--prune"]).exits(0).prints("Nothing to change.");

            // So would a sheet that went unread, but that could not undo an edit.
            let dwarves = folder.read("factions/dwarves.toml");
            folder.write("factions/dwarves.toml", dwarves.replace("defence = 2", "defence = 7"));
            folder.run(&["import", name]).exits(0).prints("defence 7 → 2");
            assert_eq!(folder.read("factions/dwarves.toml"), dwarves);
        }
    }
}

fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

#[test]
fn json_reports_keep_each_key_and_its_type() {
    #[derive(Deserialize)]
    struct Report {
        command: String,
        files: BTreeMap<String, String>,
        code: i32,
        keys: BTreeSet<String>,
    }

    for release in releases() {
        let folder = project(&release);
        let commit = "-c user.name=test -c user.email=test@example.com commit --quiet -m start";
        for args in ["init --quiet", "add .", commit] {
            let git = Command::new("git").current_dir(folder.path()).args(args.split(' ')).status();
            assert!(git.unwrap().success());
        }
        let reports: Vec<Report> =
            serde_json::from_str(&read(release.join("reports.json"))).unwrap();
        assert!(!reports.is_empty());
        for Report { command, files, code, keys } in reports {
            for (name, text) in files {
                folder.write(name, text);
            }
            let args: Vec<&str> = command.split(' ').chain(["--format", "json"]).collect();
            let json = folder.run(&args).exits(code).json();
            let now = values(&json, "", |_| "[]".to_owned()).into_iter();
            let now = now.map(|(path, value)| format!("{path}: {}", type_of(value))).collect();
            let lost: Vec<_> = keys.difference(&now).collect();
            assert!(lost.is_empty(), "`kharnage {command}` no longer has {lost:#?}");
        }
    }
}
