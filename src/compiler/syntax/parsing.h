/* What the scanner, the grammar and their helpers share while they parse one source. */
#ifndef COMPILER_SYNTAX_PARSING_H
#define COMPILER_SYNTAX_PARSING_H

#include "compiler/syntax/parse.h"

typedef struct {
    int kind; /* a token of the grammar */
    Span span;
} Token;

typedef struct {
    Node *first, *last;
} NodeList;

/* A phrase such as `after person 3`. The value is NULL if it has none. */
typedef struct {
    Phrase phrase;
    Node *value;
} Phrased;

typedef struct {
    Tree *tree;
    const Source *source;
    Faults *faults;
    Node *result;

    void *scanner;
    uint32_t offset;        /* where the scanner reads next */
    VEC(Token) ahead;       /* scanned or made up, and not yet given to the grammar; last first */
    Token latest, previous; /* the last two that the grammar was given */
    Token opener;           /* the first token of this statement */
    VEC(Token) open;        /* the brackets and braces not yet closed */

    bool by_is_declared; /* the source has made `by` a name of its own */
} Parsing;

/* lexer.l */
void scanner_open(Parsing *parsing);
Token scanner_next(Parsing *parsing);
void scanner_close(Parsing *parsing);

/* parser.y */
void grammar_parse(Parsing *parsing);
/* The keyword that `length` bytes spell in any letter case, or the token for a name. */
int grammar_word(const char *text, size_t length);
TokenName grammar_token_name(int kind);

/* parse.c: the next token that matters to the grammar. */
Token parsing_next(Parsing *parsing);
/* Adds a node, or refuses one that lies too deep and returns NULL. */
Node *parsing_node(Parsing *parsing, Node model);
/* A node that holds the text of `span`. */
/* `E rounded up`: a division gets that rounding, and anything else is divided by 1 with it. */
Node *parsing_round(Parsing *parsing, Node *operand, Arithmetic rounding, Span span);
Node *parsing_leaf(Parsing *parsing, NodeKind kind, Span span);
void parsing_too_deep(Parsing *parsing, Span span);

/* complaints.c: explains why the latest token is none of those expected. */
void complain_of_token(Parsing *parsing, const TokenName *names, size_t count);
void complain_of_character(Parsing *parsing, Span span);

void complain_of_rounding(Parsing *parsing, Span span, int parts);

#endif
