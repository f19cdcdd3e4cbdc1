/* Where a built-in may be used: some need people, and some a solver. */
#include "compiler/check/checker.h"

bool may_use_people(Checker *c, Span span) {
    if (c->at.phase == PHASE_BINDING)
        return refuse_before_run(c, span);
    if (c->body->seating)
        return true;
    const Node *seating =
        node_find(c->function ? c->function->define->define.body : c->rule, NODE_SEAT);
    if (seating)
        return fault_help(mistake(c, span, "nobody is seated yet"), "move `%s` above this",
                          quoted(c, seating->span));
    if (c->function)
        return fault_help(
            mistake(c, span, "this function seats no people, and cannot see the rule's"),
            "pass it what it needs, or begin it with `line of n` or `circle of n`");
    return fault_help(mistake(c, span, "this rule seats no people"),
                      "begin with `line of n` or `circle of n`");
}

/* What the rule would have to be, or NULL if it is. */
static const char *unmet(SolverNeed need, RuleKind kind) {
    switch (need) {
    case NEEDS_MOVES:
        return kind == KIND_GAME || kind == KIND_PUZZLE ? NULL : "a game or a puzzle";
    case NEEDS_PUZZLE:
        return kind == KIND_PUZZLE ? NULL : "a puzzle";
    case NEEDS_GAME:
        return kind == KIND_GAME ? NULL : "a game";
    case NEEDS_TIES:
        return kind != KIND_PUZZLE ? NULL : "a game or a rule with rolls";
    case NEEDS_PLAYS:
        return kind != KIND_PLAIN ? NULL : "a game, a puzzle or a rule with rolls";
    case NEEDS_ODDS:
    case NEEDS_NO_SOLVER:
        break;
    }
    return NULL;
}

static bool may_use_solver(Checker *c, Span span, const Builtin *builtin) {
    const char *lacking = unmet(builtin->needs, c->checked->rule.kind);
    if (c->at.phase == PHASE_MEASURE && builtin->id == BUILTIN_moves &&
        c->checked->rule.kind != KIND_PLAIN)
        return true;
    if (c->at.phase == PHASE_MEASURE)
        mistake(c, span, "`%s` cannot be asked of a single play", builtin->name);
    else if (c->at.phase != PHASE_QUESTION)
        fault_help(mistake(c, span, "`%s` is known only to a question", builtin->name),
                   "use it in `show` or `expect`");
    else if (lacking)
        mistake(c, span, "`%s` needs %s, and this rule is none", builtin->name, lacking);
    return c->at.phase == PHASE_QUESTION && !lacking;
}

bool may_use_builtin(Checker *c, Span span, const Builtin *builtin) {
    if (builtin->gives == TYPE_DECIMAL && c->at.phase != PHASE_QUESTION)
        return fault_help(mistake(c, span, "`%s` is known only to a question", builtin->name),
                          "use it in `show` or `expect`");
    if (builtin->gives == TYPE_WORD)
        return fault_help(
            mistake(c, span, "`%s` makes a strategy, which only a binding can take", builtin->name),
            "write something like `player2 = %s`",
            builtin->id == BUILTIN_errs ? "errs(default, 1/20)" : "level(2)");
    if (builtin->id == BUILTIN_endless && c->at.phase != PHASE_MEASURE)
        return fault_help(mistake(c, span, "`endless` is asked of one play among many"),
                          "write `chance(endless)`");
    /* A function has only its arguments to go by, whatever its Effects say. */
    if (builtin->kind == FORM_FUNCTION || builtin->kind == FORM_FOLD)
        return true;
    const unsigned reads = effects_of(builtin->effects).reads;
    if (reads && c->at.phase == PHASE_BINDING)
        return refuse_before_run(c, span);
    if (builtin->needs != NEEDS_NO_SOLVER)
        return may_use_solver(c, span, builtin);
    return !(reads & ASPECTS_OF_PEOPLE) || may_use_people(c, span);
}
