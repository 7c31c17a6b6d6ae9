//! A container file that was pasted as if it were a message.

use crate::container::{Event, Form, Reader};
use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::limits::MESSAGE_SIZE;
use crate::schema::Schema;
use std::rc::Rc;

pub struct Unpacked {
    pub schema: Rc<Schema>,
    pub codec: &'static str,
    /// Its records, one after another, and how many they are.
    pub bytes: Vec<u8>,
    pub records: u64,
    /// Why those are not all that it holds.
    pub trouble: Option<Error>,
}

impl Unpacked {
    pub fn new(file: &[u8]) -> Result<Self, Error> {
        let (mut reader, mut lines) = (Reader::new(None, Dialect::Avro, Form::Hex), Vec::new());
        reader.push(file);
        reader.end();
        reader.next(&mut lines)?;
        let header =
            reader.header().ok_or_else(|| Error::new(ErrorKind::Truncated, "The file has no header."))?;
        let (schema, codec, mut bytes, mut records) =
            (header.schema.clone(), header.codec.name(), Vec::new(), 0);
        let trouble = loop {
            match reader.next(&mut lines)? {
                Event::Records { count, .. } => {
                    bytes.extend(lines.split(|&byte| byte == b'\n').flat_map(hex::decode).flatten());
                    records += count;
                    MESSAGE_SIZE.check(bytes.len())?;
                }
                Event::Header { .. }
                    if reader
                        .header()
                        .is_some_and(|next| next.schema.files[0].given == schema.files[0].given) => {}
                Event::Header { note, .. } => break note,
                Event::Damage { message, .. } | Event::Unreadable { message, .. } => break Some(message),
                Event::Done | Event::NeedsInput => break None,
            }
        };
        Ok(Self {
            schema,
            codec,
            bytes,
            records,
            trouble: trouble.map(|message| Error::new(ErrorKind::Malformed, message)),
        })
    }
}
