## Commands. Each is one word. Players may leave out its accents, and the English word works too.

verb-play = play
verb-general = general
verb-target = target
verb-kill = kill
verb-shout = shout
verb-choose = choose
verb-use = use
verb-pass = pass
verb-show = show
verb-log = log
verb-hint = hint
verb-help = help
verb-save = save
verb-quit = quit
the-hill-word = hill

## Names and numbers

seat = p{ $n }
seat-neutral = neutral
owned-unit = { $seat }'s { $unit }
owned-card = { $seat }'s card { $card }
a-card = a card
a-card-of = a card of { $seat }'s
a-hidden-card = a hidden card
the-game = the game
the-attack = the attack
points = { $n } { $n ->
    [one] point
   *[other] points
}
tokens = { $n } { $n ->
    [one] token
   *[other] tokens
}
units = { $n } { $n ->
    [one] Unit
   *[other] Units
}
battle-cards = { $n } Battle { $n ->
    [one] card
   *[other] cards
}
cards-of = { $n } { $n ->
    [one] card
   *[other] cards
} of { $deck }
domination = { $n } Domination
counter = { $name } { $n }
counters = { $n } { $name } { $n ->
    [one] counter
   *[other] counters
}
silenced = silenced
percent = { $n }%
quoted = "{ $text }"
labelled = { $label }: { $text }
and-more = and { $n } more
until-turn = for the turn
until-round = for the round
until-game = for the game

## Places. `$how` is `from`, `to` or `in`, for a language that joins that word to the article.

place-reserve = the Reserve
place-hand = the hand
place-drawn = the face-down Units
place-army = an army
place-destroyed = this round's dead
place-hill = the hill
place-deck = the deck
place-pile = the { $deck } pile
place-played = play
place-spent = the spent cards
place-face-down = the face-down cards
place-face-up = the face-up cards
place-removed = outside the game

## Events

game-starts = the game starts: { $players }
round-starts = round { $n } starts
picks = { $seat } picks { $card }
picks-hidden = { $seat } picks a card
reveals = { $seat } reveals { $card }, with initiative { $n }
reveals-changed = { $seat } reveals { $card }, with initiative { $n } (printed { $printed })
has-no-card = { $seat } has no Battle card, and takes no turn
order = the turn order is { $seats }
turn-starts = { $seat }'s turn starts, with { $card }
turn-ends = { $seat }'s turn ends
reinforces = { $seat } reinforces { $n }
reinforces-flags = { $seat } reinforces { $n } for the { $n ->
    [one] flag
   *[other] flags
} of { $unit }
reinforces-black = { $seat } reinforces 1 for the black flag
short-reserve = { $event }, but the Reserve { $n ->
    [0] is empty
   *[other] has only { $n }
}
calls-general = { $seat } calls a General for the black flag
deploys = { $seat } deploys { $unit } in line { $n }
deploys-from = { $seat } deploys { $unit } in line { $n }, from { $place }
summons = { $seat } summons { $unit } in line { $n }
attacks = { $seat } { $id ->
    [assault] assaults
    [shoot] shoots
   *[other] attacks by { $kind }
} with { $points }
targets = { $seat } targets { $target }
spares = { $seat } spares the rest of { $target }'s army
payment = { $points } ({ $n } left)
destroys = { $seat } destroys { $unit }
destroys-for = { $seat } destroys { $unit } for { $payment }
is-destroyed = { $unit } is destroyed, by nobody
is-saved = { $unit } is saved
is-saved-for = { $unit } is saved, and the attack still pays { $payment }
wipes-out = Kharnage! { $seat } wipes out { $target }'s army
shouts = { $seat } shouts, and takes a token (now { $n })
does-not-shout = { $seat } does not shout, and takes no token
attack-ends = { $seat }'s attack { $n ->
    [0] ends
    [one] ends, with { $n } point unspent
   *[other] ends, with { $n } points unspent
}
round-ends = round { $n } ends
ranks = { $seat } is { $place ->
    [1] 1st
    [2] 2nd
    [3] 3rd
   *[other] { $place }th
} with { $destruction } Destruction, and takes { $prize } Domination (now { $n })
game-ends = the game ends
scores = { $seat } scores { $n }, with { $domination } Domination and { $tokens }
wins = { $seats } { $n ->
    [one] wins
   *[other] share
} the hill
performs = { $seat } performs { $ability }
triggers = { $who } triggers { $ability }
hidden-triggers = a hidden card triggers an ability
is-asked = { $seat } is asked: { $text }
is-asked-hidden = { $seat } is asked
passes = { $seat } passes
answers = { $seat } answers
chooses = { $seat } chooses { $what }
uses = { $seat } uses { $ability }
uses-of = { $seat } uses { $ability }, of { $who }
announces = { $seat } announces { $text }
announces-value = { $seat } announces { $text }: { $what }
looks = { $seat } looks ({ $text }), and sees { $n ->
    [0] nothing
   *[other] { $what }
}
looks-hidden = { $seat } takes a secret look
takes-card = { $seat } takes { $what }, from { $place }
takes = { $seat } takes { $unit }
discards-card = { $who } is discarded
discards-unit = { $unit } is discarded to the hill
moves = { $unit } moves to line { $n }
becomes = { $unit } becomes { $what }
hidden-transforms = a hidden card is transformed
skips-actions = { $seat } loses the rest of this round's actions
lays-down = { $seat } lays { $card } face down
lays-up = { $seat } lays { $card } face up
goes-into = { $who } goes into { $place }
goes-on-top = { $who } goes on top of { $place }
goes-under = { $who } goes under { $place }
shuffles = { $seat } shuffles { $place }
draws = { $seat } draws { $cards }
draws-from = { $seat } draws { $n } { $n ->
    [one] card
   *[other] cards
} from { $place }
gains = { $who } gains { $what } (now { $n })
loses = { $who } loses { $what } (now { $n })
is-boosted = { $unit } gets { $amount } { $what } { $until }
gains-ability = { $who } gains { $ability } { $until }
loses-ability = { $who } loses { $ability }
is-silenced = { $unit } is silenced { $until }
rolls = a die with { $n } { $n ->
    [one] side
   *[other] sides
} rolls { $result }
fizzles = nothing happens to { $who }, which is in no army
log = log: { $text }

## The table. A label has room for 8 letters.

board-round = Round { $n } of { $total }
board-over = Game over: the hill goes to { $seats }
board-order = Turn order: { $seats }
board-house = House rule: { $rule }
board-counters = Counters: { $counters }
board-attack = Attack: { $kind } by { $seat }, { $points } left
board-attack-on = Attack: { $kind } by { $seat } on { $target }, { $points } left
board-active = { $player } (active)
board-score = { $player } · score { $score }: { $domination } Domination, { $tokens } · { $destruction } Destruction
board-has = has
board-army = army
board-empty = none
board-line = line { $n }
board-initiative = initiative { $n }
board-rules = rules
board-laid = laid
board-face-up = face up: { $cards }
board-face-down = face down: { $cards }
board-plays = plays
board-picked = picked
board-hand = hand
board-generals = { $n ->
    [one] General
   *[other] Generals
}: { $names }
board-piles = piles
board-pile = pile
board-spent = spent
board-sizes = Reserve { $reserve }, deck { $deck }, spent { $spent }
board-seen = seen
board-seen-in = in { $place }: { $names }
board-destroyed = Destroyed
board-hill = Hill
board-many = { $n } Units; `show hill` lists them
board-changed = {"*"} differs from the printed value
board-fault = ? cannot be read: { $fault }
scores-round = Round { $n }
scores-tokens = Tokens
scores-score = Score
scores-winner = winner
scores-note = A round shows the Domination taken, with the Destruction in brackets.

## Questions

ask-play = pick a Battle card for round { $n } (the lowest initiative goes first):
ask-general = deploy a General?
ask-target = pick a target for { $kind }:
ask-kill = destroy one of { $target }'s Units?
ask-shout = shout the Kharnage?
ask-choose = answer this: { $text }
ask-use = use a power { $when }?
which-action = Which action?
before-action = before { $action }
before-end = before the turn ends
game-over = game over
price = costs { $points }
pass-general = reinforce 1 instead
pass-target = end the attack
pass-kill = leave this target
pass-shout = take no token
pass-use = go on
hint-heading = The chance that { $seat } wins, from what that seat can see:

## Answers that cannot be taken

error = error:
not-understood = `{ $typed }` is not understood; type a number from the list, or `help`
several-answers = `{ $typed }` fits several answers; type the number of one
pick-a-number = pick a number from 1 to { $n }
interrupted = stopped by Ctrl-C
refused = cannot { $typed }: { $why }
refused-by-rule = cannot { $typed }: { $why } (rule { $n })
you-can = you can: { $answers }
why-over = the game is over
why-mistimed = that is not what { $seat } is asked now
why-not-in-hand = it is not a Battle card in { $seat }'s hand
why-not-a-general = it is not a General in { $seat }'s hand
why-not-in-target = it is not in the army of the target, { $seat }
why-not-an-option = it is not one of the options
why-own-army = an attack never reaches its own army
why-out-of-reach = an ability puts { $seat } out of reach
why-not-a-neighbour = this attack reaches only the neighbours, { $seats }
why-targeted = this attack has already had that target
why-empty = { $seat }'s army is empty
why-covered = it is in line { $n }, and { $unit } still stands in line { $front }
why-unexposed = an ability protects it from this attack
why-none-exposed = none of { $seat }'s Units is exposed to this attack
why-too-tough = its Defence is { $n }, and the attack has { $points } left
why-none-affordable = a later target must have a Unit to lose, and { $points } can destroy none of { $seat }'s

## Around the game

welcome = Answer by number or by name. `show` draws the table; `help` has more.
hide-cards = { $seat }, press Enter to hide your cards.
pass-keyboard = Pass the keyboard to { $seat }, then press Enter.
not-kept = This game would not survive a crash: { $why }.
not-saved = the game is not saved: { $why }
saved-in = The game is saved in { $path }
to-resume = To go on with it: { $command }
save-too = You can also save it under a name of your own.
ask-save = Save the game? Type a file name, or Enter for no:
saved = Saved { $n } { $n ->
    [one] command
   *[other] commands
} to { $path }.
help =
    Each round, everyone picks a Battle card, and plays it from the lowest
    initiative up. An attack has 1 point for each icon of its kind in your army.
    Pay a Unit's Defence to destroy it, from the foremost line back. Whoever
    destroys the most takes the most Domination. Wipe out an army for a Kharnage
    token. The best score takes the hill.

    Answer with a number from the list, or type an answer's name.
      show          the table
      show NAME     a card, an ability, a player such as p2, or the hill
      log           all that has happened
      hint          each answer's chance of winning
      why, eval     how a number came about; `help why` has more
      save FILE     keep this game
      quit          leave; the game can be resumed
