//! The fonts and the pictures under `[print]`, and every card's art, each read once.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::base::{Diagnostic, Place};
use crate::content::{Library, packs};
use crate::language::Language;
use crate::project::Project;
use crate::tools::print::draw::{Art, Fonts, Theme, Typeface};
use crate::tools::print::hash::{hash, version};

pub(crate) struct Gallery<'a> {
    project: &'a Project,
    dpi: u32,
    /// By path, so that a file is read, and a fault in it reported, once.
    art: BTreeMap<String, Option<Arc<Art>>>,
    /// What cannot be used. The cards are dealt without it.
    pub faults: Vec<Diagnostic>,
}

impl<'a> Gallery<'a> {
    pub fn new(project: &'a Project, dpi: u32) -> Gallery<'a> {
        Gallery { project, dpi, art: BTreeMap::new(), faults: Vec::new() }
    }

    pub fn art(&mut self, (path, place): &(String, Place)) -> Option<Arc<Art>> {
        let project = self.project;
        let pack = packs::folder_of(path);
        let read = |linked: &str| match linked.starts_with(pack) {
            true => project.read(linked),
            false => Err(format!("{linked} is outside the pack")),
        };
        let load = || match Art::load(path, &read, self.dpi) {
            Ok(art) => Some(Arc::new(art)),
            Err(cause) => {
                let fault = Diagnostic::error(format!("cannot use the art `{path}`"));
                self.faults.push(fault.at(place.clone()).hint(cause));
                None
            }
        };
        self.art.entry(path.clone()).or_insert_with(load).clone()
    }

    fn font(&mut self, (path, place): &(String, Place)) -> Option<&'static Typeface> {
        let fault = |cause| {
            let fault = Diagnostic::error(format!("cannot use the font `{path}`"));
            self.faults.push(fault.at(place.clone()).hint(cause));
        };
        self.project.read(path).and_then(Typeface::load).map_err(fault).ok()
    }

    pub fn theme(&mut self, library: &Library, language: &Language) -> Theme {
        let (look, rules) = (&library.look, &library.rules);
        let fonts = look.fonts.each_ref().map(|file| self.font(file.as_ref()?));
        let [icons, counters] = [&look.icons, &look.counters].map(|files| {
            let pictures = files.iter().filter_map(|(id, it)| Some((id.clone(), self.art(it)?)));
            pictures.collect::<BTreeMap<_, _>>()
        });
        let files = (fonts.map(|font| font.map(|it| hash(it.data))), &icons, &counters);
        Theme {
            version: look.files().next().map(|_| version(&files)),
            fonts: Fonts::new(fonts),
            kinds: rules.kinds().map(|id| (id.clone(), language.word(id))).collect(),
            icons,
            counters,
        }
    }
}
