## The table in a browser. A page fills these in itself, so a message here cannot choose by number.

page-language-name = Français
page-language = Langue
page-no-link = Ce lien ne mène à aucune table. Demandez-en un nouveau à l'auteur du jeu.
page-offline = La connexion est coupée. Rien n'est perdu : la page réessaie.
page-paused = La partie est en pause à cause d'un incident. L'auteur du jeu est prévenu.
page-replaced = Un robot joue à votre place. L'auteur du jeu peut vous la rendre.
page-close = Fermer
page-help = Règles
page-help-round = À chaque manche, chacun choisit en secret une carte de Bataille. On les joue ensuite de la plus petite initiative à la plus grande.
page-help-attack = Une attaque a 1 point par icône de son type dans votre Armée. Payez la Défense d'une Unité pour la détruire, en commençant par la ligne la plus avancée.
page-help-score = Qui détruit le plus dans une manche gagne le plus de Domination. Anéantissez une Armée pour prendre un jeton Kharnage. Le meilleur score remporte la colline.
page-help-cards = Ce que vous pouvez choisir brille en or. Un clic agrandit toute autre carte, et la loupe celles qui brillent. Un nombre vert ou rouge diffère de la valeur imprimée.
page-help-keys = Au clavier, les touches 1 à 9 donnent les réponses et 0 passe. Tab va de carte en carte.

## The board

page-hill = La colline
page-round = Manche { $n } sur { $total }
page-round-short = Manche { $n }
page-line = Ligne { $n }
page-laid = Cartes posées
page-hand = Main
page-battle-cards = Les cartes de Bataille de la manche
page-initiative = Initiative
page-destruction = Destruction de la manche
page-fallen = Unités tombées
page-house = Règles maison
page-pile = { $name } : { $n }
page-piles = Paquets de { $seat }
page-pile-hidden = Personne ne peut regarder ces cartes.
page-drawn = Tirées face cachée
page-spent = { $pile }, défausse
page-seen = Cartes que vous avez vues
page-seen-in = dans { $place }
page-back = Carte cachée ({ $pile })
page-more = et { $n } de plus
page-changed = { $value } (au lieu de { $printed })
page-new = renfort
page-lost = détruite
page-face-down = cachée
page-enlarge = Agrandir { $name }
page-bot = robot
page-you = vous
page-thinking = doit répondre

## Answering

page-your-move = À vous
page-answer = Répondre
page-is-answer = Choisir
page-by-rule = { $why } (règle { $n })
page-not-battle = Seule une carte de Bataille peut être choisie maintenant (règle 9).
page-waiting = La partie va reprendre…
page-waiting-for = En attente de : { $names }…

## What has happened

page-log = Journal
page-since-answer = Depuis votre dernière réponse
page-since-step = La dernière étape
page-kharnage = Kharnage !
page-over = Victoire : { $names }
page-scores = Tableau des scores
page-scores-note = Chaque manche donne la Domination gagnée, et la Destruction entre parenthèses.
page-scores-other = ± indique la Domination que des cartes ont donnée ou retirée.
page-player = Joueur
page-comment = Commenter
page-comments = Commentaires
page-comment-ask = Qu'avez-vous trouvé amusant, obscur ou injuste ? Seul l'auteur du jeu le lira.
page-send = Envoyer

## Stepping through a game

page-timeline = Déroulement
page-step = Étape { $n } sur { $total }
page-to-start = Au début
page-step-back = Étape précédente
page-step-on = Étape suivante
page-to-end = À la fin
page-play = Lecture
page-pause = Pause

## The designer's seat

page-tab-table = Table
page-tab-playtests = Parties de test
page-tab-cards = Cartes
page-command = Ligne de commande
page-command-hint = help ; Tab complète
page-stop = Arrêter
page-new-game = Nouvelle partie
page-start-game = Lancer la partie
page-seat = Place { $n }
page-add-seat = Ajouter une place
page-remove-seat = Retirer une place
page-faction = Faction
page-neutral = Camp neutre
page-none = Aucun
page-seed = Graine
page-random = au hasard
page-empty-armies = Armées vides
page-auto = Un robot joue
page-auto-answer = un coup
page-auto-turn = le tour
page-auto-round = la manche
page-auto-game = la partie
page-pin = Épingler
page-pin-about = La manche est écrite comme scénario dans scenarios/, avec son instantané. Ensuite, kharnage test vous prévient si elle se déroule autrement.
page-save = Enregistrer
page-edit-side = Modifier { $seat }
page-apply = Appliquer
page-remove = Retirer
page-give = Lui donner une compétence
page-domination = Domination
page-tokens = Jetons
page-do = Faire une action maintenant
page-add-to = Un clic sur une carte l'ajoute à
page-clear-zone = Vider cette zone
page-edited = modifiée

## Playtests

page-new-playtest = Nouvelle partie de test
page-playtest-about = Placez des personnes et des robots. Chaque personne reçoit un lien qui ne montre que ce que sa place peut voir.
page-only-local = Ces liens ne fonctionnent que sur cet ordinateur. Pour les autres, lancez le serveur avec --share, ou avec --url derrière un tunnel.
page-start-playtest = Lancer la partie de test
page-played-by = Joué par
page-person = Une personne
page-bot-search = Un robot fort (search)
page-bot-greedy = Un robot rapide (greedy)
page-bot-random = Un robot au hasard
page-name = Nom
page-pace = Rythme des robots
page-pace-slow = Lent
page-pace-usual = Facile à suivre
page-pace-none = Immédiat
page-link = Le lien pour { $name }
page-qr = Le code QR pour { $name }
page-copy = Copier le lien
page-copied = Copié
page-open = Ouvrir
page-here = en ligne
page-away = hors ligne
page-watch = Regarder
page-finished = Terminée
page-score = score { $n }
page-winner = victoire
page-kept-as = Elle est enregistrée dans
page-close-playtest = Fermer la partie
page-close-about = Ses liens cesseront de fonctionner. La partie et ses commentaires restent dans playtests/.
page-no-playtest = Cette partie de test a été fermée.
page-trouble = La partie de test { $name } est en pause.
page-resume = Reprendre avec les fichiers actuels
