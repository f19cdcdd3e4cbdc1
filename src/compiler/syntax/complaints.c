/* The wording of syntax errors. */
#include "compiler/syntax/parsing.h"

#include <stdio.h>

#include "base/limits.h"
#include "base/suggest.h"
#include "parser.h"

/* More choices than this are no help to list. */
enum { MOST_LISTED = 10 };

typedef struct {
    const TokenName *items;
    size_t count;
} Expected;

static bool expects(Expected expected, int kind) {
    const char *name = grammar_token_name(kind).name;
    for (size_t i = 0; i < expected.count; i++)
        if (strcmp(expected.items[i].name, name) == 0)
            return true;
    return false;
}

static const char *text_of(Parsing *parsing, Token token) {
    return arena_text(&parsing->tree->arena, parsing->source->text + token.span.start,
                      token.span.end - token.span.start);
}

/* Whether an expression could go on here. Its operators would drown out the other choices. */
static bool is_mere_operator(Expected expected, const char *name) {
    static const char *const operators[] = {
        "'+'",  "'-'",  "'*'", "'/'", "'%'", "'^'", "'<'", "'>'",     "'=='", "'!='", "'<='",
        "'>='", "'..'", "'['", "'('", "and", "or",  "in",  "rounded", "by",   "given"};
    for (size_t i = 0; expects(expected, '+') && i < COUNT_OF(operators); i++)
        if (strcmp(operators[i], name) == 0)
            return true;
    return false;
}

static void list_choices(Expected expected, Buffer *out) {
    const TokenName *listed[MOST_LISTED + 1];
    size_t count = 0;
    for (size_t i = 0; i < expected.count && count <= MOST_LISTED; i++) {
        const TokenName *name = &expected.items[i];
        const bool stands_for_name =
            name->is_keyword && !name->is_reserved && expects(expected, NAME);
        const bool updates =
            name->name[0] == '\'' && strchr("+-*", name->name[1]) && name->name[2] == '=';
        if (!stands_for_name && !updates && !is_mere_operator(expected, name->name))
            listed[count++] = name;
    }
    for (size_t i = 0; i < count; i++) {
        const char *name = listed[i]->name;
        buffer_text(out, i == 0 ? "" : i + 1 == count ? " or " : ", ");
        if (name[0] == '\'')
            buffer_printf(out, "`%.*s`", (int)strlen(name) - 2, name + 1);
        else
            buffer_printf(out, listed[i]->is_keyword ? "`%s`" : "%s", name);
    }
}

static void describe_expected(Expected expected, Buffer *out) {
    if (expects(expected, REMOVE))
        buffer_text(out, "a statement");
    else if (expects(expected, NUMBER))
        buffer_text(out, expects(expected, WHILE) ? "`while`, `until`, `down to`, a number or `{`"
                                                  : "a value");
    else
        list_choices(expected, out);
}

static void describe_found(Parsing *parsing, Buffer *out) {
    const Token token = parsing->latest;
    if (token.span.start == token.span.end)
        buffer_text(out, "the end of the text");
    else if (parsing->source->text[token.span.start] == '\n')
        buffer_text(out, "the end of the line");
    else
        buffer_printf(out, "`%.40s`", text_of(parsing, token));
}

static bool complain_of_bracket(Parsing *parsing, Expected expected) {
    const Token token = parsing->latest;
    if (parsing->open.count == 0)
        return false;
    const Token open = VEC_LAST(parsing->open);
    const char closer = (char)(open.kind == '(' ? ')' : open.kind == '[' ? ']' : '}');
    const bool left_behind = open.kind == '{'
                                 ? token.kind == YYEOF
                                 : token.kind == END || token.kind == '{' ||
                                       span_line(token.span) > span_line(parsing->previous.span);
    if (!left_behind || !expects(expected, closer))
        return false;
    fault_help(faults_add(parsing->faults, open.span, "this `%c` is never closed", open.kind),
               "add the `%c`", closer);
    if (open.kind != '{')
        parsing->open.count--;
    return true;
}

static bool complain_of_reserved_word(Parsing *parsing, Expected expected) {
    Token word = parsing->latest;
    const bool opens = word.span.start == parsing->opener.span.start;
    if ((word.kind == '=' || word.kind == '[') &&
        parsing->previous.span.start == parsing->opener.span.start)
        word = parsing->previous;
    else if (!expects(expected, NAME) || opens ||
             span_line(word.span) > span_line(parsing->previous.span))
        return false;
    if (!grammar_token_name(word.kind).is_reserved)
        return false;
    const char *text = text_of(parsing, word);
    Fault *fault = faults_add(parsing->faults, word.span,
                              "`%s` is a reserved word, and cannot be a name", text);
    if (word.kind == IF)
        fault_help(fault, "put parentheses round `if ... then ... else ...`");
    else
        fault_help(fault, "choose another name, such as `my_%s`", text);
    return true;
}

/* How this language says what English or another language would say with the token, or NULL. */
static const char *translate(Parsing *parsing, Token token) {
    static const struct {
        const char *words, *help;
    } habits[] = {
        {" end done fi endif ", "a block goes between `{` and `}`"},
        {" elif elsif elseif ", "write `else if`"},
        {" def function func fn ", "a function is written `define f(n) = ...`"},
        {" mod ", "the remainder is `%`, as in `p % 2`"},
        {" to ", "a range is written `1..n`"},
        {" is equals ", "to compare, write `==`; p is even if `p % 2 == 0`"},
        {" people person persons ", "leave this word out, and write a number in digits"},
    };
    char word[16];
    snprintf(word, sizeof word, " %s ", text_of(parsing, token));
    for (size_t i = 0; i < COUNT_OF(habits); i++)
        if (strstr(habits[i].words, word))
            return habits[i].help;
    return NULL;
}

/* A `move`, an `add` or a `swap` that lacks one of its phrases. */
static bool complain_of_phrase(Parsing *parsing, Expected expected) {
    const int verb = parsing->opener.kind;
    const bool lacks_where =
        (verb == MOVE || verb == ADD) && expects(expected, BEFORE) && !expects(expected, NAME);
    const bool lacks_who =
        (verb == MOVE || verb == ADD || verb == SWAP) && expects(expected, PERSON) &&
        (expects(expected, '=') || parsing->previous.kind == ',') && !expects(expected, NAME);
    if (!lacks_where && !lacks_who)
        return false;
    Fault *fault = faults_add(parsing->faults, parsing->latest.span, "`%s` must say %s",
                              text_of(parsing, parsing->opener), lacks_where ? "where to" : "who");
    fault_help(fault, "%s",
               lacks_where
                   ? "end it with `to front`, `to back`, `to place E`, `before person E` or "
                     "`after person E`"
               : verb == MOVE
                   ? "write `person E`, `people LIST`, `place E`, `places LIST`, `first` or `last`"
               : verb == ADD ? "write `add person E` or `add people LIST`"
                             : "write `swap person E, person E`, or `place` for either");
    return true;
}

/* A statement that begins with a name and is no assignment. */
static bool complain_of_statement(Parsing *parsing, Expected expected) {
    const Token word = parsing->previous;
    if (word.span.start != parsing->opener.span.start || !expects(expected, '=') ||
        !expects(expected, '['))
        return false;
    Suggestion suggestion = {.typed = text_of(parsing, word)};
    for (int kind = PARAM; kind <= CIRCLE; kind++)
        suggest_offer(&suggestion, grammar_token_name(kind).name);
    suggest_offer(&suggestion, "if");
    suggest_offer(&suggestion, "for");
    suggest_offer(&suggestion, "else");
    static const int verbs[] = {MOVE, ADD, SWAP, DEFINE, RETURN};
    for (size_t i = 0; i < COUNT_OF(verbs); i++)
        suggest_offer(&suggestion, grammar_token_name(verbs[i]).name);
    Fault *fault =
        faults_add(parsing->faults, word.span, "no statement begins with `%s`", suggestion.typed);
    const char *translation = translate(parsing, word);
    if (translation)
        fault_help(fault, "%s", translation);
    else if (!suggest_help(&suggestion, fault))
        fault_help(fault, "to give it a value, write `%s = ...`", suggestion.typed);
    return true;
}

static void suggest_fix(Parsing *parsing, Expected expected, Fault *fault) {
    const Token token = parsing->latest;
    Suggestion suggestion = {.typed = text_of(parsing, token)};
    for (size_t i = 0; i < expected.count; i++)
        if (expected.items[i].is_keyword)
            suggest_offer(&suggestion, expected.items[i].name);
    Suggestion earlier = {.typed = text_of(parsing, parsing->previous)};
    for (int kind = AND; parsing->previous.kind == NAME && kind <= QUARTER; kind++)
        suggest_offer(&earlier, grammar_token_name(kind).name);
    const char *translation = translate(parsing, token);

    if (token.kind == '=' && expects(expected, EQUAL))
        fault_help(fault, "`=` gives a value; to compare, write `==`");
    else if (token.kind == EQUAL && expects(expected, '='))
        fault_help(fault, "`==` compares; to give a value, write `=`");
    else if ((token.kind == WHILE || token.kind == UNTIL) && expects(expected, REMOVE))
        fault_help(fault, "write `repeat %s`", suggestion.typed);
    else if (parsing->opener.kind == PARAM && expects(expected, '='))
        fault_help(fault, "give it a default, as in `param n = 10`");
    else if (translation && expects(expected, '+'))
        fault_help(fault, "%s", translation);
    else if (token.kind == NAME && suggest_help(&suggestion, fault))
        return;
    else if (parsing->previous.kind == REMOVE)
        fault_help(fault,
                   "write `remove` alone, `remove place 3`, `remove person 3` or `remove first 3`");
    else if (earlier.best && strlen(earlier.typed) > 3)
        fault_help(fault, "did you mean `%s` for `%s`?", earlier.best, earlier.typed);
    else if (expects(expected, '{') && !expects(expected, NAME))
        fault_help(fault, "the statements that it governs go between `{` and `}`");
    else if (parsing->previous.kind == DOTS)
        fault_help(fault, "only a question's binding or an index may leave a range open");
    else if (expects(expected, END) && token.kind >= PARAM && token.kind <= CIRCLE)
        fault_help(fault, "begin a new statement on a new line, or after `;`");
}

void complain_of_token(Parsing *parsing, const TokenName *names, size_t count) {
    const Expected expected = {names, count};
    if (parsing->faults->count > LIMIT_FAULTS || complain_of_bracket(parsing, expected) ||
        complain_of_phrase(parsing, expected) || complain_of_reserved_word(parsing, expected) ||
        complain_of_statement(parsing, expected))
        return;
    SCOPED(Buffer) message = {0};
    buffer_text(&message, "expected ");
    describe_expected(expected, &message);
    buffer_text(&message, ", not ");
    describe_found(parsing, &message);
    suggest_fix(parsing, expected,
                faults_add(parsing->faults, parsing->latest.span, "%s", buffer_string(&message)));
}

void complain_of_character(Parsing *parsing, Span span) {
    /* One complaint serves a run of them. */
    if (parsing->latest.kind == YYerror)
        return;
    const char *text = parsing->source->text + span.start;
    Fault *fault = faults_add(parsing->faults, span, "the character `%.*s` means nothing here",
                              (int)(span.end - span.start), *text ? text : "0");
    if (*text == '\'')
        fault_help(fault, "text goes in double quotes");
    else if (*text == ':' && text[1] >= '0' && text[1] <= '9')
        fault_help(fault, "a range is written `1..n`");
    else if (*text == ':')
        fault_help(fault, "a block goes between `{` and `}`");
    else if ((uint8_t)*text >= 0x80)
        fault_help(fault, "names are made of the letters a to z, digits and `_`");
}

void complain_of_rounding(Parsing *parsing, Span span, int parts) {
    SCOPED(Buffer) statement = {0};
    span_quote(span, &statement);
    Fault *fault = faults_add(parsing->faults, span, "%s needs a rounding",
                              parts == 2   ? "half of an odd number"
                              : parts == 3 ? "a third of a number such as 7"
                                           : "a quarter of a number such as 7");
    fault_help(fault, "write `%s rounded up` or `rounded down`", buffer_string(&statement));
}
