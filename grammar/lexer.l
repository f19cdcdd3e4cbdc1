/* The scanner: bytes to tokens. Keywords are looked up among the grammar's token names, and the
 * newlines that do not end a statement are dropped in compiler/syntax/parse.c. */

%option reentrant noyywrap nounput noinput never-interactive 8bit nodefault warn
%option noyyalloc noyyrealloc noyyfree
%option prefix="scan_" extra-type="Parsing *"

%{
#include "compiler/syntax/parsing.h"

#include "parser.h"

#define YY_DECL static int scan(Span *span, yyscan_t yyscanner)
#define YY_USER_ACTION                                                                             \
    *span = (Span){yyextra->source, yyextra->offset, yyextra->offset + (uint32_t)yyleng};          \
    yyextra->offset = span->end;
/* Only a failed allocation is fatal to a scanner of bytes in memory, and ours do not return. */
#define YY_FATAL_ERROR(message) ((void)yy_fatal_error, abort())

#define REFUSE(message, help)                                                                      \
    return fault_help(faults_add(yyextra->faults, *span, message), help), YYerror
%}

digits   [0-9]+(_[0-9]+)*
word     [A-Za-z_][A-Za-z0-9_]*
 /* With the no-break, typographic, zero-width and ideographic spaces, and a stray byte-order mark. */
blank    [ \t\f\v]|\xc2\xa0|\xe2\x80[\x80-\x8b\xaf]|\xe2\x81\xa0|\xe3\x80\x80|\xef\xbb\xbf
 /* With the minus sign, and the hyphens and en dash that word processors put for it. */
minus    "-"|"−"|\xe2\x80[\x90-\x93]
quote    \"|"“"|"”"|"„"
letter   [^"\n\xe2]|\xe2[^\x80].|\xe2\x80[^\x9c-\x9e]

%%

{blank}+                |
"#".*                   ;
\n                      return NEWLINE;

0[0-9_]+                REFUSE("a number may not begin with 0", "write 10000 or 10_000, with no comma");
{digits}([eE]\+?[0-9]+)? return NUMBER;
{digits}"."[0-9]+([eE][-+]?[0-9]+)? |
{digits}[eE]-[0-9]+     return DECIMAL;
{digits}(st|nd|rd|th)   REFUSE("a number has no ending", "write it bare, as in `count every 3`");
{digits}{word}          REFUSE("a number runs into a name", "to multiply, write `*`, as in `2 * n`");
{word}                  return grammar_word(yytext, (size_t)yyleng);
{quote}{letter}*{quote} return TEXT;
{quote}{letter}*        REFUSE("this text has no closing quote", "end it with `\"` on the same line");

"=="                    return EQUAL;
"!="|"≠"                return UNEQUAL;
"<="|"≤"|"⩽"            return AT_MOST;
">="|"≥"|"⩾"            return AT_LEAST;
".."|"…"                return DOTS;
"+="                    return ADD_TO;
{minus}"="              return TAKE_FROM;
("*"|"×")"="            return MULTIPLY_BY;
{minus}                 return '-';
"×"                     return '*';
[+*/%^<>=,;(){}\[\]]    return yytext[0];

"**"                    REFUSE("there is no `**`", "write a power with `^`, as in `2^n`");
"//"                    REFUSE("there is no `//`", "a comment begins with `#`, and `/` rounds down");
"..."                   REFUSE("a range has two dots", "write `1..n`");
"&&"|"||"|"!"           REFUSE("logic is written in words", "write `and`, `or` or `not`");
"=>"|"=<"|"<>"|"~="     REFUSE("there is no such comparison", "write `>=`, `<=` or `!=`");
[/%^]"="                REFUSE("there is no such assignment", "write it out, as in `x = x / 2`");
\x1b"["[0-9;]*[A-Za-z]  REFUSE("this is a terminal's colour code", "save the rule as plain text");
[\xc0-\xff][\x80-\xbf]* |
.                       complain_of_character(yyextra, *span); return YYerror;

%%

void *yyalloc(yy_size_t size, yyscan_t scanner) {
    (void)scanner;
    return mem_alloc(size, 1);
}

void *yyrealloc(void *block, yy_size_t size, yyscan_t scanner) {
    (void)scanner;
    return mem_resize(block, size, 1);
}

void yyfree(void *block, yyscan_t scanner) {
    (void)scanner;
    mem_free(block);
}

void scanner_open(Parsing *parsing) {
    yylex_init_extra(parsing, &parsing->scanner);
    yy_scan_bytes(parsing->source->text, (int)parsing->source->length, parsing->scanner);
}

Token scanner_next(Parsing *parsing) {
    const Source *source = parsing->source;
    Token token = {YYEOF, NOWHERE};
    if (parsing->offset < source->length)
        token.kind = scan(&token.span, parsing->scanner);
    if (token.kind == YYEOF)
        token.span = (Span){source, parsing->latest.span.end, parsing->latest.span.end};
    return token;
}

void scanner_close(Parsing *parsing) {
    yylex_destroy(parsing->scanner);
}
