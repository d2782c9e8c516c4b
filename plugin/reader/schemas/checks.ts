import type { JsonSchema } from "../../../src/core/json-schema.js";
import { type Decoded, decoder } from "../../../src/schema/decoder.js";
import type { Place } from "../diagnostics.js";
import { problems } from "../problems.js";
import { inTime, longestMatch } from "../time-limit.js";
import type { SchemaBuilder } from "./builder.js";

const stalled = new WeakSet<SchemaBuilder>();

/** Checks values at build time. A regex that stalls fails the build, and the call site's other values then pass. */
export function checkerFor(builder: SchemaBuilder, schema: JsonSchema, place: Place): (value: unknown) => Decoded {
  const check = decoder(schema, { convert: false });
  if (!JSON.stringify(schema).includes('"pattern"')) return check;
  return (value) => {
    const result = stalled.has(builder) ? undefined : inTime(() => check(value));
    if (!result && !stalled.has(builder)) {
      stalled.add(builder);
      builder.report(problems.slowPattern(longestMatch), place);
    }
    return result ?? { ok: true, value };
  };
}
