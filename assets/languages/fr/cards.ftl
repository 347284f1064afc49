### Type a plain space before : ; ! ? and a straight apostrophe. The program sets both as French asks.

## Grammar

and = { $first } et { $last }
plural-form = { $n ->
    [one] 1
   *[other] 2
}
word-assault = Assaut
word-shoot = Tir
word-magic = Magie
word-yes = oui
word-no = non

## The face of a card

# Ids are often English words, so they are left out.
card-id = {""}
rank-unit = Unité
rank-general = { $gender ->
    [feminine] Générale
   *[masculine] Général
}
rank-summoned = Unité invoquée
battle-card = Carte de Bataille
line = Ligne { $n }
defence = Défense
initiative = Initiative
set-up = Départ
whole-round = Pour toute la manche
faction-always = Faction · toujours en vigueur
neutral-always = Camp neutre · toujours en vigueur
power-own = POUVOIR
power-opponents = POUVOIR ADVERSE
power-everyone = POUVOIR POUR TOUS
choice-either = Au choix :
choice-or = ou
flags-short = { $n ->
    [one] Drapeau
   *[other] Drapeaux
}
flags-name = { $n ->
    [one] Drapeau de renfort
   *[other] Drapeaux de renfort
}
flags-text = À son arrivée, déployez { $n } { $n ->
    [one] Unité
   *[other] Unités
} de plus.
reinforce-name = Renfort { $n }
reinforce-text = Piochez et déployez { $n } { $n ->
    [one] Unité
   *[other] Unités
}.
black-flag-name = Drapeau noir
black-flag-text = Déployez un Général de votre main, sinon Renfort 1.
reach-neighbours = vos voisins
reach-any = toute Armée
attack-points = Attaquez { $reach } avec { $n } { $n ->
    [one] point
   *[other] points
} de combat.
attack-icons = Attaquez { $reach } avec vos icônes { $icons }.
attack-bonus = Attaquez { $reach } avec vos icônes { $icons }, { $bonus }.

## Backs, piles and pages

back-reserve = Réserve
back-battle = Bataille
back-spoils = Butin
pile-reserve = Réserve
pile-summoned = Unités invoquées
pile-generals = Généraux
pile-battle = Cartes de Bataille
pile-set-up = Carte de départ
pile-faction = Carte de faction
pile-rules = Carte de règles
pile-tokens = Jetons Kharnage
pile-counters = Marqueurs
rules-aid = Aide de jeu
document-title = Cartes de Kharnage
sheet-caption = Planche { $n } sur { $total } · Imprimer en taille réelle

## The extras

domination-name = Domination
domination-text = Revient au { $place ->
    [1] premier
    [2] deuxième
    [3] troisième
    [4] quatrième
    [5] cinquième
   *[6] sixième
} de la manche en points de Destruction. Gardez-la : elle ajoute { $n } à votre score.
kharnage-name = Kharnage !
kharnage-text = Quand vous détruisez la dernière Unité d'une Armée adverse, criez « Kharnage ! », tapez sur la table et prenez un jeton Kharnage.
kharnage-shout = Pas de cri, pas de jeton.
kharnage-worth = Il ajoute { $n } à votre score.
kharnage-stays = Votre victime reste en jeu.
hill-name = La colline
hill-text = Posez-la au milieu de la table. La ligne 1 de chaque Armée en est la plus proche. Les Unités détruites y vont à la fin de la manche.

## The neutral side's card

neutral-name = Le camp neutre
neutral-seat-name = Sans joueur
neutral-seat-text = Installez-le en dernier. Il n'a ni main ni tour, et ne gagne jamais. Personne ne voit ses cartes cachées.
neutral-enemy-name = Ennemi de tous
neutral-enemy-text = Toute attaque peut l'atteindre. Ses Unités rapportent de la Destruction. Il ne fait ni ne subit de Kharnage.
neutral-attacks-name = Ses attaques
neutral-attacks-text = Il cible le premier joueur à portée dans l'ordre des places, et détruit l'Unité la moins chère (à égalité, la première arrivée). Il va toujours au bout.
neutral-choices-name = Ses choix
neutral-choices-text = Il dit oui, et prend la première option. Il refuse tout Général, et n'utilise aucun pouvoir.

## The rules aid

aid-title = Kharnage : comment jouer
aid-hand = { $n } { $n ->
    [one] carte
   *[other] cartes
} de Bataille
aid-set-up = Mise en place
aid-set-up-1 = Asseyez-vous autour de la colline. Mettez de côté vos Généraux et votre carte 0. Mélangez votre Réserve, puis vos cartes de Bataille.
aid-set-up-2 = Déployez autant d'Unités que l'indique la carte 0. Leurs Drapeaux de renfort agissent, mais pas leurs compétences.
aid-set-up-3 = Piochez { $hand }, et ajoutez vos Généraux à votre main.
aid-round = Une manche
aid-round-1 = Chacun choisit une carte de Bataille, jamais un Général, face cachée. Révélez-les ensemble.
aid-round-2 = De la plus petite initiative à la plus grande, faites dans l'ordre les actions de votre carte. À égalité, suivez l'ordre des places. Les compétences de la carte durent toute la manche.
aid-round-3 = Chaque Unité ennemie que vous avez détruite vaut 1 point de Destruction.
aid-prizes = Du plus gros total au plus petit, les joueurs gagnent { $prizes } de Domination.
aid-no-prizes = Personne ne gagne de Domination.
aid-ties-initiative = À égalité, qui a joué en premier passe devant.
aid-ties-share = Les joueurs à égalité prennent tous le meilleur des rangs qu'ils occupent.
aid-idle-nothing = Qui n'a rien détruit ne gagne rien.
aid-idle-place = Qui n'a rien détruit est classé quand même.
aid-round-4 = Les Unités détruites vont sur la colline, et les cartes jouées sont défaussées. Complétez votre main à { $hand }.
aid-army = Votre Armée
aid-line-name = Ligne
aid-line-text = Chaque Unité se place sur sa ligne. Une Armée a { $n } { $n ->
    [one] ligne
   *[other] lignes
}, et la ligne 1 est la plus proche de la colline.
aid-defence-text = Les points de combat qu'il faut pour détruire l'Unité.
aid-reinforce-name = Drapeau de renfort
aid-reinforce-text = Pour chacun, piochez une Unité de votre Réserve, face cachée. Révélez-les et déployez-les une à une : d'abord ses compétences, puis ses propres Drapeaux.
aid-attack = Une attaque
aid-attack-1 = Comptez ces icônes sur toutes vos lignes : chacune vaut 1 point de combat. Choisissez une cible à portée.
aid-attack-2 = Détruisez une à une les Unités de votre choix, en payant la Défense de chacune. Seule la première ligne occupée est exposée. Vous pouvez vous arrêter à tout moment.
aid-attack-3 = { $n ->
    [1] Une attaque n'a qu'une seule cible.
   *[other] Les points restants peuvent passer à une autre Armée à portée, jusqu'à { $n } cibles, sans retour en arrière.
} Les points non dépensés sont perdus, et les Unités ne gardent aucune blessure.
aid-end = Fin de la partie
aid-end-text = La partie dure { $n } { $n ->
    [one] manche
   *[other] manches
}. Votre score est votre Domination, plus { $token } par jeton Kharnage. Le meilleur score remporte la colline ; à égalité, on la partage.
aid-more = Autres règles
aid-house = Règles maison
aid-power = Une compétence que vous choisissez d'utiliser : à votre tour, avant une action ou après la dernière. Chaque pouvoir sert une fois par tour.
aid-choice-name = Un choix
aid-choice-text = Faites une seule des actions encadrées. Choisissez-la le moment venu.
aid-decks-name = Autres paquets
aid-decks-text = À la mise en place, mélangez chacun en une pioche à part. N'y piochez que sur instruction. Ses cartes ne se jouent pas en début de manche, et ne comptent pas dans votre main.
aid-face-down-name = Cartes face cachée
aid-face-down-text = Personne d'autre ne voit les vôtres. Elles restent jusqu'à ce qu'une compétence les déplace.
aid-face-up-name = Cartes face visible
aid-face-up-text = Elles restent de manche en manche, jusqu'à ce qu'une compétence les déplace.
aid-neutral-name = Le camp neutre
aid-neutral-text = Il n'a ni joueur ni tour, et toute attaque peut l'atteindre. Sa carte de règles dit comment il choisit.
