//! Games as one page, which needs no server: the table's own scripts, with every position in it.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use maud::{PreEscaped, html};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::assets;
use super::playtest::sitters_of;
use super::scene::{self, Faces, Frame, Line, PictureCaches, Sight};
use crate::base::text;
use crate::engine::{Event, Viewer};
use crate::language::Language;
use crate::project::Project;
use crate::render;
use crate::table::{Failure, Moment, Played, Table};

const MAX_STEPS: usize = 5_000;
/// The page can reach nothing but what it holds.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' data:; \
    style-src 'unsafe-inline'; img-src data: blob:; font-src data:";
const SCRIPT: &str = "replay.js";

#[derive(Default)]
struct Replay {
    steps: Vec<Value>,
    log: Vec<Line>,
    /// Most of a position is as it was in the last, so each side and each hill is written once.
    parts: FxHashMap<String, usize>,
    faces: Faces,
}

impl Replay {
    fn part(&mut self, part: &Value) -> usize {
        let next = self.parts.len();
        *self.parts.entry(part.to_string()).or_insert(next)
    }

    fn packed(&mut self, frame: &Frame) -> Value {
        let mut frame = json!(frame);
        let sides = frame["sides"].take();
        frame["sides"] = sides.as_array().into_iter().flatten().map(|it| self.part(it)).collect();
        frame["fallen"] = self.part(&frame["fallen"]).into();
        frame
    }

    fn add(
        &mut self,
        table: &Table,
        project: &Project,
        language: &Arc<Language>,
    ) -> Result<(), Failure> {
        let (history, viewer, mut pictures) =
            (table.history(), Viewer::Designer, PictureCaches::default());
        let mut painter = pictures.painter(project, history.game.library(), language);
        let events: Vec<Event> = history.played().flat_map(|it| it.events.clone()).collect();
        let (mut nested, mut moment) = (render::nested(&events), Moment::start_of(history)?);
        let (first, mut old) = (self.log.len(), 0);
        for played @ Played { line, .. } in history.played() {
            moment.step(played)?;
            let before = self.log.len();
            if !played.played.as_ref().is_some_and(|it| it.is_answer()) {
                self.log.push(Line::command(line));
            }
            for (depth, event) in nested.by_ref().take(played.events.len()) {
                self.log.push(painter.line(&moment.view(viewer), depth, event));
            }
            let events = &events[..old + played.events.len()];
            let (moment, asked, has_answered, early) = (&mut moment, None, false, &[]);
            let frame =
                painter.frame(Sight { moment, viewer, asked, has_answered, events, old, early });
            let (frame, log) = (self.packed(&frame), [first, before, self.log.len()]);
            self.steps.push(json!({ "line": line, "frame": frame, "log": log }));
            old = events.len();
        }
        self.faces.0.extend(painter.faces.0);
        Ok(())
    }
}

/// The page, and how many steps it has. `scenario` is the text that `games` came from, and `stop`
/// is why it ended early.
pub(crate) fn page(
    (title, scenario): (&str, &str),
    (games, stop): (&[Table], Option<&str>),
    project: &Project,
    language: Language,
) -> Result<(String, usize), Failure> {
    let steps: usize = games.iter().map(|table| table.history().played().count()).sum();
    if steps > MAX_STEPS {
        let [steps, most] = [steps, MAX_STEPS].map(|n| text::thousands(n as i64));
        return Err(format!("it has {steps} steps, and a page takes {most} at most").into());
    }
    let (mut film, language) = (Replay::default(), Arc::new(language));
    games.iter().try_for_each(|table| film.add(table, project, &language))?;
    let mut parts: Vec<_> = film.parts.into_iter().collect();
    parts.sort_by_key(|(_, at)| *at);
    let pictures = film.faces.0.iter().map(|(id, image)| (id, image.picture.svg()));
    let data = json!({
        "title": title,
        "stop": stop,
        "words": scene::words(&language),
        "sitters": sitters_of(scenario),
        "steps": film.steps,
        "parts": parts.into_iter().map(|(part, _)| part).collect::<Vec<_>>(),
        "log": film.log,
        "faces": film.faces,
        "pictures": pictures.collect::<BTreeMap<_, _>>(),
    });
    let mut modules = BTreeMap::new();
    gather(SCRIPT, &mut modules);
    let head = html! {
        meta http-equiv="Content-Security-Policy" content=(POLICY);
        link rel="icon" href=(embedded("icon.svg"));
        style { (PreEscaped(style())) }
        script type="importmap" { (PreEscaped(json!({ "imports": modules }).to_string())) }
        // With no `<`, no text can end the element.
        script #film type="application/json" { (PreEscaped(data.to_string().replace('<', "\\u003c"))) }
        script type="module" { (PreEscaped(format!("import '{SCRIPT}';"))) }
    };
    Ok((assets::page(&language.code().to_string(), title, head), steps))
}

fn data_url(kind: &str, bytes: &[u8]) -> String {
    format!("data:{};base64,{}", kind.replace(' ', ""), STANDARD.encode(bytes))
}

fn embedded(name: &str) -> String {
    assets::find(name).map(|(kind, bytes)| data_url(kind, bytes)).unwrap_or_default()
}

/// The style sheets of the table, with the files that they name in them.
fn style() -> String {
    let sheets = assets::SHEETS.into_iter().filter_map(assets::text);
    let embed = |style: String, name| {
        style.replace(&format!("\"{name}\""), &format!("\"{}\"", embedded(name)))
    };
    [assets::FONT, "hill.svg", "horizon.svg"].into_iter().fold(sheets.collect(), embed)
}

/// A module and those that it imports, by name. A `data:` URL has no folder, so they lose the `./`.
fn gather(name: &'static str, modules: &mut BTreeMap<&'static str, String>) {
    const FROM: &str = "from \"./";
    let Some(code) = assets::text(name).filter(|_| !modules.contains_key(name)) else { return };
    let bare = code.replace(FROM, "from \"");
    modules.insert(name, data_url("text/javascript;charset=utf-8", bare.as_bytes()));
    for rest in code.split(FROM).skip(1) {
        gather(rest.split('"').next().unwrap_or_default(), modules);
    }
}
