## Figures

decimal-mark = {"."}
thousands-mark = {","}
lab-span = { $low } to { $high }
lab-more = { $n } more

## The head and the foot of the page

lab-title = Kharnage balance report
lab-kicker = Kharnage · balance report
lab-every-duel = { $n } factions, every duel
lab-every-table = { $n } factions, every table of { $players }
lab-field = { $names } against every other faction
lab-field-tables = { $names } at every table of { $players }
lab-against = { $one } against { $other }
lab-games = { $count } { $n ->
    [one] game
   *[other] games
}
lab-duels = { $count } { $n ->
    [one] duel
   *[other] duels
}
lab-part = { $count } of { $games }
lab-each-table = { $games }, { $count } at each table of { $players }
lab-each-pair = { $games }, { $count } a pair
lab-played = { $games }, { $bots } bots, seed { $seed }
lab-with-neutral = { $text }, with the neutral side { $name }
lab-no-neutral = { $text }, with no neutral side
lab-reproduce = To reproduce this report
lab-made-by = Made by kharnage { $release } from content { $content }.
lab-same-figures = The same command on the same content gives the same figures.
lab-bots = Bots are not people: take this as a guide to what to test at the table.

## Findings

lab-even = No { $rivals ->
    [some] named faction
   *[other] faction
} is clearly above or below an equal share of { $fair }.
lab-above = Above an equal share of { $fair }: { $above }.
lab-below = Below an equal share of { $fair }: { $below }.
lab-above-below = Above an equal share of { $fair }: { $above }. Below it: { $below }.
lab-over = { $one } over { $other } ({ $rate })
lab-none-lopsided = No matchup is clearly lopsided.
lab-lopsided = { $n ->
    [one] A lopsided matchup
   *[other] Lopsided matchups
}: { $list }.
lab-idle = The winner is known before the last round in { $rate } of games.
lab-guesses = The bot cannot tell apart the options of { $list }, so the win rates rest partly on chance. The { $bot } bot can: try --bot { $bot } with fewer --games.

## Win rates, matchups and scores

lab-win-rates = Win rates
lab-about-win-rates = A shared win counts as a share. The bar is the 95% interval, and the upright line an equal share. Score, kills and Kharnages are means for one game.
lab-rivals = The other factions play only at tables with { $names }.
lab-faction = Faction
lab-wins = Wins
lab-interval = 95% interval
lab-kills = Kills
lab-deaths = Deaths
lab-kharnages = Kharnages
lab-seat = Seat { $seat }
lab-matchups = Matchups
lab-beats = How often the row beats the column
lab-ends-ahead = How often the row ends ahead of the column
lab-about-matchups = { $text }, with the 95% interval. A draw counts half.
lab-rounds = Scores by round
lab-about-rounds = The mean points from Domination and Kharnage tokens, after each round. What abilities add to the final score is left out.
lab-chart = Mean points after each round
lab-round = Round
lab-axis-round = round

## Why a faction wins

lab-inside = Inside each matchup
lab-most-uneven = The most uneven is first.
lab-about-kills = Kills and deaths are means for one game. The Units of an attack share each of its kills by their printed icons.
lab-detail = first in { $rate } of rounds, { $points } points unspent a game.
lab-detail-counters = first in { $rate } of rounds, { $points } points unspent a game, ends with { $list }.
lab-other-kills = (abilities, bonus)
lab-choices = Questions and powers
lab-about-choices = An option that is always taken, or never, may be no real choice.
lab-used = Used in { $rate } of the { $count } turns with it on offer.
lab-asked = "{ $text }" Asked { $n } { $n ->
    [one] time
   *[other] times
}; taken when on offer: { $list }.
lab-doubt = The bot cannot tell these apart; { $bot } can.
lab-close = Are the games close?
lab-margin = The mean winning margin is { $points } points.
lab-margin-first = In the first { $count } games, the mean winning margin is { $points } points.
lab-pace = { $draws } of games are drawn, { $comebacks } are comebacks from behind at half-way, and in { $idle } the last round cannot change the winner.

## Cards and abilities

lab-impact-title = Card impact
lab-about-impact = The win rate in games where a card was played or a Unit deployed, less the win rate in the others, in percentage points. Faint rows may be chance: among so many rows, a few intervals leave out 0 by luck alone.
lab-other-decks = A card that is no Battle card counts when it leaves its pile.
lab-correlation = This is correlation, not cause: a card may be played because its player is already ahead. To test a card, change it and run `kharnage compare`.
lab-card = Card
lab-kind-card = card
lab-kind-deck = { $deck } card
lab-a-game = A game
lab-with = With
lab-without = Without
lab-impact = Impact
lab-abilities = Abilities
lab-about-abilities = An ability fires when it has an effect or changes a value. Each shows the share of its factions' games in which it did, and how many times it fired in all.
lab-never-fired = never fired

## Comparisons

lab-under-each = { $text }, under each variant
lab-baseline = Baseline: { $text }
lab-as-it-is = the project as it is
lab-same-seeds = Both sides play the same seeds.
lab-reading = Changes are in percentage points. The more rows and variants there are, the clearer a change must be to be called real. So chance alone gives "A real difference" in at most one report of 20.
lab-duel-only = The other factions duel only { $names }.
lab-in-full = Each variant in full
lab-was = Was
lab-change = Change
lab-verdict = Verdict
lab-stronger = real: stronger
lab-weaker = real: weaker
lab-chance = may be chance
lab-same-wins = same wins
lab-noise = noise
lab-too-few = too few games
lab-identical = identical
lab-up = up { $points } points for { $name }
lab-down = down { $points } points for { $name }
lab-real = A real difference: the win rate is { $list }.
lab-no-difference = No difference: every game ended as it did in the baseline.
lab-can-miss = But { $n } { $n ->
    [one] game
   *[other] games
} can miss a lot. Try more --games.
lab-only-kills = No winner or score changed, but kills or Kharnages did.
lab-only-scores = No winner changed, but the score did for { $names }.
lab-cannot-tell = Too few games to tell a real difference from noise. Try more --games.
lab-bound-noise = Noise: if there is a difference, it is likely under { $points } points.
lab-bound = If a win rate differs, it is likely by under { $points } points.
lab-settle = More --games would settle it for { $names }.
lab-duels-changed = But its duels with { $names } did change.
lab-rivals-changed = But the win rate of { $names } did change.

## Playtests

lab-playtests-title = People beside bots
lab-playtests = { $n } { $n ->
    [one] playtest
   *[other] playtests
}
lab-playtests-beside = { $n } { $n ->
    [one] playtest
   *[other] playtests
} of { $players } players, beside { $games } of { $bot } bots in the same seats, seed { $seed }
lab-of-players = Games of { $players } players
lab-people-more = With { $name }, people win clearly more often than bots, by { $points } points.
lab-people-less = With { $name }, people win clearly less often than bots, by { $points } points.
lab-people-alike = These games show no clear difference between people and bots.
lab-people-few = There are few playtests, so a win rate of people may be wrong by as much as { $points } points.
lab-people-assumed = { $n ->
    [one] One file does
   *[other] { $n } files do
} not say who had each seat. Such a seat counts as a person's.
lab-people = People
lab-bots-title = Bots
lab-bot-with-people = { $bot }, against people
lab-played-by = Played by
lab-games-title = Games
lab-uses = Cards and Units
lab-about-uses = Each figure is how often, in one game, a card is played or a Unit enters its army.
lab-in-playtests = In the playtests
lab-by-bots = In the bots' games
lab-each-in-full = Each report in full
lab-left-out = Left out: { $n } { $n ->
    [one] file
   *[other] files
}
