/* Making and rendering faults. */
#include "base/fault.h"

#include <stdio.h>

#include "base/limits.h"

/* How many bytes of a long line are shown on each side of the caret. */
enum { CONTEXT_BYTES = 80 };

static bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

/* Formats at the end of `text`, marking a cut with dots. */
__attribute__((format(printf, 2, 0))) static void append(char text[FAULT_TEXT_SIZE],
                                                         const char *format, va_list arguments) {
    const size_t used = strlen(text);
    const int length = vsnprintf(text + used, FAULT_TEXT_SIZE - used, format, arguments);
    if (length < 0 || used + (size_t)length < FAULT_TEXT_SIZE)
        return;
    size_t cut = FAULT_TEXT_SIZE - sizeof "...";
    while (cut > 0 && continues_character(text[cut]))
        cut--;
    memcpy(text + cut, "...", sizeof "...");
}

bool fault_vset(Fault *fault, Status status, Span span, const char *format, va_list arguments) {
    *fault = (Fault){.status = status, .span = span};
    append(fault->message, format, arguments);
    return false;
}

#define WITH_ARGUMENTS(call)         \
    do {                             \
        va_list arguments;           \
        va_start(arguments, format); \
        call;                        \
        va_end(arguments);           \
    } while (0)

bool fault_set(Fault *fault, Status status, Span span, const char *format, ...) {
    WITH_ARGUMENTS(fault_vset(fault, status, span, format, arguments));
    return false;
}

bool fault_error(Fault *fault, const char *format, ...) {
    WITH_ARGUMENTS(fault_vset(fault, STATUS_ERROR, NOWHERE, format, arguments));
    return false;
}

bool fault_limit(Fault *fault, const char *control, const char *format, ...) {
    WITH_ARGUMENTS(fault_vset(fault, STATUS_LIMIT, NOWHERE, format, arguments));
    return control && fault_help(fault, "raise the limit with %s", control);
}

bool fault_help(Fault *fault, const char *format, ...) {
    fault->help[0] = '\0';
    WITH_ARGUMENTS(append(fault->help, format, arguments));
    return false;
}

bool fault_note(Fault *fault, const char *format, ...) {
    const size_t used = strlen(fault->note);
    if (used > 0)
        snprintf(fault->note + used, FAULT_TEXT_SIZE - used, "; ");
    WITH_ARGUMENTS(append(fault->note, format, arguments));
    return false;
}

Fault *faults_add(Faults *faults, Span span, const char *format, ...) {
    if (faults->count <= LIMIT_FAULTS)
        VEC_PUSH(*faults, (Fault){0});
    Fault *fault = &VEC_LAST(*faults);
    WITH_ARGUMENTS(fault_vset(fault, STATUS_WRONG, span, format, arguments));
    return fault;
}

static uint32_t line_start(Span span) {
    uint32_t at = span.start;
    while (at > 0 && span.source->text[at - 1] != '\n')
        at--;
    return at;
}

size_t span_column(Span span) {
    return text_width(span.source->text + line_start(span), span.start - line_start(span)) + 1;
}

/* Adds source text as a terminal may show it, and returns the columns that it takes. */
static size_t add_excerpt(Buffer *out, const char *text, uint32_t from, uint32_t to) {
    const size_t before = out->count;
    buffer_visible(out, text + from, to - from);
    return text_width(buffer_string(out) + before, out->count - before);
}

static void render_excerpt(Span span, bool colour, Buffer *out) {
    const char *const text = span.source->text;
    const uint32_t first = line_start(span);
    uint32_t from = span.start - first > CONTEXT_BYTES ? span.start - CONTEXT_BYTES : first;
    while (continues_character(text[from]))
        from--;
    uint32_t to = span.start;
    while (to < span.source->length && text[to] != '\n' &&
           (to - span.start < CONTEXT_BYTES || continues_character(text[to])))
        to++;
    const uint32_t marked_to = span.end < to ? span.end : to;

    const size_t indent = add_excerpt(out, text, from, span.start);
    const size_t marked = add_excerpt(out, text, span.start, marked_to);
    add_excerpt(out, text, marked_to, to);
    buffer_char(out, '\n');
    buffer_repeat(out, ' ', indent);
    buffer_text(out, colour ? "\033[1;32m^" : "^");
    buffer_repeat(out, '~', marked ? marked - 1 : 0);
    buffer_text(out, colour ? "\033[0m\n" : "\n");
}

static void render_line(const char *label, const char *text, bool colour, Buffer *out) {
    const char *const hue = strcmp(label, "error") == 0 ? "\033[1;31m" : "\033[1;36m";
    buffer_printf(out, "%s%s:%s ", colour ? hue : "", label, colour ? "\033[0m" : "");
    buffer_visible_text(out, text);
    buffer_char(out, '\n');
}

static void render_at(Span span, const char *label, const char *text, bool colour, Buffer *out) {
    if (!span.source) {
        buffer_text(out, "countout: ");
        render_line(label, text, colour, out);
        return;
    }
    buffer_visible_text(out, span.source->name);
    buffer_printf(out, ":%u:%zu: ", span_line(span), span_column(span));
    render_line(label, text, colour, out);
    render_excerpt(span, colour, out);
}

void fault_render(const Fault *fault, bool colour, Buffer *out) {
    render_at(fault->span, fault->status == STATUS_DONE ? "warning" : "error", fault->message,
              colour, out);
    if (fault->caller.source)
        render_at(fault->caller, "note", "called from here", colour, out);
    if (fault->note[0])
        render_line("note", fault->note, colour, out);
    if (fault->help[0])
        render_line("help", fault->help, colour, out);
}
