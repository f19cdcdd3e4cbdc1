/* Z3, through a few functions of its C API.
 *
 * The process may be using Z3 for other things, so every setting here belongs to one solver. Z3 is
 * told to leave SIGINT alone, and is given no timeout, for which it would start a thread that it
 * cannot do without. */
#include "theory/prove/smt.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

typedef void *Object; /* any of Z3's handles */

/* clang-format off */
#define Z3_FUNCTIONS(X) \
    X(Object, mk_context, (Object settings)) \
    X(void, del_context, (Object z3)) \
    X(void, set_error_handler, (Object z3, Object handler)) \
    X(int, get_error_code, (Object z3)) \
    X(void, interrupt, (Object z3)) \
    X(Object, mk_string_symbol, (Object z3, const char *name)) \
    X(Object, mk_int_sort, (Object z3)) \
    X(Object, mk_const, (Object z3, Object symbol, Object sort)) \
    X(const char *, get_numeral_string, (Object z3, Object term)) \
    X(Object, mk_params, (Object z3)) \
    X(void, params_inc_ref, (Object z3, Object params)) \
    X(void, params_dec_ref, (Object z3, Object params)) \
    X(void, params_set_bool, (Object z3, Object params, Object name, bool value)) \
    X(void, params_set_uint, (Object z3, Object params, Object name, unsigned value)) \
    X(Object, mk_solver_for_logic, (Object z3, Object logic)) \
    X(void, solver_inc_ref, (Object z3, Object solver)) \
    X(void, solver_dec_ref, (Object z3, Object solver)) \
    X(void, solver_set_params, (Object z3, Object solver, Object params)) \
    X(void, solver_from_string, (Object z3, Object solver, const char *script)) \
    X(int, solver_check, (Object z3, Object solver)) \
    X(Object, solver_get_model, (Object z3, Object solver)) \
    X(void, model_inc_ref, (Object z3, Object model)) \
    X(void, model_dec_ref, (Object z3, Object model)) \
    X(bool, model_eval, (Object z3, Object model, Object term, bool complete, Object *value))
/* clang-format on */

/* NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a declaration. */
#define AS_Z3_FIELD(result, name, parameters) result(*name) parameters;

struct Z3 {
    const Context *context;
    void *library;
    Object own; /* Z3's context, or NULL until it is needed */
    Z3_FUNCTIONS(AS_Z3_FIELD)
};

enum { Z3_UNSAT = -1, Z3_SAT = 1, Z3_OUT_OF_MEMORY = 7 };
/* Z3 aborts if it cannot have the memory to start. */
#define Z3_LEAST_BYTES 64e6

/* Debian's name has only the major version. Most others have the minor one too. */
static void *load_from(const char *folder) {
    enum { NEWEST = 30, OLDEST = 8 };
    void *library = NULL;
    SCOPED(Buffer) name = {0};
    for (int minor = NEWEST + 2; !library && minor >= OLDEST; minor--) {
        name.count = 0;
        buffer_printf(&name,
                      minor == NEWEST + 2   ? "%slibz3.so.4"
                      : minor == NEWEST + 1 ? "%slibz3.so"
                                            : "%slibz3.so.4.%d",
                      folder, minor);
        library = dlopen(buffer_string(&name), RTLD_LAZY | RTLD_NODELETE);
    }
    return library;
}

static void *load(void) {
    void *library = load_from("");
    const char *conda = getenv("CONDA_PREFIX");
    if (library || !conda || *conda != '/')
        return library;
    SCOPED(Buffer) folder = {0};
    buffer_printf(&folder, "%s/lib/", conda);
    library = load_from(buffer_string(&folder));
    return library;
}

/* ISO C has no cast from the pointer that `dlsym` gives to a function's. */
static bool find(void *library, const char *name, void *function) {
    void *found = dlsym(library, name);
    memcpy(function, &found, sizeof found);
    return found;
}

#define AND_FIND_Z3(result, name, parameters) &&find(z3.library, "Z3_" #name, &z3.name)

Z3 *z3_open(const Context *context) {
    if (context->smt_solver.ask)
        return mem_duplicate(&(Z3){context}, sizeof(Z3));
    Z3 z3 = {context, mem_could_hold(Z3_LEAST_BYTES) ? load() : NULL};
    return z3.library Z3_FUNCTIONS(AND_FIND_Z3) ? mem_duplicate(&z3, sizeof z3) : NULL;
}

void z3_close(Z3 *z3) {
    if (z3 && z3->own)
        z3->del_context(z3->own);
    if (z3 && z3->library)
        dlclose(z3->library);
    mem_free(z3);
}

/* One try at a script. */
typedef struct {
    const Z3 *z3;
    Object context, solver;
    int result;
    pthread_mutex_t lock;
    pthread_cond_t ended;
    bool is_over, is_interrupted;
} Query;

/* Thread 0 asks, and thread 1 interrupts it if the work is called off or takes far too long. */
static void check_or_watch(void *shared, unsigned thread) {
    enum { MOST_SECONDS = 20, NAP_NANOSECONDS = 50000000, BILLION = 1000000000 };
    Query *query = shared;
    const double deadline = clock_seconds() + MOST_SECONDS;
    if (thread == 0)
        query->result = query->z3->solver_check(query->context, query->solver);
    pthread_mutex_lock(&query->lock);
    query->is_over |= thread == 0;
    pthread_cond_signal(&query->ended);
    while (!query->is_over) {
        query->is_interrupted =
            clock_seconds() > deadline || !context_go_on(query->z3->context, &(Fault){0});
        if (query->is_interrupted)
            query->z3->interrupt(query->context);
        struct timespec until;
        clock_gettime(CLOCK_REALTIME, &until);
        until.tv_sec += (until.tv_nsec + NAP_NANOSECONDS) / BILLION;
        until.tv_nsec = (until.tv_nsec + NAP_NANOSECONDS) % BILLION;
        pthread_cond_timedwait(&query->ended, &query->lock, &until);
    }
    pthread_mutex_unlock(&query->lock);
}

/* A try is measured in Z3's own units of work, a second or less, so that a busy machine gives the
 * same verdict. */
enum { WORK = 1500000 };

static void configure(const Query *query, unsigned seed) {
    const Z3 *z3 = query->z3;
    Object context = query->context, params = z3->mk_params(context);
    z3->params_inc_ref(context, params);
    z3->params_set_bool(context, params, z3->mk_string_symbol(context, "ctrl_c"), false);
    z3->params_set_uint(context, params, z3->mk_string_symbol(context, "rlimit"), WORK);
    z3->params_set_uint(context, params, z3->mk_string_symbol(context, "random_seed"), seed);
    z3->solver_set_params(context, query->solver, params);
    z3->params_dec_ref(context, params);
}

static bool read_value(const Query *query, const Term *wanted, Int *value) {
    const Z3 *z3 = query->z3;
    Object context = query->context, model = z3->solver_get_model(context, query->solver),
           number = NULL;
    if (!model)
        return false;
    z3->model_inc_ref(context, model);
    Object unknown = z3->mk_const(context, z3->mk_string_symbol(context, wanted->name),
                                  z3->mk_int_sort(context));
    const char *digits = z3->model_eval(context, model, unknown, true, &number)
                             ? z3->get_numeral_string(context, number)
                             : "";
    const bool ok = *digits && fmpz_set_str(value, digits, 10) == 0;
    z3->model_dec_ref(context, model);
    return ok;
}

static Answer try_once(Z3 *z3, const char *script, unsigned seed, const Term *wanted, Int *value) {
    z3->own = z3->own ? z3->own : z3->mk_context(NULL);
    Query query = {z3, z3->own, .lock = PTHREAD_MUTEX_INITIALIZER,
                   .ended = PTHREAD_COND_INITIALIZER};
    if (!query.context)
        return ANSWER_NONE;
    z3->set_error_handler(query.context, NULL);
    query.solver =
        z3->mk_solver_for_logic(query.context, z3->mk_string_symbol(query.context, "QF_UFLIA"));
    z3->solver_inc_ref(query.context, query.solver);
    configure(&query, seed);
    z3->solver_from_string(query.context, query.solver, script);
    if (z3->get_error_code(query.context) == 0)
        parallel_run(2, check_or_watch, &query);
    if (z3->get_error_code(query.context) == Z3_OUT_OF_MEMORY)
        mem_could_hold(__builtin_inf());
    const Answer answer = query.result == Z3_UNSAT ? ANSWER_NEVER
                          : query.result == Z3_SAT && (!wanted || read_value(&query, wanted, value))
                              ? ANSWER_MAYBE
                              : ANSWER_NONE;
    z3->solver_dec_ref(query.context, query.solver);
    if (query.is_interrupted) {
        z3->del_context(z3->own);
        z3->own = NULL;
    }
    return answer;
}

/* The same by way of the context's own solver, whose reply is like `sat`, and then `(- 3)`. */
static Answer try_as_text(const Z3 *z3, const char *script, unsigned seed, const Term *wanted,
                          Int *value) {
    const SmtSolver *solver = &z3->context->smt_solver;
    SCOPED(Buffer) text = {0};
    buffer_printf(&text, "(set-option :rlimit %d)\n(set-option :random-seed %u)\n%s", WORK, seed,
                  script);
    if (wanted)
        buffer_printf(&text, "(eval %s :completion true)\n", wanted->name);
    const char *reply = solver->ask(solver->data, buffer_string(&text));
    if (strncmp(reply, "unsat\n", strlen("unsat\n")) == 0)
        return ANSWER_NEVER;
    if (strncmp(reply, "sat\n", strlen("sat\n")) != 0)
        return ANSWER_NONE;
    text.count = 0;
    for (reply += strlen("sat\n"); *reply; reply++)
        if (!strchr("( )\n", *reply))
            buffer_char(&text, *reply);
    return !wanted || fmpz_set_str(value, buffer_string(&text), 10) == 0 ? ANSWER_MAYBE
                                                                         : ANSWER_NONE;
}

Answer z3_ask(Z3 *z3, const Algebra *algebra, const Term *term, unsigned facts, const Term *wanted,
              Int *value) {
    const unsigned tries = facts & ASK_ONCE ? 1 : 3;
    if (term_is(term, 0))
        return ANSWER_NEVER;
    Answer answer = ANSWER_NONE;
    SCOPED(Buffer) script = {0};
    smt_write(algebra, term, facts, &script);
    for (unsigned seed = 0;
         answer == ANSWER_NONE && seed < tries && context_go_on(z3->context, &(Fault){0}); seed++)
        answer = z3->library ? try_once(z3, buffer_string(&script), seed, wanted, value)
                             : try_as_text(z3, buffer_string(&script), seed, wanted, value);
    return answer;
}
