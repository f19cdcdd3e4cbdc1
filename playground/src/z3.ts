// Z3's own build for browsers. It is large, so it is fetched only when a proof is wanted.
import create from "z3-solver/build/z3-built.js";

/** Gives a function that answers scripts in SMT-LIB. */
export async function startZ3(): Promise<(script: string) => string> {
  const z3 = await create({ locateFile: () => "z3.wasm", INITIAL_MEMORY: 2 ** 31 });
  const call = (name: string, ...values: number[]): number => z3.ccall(name, "number", values.map(() => "number"), values);
  return script => {
    const context = call("Z3_mk_context", 0);
    call("set_noop_error_handler", context);
    const reply = z3.ccall("Z3_eval_smtlib2_string", "string", ["number", "string"], [context, script]);
    call("Z3_del_context", context);
    return reply;
  };
}
