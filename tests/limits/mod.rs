//! The cases of `cases.toml`, as projects and commands for the binary.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};

use serde::Deserialize;
use tempfile::TempDir;

const FACTION: &str = "
[units.pawn]
line = 1
defence = 1
[cards.start]
initiative = 0
actions = [\"reinforce 1\"]
[cards.wait]
initiative = 10
count = 4
";

/// Spends 9,700,000 steps in no time: each read of this string costs 10,000.
const SPENDER: &str =
    "fn on_round_end() { let s = \"\"; s.pad(80000, 'x'); s.trim(); for i in 0..968 { s; } }";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    body: String,
    rest: String,
    then: String,
    inside: Option<usize>,
    times: usize,
    says: String,
    endless: bool,
    works: bool,
    slow: bool,
    args: Vec<String>,
    files: BTreeMap<String, String>,
    links: BTreeMap<String, String>,
}

/// One run of the binary.
pub struct Trial {
    pub name: String,
    files: Vec<(String, String)>,
    links: BTreeMap<String, String>,
    pub args: Vec<String>,
    pub commands: String,
    /// What the refusal must say. `None` if it must work.
    pub refusal: Option<String>,
}

/// With `quick`, little of the budget is left for an endless case, and a slow one is left out.
pub fn trials(quick: bool) -> Vec<Trial> {
    let cases: BTreeMap<String, Case> = toml::from_str(include_str!("cases.toml")).unwrap();
    let mut trials = Vec::new();
    let runs = |case: &Case| !(quick && case.slow) && (cfg!(unix) || case.links.is_empty());
    for (name, case) in cases.into_iter().filter(|(_, case)| runs(case)) {
        let says = if case.endless { "more than 10,000,000 steps" } else { &case.says };
        let spend = if quick && case.endless { "give p1 spender\n" } else { "" };
        let script = format!("fn on_round_end(me) {{\n{}\n}}\n{}\n", case.body, case.rest);
        let commands = format!(
            "new tiny tiny\n{spend}give p1 trial\nshow\nend round\n{}\neval p1.score",
            case.then
        );
        let mut files = case.files.clone();
        files.insert("scripts/trial.rhai".to_owned(), script);
        let trial = |name, n, refusal| Trial {
            name,
            files: files.iter().map(|(path, text)| (path.clone(), fill(text, n))).collect(),
            links: case.links.clone(),
            args: case.args.clone(),
            commands: fill(&commands, n),
            refusal,
        };
        match case.inside {
            Some(most) => trials.extend([
                trial(format!("{name} at {most}"), most, None),
                trial(format!("{name} at {}", most + 1), most + 1, Some(says.to_owned())),
            ]),
            None => {
                let refusal = (!case.works).then(|| says.to_owned());
                trials.push(trial(name, case.times, refusal));
            }
        }
    }
    trials
}

fn fill(template: &str, n: usize) -> String {
    let template = template.replace('N', &n.to_string());
    let mut pieces = template.split("{{");
    let mut filled = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let end = piece.find("}}").unwrap();
        let end = end + piece[end + 2..].chars().take_while(|&c| c == '}').count();
        filled.extend([piece[..end].repeat(n).as_str(), &piece[end + 2..]]);
    }
    filled
}

/// An `.ods` workbook whose one sheet has these rows.
pub fn workbook(rows: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet>\
         <table:table table:name=\"Sheet1\">{rows}</table:table>\
         </office:spreadsheet></office:body></office:document-content>"
    );
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ] {
        let quick = zip::write::SimpleFileOptions::default().compression_level(Some(1));
        archive.start_file(name, quick).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A black square, at one bit to a pixel.
fn image(side: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, side, side);
    encoder.set_depth(png::BitDepth::One);
    encoder.set_compression(png::Compression::Fastest);
    let pixels = vec![0; (side.div_ceil(8) * side) as usize];
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

impl Trial {
    pub fn project(&self) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        let usual = [
            ("kharnage.toml", "format = 1"),
            ("factions/tiny.toml", FACTION),
            ("scripts/spender.rhai", SPENDER),
        ];
        let own = self.files.iter().map(|(path, text)| (path.as_str(), text.as_str()));
        for (path, text) in usual.into_iter().chain(own) {
            let bytes = match path.rsplit('.').next() {
                Some("ods") => workbook(text),
                Some("png") => image(text.parse().unwrap()),
                _ => text.into(),
            };
            let path = folder.path().join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        #[cfg(unix)]
        for (path, target) in &self.links {
            std::os::unix::fs::symlink(target, folder.path().join(path)).unwrap();
        }
        folder
    }

    /// Whether a run ended as it should. `code` is `None` if a signal ended it.
    pub fn agrees(&self, code: Option<i32>, stderr: &str) -> bool {
        match &self.refusal {
            Some(refusal) => matches!(code, Some(1 | 2)) && stderr.contains(refusal),
            None => code == Some(0),
        }
    }
}
