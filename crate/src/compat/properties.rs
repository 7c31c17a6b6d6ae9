//! Names the properties in which two schemas of the same canonical form differ.

use crate::schema::{Field, Kind, Node, Property, Schema};
use hashbrown::HashSet;

/// Everything about a type that its canonical form leaves out, but for what its fields have.
fn of_type(node: &Node) -> Vec<(&str, String)> {
    let mut all = custom(&node.properties);
    if let Some(named) = node.named() {
        all.extend(named.doc.clone().map(|doc| ("doc", doc)));
        all.push(("aliases", named.aliases_as(&named.name).join(" ")));
    }
    if let Kind::Enum(symbols) = &node.kind {
        all.extend(symbols.default.map(|index| ("default", symbols.symbols[index].clone())));
    }
    all
}

fn custom(properties: &[Property]) -> Vec<(&str, String)> {
    properties.iter().map(|Property { key, json }| (&**key, json.clone())).collect()
}

fn of_field(field: &Field) -> Vec<(&str, String)> {
    let mut all = custom(&field.properties);
    all.extend([("aliases", field.aliases.join(" ")), ("order", field.order.name().to_owned())]);
    all.extend(field.doc.clone().map(|doc| ("doc", doc)));
    all.extend(field.default.as_ref().map(|default| ("default", default.json.clone())));
    all
}

/// In the order that they come. Having the same canonical form, the two are walked in step.
pub fn differing_properties<'a>(first: &'a Schema, second: &'a Schema) -> Vec<&'a str> {
    let (mut keys, mut seen, mut entered) = (Vec::new(), HashSet::new(), HashSet::new());
    let mut compare = |own: Vec<(&'a str, String)>, theirs: Vec<(&'a str, String)>| {
        let [own_set, their_set] = [&own, &theirs].map(|all| all.iter().collect::<HashSet<_>>());
        let differing = own.iter().chain(&theirs).filter(|it| own_set.contains(it) != their_set.contains(it));
        keys.extend(differing.map(|(key, _)| *key).filter(|key| seen.insert(*key)));
    };
    let mut waiting = vec![(first.root.node, second.root.node)];
    while let Some((own, theirs)) = waiting.pop() {
        if entered.insert((own, theirs)) {
            compare(of_type(first.node(own)), of_type(second.node(theirs)));
            first
                .fields(own)
                .iter()
                .zip(second.fields(theirs))
                .for_each(|(a, b)| compare(of_field(a), of_field(b)));
            waiting.extend(
                first
                    .node(own)
                    .parts()
                    .rev()
                    .zip(second.node(theirs).parts().rev())
                    .map(|(a, b)| (a.node, b.node)),
            );
        }
    }
    keys
}
