//! Works out what a paste holds: which notation, and whether its lines are one message or many.

use super::{Framing, Notation, Readings};
use crate::error::Error;
use crate::limits::MESSAGE_SIZE;
use crate::plan::Plan;

pub struct Message {
    pub notation: Notation,
    pub bytes: Vec<u8>,
    /// Another notation in which the same text is also exactly one record.
    pub rival: Option<Notation>,
    pub is_one_record: bool,
}

pub enum Paste {
    One(Message),
    /// One message on each line that is not blank, with its line number.
    Many(Vec<(usize, Result<Message, Error>)>),
}

struct Reader<'a> {
    whole: &'a str,
    plan: Option<&'a Plan>,
    notation: Option<Notation>,
    framing: Option<Framing>,
}

impl Reader<'_> {
    /// The likeliest notation, unless only another one gives a record.
    fn message(&self, text: &str) -> Result<Message, Error> {
        let notations =
            self.notation.as_ref().map_or_else(|| Notation::candidates(text), std::slice::from_ref);
        let mut best: Result<Message, Option<Error>> = Err(None);
        for &notation in notations {
            let bytes = match notation
                .read(text, self.whole)
                .and_then(|bytes| MESSAGE_SIZE.check(bytes.len()).map(|()| bytes))
            {
                Ok(bytes) => bytes,
                Err(error) => {
                    best = best.map_err(|first| first.or(Some(error)));
                    continue;
                }
            };
            if best.as_ref().is_ok_and(|best| best.bytes == bytes) {
                continue;
            }
            let readings = self.plan.and_then(|plan| Readings::new(plan, &bytes, self.framing).ok());
            let is_one_record = readings.is_some_and(|readings| readings.best.is_one_record());
            match &mut best {
                Ok(best) if best.is_one_record && is_one_record => best.rival = Some(notation),
                // Hex with a digit missing is valid base64, and should be reported as broken hex.
                Err(Some(_)) if !is_one_record && notation == Notation::Base64 => {}
                Ok(_) if !is_one_record => {}
                _ => best = Ok(Message { notation, bytes, rival: None, is_one_record }),
            }
        }
        best.map_err(|error| error.unwrap_or_else(|| MESSAGE_SIZE.error()))
    }
}

impl Paste {
    /// `plan` is the writer's own, if there is a usable writer schema to judge by.
    pub fn read(
        text: &str,
        plan: Option<&Plan>,
        notation: Option<Notation>,
        framing: Option<Framing>,
    ) -> Result<Self, Error> {
        // No notation takes more than six characters for a byte.
        MESSAGE_SIZE.check(text.len() / 6)?;
        let reader = Reader { whole: text, plan, notation, framing };
        let whole = reader.message(text);
        let lines: Vec<(usize, &str)> =
            (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty()).collect();
        let is_dump = notation.map_or_else(
            || Notation::candidates(text) == [Notation::Hexdump],
            |notation| notation == Notation::Hexdump,
        );
        if lines.len() < 2 || is_dump || whole.as_ref().is_ok_and(|whole| whole.is_one_record) {
            return whole.map(Self::One);
        }
        let each: Vec<_> = lines.iter().map(|&(number, line)| (number, reader.message(line))).collect();
        let count = |wanted: fn(&Message) -> bool| {
            each.iter().filter(|(_, message)| message.as_ref().is_ok_and(wanted)).count()
        };
        let (last, full) = lines.split_last().map_or((0, &[][..]), |(last, full)| (last.1.len(), full));
        let wrapped = full.iter().all(|(_, line)| line.len() == full[0].1.len() && line.len() >= last);
        let is_list = match &whole {
            Ok(whole) => {
                count(|message| message.is_one_record) > 0 || !wrapped && whole.notation == Notation::Base64
            }
            Err(_) => count(|_| true) * 2 >= each.len(),
        };
        if is_list { Ok(Self::Many(each)) } else { whole.map(Self::One) }
    }
}
