export { parseField as wrapView } from "./field.ts";
