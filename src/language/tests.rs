use std::collections::BTreeSet;

use super::catalogue::{BUILT_IN, ENGLISH, entries, variables};
use super::{Code, Files, Language, Messages, phrases, say};
use crate::base::Source;

fn french() -> Language {
    Language::new(Code::parse("fr_FR.UTF-8").unwrap(), Files::default())
}

#[test]
fn each_built_in_language_has_every_message_once_and_uses_every_value() {
    let ids = |file| entries(file, false).into_iter().map(|(id, _)| id).collect::<Vec<_>>();
    assert_eq!(ids(ENGLISH).len(), BTreeSet::from_iter(ids(ENGLISH)).len());
    for (code, file) in BUILT_IN {
        assert_eq!(Messages::parse(Source::new(code, file)).err(), None);
        assert_eq!(ids(file), ids(ENGLISH), "{code}");
        for ((id, ours), (_, english)) in
            entries(file, false).into_iter().zip(entries(ENGLISH, false))
        {
            let names = |message| -> BTreeSet<&str> {
                let all = variables(message).map(|(_, name)| name);
                all.filter(|name| !["gender", "how", "id"].contains(name)).collect()
            };
            assert_eq!(names(&file[ours]), names(&ENGLISH[english]), "`{id}` in {code}");
        }
    }
}

#[test]
fn french_has_its_plurals_genders_and_spaces() {
    let french = french();
    let tokens = [0, 1, 2].map(|n| say!(french, "tokens", n = n));
    assert_eq!(tokens, ["0 jeton", "1 jeton", "2 jetons"]);
    assert_eq!(say!(Language::english(), "tokens", n = 0), "0 tokens");
    assert_eq!(say!(french, "is-saved", unit = "Liche", gender = "feminine"), "Liche est sauvée");
    assert_eq!(say!(french, "kharnage-name"), "Kharnage\u{a0}!");
    // A value is not set again: it may be the name of a file.
    assert_eq!(say!(french, "to-resume", command = "a 'b' ?"), "Pour la reprendre\u{a0}: a 'b' ?");
}

#[test]
fn every_message_of_the_template_works_once_it_is_uncommented() {
    let code = Code::parse("de").unwrap();
    let (file, added) = Messages::refreshed(None, &code);
    assert_eq!(added, entries(ENGLISH, false).len());
    assert_eq!(Messages::refreshed(Some(&file), &code), (file.clone(), 0));
    let shown: Vec<&str> = file.lines().map(|it| it.strip_prefix("# ").unwrap_or(it)).collect();
    let messages = Messages::parse(Source::new("de.ftl", shown.join("\n"))).ok().unwrap();
    assert_eq!(messages.warnings(&code), []);
}

#[test]
fn what_a_script_says_is_found_in_its_code() {
    let code = r#"
        // me.confirm("In a comment?")
        let asked = "Kept for later?";
        me.choose(`Pay ${price} to ${foe.id}?`, ["fight", "flee"]);
        me.confirm("Give " + me.counter("gold") + " gold");
        me.may_choose("Throw", me.allies.having("runt"));
        log(`${n}`);
    "#;
    let found = BTreeSet::from_iter(phrases::in_code(code));
    let wanted = [
        "Kept for later?",
        "Pay {price} to {foe.id}?",
        "fight",
        "flee",
        "Give {me.counter} gold",
        "Throw",
    ];
    assert_eq!(found, wanted.map(str::to_owned).into());
    let filled = phrases::matching(wanted[1], "Pay 3 to p2?");
    assert_eq!(filled, Some(vec![("price", "3"), ("foe.id", "p2")]));
    assert_eq!(phrases::matching(wanted[1], "Pay 3?"), None);
}
