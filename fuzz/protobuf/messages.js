// Messages that reach the deep parts of the schemas beside this file, which random bytes seldom do.
const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const varint = (value) => (value < 128 ? [value] : [(value % 128) + 128, ...varint(Math.floor(value / 128))]);
const number = (field, value) => join([field << 3], varint(value));
const sized = (field, ...parts) => join([(field << 3) | 2], varint(join(...parts).length), ...parts);

const any = (type, ...value) => join(sized(1, `type.googleapis.com/${type}`), sized(2, ...value));
const entry = (field, ...value) => sized(field, sized(1, "key"), sized(2, ...value));
const line = join(number(1, 2), sized(2, "é"));
const time = join(number(1, 1_700_000_000), number(2, 500));
const list = join(sized(1, number(1, 0)), sized(1, sized(3, "a")), sized(1, [0x11], Buffer.alloc(8, 0x40)));
const struct = entry(1, sized(6, list));

export const PROTOBUF_MESSAGES = [
  join(line, sized(3, line), sized(3, number(1, 1)), sized(4, [1, 2, 3]), number(4, 9)),
  join(entry(5, line), entry(5, line), sized(6, number(1, 3), number(2, 7)), sized(13, line)),
  join(sized(7, line), number(9, 1), sized(7), sized(10, Buffer.alloc(8, 0x3f)), sized(14, number(1, 1))),
  join([0, 0, 0, 0, 7, 0], line, [0x7b], line, [0x7c]),
  join(sized(2, struct), entry(5, sized(5, struct)), sized(7, number(4, 1)), sized(14, list)),
  join(sized(3, time), sized(4, time), sized(6, sized(1, "a_b.c")), sized(12, number(1, 5))),
  sized(1, any("shop.Order", sized(13, any("google.protobuf.Timestamp", time)))),
  sized(1, any("google.protobuf.Any", any("google.protobuf.Struct", struct))),
];
