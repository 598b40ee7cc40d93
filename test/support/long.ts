/** With KUULA_LONG=1 the model-based test and the fuzzers run their long forms. */
export const LONG = process.env.KUULA_LONG === '1';
/** KUULA_SEED gives them other random choices. */
export const FIRST_SEED = Number(process.env.KUULA_SEED ?? 1);
