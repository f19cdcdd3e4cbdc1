/* Estimating a measure from plays that are made at random. Each play draws from a stream of its
 * own, so the counts are the same however many threads make them. */
#include "solve/measure/measuring.h"

#include "base/parallel.h"
#include "base/random.h"
#include "solve/chance/roller.h"

/* The normal distribution has 95% of its weight within this many standard deviations. */
#define DEVIATIONS 1.959964

typedef struct {
    const Query *query;
    Reading everything; /* which a strategy may read, since no two plays are merged */
    Walker walkers[LIMIT_JOBS];
    Distribution counts[LIMIT_JOBS];
} Sampler;

static bool ask_script(const Sampler *sampler, const Walker *walker, uint64_t *random,
                       size_t *index) {
    Machine *vm = walker->vm;
    const Settings *settings = sampler->query->settings;
    const Small player = walker_player(walker);
    const StrategyView view = {walker,
                               walker_strategy(walker, settings, player),
                               walker_role(walker, settings, player),
                               player,
                               walker_site(walker),
                               walker_has_view(walker, settings),
                               .allowed = &sampler->everything};
    if (!role_wants_nothing(view.role) ||
        (role_has_script(view.role) && walker_secrets(walker) > 0)) {
        fault_set(&vm->fault, STATUS_WRONG, view.site->span,
                  walker_secrets(walker) > 0
                      ? "player %s moves at the same time as another, which cannot be sampled"
                      : "player %s follows no `play` strategy, so his moves cannot be sampled",
                  vm_player_name(vm, player).text);
        return fault_help(&vm->fault, "leave `method = sample` out, and the game is solved");
    }
    SCOPED(Ratios) odds = {0};
    if (!view_play(&view, index, &odds))
        return false;
    if (odds.count > 0)
        *index = picks_draw(&(Picks){odds.count, .odds = odds.items}, random);
    return true;
}

static bool take_step(const Sampler *sampler, Walker *walker, uint64_t *random) {
    size_t index = walker_forced(walker, sampler->query->settings);
    if (index == NOT_LEGAL)
        return walker_refuse_forced(walker, sampler->query->settings);
    if (walker_site(walker)->is_roll)
        index = walker_draw(walker, random);
    else if (index == NOT_FORCED && !ask_script(sampler, walker, random, &index))
        return false;
    return walker_take(walker, index);
}

static bool play(void *shared, unsigned thread, size_t number) {
    Sampler *sampler = shared;
    const Settings *settings = sampler->query->settings;
    Walker *walker = &sampler->walkers[thread];
    Machine *vm = walker->vm;
    uint64_t random = random_stream(settings->seed, number);
    roller_sample(vm->roller, &random);
    bool ok = walker_start(walker);
    for (uint64_t step = 0; ok && walker->event == EVENT_CHOICE; step++)
        ok = walker_may_go_on(walker, step) && take_step(sampler, walker, &random);
    roller_sample(vm->roller, NULL);
    const List *result = NULL;
    ok = ok &&
         (walker->made >= list_count(settings->after) || walker_refuse_forced(walker, settings)) &&
         measure_judge(sampler->query->measure, walker, &result);
    if (list_count(result) > 0)
        distribution_add(&sampler->counts[thread], result->items)->exact.num++;
    return ok;
}

static bool *all_true(size_t count) {
    return memset(mem_alloc(count, sizeof(bool)), true, count * sizeof(bool));
}

bool sample_plays(const Query *query, Distribution *found) {
    const Program *program = query->vm->program;
    const Context *context = query->vm->context;
    const size_t strategies = query->settings->roles.count;
    FREED bool *yes = all_true(program->symbols.count + strategies);
    FREED Sampler *sampler = mem_alloc(1, sizeof *sampler);
    *sampler = (Sampler){query, {yes, yes, yes}};
    const unsigned threads = context->shortcuts ? context->jobs : 1;
    for (unsigned thread = 0; thread < threads; thread++) {
        sampler->walkers[thread] = (Walker){vm_clone(query->vm, thread > 0), .remembers = true};
        sampler->counts[thread] = distribution_new(FIELD_EXACT, found->type);
    }
    unsigned failed = 0;
    const bool ok = parallel_for(threads, (size_t)query->settings->samples, play, sampler, &failed);
    if (!ok)
        query->vm->fault = sampler->walkers[failed].vm->fault;
    for (unsigned thread = 0; thread < threads; thread++) {
        Distribution *counts = &sampler->counts[thread];
        for (size_t i = 0; i < counts->parts.count; i++)
            number_add(FIELD_EXACT, distribution_add(found, &counts->values->items[i]),
                       &counts->parts.items[i]);
        distribution_free(counts);
        walker_free(&sampler->walkers[thread]);
        vm_free(sampler->walkers[thread].vm);
    }
    context_use(context, USED_ESTIMATE);
    return ok;
}

/* The further end of Wilson's interval, which unlike the textbook's is sound near 0 and 1. */
double sample_margin_of_chance(const Distribution *found, const Ratio *chance) {
    const double n = fmpq_get_d(&found->total.exact), p = fmpq_get_d(chance), z = DEVIATIONS;
    return (fabs(0.5 - p) * z * z / n + z * sqrt(p * (1 - p) / n + z * z / (4 * n * n))) /
           (1 + z * z / n);
}

/* Student's quantile is taken from the first terms of its series in 1 / (n - 1). */
double sample_margin_of_mean(const Distribution *found, const Ratio *mean) {
    SCOPED(Ratio) gap = RATIO_ZERO;
    double squares = 0;
    for (size_t i = 0; i < found->parts.count; i++) {
        value_as_ratio(found->type, &found->values->items[i], &gap);
        fmpq_sub(&gap, &gap, mean);
        squares += fmpq_get_d(&found->parts.items[i].exact) * pow(fmpq_get_d(&gap), 2);
    }
    const double n = fmpq_get_d(&found->total.exact), freedom = fmax(n - 1, 1), z = DEVIATIONS;
    const double t = z + (pow(z, 3) + z) / (4 * freedom) +
                     (5 * pow(z, 5) + 16 * pow(z, 3) + 3 * z) / (96 * freedom * freedom);
    return t * sqrt(squares / freedom / n);
}
