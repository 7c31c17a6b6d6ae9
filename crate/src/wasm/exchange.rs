//! Two buffers that JavaScript writes and reads in place. For a small message, allocating and copying on
//! each call would cost more than the work itself.

use std::cell::RefCell;
use wasm_bindgen::prelude::*;

#[derive(Default)]
pub struct Exchange {
    pub input: Vec<u8>,
    pub output: Vec<u8>,
    pub encoder: crate::encode::Scratch,
    pub decoder: crate::decode::Scratch,
    pub protobuf: crate::protobuf::Scratch,
    failure: Option<JsValue>,
}

thread_local! {
    pub static EXCHANGE: RefCell<Exchange> = RefCell::default();
}

/// Runs `work` on the first `length` bytes of input, and returns the output's length, or -1 if it failed.
/// A `Result` would cross as an array, made anew on each call.
#[inline(always)]
pub fn transcode(length: usize, work: impl FnOnce(&mut Exchange, usize) -> Result<(), JsValue>) -> i32 {
    EXCHANGE.with_borrow_mut(|exchange| {
        exchange.output.clear();
        let outcome = crate::limits::MESSAGE_SIZE
            .check(length)
            .map_err(JsValue::from)
            .and_then(|()| work(exchange, length.min(exchange.input.len())));
        outcome.map_or_else(
            |failure| {
                exchange.failure = Some(failure);
                -1
            },
            |()| exchange.output.len() as i32,
        )
    })
}

#[wasm_bindgen(js_name = takeFailure)]
pub fn take_failure() -> JsValue {
    EXCHANGE.with_borrow_mut(|exchange| exchange.failure.take()).unwrap_or_default()
}

/// Makes room for `length` bytes of input, and returns where to put them.
#[wasm_bindgen(js_name = reserveInput)]
pub fn reserve_input(length: usize) -> *mut u8 {
    EXCHANGE.with_borrow_mut(|exchange| {
        if exchange.input.len() < length {
            exchange.input = vec![0; length];
        }
        exchange.input.as_mut_ptr()
    })
}

#[wasm_bindgen(js_name = outputAddress)]
pub fn output_address() -> *const u8 {
    EXCHANGE.with_borrow(|exchange| exchange.output.as_ptr())
}

#[wasm_bindgen(js_name = outputLength)]
pub fn output_length() -> usize {
    EXCHANGE.with_borrow(|exchange| exchange.output.len())
}

/// The most input that any call takes, so that JavaScript need not copy more to be refused.
#[wasm_bindgen(js_name = inputLimit)]
pub fn input_limit() -> usize {
    crate::limits::MESSAGE_SIZE.max
}
