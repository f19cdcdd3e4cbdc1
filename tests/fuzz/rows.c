/* Any bytes as a file of rows, for a rule with params of every type; and as a table. */
#include "bounded.h"

#include "query/row_file.h"
#include "query/table_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char text[] =
        "param n = 9; param name = \"a\"; param xs = [1]; param names = [\"b\"]\n"
        "circle of n; count every size(name) + size(xs) + size(names)";
    const Context context = bounded_context(true);
    Source *source = source_new("fuzz", (const char *)data, size);
    Rule rule;
    Faults faults = {0};
    rule_load(&rule, source_new("rule", text, strlen(text)), &(LuaFolders){0}, &context, &faults);
    Fault fault;
    const Question question = {.bindings = row_file_read(&rule, source, NULL, &fault)};
    if (question.bindings)
        ask_every_way(&rule, question, size);
    else
        digest_fault(&fault);
    static const Type cells[] = {TYPE_INT, TYPE_RATIO, TYPE_TEXT};
    SCOPED(List) *table = NULL;
    if (!table_file_read(source, cells[size % COUNT_OF(cells)], &table, &fault))
        digest_fault(&fault);
    rule_free(&rule);
    source_free(source);
    return 0;
}
