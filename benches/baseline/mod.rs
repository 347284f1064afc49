//! Kharnage, hard-coded: the practical limit of speed, and a source of reference statistics.
//!
//! Plays the four plain conformance factions under the default settings, on one thread, with no
//! allocation in the game loop. Every seat picks uniformly among the distinct answers other than
//! `pass`. Game k seats the factions in their (k mod n!)-th permutation, in lexicographic order.

use Action::{Assault, BlackFlag, Reinforce, Shoot};

const MAX_PLAYERS: usize = 6;
const MAX_KINDS: usize = 8;
const MAX_RESERVE: usize = 40;
const MAX_DEFENCE: usize = 7;
const CARDS: usize = 6;

const LINES: usize = 3;
const HAND_SIZE: usize = 3;
const MAX_TARGETS: usize = 2;
const ROUNDS: usize = 4;
const DOMINATION: [u32; MAX_PLAYERS] = [5, 3, 1, 0, 0, 0];

// The deck outlasts the game, so every player always has a card to play.
const _: () = assert!(HAND_SIZE + ROUNDS - 1 <= CARDS);

/// A set of unit kinds, cards or seats, one bit for each.
type Set = u8;

// ---- Factions ----

#[derive(Clone, Copy)]
struct Unit {
    /// Copies in the Reserve, or `GENERAL`.
    count: u8,
    line: u8,
    defence: u8,
    /// Combat points for each kind of attack, magic included (rule 16).
    assault: u8,
    shoot: u8,
    flags: u8,
}

const GENERAL: u8 = 0;

const fn unit(count: u8, line: u8, defence: u8, icons: [u8; 3], flags: u8) -> Unit {
    let [assault, shoot, magic] = icons;
    Unit { count, line, defence, assault: assault + magic, shoot: shoot + magic, flags }
}

#[derive(Clone, Copy)]
enum Action {
    Reinforce(u8),
    BlackFlag,
    Assault,
    Shoot,
}

/// An initiative and its actions.
type Card = (u8, &'static [Action]);

struct Faction {
    name: &'static str,
    /// The flags of card 0.
    muster: u8,
    cards: [Card; CARDS],
    units: [Unit; MAX_KINDS],
    reserve: [u8; MAX_RESERVE],
    reserve_len: u8,
    generals: Set,
    in_line: [Set; LINES],
    /// The kinds that a given number of points can pay for.
    affordable: [Set; MAX_DEFENCE + 1],
}

const fn faction(name: &'static str, muster: u8, units: &[Unit], cards: [Card; CARDS]) -> Faction {
    let mut f = Faction {
        name,
        muster,
        cards,
        units: [units[0]; MAX_KINDS],
        reserve: [0; MAX_RESERVE],
        reserve_len: 0,
        generals: 0,
        in_line: [0; LINES],
        affordable: [0; MAX_DEFENCE + 1],
    };
    let mut kind = 0;
    while kind < units.len() {
        let unit = units[kind];
        f.units[kind] = unit;
        f.in_line[unit.line as usize - 1] |= 1 << kind;
        if unit.count == GENERAL {
            f.generals |= 1 << kind;
        }
        let end = f.reserve_len + unit.count;
        while f.reserve_len < end {
            f.reserve[f.reserve_len as usize] = kind as u8;
            f.reserve_len += 1;
        }
        let mut points = unit.defence as usize;
        while points <= MAX_DEFENCE {
            f.affordable[points] |= 1 << kind;
            points += 1;
        }
        kind += 1;
    }
    f
}

// unit(count, line, defence, [assault, shoot, magic], flags)
// The cards are, in order: raid, volley, advance, barrage, rally, levy.
static FACTIONS: [Faction; 4] = [
    faction(
        "red",
        3,
        &[
            unit(12, 1, 1, [1, 0, 0], 0),      // spear
            unit(5, 1, 3, [1, 0, 0], 0),       // guard
            unit(9, 2, 1, [0, 1, 0], 0),       // bow
            unit(3, 2, 2, [1, 0, 0], 1),       // captain
            unit(4, 3, 1, [0, 0, 1], 0),       // mage
            unit(GENERAL, 1, 4, [3, 0, 0], 1), // king
        ],
        [
            (11, &[Reinforce(1), Assault]),
            (31, &[Reinforce(2), Shoot]),
            (51, &[Reinforce(3), Assault]),
            (71, &[Reinforce(1), Shoot, Shoot]),
            (91, &[Reinforce(2), BlackFlag, Shoot, Assault]),
            (111, &[Reinforce(3), BlackFlag, Assault]),
        ],
    ),
    faction(
        "blue",
        2,
        &[
            unit(9, 1, 3, [1, 0, 0], 0),       // wall
            unit(7, 1, 2, [2, 0, 0], 0),       // axe
            unit(8, 2, 2, [0, 1, 0], 0),       // gun
            unit(4, 3, 2, [0, 2, 0], 0),       // cannon
            unit(GENERAL, 1, 5, [2, 0, 0], 0), // thane
        ],
        [
            (22, &[Reinforce(1), Shoot]),
            (42, &[Reinforce(2), Shoot]),
            (62, &[Reinforce(2), Assault]),
            (82, &[Reinforce(1), Shoot, Assault]),
            (102, &[Reinforce(2), BlackFlag, Assault]),
            (122, &[Reinforce(3), BlackFlag, Shoot]),
        ],
    ),
    faction(
        "green",
        4,
        &[
            unit(18, 1, 1, [1, 0, 0], 0),      // runt
            unit(11, 2, 1, [0, 1, 0], 0),      // sling
            unit(4, 2, 1, [0, 0, 0], 2),       // boss
            unit(4, 3, 1, [0, 0, 1], 0),       // hexer
            unit(GENERAL, 2, 2, [1, 0, 0], 2), // chief
            unit(GENERAL, 3, 2, [0, 0, 2], 0), // seer
        ],
        [
            (3, &[Reinforce(2), Assault]),
            (33, &[Reinforce(3), Shoot]),
            (63, &[Reinforce(3), Assault]),
            (93, &[Reinforce(2), BlackFlag, Shoot]),
            (123, &[Reinforce(2), BlackFlag, Assault, Shoot]),
            (153, &[Reinforce(4), BlackFlag, Assault]),
        ],
    ),
    faction(
        "black",
        2,
        &[
            unit(13, 1, 2, [2, 0, 0], 0),      // brute
            unit(3, 1, 4, [3, 0, 0], 0),       // ogre
            unit(8, 2, 1, [1, 1, 0], 0),       // hurler
            unit(3, 2, 2, [0, 0, 0], 1),       // drummer
            unit(3, 3, 1, [0, 0, 1], 0),       // shaman
            unit(GENERAL, 1, 4, [4, 0, 0], 0), // warlord
        ],
        [
            (14, &[Reinforce(1), Assault]),
            (34, &[Reinforce(2), Shoot]),
            (54, &[Reinforce(2), Assault]),
            (74, &[Assault, Reinforce(2), Assault]),
            (94, &[Reinforce(1), BlackFlag, Shoot, Assault]),
            (114, &[Reinforce(3), BlackFlag, Assault]),
        ],
    ),
];

// ---- Chance ----

/// For each set: its members in order, and how many there are.
static MEMBERS: [([u8; 8], u8); 256] = {
    let mut table = [([0; 8], 0); 256];
    let mut set = 0;
    while set < 256 {
        let mut bit = 0;
        while bit < 8 {
            if set >> bit & 1 == 1 {
                table[set].0[table[set].1 as usize] = bit;
                table[set].1 += 1;
            }
            bit += 1;
        }
        set += 1;
    }
    table
};

fn splitmix(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (*state ^ (*state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// PCG32 (XSH RR).
struct Rng(u64);

impl Rng {
    fn new(mut seed: u64, game: u64) -> Rng {
        let mut state = splitmix(&mut seed) ^ game;
        Rng(splitmix(&mut state))
    }

    /// A number below `n`. The bias is under n / 2^32.
    fn below(&mut self, n: u8) -> usize {
        let old = self.0;
        self.0 =
            old.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        let word = ((((old >> 18) ^ old) >> 27) as u32).rotate_right((old >> 59) as u32);
        ((word as u64 * n as u64) >> 32) as usize
    }

    /// A member of a set that is not empty.
    fn pick(&mut self, set: Set) -> usize {
        let (members, len) = &MEMBERS[set as usize];
        members[self.below(*len)] as usize
    }
}

// ---- One game ----

/// Nothing is shuffled: each draw is a random one of the cards left, which is
/// the same thing and costs less.
#[derive(Clone, Copy)]
struct Player {
    faction: &'static Faction,
    reserve: [u8; MAX_RESERVE],
    reserve_len: u8,
    deck: Set,
    hand: Set,
    generals: Set,
    army: [u8; MAX_KINDS],
    present: Set,
    assault: u8,
    shoot: u8,
    kills: u32,
    domination: u32,
    tokens: u32,
}

impl Player {
    fn new(faction: &'static Faction) -> Player {
        Player {
            faction,
            reserve: faction.reserve,
            reserve_len: faction.reserve_len,
            deck: (1 << CARDS) - 1,
            hand: 0,
            generals: faction.generals,
            army: [0; MAX_KINDS],
            present: 0,
            assault: 0,
            shoot: 0,
            kills: 0,
            domination: 0,
            tokens: 0,
        }
    }

    fn draw_card(&mut self, rng: &mut Rng) {
        let card = 1 << rng.pick(self.deck);
        self.deck ^= card;
        self.hand |= card;
    }

    /// Rules 12 and 13. With no abilities, the order of placing does not matter.
    fn reinforce(&mut self, mut flags: u8, rng: &mut Rng) {
        while flags > 0 && self.reserve_len > 0 {
            let at = rng.below(self.reserve_len);
            let kind = self.reserve[at];
            self.reserve_len -= 1;
            self.reserve[at] = self.reserve[self.reserve_len as usize];
            flags = flags - 1 + self.place(kind as usize);
        }
    }

    /// Adds a Unit to the army and returns its flags.
    fn place(&mut self, kind: usize) -> u8 {
        let unit = &self.faction.units[kind];
        self.army[kind] += 1;
        self.present |= 1 << kind;
        self.assault += unit.assault;
        self.shoot += unit.shoot;
        unit.flags
    }

    /// Takes a Unit from the army and returns its Defence.
    fn destroy(&mut self, kind: usize) -> u8 {
        let unit = &self.faction.units[kind];
        self.army[kind] -= 1;
        self.present ^= Set::from(self.army[kind] == 0) << kind;
        self.assault -= unit.assault;
        self.shoot -= unit.shoot;
        unit.defence
    }

    /// The kinds that rules 18 and 19 allow an attacker to destroy.
    fn exposed(&self, points: u8) -> Set {
        let lines = self.faction.in_line.map(|line| line & self.present);
        let front =
            lines.iter().rev().fold(0, |behind, &line| if line != 0 { line } else { behind });
        front & self.faction.affordable[MAX_DEFENCE.min(points as usize)]
    }

    fn score(&self) -> u32 {
        self.domination + self.tokens
    }
}

struct Game<const N: usize> {
    players: [Player; N],
    rng: Rng,
}

impl<const N: usize> Game<N> {
    fn play(factions: [&'static Faction; N], rng: Rng) -> Self {
        let mut game = Game { players: factions.map(Player::new), rng };
        for player in &mut game.players {
            player.reinforce(player.faction.muster, &mut game.rng);
            for _ in 1..HAND_SIZE {
                player.draw_card(&mut game.rng);
            }
        }
        for _ in 0..ROUNDS {
            game.round();
        }
        game
    }

    fn decide(&mut self, answers: Set) -> usize {
        self.rng.pick(answers)
    }

    /// The seats whose player passes a test.
    fn seats(&self, test: impl Fn(&Player) -> bool) -> Set {
        (0..N).fold(0, |set, seat| set | Set::from(test(&self.players[seat])) << seat)
    }

    fn round(&mut self) {
        // Rules 8, 9 and 30: the hand is filled just before it is needed.
        let cards: [Card; N] = std::array::from_fn(|seat| {
            self.players[seat].draw_card(&mut self.rng);
            let card = self.decide(self.players[seat].hand);
            self.players[seat].hand ^= 1 << card;
            self.players[seat].faction.cards[card]
        });

        // Rules 10 and 11.
        let mut order = [0; N];
        for (seat, &turn) in ranks(cards.map(|card| card.0)).iter().enumerate() {
            order[turn] = seat;
        }
        let destruction = order.map(|seat| self.turn(seat, cards[seat].1));

        // Rules 27 to 29.
        for (turn, &place) in ranks(destruction.map(|kills| u8::MAX - kills)).iter().enumerate() {
            let player = &mut self.players[order[turn]];
            player.kills += destruction[turn] as u32;
            player.domination += DOMINATION[place];
        }
    }

    /// Returns the number of Units destroyed.
    fn turn(&mut self, seat: usize, actions: &[Action]) -> u8 {
        let opponents = ((1 << N) - 1) ^ (1 << seat);
        let neighbours = 1 << ((seat + 1) % N) | 1 << ((seat + N - 1) % N);
        let mut kills = 0;
        for &action in actions {
            match action {
                Reinforce(flags) => self.players[seat].reinforce(flags, &mut self.rng),
                BlackFlag => self.black_flag(seat),
                Assault => kills += self.attack(seat, self.players[seat].assault, neighbours),
                Shoot => kills += self.attack(seat, self.players[seat].shoot, opponents),
            }
        }
        kills
    }

    /// Rule 14.
    fn black_flag(&mut self, seat: usize) {
        let mut flags = 1;
        if self.players[seat].generals != 0 {
            let kind = self.decide(self.players[seat].generals);
            self.players[seat].generals ^= 1 << kind;
            flags = self.players[seat].place(kind);
        }
        self.players[seat].reinforce(flags, &mut self.rng);
    }

    /// Rules 17 to 23. Returns the number of Units destroyed.
    fn attack(&mut self, seat: usize, mut points: u8, mut reach: Set) -> u8 {
        let mut kills = 0;
        for nth in 0..MAX_TARGETS {
            if points == 0 {
                break;
            }
            // The first target need only have a Unit; a later one must have one to lose.
            let targets = match nth {
                0 => reach & self.seats(|p| p.present != 0),
                _ => reach & self.seats(|p| p.exposed(points) != 0),
            };
            if targets == 0 {
                break;
            }
            let target = self.decide(targets);
            reach ^= 1 << target;
            loop {
                let exposed = self.players[target].exposed(points);
                if exposed == 0 {
                    break;
                }
                let kind = self.decide(exposed);
                points -= self.players[target].destroy(kind);
                kills += 1;
            }
            self.players[seat].tokens += u32::from(self.players[target].present == 0);
        }
        kills
    }
}

/// The place of each key from lowest to highest; of equal keys, the earlier comes first.
fn ranks<const N: usize>(keys: [u8; N]) -> [usize; N] {
    std::array::from_fn(|i| (0..N).filter(|&j| (keys[j], j) < (keys[i], i)).count())
}

// ---- Many games ----

/// A whole win, which any number of winners up to 6 divides exactly.
const WIN: u64 = 60;

#[derive(Clone, Copy, Default)]
struct Totals {
    wins: u64,
    score: u64,
    kills: u64,
    tokens: u64,
}

/// Steps to the next permutation in lexicographic order, and from the last to the first.
fn next_permutation(items: &mut [usize]) {
    let tail = (1..items.len()).rfind(|&i| items[i - 1] < items[i]).unwrap_or(0);
    items[tail..].reverse();
    if tail > 0 {
        let larger = (tail..items.len()).find(|&i| items[i] > items[tail - 1]).unwrap();
        items.swap(tail - 1, larger);
    }
}

/// The factions that [`simulate`] plays.
pub fn names() -> [&'static str; 4] {
    FACTIONS.each_ref().map(|faction| faction.name)
}

/// For each faction: its win rate, and its mean score, kills and tokens.
pub fn simulate(games: u64, seed: u64) -> [[f64; 4]; 4] {
    let mut totals = [Totals::default(); 4];
    let mut seating = [0, 1, 2, 3];
    for k in 0..games {
        let game = Game::play(seating.map(|i| &FACTIONS[i]), Rng::new(seed, k));
        let best = game.players.iter().map(Player::score).max().unwrap();
        let winners = game.players.iter().filter(|p| p.score() == best).count();
        let share = WIN / winners as u64;
        for (player, &i) in game.players.iter().zip(&seating) {
            totals[i].wins += share * u64::from(player.score() == best);
            totals[i].score += player.score() as u64;
            totals[i].kills += player.kills as u64;
            totals[i].tokens += player.tokens as u64;
        }
        next_permutation(&mut seating);
    }
    let mean = |total: u64| total as f64 / games as f64;
    totals.map(|t| [mean(t.wins) / WIN as f64, mean(t.score), mean(t.kills), mean(t.tokens)])
}
