/* Running the analyses in turn. */
#include "compiler/optimize/optimizer.h"

static bool exceeds(const Node *node, const void *allowed) {
    return !effects_within(node->own, *(const Effects *)allowed);
}

const Node *find_excess(const Node *node, Effects allowed) {
    return node_search(node, exceeds, &allowed);
}

Plan plan_make(const Checked *checked, bool shortcuts) {
    Plan plan = {.nodes = mem_alloc(checked->tree.node_count, sizeof(NodePlan))};
    const unsigned asked = checked->question.effects.reads |
                           nodes_effects(checked->rule.prefer).reads |
                           (checked->question.follows_people ? ASPECT_HISTORY : 0U);
    plan.shortcuts[SHORTCUT_LOG] =
        plan_storage(&plan.storage, &checked->rule.body, asked, shortcuts);
    plan.function_storage = mem_alloc(checked->called, sizeof(Storage));
    for (size_t i = 0; i < checked->called; i++) {
        const Body *body = &checked->instances.items[i]->body;
        plan_storage(&plan.function_storage[i], body, 0, shortcuts);
        if (shortcuts) {
            plan_laps(&plan, body);
            plan_hoisting(&plan, body->statements);
            plan_running_folds(&plan, body, &plan.function_storage[i]);
        }
    }
    plan_tallies(&plan, checked);
    if (!shortcuts) {
        for (Shortcut shortcut = 0; shortcut < SHORTCUTS_END; shortcut++)
            plan.shortcuts[shortcut] = refused("it is turned off", NULL);
        return plan;
    }
    plan.shortcuts[SHORTCUT_LAPS] = plan_laps(&plan, &checked->rule.body);
    plan_endings(&plan, checked);
    plan.shortcuts[SHORTCUT_LINEAR_ROWS] = plan_linear_rows(&plan, checked);
    plan.row_leap = row_leap_plan(checked);
    plan_round_period(&plan, checked);
    plan.shortcuts[SHORTCUT_SYMMETRY] = plan_symmetry(&plan, checked);
    plan_hoisting(&plan, checked->rule.body.statements);
    plan_running_folds(&plan, &checked->rule.body, &plan.storage);
    plan_hoisting(&plan, checked->rule.prefer);
    VEC_EACH (const CheckedColumn, column, checked->question.columns)
        plan_hoisting(&plan, column->value);
    plan_sharing(&plan, checked);
    return plan;
}

void plan_free(Plan *plan) {
    mem_free(plan->nodes);
    mem_free(plan->function_storage);
    VEC_FREE(plan->loop_inputs);
    leap_free(plan->leap);
    row_leap_free(plan->row_leap);
    VEC_FREE(plan->bounds);
    VEC_FREE(plan->tallies);
    VEC_FREE(plan->openers);
}
