//! The binding, in a real browser. Run by `wasm-pack test`.
#![cfg(target_arch = "wasm32")]

use avro_playground::wasm::EvaluationHandle;
use js_sys::{JSON, Reflect};
use wasm_bindgen::JsValue;
use wasm_bindgen_test::{wasm_bindgen_test, wasm_bindgen_test_configure};

wasm_bindgen_test_configure!(run_in_browser);

fn report(case: &str, path: &[&str]) -> JsValue {
    let evaluation = EvaluationHandle::new(JSON::parse(case).unwrap()).unwrap();
    let report = js_sys::Object::assign(&evaluation.summary(10).into(), &evaluation.output().into()).into();
    path.iter().fold(report, |value, key| Reflect::get(&value, &(*key).into()).unwrap())
}

#[wasm_bindgen_test]
fn a_long_crosses_as_text_and_keeps_every_digit() {
    let case = r#"{"writer": "\"long\"", "record": "9007199254740993"}"#;
    assert_eq!(report(case, &["hex"]), "8280808080808020");
    assert_eq!(report(case, &["resolved"]), "9007199254740993");
}

#[wasm_bindgen_test]
fn ranges_count_utf16_units() {
    assert_eq!(report(r#"{"writer": "/*😀*/ \"lng\""}"#, &["problems", "0", "range", "from"]), 7);
}

#[wasm_bindgen_test]
fn a_case_of_the_wrong_shape_is_thrown_back() {
    let thrown = EvaluationHandle::new(JSON::parse(r#"{"writer": 1}"#).unwrap()).err().unwrap();
    assert_eq!(Reflect::get(&thrown, &"kind".into()).unwrap(), "usage");
}
