/* Reading b-files loosely: lines of `index value`, with blank lines and `#` comments anywhere. */
#include "query/bfile.h"

#include "base/file.h"
#include "query/fields.h"

static bool ends_line(const Source *source, const char *at) {
    at = skip_blanks(at);
    return *at == '\n' || *at == '#' || at == source->text + source->length;
}

/* The next line from `*offset` that is neither blank nor a comment; at the end, no place. */
static Span next_line(const Source *source, uint32_t *offset) {
    while (*offset < source->length) {
        const Span line = next_line_of(source, offset);
        if (!ends_line(source, source->text + line.start))
            return line;
    }
    return NOWHERE;
}

static bool read_line(Bfile *bfile, Span line, Fault *fault) {
    const char *at = line.source->text + line.start;
    SCOPED(Int) index = 0, term = 0, due = 0;
    bool ok = int_read(&at, &index) && skip_blanks(at) != at && int_read(&at, &term) &&
              ends_line(line.source, at);
    if (!ok) {
        fault_set(fault, STATUS_WRONG, line, "this line is not an index and a term");
        fault_help(fault, "a b-file's lines read like `3 17`, and a comment begins with `#`");
    } else if (list_count(bfile->terms) == 0) {
        int_set(&bfile->first_index, &index);
    }
    int_add(&due, &bfile->first_index, INT((Small)list_count(bfile->terms)));
    if (ok && !int_equal(&index, &due))
        ok = fault_set(fault, STATUS_WRONG, line, "%s: index %s comes where %s is due",
                       int_less(&due, &index) ? "a gap" : "a repeat", int_brief(&index).text,
                       int_brief(&due).text);
    list_push(&bfile->terms, &term);
    return ok;
}

bool bfile_read(Bfile *bfile, const Source *source, Fault *fault) {
    *bfile = (Bfile){source};
    uint32_t offset = 0;
    bool ok = true;
    for (Span line; ok && (line = next_line(source, &offset)).source;)
        ok = read_line(bfile, line, fault);
    if (!ok)
        file_is_foreign(source, "a b-file", fault);
    return ok && (bfile->terms || fault_set(fault, STATUS_WRONG, NOWHERE,
                                            "%s holds no terms, only comments", source->name));
}

void bfile_free(Bfile *bfile) {
    int_clear(&bfile->first_index);
    list_release(&bfile->terms);
}

Span bfile_line(const Bfile *bfile, size_t term) {
    uint32_t offset = 0;
    for (; term > 0; term--)
        next_line(bfile->source, &offset);
    return next_line(bfile->source, &offset);
}

const Int *bfile_swept_index(const Runner *runner) {
    const QuestionCode *question = &runner->vm->program->question;
    const Sweep *sweep = question->sweeps.items;
    return question->sweeps.count == 1 && !question->filters && !sweep->symbol->hidden &&
                   sweep->symbol->value.type == TYPE_INT &&
                   list_is_plain_range(runner->row.lists[sweep->source.at])
               ? &runner->row.ints[sweep->symbol->value.at]
               : NULL;
}

bool terms_read(const char *text, List **terms, Fault *fault) {
    SCOPED(Int) term = 0;
    for (const char *at = text;;) {
        at = skip_blanks(at);
        if (*at && strchr(",;[](){}\r\n", *at)) {
            at++;
        } else if (!*at || strcmp(at, "...") == 0 || strcmp(at, "…") == 0) {
            return true;
        } else if (int_read(&at, &term)) {
            list_push(terms, &term);
        } else {
            fault_set(fault, STATUS_WRONG, NOWHERE, "term %zu is no integer: `%.*s`",
                      list_count(*terms) + 1, (int)text_cut(at, strcspn(at, ", "), sizeof(Brief)),
                      at);
            return fault_help(fault,
                              "write the terms like 1,1,3,1,3,5,7, or give a b-file as @FILE");
        }
    }
}
