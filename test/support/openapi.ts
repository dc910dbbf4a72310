/** Whatever in the OpenAPI document `now` could break a client that was written against `released`. */
export function breakingChanges(released, now) {
  const changes = [];

  /** A schema as a list of its alternatives, each with one type. */
  const alternativesOf = (document, schema) => {
    if (schema.$ref)
      return alternativesOf(document, document.components.schemas[schema.$ref.split("/").at(-1)]);
    const parts = schema.anyOf ?? schema.oneOf ?? schema.allOf;
    if (parts) return parts.flatMap((part) => alternativesOf(document, part));
    return [schema.type].flat().map((type) => ({ ...schema, type }));
  };
  const valuesOf = (schema) => schema.enum ?? ("const" in schema ? [schema.const] : undefined);

  const compareSchemas = (where, old, fresh, isAnswer) => {
    if (!fresh) return changes.push(`${where} has gone`);
    const [before, after] = [alternativesOf(released, old), alternativesOf(now, fresh)];
    for (const { type } of isAnswer ? after : []) {
      if (!before.some((each) => each.type === type)) changes.push(`${where} may now be ${type}`);
    }
    for (const was of before) {
      const is = after.find(({ type }) => type === was.type);
      if (is) compareAlternatives(where, was, is, isAnswer);
      else changes.push(`${where} is no longer ${was.type}`);
    }
  };

  const compareAlternatives = (where, was, is, isAnswer) => {
    for (const value of valuesOf(was) ?? []) {
      if (!valuesOf(is)?.includes(value)) changes.push(`${where} has lost the value ${value}`);
    }
    const [promised, kept] = isAnswer ? [was, is] : [is, was];
    for (const name of promised.required ?? []) {
      if (!kept.required?.includes(name))
        changes.push(`${where}.${name} is now ${isAnswer ? "optional" : "required"}`);
    }
    for (const [name, schema] of Object.entries(was.properties ?? {})) {
      compareSchemas(`${where}.${name}`, schema, is.properties?.[name], isAnswer);
    }
    for (const key of ["items", "additionalProperties"]) {
      if (typeof was[key] === "object") compareSchemas(`${where}[]`, was[key], is[key], isAnswer);
    }
  };

  const compareContents = (where, old, fresh, isAnswer) => {
    for (const [type, { schema }] of Object.entries(old?.content ?? {})) {
      compareSchemas(`${where} ${type}`, schema, fresh?.content?.[type]?.schema, isAnswer);
    }
  };

  const compareOperations = (where, old, fresh) => {
    if (!fresh) return changes.push(`${where} has gone`);
    const twinOf = (parameter, { parameters = [] }) =>
      parameters.find(({ name, in: place }) => name === parameter.name && place === parameter.in);
    for (const parameter of old.parameters ?? []) {
      compareSchemas(`${where} ${parameter.name}`, parameter.schema, twinOf(parameter, fresh)?.schema, false);
    }
    for (const parameter of fresh.parameters ?? []) {
      if (parameter.required && !twinOf(parameter, old)?.required)
        changes.push(`${where} needs ${parameter.name}`);
    }
    compareContents(`${where} body`, old.requestBody, fresh.requestBody, false);
    for (const [status, response] of Object.entries(old.responses)) {
      if (fresh.responses[status])
        compareContents(`${where} ${status}`, response, fresh.responses[status], true);
      else changes.push(`${where} no longer answers ${status}`);
    }
  };

  for (const [path, operations] of Object.entries(released.paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      compareOperations(`${method} ${path}`, operation, now.paths[path]?.[method]);
    }
  }
  return changes;
}
