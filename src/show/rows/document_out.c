/* A document's parts as JSON. */
#include "show/rows/document_out.h"

#include "show/rows/escape.h"

void document_add_grid(Document *document, SectionKind kind, Grid *grid) {
    const size_t start = document->text.count;
    if (document->is_data) {
        buffer_add(&document->text, grid->rows.items, grid->rows.count);
        grid->rows.count = 0;
    }
    grid_finish(grid, &document->text);
    document_mark(document, kind, start);
}

static void write_string(const char *text, size_t size, Buffer *out) {
    SCOPED(Buffer) copy = {0};
    buffer_add(&copy, text, size);
    escape_json(out, buffer_string(&copy));
}

static void write_rows(const char *cell, const char *end, Buffer *out) {
    buffer_text(out, "[[");
    while (cell < end) {
        const size_t length = strcspn(cell, "\t\n");
        write_string(cell, length, out);
        cell += length + 1;
        buffer_text(out, cell >= end ? "]]" : cell[-1] == '\n' ? "],[" : ",");
    }
}

#define AS_SECTION_NAME(id, name) name,

static void write_section(const char *text, Section section, Buffer *out) {
    static const char *const names[] = {SECTION_KINDS(AS_SECTION_NAME)};
    if (section.start == section.end)
        return;
    buffer_printf(out, "{\"%s\":", names[section.kind]);
    if (section.kind >= SECTION_TABLE)
        write_rows(text + section.start, text + section.end, out);
    else
        write_string(text + section.start, section.end - section.start, out);
    buffer_text(out, "}\n");
}

void document_write(Document *document, Buffer *out) {
    const char *text = buffer_string(&document->text);
    size_t done = 0;
    VEC_EACH (const Section, section, document->sections) {
        write_section(text, (Section){SECTION_TEXT, done, section->start}, out);
        write_section(text, *section, out);
        done = section->end;
    }
    if (document->is_data)
        write_section(text, (Section){SECTION_TEXT, done, document->text.count}, out);
    else
        buffer_add(out, text, document->text.count);
    document->text.count = document->sections.count = 0;
}

bool document_drain(Document *document, Stream *stream, Fault *fault) {
    SCOPED(Buffer) bytes = {0};
    document_write(document, &bytes);
    return stream_drain(stream, &bytes, fault);
}
