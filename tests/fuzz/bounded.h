/* What the fuzz targets share: small limits, a short time, and output that goes to memory. */
#ifndef FUZZ_BOUNDED_H
#define FUZZ_BOUNDED_H

#include "query/rule.h"
#include "query/sweep.h"
#include "show/rows/stream.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A context whose work is called off a moment from now. */
Context bounded_context(bool shortcuts);

typedef struct {
    Stream stream;
    Buffer text;
} Memory;

Memory memory_stream(void);

/* Renders each fault, to see that its spans are sound, and frees the list. */
void digest_faults(Faults *faults);
void digest_fault(const Fault *fault);

/* Answers a question with the shortcuts and without, and aborts if they succeed and differ. Then
 * gives it to one more of the writers, picked by `choice`. */
void ask_every_way(Rule *rule, Question question, size_t choice);

#endif
