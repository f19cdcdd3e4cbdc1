/* Stating a conjecture as a claim that the prover can judge.
 *
 * The claim is built as a tree, whose built-ins are marked as such, so that no name of the rule
 * file can capture them. */
#ifndef THEORY_GUESS_STATEMENT_H
#define THEORY_GUESS_STATEMENT_H

#include "query/rule.h"
#include "theory/guess/conjecture.h"
#include "theory/guess/sequence_set.h"

/* `asked` is the question that gave the sequence. It returns false if the conjecture cannot be
 * stated. The rule owns the claim's nodes, and gains any function that the claim calls; that goes
 * into `helper` too. */
bool conjecture_state(Question *claim, Buffer *helper, Rule *rule, const Question *asked,
                      const Context *context, const NamedSequence *sequence,
                      const Conjecture *conjecture);

/* The same for a formula for each entry of `order`, if that is the column and the sequence of its
 * last entries has a fixed step. */
bool order_state(Question *claim, Buffer *helper, Rule *rule, const Question *asked,
                 const Context *context, const NamedSequence *sequence);
/* Adds the claim as a `prove` line. If the line would mean something else in the rule's file, it
 * adds nothing and returns the name of the built-in that the file hides; otherwise NULL. */
const char *claim_write_line(const Question *claim, const Rule *rule, Buffer *out);

#endif
