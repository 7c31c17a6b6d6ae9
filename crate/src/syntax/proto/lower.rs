//! Turns the parser's descriptor into the model's types, each part with its span.

use super::{mistake, rules, tokens::tokens};
use crate::schema::tagged::{Constant, EnumValue, Field, Label, Of, Oneof, Scalar, Type, TypeId};
use crate::schema::{Extension, Name, ProtoFile, ProtoMistake};
use crate::text::{Span, closest};
use prost_types::field_descriptor_proto::{Label as DeclaredLabel, Type as DeclaredType};
use prost_types::source_code_info::Location;
use prost_types::{
    DescriptorProto, EnumDescriptorProto, FieldDescriptorProto, FileDescriptorProto, UninterpretedOption,
};

const FIELD_OPTIONS: [&str; 13] = [
    "default",
    "json_name",
    "packed",
    "deprecated",
    "ctype",
    "jstype",
    "lazy",
    "unverified_lazy",
    "weak",
    "debug_redact",
    "retention",
    "targets",
    "feature_support",
];

/// A path is a list of field numbers and positions in `descriptor.proto`, by which the parser files each span.
struct Lowerer<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
    locations: Vec<Location>,
    is_proto2: bool,
    file: ProtoFile,
}

pub fn lower(text: &str, mut descriptor: FileDescriptorProto) -> ProtoFile {
    let mut lowerer = Lowerer {
        text,
        line_starts: std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect(),
        locations: descriptor.source_code_info.take().unwrap_or_default().location,
        is_proto2: descriptor.syntax() != "proto3",
        file: ProtoFile { package: descriptor.package().to_owned(), ..ProtoFile::default() },
    };
    lowerer.file.package_span = lowerer.span(&[], &[2]).unwrap_or_default();
    (0..).zip(&descriptor.message_type).for_each(|(at, message)| lowerer.message(message, &[4, at], None));
    (0..).zip(&descriptor.enum_type).for_each(|(at, declared)| lowerer.enumeration(declared, &[5, at], None));
    lowerer.extensions(&descriptor.extension, &[7], descriptor.package());
    for (service, methods) in (0..).zip(descriptor.service.iter().map(|service| &service.method)) {
        for (at, method) in (0..).zip(methods) {
            for (part, name) in [(2, method.input_type()), (3, method.output_type())] {
                let span = lowerer.span(&[6, service], &[2, at, part]).unwrap_or_default();
                lowerer.file.mentions.push((name.to_owned(), span));
            }
        }
    }
    rules::check(&mut lowerer.file);
    ProtoFile { descriptor: Some(descriptor), ..lowerer.file }
}

fn option<'a>(options: &'a [UninterpretedOption], name: &str) -> Option<&'a UninterpretedOption> {
    options
        .iter()
        .find(|option| matches!(&option.name[..], [only] if !only.is_extension && only.name_part == name))
}

/// The name of a field in JSON.
pub fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let mut camel = words.next().unwrap_or_default().to_owned();
    for (first, rest) in words.filter_map(|word| word.split_at_checked(1)) {
        camel.extend([&first.to_ascii_uppercase(), rest]);
    }
    camel
}

fn scalar(declared: DeclaredType) -> Option<Scalar> {
    Some(match declared {
        DeclaredType::Double => Scalar::Double,
        DeclaredType::Float => Scalar::Float,
        DeclaredType::Int64 => Scalar::Int64,
        DeclaredType::Uint64 => Scalar::Uint64,
        DeclaredType::Int32 => Scalar::Int32,
        DeclaredType::Fixed64 => Scalar::Fixed64,
        DeclaredType::Fixed32 => Scalar::Fixed32,
        DeclaredType::Bool => Scalar::Bool,
        DeclaredType::String => Scalar::String,
        DeclaredType::Bytes => Scalar::Bytes,
        DeclaredType::Uint32 => Scalar::Uint32,
        DeclaredType::Sfixed32 => Scalar::Sfixed32,
        DeclaredType::Sfixed64 => Scalar::Sfixed64,
        DeclaredType::Sint32 => Scalar::Sint32,
        DeclaredType::Sint64 => Scalar::Sint64,
        DeclaredType::Group | DeclaredType::Message | DeclaredType::Enum => return None,
    })
}

/// A descriptor holds bytes as C would write them, with three octal digits for any that is not printable.
fn unescaped(text: &str) -> Vec<u8> {
    let (mut bytes, mut rest) = (Vec::new(), text.as_bytes());
    loop {
        let (byte, length) = match *rest {
            [] => return bytes,
            [b'\\', a @ b'0'..=b'3', b, c, ..] => ((a & 7) << 6 | (b & 7) << 3 | c & 7, 4),
            [b'\\', letter, ..] => {
                (crate::json::short_escape(letter.into()).map_or(letter, |it| it as u8), 2)
            }
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

/// An enum's default stays its name, as bytes, until the enum is found.
fn constant(text: &str, of: Option<Scalar>) -> Option<Constant> {
    Some(match of {
        None | Some(Scalar::String) => Constant::Bytes(text.into()),
        Some(Scalar::Bytes) => Constant::Bytes(unescaped(text)),
        Some(Scalar::Bool) => Constant::Whole((text == "true").into()),
        Some(Scalar::Float) => Constant::Float(f64::from(text.parse::<f64>().ok()? as f32).to_bits()),
        Some(Scalar::Double) => Constant::Float(text.parse::<f64>().ok()?.to_bits()),
        Some(_) => Constant::Whole(text.parse().ok()?),
    })
}

impl Lowerer<'_> {
    fn span(&self, path: &[i32], further: &[i32]) -> Option<Span> {
        let at = self.locations.binary_search_by(|it| it.path.iter().cmp(path.iter().chain(further))).ok()?;
        let offset = |line: i32, column: i32| self.line_starts[line as usize] + column as usize;
        match self.locations[at].span[..] {
            [line, start, end] => Some(Span::new(offset(line, start), offset(line, end))),
            [line, start, last_line, end] => Some(Span::new(offset(line, start), offset(last_line, end))),
            _ => None,
        }
    }

    fn report(&mut self, span: Span, kind: ProtoMistake) {
        self.file.mistakes.push(mistake(span, kind));
    }

    fn flag(&mut self, options: &[UninterpretedOption], name: &'static str, span: Span) -> Option<bool> {
        let flag = option(options, name)?.identifier_value().parse().ok();
        flag.or_else(|| {
            self.report(span, ProtoMistake::NotBoolean(name));
            None
        })
    }

    /// Adds a type that has nothing in it yet.
    fn declare(&mut self, name: &str, path: &[i32], parent: Option<TypeId>) -> usize {
        let package = &self.file.package;
        let declared = Type {
            name: Name::new(name, parent.map_or(package, |id| self.file.types[id as usize].name.full())),
            package_length: package.len() + usize::from(!package.is_empty()),
            parent,
            span: self.span(path, &[]).unwrap_or_default(),
            name_span: self.span(path, &[1]).unwrap_or_default(),
            is_proto2: self.is_proto2,
            ..Type::default()
        };
        self.file.types.push(declared);
        self.file.types.len() - 1
    }

    fn message(&mut self, message: &DescriptorProto, path: &[i32], parent: Option<TypeId>) {
        let (id, within) =
            (self.declare(message.name(), path, parent), |part, at| [path, &[part, at]].concat());
        let mut fields: Vec<Field> =
            (0..).zip(&message.field).map(|(at, it)| self.field(it, &within(2, at))).collect();
        // Those after the real ones only stand for `optional` in proto3.
        let real_oneofs = fields.iter().filter_map(|field| field.oneof).max().map_or(0, |last| last + 1);
        let oneofs = (0..).zip(&message.oneof_decl).take(real_oneofs).map(|(at, oneof)| Oneof {
            name: oneof.name().to_owned(),
            span: self.span(path, &[8, at]).unwrap_or_default(),
        });
        let (oneofs, span) = (oneofs.collect(), self.file.types[id].name_span);
        let is_entry = message.options.as_ref().is_some_and(|options| {
            options.map_entry() || self.flag(&options.uninterpreted_option, "map_entry", span) == Some(true)
        });
        fields.sort_by_key(|field| field.number);
        let is_single = |field: &Field| !field.is_repeated() && !field.is_required() && field.oneof.is_none();
        let own = &mut self.file.types[id];
        own.is_entry =
            is_entry && fields.iter().map(|it| it.number).eq([1, 2]) && fields.iter().all(is_single);
        own.reserved = message.reserved_range.iter().map(|range| range.start()..=range.end() - 1).collect();
        (own.fields, own.oneofs, own.reserved_names) = (fields, oneofs, message.reserved_name.clone());
        let scope = own.name.full().to_owned();
        self.file
            .extension_ranges
            .extend(message.extension_range.iter().map(|it| (id, it.start()..=it.end() - 1)));
        for (at, nested) in (0..).zip(&message.nested_type) {
            let nested_id = self.file.types.len();
            self.message(nested, &within(3, at), Some(id as TypeId));
            self.place_entry(id, nested_id);
        }
        for (at, nested) in (0..).zip(&message.enum_type) {
            self.enumeration(nested, &within(4, at), Some(id as TypeId));
        }
        self.extensions(&message.extension, &[path, &[6]].concat(), &scope);
    }

    /// The entry that `map<…>` stands for is not in the text, so it takes its field's spans.
    fn place_entry(&mut self, owner: usize, entry: usize) {
        let Ok([owner, entry]) = self.file.types.get_disjoint_mut([owner, entry]) else { return };
        if entry.span != Span::default() {
            return;
        }
        let Some(map) = owner.fields.iter().find(|field| field.type_name == entry.name.short()) else {
            return;
        };
        (entry.span, entry.name_span) = (map.span, map.name_span);
        for field in &mut entry.fields {
            (field.span, field.type_span) = (map.span, map.type_span);
            (field.name_span, field.number_span) = (map.name_span, map.number_span);
        }
    }

    fn extensions(&mut self, fields: &[FieldDescriptorProto], path: &[i32], scope: &str) {
        for (at, declared) in (0..).zip(fields) {
            let name = format!("[{}]", Name::new(declared.name(), scope).full());
            let field = self.field(declared, &[path, &[at]].concat());
            let field =
                Field { json_name: name.clone(), name, is_extension: true, has_presence: true, ..field };
            self.file.extensions.push(Extension {
                scope: scope.to_owned(),
                extendee: declared.extendee().to_owned(),
                field,
            });
        }
    }

    fn field(&mut self, declared: &FieldDescriptorProto, path: &[i32]) -> Field {
        let [span, name_span, number_span] =
            [&[][..], &[1], &[3]].map(|part| self.span(path, part).unwrap_or_default());
        let of = declared.r#type.and_then(|_| scalar(declared.r#type()));
        if declared.r#type == Some(DeclaredType::Group as i32) {
            self.report(span.before().through(name_span), ProtoMistake::Group);
        }
        let oneof = declared.oneof_index.filter(|_| !declared.proto3_optional()).map(|index| index as usize);
        let label = match declared.label() {
            DeclaredLabel::Repeated => Label::Repeated,
            DeclaredLabel::Required => Label::Required,
            DeclaredLabel::Optional if self.span(path, &[4]).is_some() => Label::Optional,
            DeclaredLabel::Optional => Label::None,
        };
        let options = declared.options.as_ref().map_or(&[][..], |options| &options.uninterpreted_option);
        let packed = self.flag(options, "packed", span);
        Field {
            number: declared.number() as u32,
            name: declared.name().to_owned(),
            json_name: declared.json_name.clone().unwrap_or_else(|| camel_case(declared.name())),
            label,
            of: of.map_or(Of::Message(0), Of::Scalar),
            type_name: declared.type_name().to_owned(),
            oneof,
            default: declared.default_value.as_ref().and_then(|text| constant(text, of)),
            is_packed: packed.unwrap_or(!self.is_proto2 && label == Label::Repeated),
            asks_packed: packed == Some(true),
            has_presence: label != Label::None || oneof.is_some(),
            is_extension: false,
            options: self.other_options(options, path),
            span,
            type_span: self.span(path, &[if of.is_some() { 5 } else { 6 }]).unwrap_or_default(),
            name_span,
            number_span,
            default_span: declared.default_value.as_ref().and_then(|_| self.span(path, &[7])),
        }
    }

    fn other_options(&mut self, options: &[UninterpretedOption], path: &[i32]) -> String {
        let mut others = Vec::new();
        for (at, option) in (0..).zip(options) {
            let span = self.span(path, &[8, 999, at]).unwrap_or_default();
            let own = option.name.first().filter(|first| !first.is_extension).map(|first| &*first.name_part);
            if let Some(name) = own.filter(|name| !FIELD_OPTIONS.contains(name)) {
                self.report(
                    span,
                    ProtoMistake::UnknownOption {
                        name: name.to_owned(),
                        meant: closest(name, FIELD_OPTIONS),
                    },
                );
            }
            let spelt = || tokens(&self.text[span.range()]).map(|(_, token)| token).collect::<String>();
            others.extend((own != Some("packed")).then(spelt));
        }
        others.join(", ")
    }

    fn enumeration(&mut self, declared: &EnumDescriptorProto, path: &[i32], parent: Option<TypeId>) {
        let id = self.declare(declared.name(), path, parent);
        let values = (0..).zip(&declared.value).map(|(at, value)| EnumValue {
            name: value.name().to_owned(),
            number: value.number(),
            span: self.span(path, &[2, at]).unwrap_or_default(),
            number_span: self.span(path, &[2, at, 2]).unwrap_or_default(),
        });
        let (values, span) = (values.collect(), self.file.types[id].name_span);
        let options = declared.options.as_ref().map_or(&[][..], |options| &options.uninterpreted_option);
        let allows_aliases = self.flag(options, "allow_alias", span) == Some(true);
        let own = &mut self.file.types[id];
        own.reserved = declared.reserved_range.iter().map(|range| range.start()..=range.end()).collect();
        (own.is_enum, own.values, own.reserved_names) = (true, values, declared.reserved_name.clone());
        self.file.mistakes.extend(rules::of_enum(own, allows_aliases));
    }
}
