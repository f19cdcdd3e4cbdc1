/* Finding a file's separator, its records and their fields. */
#include "query/records.h"

#include <ctype.h>
#include <strings.h>

#include "base/file.h"
#include "query/fields.h"

/* From the weakest to the strongest. */
static const char SEPARATORS[] = " ,;\t";

typedef enum { COMMENTS_NONE, COMMENTS_SPACED, COMMENTS_ALL } Comments;

/* A record without any comment, where the next one begins, and a bit for each separator in it. */
typedef struct {
    Span span;
    uint32_t next;
    unsigned separators;
} Scanned;

static bool is_comment_at(const char *text, uint32_t start, uint32_t at, Comments comments) {
    return comments != COMMENTS_NONE && begins_comment(text + at) &&
           (at == start || (isspace((uint8_t)text[at - 1]) &&
                            (comments == COMMENTS_ALL || isspace((uint8_t)text[at + 1]))));
}

static Scanned scan(const Source *source, uint32_t start, Comments comments) {
    const char *text = source->text;
    Scanned found = {{source, start, start}};
    uint32_t at = start;
    for (bool quoted = false; at < source->length && (quoted || text[at] != '\n'); at++) {
        if (!quoted && is_comment_at(text, start, at, comments))
            break;
        const char *separator = text[at] && !quoted ? strchr(SEPARATORS, text[at]) : NULL;
        quoted ^= text[at] == '"' && (quoted || at == start || strchr(" ,;\t\"", text[at - 1]));
        /* A tab beside a comma, or at an end of the line, only lays the line out. */
        const bool lays_out = text[at] == '\t' && (at == start || strchr(",;\t", text[at - 1]) ||
                                                   strchr(comments == COMMENTS_ALL ? "\n#" : "\n",
                                                          *skip_blanks(text + at)));
        found.separators |= separator && !lays_out ? 1U << (separator - SEPARATORS) : 0;
    }
    found.span.end = at;
    found.next = at;
    next_line_of(source, &found.next);
    return found;
}

static char find_separator(const Source *source, uint32_t at) {
    enum { SAMPLED_LINES = 100 };
    size_t counts[sizeof SEPARATORS] = {0}, lines = 0, best = 1;
    while (at < source->length && lines < SAMPLED_LINES) {
        const Scanned line = scan(source, at, COMMENTS_SPACED);
        const Span trimmed = span_trimmed(line.span);
        lines += trimmed.end > trimmed.start;
        for (size_t i = 1; SEPARATORS[i]; i++)
            counts[i] += line.separators >> i & 1;
        at = line.next;
    }
    for (size_t i = 2; SEPARATORS[i]; i++)
        best = counts[i] >= counts[best] ? i : best;
    return SEPARATORS[counts[best] > 0 && 2 * counts[best] >= lines ? best : 0];
}

Records records_open(const Source *source) {
    Records records = {source, .next_line = 1};
    /* Some spreadsheets begin by naming their separator. */
    const size_t length = strlen("sep=,");
    if (strncasecmp(source->text, "sep=", length - 1) == 0 &&
        strcspn(source->text, "\n") == length) {
        next_line_of(source, &records.next);
        records.next_line++;
    }
    records.separator = find_separator(source, records.next);
    records.is_delimited = records.separator != ' ' || path_has_suffix(source->name, ".csv") ||
                           path_has_suffix(source->name, ".tsv");
    return records;
}

void records_allow_spaces(Records *records) {
    records->keeps_spaces = records->is_delimited;
    for (uint32_t at = records->next; !records->keeps_spaces && at < records->source->length;) {
        const Scanned line = scan(records->source, at, COMMENTS_ALL);
        records->keeps_spaces = line.separators > 1;
        at = line.next;
    }
}

/* Takes the field at the start of `rest`, and leaves in it what follows the separator. With a
 * separator of 0 it takes all. */
static bool take_field(Records *records, Span *rest, char separator, Fault *fault) {
    const char *text = rest->source->text;
    uint32_t at = rest->start;
    while (at < rest->end && text[at] == ' ')
        at++;
    Field field = {{rest->source, at, at}, at < rest->end && text[at] == '"'};
    if (field.quoted) {
        field.span.start = ++at;
        while (at < rest->end && (text[at] != '"' || text[at + 1] == '"'))
            at += text[at] == '"' ? 2 : 1;
        if (at >= rest->end)
            return fault_set(fault, STATUS_WRONG,
                             (Span){rest->source, field.span.start - 1, rest->end},
                             "this quote is not closed");
        field.span.end = at++;
    }
    Span bare = {rest->source, at, at};
    while (bare.end < rest->end &&
           (separator == ' ' ? skip_blanks(text + bare.end) == text + bare.end
                             : !separator || text[bare.end] != separator))
        bare.end++;
    rest->start = separator == ' ' && bare.end < rest->end
                      ? (uint32_t)(skip_blanks(text + bare.end) - text)
                      : bare.end + 1;
    bare = span_trimmed(bare);
    if (field.quoted && bare.end > bare.start)
        return fault_set(fault, STATUS_WRONG, bare,
                         "this follows a quoted field with no separator");
    if (!field.quoted && memchr(text + bare.start, '\n', bare.end - bare.start))
        return fault_set(fault, STATUS_WRONG, bare,
                         "a quote within this field is not closed on its line");
    VEC_PUSH(records->fields, field.quoted ? field : (Field){bare});
    return true;
}

static bool is_blank(const Field *field) {
    return !field->quoted && field->span.start == field->span.end;
}

static bool split(Records *records, char separator, size_t width, Fault *fault) {
    Span rest = separator == '\t' ? records->span : span_trimmed(records->span);
    records->fields.count = 0;
    while (rest.start < rest.end)
        if (!take_field(records, &rest, separator, fault))
            return false;
    while (records->fields.count > 0 && is_blank(&VEC_LAST(records->fields)))
        records->fields.count--;
    /* Several tabs in a row may only line the columns up. */
    size_t kept = 0;
    for (size_t i = 0; i < records->fields.count; i++)
        if (separator != '\t' || !is_blank(&records->fields.items[i]) ||
            records->fields.count == width)
            records->fields.items[kept++] = records->fields.items[i];
    records->fields.count = kept;
    return true;
}

/* A record that lacks the file's separator is split at the strongest that it has. */
static char separator_of(const Records *records, unsigned separators) {
    const unsigned own = 1U << (strchr(SEPARATORS, records->separator) - SEPARATORS);
    if (own > 1 && separators & own)
        return records->separator;
    return SEPARATORS[31 - __builtin_clz(separators | 1U << records->keeps_spaces)];
}

bool records_next(Records *records, size_t width, Fault *fault) {
    const Source *source = records->source;
    records->fields.count = 0;
    while (records->fields.count == 0 && records->next < source->length) {
        const bool is_above =
            !records->has_begun && begins_comment(skip_blanks(source->text + records->next));
        const Scanned found =
            scan(source, records->next,
                 records->is_delimited && !is_above ? COMMENTS_NONE : COMMENTS_ALL);
        records->span = found.span;
        records->line = records->next_line++;
        records->next = found.next;
        for (uint32_t at = found.span.start; at < found.span.end; at++)
            records->next_line += source->text[at] == '\n';
        if (!split(records, separator_of(records, found.separators), width, fault))
            return false;
    }
    return true;
}

bool records_join(Records *records, Fault *fault) {
    return records->fields.count == 1 || split(records, 0, 1, fault);
}

void field_write(const Field *field, Buffer *out) {
    const char *text = field->span.source->text;
    for (uint32_t at = field->span.start; at < field->span.end;
         at += field->quoted && text[at] == '"' ? 2 : 1)
        buffer_char(out, text[at]);
}
