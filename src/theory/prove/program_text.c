/* The function a(n), in the rule language, in PARI/GP and in Python. The last two do not call
 * themselves, as neither language lets that go deep. */
#include "theory/prove/derivation.h"

#include <stdio.h>

static const char *const UNKNOWNS[] = {"m", "p", "d", "q"};
const char *const NEXT_PARTS[] = {"left", "next_place", "next_facing", "next_phase"};
const char *const FIRST_PARTS[] = {"entering", "first_place", "first_facing", "first_phase"};

Brief recurrence_arguments(const Recurrence *r) {
    Brief arguments;
    const Term *const *parts = r->step.from.parts;
    snprintf(arguments.text, sizeof arguments.text, "m%s%s%s", parts[START_PLACE] ? ", p" : "",
             parts[START_FACING] ? ", d" : "", parts[START_PHASE] ? ", q" : "");
    return arguments;
}

/* In a program for the OEIS, a lone survivor is a number. */
static bool gives_number(const Derivation *d) {
    return d->notation != NOTATION_RULE && recurrence_leaves_one(d->loop) &&
           (d->small->bases.count == 0 || recurrence_leaves_one(d->small));
}

static void write_bases(const Derivation *d, const Recurrence *r, const char *people,
                        const char *action, bool as_number) {
    static const char *const words[][4] = {[NOTATION_RULE] = {"if ", " and ", " { ", " }"},
                                           [NOTATION_PARI] = {"if(", " && ", ", ", ");"},
                                           [NOTATION_PYTHON] = {"if ", " and ", ": ", ""}};
    const char *const *word = words[d->notation];
    const bool calls = d->notation == NOTATION_PARI && strcmp(action, "return ") == 0;
    for (size_t i = 0; i < r->bases.count; i++) {
        const Start start = recurrence_base(r, d->algebra, i);
        buffer_printf(d->out, "    %s%s == %" PRI_SMALL, word[0], people,
                      start.parts[START_PEOPLE]->value);
        for (size_t part = START_PLACE; part < START_PARTS; part++)
            if (r->step.from.parts[part])
                buffer_printf(d->out, "%s%s == %" PRI_SMALL, word[1], UNKNOWNS[part],
                              start.parts[part]->value);
        buffer_printf(d->out, "%s%s%s", word[2], calls ? "return(" : action, as_number ? "" : "[");
        for (size_t j = 0; j < r->bases.items[i].count; j++) {
            buffer_text(d->out, j ? ", " : "");
            int_write(d->out, &r->bases.items[i].entries[j]->value);
        }
        buffer_printf(d->out, "%s%s%s\n", as_number ? "" : "]", calls ? ")" : "", word[3]);
    }
}

/* The parts of a start, as these functions give them. With none, they are those of a plain opening.
 */
static void write_start(const Derivation *d, const char *const *functions, const char *arguments) {
    for (size_t part = 0; part < START_PARTS; part++) {
        if (!d->loop->step.from.parts[part])
            continue;
        buffer_text(d->out, part ? ", " : "");
        if (functions)
            buffer_printf(d->out, "%s(%s)", functions[part], arguments);
        else
            term_write(d->first->parts[part], d->notation, NULL, NULL, d->out);
    }
}

/* Ends a function by applying `map` to the survivors of the start that `functions` give. */
static void write_return(const Derivation *d, const char *map, const char *const *functions,
                         const char *arguments) {
    const bool sorts = d->loop->step.frame == BY_POINTER;
    buffer_printf(d->out, "    return %s[%s(%s, x) for x in loop(", sorts ? "sorted(" : "", map,
                  arguments);
    write_start(d, functions, arguments);
    buffer_printf(d->out, ")]%s\n}\n", sorts ? ")" : "");
}

static void write_rule(const Derivation *d, const char *arguments) {
    buffer_printf(d->out,
                  "# The positions of the survivors. The base cases come from running the "
                  "loop.\ndefine loop(%s) {\n",
                  arguments);
    write_bases(d, d->loop, "m", "return ", false);
    write_return(d, "was", NEXT_PARTS, arguments);
    if (d->is_plain) {
        buffer_text(d->out, "define a(n) = loop(");
        write_start(d, NULL, NULL);
        buffer_text(d->out, ")\n");
    } else {
        buffer_text(d->out, "define a(n) {\n");
        write_bases(d, d->small, "n", "return ", false);
        write_return(d, "label", FIRST_PARTS, "n");
    }
}

static void write_pari(const Derivation *d, const char *arguments) {
    const bool sorts = d->loop->step.frame == BY_POINTER;
    buffer_printf(d->out, "a(n) = {\n    my(%s, starts = List(), xs);\n", arguments);
    write_bases(d, d->small, "n", "return ", gives_number(d));
    buffer_printf(d->out, "    [%s] = [", arguments);
    write_start(d, d->is_plain ? NULL : FIRST_PARTS, "n");
    buffer_printf(d->out, "];\n    while(m > %" PRI_SMALL ", listput(starts, [%s]); [%s] = [",
                  d->loop->last_base, arguments, arguments);
    write_start(d, NEXT_PARTS, arguments);
    buffer_text(d->out, "]);\n");
    write_bases(d, d->loop, "m", "xs = ", false);
    buffer_printf(
        d->out, "    forstep(i = #starts, 1, -1, [%s] = starts[i]; xs = [was(%s, x) | x <- xs]);\n",
        arguments, arguments);
    buffer_text(d->out, d->is_plain ? "" : "    xs = [label(n, x) | x <- xs];\n");
    buffer_printf(d->out, "    %s;\n}\n", gives_number(d) ? "xs[1]" : sorts ? "vecsort(xs)" : "xs");
}

static void write_python(const Derivation *d, const char *arguments) {
    const bool sorts = d->loop->step.frame == BY_POINTER;
    buffer_text(d->out, "def a(n):\n");
    write_bases(d, d->small, "n", "return ", gives_number(d));
    buffer_printf(d->out, "    starts = []\n    %s = ", arguments);
    write_start(d, d->is_plain ? NULL : FIRST_PARTS, "n");
    buffer_printf(d->out,
                  "\n    while m > %" PRI_SMALL ":\n        starts.append([%s])\n        %s = ",
                  d->loop->last_base, arguments, arguments);
    write_start(d, NEXT_PARTS, arguments);
    buffer_char(d->out, '\n');
    write_bases(d, d->loop, "m", "xs = ", false);
    buffer_text(d->out,
                "    for start in reversed(starts):\n        xs = [was(*start, x) for x in xs]\n");
    buffer_text(d->out, d->is_plain ? "" : "    xs = [label(n, x) for x in xs]\n");
    buffer_printf(d->out, "    return %s\n",
                  gives_number(d) ? "xs[0]"
                  : sorts         ? "sorted(xs)"
                                  : "xs");
}

void program_write(const Derivation *d) {
    (d->notation == NOTATION_RULE   ? write_rule
     : d->notation == NOTATION_PARI ? write_pari
                                    : write_python)(d, recurrence_arguments(d->loop).text);
}
