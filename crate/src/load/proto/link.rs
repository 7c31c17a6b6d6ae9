//! Joins the files of a `.proto` into one model: finds the type behind each name, and checks what depends on it.

use super::imports::{Imports, Origin};
use crate::limits::SUGGESTIONS;
use crate::schema::tagged::{Constant, Field, Model, Of, Scalar, Type, TypeId, WellKnown};
use crate::schema::{Amendment, Mistake, MistakeKind, Name, ProtoMistake};
use crate::syntax::proto::builtin_holding;
use crate::text::{Edit, Span, closest};
use hashbrown::HashSet;

struct Linker<'a> {
    imports: &'a Imports,
    model: Model,
    /// For each type, its unit, and for each unit, its first type.
    homes: Vec<usize>,
    firsts: Vec<usize>,
    /// Each package, and each one above it.
    packages: HashSet<&'a str>,
    visible: HashSet<usize>,
    mistakes: Vec<Mistake>,
}

pub fn link(imports: &Imports) -> (Model, Vec<Mistake>) {
    let (model, homes, firsts, packages, visible, mistakes) = Default::default();
    let mut linker = Linker { imports, model, homes, firsts, packages, visible, mistakes };
    (0..imports.units.len()).for_each(|unit| linker.gather(unit));
    linker.firsts.push(linker.model.types.len());
    let extensions: Vec<_> = (0..imports.units.len()).flat_map(|unit| linker.resolve(unit)).collect();
    extensions.into_iter().for_each(|(owner, field)| linker.extend(owner, field));
    let main = &imports.units[0].parsed;
    (
        Model { package: main.package.clone(), package_span: main.package_span, ..linker.model },
        linker.mistakes,
    )
}

fn placed(field: &Field, origin: Origin) -> Field {
    let [span, type_span, name_span, number_span] =
        [field.span, field.type_span, field.name_span, field.number_span].map(|it| origin.place(it));
    Field {
        span,
        type_span,
        name_span,
        number_span,
        default_span: field.default_span.map(|it| origin.place(it)),
        ..field.clone()
    }
}

/// A type of the user's own can have one of these names, so the fields must be right too.
fn well_known(own: &Type) -> Option<WellKnown> {
    use Scalar::*;
    let has = |wanted: &[Scalar], is_repeated| {
        let numbered = own.fields.iter().map(|it| (it.number, it.of, it.is_repeated()));
        numbered.eq((1..).zip(wanted).map(|(number, &scalar)| (number, Of::Scalar(scalar), is_repeated)))
    };
    let only = own.fields.first().filter(|first| own.fields.len() == 1 && first.number == 1);
    Some(match own.name.full().strip_prefix("google.protobuf.")? {
        "Any" if has(&[String, Bytes], false) => WellKnown::Any,
        "Timestamp" if has(&[Int64, Int32], false) => WellKnown::Timestamp,
        "Duration" if has(&[Int64, Int32], false) => WellKnown::Duration,
        "FieldMask" if has(&[String], true) => WellKnown::FieldMask,
        "Struct" if only?.is_repeated() => WellKnown::Struct,
        "ListValue" if only?.is_repeated() => WellKnown::ListValue,
        "Value" if own.fields.iter().map(|it| (it.number, it.oneof)).eq((1..=6).map(|it| (it, Some(0)))) => {
            WellKnown::Value
        }
        "NullValue" if own.is_enum => WellKnown::NullValue,
        name if name.ends_with("Value") && only?.type_name.is_empty() && !only?.is_repeated() => {
            WellKnown::Wrapper
        }
        _ => return None,
    })
}

/// A scope, then each one around it, down to the empty one.
fn scopes(scope: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(scope), |scope| {
        (!scope.is_empty()).then(|| scope.rsplit_once('.').map_or("", |(outer, _)| outer))
    })
}

impl Linker<'_> {
    fn report(&mut self, span: Span, kind: ProtoMistake) {
        self.mistakes.push(Mistake::new(span, MistakeKind::Proto(kind)));
    }

    fn gather(&mut self, index: usize) {
        let (unit, first) = (&self.imports.units[index], self.model.types.len());
        let origin = unit.origin;
        self.firsts.push(first);
        self.packages.extend(scopes(&unit.parsed.package));
        for declared in &unit.parsed.types {
            let mut own = Type {
                parent: declared.parent.map(|parent| parent + first as TypeId),
                span: origin.place(declared.span),
                name_span: origin.place(declared.name_span),
                is_builtin: matches!(origin, Origin::Builtin(_)),
                well_known: well_known(declared),
                has_required: declared.fields.iter().any(Field::is_required),
                fields: declared.fields.iter().map(|field| placed(field, origin)).collect(),
                name: declared.name.clone(),
                oneofs: declared.oneofs.clone(),
                values: declared.values.clone(),
                reserved: declared.reserved.clone(),
                reserved_names: declared.reserved_names.clone(),
                names: Default::default(),
                numbers: Default::default(),
                ..*declared
            };
            own.oneofs.iter_mut().for_each(|oneof| oneof.span = origin.place(oneof.span));
            for value in &mut own.values {
                (value.span, value.number_span) = (origin.place(value.span), origin.place(value.number_span));
            }
            let id = self.model.types.len() as TypeId;
            let holder = *self.model.by_name.entry_ref(own.name.full()).or_insert(id);
            // A reference with no name may be the user's own copy of a file that is built in.
            if (holder as usize) < first && own.parent.is_none() && !own.is_builtin {
                let files = [self.model.get(holder).span.file, own.span.file];
                self.mistakes.push(Mistake::new(
                    own.name_span,
                    MistakeKind::Conflict { name: own.name.full().to_owned(), files },
                ));
            }
            self.homes.push(index);
            self.model.types.push(own);
        }
    }

    /// Returns the unit's extensions, each with the message that it is for.
    fn resolve(&mut self, index: usize) -> Vec<(TypeId, Field)> {
        let unit = &self.imports.units[index];
        self.visible = self.imports.visible_from(index);
        for id in self.firsts[index]..self.firsts[index + 1] {
            let own = &mut self.model.types[id];
            let (mut fields, scope, is_entry, is_proto2) =
                (std::mem::take(&mut own.fields), own.name.clone(), own.is_entry, own.is_proto2);
            for field in &mut fields {
                field.has_presence |= is_entry;
                self.field(field, scope.full(), is_proto2);
                let starts_elsewhere =
                    |id| self.model.get(id).values.first().is_some_and(|it| it.number != 0);
                if is_entry && matches!(field.of, Of::Enum(id) if starts_elsewhere(id)) {
                    self.report(field.type_span, ProtoMistake::MapValueNotZero);
                }
            }
            self.model.types[id].fields = fields;
        }
        // Services and options can use types of files that are missing, or built in without them.
        if self.imports.missing.is_empty() {
            for (name, span) in &unit.parsed.mentions {
                self.find(name, &unit.parsed.package, unit.origin.place(*span));
            }
        }
        let of_data = unit
            .parsed
            .extensions
            .iter()
            .filter(|it| !it.extendee.trim_start_matches('.').starts_with("google.protobuf."));
        let resolved = of_data.filter_map(|extension| {
            let mut field = placed(&extension.field, unit.origin);
            self.field(&mut field, &extension.scope, true);
            Some((self.find(&extension.extendee, &extension.scope, field.span)?, field))
        });
        resolved.collect()
    }

    fn extend(&mut self, id: TypeId, field: Field) {
        let (unit, number) = (self.homes[id as usize], field.number as i32);
        let (ranges, own) =
            (&self.imports.units[unit].parsed.extension_ranges, id as usize - self.firsts[unit]);
        let fields = &mut self.model.types[id as usize].fields;
        match fields.binary_search_by_key(&field.number, |other| other.number) {
            Err(at) if ranges.iter().any(|(owner, range)| *owner == own && range.contains(&number)) => {
                fields.insert(at, field)
            }
            _ => self.report(field.number_span, ProtoMistake::NoExtensionNumber(number)),
        }
    }

    fn field(&mut self, field: &mut Field, scope: &str, is_proto2: bool) {
        if !field.type_name.is_empty() {
            let span = field.type_span;
            let Some(id) = self.find(&field.type_name, scope, span) else {
                return field.of = Of::Scalar(Scalar::Bytes);
            };
            let target = self.model.get(id);
            field.of = if target.is_enum { Of::Enum(id) } else { Of::Message(id) };
            field.has_presence |= !target.is_enum;
            let closed =
                (target.is_enum && target.is_proto2 && !is_proto2).then(|| target.name.full().to_owned());
            if let Some(Constant::Bytes(name)) = field.default.take() {
                field.default = target
                    .values
                    .iter()
                    .find(|it| it.name.as_bytes() == name)
                    .map(|it| Constant::Whole(it.number.into()));
                if field.default.is_none() {
                    self.report(field.default_span.unwrap_or(field.span), ProtoMistake::BadDefault);
                }
            }
            closed.into_iter().for_each(|name| self.report(span, ProtoMistake::ClosedEnumInProto3(name)));
        }
        field.is_packed &= field.is_repeated() && field.of.is_number();
        if field.asks_packed && !field.is_packed {
            self.report(field.span, ProtoMistake::NotPackable);
        }
    }

    /// As in C++, the innermost scope that has the name's first part must have all of it.
    fn lookup(&self, written: &str, scope: &str, is_seen: &dyn Fn(TypeId) -> bool) -> Option<TypeId> {
        let find = |name: &str| self.model.find(name).filter(|&id| is_seen(id));
        if let Some(full) = written.strip_prefix('.') {
            return find(full);
        }
        let within =
            |scope: &str, name: &str| [scope, if scope.is_empty() { "" } else { "." }, name].concat();
        let Some((first, _)) = written.split_once('.') else {
            return scopes(scope).find_map(|scope| find(&within(scope, written)));
        };
        let has_first = |scope: &&str| {
            let name = within(scope, first);
            find(&name).is_some() || self.packages.contains(&*name)
        };
        find(&within(scopes(scope).find(has_first)?, written))
    }

    fn find(&mut self, written: &str, scope: &str, span: Span) -> Option<TypeId> {
        let visible = self.lookup(written, scope, &|id| self.visible.contains(&self.homes[id as usize]));
        if visible.is_some() {
            return visible;
        }
        let Some(id) = self.lookup(written, scope, &|_| true) else {
            self.unknown(written, span);
            return None;
        };
        let (name, file) = (
            self.model.get(id).name.full().to_owned(),
            self.imports.units[self.homes[id as usize]].name.clone(),
        );
        self.report(span, ProtoMistake::NotImported { name, file });
        Some(id)
    }

    fn unknown(&mut self, written: &str, span: Span) {
        if let Some(path) = builtin_holding(written).filter(|_| self.mistakes.len() < SUGGESTIONS) {
            return self.report(span, ProtoMistake::BuiltinNotImported { name: written.to_owned(), path });
        }
        let types = self.model.types.iter().filter(|it| !it.is_entry && self.mistakes.len() < SUGGESTIONS);
        let names = types.map(|it| if written.contains('.') { it.name.full() } else { it.name.short() });
        let meant =
            closest(written, Scalar::NAMES.into_iter().chain(names)).filter(|meant| *meant != written);
        let kind = MistakeKind::UnknownType {
            written: written.to_owned(),
            name: Name::new(written, ""),
            meant: meant.map(str::to_owned),
        };
        let is_only_name = span.range().len() == written.len();
        let repair = meant.filter(|_| is_only_name).map(|meant| Amendment::Respell(Edit::new(span, meant)));
        self.mistakes.push(Mistake { repair: Vec::from_iter(repair), ..Mistake::new(span, kind) });
    }
}
