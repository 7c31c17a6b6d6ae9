//! The body of a compressed Glue message. Only the full build has the library for it.

use crate::error::Error;

#[cfg(feature = "full")]
pub fn deflate(record: &[u8]) -> Result<Vec<u8>, Error> {
    Ok(crate::deflate::deflate(record, crate::deflate::Wrapper::Zlib))
}

#[cfg(feature = "full")]
pub fn inflate(body: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut record, limit) = (Vec::new(), crate::limits::MESSAGE_SIZE);
    let is_whole = crate::deflate::inflate(body, crate::deflate::Wrapper::Zlib, limit, &mut record);
    limit.check(record.len())?;
    let damage = "The body after the Glue header is not a whole zlib stream: it is cut short or damaged.";
    if is_whole { Ok(record) } else { Err(Error::new(crate::error::ErrorKind::Malformed, damage)) }
}

#[cfg(not(feature = "full"))]
pub fn inflate(_: &[u8]) -> Result<Vec<u8>, Error> {
    Err(crate::builds::fall_short())
}

#[cfg(not(feature = "full"))]
pub use inflate as deflate;
