//! The table of commands. Parsing, `help`, completion and the reference page all follow it.

/// One command: its name, how it is written, and what it does.
pub(crate) struct Usage {
    pub verb: Verb,
    pub name: &'static str,
    pub group: Group,
    pub forms: &'static [&'static str],
    pub about: &'static str,
}

/// What a command is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    SetUp,
    Try,
    Answer,
    Look,
    Test,
    Keep,
}

impl Group {
    pub fn title(self) -> &'static str {
        match self {
            Group::SetUp => "Set up",
            Group::Try => "Try",
            Group::Answer => "Answer",
            Group::Look => "Look",
            Group::Test => "Test",
            Group::Keep => "Keep",
        }
    }
}

macro_rules! verbs {
    ($($group:ident { $($verb:ident $name:literal [$($form:literal),+] $about:literal;)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Verb { $($($verb,)*)* }

        pub(crate) static VERBS: &[Usage] = &[$($(Usage {
            verb: Verb::$verb,
            name: $name,
            group: Group::$group,
            forms: &[$($form),+],
            about: $about,
        },)*)*];
    };
}

verbs! {
    SetUp {
        New "new" ["new FACTION… [--seed N] [--empty] [--set PATH=VALUE]"]
            "Starts a game of 2 to 6 factions. `--empty` leaves the armies empty.";
        Define "define" ["define ID KEY=VALUE…"]
            "Makes up a Unit for this game: `define dummy line=1 defence=2 assault=1 flags=1 tags=beast,big`.";
        Set "set" ["set ZONE ITEM…", "set p1.tokens N", "set p1.domination N", "set round N", "set UNIT.counter.NAME N", "set CARD.counter.NAME N", "set p1.counter.NAME N", "set game.counter.NAME N", "set rolls N…"]
            "Replaces what a zone holds, or edits a number: `set p1.army spear*3 guard as hero`.";
        Add "add" ["add ZONE ITEM…"]
            "Adds new copies to a zone, on top of a pile: `add p2.reserve blue.wall`.";
        Remove "remove" ["remove ZONE UNIT…"]
            "Takes Units or cards out of the game.";
        Give "give" ["give UNIT ABILITY", "give p1 ABILITY"]
            "Adds an ability to one copy or player: `give hero shield 2`.";
    }
    Try {
        Do "do" ["do p1 ACTION", "do p1 use"]
            "Runs one action outside any turn: `do p1 assault 2`. With `use`, offers the player's powers.";
        Deploy "deploy" ["deploy p1 ITEM…"]
            "Places new Units outside any turn, with their abilities and flags.";
        End "end" ["end round"]
            "Skips this round's turns and scores it, with the seats as the turn order.";
    }
    Answer {
        Play "play" ["play CARD…"]
            "Picks a Battle card. Several names answer for several players.";
        General "general" ["general ID"]
            "Deploys a General at a black flag.";
        Target "target" ["target p2"]
            "Picks the opponent to attack.";
        Kill "kill" ["kill UNIT…"]
            "Destroys Units of the target, one after another.";
        Choose "choose" ["choose OPTION"]
            "Answers a script's question, or picks one of an action's alternatives.";
        Use "use" ["use SCRIPT [HOLDER]"]
            "Uses a power. Where its holders differ, name one: a UNIT, a card's id, `p1` or `house`.";
        Shout "shout" ["shout"]
            "Claims the token for a Kharnage.";
        Pass "pass" ["pass"]
            "Declines: draws at a black flag, leaves the target, ends the attack, or uses no power now.";
        Auto "auto" ["auto [turn|round|game] [--bot NAME]"]
            "Lets a bot answer one prompt, or up to that point. The bot is `random` unless named.";
        Hint "hint" ["hint"]
            "Lists each answer's chance of winning.";
    }
    Look {
        Show "show" ["show [p1|hill|ID]"]
            "Draws the table, one player with the piles, the hill, or any card.";
        Why "why" ["why UNIT", "why points", "why score", "why order", "why CARD", "why POWER", "why COMMAND"]
            "Explains a value step by step, whether a power is on offer, or why a command would be refused. It changes nothing.";
        Log "log" ["log [N]"]
            "Shows the events, or those of the last N commands, as a tree of cause and effect.";
        Eval "eval" ["eval EXPR"]
            "Shows the value of an expression: `eval p1.army.ids`.";
        Help "help" ["help [TOPIC]"]
            "Explains a command, a rule (`help rule 19`), a hook, a property or an ability.";
    }
    Test {
        Expect "expect" ["expect EXPR"]
            "Fails unless the expression is `true`: `expect p2.army.ids == [\"gun\"]`.";
        Reject "reject" ["reject COMMAND [because REASON]"]
            "Fails unless the rules refuse the command, for that reason.";
        Solve "solve" ["solve EXPR"]
            "Tries every answer to the end of this turn or `do`, and shows the best for the seat that is asked: `solve p1.destruction`.";
        Odds "odds" ["odds [turn|round|game] EXPR [--games N] [--bot NAME]"]
            "Lets bots play on many times with the piles shuffled afresh, and shows how the expression ends: `odds p1.tokens >= 2`.";
        Pin "pin" ["pin NAME [--force]"]
            "Writes this round as a scenario, with its snapshot. `--force` overwrites.";
        Test "test" ["test [FILTER…] [--update]"]
            "At the prompt only: runs the project's scenarios against their snapshots.";
    }
    Keep {
        Undo "undo" ["undo [N]"]
            "Takes back commands that changed the game, as far as `new`.";
        Redo "redo" ["redo [N]"]
            "Plays them again.";
        Reload "reload" ["reload"]
            "Reads the project again, replays this game, and shows what now differs.";
        Save "save" ["save FILE"]
            "Writes this game's commands as a scenario.";
        Load "load" ["load FILE"]
            "Replays a scenario or a saved game.";
        Quit "quit" ["quit"]
            "Leaves, as Ctrl-D does.";
    }
}

impl Verb {
    pub fn named(word: &str) -> Option<Verb> {
        let word = if word.eq_ignore_ascii_case("exit") { "quit" } else { word };
        VERBS.iter().find(|usage| usage.name.eq_ignore_ascii_case(word)).map(|usage| usage.verb)
    }

    pub fn usage(self) -> &'static Usage {
        &VERBS[self as usize]
    }

    /// Whether it may be used when hands are hidden: it neither edits nor peeks.
    pub fn is_fair(self) -> bool {
        match self.usage().group {
            Group::Answer | Group::Look => self != Verb::Auto,
            _ => matches!(self, Verb::Save | Verb::Quit),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::VERBS;

    #[test]
    fn the_reference_page_has_this_table() {
        let rows = VERBS.iter().map(|usage| {
            let forms: Vec<_> = usage.forms.iter().map(|form| format!("`{form}`")).collect();
            format!("| {} | {} |\n", forms.join(", ").replace('|', "\\|"), usage.about)
        });
        let table = format!("|---|---|\n{}\n", rows.collect::<String>());
        assert!(include_str!("../../docs/commands.md").contains(&table), "it should be:\n{table}");
    }
}
