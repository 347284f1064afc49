## Figures

decimal-mark = {","}
thousands-mark = {"\u202F"}
lab-span = { $low } à { $high }
lab-more = { $n } { $n ->
    [one] autre
   *[other] autres
}

## The head and the foot of the page

lab-title = Rapport d'équilibrage de Kharnage
lab-kicker = Kharnage · rapport d'équilibrage
lab-every-duel = { $n } factions, tous les duels
lab-every-table = { $n } factions, toutes les tables de { $players }
lab-field = { $names } contre toutes les autres factions
lab-field-tables = { $names } à toutes les tables de { $players }
lab-against = { $one } contre { $other }
lab-games = { $count } { $n ->
    [one] partie
   *[other] parties
}
lab-duels = { $count } { $n ->
    [one] duel
   *[other] duels
}
lab-part = { $count } sur { $games }
lab-each-table = { $games }, { $count } à chaque table de { $players }
lab-each-pair = { $games }, { $count } par paire
lab-played = { $games }, bots { $bots }, graine { $seed }
lab-with-neutral = { $text }, avec le camp neutre { $name }
lab-no-neutral = { $text }, sans camp neutre
lab-reproduce = Pour reproduire ce rapport
lab-made-by = Produit par kharnage { $release } à partir du contenu { $content }.
lab-same-figures = La même commande sur le même contenu donne les mêmes chiffres.
lab-bots = Les bots ne sont pas des joueurs : voyez-y des pistes à tester autour d'une table.

## Findings

lab-even = Aucune { $rivals ->
    [some] faction nommée
   *[other] faction
} ne s'écarte nettement d'une part égale de { $fair }.
lab-above = Au-dessus d'une part égale de { $fair } : { $above }.
lab-below = En dessous d'une part égale de { $fair } : { $below }.
lab-above-below = Au-dessus d'une part égale de { $fair } : { $above }. En dessous : { $below }.
lab-over = { $one } face à { $other } ({ $rate })
lab-none-lopsided = Aucune confrontation n'est nettement déséquilibrée.
lab-lopsided = { $n ->
    [one] Une confrontation déséquilibrée
   *[other] Confrontations déséquilibrées
} : { $list }.
lab-idle = Le vainqueur est connu avant la dernière manche dans { $rate } des parties.
lab-guesses = Le bot ne sait pas départager les options de { $list } : les taux de victoire tiennent donc en partie du hasard. Le bot { $bot } le sait : essayez --bot { $bot } avec moins de --games.

## Win rates, matchups and scores

lab-win-rates = Taux de victoire
lab-about-win-rates = Une victoire partagée compte pour une fraction. La barre est l'intervalle à 95 %, et le trait vertical une part égale. Score, victimes et Kharnages sont des moyennes par partie.
lab-rivals = Les autres factions ne jouent qu'aux tables où figure { $names }.
lab-faction = Faction
lab-wins = Victoires
lab-interval = Intervalle à 95 %
lab-kills = Victimes
lab-deaths = Pertes
lab-kharnages = Kharnages
lab-seat = Place { $seat }
lab-matchups = Confrontations
lab-beats = Fréquence à laquelle la ligne bat la colonne
lab-ends-ahead = Fréquence à laquelle la ligne finit devant la colonne
lab-about-matchups = { $text }, avec l'intervalle à 95 %. Une égalité compte pour moitié.
lab-rounds = Scores par manche
lab-about-rounds = Moyenne des points de Domination et de jetons Kharnage après chaque manche. Ce que les compétences ajoutent au score final n'y figure pas.
lab-chart = Points moyens après chaque manche
lab-round = Manche
lab-axis-round = manche

## Why a faction wins

lab-inside = Le détail des confrontations
lab-most-uneven = La plus inégale vient en premier.
lab-about-kills = Victimes et pertes sont des moyennes par partie. Les Unités d'une attaque se partagent chaque victime au prorata de leurs icônes imprimées.
lab-detail = joue en premier dans { $rate } des manches ; points non dépensés par partie : { $points }.
lab-detail-counters = joue en premier dans { $rate } des manches ; points non dépensés par partie : { $points } ; finit avec { $list }.
lab-other-kills = (compétences, bonus)
lab-choices = Questions et pouvoirs
lab-about-choices = Une option toujours prise, ou jamais, n'est peut-être pas un vrai choix.
lab-used = Utilisé dans { $rate } des { $count } tours où il était proposé.
lab-asked = « { $text } » Posée { $n } fois ; option prise quand elle est proposée : { $list }.
lab-doubt = Le bot ne sait pas les départager ; { $bot } le sait.
lab-close = Les parties sont-elles serrées ?
lab-margin = L'écart moyen du vainqueur, en points, est de { $points }.
lab-margin-first = Sur les { $count } premières parties, l'écart moyen du vainqueur, en points, est de { $points }.
lab-pace = { $draws } des parties sont nulles, { $comebacks } sont gagnées après un retard à mi-partie, et dans { $idle } la dernière manche ne peut plus changer le vainqueur.

## Cards and abilities

lab-impact-title = Impact des cartes
lab-about-impact = Le taux de victoire des parties où une carte a été jouée ou une Unité déployée, moins celui des autres, en points de pourcentage. Les lignes pâles peuvent tenir du hasard : sur tant de lignes, quelques intervalles excluent 0 par pure chance.
lab-other-decks = Une carte qui n'est pas une carte de Bataille compte quand elle quitte sa pioche.
lab-correlation = C'est une corrélation, pas une cause : une carte peut être jouée parce que son joueur mène déjà. Pour tester une carte, modifiez-la et lancez `kharnage compare`.
lab-card = Carte
lab-kind-card = carte
lab-kind-deck = carte ({ $deck })
lab-a-game = Par partie
lab-with = Avec
lab-without = Sans
lab-impact = Impact
lab-abilities = Compétences
lab-about-abilities = Une compétence agit quand elle a un effet ou change une valeur. Pour chacune : la part des parties de ses factions où elle a agi, et son nombre total de déclenchements.
lab-never-fired = n'a jamais agi

## Comparisons

lab-under-each = { $text }, pour chaque variante
lab-baseline = Référence : { $text }
lab-as-it-is = le projet tel quel
lab-same-seeds = Les deux versions jouent les mêmes graines.
lab-reading = Les écarts sont en points de pourcentage. Plus il y a de lignes et de variantes, plus un écart doit être net pour être dit réel. Le hasard seul donne donc « Une vraie différence » dans un rapport sur 20 au plus.
lab-duel-only = Les autres factions n'affrontent que { $names }.
lab-in-full = Chaque variante en détail
lab-was = Avant
lab-change = Écart
lab-verdict = Verdict
lab-stronger = réel : plus forte
lab-weaker = réel : plus faible
lab-chance = peut-être le hasard
lab-same-wins = mêmes victoires
lab-noise = bruit
lab-too-few = trop peu de parties
lab-identical = identique
lab-up = monte de { $points } pt pour { $name }
lab-down = baisse de { $points } pt pour { $name }
lab-real = Une vraie différence : le taux de victoire { $list }.
lab-no-difference = Aucune différence : chaque partie a fini comme dans la référence.
lab-can-miss = Mais avec { $n } { $n ->
    [one] partie
   *[other] parties
}, beaucoup de choses peuvent échapper. Augmentez --games.
lab-only-kills = Aucun vainqueur ni score n'a changé, mais les victimes ou les Kharnages, si.
lab-only-scores = Aucun vainqueur n'a changé, mais le score, si, pour { $names }.
lab-cannot-tell = Trop peu de parties pour distinguer une vraie différence du bruit. Augmentez --games.
lab-bound-noise = Du bruit : s'il y a une différence, elle est sans doute inférieure à { $points } pt.
lab-bound = Si un taux de victoire diffère, c'est sans doute de moins de { $points } pt.
lab-settle = Plus de --games permettrait de trancher pour { $names }.
lab-duels-changed = Mais ses duels contre { $names } ont bien changé.
lab-rivals-changed = Mais le taux de victoire a bien changé pour { $names }.

## Playtests

lab-playtests-title = Joueurs et bots, côte à côte
lab-playtests = { $n } { $n ->
    [one] partie test
   *[other] parties test
}
lab-playtests-beside = { $n } { $n ->
    [one] partie test
   *[other] parties test
} à { $players } joueurs, et { $games } de bots { $bot } aux mêmes places, graine { $seed }
lab-of-players = Parties à { $players } joueurs
lab-people-more = Avec { $name }, les joueurs gagnent nettement plus souvent que les bots, de { $points } points.
lab-people-less = Avec { $name }, les joueurs gagnent nettement moins souvent que les bots, de { $points } points.
lab-people-alike = Ces parties ne montrent pas d'écart net entre les joueurs et les bots.
lab-people-few = Il y a peu de parties test : l'erreur sur un taux de victoire des joueurs peut atteindre { $points } points.
lab-people-assumed = { $n ->
    [one] Un fichier ne dit
   *[other] { $n } fichiers ne disent
} pas qui tenait chaque place. Une telle place compte comme celle d'un joueur.
lab-people = Joueurs
lab-bots-title = Bots
lab-bot-with-people = { $bot }, face aux joueurs
lab-played-by = Jouée par
lab-games-title = Parties
lab-uses = Cartes et Unités
lab-about-uses = Chaque chiffre dit combien de fois, par partie, une carte est jouée ou une Unité entre dans son armée.
lab-in-playtests = Dans les parties test
lab-by-bots = Dans les parties des bots
lab-each-in-full = Chaque rapport en entier
lab-left-out = { $n } { $n ->
    [one] fichier écarté
   *[other] fichiers écartés
}
