/* What `help WORD` says. */
#include "cli/glossary.h"

#include <ctype.h>
#include <strings.h>

#include "base/suggest.h"
#include "compile/compile.h"
#include "syntax/parse.h"

/* A form, a tab, and its meaning. Capitals stand for what the user fills in. */
static const char *const entries[] = {
    "circle of N\tseats people 1..N, or those of a list, round a circle",
    "line of N\tseats them in a row, whose end the pointer may not pass",
    "bouncing line of N\tseats them in a row, at whose end the pointer turns back",
    "param X = E\ta constant that a question may replace",
    "let X = E\ta variable",
    "each has X = E\ta list with an entry for each label",
    "set X = E\tthe file's default for a setting of a game",
    "use \"FILE\"\tloads Lua functions and strategies",
    "count K\tmoves the pointer to whoever says K, the current person saying 1",
    "count every K\tcounts and removes; outside a loop, until one is left",
    "skip K\tmoves the pointer on by K people",
    "turn\tmakes the pointer face the other way",
    "reverse\tnumbers the places from the other end",
    "go to place E, go to person E\tmoves the pointer by place, or by label",
    "remove\tthe current person goes out",
    "remove ends\tthe first and the last go out",
    "remove first N, remove last N\tN from one end go out, or without N one",
    "remove lower half rounded up\ta share goes out from the low end",
    "remove upper third rounded down\tor from the high end",
    "remove lower quarter rounded up\tany end goes with any share and any rounding",
    "remove place E, remove person E\tone person goes out, by place or by label",
    "remove every K from E\tplaces E, E + K, ... of a line go out; E is K if left out",
    "remove each P where C\teverybody goes out whose label P makes C true",
    "if C { } else { }\truns one block or the other",
    "if C then A else B\tis one value or the other",
    "repeat while C { }, repeat until C { }\ttests C before each pass",
    "repeat down to M { }\tends the moment that only M are in",
    "repeat N times { }\tmakes N passes",
    "for X in L { }\tmakes a pass for each entry of the list",
    "break\tleaves the loop",
    "stop\tends the run",
    "print E, \"TEXT\"\twrites a line",
    "choose X in L, choose { option \"TEXT\" { } }\ta puzzle's move",
    "require C\trules out the plays of a puzzle in which C fails",
    "player P chooses X in L seeing V\ta game's move, by someone who knows only V",
    "prefer E, E\twhat each player wants, the greatest want first",
    "roll X in L\tchance picks an entry",
    "show E for X = L where C first N\ta table with a row for each entry that passes",
    "expect E for X = L is V\tchecks the values against V, or without V that they are true",
    "A and B, A or B, not A\tlogic; 0 is false and all else is true",
    "true, false\t1 and 0",
    "X in L\twhether the list has the entry",
    "A / B rounded up\ta division that does not round down",
    "alive, removed\thow many are in, and how many are out",
    "current, here\tthe label and the place under the pointer",
    "last_out\tthe label of the latest to go",
    "round\tthe passes begun by outermost `repeat` loops",
    "survivors, survives(P)\tthe labels still in, and whether P is among them",
    "survivor\tthe label of the only one left",
    "order\tthe labels as they left, and then the survivors",
    "when[P]\twhere P comes in `order`",
    "round_out[P]\tthe round in which P left, or 0",
    "me\tin `prefer`, the player's label",
    "moves\tthe moves of the play",
    "best(I)\tall the best moves at the I-th",
    "solutions\thow many shortest solutions a puzzle has",
    "plays, plays(C)\thow many complete plays there are, and how many end with C true",
    "chance(C), mean(E)\texact fractions, over rolls and random ties",
    "abs(X)\tX without its sign",
    "prime(I), is_prime(X)\tthe I-th prime, and whether X is one",
    "fib(I)\tthe I-th of 1, 1, 2, 3, 5, ...",
    "min(L), max(L), sum(L), gcd(L), lcm(L)\tone number from a list, or from several numbers",
    "all(L), any(L)\twhether every entry is true, and whether one is",
    "size(L)\tthe number of entries",
    "sorted(L), reversed(L)\tthe list rising, and back to front",
    "cycles(L)\tthe lengths of the cycles of a permutation",
    "everyone = S, player1 = S\tseats a Lua strategy",
    "ties = smallest, largest, random\twhich of several best moves is made",
    "sees = stated, all\twhether `seeing` holds",
    "method = rational, census\twhether players reason, or count plays",
    "after = L\tforces the first moves",
    "seed = N\tpicks the play that is shown where there is chance",
};

void glossary_words(Words *words) {
    for (size_t i = 0; parse_keyword(i); i++)
        VEC_PUSH(*words, parse_keyword(i));
    for (size_t i = 0; compile_builtin_name(i); i++)
        VEC_PUSH(*words, compile_builtin_name(i));
}

static bool is_letter(char byte) {
    return isalnum((uint8_t)byte) || byte == '_';
}

static bool form_has(const char *entry, const char *word) {
    const size_t length = strlen(word);
    for (const char *at = entry; *at != '\t'; at++)
        if (islower((uint8_t)*at) && (at == entry || !is_letter(at[-1])) &&
            strncasecmp(at, word, length) == 0 && !is_letter(at[length]))
            return true;
    return false;
}

bool glossary_explain(const char *word, Buffer *rows, Fault *fault) {
    const size_t before = rows->count;
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        if (form_has(entries[i], word))
            buffer_printf(rows, "%s\n", entries[i]);
    if (rows->count > before)
        return true;
    Suggestion suggestion = {.typed = word};
    Words words = {0};
    glossary_words(&words);
    VEC_EACH (const char *const, known, words)
        suggest_offer(&suggestion, *known);
    VEC_FREE(words);
    fault_set(fault, STATUS_WRONG, NOWHERE, "`%s` is no word of the language", word);
    suggest_help(&suggestion, fault);
    return false;
}
