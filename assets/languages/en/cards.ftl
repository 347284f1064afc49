## Grammar

and = { $first } and { $last }
# Which form of `{amount|point|points}` in a card's text goes with a number.
plural-form = { $n ->
    [one] 1
   *[other] 2
}
word-assault = assault
word-shoot = shoot
word-magic = magic
word-yes = yes
word-no = no

## The face of a card

# At its foot, beside the stamp.
card-id = { $id }
rank-unit = Unit
rank-general = General
rank-summoned = Summoned Unit
battle-card = Battle card
line = Line { $n }
defence = Defence
initiative = Initiative
set-up = Set-up
whole-round = For the whole round
faction-always = Faction · always on
neutral-always = Neutral side · always on
power-own = POWER
power-opponents = OPPONENTS’ POWER
power-everyone = POWER FOR ALL
choice-either = Either
choice-or = or
# Beside the icon, where there is room for one word.
flags-short = { $n ->
    [one] Flag
   *[other] Flags
}
flags-name = { $n ->
    [one] Flag
   *[other] Flags
}
flags-text = On arrival, reinforce { $n }.
reinforce-name = Reinforce { $n }
reinforce-text = Draw and deploy { $n } { $n ->
    [one] Unit
   *[other] Units
}.
black-flag-name = Black flag
black-flag-text = Deploy a General from your hand, or else reinforce 1.
reach-neighbours = neighbours
reach-any = any army
attack-points = Attack { $reach } with { $n } { $n ->
    [one] point
   *[other] points
}.
attack-icons = Attack { $reach } with your { $icons } icons.
attack-bonus = Attack { $reach } with your { $icons } icons, { $bonus }.

## Backs, piles and pages

back-reserve = Reserve
back-battle = Battle
back-spoils = Spoils
pile-reserve = Reserve
pile-summoned = Summoned Units
pile-generals = Generals
pile-battle = Battle cards
pile-set-up = Set-up card
pile-faction = Faction card
pile-rules = Rules card
pile-tokens = Kharnage tokens
pile-counters = Counters
rules-aid = Rules aid
document-title = Kharnage cards
sheet-caption = Sheet { $n } of { $total } · Print at actual size

## The extras

domination-name = Domination
domination-text = Goes to the player with the { $place ->
    [1] most
    [2] second most
    [3] third most
    [4] fourth most
    [5] fifth most
   *[6] sixth most
} Destruction points in a round. Keep it: it adds { $n } to your score.
kharnage-name = Kharnage!
kharnage-text = When you destroy the last Unit of an opponent’s army, shout “Kharnage!”, bang the table and take a token.
kharnage-shout = No shout, no token.
kharnage-worth = It adds { $n } to your score.
kharnage-stays = That player stays in the game.
hill-name = The hill
hill-text = Put it in the middle of the table. Line 1 of each army is nearest to it. Destroyed Units come here at the end of the round.

## The neutral side's card

neutral-name = The neutral side
neutral-seat-name = No seat
neutral-seat-text = Set it up last. It draws no hand, takes no turn and never wins. Nobody sees its hidden cards.
neutral-enemy-name = Everyone’s enemy
neutral-enemy-text = Every attack can reach it. Its Units give Destruction. Nothing that it does or suffers is a Kharnage.
neutral-attacks-name = Its attacks
neutral-attacks-text = It targets the lowest seat in reach, and destroys the cheapest Unit (of equals, the first to arrive). It never stops early.
neutral-choices-name = Its choices
neutral-choices-text = It says yes, and takes the first option. It declines a General, and uses no power.

## The rules aid

aid-title = Kharnage: how to play
aid-hand = { $n } Battle { $n ->
    [one] card
   *[other] cards
}
aid-set-up = Set-up
aid-set-up-1 = Sit in a ring around the hill. Put your Generals and your card 0 aside. Shuffle your Reserve, and your Battle cards.
aid-set-up-2 = Deploy as many Units as card 0 says. Their flags work, but no ability does.
aid-set-up-3 = Draw { $hand }, and add your Generals to your hand.
aid-round = A round
aid-round-1 = Each player picks a Battle card, never a General, face down. Reveal them together.
aid-round-2 = From the lowest initiative to the highest, do your card’s actions in order. On a tie, the earlier seat goes first. The card’s abilities last the round.
aid-round-3 = Each enemy Unit that you destroyed is 1 Destruction point.
aid-prizes = From the most points down, players take { $prizes } Domination.
aid-no-prizes = Nobody takes Domination.
aid-ties-initiative = Of tied players, the one who acted first ranks higher.
aid-ties-share = Tied players all take the best of the places that they cover.
aid-idle-nothing = A player who destroyed nothing takes nothing.
aid-idle-place = A player who destroyed nothing still takes a place.
aid-round-4 = Destroyed Units go to the hill, and played cards are spent. Draw until you hold { $hand }.
aid-army = Your army
aid-line-name = Line
aid-line-text = A Unit stands in its own line. An army has { $n } { $n ->
    [one] line
   *[other] lines
}, and line 1 is nearest the hill.
aid-defence-text = The points that it takes to destroy the Unit.
aid-reinforce-name = Reinforce
aid-reinforce-text = For each flag, draw a Unit face down from your Reserve. Reveal and deploy them one at a time: first a Unit’s abilities, then its own flags.
aid-attack = An attack
aid-attack-1 = Count those icons in all your lines: each is 1 combat point. Pick a target in reach.
aid-attack-2 = Destroy Units of your choice one at a time, paying each one’s Defence. Only the foremost line that has Units is open to you. You may stop at any time.
aid-attack-3 = { $n ->
    [1] An attack has one target only.
   *[other] Points left may go to another army in reach, up to { $n } targets, but never back.
} Unspent points are lost, and Units keep no wounds.
aid-end = The end
aid-end-text = The game lasts { $n } { $n ->
    [one] round
   *[other] rounds
}. Your score is your Domination, plus { $token } for each Kharnage token. The highest score wins the hill, and equal scores share it.
aid-more = More rules
aid-house = House rules
aid-power = An ability that you choose to use: in your turn, before any action or after the last. You may use each power once a turn.
aid-choice-name = A choice
aid-choice-text = Of the actions in a box, do one. Pick it when you come to it.
aid-decks-name = Other decks
aid-decks-text = At set-up, shuffle each into a pile of its own. Draw from it only when told to. Its cards are never picked for a round, and do not count toward your hand.
aid-face-down-name = Face-down cards
aid-face-down-text = Only you may look at yours. They stay until an ability moves them.
aid-face-up-name = Face-up cards
aid-face-up-text = They stay from round to round, until an ability moves them.
aid-neutral-name = The neutral side
aid-neutral-text = It has no seat and takes no turn, and every attack can reach it. Its rules card says how it chooses.
