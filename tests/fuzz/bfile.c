/* Any bytes as a b-file, checked against the counting numbers. */
#include "bounded.h"

#include "query/bfile.h"

static void compare(const Bfile *bfile) {
    static const char text[] = "show n for n = 1..40";
    const Context context = bounded_context(true);
    Rule rule;
    Faults faults = {0};
    rule_load(&rule, source_new("fuzz", text, strlen(text)), &(LuaFolders){0}, &context, &faults);
    const Question question = question_of(rule.statements);
    Program *program = rule_compile(&rule, &question, &context, &faults);
    Inquiry inquiry = {program, &context};
    size_t compared = 0;
    if (!bfile_check(bfile, &inquiry, NULL, false, &compared))
        digest_fault(&inquiry.fault);
    program_free(program);
    rule_free(&rule);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bounded_context(true);
    Source *source = source_new("fuzz", (const char *)data, size);
    Bfile bfile;
    Fault fault;
    if (bfile_read(&bfile, source, &fault))
        compare(&bfile);
    else
        digest_fault(&fault);
    bfile_free(&bfile);
    SCOPED(List) *terms = NULL;
    if (!terms_read(source->text, &terms, &fault))
        digest_fault(&fault);
    source_free(source);
    return 0;
}
