//! Avro IDL 1.12, in its protocol form and its schema form. A file is parsed to a tree of its own, which
//! fixes are spelt against, and lowered to the JSON that it stands for, which is then declared like any other.

mod docs;
mod lexer;
mod literals;
mod lower;
mod parser;
mod print;
mod spell;
mod tree;
mod wording;

pub use lexer::words;
pub use spell::spell;
pub use wording::{repair_title, sentence};

use super::Declarations;
use super::json::Declarer;
use crate::schema::Amendment;

pub fn declare(text: &str, file: u32) -> Declarations {
    let mut declarations = match parser::parse(text) {
        Ok(document) => {
            let mut declarer = Declarer::new(file);
            declarer.odd_spaces(&document.odd_spaces);
            lower::declare(&document, &mut declarer);
            declarer.out
        }
        Err(mistake) => Declarations::refusing(vec![*mistake]),
    };
    // The tree's own spans do not know their file.
    for amendment in declarations.mistakes.iter_mut().flat_map(|mistake| &mut mistake.repair) {
        if let Amendment::Respell(edit) = amendment {
            edit.span.file = file;
        }
    }
    declarations
}
