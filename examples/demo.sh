#!/bin/sh
# Usage: examples/demo.sh [COUNTOUT]
# Solves the three founding puzzles from their rule files.
set -eu
countout=${1:-countout}

ask() {
    printf '\n%s\n' "$1"
    shift
    printf '$ countout %s\n' "$*"
    "$countout" "$@"
}

ask "The Emperor's line: the ends go, then the lower half. Who is left?" emperor n=10..18
ask "The same with a million million million prisoners." emperor n=10^18
ask "Josephus: every third of 41 leaves the circle." josephus n=41 k=3
ask "The bean game: whoever takes the most or the least dies." beans beans=20 player1=weak_noble
printf '\nThe rules are in rules/, and %s --help says what else to try.\n' "$countout"
