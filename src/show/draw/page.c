/* Filling the player's page.html in with a run, as JSON. */
#include "show/draw/page.h"

#include <inttypes.h>

#include "show/report/phrases.h"
#include "show/report/steps.h"
#include "show/rows/escape.h"
#include "value/text.h"

/* The build turns page.html into this string. */
static const char template[] =
#include "page.inc"
    ;

typedef struct {
    Follower follower;
    Buffer steps, ending;
    List *seating; /* of people who move, after the last step */
} Page;

static void write_seat(const People *people, const Int *label, Buffer *out) {
    Int seat = 0;
    people_seat_of(people, label, &seat);
    int_write(out, &seat);
}

static void write_leavers(const People *people, const LabelRuns *runs, Buffer *out) {
    SCOPED(Int) label = 0;
    for (size_t i = 0; i < list_count(runs->ends); i += 2) {
        const Int *run = &runs->ends->items[i];
        for (int_set(&label, &run[0]);;
             int_add(&label, &label, INT(int_less(run, run + 1) ? 1 : -1))) {
            buffer_text(out, VEC_LAST(*out) == '[' ? "" : ",");
            write_seat(people, &label, out);
            if (int_equal(&label, &run[1]))
                break;
        }
    }
}

/* Where people move, a step that changes the seating says who then sits where. */
static void write_seating(Page *page, People *people, bool somebody_left) {
    List *seating = NULL;
    Int label = 0, seat = 0;
    for (Small position = 0; position < *people_alive(people); position++) {
        people_label_of_index(people, people_number_at(people, position), &label);
        people_seat_of(people, &label, &seat);
        list_push(&seating, &seat);
    }
    if (!somebody_left && !list_equal(seating, page->seating)) {
        buffer_text(&page->steps, ",\"seats\":[");
        list_write(&page->steps, seating, ',');
        buffer_char(&page->steps, ']');
    }
    list_release(&page->seating);
    page->seating = seating;
    int_clear(&label);
}

static bool is_crowd(People *people) {
    return int_less(INT(LIMIT_DRAWN_PEOPLE), people_seated(people)) ||
           (people_are_moving(people) && people_ring(people)->links.count > LIMIT_DRAWN_PEOPLE);
}

static bool refuse_size(const char *what, int most, Fault *fault) {
    fault_limit(fault, NULL, "a page may have %d %s", most, what);
    return fault_help(fault, "draw a smaller run, or this one as .svg");
}

static bool add_step(Follower *follower, const Step *step) {
    Buffer *out = &((Page *)follower)->steps;
    People *people = &step->vm->state.people;
    if (is_crowd(people))
        return refuse_size("people", LIMIT_DRAWN_PEOPLE, &step->vm->fault);
    if (step->number > LIMIT_PAGE_STEPS)
        return refuse_size("steps", LIMIT_PAGE_STEPS, &step->vm->fault);
    buffer_printf(out, "%s{\"line\":%" PRIu32 ",\"round\":", out->count ? ",\n" : "", step->line);
    int_write(out, people_round(people));
    buffer_text(out, ",\"statement\":");
    escape_json(out, step->statement.items);
    buffer_text(out, ",\"choice\":");
    escape_json(out, step->choice.items);
    if (people_are_moving(people))
        write_seating((Page *)follower, people, step->out.count != 0);
    buffer_text(out, ",\"out\":[");
    write_leavers(people, &step->out, out);
    buffer_printf(out, "],\"back\":%d,\"pointer\":", people_pointer(people)->down);
    if (step->has_pointer)
        write_seat(people, &step->pointer, out);
    buffer_text(out, step->has_pointer ? "}" : "null}");
    return true;
}

static bool add_ending(Follower *follower, Runner *runner) {
    Buffer *out = &((Page *)follower)->ending;
    const People *people = &runner->vm->state.people;
    buffer_printf(out, "\"circle\":%d,\"moving\":%d,\"named\":%d,\"labels\":[",
                  people_shape(people) == SHAPE_CIRCLE, people_are_moving(people),
                  people_have_names(people));
    Int label = 0, everybody = 0;
    people_headcount(people, &everybody);
    for (Int seat = 0; seat < everybody; seat++) {
        people_label_of_seat(people, &seat, &label);
        buffer_text(out, seat ? "," : "");
        escape_json(out, (people_have_names(people) ? text_bare_brief : int_brief)(&label).text);
    }
    int_clear(&label);
    SCOPED(Buffer) columns = {0};
    const bool ok = phrase_columns(runner, &columns);
    buffer_text(out, "],\n\"columns\":");
    escape_json(out, buffer_string(&columns));
    return ok;
}

/* Adds the template from `from` up to the mark, and returns what follows that. */
static const char *copy_until(const char *from, const char *mark, Buffer *out) {
    const char *found = strstr(from, mark);
    buffer_add(out, from, (size_t)(found - from));
    return found + strlen(mark);
}

bool page_write(Inquiry *inquiry, const char *title, Buffer *out) {
    Page page = {
        {add_step, add_ending, .most_runs = LIMIT_DRAWN_PEOPLE, .few = LIMIT_DRAWN_PEOPLE}};
    const bool ok = steps_follow(inquiry, &page.follower) && inquiry_has_rows(inquiry);
    if (ok && inquiry->rows > 0) {
        const char *rest = copy_until(template, "@TITLE@", out);
        escape_markup(out, title);
        rest = copy_until(rest, "@RUN@", out);
        buffer_printf(out, "{%s,\n\"source\":", buffer_string(&page.ending));
        escape_json(out, inquiry->program->rule.source->text);
        buffer_printf(out, ",\n\"steps\":[\n%s]}", buffer_string(&page.steps));
        buffer_text(out, rest);
    }
    VEC_FREE(page.steps);
    VEC_FREE(page.ending);
    list_release(&page.seating);
    return ok;
}
