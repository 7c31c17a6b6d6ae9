//! The sentence for each mistake in a `.proto` file.

use crate::schema::ProtoMistake::{self, *};
use crate::text::{did_you_mean, shorten};

pub fn sentence(mistake: &ProtoMistake) -> String {
    match mistake {
        Unparsed(why) => format!("This is not valid Protobuf: {}.", shorten(why, 200)),
        Character('\0' | '\u{fffd}') => "This is not a valid character. If the text is from a UTF-16 file, save that as UTF-8.".into(),
        Character(character) => format!("Protobuf allows `{character}` (U+{:04X}) only in comments and strings. It may have come from a web page or a word processor.", u32::from(*character)),
        Editions => "Protobuf's editions are not read here, only proto2 and proto3.".into(),
        Group => "Protobuf's groups are not read here. A nested message is written differently, so it cannot stand in for one.".into(),
        NoSyntax { is_proto3: true } => "With no `syntax` line this is proto2, where every field needs a label. If it is proto3, start with `syntax = \"proto3\";`.".into(),
        NoSyntax { .. } => "With no `syntax` line this is read as proto2, as `protoc` reads it.".into(),
        RepeatedName(name) => format!("`{name}` is already a name in this scope, which an enum's values share with whatever is beside the enum. Rename or remove one."),
        RepeatedNumber { number, holder, is_enum: true } => format!("`{holder}` already has the number {number}. Choose another, or add `option allow_alias = true;`."),
        RepeatedNumber { number, holder, .. } => format!("`{holder}` already has the number {number}. Choose another."),
        RepeatedJsonName { name, holder } => format!("In JSON this field and `{holder}` would both be `{name}`. Rename one."),
        ReservedNumber(number) => format!("The number {number} is reserved, as older data may hold something else under it. Choose another."),
        ReservedName(name) => format!("The name `{name}` is reserved. Choose another."),
        InternalNumber => "Protobuf keeps the numbers 19000 to 19999 for itself. Choose another.".into(),
        ExtensionNumber(number) => format!("The number {number} is set aside for extensions. Choose another."),
        NoExtensionNumber(number) => format!("The message that this extends does not leave the number {number} free for extensions."),
        BadRange => "Two of this type's reserved ranges overlap, or one ends before it starts.".into(),
        EmptyEnum => "An enum needs at least one value.".into(),
        FirstValueNotZero => "In proto3 an enum's first value must be 0, since that is its default.".into(),
        MapValueNotZero => "An enum in a map must have 0 as its first value, since an entry with no value means 0.".into(),
        NeedlessAlias => "This enum allows aliases but has none. Remove `allow_alias`.".into(),
        UnknownOption { name, meant } => format!("A field has no option `{name}`. One of your own goes in parentheses.{}", did_you_mean(*meant)),
        NotBoolean(name) => format!("`{name}` must be `true` or `false`."),
        NotPackable => "Only a repeated field of numbers or of an enum can be packed.".into(),
        BadDefault => "A message has no default, and an enum's must be one of its values.".into(),
        ClosedEnumInProto3(name) => format!("`{name}` is a proto2 enum, which a proto3 message cannot use."),
        NotImported { name, file } => format!("`{name}` is in `{file}`, which this file does not import."),
        BuiltinNotImported { name, path } => format!("`{name}` is built in, but needs its import. Add `import \"{path}\";`."),
        UnneededImport(path) => format!("The imported file `{path}` is not among this schema's files. No field needs it, so it is left out, with any options or extensions in it."),
        RepeatedImport => "This file is imported twice. Remove one.".into(),
        AmbiguousImport([first, second]) => format!("This could be `{first}` or `{second}`. Keep only the one that this schema should use."),
        ImportCycle => "This import leads to files that import each other, which Protobuf does not allow.".into(),
        NoMessages => "This file declares no message, so it has no record of its own.".into(),
    }
}

pub fn repair_title(mistake: &ProtoMistake) -> &'static str {
    if matches!(mistake, NoSyntax { .. }) { "Make it proto3" } else { "Use plain spaces and quotes" }
}
