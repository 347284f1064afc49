# shellcheck shell=bash
# The cases on which builds are compared. Each function calls `add NAME FOLDER INPUT ARG…`, which
# the caller defines. A scenario stops at its first failure, so each mistake is a case of its own.

factions=(humans dwarves orcs goblins undead mercenaries)
# `search` is rare, as it costs as much as all the others.
bots=(random greedy random greedy search:4 random greedy random greedy)
variants=("" "" "" "" "--set rules.shout=true" "--set house=[hire_mercenaries,underdog,cheer]"
    "--set rules.rounds=2 --set rules.hand_size=2")

# deal N: sets `bot`, `lineup`, `options` and `new`. Any 45 in a row give each bot
# each number of players.
deal() {
    local seats=$((2 + $1 % 5)) pool=("${factions[@]}") draw=$(($1 * 7919 + $1 / 45)) at
    bot=${bots[$1 % 9]} lineup=()
    while ((${#lineup[@]} < seats)); do
        at=$((draw % ${#pool[@]})) draw=$((draw / ${#pool[@]}))
        lineup+=("${pool[at]}")
        pool=("${pool[@]:0:at}" "${pool[@]:at+1}")
    done
    if (($1 % 11 == 10)); then lineup[1]=${lineup[0]}; fi
    read -ra options <<<"--seed $1 ${variants[$1 % 7]}"
    new="new ${lineup[*]} ${options[*]}"
}

# games COUNT: whole games between bots.
games() {
    local n
    for ((n = 0; n < $1; n++)); do
        deal $n
        add "game-$n" starter "$new
auto game --bot $bot"
    done
}

# looks COUNT: games that are examined, edited, taken back and kept along the way.
looks() {
    local n hint
    for ((n = 0; n < $1; n++)); do
        deal $((1000 + n))
        # No edit is allowed at the question with which this rule starts each round.
        new=${new/hire_mercenaries,/}
        hint=show
        if ((n % 10 == 0)); then hint=hint; fi
        add "look-$n" starter "$new
show
show p1
auto turn --bot $bot
why order
auto round --bot $bot
log 1
why score
$hint
define dummy line=1 defence=2 assault=1 tags=beast
add p2.army dummy as hero
give hero shield 2
add p1.army humans.knight as champion
why champion
why do p1 assault 4
do p1 assault 4
why points
why target p1
reject target p1
reject shout because prompt
why hero
show hero
undo 2
redo
undo
redo 2
auto --bot $bot
show
auto turn --bot $bot
why points
show p2
show hill
eval p1.army.ids
pin look-$n
auto game --bot $bot
show
why score
why score p2
log
undo
redo
reload
save look-$n.scenario
load look-$n.scenario"
    done
}

# Commands that are refused, or that make no sense, with no game and at each kind of prompt.
mistakes() {
    local n=0 command position
    local start='new humans dwarves orcs goblins --empty
set p2.army warrior ironbreaker crossbow
set p1.hand charge'
    local positions=("" "$start" "$start"$'\ndo p1 shoot 2' "$start"$'\ndo p1 shoot 2\ntarget p2'
        $'new humans orcs --seed 1\nauto game')
    while read -r command; do
        for position in "${positions[@]}"; do
            add "mistake-$((n++))" starter "$position
$command"
        done
    done <<'END'
kil warrior
kill
kill warior
kill crossbow
kill ironbreaker
kill warrior warrior
kill @999
why kill crossbow
why kill warrior
target p1
target p3
target p4
target p9
play
play chrage
play charge charge
general archmage
choose 1
shout
pass
reject pass
reject kill crossbow because points
new humans
new humans elves
new humans orcs --set rules.ronds=2
set p1.armie spearman
set p1.tokens many
add hill "spearman
remove p2.hand charge
give warrior sheild
define dummy line=9
do p1 asault
deploy p1 spearman*2 as twin
end round
auto game --bot clever
show nothing
why
why points
why order
why score p7
eval p1.armie
eval 1 +
expect p1.tokens == 3
help nothing
undo 99
redo
load missing.scenario
test
END
}

# topics PROJECT: `help` on each rule and script, and `show` of each card. The pages on commands
# are left out, as they grow with the product.
topics() {
    local file
    add help-rules starter $'help rules\nhelp rule 19\nhelp rule 999'
    add help-scripts starter "$(cd "$1" && printf '%s\n' scripts/*/*.rhai | sed -E 's|.*/(.*)\.rhai|help \1|')"
    for file in "${factions[@]}"; do
        add "show-$file" starter "new $file $file
$(sed -nE 's/^\[(units|generals|cards)\.([a-z_]+)\]$/show \2/p' "$1/factions/$file.toml")"
    done
}

# plays COUNT: `play`, answered by number, with looks, barred commands and slips in between.
plays() {
    local n turn input
    local asides=(show 'show p1' 'show p2' 'log 2' 'why score' 'why order' 'why points' 'why @3'
        'why pass' 'eval p1.hand.ids' 'eval p2.hand.ids' undo 'set p1.tokens 9' 99 'kil' help 2)
    for ((n = 0; n < $1; n++)); do
        deal $((2000 + n))
        input=
        for ((turn = 0; turn < 200; turn++)); do
            if ((turn < 17)); then input+=${asides[(turn + n) % 17]}$'\n'; fi
            input+=$'1\n'
        done
        # Once the game is over, a `1` names the file that it is saved in.
        add "play-$n" starter "$input" play "${lineup[@]}" "${options[@]}" --bot "$bot" \
            --humans $((1 + n % 4 / 3))
    done
}

# The lab's figures.
reports() {
    local n games
    for n in 0 1 2 3 4 5; do
        deal $((3019 + n))
        games=40
        if [[ $bot == search* ]]; then games=4; fi
        # At a table of three or more, b815e26 seats only the first game as today's build does.
        add "report-table-$n" starter "" sim "${lineup[@]}" "${options[@]}" --bot "$bot" \
            --games 1 --format json
        add "report-duel-$n" starter "" sim "${lineup[@]:0:2}" "${options[@]}" --bot "$bot" \
            --threads 1 --games $games --format json
    done
    add report-matrix starter "" sim --matrix --games 10 --threads 1
    add report-game starter "" sim undead orcs --game 7
    # Enough games for ten winners to change: with fewer, the interval of b815e26 is too narrow.
    add report-compare starter "" compare dwarves orcs --vary dwarves.ironbreaker.defence=2,4 \
        --games 200 --threads 1
    add report-find starter "" find 'p1.tokens >= 2' orcs goblins --threads 1
    add report-fuzz starter "" fuzz --games 20 --threads 1
    add report-check starter "" check
    add report-test starter "" test --coverage
}

# scenarios FOLDER: the release's own test projects, which are in FOLDER.
scenarios() {
    local project file name
    for project in "$1"/{conformance,fine_points} "$1"/conformance/faults/*; do
        name=${project#"$1"/}
        add "check-${name//\//-}" "$name" "" check
        while read -r file; do
            add "run-${name//\//-}-${file//\//-}" "$name" "" run "$file"
        done < <(cd "$project" && find . -path ./faults -prune -o -name '*.scenario' -printf '%P\n' | sort)
    done
}
