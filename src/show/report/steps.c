/* Turning what the VM reports into steps. */
#include "show/report/steps.h"

#include "language/values.h"
#include "value/text.h"

typedef struct {
    Follower *follower;
    Step step;
    Int gone; /* before this step */
    /* A row that may yet fail its `where` is followed on a second run, once it has passed. */
    bool muted;
} Following;

static void describe_statement(Span span, Buffer *out) {
    enum { WIDEST = 48 };
    SCOPED(Buffer) quote = {0};
    span_quote(span, &quote);
    const size_t length = quote.count > WIDEST
                              ? text_cut(quote.items, quote.count, WIDEST - strlen("..."))
                              : quote.count;
    out->count = 0;
    buffer_add(out, quote.items, length);
    buffer_text(out, length < quote.count ? "..." : "");
    buffer_string(out);
}

static void describe_choice(Step *step, const Instruction *previous) {
    const Machine *vm = step->vm;
    step->choice.count = 0;
    step->move = previous->opcode == OP_CHOOSE ? &vm->state.ints[previous->a] : NULL;
    const Site *site = step->move ? &vm->program->rule.sites.items[previous->c] : NULL;
    step->move_type = site ? site->type : TYPE_INT;
    if (site && site->texts)
        buffer_text(&step->choice, site->texts[*step->move - 1]);
    else if (site && site->type == TYPE_TEXT)
        text_write(&step->choice, step->move);
    else if (site)
        value_write(site->type, step->move, &step->choice);
    buffer_string(&step->choice);
}

static bool hear_step(void *data, Machine *vm, const Instruction *previous, Span span) {
    Following *following = data;
    Step *step = &following->step;
    People *people = &vm->state.people;
    if (following->muted)
        return true;
    if (!label_runs_of_leavers(&step->out, people, &following->gone,
                               following->follower->most_runs))
        return false;
    /* A lap may turn out to have no room for a whole pass. */
    if (step->out.count == 0 && (previous->opcode == OP_LAPS || previous->opcode == OP_LAPS_TIMES))
        return true;
    int_add(&following->gone, &following->gone, &step->out.count);
    step->vm = vm;
    step->number++;
    step->line = span_line(span);
    describe_statement(span, &step->statement);
    describe_choice(step, previous);
    step->has_pointer = *people_alive(people) != 0;
    step->facing_up = people_pointer(people)->down == people_are_reversed(people);
    return (!step->has_pointer || people_current(people, &step->pointer)) &&
           following->follower->step(following->follower, step);
}

static bool hear_line(void *data, const Buffer *text, Fault *fault) {
    const Audience *listener = &((const Following *)data)->follower->listener;
    return listener->line(listener->data, text, fault);
}

static bool finish_row(void *data, Runner *runner) {
    Following *following = data;
    const bool filters = following->muted;
    following->muted = false;
    const bool ok = (!filters || (runner_row(runner) == ROW_SHOWN && runner_finish_run(runner))) &&
                    following->follower->finish(following->follower, runner);
    following->muted = filters;
    following->step.number = 0;
    int_clear(&following->gone);
    return ok;
}

bool steps_follow(Inquiry *inquiry, Follower *follower) {
    Following following = {follower, .muted = inquiry->program->question.filters};
    const Audience audience = {&following, follower->listener.line ? hear_line : NULL, hear_step,
                               follower->few};
    const bool ok = sweep_visit(inquiry, audience, finish_row, &following);
    Step *step = &following.step;
    VEC_FREE(step->statement);
    VEC_FREE(step->choice);
    label_runs_free(&step->out);
    int_clear(&step->pointer);
    int_clear(&following.gone);
    return ok;
}
