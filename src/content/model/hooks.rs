//! The table of hooks. Dispatch, `check`, `help` and the reference page all follow it.

/// What a hook may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HookKind {
    /// Returns a new value, and changes nothing.
    Modifier,
    /// Returns `true` or `false`, and changes nothing.
    Condition,
    /// May act, ask, and stop the event.
    Replacement,
    /// May act and ask, once the queue reaches it.
    Trigger,
    /// Is run by a Battle card.
    Action,
    /// May act and ask, when a player chooses to use it.
    Power,
}

impl HookKind {
    /// Whether it may have no effect and ask nothing.
    pub fn only_reads(self) -> bool {
        matches!(self, HookKind::Modifier | HookKind::Condition)
    }
}

/// What a hook is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SubjectKind {
    Unit,
    Player,
    None,
}

/// Whose events a function listens to. The forms of one ability run in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Form {
    Own,
    Ally,
    Enemy,
    Any,
}

impl Form {
    pub const ALL: [Form; 4] = [Form::Own, Form::Ally, Form::Enemy, Form::Any];
}

/// What can hold an ability.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HolderKind {
    Unit,
    Card,
    Player,
    House,
}

impl HolderKind {
    pub const ALL: [HolderKind; 4] =
        [HolderKind::Unit, HolderKind::Card, HolderKind::Player, HolderKind::House];
}

/// What one of a hook's arguments is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ArgKind {
    /// `me`, where that depends on what holds the ability.
    Holder,
    Number,
    Truth,
    Icon,
    Unit,
    Player,
    Attack,
    Text,
    /// Anything that an option of a question may be, or `()`.
    Choice,
}

macro_rules! hooks {
    ($($variant:ident $name:literal $kind:ident $subject:ident [$($arg:ident: $type:ident),*] $about:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub(crate) enum Hook { $($variant),* }

        impl Hook {
            pub const ALL: &[Hook] = &[$(Hook::$variant),*];

            /// The name of the plain form.
            pub fn name(self) -> &'static str {
                match self { $(Hook::$variant => $name),* }
            }

            pub fn kind(self) -> HookKind {
                match self { $(Hook::$variant => HookKind::$kind),* }
            }

            pub fn subject(self) -> SubjectKind {
                match self { $(Hook::$variant => SubjectKind::$subject),* }
            }

            /// The arguments after `me` and the subject.
            fn own_args(self) -> &'static [(&'static str, ArgKind)] {
                match self { $(Hook::$variant => &[$((stringify!($arg), ArgKind::$type)),*]),* }
            }

            pub fn about(self) -> &'static str {
                match self { $(Hook::$variant => $about),* }
            }
        }
    };
}

hooks! {
    Defence "defence" Modifier Unit [value: Number, attack: Attack] "A Unit's Defence, at least 1.";
    Icons "icons" Modifier Unit [value: Number, kind: Icon] "A Unit's icons of one kind, at least 0. Asked for every kind, also where none is printed.";
    Worth "worth" Modifier Unit [value: Number] "The Destruction points that a Unit gives: starts at 1, at least 0, fixed as it is destroyed.";
    Blocks "blocks" Modifier Unit [value: Truth, attack: Attack] "Whether a Unit covers the lines behind it. Starts `true`.";
    Exposed "exposed" Modifier Unit [value: Truth, attack: Attack] "Whether the attack may destroy a Unit. Starts `true` unless a Unit in a nearer line blocks.";
    Points "points" Modifier Player [value: Number, attack: Attack] "An attack's combat points, at least 0. Starts as the icons plus the action's bonus.";
    Reach "reach" Modifier Player [value: Truth, opponent: Player, attack: Attack] "Whether an opponent is in reach. Starts as rule 17 says.";
    Reinforcements "reinforcements" Modifier Player [value: Number] "The Units drawn by a `reinforce N` action, not by flags or scripts. At least 0.";
    Initiative "initiative" Modifier Player [value: Number] "A player's initiative, fixed at the reveal.";
    Destruction "destruction" Modifier Player [value: Number] "A player's Destruction points this round, at least 0.";
    Score "score" Modifier Player [value: Number] "A player's score, at least 0.";
    PreventDestroy "prevent_destroy" Replacement Unit [by: Player] "A Unit is about to be destroyed. The first hook to return `true` saves it; the points stay spent.";
    Respond "respond" Replacement Player [name: Text, value: Choice] "A script of a player's calls `announce(name, value)`. The first hook to return `true` ends it, and the call returns `true`.";
    Power "power" Power Player [] "The player whose turn it is uses this ability, at a `use` prompt. Once a turn.";
    CanUse "can_use" Condition Player [] "Whether the `power` of the same form is on offer. Without it, it always is.";
    OnDeploy "on_deploy" Trigger Unit [] "A Unit entered an army.";
    OnDestroyed "on_destroyed" Trigger Unit [by: Player] "A Unit was destroyed. `by` is a Player or `()`.";
    OnAttack "on_attack" Trigger Player [attack: Attack] "A player's attack has its points counted, and no target yet. Also for 0 points, and for a script's attack.";
    OnAttacked "on_attacked" Trigger Player [attack: Attack] "A player was chosen as a target.";
    OnAttackEnd "on_attack_end" Trigger Player [attack: Attack] "A player's attack ends, before the points left are lost.";
    OnKill "on_kill" Trigger Player [unit: Unit] "A player destroyed an enemy Unit.";
    OnKharnage "on_kharnage" Trigger Player [victim: Player] "A player wiped out an army. Runs after the token.";
    OnReveal "on_reveal" Trigger Player [] "A player's card is revealed and the order is fixed, before the first turn.";
    OnTurnStart "on_turn_start" Trigger Player [] "A player's turn starts.";
    OnTurnEnd "on_turn_end" Trigger Player [] "A player's turn ends.";
    OnGameStart "on_game_start" Trigger None [] "The game starts: after set-up and the first hands, before round 1.";
    OnRoundStart "on_round_start" Trigger None [] "A round starts, before cards are picked.";
    OnRoundEnd "on_round_end" Trigger None [] "A round ends, before Destruction is counted.";
    OnGameEnd "on_game_end" Trigger None [] "The game ends, before the winners are named.";
    Action "action" Action None [] "A Battle card lists the script among its actions. `me` is the Player.";
}

impl Hook {
    /// The forms in which this hook can be written.
    pub fn forms(self) -> &'static [Form] {
        match self.subject() {
            SubjectKind::Unit => &Form::ALL,
            SubjectKind::Player => &[Form::Own, Form::Enemy, Form::Any],
            SubjectKind::None => &[Form::Own],
        }
    }

    /// The function's name: `ally_defence`, `on_enemy_attack`, `prevent_any_destroy`.
    pub fn function(self, form: Form) -> String {
        let scope = match form {
            Form::Own => "",
            Form::Ally => "ally_",
            Form::Enemy => "enemy_",
            Form::Any => "any_",
        };
        match self.name().split_once('_') {
            Some((verb @ ("on" | "prevent"), event)) => format!("{verb}_{scope}{event}"),
            _ => format!("{scope}{}", self.name()),
        }
    }

    /// Every argument of the function, from `me` on.
    pub fn typed_args(self, form: Form) -> impl Iterator<Item = (&'static str, ArgKind)> {
        let (me, subject) = match (form, self.subject()) {
            _ if self == Hook::Action => (ArgKind::Player, None),
            (Form::Own, SubjectKind::Unit) => (ArgKind::Unit, None),
            (Form::Own, _) => (ArgKind::Holder, None),
            (_, SubjectKind::Unit) => (ArgKind::Holder, Some(("unit", ArgKind::Unit))),
            _ => (ArgKind::Holder, Some(("player", ArgKind::Player))),
        };
        [("me", me)].into_iter().chain(subject).chain(self.own_args().iter().copied())
    }

    /// The names of [`Hook::typed_args`].
    pub fn args(self, form: Form) -> Vec<&'static str> {
        self.typed_args(form).map(|(name, _)| name).collect()
    }

    /// Every hook in every form.
    pub fn functions() -> impl Iterator<Item = (Hook, Form)> {
        Hook::ALL.iter().flat_map(|&hook| hook.forms().iter().map(move |&form| (hook, form)))
    }

    /// The hook and the form that a function of that name is.
    pub fn of_function(name: &str) -> Option<(Hook, Form)> {
        Hook::functions().find(|&(hook, form)| hook.function(form) == name)
    }

    /// Whether this form could ever run for such a holder.
    pub fn suits(self, form: Form, holder: HolderKind) -> bool {
        match (self.subject(), holder) {
            (SubjectKind::None, _) => self != Hook::Action,
            (_, HolderKind::House) => form == Form::Any,
            (SubjectKind::Unit, HolderKind::Card | HolderKind::Player) => form != Form::Own,
            _ => true,
        }
    }
}

/// A set of hooks, whatever their forms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct HookSet(u32);

const _: () = assert!(Hook::ALL.len() <= u32::BITS as usize);

impl HookSet {
    pub const EMPTY: HookSet = HookSet(0);

    pub fn has(self, hook: Hook) -> bool {
        self.0 & HookSet::from(hook).0 != 0
    }

    /// Whether the two have a hook in common.
    pub fn meets(self, other: HookSet) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl From<Hook> for HookSet {
    fn from(hook: Hook) -> HookSet {
        HookSet(1 << hook as u32)
    }
}

impl<H: Into<HookSet>> std::ops::BitOr<H> for HookSet {
    type Output = HookSet;

    fn bitor(self, other: H) -> HookSet {
        HookSet(self.0 | other.into().0)
    }
}

impl std::ops::BitOrAssign for HookSet {
    fn bitor_assign(&mut self, other: HookSet) {
        self.0 |= other.0;
    }
}

impl<H: Into<HookSet>> FromIterator<H> for HookSet {
    fn from_iter<I: IntoIterator<Item = H>>(hooks: I) -> HookSet {
        HookSet(hooks.into_iter().fold(0, |set, hook| set | hook.into().0))
    }
}
