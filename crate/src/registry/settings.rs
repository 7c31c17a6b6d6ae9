//! Compatibility levels, modes and contexts, and which setting is in force for a subject.

use super::Refusal;
use super::store::{Settings, Store};
pub use crate::check::Level;
use crate::error::Error;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub const DEFAULT_CONTEXT: &str = ".";
pub const GLOBAL_CONTEXT: &str = ".__GLOBAL";

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "UPPERCASE")]
pub enum Mode {
    #[default]
    ReadWrite,
    /// Recent releases treat the override as plain READONLY.
    #[serde(alias = "READONLY_OVERRIDE")]
    ReadOnly,
}

/// Whose rules of inheritance to follow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Flavour {
    /// A named context does not inherit the registry's settings.
    #[default]
    Confluent,
    /// Every subject falls back on the registry's settings, and contexts have none.
    Google,
}

#[derive(Clone, Serialize, Tsify)]
pub struct InForce {
    pub level: Level,
    /// Where each comes from, in words.
    #[serde(rename = "levelFrom")]
    pub level_from: String,
    pub mode: Mode,
    #[serde(rename = "modeFrom")]
    pub mode_from: String,
}

/// Splits `:.staging:orders` into its context and its own name. A context itself is `:.staging:`.
pub fn split(subject: &str) -> (&str, &str) {
    match subject.strip_prefix(':').filter(|rest| rest.starts_with('.')) {
        Some(rest) => rest.split_once(':').unwrap_or((rest, "")),
        None => (DEFAULT_CONTEXT, subject),
    }
}

/// The full name of `subject` as seen from the subject `from`, whose context an unqualified name shares.
pub fn qualified(subject: &str, from: &str) -> String {
    let (context, name) = split(subject);
    match if subject.starts_with(":.") { context } else { split(from).0 } {
        DEFAULT_CONTEXT => name.to_owned(),
        context => format!(":{context}:{name}"),
    }
}

pub fn checked_name(subject: &str) -> Result<String, Error> {
    let (context, name) = split(subject.trim());
    if ["", "__GLOBAL", "__EMPTY"].contains(&name)
        || context == GLOBAL_CONTEXT
        || subject.contains(char::is_control)
    {
        return Err(Refusal::InvalidSubject(subject).into());
    }
    Ok(qualified(subject.trim(), ""))
}

impl Store {
    /// `scope` is a subject, a context, or empty for the registry.
    pub fn in_force(&self, scope: &str) -> InForce {
        let (context, _) = split(scope);
        let of_context = |name: &str| {
            (self.contexts.get(name).copied().unwrap_or_default(), format!("the context {name}"))
        };
        let own = (
            self.subjects.get(scope).map(|subject| subject.settings).unwrap_or_default(),
            "the subject".to_owned(),
        );
        let registry = (self.settings, "the registry".to_owned());
        let chain = match (self.flavour, context) {
            (Flavour::Google, _) => vec![own, registry],
            (Flavour::Confluent, DEFAULT_CONTEXT) => vec![own, registry, of_context(GLOBAL_CONTEXT)],
            (Flavour::Confluent, _) => vec![own, of_context(context), of_context(GLOBAL_CONTEXT)],
        };
        fn first<T: Default>(chain: &[(Settings, String)], pick: fn(&Settings) -> Option<T>) -> (T, String) {
            let found = chain.iter().find_map(|(settings, from)| Some((pick(settings)?, from.clone())));
            found.unwrap_or_else(|| (T::default(), "the default".to_owned()))
        }
        let ((level, level_from), (mode, mode_from)) =
            (first(&chain, |settings| settings.level), first(&chain, |settings| settings.mode));
        InForce { level, level_from, mode, mode_from }
    }

    pub fn check_writable(&self, scope: &str, what: &str) -> Result<(), Error> {
        let InForce { mode, mode_from, .. } = self.in_force(scope);
        match mode {
            Mode::ReadWrite => Ok(()),
            Mode::ReadOnly => Err(Refusal::ReadOnly { scope, set_by: &mode_from, what }.into()),
        }
    }

    pub fn settings_mut(&mut self, scope: &str) -> Result<&mut Settings, Error> {
        match (split(scope), self.flavour) {
            ((DEFAULT_CONTEXT, ""), _) => Ok(&mut self.settings),
            ((_, ""), Flavour::Google) => Err(Refusal::GoogleContext.into()),
            ((context, ""), _) => Ok(self.contexts.entry(context.to_owned()).or_default()),
            _ => Ok(&mut self.subjects.entry(checked_name(scope)?).or_default().settings),
        }
    }
}
