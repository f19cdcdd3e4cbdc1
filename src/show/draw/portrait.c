/* Asking a finished run about its people. */
#include "show/draw/portrait.h"

#include "show/report/label_runs.h"
#include "value/packed.h"
#include "value/text.h"

enum { SAMPLED_SEATS = 360, MARKED_RUNS = 8 };

static double share_of(const Int *part, const Int *whole) {
    return *whole == 0 ? 0 : fmpq_get_d(&(Ratio){*part, *whole});
}

static bool add_sitter(Portrait *portrait, People *people, const Int *seat) {
    Sitter sitter = {.is_newcomer = !int_less(seat, people_seated(people))};
    SCOPED(Int) before = 0, gone = 0;
    people_label_of_seat(people, seat, &sitter.label);
    const bool ok = people_when(people, &sitter.label, &sitter.turn);
    sitter.name = (portrait->has_names ? text_bare_brief : int_brief)(&sitter.label);
    portrait->has_newcomers |= sitter.is_newcomer;
    people_removed(people, &gone);
    sitter.survives = int_less(&gone, &sitter.turn);
    int_sub(&before, &sitter.turn, INT(1));
    int_sub(&gone, &gone, INT(1));
    sitter.lateness = share_of(&before, &gone);
    VEC_PUSH(portrait->sitters, sitter);
    return ok;
}

static bool describe_survivors(Portrait *portrait, People *people, const Int *everybody) {
    LabelRuns left = {0};
    const bool ok = label_runs_of_survivors(&left, people, MARKED_RUNS);
    buffer_text(&portrait->caption, left.count == 0   ? "Nobody is left"
                                    : left.count == 1 ? "Survivor: "
                                                      : "Survivors: ");
    label_runs_write(&left, &portrait->caption);
    if (portrait->thinned)
        buffer_printf(&portrait->caption, " (a sample of %d seats is drawn)", SAMPLED_SEATS);
    buffer_string(&portrait->caption);
    SCOPED(Int) seat = 0;
    for (size_t i = 0; portrait->thinned && i < list_count(left.ends); i++) {
        people_seat_of(people, &left.ends->items[i], &seat);
        VEC_PUSH(portrait->spots, share_of(&seat, everybody));
    }
    label_runs_free(&left);
    return ok;
}

static bool find_ending(Portrait *portrait, People *people) {
    Int label = 0, seat = 0;
    bool ok = true;
    for (Int place = 1; ok && place <= *people_alive(people); place++) {
        ok = people_label_at(people, &place, &label) && people_seat_of(people, &label, &seat);
        VEC_PUSH(portrait->ending, (size_t)seat);
    }
    int_clear(&label);
    return ok;
}

static bool look(void *data, Runner *runner) {
    Portrait *portrait = data;
    People *people = &runner->vm->state.people;
    SCOPED(Int) seat = 0, everybody = 0;
    people_headcount(people, &everybody);
    portrait->shape = people_shape(people);
    portrait->has_names = people_have_names(people);
    portrait->thinned = int_less(INT(LIMIT_DRAWN_PEOPLE), &everybody);
    const Small count = portrait->thinned ? SAMPLED_SEATS : everybody;
    bool ok = true;
    for (Small i = 0; ok && i < count; i++) {
        int_mul(&seat, &everybody, &i);
        int_div(&seat, &seat, &count);
        ok = add_sitter(portrait, people, &seat);
    }
    ok = ok && describe_survivors(portrait, people, &everybody) &&
         (portrait->thinned || !people_are_moving(people) || *people_alive(people) < 2 ||
          find_ending(portrait, people));
    return ok;
}

bool portrait_take(Portrait *portrait, Inquiry *inquiry) {
    *portrait = (Portrait){0};
    return sweep_visit(inquiry, (Audience){0}, look, portrait) && inquiry_has_rows(inquiry);
}

void portrait_free(Portrait *portrait) {
    VEC_EACH (Sitter, sitter, portrait->sitters) {
        int_clear(&sitter->label);
        int_clear(&sitter->turn);
    }
    VEC_FREE(portrait->sitters);
    VEC_FREE(portrait->spots);
    VEC_FREE(portrait->ending);
    VEC_FREE(portrait->caption);
}

void portrait_weigh(Portrait *portrait, const List *outcomes) {
    SCOPED(Int) cell = 0;
    SCOPED(Ratio) label = RATIO_ZERO;
    for (size_t i = 0; i < outcomes->count; i++) {
        packed_get(&outcomes->items[i], 0, &cell);
        ratio_unpack(&label, &cell);
        packed_get(&outcomes->items[i], 1, &cell);
        VEC_EACH (Sitter, sitter, portrait->sitters)
            if (int_equal(&sitter->label, &label.num))
                sitter->chance = ratio_as_double(&cell);
    }
}
