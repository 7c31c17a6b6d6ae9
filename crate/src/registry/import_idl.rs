//! A registry holds JSON, so an import takes IDL and protocols as the `.avsc` files that they stand for.

use super::import::ImportFile;
use super::schemas::located;
use crate::error::Error;
use crate::load::{self, Root};
use crate::schema::{MistakeKind, MistakeLevel, Schema, SchemaText, Style, Syntax};
use crate::text::paths;
use hashbrown::HashSet;

/// Files in JSON, each with its schema as loaded on its own.
#[derive(Default)]
pub struct JsonFiles {
    pub files: Vec<ImportFile>,
    pub schemas: Vec<Schema>,
    /// The names of the files that gave none, and why.
    pub failures: Vec<(String, Error)>,
}

fn text_of(file: &ImportFile) -> SchemaText {
    SchemaText { name: file.name.clone(), text: file.text.clone() }
}

pub fn as_json(given: &[&ImportFile]) -> JsonFiles {
    let alone: Vec<Schema> = given.iter().map(|file| Schema::analyse(&file.text, &[])).collect();
    let imports = |(file, schema): (&&ImportFile, &Schema)| match schema.files[0].syntax {
        Syntax::Idl => load::imports_of(text_of(file)),
        _ => Vec::new(),
    };
    let (imports, mut out): (Vec<_>, _) =
        (given.iter().zip(&alone).map(imports).collect(), JsonFiles::default());
    for (index, (&file, schema)) in given.iter().zip(alone).enumerate() {
        if schema.files[0].syntax == Syntax::Json {
            out.files.push(file.clone());
            out.schemas.push(schema);
            continue;
        }
        let schema =
            Schema::load(load::files(text_of(file), &importable(given, &imports, index)), Root::Default);
        let mut faults =
            schema.mistakes.iter().filter(|mistake| !matches!(mistake.kind, MistakeKind::RootNeeded(_)));
        if let Some(mistake) = faults.find(|mistake| mistake.kind.level() >= MistakeLevel::Error) {
            out.failures.push((file.name.clone(), located(&schema, mistake)));
            continue;
        }
        for root in schema.top.map_or_else(|| schema.unused_types(), |top| vec![top.node]) {
            let json = schema.print(root, Style::Standalone);
            let text = crate::json::format(&json).unwrap_or(json);
            out.schemas.push(Schema::analyse(&text, &[]));
            out.files.push(ImportFile {
                text,
                name: file.name.clone(),
                scope: String::new(),
                batch: file.batch,
            });
        }
    }
    out
}

/// The files that one might import, going by their last names. Loading each with all would take quadratic time.
fn importable(given: &[&ImportFile], imports: &[Vec<String>], start: usize) -> Vec<SchemaText> {
    let (mut reached, mut names, mut done) = (vec![start], HashSet::new(), 0);
    while let Some(&file) = reached.get(done) {
        for name in imports[file]
            .iter()
            .filter_map(|path| paths::parts(path).pop())
            .filter(|name| names.insert(*name))
        {
            let is_named = |other: &usize| {
                *other != start && given[*other].name.rsplit(['/', '\\']).next() == Some(name)
            };
            let (near, far): (Vec<_>, Vec<_>) = (0..given.len())
                .filter(is_named)
                .partition(|&other| given[other].batch == given[start].batch);
            reached.extend(if near.is_empty() { far } else { near });
        }
        done += 1;
    }
    reached[1..].iter().map(|&file| text_of(given[file])).collect()
}
