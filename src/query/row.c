/* Reading, writing and packing the values of a row. */
#include "query/row.h"

#include "language/recipe.h"
#include "language/values.h"
#include "value/rough.h"

static void pack(const Row *row, Value value, Buffer *out) {
    if (type_is_list(value.type))
        list_pack(out, row->lists[value.at]);
    else if (value.at >= 0 && value.at != NO_REGISTER)
        int_pack(out, &row->ints[value.at]);
}

static bool is_swept(const Program *program, const Symbol *symbol) {
    VEC_EACH (const Sweep, sweep, program->question.sweeps)
        if (sweep->symbol == symbol)
            return true;
    return false;
}

/* The settings that say whether a row is exact, each with the word that makes it not so. */
static const struct {
    SettingKind kind;
    Word word;
} roughness[] = {{SETTING_PRECISION, WORD_FLOAT}, {SETTING_METHOD, WORD_SAMPLE}};

bool row_is_rough(const Row *row) {
    const Register is_decimal = row->program->question.is_decimal;
    bool is_rough = is_decimal != NO_REGISTER && row->ints[is_decimal] != 0;
    for (size_t i = 0; i < COUNT_OF(roughness); i++) {
        const Setting *setting = program_setting(row->program, roughness[i].kind);
        is_rough |= setting && row->ints[setting->symbol->value.at] == (Int)roughness[i].word;
    }
    return is_rough;
}

void row_pack(const Row *row, Buffer *out) {
    pack(row, (Value){TYPE_INT, row->program->question.is_decimal}, out);
    VEC_EACH (const Setting, setting, row->program->question.settings)
        if (setting->symbol->value.type == TYPE_WORD)
            pack(row, setting->symbol->value, out);
    VEC_EACH (const Column, column, row->program->question.columns)
        pack(row, column->value, out);
    VEC_EACH (const Sweep, sweep, row->program->question.sweeps)
        pack(row, sweep->symbol->value, out);
    VEC_EACH (const Symbol *const, symbol, row->program->question.shown)
        if (!is_swept(row->program, *symbol))
            pack(row, (*symbol)->value, out);
}

static void unpack(HeldRow *held, Value value, const char **at) {
    if (type_is_list(value.type))
        list_unpack(at, &held->lists[value.at]);
    else if (value.at >= 0 && value.at != NO_REGISTER)
        int_unpack(at, &held->ints[value.at]);
}

void row_unpack(HeldRow *held, const Program *program, const char *packed) {
    if (!held->ints) {
        held->ints = registers_new(program);
        held->lists = mem_alloc((size_t)program->registers.lists, sizeof(List *));
        held->row = (Row){program, held->ints, held->lists};
    }
    unpack(held, (Value){TYPE_INT, program->question.is_decimal}, &packed);
    VEC_EACH (const Setting, setting, program->question.settings)
        if (setting->symbol->value.type == TYPE_WORD)
            unpack(held, setting->symbol->value, &packed);
    VEC_EACH (const Column, column, program->question.columns)
        unpack(held, column->value, &packed);
    VEC_EACH (const Sweep, sweep, program->question.sweeps)
        unpack(held, sweep->symbol->value, &packed);
    VEC_EACH (const Symbol *const, symbol, program->question.shown)
        if (!is_swept(program, *symbol))
            unpack(held, (*symbol)->value, &packed);
}

void held_row_free(HeldRow *held) {
    if (held->ints)
        registers_free(held->row.program, held->ints, held->lists);
    *held = (HeldRow){0};
}

size_t row_count(const Row *row, Value value) {
    return type_is_list(value.type) ? list_count(row->lists[value.at]) : 1;
}

/* The same, but a decimal stays over its power of ten. */
static void get_as_shown(const Row *row, Value value, size_t index, Ratio *result) {
    SCOPED(Int) entry = 0;
    if (type_is_list(value.type))
        list_get(row->lists[value.at], index, &entry);
    else
        int_set(&entry, &row->ints[value.at]);
    if (type_has_fractions(value.type))
        ratio_unpack(result, &entry);
    else
        fmpq_set(result, &(Ratio){entry, !type_has_text(value.type)});
}

void row_get(const Row *row, Value value, size_t index, Ratio *result) {
    get_as_shown(row, value, index, result);
    if (type_of_entry(value.type) == TYPE_DECIMAL)
        fmpq_canonicalise(result);
}

Row row_open(const Row *row, Value table, size_t index, List **cells, Value *value) {
    table_row(row->lists[table.at], index, cells);
    *value = (Value){type_of_item(table.type), 0};
    return (Row){row->program, row->ints, cells};
}

static void write_table(const Row *row, Value table, char separator, Buffer *out) {
    SCOPED(List) *cells = NULL;
    for (size_t i = 0; i < row_count(row, table); i++) {
        Value value;
        const Row inner = row_open(row, table, i, &cells, &value);
        buffer_text(out, i ? " | " : "");
        row_write(&inner, value, separator, out);
    }
}

void row_write(const Row *row, Value value, char separator, Buffer *out) {
    if (value.type == TYPE_INT) {
        int_write(out, &row->ints[value.at]);
    } else if (value.type == TYPE_TEXT) {
        text_write_visible(out, &row->ints[value.at]);
    } else if (value.type == TYPE_WORD) {
        word_write_visibly(row->program->library, &row->ints[value.at], out);
    } else if (type_is_table(value.type)) {
        write_table(row, value, separator, out);
    } else if (!type_has_fractions(value.type)) {
        values_write(type_of_entry(value.type), row->lists[value.at], separator, out);
    } else {
        SCOPED(Ratio) entry = RATIO_ZERO;
        for (size_t i = 0; i < row_count(row, value); i++) {
            get_as_shown(row, value, i, &entry);
            buffer_repeat(out, separator, i > 0);
            if (entry_is_text(&entry))
                text_write_visible(out, &entry.num);
            else
                (type_of_entry(value.type) == TYPE_DECIMAL ? decimal_write
                 : row_is_rough(row)                       ? rough_write
                                                           : ratio_write)(out, &entry);
        }
    }
}

static void describe_deal(const Row *row, const Symbol *symbol, Buffer *out) {
    SCOPED(Int) entry = 0;
    for (size_t i = 0; i < list_count(row->lists[symbol->value.at]); i++) {
        list_get(row->lists[symbol->value.at], i, &entry);
        buffer_text(out, i == 0 ? "[" : i == symbol->dealt ? "] weighted [" : ",");
        if (i < symbol->dealt)
            word_write_visibly(row->program->library, &entry, out);
        else
            buffer_text(out, int_brief(&entry).text);
    }
    buffer_char(out, ']');
}

static void describe(const Row *row, const Symbol *symbol, bool first, Buffer *out) {
    enum { MOST_SHOWN = 20 };
    const Value value = symbol->value;
    buffer_printf(out, "%s%s=", first ? "" : " ", symbol->name);
    if (symbol->dealt)
        describe_deal(row, symbol, out);
    else if (value.type == TYPE_WORD)
        row_write(row, value, ' ', out);
    else if (type_is_list(value.type))
        values_write_runs(type_of_entry(value.type), row->lists[value.at], ",", MOST_SHOWN, out);
    else
        buffer_text(out, value_brief(type_of_entry(value.type), &row->ints[value.at]).text);
}

void row_describe(const Row *row, bool all, Buffer *out) {
    const QuestionCode *question = &row->program->question;
    const size_t start = out->count;
    for (size_t i = 0; i < (all ? question->bound.count : question->shown.count); i++) {
        const Symbol *symbol = all ? question->bound.items[i] : question->shown.items[i];
        /* A list that is shared out is told by its parts. */
        if (!symbol->hidden || !type_is_list(symbol->value.type))
            describe(row, symbol, out->count == start, out);
    }
}

bool row_blame(const Row *row, bool all, Fault *fault) {
    SCOPED(Buffer) text = {0};
    row_describe(row, all, &text);
    if (text.count > 0)
        fault_note(fault, "with %s", buffer_string(&text));
    return false;
}
