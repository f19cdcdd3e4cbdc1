/* Reading a strategy, from the inside out. */
#include "solve/graph/role.h"

#include "language/recipe.h"
#include "language/values.h"

static bool read_script(Role *role, const Int *word, Machine *vm) {
    const Library *library = vm->program->library;
    StrategyInfo info = {0};
    if (*word == WORD_RANDOM) {
        role->plays = true;
        fmpq_one(&role->slip);
        return true;
    }
    if (recipe_kind(word) == RECIPE_MADE) {
        if (!vm->guest->make(vm->guest, word, vm->context, &info, &vm->fault))
            return false;
    } else if (*word >= WORD_STRATEGIES) {
        info = library->strategies.items[*word - WORD_STRATEGIES];
    } else if (*word != WORD_DEFAULT) {
        return fault_error(&vm->fault, "`%s` is no strategy", word_name(library, (size_t)*word));
    }
    int_set(&role->script, word);
    role->plays = info.plays;
    role->keeps = info.keeps;
    role->wants = info.wants;
    return true;
}

/* He keeps to his way only if neither this slip nor an earlier one takes him from it. */
static bool add_slip(Role *role, const Int *packed, Fault *fault) {
    SCOPED(Ratio) slip = RATIO_ZERO, steady = RATIO_ZERO;
    ratio_unpack(&slip, packed);
    if (fmpq_sgn(&slip) < 0 || fmpq_cmp_ui(&slip, 1) > 0)
        return fault_error(fault, "the chance of erring must be from 0 to 1, and is %s",
                           value_brief(TYPE_RATIO, packed).text);
    fmpq_sub(&steady, &(Ratio){1, 1}, &role->slip);
    fmpq_addmul(&role->slip, &steady, &slip);
    return true;
}

static bool add_level(Role *role, const Int *level, Machine *vm) {
    if (*level != 0 && !int_counts_to(level, INT(LIMIT_LEVEL)))
        return fault_error(&vm->fault, "a level must be from 0 to %d, and is %s", LIMIT_LEVEL,
                           int_brief(level).text);
    if (role_wants_nothing(role))
        return fault_error(&vm->fault,
                           "`level` needs a strategy that has wants, and this one only plays");
    role->level = (uint32_t)*level;
    role->plays = true;
    if (*level > 0)
        return true;
    int_clear(&role->script);
    role->keeps = false;
    return read_script(role, INT(WORD_RANDOM), vm);
}

static bool read_word(Role *role, const Int *word, Machine *vm) {
    const RecipeKind kind = recipe_kind(word);
    if (kind == RECIPE_NONE || kind == RECIPE_MADE)
        return read_script(role, word, vm);
    SCOPED(Int) inner = 0, number = 0;
    packed_get(word, 1, &inner);
    packed_get(word, 2, &number);
    return read_word(role, &inner, vm) &&
           (kind == RECIPE_ERRS ? add_slip(role, &number, &vm->fault)
                                : kind != RECIPE_LEVEL || add_level(role, &number, vm));
}

bool role_read(Role *role, const Int *word, Machine *vm) {
    *role = (Role){.slip = RATIO_ZERO};
    int_set(&role->word, word);
    if (!read_word(role, word, vm))
        return false;
    /* One who always errs has no use for his wants. */
    if (fmpq_is_one(&role->slip)) {
        int_clear(&role->script);
        *role = (Role){role->word, .slip = role->slip, .plays = true};
    }
    return true;
}

void Role_release(Role *role) {
    int_clear(&role->word);
    int_clear(&role->script);
    fmpq_clear(&role->slip);
}
