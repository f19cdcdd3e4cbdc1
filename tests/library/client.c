/* A program that knows only countout.h. Its argument, if any, is the catalogue's folder. The
 * answers are those of Josephus's story, of Kuhn's paper on poker, and of OEIS A006257. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <countout.h>

static const char *catalogue;
static int passed, failed;

static void check(bool holds, const char *name, countout *handle) {
    ++*(holds ? &passed : &failed);
    if (!holds)
        printf("FAILED: %s\n%s", name, countout_message(handle));
}

static countout *open_rule(const char *name, const char *text) {
    countout *handle = countout_new();
    if (catalogue)
        countout_use_catalogue(handle, catalogue);
    (void)(text ? countout_compile(handle, text, name) : countout_load(handle, name));
    return handle;
}

static countout_status first_row(countout *handle, const char *columns) {
    const countout_status status = countout_ask(handle, columns);
    return status == COUNTOUT_DONE ? countout_next(handle) : status;
}

static bool says(countout *handle, const char *words) {
    return strstr(countout_message(handle), words);
}

static bool has_text(countout *handle, size_t column, countout_kind kind, const char *text) {
    const countout_value value = countout_get(handle, column, 0, 10);
    return value.kind == kind && strcmp(value.text, text) == 0;
}

static const char *keep_text(void *data, countout_stream stream, const char *bytes, size_t size) {
    enum { ROOM = 4096 };
    (void)stream;
    snprintf((char *)data + strlen(data), ROOM - strlen(data), "%.*s", (int)size, bytes);
    return NULL;
}

static bool verb_says(countout *handle, const char *verb, const char *words) {
    char text[4096] = "";
    countout_run(handle, verb, NULL, &(countout_streams){text, keep_text});
    return strstr(text, words);
}

static const char *shrug(void *asked, const char *script) {
    *(bool *)asked |= strstr(script, "(check-sat)") != NULL;
    return "unknown\n";
}

static void test_held_game(void) {
    countout *handle = open_rule("kuhn-poker", NULL);
    countout_set(handle, "stats", "");
    check(countout_hold(handle) && !verb_says(handle, "explain", "one solution"), "holding",
          handle);
    countout_set(handle, "format", "json");
    check(verb_says(handle, "draw", "one solution") && verb_says(handle, "run", "\"-1/18\"") &&
              verb_says(handle, "report", "It is worth -1/18 to player 1"),
          "a held game is solved once", handle);
    countout_bind(handle, "cards=2..3");
    check(verb_says(handle, "run", "\"cards\":2") && !countout_hold(handle), "a binding lets it go",
          handle);
    countout_free(handle);

    bool asked = false;
    handle = open_rule("claim",
                       "param n = 1; circle of n; count every 2; prove survivor <= n for n = 1..");
    countout_use_solver(handle, shrug, &asked);
    countout_set(handle, "timeout", "0.2");
    check(!verb_says(handle, "prove", "proved") && asked, "a solver of one's own", handle);
    countout_free(handle);
}

static void test_rows(void) {
    countout *handle = open_rule("josephus", NULL);
    countout_bind(handle, "n=41");
    if (first_row(handle, "survivor") == COUNTOUT_ROW)
        printf("%lld\n", (long long)countout_get(handle, 0, 0, 10).integer);
    const countout_status second = countout_next(handle);
    check(second == COUNTOUT_DONE && countout_next(handle) == COUNTOUT_DONE, "one row", handle);
    check(first_row(handle, "order, 2^64, \"é\"") == COUNTOUT_ROW &&
              countout_column_count(handle) == 3 && countout_is_list(handle, 0) &&
              countout_length(handle, 0) == 41 && countout_get(handle, 0, 39, 10).integer == 16 &&
              strcmp(countout_column_name(handle, 0), "order") == 0 &&
              has_text(handle, 1, COUNTOUT_HUGE, "18446744073709551616") &&
              has_text(handle, 2, COUNTOUT_TEXT, "é"),
          "lists, huge numbers and text", handle);
    countout_reset(handle);
    countout_bind(handle, "n=1..9");
    int rows = 0;
    countout_status status = first_row(handle, "1 / (4 - n)");
    for (; status == COUNTOUT_ROW; status = countout_next(handle))
        rows++;
    check(rows == 3 && status == COUNTOUT_ERROR && says(handle, "n=4"), "rows before an error",
          handle);
    countout_reset(handle);
    countout_load(handle, "kuhn-poker");
    check(first_row(handle, "mean(won)") == COUNTOUT_ROW &&
              has_text(handle, 0, COUNTOUT_FRACTION, "-1/18"),
          "a fraction", handle);
    countout_free(handle);
}

static void test_mistakes(void) {
    countout *handle = open_rule("mine.rule", "circle of 5\ncount evry 2");
    check(says(handle, "mine.rule:2:") && says(handle, "^"), "a wrong rule", handle);
    check(countout_ask(handle, NULL) == COUNTOUT_WRONG && countout_next(handle) == COUNTOUT_WRONG,
          "no rule", handle);
    check(countout_set(handle, "timeot", "1") == COUNTOUT_WRONG && says(handle, "timeout"),
          "no such control", handle);
    check(countout_load(handle, "josephus") == COUNTOUT_DONE, "the handle lives on", handle);
    countout_bind(handle, "41");
    check(countout_ask(handle, NULL) == COUNTOUT_WRONG && says(handle, "no binding"), "no binding",
          handle);
    countout_free(handle);
}

/* Each rule here is beyond its limit unless n is 0. */
#define ENDLESS "param n = 1; let x = 0; repeat while x < n * 10^12 { x = x + 1 }"

static bool answers_when_small(countout *handle) {
    countout_bind(handle, "n=0");
    return first_row(handle, "x") == COUNTOUT_ROW;
}

static void test_limits(void) {
    static const struct {
        const char *control, *value, *rule;
    } limits[] = {
        {"timeout", "0.05", ENDLESS},
        {"max-memory", "20M", "param n = 10^8; let x = size([1..n, 0])"},
        {"max-memory", "20M", "param n = 10^8; let x = [0]; repeat n times { x = [x, size(x)] }"},
        {"max-memory", "20M",
         "param n = 10^6; let x = [0]; repeat n times { x = [x, 2^9999 + size(x)] }"},
        {"max-memory", "20M",
         "param n = 22; let x = 0; repeat n times { choose d in 0..1; x = 2 * x + d }; require x * "
         "x % 2 < 2"},
        {"max-depth", "100",
         "param n = 200; define f(m) = if m == 0 then 0 else f(m - 1) + 1; let x = f(n)"},
    };
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        countout *handle = open_rule(NULL, limits[i].rule);
        countout_set(handle, limits[i].control, limits[i].value);
        check(first_row(handle, "x") == COUNTOUT_LIMIT && says(handle, limits[i].control),
              limits[i].rule, handle);
        check(answers_when_small(handle), "a question after a limit", handle);
        countout_free(handle);
    }
}

static void *cancel_soon(void *handle) {
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    countout_cancel(handle);
    return NULL;
}

static void test_cancelling(void) {
    countout *handle = open_rule(NULL, ENDLESS);
    pthread_t thread;
    pthread_create(&thread, NULL, cancel_soon, handle);
    check(first_row(handle, "x") == COUNTOUT_LIMIT && says(handle, "interrupted"), "cancelling",
          handle);
    pthread_join(thread, NULL);
    check(answers_when_small(handle), "a question after that", handle);
    countout_free(handle);
}

/* Returns the handle if every row is right. */
static void *sweep_halving(void *handle) {
    countout_bind(handle, "n=1..20000");
    int64_t n = 0, power = 1;
    for (countout_status status = first_row(handle, "survivor, 3^99 + n"); status == COUNTOUT_ROW;
         status = countout_next(handle)) {
        power *= ++n == 2 * power ? 2 : 1;
        if (countout_get(handle, 1, 0, 10).integer != 2 * (n - power) + 1)
            return NULL;
    }
    return n == 20000 ? handle : NULL;
}

static void test_threads(void) {
    countout *handles[] = {
        open_rule("josephus", NULL),
        open_rule(NULL, "param n = 1; circle of n; repeat down to 1 { skip 1; remove }")};
    pthread_t threads[2];
    countout_bind(handles[0], "k=2");
    for (size_t i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, sweep_halving, handles[i]);
    for (size_t i = 0; i < 2; i++) {
        void *result = NULL;
        pthread_join(threads[i], &result);
        check(result, "two rules on two threads", handles[i]);
        countout_free(handles[i]);
    }
}

static const char *keep(void *text, countout_stream stream, const char *bytes, size_t size) {
    if (stream == COUNTOUT_OUTPUT && strlen(text) + size >= 100)
        return "the page is full";
    strncat(text, bytes, size < 99 ? size : 99);
    return NULL;
}

static void test_verbs(void) {
    countout *handle = open_rule("josephus", NULL);
    char text[300] = "";
    const countout_streams streams = {text, keep};
    countout_set(handle, "format", "csv");
    check(countout_run(handle, "run", (const char *[]){"41", NULL}, &streams) == COUNTOUT_DONE &&
              strcmp(text, "survivors\r\n31\r\n") == 0,
          "a verb", handle);
    countout_set(handle, "format", "svg");
    check(countout_run(handle, "draw", NULL, &streams) == COUNTOUT_ERROR &&
              strstr(text, "the page is full"),
          "a stream that fails", handle);
    check(countout_run(handle, "repl", NULL, &streams) == COUNTOUT_WRONG, "no such verb", handle);
    countout_free(handle);
}

int main(int argc, char **argv) {
    catalogue = argc > 1 ? argv[1] : NULL;
    test_rows();
    test_held_game();
    test_mistakes();
    test_limits();
    test_cancelling();
    test_threads();
    test_verbs();
    printf("%d passed, %d failed\n", passed, failed);
    return failed > 0;
}
