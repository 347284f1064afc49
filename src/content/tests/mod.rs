//! Loading, from the text of files.

mod faults;
mod merging;
mod phrases;

use std::sync::Arc;

use super::keys::{self, Key, Kind};
use super::*;
use crate::base::{Diagnostic, Diagnostics, Place, Source, text};

/// A script whose hooks have no bodies, as nothing here runs one.
fn script(id: &str, params: &[(&str, Arg)], hooks: &[(Hook, Form)]) -> Script {
    let source = Source::new(format!("scripts/{id}.rhai"), "");
    let place = Place::new(&source, 0..0);
    let param = |(name, default): &(&str, Arg)| Param {
        name: (*name).to_owned(),
        default: default.clone(),
        place: place.clone(),
    };
    let function = |&(hook, form)| HookFn { hook, form, arity: 1, place: place.clone() };
    Script {
        id: id.to_owned(),
        key: id.to_owned(),
        source,
        text: "+{amount} against {kind}, {not this}.".to_owned(),
        params: params.iter().map(param).collect(),
        functions: hooks.iter().map(function).collect(),
        hooks: hooks.iter().map(|&(hook, _)| hook).collect(),
        active_in: None,
        asks: false,
        title: None,
        runs_replacements: false,
        helpers: Vec::new(),
        faults: Vec::new(),
    }
}

fn scripts() -> Arc<Scripts> {
    let amount = ("amount", Arg::Int(1));
    let ward = [("kind", Arg::Text("shoot".into())), amount.clone(), ("all", Arg::Bool(false))];
    let fault = Diagnostic::error("broken.rhai does not parse");
    let list = vec![
        Script { faults: vec![fault], ..script("broken", &[], &[]) },
        script("fog", &[], &[(Hook::Defence, Form::Any)]),
        Script {
            active_in: Some(vec![Zone::Hill]),
            ..script("haunt", &[], &[(Hook::Points, Form::Own)])
        },
        script("marker", &[], &[]),
        script("shield", std::slice::from_ref(&amount), &[(Hook::Defence, Form::Own)]),
        script("smite", &[amount], &[(Hook::Action, Form::Own)]),
        script("ward", &ward, &[(Hook::Defence, Form::Own)]),
    ];
    Arc::new(Scripts { list: list.into_iter().map(Arc::new).collect(), ..Scripts::default() })
}

const RED: &str = r#"name = "Red"
[units.spear]
count = 4
line = 1
defense = 2
icons = { assault = 1, magic = 1 }
tags = ["infantry", "tall"]
[generals.king]
line = 1
defence = 4
[cards.muster]
initiative = 0
[cards.raid]
initiative = 11
actions = ["reinforce 1", "assault"]
"#;

/// The library with `red` and those factions, or the faults that stop every game.
fn load(
    settings: &str,
    factions: &[(&str, &str)],
    overrides: &[&str],
) -> Result<Library, Diagnostics> {
    let faction = |&(id, text): &(&str, &str)| {
        (id.to_owned(), Document::parse(&Source::new(format!("{id}.toml"), text), keys::FACTION))
    };
    let documents = Documents::new(
        Document::parse(&Source::new("kharnage.toml", settings), keys::PROJECT),
        Default::default(),
        [("red", RED)].iter().chain(factions).map(faction).collect(),
        &[],
    );
    let overrides: Vec<String> = overrides.iter().map(|each| each.to_string()).collect();
    let (library, fatal) = documents.load(&scripts(), &overrides, None);
    if fatal.0.is_empty() { Ok(library) } else { Err(fatal) }
}

fn unit<'a>(library: &'a Library, faction: &str, id: &str) -> &'a UnitDef {
    &library[library.unit(library.faction(faction).unwrap(), id).unwrap()]
}

/// Each fault as `line: underlined text: message; hint`.
fn lines(faults: Diagnostics) -> Vec<String> {
    let line = |fault: Diagnostic| {
        let place = fault.place.as_ref();
        let place =
            place.map(|at| format!("{}: {}: ", at.line(), &at.source.text[at.span.clone()]));
        format!("{}{}", place.unwrap_or_default(), Diagnostics::from(fault).brief())
    };
    faults.0.into_iter().map(line).collect()
}

#[test]
fn the_reference_page_has_every_key_as_the_loader_describes_it() {
    let page = include_str!("../../../docs/factions.md").replace("\r\n", "\n");
    let row = |key: &Key| {
        let range = |least, most| format!("{least} to {}", text::thousands(most));
        let value = match key.kind {
            Kind::Number(least, most) if least == most => least.to_string(),
            Kind::Number(least, most) => range(least, most),
            Kind::Numbers(least, most) => format!("list of {}", range(least, most)),
            Kind::Bool => "`true` or `false`".to_owned(),
            Kind::Text => "text".to_owned(),
            Kind::Texts => "list of texts".to_owned(),
            Kind::OneOf(words) => format!("`\"{}\"`", words.join("\"` or `\"")),
            Kind::Icons | Kind::Counters | Kind::Table(_) => "table".to_owned(),
            Kind::Tables(_) => "tables".to_owned(),
        };
        let alias = key.alias.map(|alias| format!(" or `{alias}`")).unwrap_or_default();
        format!("| `{}`{alias} | {value} | {} |\n", key.name, key.about)
    };
    for keys in [
        keys::FACTION,
        keys::UNIT,
        keys::CARD,
        keys::PROJECT,
        keys::RULES,
        keys::ATTACK,
        keys::PRINT,
    ] {
        let rows: String = keys.iter().map(row).collect();
        let table = format!("| Key | Value | Meaning |\n|---|---|---|\n{rows}\n");
        assert!(page.contains(&table), "docs/factions.md lacks this table:\n{table}");
    }
}

#[test]
fn text_is_decoded_however_it_was_saved_and_encoded_the_same_way() {
    let clean = "name = \"Épée €\"\n# end\n";
    let crlf = clean.replace('\n', "\r\n");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let saved: [Vec<u8>; 7] = [
        clean.into(),
        format!("\u{feff}{crlf}").into(),
        b"name = \"\xc9p\xe9e \x80\"\r\n# end\r\n".into(),
        utf16(&crlf, u16::to_le_bytes),
        utf16(clean, u16::to_be_bytes),
        utf16(&format!("\u{feff}{crlf}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
    ];
    for bytes in saved {
        assert_eq!(text::decode(&bytes).unwrap(), clean);
        assert_eq!(text::encode_like(&bytes, clean), bytes);
    }
    assert_eq!(text::decode("name = \"E\u{301}pe\u{301}e €\"\r# end\r".as_bytes()).unwrap(), clean);
    assert_eq!(text::encode_like(b"caf\xe9\n", "城\n"), "城\n".as_bytes());
    assert!(
        text::decode(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").unwrap_err().contains("not a text file")
    );
}
