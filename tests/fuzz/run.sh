#!/bin/sh
# Usage: tests/fuzz/run.sh BUILD SECONDS TARGET...
# Fuzzes each target for that long. With 0 seconds it only replays the seeds: the corpus here, which
# holds a reproducer for each past finding, and for rules every rule file of the project.
set -eu
build=$1
seconds=$2
shift 2

for target in "$@"; do
    seeds=tests/fuzz/corpus/$target
    [ "$target" != rule ] || seeds="$seeds rules tests/language tests/errors"
    flags="-timeout=20 -rss_limit_mb=4000 -artifact_prefix=$build/$target-"
    mkdir -p "$build/corpus/$target"
    sed -n '/^%token AND/,/QUARTER "/p' grammar/parser.y | grep -o '"[a-z]*"' >"$build/words"
    # shellcheck disable=SC2086 # lists of words
    if [ "$seconds" = 0 ]; then
        find $seeds -type f -exec "$build/fuzz-$target" $flags {} + 2>"$build/$target.log" ||
            { tail -40 "$build/$target.log" && exit 1; }
        echo "$target: $(grep -c '^Executed' "$build/$target.log") inputs replayed"
    else
        "$build/fuzz-$target" $flags -dict="$build/words" -max_len=1500 -max_total_time="$seconds" \
            -print_final_stats=1 "$build/corpus/$target" $seeds
    fi
done
