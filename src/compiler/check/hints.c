/* What one pass of the checker has learnt for the next. A hint only ever grows more exact, so the
 * passes come to an end. */
#include "compiler/check/checker.h"

static Buffer key_of(const Checker *c, Span place) {
    Buffer key = {0};
    buffer_pack(&key, (uintptr_t)place.source);
    buffer_pack(&key, place.start);
    if (c->function)
        buffer_add(&key, c->function->signature,
                   node_count(c->function->parameters) * sizeof(Type));
    return key;
}

Type hint_at(const Checker *c, Span place) {
    SCOPED(Buffer) key = key_of(c, place);
    const uint32_t number = interner_find(&c->hints->places, key.items, key.count);
    return number == NOT_INTERNED ? TYPE_UNKNOWN : c->hints->types.items[number];
}

static int exactness(Type type) {
    return type == TYPE_UNKNOWN              ? 0
           : type == TYPE_OPEN               ? 1
           : type_of_cell(type) == TYPE_OPEN ? 2
                                             : 3 + type_has_fraction_cells(type);
}

void learn(Checker *c, Span place, Type type) {
    if (exactness(type) <= exactness(hint_at(c, place)))
        return;
    SCOPED(Buffer) key = key_of(c, place);
    const uint32_t number = interner_add(&c->hints->places, key.items, key.count);
    if (number == c->hints->types.count)
        VEC_PUSH(c->hints->types, type);
    c->hints->types.items[number] = type;
    c->hints->learnt = true;
}

Type hinted(const Checker *c, Span place, Type type) {
    const Type cell = type_of_cell(type),
               learnt = cell == TYPE_OPEN || cell == TYPE_INT ? hint_at(c, place) : TYPE_UNKNOWN;
    return learnt == TYPE_UNKNOWN || (cell == TYPE_INT && learnt != TYPE_RATIO)
               ? type_as_kept(type)
               : type_with_cell(type, learnt);
}

void learn_entries(Checker *c, Span place, Type declared, Type given) {
    const Type had = type_of_cell(declared), cell = type_as_kept(type_of_cell(given));
    if (had == TYPE_OPEN ? cell == TYPE_TEXT || type_has_numbers(cell)
                         : had == TYPE_INT && cell == TYPE_RATIO)
        learn(c, place, cell);
}
