/* Any bytes as a rule file, through its first few questions. */
#include "bounded.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { MOST_QUESTIONS = 2 };
    const Context context = bounded_context(true);
    Rule rule;
    Faults faults = {0};
    if (rule_load(&rule, source_new("fuzz", (const char *)data, size),
                  &(LuaFolders){NULL, "rules/lib/"}, &context, &faults)) {
        size_t asked = 0;
        NODE_EACH (node, rule.statements)
            if ((node->kind == NODE_SHOW || node->kind == NODE_EXPECT) && asked++ < MOST_QUESTIONS)
                ask_every_way(&rule, question_of(node), size + asked);
        if (asked == 0)
            ask_every_way(&rule, (Question){0}, size);
    }
    digest_faults(&faults);
    rule_free(&rule);
    return 0;
}
