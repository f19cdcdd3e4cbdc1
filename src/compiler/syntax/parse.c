/* Runs the parser, and stands between it and the scanner to decide where statements end. */
#include "compiler/syntax/parsing.h"

#include "base/file.h"
#include "base/limits.h"
#include "parser.h"

static Token take(Parsing *parsing) {
    return parsing->ahead.count ? parsing->ahead.items[--parsing->ahead.count]
                                : scanner_next(parsing);
}

static void put_back(Parsing *parsing, Token token) {
    VEC_PUSH(parsing->ahead, token);
}

static Token peek(Parsing *parsing) {
    put_back(parsing, take(parsing));
    return VEC_LAST(parsing->ahead);
}

static bool is_assigning(int kind) {
    return kind == '=' || kind == ADD_TO || kind == TAKE_FROM || kind == MULTIPLY_BY;
}

static bool is_comparator(int kind) {
    return kind == '<' || kind == '>' || (kind >= EQUAL && kind <= AT_LEAST);
}

/* Whether a line that ends with this token goes on. */
static bool needs_more(int kind) {
    return is_comparator(kind) || kind == AND || kind == OR || kind == IN || kind == THEN ||
           is_assigning(kind) || kind == ELSE ||
           (kind > 0 && kind < 0x80 && strchr("+-*/%^,", kind));
}

/* Whether a line that begins with this token continues the one before. */
static bool continues(int kind) {
    return kind == '{' || kind == THEN || kind == ELSE || kind == WHERE || kind == IS;
}

static bool in_brackets(const Parsing *parsing) {
    return parsing->open.count > 0 && VEC_LAST(parsing->open).kind != '{';
}

static Token take_past_newlines(Parsing *parsing) {
    const Token first = take(parsing);
    Token next = first;
    while (next.kind == NEWLINE)
        next = take(parsing);
    if (first.kind != NEWLINE || in_brackets(parsing) || needs_more(parsing->latest.kind) ||
        continues(next.kind))
        return next;
    put_back(parsing, next);
    return (Token){END, first.span};
}

/* Follows the brackets as far as the token before the one that is due. A statement's end or a
 * brace gives up on those left open, so that one mistake does not swallow every later line. */
static void track_brackets(Parsing *parsing, Token token) {
    if (token.kind == END || token.kind == '{')
        while (in_brackets(parsing))
            parsing->open.count--;
    if (token.kind == '(' || token.kind == '[' || token.kind == '{')
        VEC_PUSH(parsing->open, token);
    else if (token.kind == '}' ? parsing->open.count > 0
                               : (token.kind == ')' || token.kind == ']') && in_brackets(parsing))
        parsing->open.count--;
}

/* Whether `=` or the like comes next, perhaps after an index, as in `return[1] = 2`. */
static bool assignment_follows(Parsing *parsing) {
    FREED VEC(Token) seen = {0};
    int depth = 0;
    while (peek(parsing).kind != YYEOF && (depth > 0 || peek(parsing).kind == '[')) {
        VEC_PUSH(seen, take(parsing));
        depth += (VEC_LAST(seen).kind == '[') - (VEC_LAST(seen).kind == ']');
    }
    const bool follows = is_assigning(peek(parsing).kind);
    while (seen.count > 0)
        put_back(parsing, seen.items[--seen.count]);
    return follows;
}

/* Whether the `by` that comes straight after `..` gives a step, and is not the name of the end.
 * Only `1.. by -1` and `1.. by (2)` could be either, and their spaces then decide. */
static bool gives_step(Parsing *parsing, Token by) {
    const Token next = peek(parsing);
    if (next.kind == '-' || next.kind == '(')
        return !parsing->by_is_declared && by.span.start > parsing->latest.span.end &&
               next.span.start > by.span.end && parsing->source->text[next.span.end] != ' ';
    const TokenName name = grammar_token_name(next.kind);
    const bool goes_on =
        next.kind == BY || next.kind == TO || next.kind == BEFORE || next.kind == AFTER;
    return next.kind == NUMBER || next.kind == NAME ||
           (name.is_keyword && !name.is_reserved && !goes_on);
}

/* Whether a value may come after the token, where the `first` of a phrase or a question cannot. */
static bool is_before_value(int kind) {
    const TokenName name = grammar_token_name(kind);
    return name.is_keyword && !name.is_reserved
               ? kind == OF || kind == TO || kind == BY || kind == RETURN || kind == PROVE ||
                     kind == PLACE || kind == PERSON || kind == PEOPLE || kind == PLACES ||
                     kind == WEIGHTED || kind == GIVEN
               : kind != REMOVE && kind != NAME && kind != NUMBER && kind != DECIMAL &&
                     kind != TEXT && kind != ')' && kind != ']';
}

/* Settles what a token is, where that takes more than the grammar's one token of lookahead. */
static Token settle(Parsing *parsing, Token token, bool opens) {
    const int latest = parsing->latest.kind;
    const bool names_an_end = (latest == FIRST || latest == LAST) && parsing->opener.kind == MOVE &&
                              parsing->previous.span.start == parsing->opener.span.start;

    parsing->by_is_declared |= latest == BY && (token.kind == '=' || token.kind == IN);
    if ((token.kind == RETURN || token.kind == PROVE) && (!opens || assignment_follows(parsing))) {
        token.kind = NAME;
    } else if (token.kind == BY && latest == DOTS && gives_step(parsing, token)) {
        token.kind = OPEN_BY;
    } else if (names_an_end && (token.kind == TO || token.kind == BEFORE || token.kind == AFTER ||
                                token.kind == END)) {
        put_back(parsing, token);
        token.kind = NO_COUNT;
    } else if (token.kind == FIRST && is_before_value(latest) && peek(parsing).kind == '(') {
        token.kind = FIRST_OF;
    }
    return token;
}

Token parsing_next(Parsing *parsing) {
    const int latest = parsing->latest.kind;
    track_brackets(parsing, parsing->latest);
    Token token = take_past_newlines(parsing);
    if (token.kind == ';') {
        token.kind = END;
    } else if ((token.kind == '}' || token.kind == YYEOF) && latest != END && latest != YYEOF) {
        put_back(parsing, token);
        token.kind = END;
    } else if ((latest == WHILE || latest == UNTIL) && is_comparator(token.kind)) {
        /* `while >= 3`: a name with no text stands for `alive`. */
        put_back(parsing, token);
        token = (Token){NAME, {parsing->source, token.span.start, token.span.start}};
    }
    const bool opens = latest == END || latest == '{' || latest == '}' || latest == START_FILE;
    token = settle(parsing, token, opens);
    if (opens)
        parsing->opener = token;
    parsing->previous = parsing->latest;
    parsing->latest = token;
    return token;
}

void parsing_too_deep(Parsing *parsing, Span span) {
    Fault *fault = faults_add(parsing->faults, span, "this is nested or chained more than %d deep",
                              LIMIT_NESTING);
    fault->status = STATUS_LIMIT;
    fault_help(fault, "split it into steps with `let`, or write a long sum as `sum(a, b, ...)`");
}

Node *parsing_node(Parsing *parsing, Node model) {
    Node *node = tree_add(parsing->tree, model);
    if (node->depth <= LIMIT_NESTING)
        return node;
    parsing_too_deep(parsing, parsing->previous.span);
    return NULL;
}

Node *parsing_round(Parsing *parsing, Node *operand, Arithmetic rounding, Span span) {
    const bool divides =
        operand->kind == NODE_ARITHMETIC && operand->arithmetic.operation == ARITHMETIC_DIVIDE;
    Node *divisor =
        divides ? operand->arithmetic.right
                : tree_add(parsing->tree, (Node){NODE_NUMBER, .span = span, .number.digits = "1"});
    return parsing_node(parsing, (Node){NODE_ARITHMETIC, .span = span,
                                        .arithmetic = {divides ? operand->arithmetic.left : operand,
                                                       divisor, rounding}});
}

Node *parsing_leaf(Parsing *parsing, NodeKind kind, Span span) {
    const char *start = parsing->source->text + span.start;
    const char *end = parsing->source->text + span.end;
    if (kind == NODE_TEXT) {
        /* A curly quote takes three bytes. */
        start += *start == '"' ? 1 : 3;
        end -= end[-1] == '"' ? 1 : 3;
    }
    const char *text = span.start == span.end
                           ? "alive"
                           : arena_text(&parsing->tree->arena, start, (size_t)(end - start));
    Node leaf = {.kind = kind, .span = span};
    *(kind == NODE_NAME   ? &leaf.name.text
      : kind == NODE_TEXT ? &leaf.text
                          : &leaf.number.digits) = text;
    return tree_add(parsing->tree, leaf);
}

Node *parse(Tree *tree, Source *source, Goal goal, Faults *faults) {
    static const int starts[] = {
        [GOAL_FILE] = START_FILE,
        [GOAL_EXPRESSIONS] = START_EXPRESSIONS,
        [GOAL_EXPRESSION] = START_EXPRESSION,
        [GOAL_BINDING] = START_BINDING,
    };
    VEC_PUSH(tree->sources, source);
    const size_t faults_before = faults->count;
    Parsing parsing = {.tree = tree, .source = source, .faults = faults};
    put_back(&parsing, (Token){starts[goal], {source, 0, 0}});
    scanner_open(&parsing);
    grammar_parse(&parsing);
    scanner_close(&parsing);
    VEC_FREE(parsing.open);
    VEC_FREE(parsing.ahead);

    if (goal == GOAL_FILE && faults->count > faults_before &&
        file_is_foreign(source, "a rule file", &faults->items[faults_before]))
        faults->count = faults_before + 1;
    return parsing.result;
}

TokenName parse_keyword(size_t index) {
    return index <= QUARTER - AND ? grammar_token_name(AND + (int)index) : (TokenName){NULL};
}
