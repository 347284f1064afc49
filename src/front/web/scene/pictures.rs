//! The pictures and the words of one library's cards, in one language.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::model::Face;
use crate::base::Diagnostic;
use crate::content::{DeckId, FactionId, Library, UnitDef, UnitDefId};
use crate::engine::{Position, Seat};
use crate::language::{Language, Passage, say};
use crate::project::Project;
use crate::tools::print::{Album, Emblem, Portrayal, Subject};

/// The page's own words.
pub(crate) fn words(language: &Language) -> serde_json::Value {
    json!({ "language": language.code().to_string(), "patterns": language.patterns("page-") })
}

/// A picture, and what it shows.
pub(crate) struct CardImage {
    pub picture: Arc<Portrayal>,
    face: Face,
}

/// The pictures that a scene names, by id. A page is given no others.
#[derive(Default)]
pub(crate) struct Faces(pub BTreeMap<String, Arc<CardImage>>);

impl Serialize for Faces {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(id, image)| (id, &image.face)))
    }
}

struct PictureCache {
    library: Arc<Library>,
    language: Arc<Language>,
    album: Album,
    images: FxHashMap<Subject, Arc<CardImage>>,
    made_up: Vec<((UnitDef, FactionId), Arc<CardImage>)>,
}

/// The latest pictures in each language that has been asked for.
#[derive(Default)]
pub(crate) struct PictureCaches(Vec<PictureCache>);

impl PictureCaches {
    /// The art is read from `project`.
    pub fn painter<'a>(
        &'a mut self,
        project: &Project,
        library: &Arc<Library>,
        language: &'a Arc<Language>,
    ) -> Painter<'a> {
        let is_sound = |it: &PictureCache| {
            Arc::ptr_eq(&it.library, library)
                && (it.language.code() != language.code() || Arc::ptr_eq(&it.language, language))
        };
        self.0.retain(is_sound);
        let at = self.0.iter().position(|it| Arc::ptr_eq(&it.language, language));
        let at = at.unwrap_or_else(|| {
            let (library, language) = (library.clone(), language.clone());
            let album = Album::new(project.clone(), library.clone(), language.clone());
            let (images, made_up) = Default::default();
            self.0.push(PictureCache { library, language, album, images, made_up });
            self.0.len() - 1
        });
        Painter { language, cache: &mut self.0[at], faces: Faces::default() }
    }
}

/// Builds the parts of one scene, and gathers the pictures that they name.
pub(crate) struct Painter<'a> {
    pub(super) language: &'a Language,
    cache: &'a mut PictureCache,
    pub faces: Faces,
}

impl Painter<'_> {
    fn name(&mut self, image: Arc<CardImage>) -> String {
        let id = format!("{:016x}", image.picture.version);
        self.faces.0.insert(id.clone(), image);
        id
    }

    fn image(&mut self, subject: Subject) -> Arc<CardImage> {
        let PictureCache { library, language, album, images, .. } = &mut *self.cache;
        let new = || {
            Arc::new(CardImage {
                picture: album.picture(subject),
                face: face(library, language, subject),
            })
        };
        images.entry(subject).or_insert_with(new).clone()
    }

    pub(super) fn face(&mut self, subject: Subject) -> String {
        let image = self.image(subject);
        self.name(image)
    }

    /// One that has no faction takes the colours of `owner`.
    pub(super) fn unit(&mut self, position: &Position, def: UnitDefId, owner: Seat) -> String {
        let PictureCache { library, language, album, made_up, .. } = &mut *self.cache;
        if (def.0 as usize) < library.units.len() {
            return self.face(Subject::Unit(def));
        }
        let key = (position.unit_def(def).clone(), position.faction_id(owner));
        let known = made_up.iter().find(|(each, _)| *each == key).map(|(_, it)| it.clone());
        let image = known.unwrap_or_else(|| {
            let face = unit_face(library, language, &key.0);
            let image = Arc::new(CardImage { picture: album.made_up(&key.0, key.1), face });
            made_up.push((key, image.clone()));
            image
        });
        self.name(image)
    }

    pub(super) fn emblem(&mut self, emblem: Emblem<'_>, name: String) -> String {
        let picture = self.cache.album.emblem(emblem);
        self.name(Arc::new(CardImage { picture, face: Face { name, rules: Vec::new() } }))
    }

    pub(crate) fn colour(&mut self, faction: FactionId) -> String {
        self.image(Subject::Faction(faction)).picture.colour()
    }

    pub(super) fn library(&self) -> Arc<Library> {
        self.cache.library.clone()
    }

    /// The art that could not be used, of the factions that have been drawn.
    pub(crate) fn faults(&self) -> &[Diagnostic] {
        &self.cache.album.faults
    }
}

fn with_rules(name: String, numbers: Vec<String>, rules: Vec<Passage>) -> Face {
    let numbers = Some(numbers.join(", ")).filter(|numbers| !numbers.is_empty());
    Face { name, rules: numbers.into_iter().chain(rules.iter().map(Passage::to_string)).collect() }
}

fn unit_face(lib: &Library, language: &Language, def: &UnitDef) -> Face {
    let name = language.unit(lib, def).printed_name(&def.id);
    with_rules(name, language.unit_numbers(lib, def), language.unit_rules(lib, def))
}

fn face(lib: &Library, language: &Language, subject: Subject) -> Face {
    let back =
        |pile: String| Face { name: say!(language, "page-back", pile = pile), rules: vec![] };
    match subject {
        Subject::Unit(def) => unit_face(lib, language, &lib[def]),
        Subject::Card(def) => {
            let def = &lib[def];
            let name = language.card(lib, def).printed_name(&def.id);
            with_rules(name, language.card_numbers(lib, def), language.card_rules(lib, def))
        }
        Subject::Faction(id) => {
            let rules = lib[id].abilities.iter().map(|it| language.ability(lib, it)).collect();
            with_rules(language.faction(&lib[id]).printed_name(&lib[id].id), Vec::new(), rules)
        }
        Subject::ReserveBack(_) => back(say!(language, "back-reserve")),
        Subject::DeckBack(_, DeckId::BATTLE) => back(say!(language, "back-battle")),
        Subject::DeckBack(_, deck) => back(language.word(&lib[deck])),
    }
}
