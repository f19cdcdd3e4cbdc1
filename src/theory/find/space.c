/* The statements that a loop is made of, and the sieves. */
#include "theory/find/space.h"

typedef struct {
    const char *text;
    enum { MOVES, MAY_REMOVE, REMOVES } effect; /* with two or more in */
    Amount amounts[2];
    bool may_repeat;
} Piece;

static const Piece WITH_POINTER[] = {
    {"count every #", REMOVES, {{2, 12}}, true},
    {"remove", REMOVES, .may_repeat = true},
    {"skip #", MOVES, {{1, 9}}},
    {"turn"},
    {"skip round + #", MOVES, {{-1, 2}}},
    {"skip alive / #", MOVES, {{2, 4}}},
    {"remove place here + alive / 2", REMOVES},
    {NULL},
};
static const Piece WITH_PLACES[] = {
    {"remove first #", REMOVES, {{1, 3}}},
    {"remove last #", REMOVES, {{1, 3}}},
    {"remove ends", REMOVES, .may_repeat = true},
    {"reverse"},
    {"remove every # from #", REMOVES, {{2, 5}, {1, 2}}, true},
    {"remove every #", MAY_REMOVE, {{3, 5}}, true},
    {"remove lower half rounded down", REMOVES},
    {"remove lower half rounded up", REMOVES},
    {"remove upper half rounded down", REMOVES},
    {"remove upper half rounded up", REMOVES},
    {"remove lower third rounded up", REMOVES},
    {"remove upper third rounded up", REMOVES},
    {"remove place alive / 2 rounded up", REMOVES, .may_repeat = true},
    {NULL},
};
/* These are tried only alone. */
static const Piece LONE[] = {
    {"count every #", REMOVES, {{13, 500}}}, {"remove place #", REMOVES, {{2, 30}}}, {NULL}};

static const struct {
    const char *shape;
    const Piece *pieces;
} SETTINGS[] = {{"circle", WITH_POINTER},
                {"line", WITH_PLACES},
                {"bouncing line", WITH_POINTER},
                {"circle", LONE}};

static void add_piece(Family *family, const Piece *piece, const char *after) {
    buffer_printf(&family->text, "%s%s", piece->text, after);
    for (const char *at = piece->text, *first = strchr(at, '#'); (at = strchr(at, '#')); at++)
        family->amounts[family->count++] = piece->amounts[at != first];
}

/* `skip` and then `count every` is a longer count, and two turns are none. */
static bool is_worth_trying(const Piece *const *body, size_t statements, const Piece *pieces) {
    bool removes = false, is_new = true;
    for (size_t i = 0; i < statements; i++) {
        removes |= body[i]->effect == REMOVES;
        if (i > 0)
            is_new &=
                (body[i] != body[i - 1] || body[i]->may_repeat) &&
                !(pieces == WITH_POINTER && body[i - 1] == &pieces[2] && body[i] <= &pieces[1]);
    }
    return removes && is_new;
}

static bool visit_body(const char *shape, const Piece *const *body, size_t statements,
                       FamilyVisit *visit, void *data) {
    static const Piece removal = {"remove first #", REMOVES, {{0, 1}}},
                       skip = {"skip #", MOVES, {{0, 3}}};
    Family family = {shape};
    add_piece(&family, &removal, "\n");
    if (strcmp(shape, "line") != 0)
        add_piece(&family, &skip, "\n");
    buffer_text(&family.text, "repeat down to 1 { ");
    for (size_t i = 0; i < statements; i++)
        add_piece(&family, body[i], i + 1 < statements ? "; " : " }\n");
    buffer_string(&family.text);
    const bool goes_on = visit(data, &family);
    VEC_FREE(family.text);
    return goes_on;
}

bool space_visit_loops(size_t statements, FamilyVisit *visit, void *data) {
    bool goes_on = true;
    for (size_t setting = 0; setting < COUNT_OF(SETTINGS); setting++) {
        const Piece *pieces = SETTINGS[setting].pieces,
                    *body[MOST_STATEMENTS] = {pieces, pieces, pieces};
        for (size_t carry = 0;
             goes_on && carry < statements && (pieces != LONE || statements == 1);) {
            goes_on = !is_worth_trying(body, statements, pieces) ||
                      visit_body(SETTINGS[setting].shape, body, statements, visit, data);
            for (carry = 0; carry < statements && !(++body[carry])->text; carry++)
                body[carry] = pieces;
        }
    }
    return goes_on;
}

bool space_visit_sieves(FamilyVisit *visit, void *data) {
    static const struct {
        const char *text;
        Amount amounts[MOST_AMOUNTS];
    } sieves[] = {
        {"remove every # from #\n", {{2, 12}, {1, 12}}},
        {"for k in #..n by # {\n    if k > alive { break }\n    remove every k\n}\n",
         {{2, 9}, {1, 6}}},
        {"for k in 1..n {\n    if k > alive { break }\n    remove every # * k + # from k + #\n}\n",
         {{1, 3}, {0, 4}, {0, 4}}},
        {"let k = #\nrepeat while k <= alive {\n    repeat k times { remove every k }\n    k += "
         "1\n}\n",
         {{2, 4}}},
        {"repeat while round < alive { remove every survivors[round] from round + # }\n", {{1, 3}}},
        {"remove every 2 from 1\nfor i in #..n {\n    if i > alive or survivors[i] > alive { break "
         "}\n    remove every survivors[i]\n}\n",
         {{1, 3}}},
        {"for k in 1..ilog(n, 2) { remove every #^k }\n", {{2, 5}}},
        {"for k in 1..n {\n    if prime(k) > alive { break }\n    remove every prime(k)\n}\n"},
        {"remove every #\nfor i in 2..n {\n    if i > alive or survivors[i] > alive { break }\n    "
         "remove every survivors[i]\n}\n",
         {{2, 6}}},
        {"for i in #..n {\n    if i > alive or survivors[i] > alive { break }\n    remove every "
         "survivors[i]\n}\n",
         {{1, 4}}},
        {"for i in #..n {\n    if i > alive or i + survivors[i] > alive { break }\n    remove "
         "every survivors[i] from i + survivors[i]\n}\n",
         {{1, 4}}},
    };
    bool goes_on = true;
    for (size_t i = 0; goes_on && i < COUNT_OF(sieves); i++) {
        Family family = {"line"};
        buffer_text(&family.text, sieves[i].text);
        for (const char *at = buffer_string(&family.text); (at = strchr(at, '#'));
             at++, family.count++)
            family.amounts[family.count] = sieves[i].amounts[family.count];
        goes_on = visit(data, &family);
        VEC_FREE(family.text);
    }
    return goes_on;
}

void family_write(const Family *family, const Small *numbers, Buffer *out) {
    size_t line = out->count, index = 0;
    for (const char *at = family->text.items; *at; at++) {
        if (*at != '#') {
            buffer_char(out, *at);
            line = *at == '\n' ? out->count : line;
        } else if (!numbers) {
            buffer_printf(out, "a%zu", index++);
        } else if (numbers[index] == 0 && at[1] == '\n' && at[-2] != '+') {
            out->count = line;
            index++, at++;
        } else if (numbers[index] <= 0 && at[-2] == '+') {
            out->count -= strlen(" + ");
            if (numbers[index++] < 0)
                buffer_printf(out, " - %" PRI_SMALL, -numbers[index - 1]);
        } else {
            buffer_printf(out, "%" PRI_SMALL, numbers[index++]);
        }
    }
}
