//! Decisions about schema files, and checks of versions, for a caller that reads them.

use super::convert::{from_js, to_js};
use super::library::SchemaHandle;
use crate::check::{self, FileNames, Level, Policy};
use crate::load::{self, Root};
use crate::schema::{MistakeKind, Schema, SchemaText};
use wasm_bindgen::prelude::*;

/// Positions among `files`, which `ranks` is in step with.
#[wasm_bindgen(js_name = neededFiles)]
pub fn needed_files(
    name: String,
    text: String,
    #[wasm_bindgen(unchecked_param_type = "SchemaText[]")] files: JsValue,
    ranks: &[u32],
) -> Result<Vec<usize>, JsValue> {
    let mut files = load::files(SchemaText { name, text }, &from_js::<Vec<_>>(files, "list of files")?);
    files[1..].iter_mut().zip(ranks).for_each(|(file, &rank)| file.rank = rank);
    load::check_size(&files)?;
    let schema = Schema::load(files, Root::Default);
    match schema.mistakes.iter().find(|mistake| matches!(mistake.kind, MistakeKind::Conflict { .. })) {
        Some(mistake) => Err(crate::error::Error { span: None, ..schema.explain(mistake) }.into()),
        None => Ok(schema.used_files().map(|index| index - 1).collect()),
    }
}

#[wasm_bindgen(js_name = importPlaces, unchecked_return_type = "string[][]")]
pub fn import_places(name: String, text: String) -> JsValue {
    to_js(&load::import_places(SchemaText { name, text }))
}

#[wasm_bindgen(js_name = entryFiles)]
pub fn entry_files(
    #[wasm_bindgen(unchecked_param_type = "SchemaText[]")] files: JsValue,
) -> Result<Vec<usize>, JsValue> {
    Ok(load::entry_files(&from_js::<Vec<_>>(files, "list of files")?)?)
}

#[wasm_bindgen(unchecked_return_type = "CheckReport")]
pub fn check(
    old: Vec<SchemaHandle>,
    new: &SchemaHandle,
    #[wasm_bindgen(unchecked_param_type = "Level")] level: JsValue,
    #[wasm_bindgen(unchecked_param_type = "[string, string][]")] not_renames: JsValue,
    #[wasm_bindgen(unchecked_param_type = "FileNames")] names: JsValue,
    #[wasm_bindgen(unchecked_param_type = "ReportOptions")] options: JsValue,
) -> Result<JsValue, JsValue> {
    let (level, names): (Level, FileNames) = (from_js(level, "level")?, from_js(names, "value of `names`")?);
    let policy =
        Policy { level, not_renames: from_js(not_renames, "value of `notRenames`")?, consumers: Vec::new() };
    let old: Vec<_> = old.into_iter().map(|handle| handle.0).collect();
    Ok(to_js(&check::check(&old, &new.0, policy)?.report(
        level,
        &names,
        &from_js(options, "set of options")?,
    )?))
}

#[wasm_bindgen(js_name = checkRepository, unchecked_return_type = "CheckReport")]
pub fn check_repository(
    #[wasm_bindgen(unchecked_param_type = "Repository")] repository: JsValue,
    size: usize,
    #[wasm_bindgen(unchecked_param_type = "ReportOptions")] options: JsValue,
) -> Result<JsValue, JsValue> {
    crate::limits::REPOSITORY_SIZE.check(size)?;
    super::memory::keep_headroom(size);
    let (repository, options) = (from_js(repository, "repository")?, from_js(options, "set of options")?);
    Ok(to_js(&crate::repository::check_repository(repository, &options)?))
}

#[wasm_bindgen(js_name = diffSchemas, unchecked_return_type = "SchemaChange[]")]
pub fn diff_schemas(before: &SchemaHandle, after: &SchemaHandle) -> Result<JsValue, JsValue> {
    let differences = crate::changes::diff(&before.0, &after.0)?;
    Ok(to_js(&differences.iter().map(|difference| difference.view(&after.0)).collect::<Vec<_>>()))
}

#[wasm_bindgen(unchecked_return_type = "Pairing[]")]
pub fn pairings(
    #[wasm_bindgen(unchecked_param_type = "Level")] level: JsValue,
    versions: usize,
) -> Result<JsValue, JsValue> {
    Ok(to_js(&from_js::<Level>(level, "level")?.pairings(versions)))
}
