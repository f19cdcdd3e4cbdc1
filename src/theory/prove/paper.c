/* Words, names and displays, in either notation. */
#include "theory/prove/paper.h"

#include "theory/prove/term_text.h"

#include <ctype.h>
#include <stdlib.h>
#include <utf8proc.h>

static bool typesets(const Paper *paper) {
    return paper->is_latex || paper->page.is_data;
}

void paper_begin(Paper *paper) {
    if (paper->is_latex)
        buffer_text(
            &paper->page.text,
            "\\documentclass{article}\n\\usepackage{amsmath}\n\\usepackage[margin=2cm]{geometry}\n"
            "\\setlength{\\parindent}{0pt}\n\\allowdisplaybreaks\n\\raggedright\n\\begin{document}"
            "\n");
}

void paper_end(Paper *paper) {
    buffer_text(&paper->page.text, paper->is_latex ? "\\end{document}\n" : "");
}

/* LaTeX may have no glyph for a character beyond ASCII, so it gets its number. */
static void escape(const char *text, Buffer *out) {
    static const struct {
        utf8proc_int32_t code;
        const char *text;
    } signs[] = {
        {0x2264, "$\\le$"}, {0x2265, "$\\ge$"}, {0x2260, "$\\ne$"}, {'\n', "\\par\n"}, {'`', "'"}};
    utf8proc_int32_t code = 0;
    for (utf8proc_ssize_t size;
         *text && (size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code)) > 0;
         text += size) {
        size_t sign = 0;
        while (sign < COUNT_OF(signs) && signs[sign].code != code)
            sign++;
        if (sign < COUNT_OF(signs))
            buffer_text(out, signs[sign].text);
        else if (code > '~')
            buffer_printf(out, "[U+%04X]", (unsigned)code);
        else if (strchr("#$%&\\^_{}~<>|\"", code))
            buffer_printf(out, "\\texttt{\\symbol{%d}}", (int)code);
        else
            buffer_char(out, (char)code);
    }
}

void paper_quote(Paper *paper, const char *text, bool is_code) {
    if (!paper->is_latex) {
        const size_t start = paper->page.text.count;
        buffer_text(&paper->page.text, text);
        if (is_code)
            document_mark(&paper->page, SECTION_CODE, start);
        return;
    }
    buffer_text(&paper->page.text, is_code ? "\\texttt{" : "");
    escape(text, &paper->page.text);
    buffer_text(&paper->page.text, is_code ? "}" : "");
}

static void write_users_name(const Paper *paper, const char *name, Buffer *out) {
    if (!typesets(paper) || (isalpha((uint8_t)name[0]) && !name[1])) {
        buffer_visible_text(out, name);
        return;
    }
    buffer_text(out, "\\textit{");
    escape(name, out);
    buffer_char(out, '}');
}

/* A letter that the claim does not use. */
static char spare_letter(const Paper *paper, int index) {
    for (const char *letter = "jirsuvwyzabce";; letter++) {
        bool is_used = false;
        NODE_EACH (binding, paper->claim->question.bindings)
            is_used |= strcmp(binding->definition.name->name.text, (char[]){*letter, 0}) == 0;
        if (!letter[1] || (!is_used && index-- == 0))
            return *letter;
    }
}

static bool name_unknown(const void *data, const Term *unknown, Buffer *out) {
    static const char *const letters[][2] = {
        {"position", "L"},  {"order", "O"},   {"when", "W"}, {"rounds", "R"},
        {"survivors", "S"}, {"landing", "D"}, {"turn", "w"}};
    const Paper *paper = data;
    const size_t stem = strcspn(unknown->name, "0123456789");
    const unsigned long number = strtoul(unknown->name + stem, NULL, 10);
    for (size_t i = 0; i < COUNT_OF(letters); i++) {
        if (strlen(letters[i][0]) == stem && strncmp(unknown->name, letters[i][0], stem) == 0) {
            buffer_printf(out, i == 0 && number > 1 ? "%s_%lu" : "%s", letters[i][1], number);
            return *letters[i][1] != 'w';
        }
    }
    NODE_EACH (node, paper->prover->rule->statements) {
        if (node->kind == NODE_DEFINE && node->span.start == number &&
            strncmp(unknown->name, "function", stem) == 0) {
            write_users_name(paper, node->define.name->name.text, out);
            return true;
        }
    }
    if (stem == 1 && unknown->name[0] == 'n')
        write_users_name(paper,
                         paper->claim->variables.items[number ? number - 1 : 0]->symbol->name, out);
    else if (stem == 1 && unknown->name[0] == 'j')
        buffer_char(out, spare_letter(paper, (int)number));
    else
        buffer_add(out, unknown->name, stem);
    return stem > 1;
}

static void write_term(Paper *paper, const Term *term) {
    term_write(term, typesets(paper) ? NOTATION_LATEX : NOTATION_TEXT, name_unknown, paper,
               &paper->page.text);
}

void paper_say(Paper *paper, const char *words, const Term *const *terms) {
    Buffer *out = &paper->page.text;
    const char *dollar = paper->is_latex || (paper->page.is_data && paper->has_rows) ? "$" : "";
    for (size_t start = 0; *words; words++) {
        if (*words == '$' || *words == '{') {
            buffer_text(out, dollar);
            start = out->count;
        }
        if (*words == '$')
            write_term(paper, *terms++);
        if ((*words == '$' || *words == '}') && !*dollar)
            document_mark(&paper->page, SECTION_MATH, start);
        else if (*words == '$' || *words == '}')
            buffer_text(out, dollar);
        else if (*words == '\n' && paper->is_latex)
            buffer_text(out, words[1] == '\n' ? "\\par\\medskip" : "\\par\n");
        else if (*words != '{')
            buffer_char(out, *words);
    }
}

void paper_row(Paper *paper, const Term *left, const Term *right, const char *note,
               const Term *const *terms) {
    Buffer *out = &paper->page.text;
    paper->display_start = paper->has_rows ? paper->display_start : out->count;
    buffer_text(out, !typesets(paper) ? "    " : paper->has_rows ? " \\\\\n" : "\\begin{align*}\n");
    paper->has_rows = true;
    const size_t start = out->count;
    if (left) {
        write_term(paper, left);
        paper->indent = text_width(out->items + start, out->count - start);
    } else if (!typesets(paper)) {
        buffer_repeat(out, ' ', paper->indent);
    }
    buffer_text(out, typesets(paper) ? " &= " : " = ");
    write_term(paper, right);
    if (*note) {
        buffer_text(out, typesets(paper) ? " && \\text{" : "    ");
        paper_say(paper, note, terms);
        buffer_text(out, typesets(paper) ? "}" : "");
    }
    buffer_text(out, typesets(paper) ? "" : "\n");
}

void paper_end_display(Paper *paper) {
    if (typesets(paper) && paper->has_rows) {
        buffer_text(&paper->page.text, "\n\\end{align*}\n");
        document_mark(&paper->page, SECTION_DISPLAY, paper->display_start);
    }
    paper->has_rows = false;
}
