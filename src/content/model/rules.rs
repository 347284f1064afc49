//! The settings under `[rules]`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Neighbours,
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ties {
    Initiative,
    Share,
}

/// An index into [`Rules::icons`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct IconId(pub u16);

/// An index into [`Rules::attacks`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct AttackId(pub u16);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct AttackKind {
    pub id: String,
    /// The icons that count toward it.
    pub icons: Vec<IconId>,
    pub reach: Reach,
    /// The scope of each `kharnage.toml` that adds it. Empty for `assault` and `shoot`.
    pub homes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub lines: u16,
    pub hand_size: usize,
    pub rounds: u32,
    pub max_targets: usize,
    pub shout: bool,
    pub domination: Vec<i64>,
    pub ties: Ties,
    pub needs_kill: bool,
    pub token_value: i64,
    /// `assault`, `shoot`, then the others by id.
    pub attacks: Vec<AttackKind>,
    /// `assault`, `shoot`, `magic`, then the others by id.
    pub icons: Vec<String>,
}

impl Rules {
    /// The ids of the icons, and then those of the attack kinds.
    pub fn kinds(&self) -> impl Iterator<Item = &String> {
        self.icons.iter().chain(self.attacks.iter().map(|kind| &kind.id))
    }

    /// `id` is folded.
    pub fn attack(&self, id: &str) -> Option<AttackId> {
        self.attacks.iter().position(|kind| kind.id == id).map(|at| AttackId(at as u16))
    }

    /// `id` is folded.
    pub fn icon(&self, id: &str) -> Option<IconId> {
        self.icons.iter().position(|icon| icon == id).map(|at| IconId(at as u16))
    }
}

impl Default for Rules {
    fn default() -> Rules {
        let magic = IconId(2);
        let kind = |id: &str, icon, reach| AttackKind {
            id: id.to_owned(),
            icons: vec![IconId(icon), magic],
            reach,
            homes: Vec::new(),
        };
        Rules {
            lines: 3,
            hand_size: 3,
            rounds: 4,
            max_targets: 2,
            shout: false,
            domination: vec![5, 3, 1],
            ties: Ties::Initiative,
            needs_kill: false,
            token_value: 1,
            attacks: vec![kind("assault", 0, Reach::Neighbours), kind("shoot", 1, Reach::Any)],
            icons: ["assault", "shoot", "magic"].map(str::to_owned).into(),
        }
    }
}
