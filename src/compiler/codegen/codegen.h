/* The code generator: from a checked tree and its plan to bytecode. Nothing that a user writes can
 * make it fail. */
#ifndef COMPILER_CODEGEN_CODEGEN_H
#define COMPILER_CODEGEN_CODEGEN_H

#include "compiler/bytecode/program.h"
#include "compiler/optimize/plan.h"

/* The program takes over the checked tree's memory, which its symbols and names lie in. */
Program *generate_program(Checked *checked, Plan *plan, const Context *context);

#endif
