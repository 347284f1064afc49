//! From sheets of cells to checked rows, each with its faction and its id.

use std::collections::{BTreeMap, BTreeSet};

use super::column::{Column, Type};
use super::faction::FactionFinder;
use super::header::{self, Header};
use super::line::Line;
use super::piece::{Piece, PieceId, Value};
use super::sheet::{self, Sheet};
use super::unclear::Unclear;
use crate::base::{Diagnostic, text};
use crate::content::Library;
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
    /// Whether the file is about its Units, its Battle cards, and its other decks.
    pub covers_units: bool,
    pub covers_cards: bool,
    pub covers_decks: bool,
}

pub(super) struct RowReader<'a> {
    pub project: &'a Project,
    pub library: &'a Library,
    /// The file, as it was named.
    pub file: String,
    pub finder: FactionFinder<'a>,
    pub factions: BTreeMap<String, Listed>,
    pub faults: Vec<Diagnostic>,
    pub notes: Vec<String>,
}

impl RowReader<'_> {
    pub fn read(&mut self, sheets: &[Sheet]) {
        let mut ignored = BTreeSet::new();
        let mut unread = Vec::new();
        for sheet in sheets {
            if self.faults.len() >= MAX_FAULTS {
                return;
            } else if sheet.hidden {
                unread.push((sheet, "it is hidden".to_owned()));
            } else if !self.sheet(sheet, &mut ignored) {
                unread.push((sheet, header::why_none(sheet, &self.library.rules)));
            }
        }
        let is_all = unread.len() == sheets.len();
        unread.retain(|(sheet, _)| !sheet.rows.is_empty());
        if is_all && unread.is_empty() {
            self.faults.push(Diagnostic::error(format!("{} is empty", self.file)));
        }
        for (sheet, why) in unread {
            if is_all {
                let hint = "a header has `id` or `name`, and another column such as `defence`, \
                            with commas, semicolons or tabs between them";
                let message = format!("cannot import {}: {why}", self.sheet_place(sheet));
                self.faults.push(Diagnostic::error(text::one_line(&message)).hint(hint.to_owned()));
            } else if let Some(name) = &sheet.name {
                self.notes.push(format!("ignored the sheet `{name}`: {why}"));
            }
        }
    }

    /// Whether it has a header.
    fn sheet(&mut self, sheet: &Sheet, ignored: &mut BTreeSet<String>) -> bool {
        let rules = &self.library.rules;
        let mut header: Option<Header> = None;
        let mut unclear = Unclear::default();
        let mut last_of_values = None;
        for (&row, cells) in &sheet.rows {
            if self.faults.len() >= MAX_FAULTS {
                let most = text::thousands(MAX_FAULTS as i64);
                let message = format!("{} was read no further than {most} faults", self.file);
                self.faults.push(Diagnostic::error(message));
                return true;
            }
            let new = match &header {
                Some(header) => header.next(cells, rules),
                None => Header::first(cells, rules),
            };
            match (new, &header) {
                (Some(new), old) => {
                    let differs = old.as_ref().is_some_and(|old| old.columns != new.columns);
                    if differs && last_of_values == Some(row - 1) {
                        unclear.headers.push(row);
                    }
                    self.check_header(Line { sheet, header: &new, row, cells }, ignored);
                    header = Some(new);
                }
                (None, Some(header)) => {
                    self.line(Line { sheet, header, row, cells }, &mut unclear);
                    last_of_values = Some(row);
                }
                (None, None) if cells.len() > 1 => unclear.above.push(row),
                (None, None) => {}
            }
        }
        if header.is_some() {
            let place = self.sheet_place(sheet);
            self.notes.extend(unclear.notes().map(|note| format!("{place}, {note}")));
        }
        header.is_some()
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
        for other in line.header.others.iter().filter(|other| ignored.insert(text::fold(other))) {
            let near = line.header.misspelt(other, rules);
            let hint = near.map(|near| format!("; did you mean `{near}`?")).unwrap_or_default();
            self.notes.push(format!("ignored the column `{other}`{hint}"));
        }
    }

    fn sheet_place(&self, sheet: &Sheet) -> String {
        let name = sheet.name.as_ref().map(|name| format!(", sheet `{name}`"));
        format!("{}{}", self.file, name.unwrap_or_default())
    }

    fn place(&self, line: Line) -> String {
        format!("{}, row {}", self.sheet_place(line.sheet), line.row)
    }

    fn fault(&mut self, line: Line, column: Option<Column>, message: String) {
        let column = column.and_then(|column| {
            let letters = sheet::letters(*line.header.columns.get(&column)?);
            let merge = line.merge(column).map(|merge| format!(", merged as {merge}"));
            let header = column.header(&self.library.rules);
            Some(format!(", column {letters} ({header}){}", merge.unwrap_or_default()))
        });
        let message = format!("{}{}: {message}", self.place(line), column.unwrap_or_default());
        let shown: String = text::one_line(&message).chars().take(600).collect();
        self.faults.push(Diagnostic::error(shown));
    }

    fn checked<T>(&mut self, line: Line, column: Column, read: Result<T, String>) -> Option<T> {
        read.map_err(|why| self.fault(line, Some(column), why)).ok()
    }

    fn line(&mut self, line: Line, unclear: &mut Unclear) {
        if line.is_heading() {
            return unclear.headings.push(line.row);
        } else if line.is_total(self.library) {
            return unclear.totals.push(line.row);
        } else if let Some(column) = line.covered().next() {
            let message = "one value cannot fill several columns; unmerge the cells";
            return self.fault(line, Some(column), message.to_owned());
        }
        let mut columns = line.header.columns.keys();
        if columns.all(|&column| line.cell(column).is_blank() || column < Column::Id) {
            if line.header.columns.keys().any(|&column| !line.cell(column).is_blank()) {
                self.notes.push(format!("ignored {}, which has no id or name", self.place(line)));
            }
            return;
        }
        unclear.look_at(line);
        let finder = self.finder;
        let found = self.checked(line, Column::Faction, finder.find(line));
        let Some((faction, is_guess)) = found else { return };
        if is_guess {
            unclear.factions.insert(faction.clone());
        }
        let mut listed = self.factions.remove(&faction).unwrap_or_else(|| {
            if self.library.broken.iter().any(|(broken, _)| *broken == faction) {
                self.faults.extend(self.library.faction(&faction).err().unwrap_or_default().0);
            }
            if let Some(advice) = self.finder.advice_on_new(line, &faction) {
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
            let is_other = other_deck(&piece, listed.before.get(&piece.key())).is_some();
            listed.covers_cards |=
                piece.of == Type::Card && !is_other || has([Column::Initiative, Column::Actions]);
            listed.covers_decks |= is_other || line.header.has(Column::Deck);
            if let Some(first) = listed.index.insert(piece.key(), listed.rows.len()) {
                let first = &listed.rows[first].place;
                self.fault(line, Some(Column::Id), format!("`{}` is also in {first}", piece.id));
            }
            listed.rows.push(Row { piece, place: self.place(line) });
        }
        self.factions.insert(faction, listed);
    }

    fn piece(&mut self, line: Line, faction: &str, listed: &Listed) -> Option<Piece> {
        let said = line.cell(Column::Type).word().and_then(|word| match Type::named(&word) {
            None if !word.is_empty() => {
                Err(text::unknown("type", &word, Type::ALL.map(Type::word)))
            }
            said => Ok(said),
        });
        let said = self.checked(line, Column::Type, said);
        let likely = said.flatten().or_else(|| line.likely_type());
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
            let value = line.value(column, of, id.as_deref().unwrap_or(""), self.library);
            values.extend(self.checked(line, column, value).flatten().map(|value| (column, value)));
        }
        let (id, _) = id.zip(said)?;
        let is_broken = self.library.broken.iter().any(|(broken, _)| broken == faction);
        let mut piece = Piece { of, id, values };
        if let Some(deck) = other_deck(&piece, old).map(str::to_owned) {
            self.drop_battle_values(line, &mut piece, &deck);
        } else if old.is_none() && !is_broken {
            self.check_new(line, faction, of, &piece.id, listed);
        } else if old.is_some_and(|old| old.other_deck().is_some())
            && line.cell(Column::Initiative).is_blank()
        {
            let message = format!("`{}` becomes a Battle card, so it needs `initiative`", piece.id);
            self.fault(line, Some(Column::Deck), message);
        }
        Some(piece)
    }

    /// A card of another deck has no initiative and no actions. It may say 0, as scripts read it.
    fn drop_battle_values(&mut self, line: Line, piece: &mut Piece, deck: &str) {
        for (column, none) in
            [(Column::Initiative, Value::Number(0)), (Column::Actions, Value::List(Vec::new()))]
        {
            if piece.values.remove(&column).is_some_and(|value| value != none) {
                let (id, key) = (&piece.id, column.key(&self.library.rules));
                let message = format!("`{id}` is a card of `{deck}`, so it can have no `{key}`");
                self.fault(line, Some(column), message);
            }
        }
    }

    fn check_new(&mut self, line: Line, faction: &str, of: Type, id: &str, listed: &Listed) {
        let rules = &self.library.rules;
        let missing = of.required().iter().filter(|&&column| line.cell(column).is_blank());
        let Some(&first) = missing.clone().next() else { return };
        let keys = text::and_list(missing.map(|column| format!("`{}`", column.key(rules))));
        let hint = if listed.before.is_empty() {
            self.finder.advice_on_new(line, faction)
        } else {
            let ids = listed.before.keys().take(1000).map(|key| &key.id);
            text::nearest(id, ids).map(|near| format!("; did you mean `{near}`?"))
        };
        let message = format!("`{id}` is new to `{faction}`, so it needs {keys}");
        let column = if line.header.has(first) { first } else { Column::Id };
        self.fault(line, Some(column), message + hint.as_deref().unwrap_or(""));
    }
}

/// The deck that a row's card will be in, unless that is the Battle deck.
fn other_deck<'a>(row: &'a Piece, old: Option<&'a Piece>) -> Option<&'a str> {
    if row.values.contains_key(&Column::Deck) { row.other_deck() } else { old?.other_deck() }
}

/// The row's own id, else that of the card with its name, else its name as a word.
fn id_of(line: Line, likely: Option<Type>, listed: &Listed) -> Result<String, String> {
    let written = line.cell(Column::Id).word()?;
    if text::is_id(&written) {
        return Ok(text::fold(&written));
    } else if !written.is_empty() {
        return Err(format!("`{written}` cannot be an id; {}", text::ID_RULE));
    }
    let name = line.cell(Column::Name).text()?;
    let id = Some(text::slug(&name))
        .filter(|id| !id.is_empty())
        .ok_or("the row has no id and no name")?;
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
