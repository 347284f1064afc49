use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn ability(text: &str, holder: HolderKind) -> String {
    let scripts = scripts();
    Ability::parse(text, &scripts, holder)
        .map_or_else(|faults| faults.brief(), |a| a.spell(&scripts))
}

#[test]
fn parameters_are_given_in_order_or_by_name() {
    for (text, spelt) in [
        ("SHIELD", "shield"),
        ("shield 1", "shield"),
        (" shield  Amount = -2 ", "shield -2"),
        ("ward amount=2", "ward shoot 2"),
        ("ward all=TRUE Blue.Wall", "ward Blue.Wall 1 true"),
        ("ward 3", "ward 3"),
        ("ward 'two \"words\"'", "ward \"two \\\"words\\\"\""),
        ("marker", "marker"),
    ] {
        assert_eq!(ability(text, HolderKind::Unit), spelt);
    }
}

#[test]
fn a_wrong_phrase_is_refused_with_the_cause() {
    for (text, cause) in [
        ("", "a name or a value is missing"),
        ("shield amount=", "a name or a value is missing"),
        ("shield two", "must be a whole number, not `two`"),
        ("shield \"2\"", "must be a whole number"),
        ("shield 1000000001", "to 1,000,000,000"),
        ("shield 1 2", "too many parameters"),
        ("shield 1 amount=2", "given twice"),
        ("ward all=1", "`true` or `false`"),
        ("ward \"open", "no closing quote"),
        ("ward “shoot”", "curly quotes"),
        ("broken", "does not parse"),
    ] {
        let found = ability(text, HolderKind::Unit);
        assert!(found.contains(cause), "{text}: {found}");
    }
}

#[test]
fn a_holder_is_refused_a_hook_that_it_could_never_run() {
    assert!(ability("shield", HolderKind::Player).contains("can never run the hook `defence`"));
    assert!(ability("haunt", HolderKind::Card).contains("never on for a card"));
    assert_eq!(ability("haunt", HolderKind::Unit), "haunt");
    assert_eq!(ability("fog", HolderKind::House), "fog");
}

#[test]
fn card_text_has_its_parameters_filled_in() {
    let scripts = scripts();
    let text = |text| Ability::parse(text, &scripts, HolderKind::Unit).unwrap().card_text(&scripts);
    assert_eq!(text("ward '{amount}' 2"), "+2 against {amount}, {not this}.");
    assert_eq!(text("ward amount=-1"), "-1 against shoot, {not this}.");
}

#[test]
fn actions_are_read_and_spelt() {
    let (rules, scripts) = (Rules::default(), scripts());
    let parse = |text| Action::parse(text, &rules, &scripts);
    for text in ["reinforce 0", "black_flag", "shoot", "assault -1", "smite 3"] {
        assert_eq!(parse(text).unwrap().spell(&rules, &scripts), text);
    }
    for text in ["reinforce", "reinforce -1", "black_flag 1", "shoot 1 2", "magic", "shield"] {
        assert!(parse(text).is_err(), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_parameters_come_back_from_their_spelling(
        kind in "[a-cé .=;'\"\\\\“-]{0,8}",
        amount in -1_000_000_000..=1_000_000_000i64,
        all: bool,
    ) {
        let scripts = scripts();
        let args = [Arg::Text(kind), Arg::Int(amount), Arg::Bool(all)].into();
        let ward = Ability { script: scripts.find("ward").unwrap(), args, author: 0 };
        prop_assert_eq!(Ability::parse(&ward.spell(&scripts), &scripts, HolderKind::Unit), Ok(ward));
    }

    #[test]
    fn any_phrase_is_refused_or_means_what_it_is_spelt_as(
        text in "(ward|shield|smite|shoot|reinforce|\\PC{0,3})( ?(kind|amount|all|true|-?[0-9]{1,21}|[ ='\"\\\\“é.\t]|\\PC)){0,6}",
    ) {
        let (rules, scripts) = (Rules::default(), scripts());
        // As in a file, so that each fault's place is worked out and drawn.
        let place = Place::new(&Source::new("file", format!("'{text}'")), 0..text.len() + 2);
        match Ability::parse_at(&text, Some(&place), &scripts, HolderKind::Unit) {
            Ok(ability) => {
                let again = Ability::parse(&ability.spell(&scripts), &scripts, HolderKind::Unit);
                prop_assert_eq!(again, Ok(ability));
            }
            Err(faults) => prop_assert!(faults.to_string().contains("file:1")),
        }
        if let Ok(action) = Action::parse(&text, &rules, &scripts) {
            prop_assert_eq!(Action::parse(&action.spell(&rules, &scripts), &rules, &scripts), Ok(action));
        }
    }

    #[test]
    fn a_mangled_faction_loads_or_has_a_fault_to_show(
        at in 0..RED.len(),
        cut in 0..12usize,
        noise in "[\\[\\]{}=.,#'\"\\\\\n\u{a0}é“a1 ]{0,5}",
    ) {
        let text = [&RED[..at], &noise, &RED[RED.len().min(at + cut)..]].concat();
        if let Err(faults) = load("", &[("test", &text)], &[]).unwrap().faction("test") {
            prop_assert!(faults.to_string().contains("test.toml:"));
        }
    }
}
