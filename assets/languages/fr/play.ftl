## Commands. Each is one word. Players may leave out its accents, and the English word works too.

verb-play = jouer
verb-general = général
verb-target = cibler
verb-kill = détruire
verb-shout = crier
verb-choose = choisir
verb-use = utiliser
verb-pass = passer
verb-show = voir
verb-log = journal
verb-hint = conseil
verb-help = aide
verb-save = enregistrer
verb-quit = quitter
the-hill-word = colline

## Names and numbers

seat = J{ $n }
seat-neutral = Neutre
owned-unit = { $unit } ({ $seat })
owned-card = la carte { $card } ({ $seat })
a-card = une carte
a-card-of = une carte de { $seat }
a-hidden-card = une carte cachée
the-game = la partie
the-attack = l'attaque
points = { $n } { $n ->
    [one] point
   *[other] points
}
tokens = { $n } { $n ->
    [one] jeton
   *[other] jetons
}
units = { $n } { $n ->
    [one] Unité
   *[other] Unités
}
battle-cards = { $n } { $n ->
    [one] carte
   *[other] cartes
} de Bataille
cards-of = { $n } { $n ->
    [one] carte
   *[other] cartes
} ({ $deck })
domination = { $n } de Domination
counter = { $name } { $n }
counters = { $n } { $n ->
    [one] marqueur
   *[other] marqueurs
} { $name }
silenced = sans compétences
percent = { $n } %
quoted = « { $text } »
labelled = { $label } : { $text }
and-more = et { $n } de plus
until-turn = pour le tour
until-round = pour la manche
until-game = pour la partie

## Places. `$how` is `from`, `to` or `in`, for a language that joins that word to the article.

place-reserve = { $how ->
    [from] de la
   *[other] la
} Réserve
place-hand = { $how ->
    [from] de la
   *[other] la
} main
place-drawn = { $how ->
    [from] des
   *[other] les
} Unités face cachée
place-army = { $how ->
    [from] d'une
   *[other] une
} Armée
place-destroyed = { $how ->
    [from] des
   *[other] les
} pertes de la manche
place-hill = { $how ->
    [from] de la
   *[other] la
} colline
place-deck = { $how ->
    [from] de la
   *[other] la
} pioche
place-pile = { $how ->
    [from] de la
   *[other] la
} pioche { $deck }
place-played = { $how ->
    [from] du
   *[other] le
} jeu
place-spent = { $how ->
    [from] de la
   *[other] la
} défausse
place-face-down = { $how ->
    [from] des
   *[other] les
} cartes face cachée
place-face-up = { $how ->
    [from] des
   *[other] les
} cartes face visible
place-removed = { $how ->
    [from] de la
   *[other] la
} boîte

## Events

game-starts = la partie commence : { $players }
round-starts = la manche { $n } commence
picks = { $seat } choisit { $card }
picks-hidden = { $seat } choisit une carte
reveals = { $seat } révèle { $card }, initiative { $n }
reveals-changed = { $seat } révèle { $card }, initiative { $n } (au lieu de { $printed })
has-no-card = { $seat } n'a pas de carte de Bataille, et passe son tour
order = ordre de jeu : { $seats }
turn-starts = { $seat } commence son tour avec { $card }
turn-ends = { $seat } termine son tour
reinforces = { $seat } reçoit { $n } { $n ->
    [one] renfort
   *[other] renforts
}
reinforces-flags = { $seat } reçoit { $n } { $n ->
    [one] renfort pour le Drapeau
   *[other] renforts pour les Drapeaux
} de l'Unité { $unit }
reinforces-black = { $seat } reçoit 1 renfort pour le Drapeau noir
short-reserve = { $event }, mais sa Réserve { $n ->
    [0] est vide
   *[other] n'en a plus que { $n }
}
calls-general = { $seat } appelle un Général avec le Drapeau noir
deploys = { $seat } déploie { $unit } en ligne { $n }
deploys-from = { $seat } déploie { $unit } en ligne { $n }, en provenance { $place }
summons = { $seat } invoque { $unit } en ligne { $n }
attacks = { $seat } { $id ->
    [assault] lance un Assaut
    [shoot] déclenche un Tir
   *[other] attaque ({ $kind })
} avec { $points } de combat
targets = { $seat } cible { $target }
spares = { $seat } épargne le reste de l'Armée de { $target }
payment = { $points } (reste { $n })
destroys = { $seat } détruit { $unit }
destroys-for = { $seat } détruit { $unit } pour { $payment }
is-destroyed = { $unit } est { $gender ->
    [feminine] détruite
   *[masculine] détruit
}, sans profiter à personne
is-saved = { $unit } est { $gender ->
    [feminine] sauvée
   *[masculine] sauvé
}
is-saved-for = { $unit } est { $gender ->
    [feminine] sauvée
   *[masculine] sauvé
}, et l'attaque paie quand même { $payment }
wipes-out = Kharnage ! { $seat } anéantit l'Armée de { $target }
shouts = { $seat } crie, et prend un jeton Kharnage (total : { $n })
does-not-shout = { $seat } ne crie pas, et ne prend pas de jeton
attack-ends = { $seat } termine son { $n ->
    [0] attaque
    [one] attaque, avec { $n } point non dépensé
   *[other] attaque, avec { $n } points non dépensés
}
round-ends = la manche { $n } se termine
ranks = { $seat } est { $place ->
    [1] 1er
    [2] 2e
    [3] 3e
   *[other] { $place }e
} avec { $destruction } de Destruction, et gagne { $prize } de Domination (total : { $n })
game-ends = la partie est terminée
scores = { $seat } marque { $n }, avec { $domination } de Domination et { $tokens }
wins = { $seats } { $n ->
    [one] remporte
   *[other] se partagent
} la colline
performs = { $seat } effectue { $ability }
triggers = { $who } déclenche { $ability }
hidden-triggers = une carte cachée déclenche une compétence
is-asked = question à { $seat } : { $text }
is-asked-hidden = question à { $seat }
passes = { $seat } passe
answers = { $seat } répond
chooses = { $seat } choisit { $what }
uses = { $seat } utilise { $ability }
uses-of = { $seat } utilise { $ability }, via { $who }
announces = { $seat } annonce { $text }
announces-value = { $seat } annonce { $text } : { $what }
looks = { $seat } regarde ({ $text }), et { $n ->
    [0] ne voit rien
   *[other] voit { $what }
}
looks-hidden = { $seat } regarde en secret
takes-card = { $seat } prend { $what }, en provenance { $place }
takes = { $seat } s'empare de l'Unité { $unit }
discards-card = { $who } est défaussée
discards-unit = { $unit } est { $gender ->
    [feminine] défaussée
   *[masculine] défaussé
} sur la colline
moves = { $unit } passe en ligne { $n }
becomes = { $unit } devient { $what }
hidden-transforms = une carte cachée est transformée
skips-actions = { $seat } perd le reste de ses actions de la manche
lays-down = { $seat } pose { $card } face cachée
lays-up = { $seat } pose { $card } face visible
goes-into = { $who } rejoint { $place }
goes-on-top = { $who } va sur { $place }
goes-under = { $who } va sous { $place }
shuffles = { $seat } mélange { $place }
draws = { $seat } pioche { $cards }
draws-from = { $seat } tire { $n } { $n ->
    [one] carte
   *[other] cartes
} dans { $place }
gains = { $who } gagne { $what } (total : { $n })
loses = { $who } perd { $what } (reste { $n })
is-boosted = { $unit } reçoit { $amount } en { $what } { $until }
gains-ability = { $who } gagne { $ability } { $until }
loses-ability = { $who } perd { $ability }
is-silenced = { $unit } est { $gender ->
    [feminine] privée
   *[masculine] privé
} de ses compétences { $until }
rolls = le dé à { $n } { $n ->
    [one] face
   *[other] faces
} donne { $result }
fizzles = aucun effet sur { $who }, qui n'est dans aucune Armée
log = note : { $text }

## The table. A label has room for 8 letters.

board-round = Manche { $n } sur { $total }
board-over = Partie terminée : la colline revient à { $seats }
board-order = Ordre de jeu : { $seats }
board-house = Règle maison : { $rule }
board-counters = Marqueurs : { $counters }
board-attack = Attaque : { $kind } de { $seat }, encore { $points }
board-attack-on = Attaque : { $kind } de { $seat } sur { $target }, encore { $points }
board-active = { $player } (à son tour)
board-score = { $player } · score { $score } : Domination { $domination }, { $tokens } · Destruction { $destruction }
board-has = atouts
board-army = Armée
board-empty = vide
board-line = ligne { $n }
board-initiative = initiative { $n }
board-rules = règles
board-laid = posées
board-face-up = face visible : { $cards }
board-face-down = face cachée : { $cards }
board-plays = joue
board-picked = choix
board-hand = main
board-generals = { $n ->
    [one] Général
   *[other] Généraux
} : { $names }
board-piles = paquets
board-pile = pioche
board-spent = défausse
board-sizes = Réserve { $reserve }, pioche { $deck }, défausse { $spent }
board-seen = vu
board-seen-in = dans { $place } : { $names }
board-destroyed = Pertes
board-hill = Colline
board-many = { $n } Unités ; `voir colline` en donne la liste
board-changed = {"*"} diffère de la valeur imprimée
board-fault = ? est illisible : { $fault }
scores-round = Manche { $n }
scores-tokens = Jetons
scores-score = Score
scores-winner = victoire
scores-note = Chaque manche donne la Domination gagnée, et la Destruction entre parenthèses.

## Questions

ask-play = choisissez une carte de Bataille pour la manche { $n } (la plus petite initiative commence) :
ask-general = déployer un Général ?
ask-target = choisissez une cible ({ $kind }) :
ask-kill = détruire une Unité de { $target } ?
ask-shout = crier « Kharnage ! » ?
ask-choose = à vous de répondre : { $text }
ask-use = utiliser un pouvoir { $when } ?
which-action = Quelle action ?
before-action = avant { $action }
before-end = avant la fin du tour
game-over = partie terminée
price = coûte { $points }
pass-general = recevoir plutôt 1 renfort
pass-target = terminer l'attaque
pass-kill = laisser cette cible
pass-shout = ne pas prendre de jeton
pass-use = continuer
hint-heading = Chances de victoire de { $seat }, d'après ce que ce joueur voit :

## Answers that cannot be taken

error = erreur :
not-understood = « { $typed } » n'est pas compris ; tapez un numéro de la liste, ou `aide`
several-answers = « { $typed } » correspond à plusieurs réponses ; tapez le numéro de la vôtre
pick-a-number = choisissez un numéro de 1 à { $n }
interrupted = interrompu par Ctrl-C
refused = « { $typed } » est impossible : { $why }
refused-by-rule = « { $typed } » est impossible : { $why } (règle { $n })
you-can = vous pouvez : { $answers }
why-over = la partie est terminée
why-mistimed = ce n'est pas ce qui est demandé à { $seat }
why-not-in-hand = { $seat } n'a pas cette carte de Bataille en main
why-not-a-general = { $seat } n'a pas ce Général en main
why-not-in-target = cette Unité n'est pas dans l'Armée ciblée, celle de { $seat }
why-not-an-option = ce choix n'est pas proposé
why-own-army = on n'attaque jamais sa propre Armée
why-out-of-reach = une compétence met { $seat } hors de portée
why-not-a-neighbour = cette attaque n'atteint que les voisins, { $seats }
why-targeted = cette attaque a déjà eu cette cible
why-empty = l'Armée de { $seat } est vide
why-covered = cette Unité est en ligne { $n }, et { $unit } tient encore la ligne { $front }
why-unexposed = une compétence protège cette Unité de cette attaque
why-none-exposed = aucune Unité de { $seat } n'est exposée à cette attaque
why-too-tough = sa Défense est de { $n }, et il reste { $points } à l'attaque
why-none-affordable = une nouvelle cible doit pouvoir perdre une Unité, ce qui n'est pas le cas de { $seat } avec { $points }

## Around the game

welcome = Répondez par un numéro ou par un nom. `voir` montre la table ; `aide` en dit plus.
hide-cards = { $seat }, appuyez sur Entrée pour cacher vos cartes.
pass-keyboard = Passez le clavier à { $seat }, puis appuyez sur Entrée.
not-kept = Cette partie ne survivrait pas à un plantage : { $why }.
not-saved = la partie n'est pas enregistrée : { $why }
saved-in = La partie est enregistrée dans { $path }
to-resume = Pour la reprendre : { $command }
save-too = Vous pouvez aussi l'enregistrer sous le nom de votre choix.
ask-save = Enregistrer la partie ? Tapez un nom de fichier, ou Entrée pour non :
saved = Partie enregistrée dans { $path } ({ $n } { $n ->
    [one] commande
   *[other] commandes
}).
help =
    À chaque manche, chacun choisit une carte de Bataille ; la plus petite
    initiative commence. Une attaque a 1 point de combat par icône de son type
    dans votre Armée. Payez la Défense d'une Unité pour la détruire, en commençant
    par la première ligne. Qui détruit le plus gagne le plus de Domination.
    Anéantir une Armée rapporte un jeton Kharnage. Le meilleur score remporte la
    colline.

    Répondez par un numéro de la liste, ou tapez le nom d'une réponse.
      voir                 la table
      voir NOM             une carte, une compétence, un joueur (J2) ou la colline
      journal              tout ce qui s'est passé
      conseil              les chances de victoire de chaque réponse
      enregistrer FICHIER  garder cette partie
      quitter              partir ; la partie pourra être reprise
