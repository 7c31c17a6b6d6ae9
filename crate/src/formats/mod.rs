//! The same record in other formats, for comparing sizes. `docs/page.md` says how each Avro type maps.

mod datum;
mod message_pack;
mod protobuf;
mod thrift;

use crate::dialect::Dialect;
use crate::error::{Error, ErrorKind};
use crate::plan::Plan;
use datum::Datum;

pub struct Encoded {
    pub format: &'static str,
    pub bytes: Vec<u8>,
}

/// None if the case has no whole record. One in Protobuf is given only as that and as JSON.
pub fn of_case(evaluation: &crate::report::Evaluation) -> Result<Vec<Encoded>, Error> {
    if let Some((json, bytes)) = evaluation.tagged_record() {
        return Ok(vec![
            Encoded { format: "JSON", bytes: json.into() },
            Encoded { format: "Protobuf", bytes: bytes.into() },
        ]);
    }
    evaluation.first_record().map_or(Ok(Vec::new()), |(plan, record)| in_every_format(plan, record))
}

/// `record` is one bare record of `plan`'s writer schema.
pub fn in_every_format(plan: &Plan, record: &[u8]) -> Result<Vec<Encoded>, Error> {
    let json = plan.decode(record, Dialect::Plain)?;
    let datum = Datum::read(plan, record)?;
    let unfit =
        |format: &str| Error::new(ErrorKind::Limit, format!("This record is too large for {format}."));
    let formats = [
        ("JSON", json.into_bytes()),
        ("MessagePack", message_pack::encode(&datum).ok_or_else(|| unfit("MessagePack"))?),
        ("Thrift binary", thrift::binary(&plan.writer, &datum).map_err(|_| unfit("Thrift"))?),
        ("Thrift compact", thrift::compact(&plan.writer, &datum).map_err(|_| unfit("Thrift"))?),
        ("Protobuf", protobuf::encode(&datum)),
        ("Avro", record.to_vec()),
    ];
    Ok(formats.into_iter().map(|(format, bytes)| Encoded { format, bytes }).collect())
}
