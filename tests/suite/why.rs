//! `why`, `log`, `show` and `help`.

use crate::support::{Folder, Run};

fn after(commands: &str) -> Run {
    Folder::project().play(&format!("new red blue --empty\n{commands}\n")).exits(0)
}

#[test]
fn a_value_goes_from_printed_through_boosts_and_modifiers_to_the_floor() {
    after("set p1.army spear as hero\ndo p1 harden\ngive hero double\ngive p2 hex\ngive hero frail 9\nwhy hero")
        .prints(
            "Defence: 1
    1  printed
    3  +2, a boost for the game
    6  +3, double of p1's hero (spear), scripts/modifiers/double.rhai:3
   -3  -9, frail 9 of p1's hero (spear), scripts/modifiers/frail.rhai:4
   -4  -1, hex of p2, scripts/modifiers/hex.rhai:3
    1  the least that it can be
assault: 1",
        );
}

#[test]
fn a_value_read_by_a_modifier_is_no_step_of_the_one_explained() {
    let folder = Folder::project();
    folder.write("scripts/parry.rhai", "fn defence(me, value) { value + me.icons(\"assault\") }");
    let run = folder.play("new red blue --empty\nset p1.army spear\ngive spear parry\nwhy spear");
    run.exits(0).prints(
        "Defence: 2\n    1  printed\n    2  +1, parry of p1's spear, scripts/parry.rhai:1\nassault",
    );
}

#[test]
fn it_says_whether_a_unit_can_be_destroyed_now() {
    after("set p2.army axe thane gun\ndo p1 assault 3\ntarget p2\nwhy axe\nwhy thane\nwhy gun")
        .prints("Can be destroyed now: yes, for 2 points of 3")
        .prints("Can be destroyed now: no, its Defence is 5, and the attack has 3 points left")
        .prints("   no  axe blocks from line 1 (rule 19)");
}

#[test]
fn each_trigger_that_did_not_fire_has_its_reason() {
    let mourns = "on_ally_destroyed of mourner, scripts/triggers/mourner.rhai:4\n    ";
    let setup = "set p2.army wall axe as hero gun as witness\nset p2.reserve gun as idle\n\
                 give hero mourner\ngive witness mourner\ngive idle mourner";
    let fate = |commands: &str, fate: &str| {
        after(&format!("{setup}\n{commands}")).prints(&format!("{mourns}{fate}"))
    };
    fate("why hero", "did not fire: its event did not happen\n");
    fate("do p1 purge\nwhy witness", "fired (2 times)\n");
    fate("do p1 purge\nwhy hero", "dropped");
    fate("do p1 purge\nwhy idle", "did not fire: wrong zone, as the Unit is in the Reserve");
    fate(
        "remove p2.army wall\ndo p1 hush\ndo p1 smite\nchoose witness\nwhy hero",
        "did not fire: silenced",
    );
}

#[test]
fn points_go_unit_by_unit_and_show_what_was_spent() {
    let ledger =
        "    3  +3, assault of hero (spear) @64\n         1  printed\n         3  +2, armed";
    let run = after(
        "set p1.army spear as hero mage bow\ngive hero armed assault 2\ngive p1 fury\ngive p1 surge\n\
         set p2.army wall*3\ndo p1 assault 1\ntarget p2\nkill wall\nwhy points\npass\nwhy points",
    );
    let run = run.prints("assault by p1 (rule 15): 5 points left").prints(ledger);
    run.prints(
        "    4  +1, magic of mage @65\n    5  +1, the action's bonus\n    6  +1, fury of p1",
    )
    .prints("    8  +2, surge of p1, scripts/triggers/surge.rhai:3\n    5  -3, spent on p2's wall")
    .prints("This was the last:\nassault by p1 (rule 15): 5 points unspent");
}

#[test]
fn score_and_order_show_their_modifiers() {
    after(
        "set p1.tokens 2\ngive p1 glory\nend round\ngive p2 swift 20\nset p1.hand raid\nset p2.hand raid\n\
         set p1.army bow\nset p2.army gun\nplay raid raid\nwhy score p1\nwhy order",
    )
    .prints("Score of p1: 10\n    7  5 Domination, and 2 tokens at 1 each (rule 32)\n   10  +3, glory of p1")
    .prints("round 1: 1st with 0 Destruction, +5 Domination")
    .prints("1st: p2, with raid at initiative 2\n   22  printed\n    2  -20, swift 20 of p2");
}

#[test]
fn a_command_is_explained_and_not_played() {
    after(
        "set p2.army wall gun\ndo p1 assault 3\ntarget p2\nwhy kill gun\nwhy kill wall\n\
         expect p2.army.len() == 2 && game.points == 3",
    )
    .prints("Rule 19: Only Units in the target's foremost non-empty line")
    .prints("`kill wall` is allowed. This would happen:\n  p1 destroys p2's wall");
    after("set p2.army wall\ngive p2 refuge\nset p1.army bow\nwhy do p1 shoot")
        .prints("p1's attack ends");
}

#[test]
fn the_log_puts_what_a_script_did_under_its_event() {
    after("set p2.army wall as first axe\ngive first knell 2\ndo p1 purge\nlog 1").prints(
        "> do p1 purge
  p1 performs purge
    p1 destroys p2's first (wall)
      p2's first (wall) triggers knell (on_destroyed)
        p1 gains 11 trace counters (now 12)
    p1 destroys p2's axe",
    );
}

#[test]
fn the_board_fits_80_columns_and_marks_changed_values() {
    let run = Folder::project().play(
        "new red blue green black gold grey --seed 4\nauto round\nauto turn\n\
         add p1.army gold.veteran as a_unit_with_a_long_name\nshow\nshow p3",
    );
    let run = run.exits(0).prints("Defence 73*").prints("Turn order: ");
    let board = run.stdout.split_once("> show\n").unwrap().1;
    assert!(board.lines().all(|line| line.chars().count() <= 80), "{board}");
}

#[test]
fn the_board_is_drawn_even_if_a_modifier_faults() {
    let folder = Folder::project();
    folder.write("scripts/broken.rhai", "fn defence(me, value) { value / 0 }");
    let run = folder.play("new red blue --empty\nset p1.army spear\ngive spear broken\nshow");
    run.exits(0).prints("Defence ?").prints("scripts/broken.rhai:1");
}

#[test]
fn help_answers_from_the_reference() {
    Folder::project()
        .play("help rule 19\nhelp defence\nhelp ward\nhelp kill\nhelp max_targets")
        .exits(0)
        .prints("Rule 19: Only Units")
        .prints("fn ally_defence(me, unit, value, attack)")
        .prints("+{amount} Defence against {kind} attacks.")
        .prints("kill UNIT…")
        .prints("Rule 21: ");
    Folder::project().play("help defnce").exits(1).complains("did you mean `defence`?");
    assert_eq!(Folder::project().play("help rules").stdout.matches("\nRule ").count(), 32);
}

#[test]
fn set_up_is_given_as_the_reason_for_its_silence() {
    Folder::project().play("new white blue\nwhy herald").exits(0).prints("during set-up (rule 7)");
}
