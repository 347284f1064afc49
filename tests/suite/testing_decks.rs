//! Coverage and mutation of other decks, alternatives, powers and the neutral side.

use crate::lab::{json, run};
use crate::support::Folder;

#[test]
fn coverage_follows_other_decks_alternatives_powers_and_the_neutral_side() {
    let folder = Folder::mechanics();
    let scenario = "new wardens reavers --set neutral=lair\nset p1.traps.deck net pit\n\
        do p1 lay_trap\nset p1.face_up parry\nset p1.hand rest\nset p2.hand skirmish\n\
        play rest skirmish\nchoose shoot";
    folder.write("scenarios/a.scenario", scenario);
    let report = run(&folder, "test --update --coverage").exits(0).stdout;
    for missed in [
        "wardens.pit never leaves its pile",
        "reavers.skirmish `assault 1` is never chosen",
        "guild.duellist is never in an army",
        "barrage.power never runs",
        "alternatives 1 of 5",
    ] {
        assert!(report.contains(missed), "no `{missed}` in:\n{report}");
    }
    for covered in ["wardens.net ", "wardens.parry ", "`shoot`", "lair.", "barrage.can_use"] {
        assert!(!report.contains(covered), "`{covered}` is in:\n{report}");
    }
}

#[test]
fn mutation_drops_powers_and_conditions_and_raises_printed_counters() {
    let folder = Folder::empty();
    let cards = "[cards.start]\ninitiative = 0\n[cards.rest]\ninitiative = 1\n\
        [cards.gem]\ndeck = 'loot'\nabilities = ['sell']\ncounters = { worth = 2, weight = 1 }";
    folder.write("kharnage.toml", "").write("factions/a.toml", cards);
    folder.write("factions/b.toml", "extends = 'a'").write(
        "scripts/sell.rhai",
        "fn can_use(me) { me.hand.len() > 0 }\nfn power(me) { me.add_tokens(holder.counter(\"worth\")); }",
    );
    folder
        .write("scenarios/a.scenario", "new b b\nset p1.face_up gem\ndo p1 use\nuse sell\nshow p2");
    run(&folder, "test --update").exits(0);
    let report = &json(&folder, "test --mutate")["mutation"];
    let missed =
        report["missed"].as_array().unwrap().iter().map(|it| it["change"].as_str().unwrap());
    let wanted = ["the counter `weight` of `gem` raised by 1", "the hook `can_use` dropped"];
    assert_eq!(missed.collect::<Vec<_>>(), wanted);
    assert_eq!(report["total"], 5);
}
