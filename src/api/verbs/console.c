/* Reporting faults. */
#include "api/verbs/console.h"

#include "base/limits.h"

/* If the stream for errors fails, there is nowhere to say so. */
static void tell_and_free(const Console *console, Buffer *text) {
    Fault ignored;
    stream_drain(console->errors, text, &ignored);
    VEC_FREE(*text);
}

bool console_read_line(const Console *console, Buffer *line) {
    char byte = 0;
    while (byte != '\n' && console->input.read(console->input.data, &byte, 1) > 0)
        buffer_char(line, byte);
    return line->count > 0;
}

void console_tell(const Console *console, const char *format, ...) {
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    tell_and_free(console, &text);
}

Status console_deliver(const Console *console, Buffer *text) {
    Fault fault;
    const Status status =
        stream_drain(console->out, text, &fault) ? STATUS_DONE : console_report(console, &fault);
    VEC_FREE(*text);
    return status;
}

Status console_deliver_page(const Console *console, Document *page) {
    Buffer text = {0};
    document_write(page, &text);
    return console_deliver(console, &text);
}

Status console_report(const Console *console, const Fault *fault) {
    Fault shown = *fault;
    console->hear(console, &shown);
    Buffer text = {0};
    fault_render(&shown, console->errors->colour, &text);
    tell_and_free(console, &text);
    return shown.status;
}

Status console_report_all(const Console *console, Faults *faults) {
    for (size_t i = 1; i < faults->count && i < LIMIT_FAULTS; i++) {
        const Fault fault = faults->items[i];
        size_t at = i;
        for (; at > 0 && faults->items[at - 1].span.source == fault.span.source &&
               faults->items[at - 1].span.start > fault.span.start;
             at--)
            faults->items[at] = faults->items[at - 1];
        faults->items[at] = fault;
    }
    Status worst = STATUS_DONE;
    for (size_t i = 0; i < faults->count && i < LIMIT_FAULTS; i++)
        worst = worse(worst, console_report(console, &faults->items[i]));
    if (faults->count > LIMIT_FAULTS)
        console_tell(console, "countout: there are more mistakes than these %d\n", LIMIT_FAULTS);
    VEC_FREE(*faults);
    return worst;
}
