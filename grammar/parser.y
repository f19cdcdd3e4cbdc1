/* The grammar: tokens to a syntax tree. Every simple statement is followed by END, which
 * compiler/syntax/parse.c makes of a newline, a `;`, or the moment before a `}` or the end of the text. */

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
#include "compiler/syntax/parsing.h"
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
    MAKE(result, NODE_ARITHMETIC, .arithmetic = {left, right, operation})
/* A statement is named by its row in language/statements.h. */
#define STATE(result, node_kind, row, ...) MAKE(result, node_kind, .statement = row, __VA_ARGS__)
#define ACT(result, name, ...)                                                                     \
    STATE(result, NODE_ACTION, STATEMENT_##name, .action = {__VA_ARGS__})
#define CHOICE_BY(player) ((player) ? STATEMENT_PLAYER_CHOOSES : STATEMENT_CHOOSE)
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
       BY "by" MOVE "move" ADD "add" SWAP "swap" PEOPLE "people" PLACES "places" FRONT "front"
       BACK "back" BEFORE "before" AFTER "after" DEFINE "define" RETURN "return"
       PROVE "prove" WEIGHTED "weighted" FOREVER "forever" EXACTLY "exactly"
       WITH "with" GIVEN "given"
       LAST "last" LOWER "lower" UPPER "upper" HALF "half" THIRD "third" QUARTER "quarter"
%token NAME "a name" NUMBER "a number" TEXT "text in quotes" END "the end of the statement"
%token EQUAL "'=='" UNEQUAL "'!='" AT_MOST "'<='" AT_LEAST "'>='" DOTS "'..'"
%token ADD_TO "'+='" TAKE_FROM "'-='" MULTIPLY_BY "'*='" DECIMAL "a decimal"
/* compiler/syntax/parse.c makes these where a word could be a name or part of a phrase: the `by` of an open
 * range, and the gap after the `first` of `move first to back`. It also turns any `return` that
 * begins no statement into NAME, and the `first` of `first(xs)` into FIRST_OF. */
%token OPEN_BY NO_COUNT FIRST_OF
/* The grammar never sees NEWLINE. The first token that it sees says what to parse. */
%token NEWLINE START_FILE START_EXPRESSIONS START_EXPRESSION START_BINDING

%type <Node *> statement simple compound action block if_statement otherwise option guard
%type <Node *> weights forever with_statement
%type <Node *> chooser seeing clause generator inquiry bindings_clause where_clause first_clause is_clause binding seat
%type <Node *> bound target name text optional expression disjunction conjunction negation
%type <Node *> comparison link range sum term unary power postfix primary contents
%type <NodeList> statements options bindings targets expressions links
%type <NodeList> clauses names parameters
%type <Phrased> who one_person several_people where_to
%type <int> updater formation fraction rounding comparator

%%

start: START_FILE statements               { parsing->result = $2.first; }
     | START_EXPRESSIONS expressions END   { parsing->result = $2.first; }
     | START_EXPRESSION expression END     { parsing->result = $2; }
     | START_BINDING binding END           { parsing->result = $2; }
     | START_BINDING name '=' expression ',' expressions END {
           Node *list;
           $4->next = $6.first;
           MAKE(list, NODE_LIST, .items = $4);
          list->span = (Span){parsing->source, @4.start, @6.end};
          MAKE(parsing->result, NODE_BINDING, .definition = {$2, list});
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

simple: "param" name '=' expression      { STATE($$, NODE_PARAM, STATEMENT_PARAM, .definition = {$2, $4}); }
      | "set" name '=' expression weights { STATE($$, NODE_SET, STATEMENT_SET, .definition = {$2, $4, $5}); }
      | "use" text                       { STATE($$, NODE_USE, STATEMENT_USE, .operand = $2); }
      | "prefer" expressions forever     { STATE($$, NODE_PREFER, STATEMENT_PREFER, .prefer = {$2.first, $3}); }
      | "show" expressions bindings_clause where_clause first_clause
                                         { STATE($$, NODE_SHOW, STATEMENT_SHOW, .question = {$2.first, $3, $4, $5}); }
      | "expect" expressions bindings_clause where_clause first_clause is_clause
                                         { STATE($$, NODE_EXPECT, STATEMENT_EXPECT, .question = {$2.first, $3, $4, $5, $6}); }
      | "let" name '=' expression        { STATE($$, NODE_LET, STATEMENT_LET, .definition = {$2, $4}); }
      | target '=' expression            { STATE($$, NODE_ASSIGN, STATEMENT_ASSIGN, .assignment = {$1, $3}); }
      | "each" "has" name '=' expression { STATE($$, NODE_EACH_HAS, STATEMENT_EACH_HAS, .definition = {$3, $5}); }
      | formation "of" expression        { STATE($$, NODE_SEAT, (Statement)$1, .operand = $3); }
      | "break"                          { STATE($$, NODE_BREAK, STATEMENT_BREAK, .operand = NULL); }
      | "stop"                           { STATE($$, NODE_STOP, STATEMENT_STOP, .operand = NULL); }
      | "print" expressions                 { STATE($$, NODE_PRINT, STATEMENT_PRINT, .items = $2.first); }
      | "require" expression             { STATE($$, NODE_REQUIRE, STATEMENT_REQUIRE, .operand = $2); }
      | "roll" target "in" expression weights
                                         { STATE($$, NODE_CHOICE, STATEMENT_ROLL, .choice = {NULL, $2, $4, .weights = $5}); }
      | "each" name "chooses" target "in" expression
                                         { STATE($$, NODE_CHOICE, STATEMENT_EACH_CHOOSES, .choice = {$2, $4, $6}); }
      | chooser target "in" expression seeing
                                         { STATE($$, NODE_CHOICE, CHOICE_BY($1), .choice = {$1, $2, $4, .seen = $5}); }
      | target updater expression {
            Node *value;
            OPERATION(value, (Arithmetic)$2, tree_copy(parsing->tree, $1), $3);
            STATE($$, NODE_ASSIGN, STATEMENT_ASSIGN, .assignment = {$1, value});
        }
      | "define" name '(' parameters ')' '=' expression {
            Node *body;
            STATE(body, NODE_RETURN, STATEMENT_RETURN, .operand = $7);
            STATE($$, NODE_DEFINE, STATEMENT_DEFINE, .define = {$2, $4.first, body});
        }
      | "prove" expression bindings_clause where_clause
                                         { STATE($$, NODE_PROVE, STATEMENT_PROVE, .question = {$2, $3, $4}); }
| "return" expression              { STATE($$, NODE_RETURN, STATEMENT_RETURN, .operand = $2); }
      | "remove" "each" name "where" expression
                                         { STATE($$, NODE_REMOVE_EACH, STATEMENT_REMOVE_EACH, .removal = {$3, $5}); }
      | action
      ;

weights: %empty { $$ = NULL; } | "weighted" expression { $$ = $2; } ;
forever: %empty { $$ = NULL; } | "forever" expressions { $$ = $2.first; } ;

updater: ADD_TO      { $$ = ARITHMETIC_ADD; }
       | TAKE_FROM   { $$ = ARITHMETIC_SUBTRACT; }
       | MULTIPLY_BY { $$ = ARITHMETIC_MULTIPLY; }
       ;

parameters: %empty { $$ = NO_NODES; } | names ;
names: name { $$ = append(NO_NODES, $1); } | names ',' name { $$ = append($1, $3); } ;

formation: "line"            { $$ = STATEMENT_LINE; }
         | "bouncing" "line" { $$ = STATEMENT_BOUNCING_LINE; }
         | "circle"          { $$ = STATEMENT_CIRCLE; }
         ;

action: "count" expression                            { ACT($$, COUNT, {$2}); }
      | "count" "every" expression                    { ACT($$, COUNT_EVERY, {$3}); }
      | "skip" expression                             { ACT($$, SKIP, {$2}); }
      | "turn"                                        { ACT($$, TURN, {NULL}); }
      | "reverse"                                     { ACT($$, REVERSE, {NULL}); }
      | "go" "to" "place" expression                  { ACT($$, GO_TO_PLACE, {$4}); }
      | "go" "to" "person" expression                 { ACT($$, GO_TO_PERSON, {$4}); }
      | "remove"                                      { ACT($$, REMOVE, {NULL}); }
      | "remove" "ends"                               { ACT($$, REMOVE_ENDS, {NULL}); }
      | "remove" "first" optional                     { ACT($$, REMOVE_FIRST, {$3}); }
      | "remove" "last" optional                      { ACT($$, REMOVE_LAST, {$3}); }
      | "remove" "lower" fraction rounding            { ACT($$, REMOVE_LOWER, {NULL}, $3, (Arithmetic)$4); }
      | "remove" "upper" fraction rounding            { ACT($$, REMOVE_UPPER, {NULL}, $3, (Arithmetic)$4); }
      | "remove" "lower" fraction                     { $$ = NULL; complain_of_rounding(parsing, @$, $3); }
      | "remove" "upper" fraction                     { $$ = NULL; complain_of_rounding(parsing, @$, $3); }
      | "remove" "place" expression                   { ACT($$, REMOVE_PLACE, {$3}); }
      | "remove" "person" expression                  { ACT($$, REMOVE_PERSON, {$3}); }
      | "remove" "every" expression                   { ACT($$, REMOVE_EVERY, {$3}); }
      | "remove" "every" expression "from" expression { ACT($$, REMOVE_EVERY, {$3, $5}); }
      | "remove" several_people                       { ACT($$, REMOVE_SOME, {$2.value}, .phrases = {$2.phrase}); }
      | "move" who where_to                           { ACT($$, MOVE, {$2.value, $3.value}, .phrases = {$2.phrase, $3.phrase}); }
      | "add" "person" expression where_to            { ACT($$, ADD, {$3, $4.value}, .phrases = {PHRASE_PERSON, $4.phrase}); }
      | "add" "people" expression where_to            { ACT($$, ADD, {$3, $4.value}, .phrases = {PHRASE_PEOPLE, $4.phrase}); }
      | "swap" one_person ',' one_person              { ACT($$, SWAP, {$2.value, $4.value}, .phrases = {$2.phrase, $4.phrase}); }
      ;

one_person: "person" expression     { $$ = (Phrased){PHRASE_PERSON, $2}; }
          | "place" expression      { $$ = (Phrased){PHRASE_PLACE, $2}; }
          ;
several_people: "people" expression { $$ = (Phrased){PHRASE_PEOPLE, $2}; }
              | "places" expression { $$ = (Phrased){PHRASE_PLACES, $2}; }
              ;
who: one_person
   | several_people
   | "first" NO_COUNT   { $$ = (Phrased){PHRASE_FIRST, NULL}; }
   | "first" expression { $$ = (Phrased){PHRASE_FIRST, $2}; }
   | "last" NO_COUNT    { $$ = (Phrased){PHRASE_LAST, NULL}; }
   | "last" expression  { $$ = (Phrased){PHRASE_LAST, $2}; }
   ;
where_to: "to" "front"                 { $$ = (Phrased){PHRASE_TO_FRONT, NULL}; }
        | "to" "back"                  { $$ = (Phrased){PHRASE_TO_BACK, NULL}; }
        | "to" "place" expression      { $$ = (Phrased){PHRASE_TO_PLACE, $3}; }
        | "before" "person" expression { $$ = (Phrased){PHRASE_BEFORE, $3}; }
        | "after" "person" expression  { $$ = (Phrased){PHRASE_AFTER, $3}; }
        ;

fraction: "half" { $$ = 2; } | "third" { $$ = 3; } | "quarter" { $$ = 4; } ;
rounding: "rounded" "up"   { $$ = ARITHMETIC_DIVIDE_UP; }
        | "rounded" "down" { $$ = ARITHMETIC_DIVIDE_DOWN; }
        ;

compound: if_statement
        | with_statement
        | "repeat" block                        { STATE($$, NODE_REPEAT, STATEMENT_REPEAT, .repeat = {NULL, $2}); }
        | "repeat" "while" expression block     { STATE($$, NODE_REPEAT, STATEMENT_REPEAT_WHILE, .repeat = {$3, $4}); }
        | "repeat" "until" expression block     { STATE($$, NODE_REPEAT, STATEMENT_REPEAT_UNTIL, .repeat = {$3, $4}); }
        | "repeat" "down" "to" expression block { STATE($$, NODE_REPEAT, STATEMENT_REPEAT_DOWN_TO, .repeat = {$4, $5}); }
        | "repeat" expression "times" block     { STATE($$, NODE_REPEAT, STATEMENT_REPEAT_TIMES, .repeat = {$2, $4}); }
        | "for" name "in" expression block      { STATE($$, NODE_FOR, STATEMENT_FOR, .loop = {$2, $4, $5}); }
        | "define" name '(' parameters ')' block { STATE($$, NODE_DEFINE, STATEMENT_DEFINE, .define = {$2, $4.first, $6}); }
        | chooser seeing '{' options '}'        { STATE($$, NODE_CHOICE, CHOICE_BY($1), .choice = {$1, .options = $4.first, .seen = $2}); }
        ;

if_statement: "if" expression block otherwise { STATE($$, NODE_IF, STATEMENT_IF, .branch = {$2, $3, $4}); } ;
with_statement: "with" name expression block otherwise {
                    Node *yes, *no;
                    if (strcmp($2->name.text, "chance") != 0)
                        faults_add(parsing->faults, @2, "expected `chance`, as in `with chance 1/3 { }`");
                    MAKE(no, NODE_OPTION, .option = {"no", @1, NULL, $5});
                    MAKE(yes, NODE_OPTION, .next = no, .option = {"yes", @1, NULL, $4});
                    STATE($$, NODE_CHOICE, STATEMENT_WITH_CHANCE, .choice = {.options = yes, .weights = $3});
                }
              ;
otherwise: %empty { $$ = NULL; }
         | "else" with_statement { $$ = $2; }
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
option: "option" text guard block { MAKE($$, NODE_OPTION, .option = {$2->text, @2, $3, $4}); } ;
guard: %empty { $$ = NULL; } | "if" expression { $$ = $2; } ;

bindings_clause: %empty { $$ = NULL; } | "for" bindings     { $$ = $2.first; } ;
where_clause:    %empty { $$ = NULL; } | "where" expression { $$ = $2; } ;
first_clause:    %empty { $$ = NULL; } | "first" expression { $$ = $2; } ;
is_clause:       %empty { $$ = NULL; } | "is" expression    { $$ = $2; } ;

bindings: binding { $$ = append(NO_NODES, $1); } | bindings ',' binding { $$ = append($1, $3); } ;
binding: name '=' bound                { MAKE($$, NODE_BINDING, .definition = {$1, $3}); }
       | name '=' expression "weighted" expression { MAKE($$, NODE_BINDING, .definition = {$1, $3, $5}); }
       | seat '=' bound                { $$ = $1; $$->span = @$; $$->definition.value = $3; }
       | '(' names ')' '=' expression { MAKE($$, NODE_BINDING, .definition = {$2.first, $5, .spreads = true}); }
       ;
seat: "player" '[' expression ']' { MAKE($$, NODE_BINDING, .definition = {parsing_leaf(parsing, NODE_NAME, @$), .seat = $3}); } ;
bound: expression
     | sum DOTS             { MAKE($$, NODE_RANGE, .range = {$1}); }
     | sum DOTS OPEN_BY sum { MAKE($$, NODE_RANGE, .range = {$1, NULL, $4}); }
     ;

targets: target { $$ = append(NO_NODES, $1); } | targets ',' target { $$ = append($1, $3); } ;
target: name | target '[' expression ']' { MAKE($$, NODE_ENTRY, .entry = {$1, $3}); } ;

expressions: expression                 { $$ = append(NO_NODES, $1); }
           | expressions ',' expression { $$ = append($1, $3); }
           ;
optional: %empty { $$ = NULL; } | expression ;

expression: disjunction
          | "if" expression "then" expression "else" expression { MAKE($$, NODE_CONDITIONAL, .branch = {$2, $4, $6}); }
          ;
disjunction: conjunction | disjunction "or" conjunction { MAKE($$, NODE_OR, .logic = {$1, $3}); } ;
conjunction: negation    | conjunction "and" negation   { MAKE($$, NODE_AND, .logic = {$1, $3}); } ;
negation:    comparison  | "not" negation               { MAKE($$, NODE_NOT, .operand = $2); } ;

comparison: range
          | range links      { MAKE($$, NODE_COMPARISON, .comparison = {$1, $2.first}); }
          | range "in" range { MAKE($$, NODE_IN, .membership = {$1, $3}); }
          ;
links: link { $$ = append(NO_NODES, $1); } | links link { $$ = append($1, $2); } ;
link: comparator range { MAKE($$, NODE_LINK, .link = {$2, (Comparison)$1}); } ;
comparator: EQUAL { $$ = COMPARE_EQUAL; }   | UNEQUAL  { $$ = COMPARE_UNEQUAL; }
          | '<'   { $$ = COMPARE_LESS; }    | AT_LEAST { $$ = COMPARE_AT_LEAST; }
          | '>'   { $$ = COMPARE_GREATER; } | AT_MOST  { $$ = COMPARE_AT_MOST; }
          ;

range: sum
     | sum DOTS sum          { MAKE($$, NODE_RANGE, .range = {$1, $3}); }
     | sum DOTS sum "by" sum { MAKE($$, NODE_RANGE, .range = {$1, $3, $5}); }
     ;
sum: term
   | sum '+' term { OPERATION($$, ARITHMETIC_ADD, $1, $3); }
   | sum '-' term { OPERATION($$, ARITHMETIC_SUBTRACT, $1, $3); }
   ;
term: unary
    | term '*' unary          { OPERATION($$, ARITHMETIC_MULTIPLY, $1, $3); }
    | term '/' unary          { OPERATION($$, ARITHMETIC_DIVIDE, $1, $3); }
    | term rounding            { if (!($$ = parsing_round(parsing, $1, (Arithmetic)$2, @$))) YYABORT; }
    | term '/' unary "exactly"                     { OPERATION($$, ARITHMETIC_DIVIDE_EXACTLY, $1, $3); }
    | term '%' unary          { OPERATION($$, ARITHMETIC_MODULO, $1, $3); }
    ;
unary:   power   | '-' unary                  { MAKE($$, NODE_NEGATE, .operand = $2); } ;
power:   postfix | postfix '^' unary          { OPERATION($$, ARITHMETIC_POWER, $1, $3); } ;
postfix: primary | postfix '[' bound ']'      { MAKE($$, NODE_ENTRY, .entry = {$1, $3}); } ;

primary: NUMBER                { $$ = parsing_leaf(parsing, NODE_NUMBER, @1); }
       | DECIMAL               { $$ = parsing_leaf(parsing, NODE_NUMBER, @1); }
       | text
       | '(' inquiry ')'       { $$ = $2; $$->span = @$; }
       | name
       | name '(' contents ')' { MAKE($$, NODE_CALL, .call = {$1, $3}); }
       | FIRST_OF '(' contents ')' { MAKE($$, NODE_CALL, .call = {parsing_leaf(parsing, NODE_NAME, @1), $3}); }
       | name '(' expression "given" expression ')' {
             $3->next = $5;
             MAKE($$, NODE_CALL, .call = {$1, $3, .is_given = true});
         }
       | '[' contents ']'      { MAKE($$, NODE_LIST, .items = $2); }
       | '(' expression ')'    { $$ = $2; if ($$->kind != NODE_NAME) $$->span = @$; }
       ;
contents: %empty                     { $$ = NULL; }
        | expressions                { $$ = $1.first; }
        | expressions ','            { $$ = $1.first; }
        | expression clauses         { MAKE($$, NODE_COMPREHENSION, .comprehension = {$1, $2.first}); }
        | inquiry
        ;
inquiry: expression "for" bindings where_clause first_clause { MAKE($$, NODE_INQUIRY, .inquiry = {$1, $3.first, $4, $5}); } ;
clauses: generator { $$ = append(NO_NODES, $1); } | clauses clause { $$ = append($1, $2); } ;
clause: generator | "if" expression { MAKE($$, NODE_FILTER, .operand = $2); } ;
generator: "for" name "in" disjunction { MAKE($$, NODE_GENERATOR, .loop = {$2, $4}); } ;

text: TEXT { $$ = parsing_leaf(parsing, NODE_TEXT, @1); } ;
name: word { $$ = parsing_leaf(parsing, NODE_NAME, @1); } ;
word: NAME | "of" | "has" | "to" | "up" | "down" | "place" | "person" | "ends" | "last"
    | "by" | "move" | "add" | "swap" | "people" | "places" | "front" | "back" | "before" | "after"
    | "with" | "given"
    | "weighted" | "forever" | "exactly" | "define" | "lower" | "upper" | "half" | "third" | "quarter"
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
