// Writes a generated schema as Avro IDL, with comments throughout, apart from the engine's own printer.

const KEYWORDS = { date: "date", "time-millis": "time_ms", "timestamp-millis": "timestamp_ms" };
const PRIMITIVES = ["null", "boolean", "int", "long", "float", "double", "bytes", "string"];

/** From inside a namespace IDL cannot name a type that has none, so each such type gets one. */
export function withNamespaces(type) {
  const full = (name) => (name.includes(".") || PRIMITIVES.includes(name) ? name : `d.${name}`);
  if (typeof type === "string") return full(type);
  if (Array.isArray(type)) return type.map(withNamespaces);
  return {
    ...type,
    ...(type.name && {
      name: full(type.name),
      aliases: type.aliases?.map((alias) => full(alias.replace(/^\./, ""))),
    }),
    ...(type.items && { items: withNamespaces(type.items) }),
    ...(type.values && { values: withNamespaces(type.values) }),
    ...(type.fields && {
      fields: type.fields.map((field) => ({ ...field, type: withNamespaces(field.type) })),
    }),
  };
}

export function toIdl(rng, root) {
  const declarations = [];
  let remarks = 0;
  const remark = () => (rng.chance(0.3) ? ` /* c${remarks++} */ ` : " ");
  const ending = () => (rng.chance(0.3) ? ` // c${remarks++}\n` : rng.pick(["\n", " "]));
  const annotations = (members) =>
    Object.entries(members)
      .filter(([, value]) => value !== undefined)
      .map(([key, value]) => `@${key}(${JSON.stringify(value)}) `)
      .join("");
  const word = (name) => (rng.chance(0.2) ? `\`${name}\`` : name);

  function fields(list) {
    const types = list.map((field) => typeOf(field.type, (field.default ?? null) !== null));
    const spelt = list.map(({ name, aliases, default: value }, index) => {
      const joins = (at) =>
        at > 0 && at < list.length && types[at] === types[at - 1] && !types[at].includes("/*");
      const variable = `${annotations({ aliases })}${word(name)}${value === undefined ? "" : ` = ${JSON.stringify(value)}`}`;
      return `${joins(index) ? "" : `  ${types[index]}`}${remark()}${variable}${joins(index + 1) ? "," : `;${ending()}`}`;
    });
    return spelt.join("");
  }

  function declare({ type, name, namespace, fields: list, symbols, size, default: symbol, ...rest }) {
    const dot = name.lastIndexOf(".");
    const [space, short] = [name.slice(0, dot), name.slice(dot + 1)];
    const body = {
      record: () => ` {${ending()}${fields(list)}}`,
      enum: () => ` {${symbols.map((each) => remark() + each).join(",")} }${symbol ? ` = ${symbol};` : ""}`,
      fixed: () => `(${size});`,
    }[type]();
    const own = annotations({ namespace: space === "d" ? undefined : space, ...rest });
    declarations[rng.chance(0.5) ? "push" : "unshift"](`${own}${type}${remark()}${short}${body}${ending()}`);
    return name;
  }

  function typeOf(type, hasValue = false) {
    if (typeof type === "string") return type;
    if (Array.isArray(type)) {
      const other = type[hasValue ? 0 : 1];
      const isOptional =
        type.length === 2 && type[hasValue ? 1 : 0] === "null" && !other.items && !other.values;
      if (isOptional && rng.chance(0.7)) return `${typeOf(other)}?`;
      return `union {${type.map((branch) => remark() + typeOf(branch)).join(",")} }`;
    }
    if (type.name) return declare(type);
    const { type: kind, items, values, ...rest } = type;
    if (items ?? values) return `${kind}<${typeOf(items ?? values)}>`;
    if (rest.logicalType === "decimal" && kind === "bytes" && rest.scale <= rest.precision && rng.chance(0.7))
      return `decimal(${rest.precision}, ${rest.scale})`;
    return KEYWORDS[rest.logicalType] && kind === (rest.logicalType === "timestamp-millis" ? "long" : "int")
      ? KEYWORDS[rest.logicalType]
      : annotations(rest) + kind;
  }

  const top = typeOf(root);
  return `namespace d;${ending()}schema ${top};${ending()}${declarations.join("")}`;
}
