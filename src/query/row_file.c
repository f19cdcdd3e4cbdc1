/* Reading a file of rows. The result sweeps the numbers of its lines, and binds each name to that
 * line's cell, so that an error while running names the line too. */
#include "query/row_file.h"

#include <ctype.h>
#include <strings.h>

#include "base/file.h"
#include "query/fields.h"
#include "query/records.h"
#include "value/text.h"

typedef struct {
    const char *name;
    Type type; /* TYPE_OPEN for a name that is no param, until its first value */
    Span span;
    List **cells;
} FileColumn;

typedef struct {
    Rule *rule;
    Fault *fault;
    Records records;
    VEC(FileColumn) columns;
    size_t lines;      /* in the file */
    bool may_be_title; /* the first row is one text, where other lines have separators */
} Reader;

Node *bind_to_data(Rule *rule, const char *name, Span span, Node data) {
    data.kind = NODE_DATA;
    data.span = span;
    return tree_add(&rule->tree,
                    (Node){NODE_BINDING, .span = span,
                           .definition = {tree_add(&rule->tree, (Node){NODE_NAME, .span = span,
                                                                       .name.text = name}),
                                          tree_add(&rule->tree, data)}});
}

bool is_bound(const Node *bindings, const char *name) {
    NODE_EACH (binding, bindings)
        NODE_EACH (bound, binding->definition.name)
            if (strcmp(bound->name.text, name) == 0)
                return true;
    return false;
}

static const char *text_of(Reader *reader, Span span) {
    return arena_text(&reader->rule->tree.arena, span.source->text + span.start,
                      span.end - span.start);
}

/* A spreadsheet may have given the name a capital. */
static const RuleParam *param_named(const Rule *rule, const char *name) {
    const RuleParam *found = NULL;
    VEC_EACH (const RuleParam, param, rule->params)
        if (strcmp(param->name, name) == 0 || (!found && strcasecmp(param->name, name) == 0))
            found = param;
    return found;
}

static bool is_name(Span span) {
    const char *text = span.source->text;
    for (uint32_t at = span.start; at < span.end; at++)
        if (!isalpha((uint8_t)text[at]) && text[at] != '_' &&
            (at == span.start || !isdigit((uint8_t)text[at])))
            return false;
    return span.end > span.start;
}

static bool is_one_number(Type type) {
    return type == TYPE_INT || type == TYPE_RATIO;
}

static void add_column(Reader *reader, const char *name, Type type, Span span) {
    VEC_PUSH(reader->columns, (FileColumn){name, type, span,
                                           tree_new_cells(&reader->rule->tree, reader->lines + 1)});
}

static const Field *find_param_field(Reader *reader) {
    VEC_EACH (const Field, field, reader->records.fields)
        if (param_named(reader->rule, text_of(reader, field->span)))
            return field;
    return NULL;
}

static const Field *find_other_than_name(const Reader *reader) {
    VEC_EACH (const Field, field, reader->records.fields)
        if (!is_name(field->span))
            return field;
    return NULL;
}

/* Whether the present record has only names, of which one is a param's. */
static bool is_header(Reader *reader) {
    return !find_other_than_name(reader) && find_param_field(reader);
}

/* Passes over any title: lines of one field that begin with no digit, just above the names. */
static bool pass_title(Reader *reader) {
    enum { MOST_LINES = 10 };
    Records *records = &reader->records, start = *records;
    bool is_title = true;
    for (size_t line = 0; is_title && line <= MOST_LINES &&
                          records_next(records, 0, reader->fault) && records->fields.count > 0;
         line++) {
        const Field *named = is_header(reader) ? find_param_field(reader) : NULL;
        if (named && line > 0 && records->fields.count == 1 &&
            type_has_text(param_named(reader->rule, text_of(reader, named->span))->type)) {
            fault_set(reader->fault, STATUS_WRONG, named->span,
                      "this may name the field, under a title, or be one more row");
            return fault_help(reader->fault, "make the name of the field the first line");
        }
        if (named)
            return true;
        const Span first = records->fields.items[0].span;
        is_title = !isdigit((uint8_t)first.source->text[first.start]) &&
                   (records->fields.count == 1 || !records->is_delimited ||
                    !memchr(first.source->text + first.end, records->separator,
                            records->span.end - first.end));
    }
    records->next = start.next;
    records->next_line = start.next_line;
    return records_next(records, 0, reader->fault);
}

/* The first line has names if one is a param's, or if no param could take a word as its value. */
static bool read_header(Reader *reader) {
    bool takes_text = false;
    VEC_EACH (const RuleParam, param, reader->rule->params)
        takes_text |= type_has_text(param->type);
    if (find_other_than_name(reader) || (takes_text && !find_param_field(reader)))
        return false;
    VEC_EACH (const Field, field, reader->records.fields) {
        const char *name = text_of(reader, field->span);
        const RuleParam *param = param_named(reader->rule, name);
        add_column(reader, param ? param->name : name, param ? param->type : TYPE_OPEN,
                   field->span);
    }
    return true;
}

static bool take_params(Reader *reader, const Node *others) {
    const Span line = reader->records.span;
    const Field *named = find_param_field(reader), *other = find_other_than_name(reader);
    if (named && other && other->span.end > other->span.start &&
        isalpha((uint8_t)line.source->text[other->span.start])) {
        fault_set(reader->fault, STATUS_WRONG, other->span,
                  "this line seems to name the fields, and this cannot be a name");
        return fault_help(reader->fault, "use only letters, digits and `_`");
    }
    const RuleParam *first = NULL;
    size_t free = 0;
    VEC_EACH (const RuleParam, param, reader->rule->params) {
        if (is_bound(others, param->name))
            continue;
        first = free++ == 0 ? param : first;
        if (reader->columns.count < reader->records.fields.count)
            add_column(reader, param->name, param->type,
                       reader->records.fields.items[reader->columns.count].span);
    }
    reader->may_be_title = free > 1 && reader->columns.count == 1 &&
                           reader->records.separator != ' ' && type_has_text(first->type);
    if (free >= reader->records.fields.count || (free == 1 && !is_one_number(first->type)))
        return true;
    fault_set(reader->fault, STATUS_WRONG, line,
              "this line has %zu fields, and the rule has %zu param%s to take them",
              reader->records.fields.count, free, free == 1 ? "" : "s");
    return fault_help(reader->fault, "begin the file with a line that names the fields");
}

static void read_quoted(const Field *field, List **cell) {
    SCOPED(Buffer) bytes = {0};
    field_write(field, &bytes);
    text_push(cell, bytes.items, bytes.count);
}

static bool read_cell(Reader *reader, FileColumn *column, const Field *field, List **cell) {
    if (column->type == TYPE_OPEN) {
        const char *start = field->span.source->text + field->span.start;
        column->type = isalpha((uint8_t)*start) ? TYPE_TEXT : TYPE_INT;
    }
    if (column->type == TYPE_TEXT)
        read_quoted(field, cell);
    else if (column->type == TYPE_TEXTS)
        read_texts(field->span, ',', cell);
    else if (type_is_table(column->type))
        return fault_set(reader->fault, STATUS_WRONG, field->span,
                         "`%s` is a table, which no field can hold: give it as %s=@FILE",
                         column->name, column->name);
    else if (type_has_fractions(column->type)
                 ? !read_fractions(field->span, cell, reader->fault)
                 : !read_integers(field->span, column->type == TYPE_INT, cell, reader->fault))
        return false;
    return !is_one_number(column->type) || list_count(*cell) == 1 ||
           fault_set(reader->fault, STATUS_WRONG, field->span,
                     "`%s` takes one number, and this field has %zu", column->name,
                     list_count(*cell));
}

/* A line of one name, or of one list, is not split. */
static bool read_row(Reader *reader) {
    const Span line = reader->records.span;
    const size_t number = reader->records.line;
    if (reader->columns.count > 1 && is_header(reader)) {
        fault_set(reader->fault, STATUS_WRONG, line,
                  "this line seems to name the fields, and is not the first");
        return fault_help(reader->fault, "delete it, or whatever is above it");
    }
    if (reader->columns.count == 1 && !is_one_number(reader->columns.items[0].type) &&
        !reader->may_be_title && !records_join(&reader->records, reader->fault))
        return false;
    const size_t given = reader->records.fields.count, due = reader->columns.count;
    if (given != due)
        return fault_set(reader->fault, STATUS_WRONG, line,
                         "line %zu has %zu field%s, and the first has %zu", number, given,
                         given == 1 ? "" : "s", due);
    for (size_t i = 0; i < due; i++)
        if (!read_cell(reader, &reader->columns.items[i], &reader->records.fields.items[i],
                       &reader->columns.items[i].cells[number]))
            return fault_note(reader->fault, "on line %zu", number);
    return true;
}

static bool read_lines(Reader *reader, const Node *others, List **numbers) {
    Records *records = &reader->records;
    if (!pass_title(reader))
        return false;
    if (records->fields.count == 0)
        return fault_set(reader->fault, STATUS_WRONG, NOWHERE, "%s holds no rows",
                         records->source->name);
    records->has_begun = true;
    bool ok = read_header(reader) ? records_next(records, reader->columns.count, reader->fault)
                                  : take_params(reader, others);
    for (; ok && records->fields.count > 0;
         ok = ok && records_next(records, reader->columns.count, reader->fault)) {
        ok = read_row(reader);
        list_push(numbers, INT((Small)records->line));
    }
    return ok;
}

static Node *make_bindings(Reader *reader, List **numbers) {
    /* The word is reserved, so no param has it. */
    const Node line = {NODE_NAME, .span = reader->columns.items[0].span, .name.text = "line"};
    Node *first = bind_to_data(reader->rule, line.name.text, line.span,
                               (Node){.data = {NULL, numbers, TYPE_LIST}}),
         *last = first;
    first->definition.hidden = true;
    VEC_EACH (const FileColumn, column, reader->columns) {
        last->next = bind_to_data(reader->rule, column->name, column->span,
                                  (Node){.data = {tree_add(&reader->rule->tree, line),
                                                  column->cells, type_closed(column->type)}});
        last = last->next;
    }
    return first;
}

Node *row_file_read(Rule *rule, const Source *source, const Node *others, Fault *fault) {
    Reader reader = {rule, fault, records_open(source),
                     .lines = span_line((Span){source, source->length})};
    List **numbers = tree_new_cells(&rule->tree, 1);
    const bool ok =
        !file_is_foreign(source, "a file of rows", fault) && read_lines(&reader, others, numbers);
    Node *bindings = ok ? make_bindings(&reader, numbers) : NULL;
    VEC_FREE(reader.records.fields);
    VEC_FREE(reader.columns);
    return bindings;
}
