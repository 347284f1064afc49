//! The table of what scripts can read and do. `check`, `help`, completion and the reference page
//! all follow it.

/// What an expression gives, as far as can be told without running it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Game,
    Player,
    Unit,
    Card,
    Attack,
    /// A Unit before any ability.
    Printed,
    Players,
    Units,
    Cards,
    /// Of strings.
    Words,
    Number,
    Bool,
    Text,
    /// The name of an icon kind, an attack kind or a zone.
    Word(Word),
    Nothing,
    /// Not known until it runs.
    Any,
}

/// What a string can name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Word {
    Icon,
    AttackKind,
    /// `defence` or an icon kind.
    Stat,
    Zone,
    Until,
    /// `top` or `bottom`.
    End,
    UnitId,
    /// A script with its parameters, as in `poison 2`.
    Ability,
    ScriptId,
}

impl Type {
    pub fn name(self) -> &'static str {
        match self {
            Type::Game => "game",
            Type::Player => "Player",
            Type::Unit => "Unit",
            Type::Card => "Card",
            Type::Attack => "Attack",
            Type::Printed => "printed",
            Type::Players | Type::Units | Type::Cards | Type::Words => "list",
            Type::Number => "number",
            Type::Bool => "true or false",
            Type::Text | Type::Word(_) => "string",
            Type::Nothing => "()",
            Type::Any => "value",
        }
    }

    /// "a Unit".
    pub fn with_article(self) -> &'static str {
        match self {
            Type::Game => "`game`",
            Type::Player => "a Player",
            Type::Unit => "a Unit",
            Type::Card => "a card",
            Type::Attack => "an attack",
            Type::Printed => "`printed`",
            Type::Players | Type::Units | Type::Cards | Type::Words => "a list",
            Type::Number => "a number",
            Type::Bool => "`true` or `false`",
            Type::Text | Type::Word(_) => "a string",
            Type::Nothing => "`()`",
            Type::Any => "another kind of value",
        }
    }

    /// Whether it stands for something in the game.
    pub fn is_handle(self) -> bool {
        use Type::*;
        matches!(self, Game | Player | Unit | Card | Attack | Printed)
    }

    /// What a list of this type holds.
    pub fn item(self) -> Option<Type> {
        match self {
            Type::Players => Some(Type::Player),
            Type::Units => Some(Type::Unit),
            Type::Cards => Some(Type::Card),
            Type::Words => Some(Type::Text),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Use {
    /// Allowed everywhere.
    Read,
    /// Changes the game or rolls, so not allowed in a modifier or an expression.
    Effect,
    /// Asks a player, so not allowed in a modifier or an expression.
    Question,
}

/// A property, a method, or a function.
#[derive(Debug)]
pub(crate) struct Member {
    /// What has it. `Nothing` for a function, and `Units` for any list.
    pub on: Type,
    /// `line` or `boost(stat, n, until)`.
    pub signature: &'static str,
    pub gives: Type,
    pub kind: Use,
    pub about: &'static str,
}

impl Member {
    pub fn name(&self) -> &'static str {
        self.signature.split('(').next().unwrap_or_default()
    }

    /// `None` for a property.
    pub fn args(&self) -> Option<Vec<&'static str>> {
        let list = self.signature.split_once('(')?.1.trim_end_matches(')');
        Some(list.split(", ").filter(|arg| !arg.is_empty()).collect())
    }

    /// As a script would write it: `unit.boost(stat, n, until)`.
    pub fn usage(&self) -> String {
        match self.on {
            Type::Nothing => self.signature.to_owned(),
            Type::Printed => format!("unit.printed.{}", self.signature),
            on => format!("{}.{}", on.name().to_lowercase(), self.signature),
        }
    }

    pub fn is_on(&self, on: Type) -> bool {
        self.on == on || (self.on == Type::Units && on.item().is_some() && on != Type::Words)
    }
}

/// What a string must name when it is given as the argument called `arg`.
pub(super) fn word_for(arg: &str) -> Option<Word> {
    match arg {
        "icon" => Some(Word::Icon),
        "kind" => Some(Word::AttackKind),
        "stat" => Some(Word::Stat),
        "zone" => Some(Word::Zone),
        "until" => Some(Word::Until),
        "end" => Some(Word::End),
        "id" => Some(Word::UnitId),
        "ability" => Some(Word::Ability),
        "script" => Some(Word::ScriptId),
        _ => None,
    }
}

macro_rules! api {
    ($($on:ident { $($kind:ident $signature:literal $gives:ident $(($word:ident))? $about:literal;)* })*) => {
        pub(crate) static API: &[Member] = &[$($(Member {
            on: Type::$on,
            signature: $signature,
            gives: Type::$gives $((Word::$word))?,
            kind: Use::$kind,
            about: $about,
        },)*)*];
    };
}

api! {
    Game {
        Read "round" Number "The round, from 1. The last one, once the game is over.";
        Read "players" Players "Every player, by seat.";
        Read "order" Players "This round's turn order. Empty before the reveal.";
        Read "active" Player "The player whose turn it is, or `()`.";
        Read "units" Units "The Units of all armies, by seat.";
        Read "destroyed" Units "This round's dead, oldest first.";
        Read "hill" Units "The Units on the hill, oldest first.";
        Read "over" Bool "Whether the game has ended.";
        Read "winners" Players "Who won. Empty until the end.";
        Read "prompt" Text "What is asked now, such as `\"kill\"`. `\"\"` once the game is over.";
        Read "waiting_for" Player "Who is asked now, or `()`.";
        Read "options" Words "The distinct answers to the prompt, as sorted strings, without `pass`.";
        Read "points" Number "The combat points left in the attack, or 0 outside one.";
    }
    Player {
        Read "id" Text "`\"p1\"` to `\"p6\"`.";
        Read "seat" Number "From 1.";
        Read "faction" Text "The faction's id.";
        Read "owner" Player "The player itself, so that `me.owner` suits a Unit and a Player alike.";
        Read "army" Units "By line, then by arrival.";
        Read "line(n)" Units "The Units in line `n`.";
        Read "front" Units "The Units in the foremost line that has any.";
        Read "reserve" Units "The Reserve, top first.";
        Read "drawn" Units "The Units that are face down in a `reinforce`, top first.";
        Read "generals" Units "The Generals in the hand.";
        Read "deck" Cards "The Battle deck, top first.";
        Read "hand" Cards "The Battle cards in the hand, by initiative.";
        Read "spent" Cards "The Battle cards that are used up.";
        Read "card" Card "This round's card once it is revealed, or `()`.";
        Read "kills" Units "The enemy Units destroyed this round, oldest first.";
        Read "destruction" Number "This round's Destruction points.";
        Read "domination" Number "Domination points so far.";
        Read "tokens" Number "Kharnage tokens.";
        Read "score" Number "Domination and tokens together.";
        Read "neighbours" Players "The players to the left and right, by seat.";
        Read "opponents" Players "All other players, by seat.";
        Read "enemies" Units "The Units in the opponents' armies.";
        Read "abilities" Words "The ids of the player's abilities: lent ones too, but not the card's.";
        Read "counter(name)" Number "A counter. It starts at 0.";
        Effect "deploy(unit)" Unit "Puts a Unit from anywhere into this army, as this player's, and returns it.";
        Effect "summon(id)" Unit "Deploys a new copy of a Unit of this player's faction, or of another (`\"blue.wall\"`), and returns it.";
        Effect "take(unit)" Nothing "Moves a Unit here from another army. It keeps its counters; there is no placement and no Kharnage.";
        Effect "reinforce(n)" Nothing "Queues a `reinforce n`.";
        Effect "attack(kind)" Nothing "Queues an attack.";
        Effect "attack(kind, options)" Nothing "Queues an attack with `#{ points: 3, targets: list }`. Given `points` skip the `points` modifiers, and given `targets` the `reach` ones.";
        Effect "skip_actions()" Nothing "Drops the actions of this round's card that have not begun.";
        Effect "draw(n)" Nothing "Draws Battle cards, even past `hand_size`.";
        Effect "shuffle(zone)" Nothing "Shuffles the `\"reserve\"` or the `\"deck\"`.";
        Effect "add_tokens(n)" Nothing "Gives or takes Kharnage tokens. Never below 0.";
        Effect "add_domination(n)" Nothing "Gives or takes Domination. Never below 0.";
        Effect "add_counter(name, n)" Nothing "Changes a counter. Never below 0.";
        Effect "attach(ability, until)" Nothing "Lends the player an ability, such as `\"fury 2\"`.";
        Effect "detach(script)" Nothing "Takes back a lent ability.";
        Question "choose(text, list)" Any "Asks the player to pick one of the list, and returns it. An empty list gives `()`.";
        Question "may_choose(text, list)" Any "Like `choose`, but the player may `pass`, which gives `()`.";
        Question "confirm(text)" Bool "Asks the player for `yes` or `no`.";
    }
    Unit {
        Read "id" Text "Its id in its faction.";
        Read "name" Text "The name on its card.";
        Read "owner" Player "Whose it is now.";
        Read "faction" Text "The id of the faction that it comes from.";
        Read "zone" Word(Zone) "`\"reserve\"`, `\"generals\"`, `\"drawn\"`, `\"army\"`, `\"destroyed\"` or `\"hill\"`.";
        Read "line" Number "From 1, the nearest to the hill.";
        Read "defence" Number "Against the attack under way, if there is one.";
        Read "icons(icon)" Number "Its icons of one kind.";
        Read "points(kind)" Number "What its icons add to that kind of attack.";
        Read "flags" Number "Its reinforcement flags.";
        Read "printed" Printed "Its values before any ability.";
        Read "tags" Words "Its tags.";
        Read "abilities" Words "The ids of its abilities, lent and silenced ones too.";
        Read "has(word)" Bool "Whether it has that tag or ability.";
        Read "is_general" Bool "Whether it is a General.";
        Read "allies" Units "The other Units in its owner's army.";
        Read "counter(name)" Number "A counter. It starts at 0.";
        Effect "destroy()" Bool "Destroys it, to the credit of the ability's owner. Returns whether it died: `false` if it was saved, or is in no army.";
        Effect "destroy(by)" Bool "Destroys it, to the credit of a Player, or of nobody with `()`.";
        Effect "discard()" Nothing "Sends it to the hill at once: no credit, no Kharnage, no trigger.";
        Effect "move_to(line)" Nothing "Moves it to another line. It keeps its arrival, and no trigger fires.";
        Effect "transform(id)" Nothing "Makes it a fresh copy of another Unit. It keeps its arrival, and no trigger fires.";
        Effect "put(zone)" Nothing "Puts it in its owner's `\"generals\"`, or at the bottom of the `\"reserve\"`. No trigger fires.";
        Effect "put(zone, end)" Nothing "Like `put`, at the `\"top\"` or the `\"bottom\"`.";
        Effect "boost(stat, n, until)" Nothing "Adds `n` to its `\"defence\"` or to an icon kind.";
        Effect "silence(until)" Nothing "Turns all its abilities off.";
        Effect "add_counter(name, n)" Nothing "Changes a counter. Never below 0.";
        Effect "attach(ability, until)" Nothing "Lends it an ability, such as `\"poison 1\"`.";
        Effect "detach(script)" Nothing "Takes back a lent ability.";
    }
    Printed {
        Read "line" Number "The line on its card.";
        Read "defence" Number "The Defence on its card.";
        Read "icons(icon)" Number "The icons of one kind on its card.";
    }
    Card {
        Read "id" Text "Its id in its faction.";
        Read "name" Text "The name on the card.";
        Read "initiative" Number "As printed.";
        Read "owner" Player "Whose it is.";
        Read "zone" Word(Zone) "`\"deck\"`, `\"hand\"`, `\"played\"` or `\"spent\"`.";
        Read "counter(name)" Number "A counter, which it keeps in every zone.";
        Effect "discard()" Nothing "Spends it.";
        Effect "put(zone)" Nothing "Puts it in its owner's `\"hand\"`, or at the bottom of the `\"deck\"`.";
        Effect "put(zone, end)" Nothing "Like `put`, at the `\"top\"` or the `\"bottom\"`.";
        Effect "add_counter(name, n)" Nothing "Changes a counter. Never below 0.";
    }
    Attack {
        Read "kind" Word(AttackKind) "Such as `\"assault\"`. `\"\"` outside an attack.";
        Read "attacker" Player "Who attacks, or `()` outside an attack.";
        Read "target" Player "Who is the target now, or `()`.";
        Read "points" Number "The combat points left. 0 while `points` modifiers run.";
        Read "kills" Units "The Units that it paid for and that died.";
        Read "source" Any "The holder whose ability started it, or `()`.";
        Effect "add_points(n)" Nothing "Changes the points left. Never below 0.";
    }
    Units {
        Read "ids" Words "The ids of the Units, cards or Players in it.";
        Read "having(word)" Units "The Units in it with that tag or ability. It is shorter and much quicker than `filter`.";
        Read "lacking(word)" Units "The Units in it without that tag or ability.";
    }
    Nothing {
        Effect "roll(sides)" Number "A number from 1 to `sides`.";
        Read "log(text)" Nothing "Writes a line in the game's log.";
    }
}
