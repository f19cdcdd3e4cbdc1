/* Reading integers and texts from a stretch of a source. */
#include "query/fields.h"

#include <ctype.h>

#include "value/ratio.h"
#include "value/text.h"

#define DIGITS "0123456789"

Span span_trimmed(Span span) {
    const char *text = span.source->text;
    const uint32_t start = (uint32_t)(skip_blanks(text + span.start) - text);
    span.start = start < span.end ? start : span.end;
    const uint32_t end = span.end;
    span.end = span.start;
    for (const char *at = text + span.start; at < text + end; at = skip_blanks(at + 1))
        span.end = (uint32_t)(at - text) + 1;
    return span;
}

Span next_line_of(const Source *source, uint32_t *offset) {
    const char *end = memchr(source->text + *offset, '\n', source->length - *offset);
    const Span line = {source, *offset, end ? (uint32_t)(end - source->text) : source->length};
    *offset = line.end + 1;
    return line;
}

bool begins_comment(const char *text) {
    const size_t word = *text == '#' ? strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0") : 0;
    const bool is_error = strncmp(text, "#N/A", strlen("#N/A")) == 0 ||
                          (word > 2 && (text[1 + word] == '!' || text[1 + word] == '?'));
    return *text == '#' && !is_error;
}

/* Tables often write 41 as 41.0. With three zeros the point might part thousands. */
static bool read_whole(const char **at, Int *number) {
    const bool is_read = int_read(at, number);
    const size_t zeros = is_read && **at == '.' ? strspn(*at + 1, "0") : 0;
    *at += zeros == 1 || zeros == 2 ? 1 + zeros : 0;
    return is_read;
}

static bool refuse_number(Span span, const char *start, Fault *fault) {
    const char *text = span.source->text;
    span.start = (uint32_t)(start - text);
    const uint32_t end = span.start + (uint32_t)strcspn(start, " \t\n,;");
    span.end = end < span.end ? end : span.end;
    const char *digits = start + (*start == '-' || *start == '+');
    if (digits[0] == '0' && isdigit((uint8_t)digits[1])) {
        fault_set(fault, STATUS_WRONG, span,
                  "a number cannot begin with 0: this may be the end of one like 10,000");
        return fault_help(fault, "write numbers without separators or leading zeros");
    }
    fault_set(fault, STATUS_WRONG, span, "this is not a whole number");
    return isdigit((uint8_t)*digits) &&
           fault_help(fault, "write all its digits; a spreadsheet may have rounded it");
}

/* The length of a comma or a no-break space that may mark thousands, or 0. */
static size_t grouping_mark(const char *at) {
    static const char *const marks[] = {",", "\xc2\xa0", "\xe2\x80\xaf"};
    for (size_t i = 0; i < COUNT_OF(marks); i++)
        if (strncmp(at, marks[i], strlen(marks[i])) == 0 &&
            strspn(at + strlen(marks[i]), DIGITS) == 3)
            return strlen(marks[i]);
    return 0;
}

/* The first thing like `1,500`, if it is in quotes or if no comma shows that commas part numbers. A
 * lone `100,200,300` is a list. */
static Span find_grouped(Span span) {
    const char *text = span.source->text;
    Span first = NOWHERE;
    bool commas_part = false;
    size_t numbers = 0;
    for (uint32_t at = span.start; at < span.end;) {
        const uint32_t start = at, digits = (uint32_t)strspn(text + at, DIGITS);
        if (digits == 0) {
            commas_part |= text[at] == ',';
            at += text[at] == '#' ? (uint32_t)strcspn(text + at, "\n") : 1;
            continue;
        }
        numbers++;
        for (at += digits; digits <= 3 && at < span.end && grouping_mark(text + at);)
            at += (uint32_t)grouping_mark(text + at) + 3;
        if (at > start + digits && start > 0 && text[start - 1] == '"' && text[at] == '"')
            return (Span){span.source, start, at};
        if (at > start + digits && !first.source)
            first = (Span){span.source, start, at};
    }
    const bool is_lone_list = numbers == 1 && first.source &&
                              first.end - first.start >= strlen("100,200,300") &&
                              text[first.start + 3] == ',';
    return commas_part || is_lone_list ? NOWHERE : first;
}

bool read_integers(Span span, bool may_group, List **list, Fault *fault) {
    const Span grouped = may_group ? find_grouped(span) : NOWHERE;
    if (grouped.source) {
        fault_set(fault, STATUS_WRONG, grouped,
                  "this may be one number with its thousands marked, or several numbers");
        return fault_help(fault,
                          "write a number like 10,000 as 10000, and part several with a space");
    }
    const char *at = span.source->text + span.start, *const end = span.source->text + span.end;
    SCOPED(Int) number = 0;
    bool ok = true;
    while (ok && (at = skip_blanks(at)) < end) {
        const char *start = at;
        if (begins_comment(at) || (*at && strchr("\n,;\"", *at))) {
            at += *at == '#' ? strcspn(at, "\n") : 1;
            continue;
        }
        const bool has_zero = at[0] == '0' && isdigit((uint8_t)at[1]);
        ok = (!has_zero && read_whole(&at, &number) &&
              (at >= end || skip_blanks(at) != at || (*at && strchr("\n,;#\"", *at)))) ||
             refuse_number(span, start, fault);
        list_push(list, &number);
    }
    return ok;
}

/* In `0,75` the comma may be a decimal point, and in `1,050` it may mark thousands. */
static bool follows_doubtful_comma(Span span, const char *at) {
    const size_t digits = strspn(at, DIGITS);
    return at > span.source->text + span.start + 1 && at[-1] == ',' && isdigit((uint8_t)at[-2]) &&
           at[0] == '0' && digits > 1;
}

bool read_fractions(Span span, List **list, Fault *fault) {
    const char *const text = span.source->text,
                      *at = text + span.start, *const end = text + span.end;
    SCOPED(Ratio) number = RATIO_ZERO;
    SCOPED(Int) packed = 0;
    bool has_point = false;
    for (const char *c = at; c < end; c++)
        has_point |= *c == '.' || *c == '/' || (*c == ',' && !isdigit((uint8_t)c[1]));
    while ((at = skip_blanks(at)) < end) {
        const char *start = at;
        if (begins_comment(at) || (*at && strchr("\n,;\"", *at))) {
            at += *at == '#' ? strcspn(at, "\n") : 1;
            continue;
        }
        const uint32_t stop = (uint32_t)(start - text) + (uint32_t)strcspn(start, " \t\n,;");
        const Span place = {span.source, (uint32_t)(start - text),
                            stop < span.end ? stop : span.end};
        if (!ratio_read(&at, &number) ||
            !(at >= end || skip_blanks(at) != at || (*at && strchr("%\n,;#\"", *at))))
            return fault_set(fault, STATUS_WRONG, place, "this is not a number");
        if (follows_doubtful_comma(span, start) || (!has_point && at + 1 < end && *at == ',')) {
            fault_set(fault, STATUS_WRONG, place,
                      "the comma here may be a decimal point, or part two numbers");
            return fault_help(
                fault, "write a decimal as 0.75, and put a space after a comma that parts numbers");
        }
        if (at < end && *at == '%') {
            fmpq_div_fmpz(&number, &number, INT(100));
            at++;
        }
        ratio_pack(&packed, &number);
        list_push(list, &packed);
    }
    return true;
}

void read_text(Span span, List **list) {
    text_push(list, span.source->text + span.start, span.end - span.start);
}

void read_texts(Span span, char separator, List **list) {
    const char *text = span.source->text;
    for (uint32_t start = span.start, end = start; end <= span.end; end++) {
        if (end < span.end && text[end] != separator)
            continue;
        const Span entry = span_trimmed((Span){span.source, start, end});
        if (entry.end > entry.start)
            read_text(entry, list);
        start = end + 1;
    }
}
