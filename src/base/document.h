/* Text in which some stretches are marked as tables, formulas or code.
 *
 * A report is written once, as a document. A terminal gets its text, and a program such as the
 * playground gets its parts, so that it can lay them out in its own way. */
#ifndef BASE_DOCUMENT_H
#define BASE_DOCUMENT_H

#include "base/buffer.h"

/* clang-format off */
#define SECTION_KINDS(X) \
    X(TEXT, "text")       /* all that is not marked */ \
    X(HEADING, "heading") \
    X(CODE, "code")       /* of a rule file */ \
    X(ADDRESS, "address") /* on the web */ \
    X(FORMULA, "formula") /* lines such as `a(n) = 2^j  for n >= 1` */ \
    X(MATH, "math")       /* LaTeX, within a sentence */ \
    X(DISPLAY, "display") /* LaTeX, set apart */ \
    X(TABLE, "table")     /* cells parted by tabs, each row ending in a newline */ \
    X(MATRIX, "matrix")   /* a table whose first column holds headings too */ \
    X(TREE, "tree")       /* a table with a row for each twig of a game's tree */ \
    X(OPTIONS, "options") /* a table of what a player may type */ \
    X(RESULT, "result")   /* a table of what he has come to */
/* clang-format on */

#define AS_SECTION_KIND(id, name) SECTION_##id,
typedef enum { SECTION_KINDS(AS_SECTION_KIND) } SectionKind;

typedef struct {
    SectionKind kind;
    size_t start, end;
} Section;

/* All zeros is an empty one, for a terminal. */
typedef struct {
    bool is_data; /* it will be given as parts */
    Buffer text;
    VEC(Section) sections;
} Document;

/* Marks the text from `start` to its present end. */
static inline void document_mark(Document *document, SectionKind kind, size_t start) {
    assert(document->sections.count == 0 || VEC_LAST(document->sections).end <= start);
    if (document->is_data && start < document->text.count)
        VEC_PUSH(document->sections, (Section){kind, start, document->text.count});
}

static inline void document_append(Document *document, const Document *more) {
    const size_t offset = document->text.count;
    buffer_add(&document->text, more->text.items, more->text.count);
    VEC_EACH (const Section, section, more->sections)
        VEC_PUSH(document->sections,
                 (Section){section->kind, offset + section->start, offset + section->end});
}

static inline void Document_release(Document *document) {
    VEC_FREE(document->text);
    VEC_FREE(document->sections);
}

#endif
