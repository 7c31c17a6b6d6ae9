//! The crate is built twice. The small build leaves work out, and notes when it meets some, so that the page
//! can fetch the full build and ask again.

use crate::error::{Error, ErrorKind};
use std::cell::Cell;

pub const IS_FULL: bool = cfg!(feature = "full");

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shortfall {
    #[default]
    None,
    /// The answer stands, but lacks something such as a quick fix.
    Extras,
    /// The answer is void.
    Answer,
}

thread_local! {
    static SHORTFALL: Cell<Shortfall> = const { Cell::new(Shortfall::None) };
}

/// Runs `work` in the full build. The small one is compiled without it.
#[inline(always)]
pub fn in_full<T>(otherwise: Shortfall, work: impl FnOnce() -> Option<T>) -> Option<T> {
    if IS_FULL {
        return work();
    }
    SHORTFALL.set(SHORTFALL.get().max(otherwise));
    None
}

#[inline(always)]
pub fn extra<T>(work: impl FnOnce() -> Option<T>) -> Option<T> {
    in_full(Shortfall::Extras, work)
}

/// An error can be swallowed, as when one framing of several is tried, so this is also noted on the side.
pub fn fall_short() -> Error {
    SHORTFALL.set(Shortfall::Answer);
    Error::new(ErrorKind::Usage, "This needs a part of the engine that is not loaded.")
}

/// The worst since the last call.
pub fn take_shortfall() -> Shortfall {
    SHORTFALL.take()
}
