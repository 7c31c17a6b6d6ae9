//! A pasted container file, which is read with the schema that it carries.

use super::MessageSummary;
use super::data::{Builder, Carried};
use crate::error::Error;
use crate::message::{Frame, Framing, Message, Sequel, Unpacked};
use crate::plan::Plan;
use crate::schema::Sameness;
use crate::text::count;

impl Builder<'_> {
    pub fn container(&mut self, message: &Message, summary: &mut MessageSummary) {
        if let Err(error) = self.unpack(message, summary) {
            self.fail(&message.cut(None).unwrap_or(error));
        }
    }

    fn unpack(&mut self, message: &Message, summary: &mut MessageSummary) -> Result<(), Error> {
        let Unpacked { schema, codec, bytes, records, trouble } = Unpacked::new(&message.spelling.bytes)?;
        let trouble = trouble.or_else(|| message.cut(None));
        summary.summary += &format!(
            " This is a container file, which carries its own schema. Its codec is {codec}, and it gives {}.",
            count(records as usize, "record")
        );
        let is_writer = |own: &&Plan| {
            own.writer.same_type(own.writer.root.node, &schema, schema.root.node, Sameness::Java)
        };
        let (own, resolving) = (self.plans.own.filter(is_writer), self.plans.resolving);
        let carried = match own {
            Some(_) => None,
            None => Some(Carried {
                own: Plan::new(&schema, None)?,
                resolving: Plan::new(&schema, self.plans.reader)?,
            }),
        };
        if carried.is_some() && self.plans.own.is_some() {
            self.warn(
                "The file's schema is not the writer schema given here. Its records were read with its own.",
            );
        }
        let plans =
            carried.as_ref().map(|it| (&it.own, Some(&it.resolving))).or(own.map(|own| (own, resolving)));
        let frame =
            Frame { framing: Framing::Bare, header_length: 0, id: String::new(), body: Some(Ok(bytes)) };
        let error = match plans.filter(|_| records > 0) {
            Some((own, resolving)) => self.explain(own, resolving, &frame, Sequel::Record, trouble.is_none()),
            None => {
                self.warn("The file gives no records.");
                None
            }
        };
        self.data.carried = carried;
        trouble.or(error).map_or(Ok(()), Err)
    }
}
