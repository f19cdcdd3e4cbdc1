/* Finds what the rows of a sweep over a game can share. A param that only sets the game up makes no
 * difference to a state that two rows both reach. */
#include "compiler/optimize/optimizer.h"

void plan_sharing(Plan *plan, const Checked *checked) {
    const CheckedRule *rule = &checked->rule;
    if (rule->kind != KIND_GAME || !checked->question.last_swept)
        return;
    const Node *play = rule->body.statements;
    while (play && !(play->effects.writes & ASPECT_CHOICE))
        play = play->next;
    VEC_EACH (Symbol *const, symbol, checked->symbols)
        if ((*symbol)->kind == SYMBOL_PARAM && !nodes_use(play, *symbol) &&
            !nodes_use(rule->prefer, *symbol))
            VEC_PUSH(plan->openers, *symbol);
    plan->asks_only_who = !(rule->body.effects.writes & ASPECT_OUTPUT) &&
                          !checked->question.traces &&
                          effects_within(checked->question.effects,
                                         (Effects){ASPECT_COUNT | ASPECT_LABELS | ASPECT_PLACES}) &&
                          !(rule->body.effects.writes & ASPECT_SEATING);
}
