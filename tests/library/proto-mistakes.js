// Texts that protoc refuses, each with the part that we underline, and texts that it takes. The external tests ask protoc.
import { order, proto2, proto3 } from "./protobuf-support.js";

const inProto2 = (fields, rest) => order(fields, rest, proto2);

export const INVALID = [
  [order("int32 a = 1\n  int32 b = 2;"), "int32", /expected ';'/],
  [order("int32 a = 1; string b = 1;"), "1", /`a` already has the number 1/],
  [order("int32 a = 1; string a = 2;"), "a", /already a name/],
  [order("int32 a_b = 1; string aB = 2;"), "aB", /both be `aB`/],
  [order("int32 a = 0;"), "0", /between 1 and/],
  [order("int32 a = 19000;"), "19000", /keeps the numbers/],
  [order("int32 a = 5; reserved 4 to 6;"), "5", /is reserved/],
  [order('int32 a = 5; reserved "a";'), "a", /is reserved/],
  [order("reserved 1 to 5, 3;"), "Order", /overlap/],
  [order("strng a = 1;"), "strng", /Did you mean `string`/],
  [order("Lin a = 1;", "message Line {}"), "Lin", /Did you mean `Line`/],
  [order("map<string, Nope> a = 1;"), "map<string, Nope>", /Unknown type `Nope`/],
  [order("map<float, int32> a = 1;"), "float", /key type/],
  [order("required int32 a = 1;"), "required", /proto3/],
  [order("int32 a = 1 [default = 3];"), "default = 3", /proto3/],
  [order("int32 a = 1 [packed = true];"), "int32 a = 1 [packed = true];", /can be packed/],
  [order("repeated int32 a = 1 [packd = false];"), "packd = false", /Did you mean `packed`/],
  [order("repeated int32 a = 1 [packed = 1];"), "repeated int32 a = 1 [packed = 1];", /`true` or `false`/],
  [order("oneof a { int32 a = 1; }"), "oneof a { int32 a = 1; }", /already a name/],
  [order("google.protobuf.Timestamp at = 1;"), "google.protobuf.Timestamp", /timestamp\.proto/],
  [order("message shop {} shop.Line a = 1;", "message Line {}"), "shop.Line", /Unknown type/],
  [order("", "enum E { A = 1; }"), "A = 1;", /first value must be 0/],
  [order("map<int32, E> m = 1;", "enum E { A = 1; }", proto2), "map<int32, E>", /must have 0/],
  [order("", "enum E {}"), "E", /at least one/],
  [order("", "enum E { A = 0; B = 0; }"), "0", /allow_alias/],
  [order("", "enum E { option allow_alias = true; A = 0; }"), "E", /has none/],
  [order("", "enum E { A = 0; } enum F { A = 0; }"), "A = 0;", /already a name/],
  [order("", "message Order {}"), "Order", /already a name/],
  [order("", "service S { rpc Get(Order) returns (Nope); }"), "Nope", /Unknown type/],
  [inProto2("int32 a = 1;"), "int32 a = 1;", /label/],
  [inProto2("optional E a = 1 [default = C];", "enum E { A = 1; }"), "C", /one of its values/],
  [inProto2("optional int32 a = 100; extensions 100 to 200;"), "100", /extensions/],
  [inProto2("", "extend Order { optional int32 b = 5; }"), "5", /does not leave/],
  [proto3('import "a.proto";\nmessage Order { Address a = 1; }'), '"a.proto"', /`a.proto` is not among/],
  ["message Order { int32 a = 1; }", "message", /no `syntax` line/],
  [order("int32\u00a0a = 1;"), "\u00a0", /U\+00A0/],
  ["syntax = “proto3”;\nmessage Order {}", "“", /U\+201C/],
];

export const VALID = [
  order("int32 message = 1; string syntax = 2; Order parent = 3;"),
  order("message Line { enum Kind { A = 0; } } Line.Kind a = 1; .shop.Order.Line b = 2; shop.Order c = 3;"),
  order(
    "optional int32 a = 0x10; reserved 2, 100 to max; reserved 'b';",
    "enum E { option allow_alias = true; A = 0; B = 0; C = -1; }",
  ),
  order(
    'int32 a = 1 [deprecated = true, json_name = "first"]; ;',
    'option java_package = "x"; service S { rpc Get(Order) returns (stream Order); }',
  ),
  inProto2(
    'optional bytes a = 1 [default = "\\001\\xff"]; optional float b = 2 [default = -inf]; extensions 9 to 20;',
    "extend Order { optional int32 c = 9; }",
  ),
  proto3(
    'import "google/protobuf/descriptor.proto";\nextend google.protobuf.FieldOptions { bool pii = 50000; }\nmessage Order { string a = 1 [(pii) = true]; }',
  ),
  `\ufeff/* A note. */ // Another.\r\n${order("map<int64, Order> a = 1; // é").replaceAll("\n", "\r\n")}`,
];
