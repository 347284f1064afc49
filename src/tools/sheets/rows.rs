//! From sheets of cells to checked rows, each with its faction and its id.

use std::collections::{BTreeMap, BTreeSet};

use super::cell::{self, Cell};
use super::column::{Column, Type, bare};
use super::header::Header;
use super::piece::{Item, Piece, PieceId, Value};
use super::sheet::{self, Cells, Sheet};
use crate::base::{Diagnostic, text};
use crate::content::keys::Kind;
use crate::content::{Library, MAX_NUMBER};
use crate::project::Project;

/// Past this many bad cells, the file is the wrong one, and a longer list would not help.
const MAX_FAULTS: usize = 1_000;

/// The values that a row gives, and where it is.
pub(super) struct Row {
    pub piece: Piece,
    pub place: String,
}

/// What a file says of one faction.
#[derive(Default)]
pub(super) struct Listed {
    /// The faction as its file has it.
    pub before: BTreeMap<PieceId, Piece>,
    /// In the order of the file.
    pub rows: Vec<Row>,
    /// Indexes into `rows`.
    pub index: BTreeMap<PieceId, usize>,
    /// Whether the file is about its Units, and about its cards.
    pub covers_units: bool,
    pub covers_cards: bool,
}

pub(super) struct RowReader<'a> {
    pub project: &'a Project,
    pub library: &'a Library,
    /// The file, as it was named, and its name without the extension.
    pub file: String,
    pub stem: String,
    /// From `--faction`.
    pub faction: Option<&'a str>,
    pub factions: BTreeMap<String, Listed>,
    pub faults: Vec<Diagnostic>,
    pub notes: Vec<String>,
}

/// One row under its header.
#[derive(Clone, Copy)]
struct Line<'a> {
    sheet: &'a Sheet,
    header: &'a Header,
    row: u32,
    cells: &'a Cells,
}

impl<'a> Line<'a> {
    fn cell(self, column: Column) -> &'a Cell {
        let at = self.header.columns.get(&column);
        at.and_then(|at| self.cells.get(at)).unwrap_or(&Cell::Empty)
    }
}

impl RowReader<'_> {
    pub fn read(&mut self, sheets: &[Sheet]) {
        let rules = &self.library.rules;
        let mut ignored = BTreeSet::new();
        let mut any_header = false;
        for sheet in sheets {
            let mut header: Option<Header> = None;
            for (&row, cells) in sheet.rows.iter().filter(|_| !sheet.hidden) {
                let new = match &header {
                    Some(header) => header.next(cells, rules),
                    None => Header::first(cells, rules),
                };
                match (new, &header) {
                    _ if self.faults.len() >= MAX_FAULTS => {
                        let most = text::thousands(MAX_FAULTS as i64);
                        let message =
                            format!("{} was read no further than {most} faults", self.file);
                        return self.faults.push(Diagnostic::error(message));
                    }
                    (Some(new), _) => {
                        self.check_header(Line { sheet, header: &new, row, cells }, &mut ignored);
                        header = Some(new);
                    }
                    (None, Some(header)) => self.line(Line { sheet, header, row, cells }),
                    (None, None) => {}
                }
            }
            any_header |= header.is_some();
            if let (Some(name), None, false) = (&sheet.name, header, sheet.rows.is_empty()) {
                let why = if sheet.hidden { "is hidden" } else { "has no header row" };
                self.notes.push(format!("ignored the sheet `{name}`, which {why}"));
            }
        }
        if !any_header {
            let hint = "a header has `id` or `name`, and another column such as `defence`, \
                        with commas, semicolons or tabs between them";
            let fault = Diagnostic::error(format!("{} has no header row", self.file));
            self.faults.push(fault.hint(hint.to_owned()));
        }
    }

    fn check_header(&mut self, line: Line, ignored: &mut BTreeSet<String>) {
        let rules = &self.library.rules;
        for &(column, at) in &line.header.repeats {
            let (first, second) =
                (sheet::letters(line.header.columns[&column]), sheet::letters(at));
            let message =
                format!("columns {first} and {second} are both `{}`", column.header(rules));
            self.fault(line, None, format!("{message}; rename or delete one"));
        }
        let missing = Column::all(rules).into_iter().filter(|&column| !line.header.has(column));
        let missing: Vec<_> = missing.map(|column| column.header(rules)).collect();
        for other in line.header.others.iter().filter(|other| ignored.insert(text::fold(other))) {
            let near = text::nearest(other, &missing).filter(|near| near.len() > 4);
            let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
            self.notes.push(format!("ignored the column `{other}`{hint}"));
        }
    }

    fn place(&self, line: Line) -> String {
        let sheet = line.sheet.name.as_ref().map(|name| format!(", sheet `{name}`"));
        format!("{}{}, row {}", self.file, sheet.unwrap_or_default(), line.row)
    }

    fn fault(&mut self, line: Line, column: Option<Column>, message: String) {
        let column = column.and_then(|column| {
            let letters = sheet::letters(*line.header.columns.get(&column)?);
            Some(format!(", column {letters} ({})", column.header(&self.library.rules)))
        });
        let message = format!("{}{}: {message}", self.place(line), column.unwrap_or_default());
        let shown: String = text::one_line(&message).chars().take(600).collect();
        self.faults.push(Diagnostic::error(shown));
    }

    fn checked<T>(&mut self, line: Line, column: Column, read: Result<T, String>) -> Option<T> {
        read.map_err(|why| self.fault(line, Some(column), why)).ok()
    }

    fn line(&mut self, line: Line) {
        let mut columns = line.header.columns.keys();
        if columns.all(|&column| line.cell(column).is_blank() || column < Column::Id) {
            if line.header.columns.keys().any(|&column| !line.cell(column).is_blank()) {
                self.notes.push(format!("ignored {}, which has no id or name", self.place(line)));
            }
            return;
        }
        let faction = self.faction_of(line);
        let Some(faction) = self.checked(line, Column::Faction, faction) else { return };
        let mut listed = self.factions.remove(&faction).unwrap_or_else(|| {
            if self.library.broken.iter().any(|(broken, _)| *broken == faction) {
                self.faults.extend(self.library.faction(&faction).err().unwrap_or_default().0);
            }
            if let Some(advice) = self.advice_on_new(line, &faction) {
                self.notes.push(format!("`{faction}` is a new faction{advice}"));
            }
            Listed {
                before: Piece::by_id(self.project, self.library, &faction),
                ..Listed::default()
            }
        });
        if let Some(piece) = self.piece(line, &faction, &listed) {
            let has = |columns: [Column; 2]| columns.into_iter().any(|c| line.header.has(c));
            listed.covers_units |= piece.of != Type::Card || has([Column::Line, Column::Defence]);
            listed.covers_cards |=
                piece.of == Type::Card || has([Column::Initiative, Column::Actions]);
            if let Some(first) = listed.index.insert(piece.key(), listed.rows.len()) {
                let first = &listed.rows[first].place;
                self.fault(line, Some(Column::Id), format!("`{}` is also in {first}", piece.id));
            }
            listed.rows.push(Row { piece, place: self.place(line) });
        }
        self.factions.insert(faction, listed);
    }

    /// What to do if a new faction was not meant, to follow a message. `None` if it is not new.
    fn advice_on_new(&self, line: Line, faction: &str) -> Option<String> {
        let ids = || self.library.faction_ids();
        let is_named = self.faction.is_some() || !line.cell(Column::Faction).is_blank();
        Some(match text::nearest(faction, ids()) {
            _ if ids().any(|id| id == faction) => return None,
            Some(near) => format!("; did you mean the faction `{near}`?"),
            None if is_named || ids().next().is_none() => String::new(),
            None => "; if another faction is meant, give --faction".to_owned(),
        })
    }

    /// The faction that has `word` for its id or its name, or would but for accents and spaces.
    fn known_faction(&self, word: &str) -> Option<String> {
        let exact = self.library.faction_ids().find(|id| *id == text::fold(word));
        let word = bare(word);
        let mut alike = self.library.factions.iter().filter(|faction| {
            !word.is_empty() && (bare(&faction.id) == word || bare(&faction.face.name) == word)
        });
        let only = || alike.next().filter(|_| alike.next().is_none()).map(|faction| &*faction.id);
        exact.or_else(only).map(str::to_owned)
    }

    fn faction_of(&self, line: Line) -> Result<String, String> {
        let written = line.cell(Column::Faction).word()?;
        let sheet = line.sheet.name.as_deref().filter(|name| !is_generic(name));
        let own_file = || Some(&*self.stem).filter(|stem| self.known_faction(stem).is_some());
        let word = match (written.as_str(), self.faction) {
            ("", Some(given)) => given,
            ("", None) if line.header.has(Column::Faction) => {
                let known = sheet.filter(|name| self.known_faction(name).is_some());
                known.ok_or("the faction is missing; fill it in on every row, or give --faction")?
            }
            ("", None) => match sheet {
                Some(name) if self.known_faction(name).is_some() => name,
                _ => own_file().filter(|_| !has_whole_units(line)).or(sheet).unwrap_or(&self.stem),
            },
            (written, _) => cell::unguard(written),
        };
        let id = self.known_faction(word).unwrap_or_else(|| slug(word));
        if text::is_id(&id) && !word.contains(['/', '\\']) {
            Ok(id)
        } else {
            Err(format!("`{word}` cannot be the id of a faction; {}", text::ID_RULE))
        }
    }

    fn piece(&mut self, line: Line, faction: &str, listed: &Listed) -> Option<Piece> {
        let said = line.cell(Column::Type).word().and_then(|word| match Type::named(&word) {
            None if !word.is_empty() => {
                Err(text::unknown("type", &word, Type::ALL.map(Type::word)))
            }
            said => Ok(said),
        });
        let said = self.checked(line, Column::Type, said);
        let likely = said.flatten().or_else(|| likely_type(line));
        let id = self.checked(line, Column::Id, id_of(line, likely, listed));
        if line.cell(Column::Id).is_blank() && id.is_none() {
            return None;
        }
        let old = |is_card| listed.before.get(&PieceId { is_card, id: id.clone()? });
        let old = match likely {
            Some(likely) => old(likely == Type::Card),
            None if old(false).is_some() && old(true).is_some() => {
                let message = "a Unit and a card have this id; add a `type` column".to_owned();
                return self.checked(line, Column::Id, Err(message));
            }
            None => old(false).or(old(true)),
        };
        let of = said.flatten().or(old.map(|old| old.of)).or(likely).unwrap_or(Type::Unit);

        let mut values = BTreeMap::new();
        let mut left_to_right: Vec<_> = line.header.columns.keys().copied().collect();
        left_to_right.sort_by_key(|column| line.header.columns[column]);
        for column in left_to_right.into_iter().filter(|column| !column.identifies()) {
            let value = self.value(line.cell(column), column, of, id.as_deref().unwrap_or(""));
            values.extend(self.checked(line, column, value).flatten().map(|value| (column, value)));
        }
        let (id, _) = id.zip(said)?;
        let is_broken = self.library.broken.iter().any(|(broken, _)| broken == faction);
        if old.is_none() && !is_broken {
            self.check_new(line, faction, of, &id, listed);
        }
        Some(Piece { of, id, values })
    }

    fn check_new(&mut self, line: Line, faction: &str, of: Type, id: &str, listed: &Listed) {
        let rules = &self.library.rules;
        let missing = of.required().iter().filter(|&&column| line.cell(column).is_blank());
        let Some(&first) = missing.clone().next() else { return };
        let keys = text::and_list(missing.map(|column| format!("`{}`", column.key(rules))));
        let hint = if listed.before.is_empty() {
            self.advice_on_new(line, faction)
        } else {
            let ids = listed.before.keys().take(1000).map(|key| &key.id);
            text::nearest(id, ids).map(|near| format!("; did you mean `{near}`?"))
        };
        let message = format!("`{id}` is new to `{faction}`, so it needs {keys}");
        let column = if line.header.has(first) { first } else { Column::Id };
        self.fault(line, Some(column), message + hint.as_deref().unwrap_or(""));
    }

    /// `None` leaves the value as it is.
    fn value(
        &self,
        cell: &Cell,
        column: Column,
        of: Type,
        id: &str,
    ) -> Result<Option<Value>, String> {
        let rules = &self.library.rules;
        let number = |least, most| match cell.number()? {
            n if (least..=most).contains(&n) => Ok(Value::Number(n)),
            _ => {
                Err(format!("`{}` is not from {least} to {}", cell.text()?, text::thousands(most)))
            }
        };
        let value = match column.kind(of, rules) {
            None if cell.is_blank() || cell.number() == Ok(0) => return Ok(None),
            None => return Err(format!("a {} has no `{}`", of.word(), column.header(rules))),
            Some(Kind::Text) if *cell != Cell::Empty => {
                let written = cell.text()?;
                Value::Text(match (column, cell::unguard(&written)) {
                    (Column::Text, flavour) => text::printable(flavour).into(),
                    (Column::Art, path) => text::one_line(path).replace('\\', "/"),
                    (_, name) => text::one_line(name).into(),
                })
            }
            Some(_) if cell.is_blank() => {
                return Ok(Value::default(column, id).filter(|_| column != Column::Count));
            }
            Some(_) if column == Column::Line => number(1, rules.lines.into())?,
            Some(Kind::Number(least, most)) => number(least, most)?,
            Some(Kind::Icons) => number(0, MAX_NUMBER)?,
            Some(_) => {
                let items = cell
                    .list()?
                    .into_iter()
                    .map(|item| Item::parse(&item, column, of, self.library));
                let mut items: Vec<Item> = items.collect::<Result<_, _>>()?;
                if column == Column::Tags {
                    // A faction holds each tag once, so a repeat would differ at every import.
                    let mut seen = BTreeSet::new();
                    items.retain(|tag| seen.insert(text::fold(&tag.written)));
                }
                Value::List(items)
            }
        };
        Ok(Some(value))
    }
}

/// Whether the sheet has the columns that a new faction needs.
fn has_whole_units(line: Line) -> bool {
    Type::Unit.required().iter().all(|&column| line.header.has(column))
}

/// The type that a row's cells, or else its sheet's name, suggest.
fn likely_type(line: Line) -> Option<Type> {
    let filled = |columns: [Column; 2]| columns.into_iter().any(|c| !line.cell(c).is_blank());
    let by_sheet = line.sheet.name.as_deref().and_then(Type::named);
    if filled([Column::Line, Column::Defence]) {
        Some(by_sheet.filter(|of| *of == Type::General).unwrap_or(Type::Unit))
    } else if filled([Column::Initiative, Column::Actions]) {
        Some(Type::Card)
    } else {
        by_sheet.filter(|of| *of != Type::Card)
    }
}

/// The row's own id, else that of the card with its name, else its name as a word.
fn id_of(line: Line, likely: Option<Type>, listed: &Listed) -> Result<String, String> {
    let written = line.cell(Column::Id).word()?;
    let written = cell::unguard(&written);
    if text::is_id(written) {
        return Ok(text::fold(written));
    } else if !written.is_empty() {
        return Err(format!("`{written}` cannot be an id; {}", text::ID_RULE));
    }
    let name = line.cell(Column::Name).text()?;
    let id =
        Some(slug(&name)).filter(|id| !id.is_empty()).ok_or("the row has no id and no name")?;
    let folded = text::fold(&name);
    let namesakes = listed.before.values().filter(|piece| {
        likely.is_none_or(|of| (of == Type::Card) == (piece.of == Type::Card))
            && matches!(&piece.values[&Column::Name], Value::Text(name) if text::fold(name) == folded)
    });
    match namesakes.map(|piece| piece.id.as_str()).collect::<Vec<_>>()[..] {
        [] => Ok(id),
        [one] => Ok(one.to_owned()),
        ref many => Err(format!("{} are all named `{name}`; give an `id`", text::and_list(many))),
    }
}

/// A name as an id: `Wolf Rider!` is `wolf_rider`.
fn slug(name: &str) -> String {
    let folded = text::fold(name).replace('’', "'");
    let words = folded.split(|c: char| !text::is_id(c.encode_utf8(&mut [0; 4])));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

/// Whether a sheet's name is one that says nothing of its faction.
fn is_generic(name: &str) -> bool {
    const GIVEN: &[&str] = &[
        "", "sheet", "feuil", "feuille", "tabelle", "hoja", "foglio", "blad", "planilha", "table",
        "data", "factions",
    ];
    Type::named(name).is_some() || GIVEN.contains(&bare(name).trim_end_matches(char::is_numeric))
}
