//! What differs between two versions of a schema whose fields pair by number.

use super::{ChangeKind, Difference};
use crate::compat::Spot;
use crate::error::Error;
use crate::protobuf::{Fate, changed_default, fate};
use crate::schema::Schema;
use crate::schema::tagged::{EnumValue, Field, Model, Type, TypeId};
use crate::tagged::{Pairs, field_spot, models, oneof_spot};
use crate::text::{Span, list, shorten};
use hashbrown::HashSet;

/// Every pair is the old one, then the new one.
struct Differ<'a> {
    models: [&'a Model; 2],
    pairs: &'a Pairs,
    pair: usize,
    ids: [TypeId; 2],
    types: [&'a Type; 2],
    found: &'a mut Vec<Difference>,
}

/// For one that is in no type.
fn outermost(
    kind: ChangeKind,
    name: &str,
    [before, after]: [Option<String>; 2],
    predicate: String,
    spans: [Span; 2],
) -> Difference {
    let (path, member) = (name.to_owned(), name.to_owned());
    Difference {
        kind,
        path,
        owner: None,
        member,
        key: None,
        before,
        after,
        predicate,
        spans,
        spots: Vec::new(),
    }
}

fn from_to(what: &str, [before, after]: &[String; 2]) -> String {
    let [before, after] = [before, after]
        .map(|it| if it.is_empty() { "none".to_owned() } else { format!("`{}`", shorten(it, 80)) });
    format!("changes its {what} from {before} to {after}")
}

pub fn diff(schemas: [&Schema; 2]) -> Result<Vec<Difference>, Error> {
    let Some(models) = models(schemas) else {
        let languages = schemas.map(|schema| schema.language().to_owned());
        let row = outermost(
            ChangeKind::Retyped,
            "",
            languages.clone().map(Some),
            from_to("language", &languages),
            Default::default(),
        );
        return Ok(vec![Difference { spots: vec![(None, String::new())], ..row }]);
    };
    let (pairs, mut found, packages) =
        (Pairs::new(schemas)?, Vec::new(), models.map(|model| model.package.clone()));
    if packages[0] != packages[1] {
        let spans = models.map(|model| model.package_span);
        found.push(outermost(
            ChangeKind::Namespace,
            "",
            packages.clone().map(Some),
            from_to("package", &packages),
            spans,
        ));
    }
    for (pair, ids) in pairs.ids().enumerate() {
        let types = [0, 1].map(|side| models[side].get(ids[side]));
        // The field that has such a type tells the whole change.
        if !types.iter().any(|own| own.is_entry) && !types.iter().all(|own| own.is_builtin) {
            Differ { models, pairs: &pairs, pair, ids, types, found: &mut found }.types();
        }
    }
    if schemas.iter().any(|schema| schema.is_whole_file()) {
        found.extend((0..2).flat_map(|side| one_sided(models, &pairs, side)));
    }
    Ok(found)
}

/// The types that only one of two files declares.
fn one_sided(models: [&Model; 2], pairs: &Pairs, side: usize) -> Vec<Difference> {
    let others: HashSet<(&str, bool)> =
        models[1 - side].own_types().map(|(_, own)| (own.local_name(), own.is_enum)).collect();
    let roots = pairs.ids().enumerate().filter(|(pair, _)| pairs.edges(*pair).next().is_none());
    let renamed: HashSet<TypeId> = roots
        .filter(|(_, ids)| models[0].get(ids[0]).name.short() != models[1].get(ids[1]).name.short())
        .map(|(_, ids)| ids[side])
        .collect();
    let alone = models[side]
        .own_types()
        .filter(|(id, own)| !others.contains(&(own.local_name(), own.is_enum)) && !renamed.contains(id));
    let row = |(_, own): (TypeId, &Type)| {
        let (mut values, mut spans) = ([None, None], [Span::default(); 2]);
        (values[side], spans[side]) =
            (Some(if own.is_enum { "enum" } else { "message" }.to_owned()), own.name_span);
        let (kind, predicate) =
            [(ChangeKind::Removed, "is removed from the file"), (ChangeKind::Added, "is added to the file")]
                [side];
        outermost(kind, own.local_name(), values, predicate.to_owned(), spans)
    };
    alone.map(row).collect()
}

fn reservations(own: &Type) -> String {
    let numbers = own.reserved.iter().map(|it| {
        if it.start() == it.end() {
            it.start().to_string()
        } else {
            format!("{} to {}", it.start(), it.end())
        }
    });
    numbers.chain(own.reserved_names.iter().cloned()).collect::<Vec<_>>().join(", ")
}

impl<'a> Differ<'a> {
    fn report(
        &mut self,
        kind: ChangeKind,
        fields: [Option<&Field>; 2],
        [before, after]: [Option<String>; 2],
        predicate: String,
    ) -> &mut Difference {
        let field = fields[1].or(fields[0]);
        let mut spots: Vec<Spot> =
            fields.iter().flatten().map(|field| field_spot(self.ids, field.number)).collect();
        spots.extend(field.is_none().then(|| (Some(self.ids), String::new())));
        spots.dedup();
        self.found.push_mut(Difference {
            kind,
            path: self.pairs.path(self.models[1], self.pair, field),
            owner: Some(self.ids[1]),
            member: field.map(|field| field.name.clone()).unwrap_or_default(),
            key: None,
            before,
            after,
            predicate,
            spans: [0, 1].map(|side| fields[side].map_or(self.types[side].name_span, |field| field.span)),
            spots,
        })
    }

    /// Reports an attribute, if it differs.
    fn compare(
        &mut self,
        kind: ChangeKind,
        what: &str,
        fields: [Option<&Field>; 2],
        values: [String; 2],
    ) -> Option<&mut Difference> {
        let predicate = (values[0] != values[1]).then(|| from_to(what, &values))?;
        Some(self.report(
            kind,
            fields,
            values.map(|value| Some(value).filter(|it| !it.is_empty())),
            predicate,
        ))
    }

    fn types(&mut self) {
        let types @ [old, new] = self.types;
        if self.pairs.edges(self.pair).next().is_none() {
            self.compare(
                ChangeKind::Renamed,
                "name",
                [None; 2],
                types.map(|own| own.local_name().to_owned()),
            );
        }
        let syntaxes = types.map(|own| if own.is_proto2 { "proto2" } else { "proto3" }.to_owned());
        self.compare(ChangeKind::Property, "syntax", [None; 2], syntaxes)
            .into_iter()
            .for_each(|row| row.key = Some("syntax".to_owned()));
        self.compare(ChangeKind::Reserved, "reservations", [None; 2], types.map(reservations));
        self.values();
        // A field is known by its name, and failing that by its number.
        let partner = |field: &Field, [own, other]: [&'a Type; 2]| {
            other
                .field_named(&field.name)
                .or(other.field(field.number).filter(|it| own.field_named(&it.name).is_none()))
        };
        for field in &new.fields {
            match partner(field, [new, old]) {
                Some(former) => self.fields([former, field]),
                None => self.only(1, field),
            }
        }
        old.fields
            .iter()
            .filter(|field| partner(field, types).is_none())
            .for_each(|field| self.only(0, field));
    }

    fn only(&mut self, side: usize, field: &Field) {
        let (mut fields, mut values, label) = ([None; 2], [None, None], self.models[side].label(field));
        let (kind, words) =
            [(ChangeKind::Removed, "is removed; it was"), (ChangeKind::Added, "is added, as")][side];
        let predicate = format!(
            "{words} `{}{label}` with the number {}",
            if field.is_required() { "required " } else { "" },
            field.number
        );
        (fields[side], values[side]) = (Some(field), Some(label));
        self.report(kind, fields, values, predicate);
    }

    fn fields(&mut self, pair: [&Field; 2]) {
        let (fields, models, types, ids) = (pair.map(Some), self.models, self.types, self.ids);
        let each =
            |value: &dyn Fn(&Model, &Field) -> String| [0, 1].map(|side| value(models[side], pair[side]));
        self.compare(ChangeKind::Renamed, "name", fields, each(&|_, it| it.name.clone()));
        if pair[0].name == pair[1].name {
            self.compare(ChangeKind::Renamed, "name in JSON", fields, each(&|_, it| it.json_name.clone()));
        }
        self.compare(ChangeKind::Number, "number", fields, each(&|_, it| it.number.to_string()));
        let is_retyped = self.compare(ChangeKind::Retyped, "type", fields, each(&Model::label)).is_some();
        if !pair.iter().any(|field| field.is_repeated()) {
            self.compare(ChangeKind::Label, "label", fields, each(&|_, it| it.label.name().to_owned()));
        } else if !is_retyped {
            self.compare(
                ChangeKind::Label,
                "packing",
                fields,
                each(&|_, it| if it.is_packed { "packed" } else { "unpacked" }.to_owned()),
            );
        }
        let oneofs = [0, 1]
            .map(|side| pair[side].oneof.map(|at| types[side].oneofs[at].name.clone()).unwrap_or_default());
        let spots = oneofs.each_ref().map(|name| Some(oneof_spot(ids, name)).filter(|_| !name.is_empty()));
        self.compare(ChangeKind::Oneof, "oneof", fields, oneofs)
            .into_iter()
            .for_each(|row| row.spots.extend(spots.iter().flatten().cloned()));
        // Another type has another zero, which is no news.
        if let Some(defaults) = changed_default(models, pair)
            .filter(|_| !is_retyped || fate(models, pair[0], pair[1]) == Fate::Kept)
        {
            self.compare(ChangeKind::Default, "default", fields, defaults);
        }
        self.compare(ChangeKind::Property, "options", fields, each(&|_, it| it.options.clone()))
            .into_iter()
            .for_each(|row| row.key = Some("options".to_owned()));
    }

    fn values(&mut self) {
        let spelt = |value: &EnumValue| format!("{} = {}", value.name, value.number);
        let [lost, gained] = [0, 1].map(|side| {
            let is_kept = |value: &EnumValue| {
                self.types[1 - side].value_named(&value.name).is_some_and(|it| it.number == value.number)
            };
            self.types[side].values.iter().filter(|value| !is_kept(value)).map(spelt).collect::<Vec<_>>()
        });
        let parts = [("gains", gained), ("loses", lost)].into_iter().filter(|(_, values)| !values.is_empty());
        let parts: Vec<String> = parts
            .map(|(verb, values)| format!("{verb} {}", list(values.iter().map(String::as_str), "and")))
            .collect();
        if !parts.is_empty() {
            let lists = self
                .types
                .map(|own| serde_json::to_string(&own.values.iter().map(spelt).collect::<Vec<_>>()).ok());
            self.report(ChangeKind::Symbols, [None; 2], lists, parts.join(", and "));
        }
    }
}
