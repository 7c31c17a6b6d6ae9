//! Everything that looks at a schema's text: reading each syntax into declarations, spelling a fix in it,
//! and wording its mistakes. A file is read on its own; `load` joins several into a schema.

#[cfg(feature = "full")]
mod idl;
mod json;
#[cfg(feature = "full")]
pub mod proto;
#[cfg(feature = "full")]
mod recognise;
mod spell;
mod transplant;
#[cfg(feature = "full")]
mod unwrap;
mod wording;

pub use json::{Completion, complete_record, complete_schema};
pub use spell::{outer_edit, spell};
pub use wording::repair_title;

use crate::limits::SCHEMA_SIZE;
use crate::schema::{Mistake, MistakeKind, Name, Node, NodeId, SchemaFile, Syntax, Use};
use crate::text::Span;

/// Set in a `NodeId` that is, until linking, an index into its file's mentions.
pub const MENTION: NodeId = 1 << 31;

/// A use of a type by its name.
pub struct Mention {
    pub written: String,
    pub name: Name,
    pub span: Span,
    /// The object around it, if it was written as `{"type": "Name"}`.
    pub wrapper: Option<Span>,
}

#[derive(Clone)]
pub struct Import {
    pub path: String,
    pub span: Span,
    /// The word that says which syntax the file has.
    pub keyword: (&'static str, Span),
}

impl Import {
    pub const KEYWORDS: [&str; 3] = ["idl", "protocol", "schema"];

    pub fn keyword_for(syntax: Syntax) -> &'static str {
        match syntax {
            Syntax::Idl => "idl",
            Syntax::Protocol => "protocol",
            Syntax::Json | Syntax::Proto => "schema",
        }
    }
}

/// What one file says. Its nodes are numbered from its own placeholder.
#[derive(Default)]
pub struct Declarations {
    pub nodes: Vec<Node>,
    pub mentions: Vec<Mention>,
    pub imports: Vec<Import>,
    pub top: Option<Use>,
    /// The types that are defined inside no other.
    pub outermost: Vec<NodeId>,
    pub mistakes: Vec<Mistake>,
}

impl Declarations {
    fn refusing(mistakes: Vec<Mistake>) -> Self {
        Self { mistakes, ..Self::default() }
    }

    /// False if a mistake stopped the reading, so that what the file defines is not known.
    pub fn is_read(&self) -> bool {
        !self.nodes.is_empty()
    }
}

/// Notes in `file` which syntax it has, and what its schema was taken out of. `index` is for the spans.
pub fn read(file: &mut SchemaFile, index: u32) -> Declarations {
    let mut declarations = match SCHEMA_SIZE.check(file.given.text.len()) {
        Ok(()) => read_any(file, index),
        Err(error) => {
            Declarations::refusing(vec![Mistake::new(Span::default(), MistakeKind::Unreadable(error))])
        }
    };
    declarations.mistakes.iter_mut().for_each(|mistake| mistake.span.file = index);
    let mut outermost =
        declarations.outermost.iter().filter_map(|&id| declarations.nodes.get(id as usize)?.named());
    file.title = outermost.next().map(|named| named.name.short().to_owned());
    declarations
}

#[cfg(feature = "full")]
use recognise::read_any;

/// The small build reads pasted JSON that is plainly a schema, and leaves files and all else to the full one.
#[cfg(not(feature = "full"))]
fn read_any(file: &mut SchemaFile, index: u32) -> Declarations {
    let (text, syntax) = (&file.given.text, &mut file.syntax);
    match crate::json::parse_document(text) {
        _ if !file.given.name.is_empty() => json::refusal(text, crate::builds::fall_short(), index),
        Ok(document) if json::is_declaration(&document) => json::declare(text, &document, index, syntax),
        Err(error) if text.trim().is_empty() || json::opens_json(text) && !text.contains("\\\"") => {
            json::refusal(text, error, index)
        }
        _ => json::refusal(text, crate::builds::fall_short(), index),
    }
}
