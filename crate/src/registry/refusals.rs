//! Why the registry turns an action or a question down, and the words for each reason.

use super::store::Status;
use crate::check::spelt;
use crate::error::{Error, ErrorKind};
use crate::message::Framing;
use crate::text::{did_you_mean, list};

pub enum Refusal<'a> {
    Unsigned,
    InvalidSubject(&'a str),
    NoSubject {
        name: &'a str,
        meant: Option<&'a str>,
    },
    NoVersion {
        subject: &'a str,
        version: u32,
    },
    NoField {
        subject: &'a str,
        field: &'a str,
    },
    NoProposal(u32),
    NoConsumer {
        subject: &'a str,
        name: &'a str,
    },
    /// `what` is the kind of change, in the plural.
    ReadOnly {
        scope: &'a str,
        set_by: &'a str,
        what: &'a str,
    },
    GoogleContext,

    UnnamedConsumer,
    ConsumerWithBoth,
    DeletedAlready {
        subject: &'a str,
        version: u32,
    },
    NotSoftDeleted {
        subject: &'a str,
        version: u32,
    },
    /// `holds` is what is in the way, in the plural.
    NotEmpty {
        subject: &'a str,
        holds: &'a str,
    },
    StillUsed {
        subject: &'a str,
        version: u32,
        users: &'a [String],
    },

    Owned {
        subject: &'a str,
        owner: &'a str,
    },
    NoReason,
    Decided {
        proposal: u32,
        status: Status,
    },
    NotTheOwner {
        subject: &'a str,
        owner: &'a str,
        proposal: u32,
    },
    StaysPending {
        proposal: u32,
        why: &'a Error,
    },
    /// Carries the review's summary.
    LossNotAccepted(&'a str),

    MissingReference {
        name: &'a str,
        why: &'a Error,
    },
    DeadReference(&'a str),
    UnstoredReference,
    UnheldImport(&'a str),
    SeveralProviders {
        name: &'a str,
        subjects: &'a [&'a str],
    },

    UnreadableImport {
        file: &'a str,
        why: &'a serde_json::Error,
    },
    EmptyImport(&'a str),
    EmptyList(&'a str),
    ImportedError {
        file: &'a str,
        text: &'a str,
    },
    NothingImported(&'a [String]),
    ImportWithoutSettings,
    OtherVersion {
        subject: &'a str,
        version: u32,
    },
    IdTaken {
        id: u32,
        holder: &'a str,
    },
    NeedsSkippedFile {
        name: &'a str,
        file: &'a str,
    },
    Guarded(&'a str),

    UnknownHeader {
        framing: Framing,
        id: &'a str,
    },
    NoHeader,
    NewerFormat(u64),
    NotAWorkspace,
}

impl From<Refusal<'_>> for Error {
    fn from(refusal: Refusal) -> Self {
        use Refusal::*;
        let message = match refusal {
            Unsigned => "Give your name, which goes in the log.".into(),
            InvalidSubject(name) => format!("`{}` is not a valid subject (42208).", name.escape_debug()),
            NoSubject { name, meant } => format!("There is no subject `{name}`.{}", did_you_mean(meant)),
            NoVersion { subject, version } => format!("`{subject}` has no version {version}."),
            NoField { subject, field } => format!("No version of `{subject}` has a field `{field}`."),
            NoProposal(id) => format!("There is no proposal {id}."),
            NoConsumer { subject, name } => format!("`{subject}` has no consumer `{name}`."),
            ReadOnly { scope: "", set_by, what } => format!("The registry is READONLY (set by {set_by}), which refuses {what} (42205)."),
            ReadOnly { scope, set_by, what } => format!("`{scope}` is READONLY (set by {set_by}), which refuses {what} (42205)."),
            GoogleContext => "Google's managed registry has no settings for a context.".into(),

            UnnamedConsumer => "A consumer needs a name.".into(),
            ConsumerWithBoth => "A consumer has its own schema or a pinned version, not both.".into(),
            DeletedAlready { subject, version } => format!("Version {version} of `{subject}` is soft-deleted already (40406)."),
            NotSoftDeleted { subject, version } => format!("Version {version} of `{subject}` must be soft-deleted before it is deleted for good (40407)."),
            NotEmpty { subject, holds } => format!("`{subject}` cannot be removed while it has {holds}."),
            StillUsed { subject, version, users } => format!("Version {version} of `{subject}` is still used by {} (42206).", list(users.iter().map(String::as_str), "and")),

            Owned { subject, owner } => format!("`{subject}` is owned by {owner}, so a change must be proposed and approved."),
            NoReason => "A proposal needs a reason.".into(),
            Decided { proposal, status } => format!("Proposal {proposal} was {} already.", spelt(status)),
            NotTheOwner { subject, owner, proposal } => format!("`{subject}` is owned by {owner}, so proposal {proposal} can be decided only in that name."),
            StaysPending { proposal, why } => format!("{why} Proposal {proposal} stays pending, and can be approved later."),
            LossNotAccepted(summary) => summary.into(),

            MissingReference { name, why } => format!("The reference `{name}` is missing. {why}"),
            DeadReference(name) => format!("The reference `{name}` names no live version (42201)."),
            UnstoredReference => "A reference is not in the workspace, or has been edited since. Register it under a subject of its own first.".into(),
            UnheldImport(path) => format!("No subject is known to hold `{path}`, and a registry needs a reference for each import. Register that file under a subject named `{path}`, or give a reference."),
            SeveralProviders { name, subjects } => format!("`{name}` is defined by {}. Give a reference to say which is meant.", list(subjects.iter().copied(), "and")),

            UnreadableImport { file, why } => format!("{file} cannot be imported: {why}."),
            EmptyImport(file) => format!("{file} is empty."),
            EmptyList(file) => format!("{file} is an empty list, so it has no schema to import."),
            ImportedError { file, text } => format!("{file} is an error from the registry: {text}"),
            NothingImported(notes) => format!("Nothing was imported. {}", notes[..notes.len().min(5)].join(" ")),
            ImportWithoutSettings => "A registry's list of schemas has no compatibility level or mode. Choose both, or add its replies to `GET /config` and `GET /mode`.".into(),
            OtherVersion { subject, version } => format!("This workspace has another version {version} of `{subject}`. Import into a new workspace."),
            IdTaken { id, holder } => format!("The id {id} belongs to another schema, of `{holder}`. Import into a new workspace."),
            NeedsSkippedFile { name, file } => format!("It needs `{name}` from {file}, which could not be imported first."),
            Guarded(subject) => format!("`{subject}` has an owner or consumers, so a change to it must be proposed."),

            UnknownHeader { framing, id } => format!("The message's header ({}) names the schema {id}, which is not in this workspace.", framing.name()),
            NoHeader => "This message has no Confluent or single-object header, so nothing in it says which schema wrote it.".into(),
            NewerFormat(format) => format!("This workspace is in format {format}, from a newer release of Avro Playground. Update to open it."),
            NotAWorkspace => format!("This is not a workspace file: it has no \"format\": \"{}\" with a version.", super::store::FORMAT),
        };
        Self::new(ErrorKind::Registry, message)
    }
}
