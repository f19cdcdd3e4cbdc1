/* The grammar: tokens to a syntax tree. Every simple statement is followed by END, which
 * syntax/parse.c makes of a newline, a `;`, or the moment before a `}` or the end of the text. */

%require "3.6"
%expect 0
%define api.pure full
%define api.value.type union
%define api.location.type {Span}
%define parse.error custom
%define parse.lac full
%locations
%param {Parsing *parsing}

%code requires {
#include "syntax/parsing.h"
}

%code {
#include <strings.h>

#include "base/limits.h"

#define YYMALLOC(size) mem_alloc(size, 1)
#define YYFREE mem_free
#define YYMAXDEPTH (8 * LIMIT_NESTING)
#define YYLLOC_DEFAULT(span, parts, count)                                                         \
    ((span) = (Span){parsing->source, (count) ? YYRHSLOC(parts, 1).start : YYRHSLOC(parts, 0).end, \
                     YYRHSLOC(parts, count).end})

/* Makes the node for the rule being reduced, which spans all of it. */
#define MAKE(result, node_kind, ...)                                                               \
    if (!((result) = parsing_node(parsing, (Node){.kind = node_kind, .span = yyloc, __VA_ARGS__})))\
    YYABORT
#define OPERATION(result, operation, left, right)                                                  \
    MAKE(result, NODE_ARITHMETIC, .variant = (operation), .a = (left), .b = (right))
#define NO_NODES ((NodeList){NULL, NULL})

static NodeList append(NodeList list, Node *node) {
    if (!node)
        return list;
    if (list.last)
        list.last->next = node;
    return (NodeList){list.first ? list.first : node, node};
}

static int yylex(void *value, Span *span, Parsing *parsing) {
    (void)value;
    const Token token = parsing_next(parsing);
    *span = token.span;
    return token.kind;
}

/* With custom errors, bison calls this only when its stack is full. */
static void yyerror(const Span *span, Parsing *parsing, const char *message) {
    (void)message;
    parsing_too_deep(parsing, *span);
}
}

/* The reserved words, from AND to CIRCLE. */
%token AND "and" OR "or" NOT "not" IF "if" THEN "then" ELSE "else" FOR "for" IN "in"
       WHERE "where" FIRST "first" IS "is" ROUNDED "rounded" TIMES "times" WHILE "while"
       UNTIL "until" EVERY "every" FROM "from" SEEING "seeing" CHOOSES "chooses" PARAM "param"
       LET "let" SET "set" USE "use" SHOW "show" EXPECT "expect" PREFER "prefer" EACH "each"
       COUNT "count" SKIP "skip" TURN "turn" GO "go" REVERSE "reverse" REMOVE "remove"
       REPEAT "repeat" BREAK "break" STOP "stop" PRINT "print" CHOOSE "choose" OPTION "option"
       REQUIRE "require" PLAYER "player" ROLL "roll" BOUNCING "bouncing" LINE "line"
       CIRCLE "circle"
/* The words of phrases, from OF to QUARTER, which serve as names too. */
%token OF "of" HAS "has" TO "to" UP "up" DOWN "down" PLACE "place" PERSON "person" ENDS "ends"
       LAST "last" LOWER "lower" UPPER "upper" HALF "half" THIRD "third" QUARTER "quarter"
%token NAME "a name" NUMBER "a number" TEXT "text in quotes" END "the end of the statement"
%token EQUAL "'=='" UNEQUAL "'!='" AT_MOST "'<='" AT_LEAST "'>='" DOTS "'..'"
/* The grammar never sees NEWLINE. The first token that it sees says what to parse. */
%token NEWLINE START_FILE START_EXPRESSIONS START_EXPRESSION START_BINDING

%type <Node *> statement simple compound removal block if_statement otherwise option guard
%type <Node *> chooser seeing clauses bindings_clause where_clause first_clause is_clause binding
%type <Node *> bound target name text printed optional expression disjunction conjunction negation
%type <Node *> comparison link range sum term unary power postfix primary contents
%type <NodeList> statements options bindings targets printeds expressions links
%type <int> formation side fraction rounding comparator

%%

start: START_FILE statements               { parsing->result = $2.first; }
     | START_EXPRESSIONS expressions END   { parsing->result = $2.first; }
     | START_EXPRESSION expression END     { parsing->result = $2; }
     | START_BINDING binding END           { parsing->result = $2; }
     | START_BINDING name '=' expression ',' expressions END {
           Node *list;
           $4->next = $6.first;
           MAKE(list, NODE_LIST, .a = $4);
           list->span = (Span){parsing->source, @4.start, @6.end};
           MAKE(parsing->result, NODE_BINDING, .a = $2, .b = list);
       }
     ;

statements: %empty               { $$ = NO_NODES; }
          | statements statement { $$ = append($1, $2); }
          ;

statement: END          { $$ = NULL; }
         | simple END
         | compound
         | error END    { $$ = NULL; yyerrok; }
         | error block  { $$ = NULL; }
         ;

block: '{' statements '}' { $$ = $2.first; } ;

simple: "param" name '=' expression            { MAKE($$, NODE_PARAM, .a = $2, .b = $4); }
      | "set" name '=' expression              { MAKE($$, NODE_SET, .a = $2, .b = $4); }
      | "use" text                             { MAKE($$, NODE_USE, .a = $2); }
      | "prefer" expressions                   { MAKE($$, NODE_PREFER, .a = $2.first); }
      | "show" expressions clauses             { MAKE($$, NODE_SHOW, .a = $2.first, .b = $3); }
      | "expect" expressions clauses is_clause { MAKE($$, NODE_EXPECT, .a = $2.first, .b = $3, .c = $4); }
      | "let" name '=' expression              { MAKE($$, NODE_LET, .a = $2, .b = $4); }
      | target '=' expression                  { MAKE($$, NODE_ASSIGN, .a = $1, .b = $3); }
      | "each" "has" name '=' expression       { MAKE($$, NODE_EACH_HAS, .a = $3, .b = $5); }
      | formation "of" expression              { MAKE($$, NODE_SEAT, .variant = $1, .a = $3); }
      | "count" expression                     { MAKE($$, NODE_COUNT, .a = $2); }
      | "count" "every" expression             { MAKE($$, NODE_COUNT_EVERY, .a = $3); }
      | "skip" expression                      { MAKE($$, NODE_SKIP, .a = $2); }
      | "turn"                                 { MAKE($$, NODE_TURN, .a = NULL); }
      | "reverse"                              { MAKE($$, NODE_REVERSE, .a = NULL); }
      | "go" "to" "place" expression           { MAKE($$, NODE_GO_TO_PLACE, .a = $4); }
      | "go" "to" "person" expression          { MAKE($$, NODE_GO_TO_PERSON, .a = $4); }
      | "break"                                { MAKE($$, NODE_BREAK, .a = NULL); }
      | "stop"                                 { MAKE($$, NODE_STOP, .a = NULL); }
      | "print" printeds                       { MAKE($$, NODE_PRINT, .a = $2.first); }
      | "require" expression                   { MAKE($$, NODE_REQUIRE, .a = $2); }
      | "roll" target "in" expression          { MAKE($$, NODE_ROLL, .a = $2, .b = $4); }
      | chooser target "in" expression seeing  { MAKE($$, NODE_CHOICE, .a = $2, .b = $4, .c = $1, .d = $5); }
      | removal
      ;

formation: "line"            { $$ = FORMATION_LINE; }
         | "bouncing" "line" { $$ = FORMATION_BOUNCING_LINE; }
         | "circle"          { $$ = FORMATION_CIRCLE; }
         ;

removal: "remove"                                      { MAKE($$, NODE_REMOVE, .a = NULL); }
       | "remove" "ends"                               { MAKE($$, NODE_REMOVE_ENDS, .a = NULL); }
       | "remove" "first" optional                     { MAKE($$, NODE_REMOVE_FIRST, .a = $3); }
       | "remove" "last" optional                      { MAKE($$, NODE_REMOVE_LAST, .a = $3); }
       | "remove" side fraction rounding               { MAKE($$, (NodeKind)$2, .parts = $3, .variant = $4); }
       | "remove" side fraction                        { $$ = NULL; complain_of_rounding(parsing, @$, $3); }
       | "remove" "place" expression                   { MAKE($$, NODE_REMOVE_PLACE, .a = $3); }
       | "remove" "person" expression                  { MAKE($$, NODE_REMOVE_PERSON, .a = $3); }
       | "remove" "every" expression                   { MAKE($$, NODE_REMOVE_EVERY, .a = $3); }
       | "remove" "every" expression "from" expression { MAKE($$, NODE_REMOVE_EVERY, .a = $3, .b = $5); }
       | "remove" "each" name "where" expression       { MAKE($$, NODE_REMOVE_EACH, .a = $3, .b = $5); }
       ;

side: "lower" { $$ = NODE_REMOVE_FIRST; } | "upper" { $$ = NODE_REMOVE_LAST; } ;
fraction: "half" { $$ = 2; } | "third" { $$ = 3; } | "quarter" { $$ = 4; } ;
rounding: "rounded" "up"   { $$ = ARITHMETIC_DIVIDE_UP; }
        | "rounded" "down" { $$ = ARITHMETIC_DIVIDE_DOWN; }
        ;

compound: if_statement
        | "repeat" block                        { MAKE($$, NODE_REPEAT, .variant = REPEAT_FOREVER, .b = $2); }
        | "repeat" "while" expression block     { MAKE($$, NODE_REPEAT, .variant = REPEAT_WHILE, .a = $3, .b = $4); }
        | "repeat" "until" expression block     { MAKE($$, NODE_REPEAT, .variant = REPEAT_UNTIL, .a = $3, .b = $4); }
        | "repeat" "down" "to" expression block { MAKE($$, NODE_REPEAT, .variant = REPEAT_DOWN_TO, .a = $4, .b = $5); }
        | "repeat" expression "times" block     { MAKE($$, NODE_REPEAT, .variant = REPEAT_TIMES, .a = $2, .b = $4); }
        | "for" name "in" expression block      { MAKE($$, NODE_FOR, .a = $2, .b = $5, .c = $4); }
        | chooser seeing '{' options '}'        { MAKE($$, NODE_CHOICE, .b = $4.first, .c = $1, .d = $2); }
        ;

if_statement: "if" expression block otherwise { MAKE($$, NODE_IF, .a = $2, .b = $3, .c = $4); } ;
otherwise: %empty              { $$ = NULL; }
         | "else" block        { $$ = $2; }
         | "else" if_statement { $$ = $2; }
         ;

chooser: "choose"                      { $$ = NULL; }
       | "player" expression "chooses" { $$ = $2; }
       ;
seeing: %empty { $$ = NULL; } | "seeing" targets { $$ = $2.first; } ;

options: %empty              { $$ = NO_NODES; }
       | options END
       | options option      { $$ = append($1, $2); }
       | options error END   { $$ = $1; yyerrok; }
       | options error block { $$ = $1; }
       ;
option: "option" text guard block { MAKE($$, NODE_OPTION, .a = $2, .b = $4, .c = $3); } ;
guard: %empty { $$ = NULL; } | "if" expression { $$ = $2; } ;

clauses: bindings_clause where_clause first_clause { MAKE($$, NODE_CLAUSES, .a = $1, .b = $2, .c = $3); } ;
bindings_clause: %empty { $$ = NULL; } | "for" bindings     { $$ = $2.first; } ;
where_clause:    %empty { $$ = NULL; } | "where" expression { $$ = $2; } ;
first_clause:    %empty { $$ = NULL; } | "first" expression { $$ = $2; } ;
is_clause:       %empty { $$ = NULL; } | "is" expression    { $$ = $2; } ;

bindings: binding { $$ = append(NO_NODES, $1); } | bindings ',' binding { $$ = append($1, $3); } ;
binding: name '=' bound { MAKE($$, NODE_BINDING, .a = $1, .b = $3); } ;
bound: expression | sum DOTS { MAKE($$, NODE_RANGE, .a = $1); } ;

targets: target { $$ = append(NO_NODES, $1); } | targets ',' target { $$ = append($1, $3); } ;
target: name | name '[' expression ']' { MAKE($$, NODE_INDEX, .a = $1, .b = $3); } ;

printeds: printed { $$ = append(NO_NODES, $1); } | printeds ',' printed { $$ = append($1, $3); } ;
printed: expression | text ;

expressions: expression                 { $$ = append(NO_NODES, $1); }
           | expressions ',' expression { $$ = append($1, $3); }
           ;
optional: %empty { $$ = NULL; } | expression ;

expression: disjunction
          | "if" expression "then" expression "else" expression { MAKE($$, NODE_CONDITIONAL, .a = $2, .b = $4, .c = $6); }
          ;
disjunction: conjunction | disjunction "or" conjunction { MAKE($$, NODE_OR, .a = $1, .b = $3); } ;
conjunction: negation    | conjunction "and" negation   { MAKE($$, NODE_AND, .a = $1, .b = $3); } ;
negation:    comparison  | "not" negation               { MAKE($$, NODE_NOT, .a = $2); } ;

comparison: range
          | range links      { MAKE($$, NODE_COMPARISON, .a = $1, .b = $2.first); }
          | range "in" range { MAKE($$, NODE_IN, .a = $1, .b = $3); }
          ;
links: link { $$ = append(NO_NODES, $1); } | links link { $$ = append($1, $2); } ;
link: comparator range { MAKE($$, NODE_LINK, .variant = $1, .a = $2); } ;
comparator: EQUAL { $$ = COMPARE_EQUAL; }   | UNEQUAL  { $$ = COMPARE_UNEQUAL; }
          | '<'   { $$ = COMPARE_LESS; }    | AT_LEAST { $$ = COMPARE_AT_LEAST; }
          | '>'   { $$ = COMPARE_GREATER; } | AT_MOST  { $$ = COMPARE_AT_MOST; }
          ;

range: sum | sum DOTS sum { MAKE($$, NODE_RANGE, .a = $1, .b = $3); } ;
sum: term
   | sum '+' term { OPERATION($$, ARITHMETIC_ADD, $1, $3); }
   | sum '-' term { OPERATION($$, ARITHMETIC_SUBTRACT, $1, $3); }
   ;
term: unary
    | term '*' unary          { OPERATION($$, ARITHMETIC_MULTIPLY, $1, $3); }
    | term '/' unary          { OPERATION($$, ARITHMETIC_DIVIDE, $1, $3); }
    | term '/' unary rounding { OPERATION($$, $4, $1, $3); }
    | term '%' unary          { OPERATION($$, ARITHMETIC_MODULO, $1, $3); }
    ;
unary:  power   | '-' unary                 { MAKE($$, NODE_NEGATE, .a = $2); } ;
power:   postfix | postfix '^' unary         { OPERATION($$, ARITHMETIC_POWER, $1, $3); } ;
postfix: primary | postfix '[' expression ']' { MAKE($$, NODE_INDEX, .a = $1, .b = $3); } ;

primary: NUMBER                { $$ = parsing_leaf(parsing, NODE_NUMBER, @1); }
       | name
       | name '(' contents ')' { MAKE($$, NODE_CALL, .a = $1, .b = $3); }
       | '[' contents ']'      { MAKE($$, NODE_LIST, .a = $2); }
       | '(' expression ')'    { $$ = $2; if ($$->kind != NODE_NAME) $$->span = @$; }
       ;
contents: %empty          { $$ = NULL; }
        | expressions     { $$ = $1.first; }
        | expressions ',' { $$ = $1.first; }
        | expression "for" name "in" disjunction guard { MAKE($$, NODE_COMPREHENSION, .a = $1, .b = $3, .c = $5, .d = $6); }
        ;

text: TEXT { $$ = parsing_leaf(parsing, NODE_TEXT, @1); } ;
name: word { $$ = parsing_leaf(parsing, NODE_NAME, @1); } ;
word: NAME | "of" | "has" | "to" | "up" | "down" | "place" | "person" | "ends" | "last"
    | "lower" | "upper" | "half" | "third" | "quarter"
    ;

%%

static TokenName name_symbol(yysymbol_kind_t symbol) {
    return (TokenName){yysymbol_name(symbol), symbol >= YYSYMBOL_AND && symbol <= YYSYMBOL_QUARTER,
                       symbol >= YYSYMBOL_AND && symbol <= YYSYMBOL_CIRCLE};
}

TokenName grammar_token_name(int kind) {
    return name_symbol(YYTRANSLATE(kind));
}

int grammar_word(const char *text, size_t length) {
    for (int kind = AND; kind <= QUARTER; kind++) {
        const char *word = grammar_token_name(kind).name;
        if (strncasecmp(word, text, length) == 0 && word[length] == '\0')
            return kind;
    }
    return NAME;
}

static int yyreport_syntax_error(const yypcontext_t *context, Parsing *parsing) {
    yysymbol_kind_t symbols[YYNTOKENS];
    TokenName expected[YYNTOKENS];
    const int count = yypcontext_expected_tokens(context, symbols, YYNTOKENS);
    for (int i = 0; i < count; i++)
        expected[i] = name_symbol(symbols[i]);
    complain_of_token(parsing, expected, count > 0 ? (size_t)count : 0);
    return 0;
}

void grammar_parse(Parsing *parsing) {
    yyparse(parsing);
}
