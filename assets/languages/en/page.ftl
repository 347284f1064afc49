## The table in a browser. A page fills these in itself, so a message here cannot choose by number.

page-language-name = English
page-language = Language
page-no-link = This link leads to no table. Ask the designer for a new one.
page-offline = The connection is lost. Nothing else is: the page keeps trying.
page-paused = The game is paused, as something went wrong. The designer has been told.
page-replaced = A bot has your seat. The designer can give it back to you.
page-close = Close
page-help = Rules
page-help-round = Each round, everyone picks a Battle card in secret. The cards are then played from the lowest initiative up.
page-help-attack = An attack has 1 point for each icon of its kind in your army. Pay a Unit's Defence to destroy it, from the foremost line back.
page-help-score = Whoever destroys the most in a round takes the most Domination. Wipe out an army for a Kharnage token. The best score takes the hill.
page-help-cards = What you can pick is lit in gold. Any other card is enlarged by a click, and a lit one by its magnifying glass. A green or a red number differs from the printed one.
page-help-keys = On a keyboard, 1 to 9 give the answers and 0 passes. Tab goes from card to card.

## The board

page-hill = The hill
page-round = Round { $n } of { $total }
page-round-short = Round { $n }
page-line = Line { $n }
page-laid = Laid cards
page-hand = Hand
page-battle-cards = This round's Battle cards
page-initiative = Initiative
page-destruction = Destruction this round
page-fallen = Fallen Units
page-house = House rules
page-pile = { $name }: { $n }
page-piles = Piles of { $seat }
page-pile-hidden = Nobody may look at these cards.
page-drawn = Drawn face down
page-spent = { $pile }, spent
page-seen = Cards that you have seen
page-seen-in = in { $place }
page-back = Hidden card ({ $pile })
page-more = and { $n } more
page-changed = { $value } (printed { $printed })
page-new = new
page-lost = destroyed
page-face-down = face down
page-enlarge = Enlarge { $name }
page-bot = bot
page-you = you
page-thinking = to answer

## Answering

page-your-move = Your move
page-answer = Answer
page-is-answer = Pick this
page-by-rule = { $why } (rule { $n })
page-not-battle = Only a Battle card can be picked now (rule 9).
page-waiting = Waiting for the game to go on…
page-waiting-for = Waiting for { $names }…

## What has happened

page-log = What has happened
page-since-answer = Since your last answer
page-since-step = The last step
page-kharnage = Kharnage!
page-over = The hill goes to { $names }
page-scores = Score table
page-scores-note = A round shows the Domination taken, with the Destruction in brackets.
page-scores-other = ± is the Domination that cards gave or took.
page-player = Player
page-comment = Comment
page-comments = Comments
page-comment-ask = What was fun, unclear or unfair? Only the designer reads this.
page-send = Send

## Stepping through a game

page-timeline = Timeline
page-step = Step { $n } of { $total }
page-to-start = To the start
page-step-back = One step back
page-step-on = One step on
page-to-end = To the end
page-play = Play
page-pause = Pause

## The designer's seat

page-tab-table = Table
page-tab-playtests = Playtests
page-tab-cards = Cards
page-command = Command line
page-command-hint = help; Tab completes
page-stop = Stop
page-new-game = New game
page-start-game = Start the game
page-seat = Seat { $n }
page-add-seat = Add a seat
page-remove-seat = Remove a seat
page-faction = Faction
page-neutral = Neutral side
page-none = None
page-seed = Seed
page-random = random
page-empty-armies = Empty armies
page-auto = A bot plays
page-auto-answer = once
page-auto-turn = the turn
page-auto-round = the round
page-auto-game = the game
page-pin = Pin
page-pin-about = This writes the round as a scenario under scenarios/, with its snapshot. From then on, kharnage test tells you if it plays differently.
page-save = Save
page-edit-side = Edit { $seat }
page-apply = Apply
page-remove = Remove
page-give = Give it an ability
page-domination = Domination
page-tokens = Tokens
page-do = Do an action now
page-add-to = A click on a card adds it to
page-clear-zone = Empty this zone
page-edited = edited

## Playtests

page-new-playtest = New playtest
page-playtest-about = Seat people and bots. Each person gets a link that shows only what their seat may see.
page-only-local = These links work only on this computer. For other people's, start the server with --share, or with --url behind a tunnel.
page-start-playtest = Start the playtest
page-played-by = Played by
page-person = A person
page-bot-search = A strong bot (search)
page-bot-greedy = A quick bot (greedy)
page-bot-random = A random bot
page-name = Name
page-pace = The bots' pace
page-pace-slow = Slow
page-pace-usual = Easy to follow
page-pace-none = At once
page-link = The link for { $name }
page-qr = The QR code for { $name }
page-copy = Copy the link
page-copied = Copied
page-open = Open
page-here = here
page-away = away
page-watch = Watch
page-finished = Finished
page-score = score { $n }
page-winner = winner
page-kept-as = It is kept as
page-close-playtest = Close the playtest
page-close-about = Its links will stop working. The game and its comments stay under playtests/.
page-no-playtest = This playtest has been closed.
page-trouble = The playtest { $name } is paused.
page-resume = Go on, with the files as they are now
