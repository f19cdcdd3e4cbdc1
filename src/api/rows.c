/* Answering a question one row at a time. The rows are worked out in handfuls, on the caller's
 * thread. */
#include "api/handle.h"

#include <float.h>
#include <stdlib.h>

#include "language/recipe.h"
#include "show/rows/formats.h"
#include "value/table.h"
#include "value/text.h"

typedef struct Cursor {
    Sink sink;
    Tree rule_tree; /* set aside, so that the question's nodes can be freed without it */
    Program *program;
    Inquiry inquiry;
    Sweeping *sweeping; /* NULL once the rows have all been worked out */
    Status ending;

    Buffer packed;
    VEC(size_t) starts; /* of the rows in that */
    size_t taken;
    HeldRow row;
    List **flat; /* by column: all the entries of a table */
    Ratio entry;
    Buffer text;
} Cursor;

static bool keep_row(Sink *sink, const char *bytes, size_t size, Fault *fault) {
    (void)fault;
    Cursor *cursor = (Cursor *)sink;
    VEC_PUSH(cursor->starts, cursor->packed.count);
    buffer_add(&cursor->packed, bytes, size);
    return true;
}

void handle_drop_question(countout *handle) {
    Cursor *cursor = handle->cursor;
    if (!cursor)
        return;
    if (cursor->sweeping)
        sweeping_free(cursor->sweeping);
    held_row_free(&cursor->row);
    for (size_t i = 0; cursor->flat && i < countout_column_count(handle); i++)
        list_release(&cursor->flat[i]);
    mem_free((void *)cursor->flat);
    program_free(cursor->program);
    tree_free(&handle->session.rule.tree);
    handle->session.rule.tree = cursor->rule_tree;
    VEC_FREE(cursor->packed);
    VEC_FREE(cursor->starts);
    VEC_FREE(cursor->text);
    fmpq_clear(&cursor->entry);
    mem_free(cursor);
    handle->cursor = NULL;
}

static Status begin(countout *handle, const char *columns) {
    Session *session = &handle->session;
    Cursor *cursor = handle->cursor = mem_alloc(1, sizeof *cursor);
    *cursor = (Cursor){{.encode = sink_pack_writable,
                        .accept = keep_row,
                        .reads_only_columns = true,
                        .audience = audience_for(handle->console.errors)},
                       session->rule.tree,
                       .entry = RATIO_ZERO};
    session->rule.tree = (Tree){0};
    session->context = handle->request.context;
    Question question;
    Status status = session_question(session, columns, &question);
    question.keeps_tables = question.gives_margins = true;
    if (status == STATUS_DONE && question.bindings)
        session_borrow_columns(session, &question);
    if (status == STATUS_DONE)
        status = session_compile(session, &question, &cursor->program, &cursor->inquiry);
    if (status != STATUS_DONE)
        return status;
    cursor->flat = mem_alloc(countout_column_count(handle), sizeof(List *));
    cursor->sweeping = sweeping_new(&cursor->inquiry, &cursor->sink);
    return sweeping_begin(cursor->sweeping, UINT64_MAX)
               ? STATUS_DONE
               : console_report(&handle->console, &cursor->inquiry.fault);
}

static Status refuse(countout *handle, const char *reason) {
    Fault fault;
    fault_set(&fault, STATUS_WRONG, NOWHERE, "%s", reason);
    return console_report(&handle->console, &fault);
}

countout_status countout_ask(countout *handle, const char *columns) {
    handle_drop_question(handle);
    Status status = handle_begin_work(handle);
    handle_enter(handle);
    if (status == STATUS_DONE)
        status = handle->is_loaded ? begin(handle, columns) : refuse(handle, "no rule is loaded");
    if (status != STATUS_DONE)
        handle_drop_question(handle);
    return handle_leave(handle, status);
}

/* The rows before a fault are given first, and then it is reported. */
static Status work_on(countout *handle) {
    Cursor *cursor = handle->cursor;
    cursor->packed.count = cursor->starts.count = cursor->taken = 0;
    while (cursor->starts.count == 0 && sweeping_advance(cursor->sweeping))
        continue;
    if (cursor->starts.count > 0)
        return STATUS_DONE;
    cursor->ending = !sweeping_end(cursor->sweeping)
                         ? console_report(&handle->console, &cursor->inquiry.fault)
                     : cursor->inquiry.unsolved > 0 ? STATUS_FAILED
                                                    : STATUS_DONE;
    sweeping_free(cursor->sweeping);
    cursor->sweeping = NULL;
    return cursor->ending;
}

static void flatten_column(Cursor *cursor, size_t column) {
    const List *table = cursor->row.lists[cursor->program->question.columns.items[column].value.at];
    SCOPED(List) *part = NULL;
    list_clear(&cursor->flat[column]);
    for (size_t i = 0; i < list_count(table); i++) {
        table_row(table, i, &part);
        list_append(&cursor->flat[column], part);
    }
}

countout_status countout_next(countout *handle) {
    Cursor *cursor = handle->cursor;
    handle_forget_results(handle);
    if (!cursor)
        return (countout_status)refuse(handle, "no question has been asked");
    if (countout_ready(handle) == 0 && cursor->sweeping) {
        handle_enter(handle);
        handle_leave(handle, work_on(handle));
    }
    if (countout_ready(handle) == 0)
        return (countout_status)cursor->ending;
    row_unpack(&cursor->row, cursor->program,
               cursor->packed.items + cursor->starts.items[cursor->taken++]);
    for (size_t i = 0; i < countout_column_count(handle); i++)
        if (countout_is_table(handle, i))
            flatten_column(cursor, i);
    return COUNTOUT_ROW;
}

size_t countout_ready(const countout *handle) {
    return handle->cursor ? handle->cursor->starts.count - handle->cursor->taken : 0;
}

size_t countout_column_count(const countout *handle) {
    return handle->cursor ? handle->cursor->program->question.columns.count : 0;
}

static const Column *column_of(const countout *handle, size_t column) {
    return &handle->cursor->program->question.columns.items[column];
}

const char *countout_column_name(const countout *handle, size_t column) {
    return column_of(handle, column)->key;
}

bool countout_is_list(const countout *handle, size_t column) {
    return type_is_list(column_of(handle, column)->value.type);
}

bool countout_is_table(const countout *handle, size_t column) {
    return type_is_table(column_of(handle, column)->value.type);
}

size_t countout_part_count(const countout *handle, size_t column) {
    return row_count(&handle->cursor->row.row, column_of(handle, column)->value);
}

size_t countout_part_length(const countout *handle, size_t column, size_t part) {
    SCOPED(List) *entries = NULL;
    table_row(handle->cursor->row.lists[column_of(handle, column)->value.at], part, &entries);
    return list_count(entries);
}

size_t countout_length(const countout *handle, size_t column) {
    return countout_is_table(handle, column) ? list_count(handle->cursor->flat[column])
                                             : countout_part_count(handle, column);
}

static void add_digits(Buffer *out, const Int *number, int base) {
    out->count +=
        strlen(fmpz_get_str(buffer_room(out, fmpz_sizeinbase(number, base) + 2), base, number));
}

countout_value countout_get(countout *handle, size_t column, size_t entry, int base) {
    Cursor *cursor = handle->cursor;
    const Row *row = &cursor->row.row;
    const Value whole = column_of(handle, column)->value;
    const Ratio *got = &cursor->entry;
    if (type_is_table(whole.type))
        row_get(&(Row){row->program, row->ints, cursor->flat},
                (Value){type_of_item(whole.type), (Register)column}, entry, &cursor->entry);
    else
        row_get(row, whole, entry, &cursor->entry);
    /* The values of a distribution are exact, whatever its chances are. */
    const bool is_outcome = column_of(handle, column)->is_distribution && entry % 2 == 0;
    const Type type = entry_is_text(got)            ? TYPE_TEXT
                      : is_outcome && got->den == 1 ? TYPE_INT
                                                    : type_of_cell(whole.type);
    countout_value value = {COUNTOUT_INTEGER};
    if (type == TYPE_INT && int_get_wide(&got->num, &value.integer))
        return value;
    if (type == TYPE_RATIO && row_is_rough(row) && !is_outcome &&
        labs((long)fmpz_bits(&got->num) - (long)fmpz_bits(&got->den)) < -DBL_MIN_EXP)
        return (countout_value){COUNTOUT_REAL, .real = fmpq_get_d(got)};
    cursor->text.count = 0;
    if (type == TYPE_WORD)
        word_write(row->program->library, &got->num, &cursor->text);
    else if (type == TYPE_TEXT)
        text_write(&cursor->text, &got->num);
    else
        add_digits(&cursor->text, &got->num, base);
    if (type_has_fractions(type)) {
        buffer_char(&cursor->text, '/');
        add_digits(&cursor->text, &got->den, base);
    }
    return (countout_value){type == TYPE_INT           ? COUNTOUT_HUGE
                            : type_has_fractions(type) ? COUNTOUT_FRACTION
                                                       : COUNTOUT_TEXT,
                            .text = buffer_string(&cursor->text)};
}
