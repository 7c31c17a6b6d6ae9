//! How a schema becomes a version: proposed with a reason, checked, and decided in the owner's name.

use super::review::Judgement;
use super::schemas::Parsed;
use super::store::{Proposal, Status, Text, Version};
use super::{Draft, Outcome, Review, Stamp, Workspace, refusal};
use crate::error::Error;

impl Proposal {
    pub(super) fn draft(&self) -> Draft {
        Draft { schema: self.schema.0.clone(), references: self.references.clone(), ..Draft::default() }
    }
}

impl Workspace {
    /// Acts on a review: stores the version if it may be stored, and says what happened.
    fn enact(
        &mut self,
        subject: &str,
        parsed: &Parsed,
        review: Review,
        accept_loss: bool,
    ) -> Result<Outcome, Error> {
        let (version, id) = (review.registry.version, review.registry.id);
        let message = match (review.judgement, version.zip(id)) {
            (Judgement::NeedsAcceptance, _) if !accept_loss => return Err(refusal(review.summary)),
            (Judgement::Existing, _) => review.summary.clone(),
            (judgement @ (Judgement::Acceptable | Judgement::NeedsAcceptance), Some((version, id))) => {
                let schema = Text(parsed.schema.sources[0].json().to_owned());
                self.add_version(
                    subject,
                    Version { version, id, deleted: false, references: parsed.references.clone(), schema },
                );
                let loss = if judgement == Judgement::NeedsAcceptance {
                    " A consumer's loss of data was accepted."
                } else {
                    ""
                };
                format!("It is now version {version} of `{subject}`, with id {id}.{loss}")
            }
            _ => {
                return Ok(Outcome {
                    message: review.summary.clone(),
                    refused: true,
                    review: Some(review),
                    ..Outcome::default()
                });
            }
        };
        Ok(Outcome { message, version, id, review: Some(review), ..Outcome::default() })
    }

    pub(super) fn register(
        &mut self,
        subject: &str,
        draft: &Draft,
        accept_loss: bool,
        stamp: &Stamp,
    ) -> Result<Outcome, Error> {
        let parsed = self.draft(subject, draft)?;
        parsed.check_stored(draft)?;
        let review = self.review_parsed(subject, &parsed)?;
        let is_new = review.judgement != Judgement::Existing;
        if let Some(owner) =
            self.store.subjects.get(subject).and_then(|subject| subject.owner.as_ref()).filter(|_| is_new)
        {
            return Err(refusal(format!(
                "`{subject}` is owned by {owner}, so a change must be proposed and approved."
            )));
        }
        let outcome = self.enact(subject, &parsed, review, accept_loss)?;
        if is_new {
            self.log(stamp, if outcome.refused { "refused" } else { "registered" }, Some(subject), &outcome);
        }
        Ok(outcome)
    }

    pub(super) fn propose(&mut self, subject: &str, draft: &Draft, stamp: &Stamp) -> Result<Outcome, Error> {
        if stamp.why.is_empty() {
            return Err(refusal("A proposal needs a reason."));
        }
        let parsed = self.draft(subject, draft)?;
        parsed.check_stored(draft)?;
        let review = self.review_parsed(subject, &parsed)?;
        if review.judgement == Judgement::Existing {
            return self.enact(subject, &parsed, review, false);
        }
        let refused = review.judgement == Judgement::Refused;
        let id = self.store.proposals.last().map_or(1, |last| last.id.saturating_add(1));
        let novelty = if self.store.subjects.contains_key(subject) {
            String::new()
        } else {
            self.store.novelty(subject)
        };
        self.store.subjects.entry(subject.to_owned()).or_default();
        self.store.proposals.push(Proposal {
            id,
            subject: subject.to_owned(),
            status: if refused { Status::Refused } else { Status::Pending },
            author: stamp.who.clone(),
            reason: stamp.why.clone(),
            references: parsed.references.clone(),
            schema: Text(draft.schema.clone()),
        });
        let message = format!(
            "Proposal {id} for `{subject}`{} {}{novelty}",
            if refused { "." } else { " awaits approval." },
            review.summary
        );
        let outcome =
            Outcome { message, refused, proposal: Some(id), review: Some(review), ..Outcome::default() };
        self.log(stamp, if refused { "refused" } else { "proposed" }, Some(subject), &outcome);
        Ok(outcome)
    }

    fn proposal(&self, id: u32) -> Result<usize, Error> {
        self.store
            .proposals
            .binary_search_by_key(&id, |proposal| proposal.id)
            .map_err(|_| refusal(format!("There is no proposal {id}.")))
    }

    /// The checks on a proposal, as things stand now.
    pub fn review_proposal(&self, id: u32) -> Result<Review, Error> {
        let proposal = &self.store.proposals[self.proposal(id)?];
        self.review(&proposal.subject, &proposal.draft())
    }

    /// The position of a pending proposal that `stamp` may decide.
    fn decidable(&self, id: u32, stamp: &Stamp) -> Result<usize, Error> {
        let index = self.proposal(id)?;
        let Proposal { subject, status, .. } = &self.store.proposals[index];
        match self.store.subjects.get(subject).and_then(|subject| subject.owner.as_ref()) {
            _ if *status != Status::Pending => {
                Err(refusal(format!("Proposal {id} was {} already.", super::settings::spelt(status))))
            }
            Some(owner) if *owner != stamp.who => Err(refusal(format!(
                "`{subject}` is owned by {owner}, so proposal {id} can be decided only in that name."
            ))),
            _ => Ok(index),
        }
    }

    pub(super) fn approve(&mut self, id: u32, accept_loss: bool, stamp: &Stamp) -> Result<Outcome, Error> {
        let index = self.decidable(id, stamp)?;
        let (subject, draft) =
            (self.store.proposals[index].subject.clone(), self.store.proposals[index].draft());
        let parsed = self.draft(&subject, &draft)?;
        let review = self.review_parsed(&subject, &parsed)?;
        let mut outcome =
            Outcome { proposal: Some(id), ..self.enact(&subject, &parsed, review, accept_loss)? };
        let (status, verb, lead) = if outcome.refused {
            (Status::Refused, "refused", "no longer passes")
        } else {
            (Status::Approved, "approved", "was approved")
        };
        outcome.message = format!("Proposal {id} {lead}. {}", outcome.message);
        self.store.proposals[index].status = status;
        // The log names a version only in the entry that made it.
        let made = outcome.version.filter(|_| {
            outcome.review.as_ref().is_some_and(|review| review.judgement != Judgement::Existing)
        });
        self.log(
            stamp,
            verb,
            Some(&subject),
            &Outcome {
                message: outcome.message.clone(),
                version: made,
                proposal: Some(id),
                ..Outcome::default()
            },
        );
        Ok(outcome)
    }

    pub(super) fn reject(&mut self, id: u32, stamp: &Stamp) -> Result<Outcome, Error> {
        let index = self.decidable(id, stamp)?;
        let subject = self.store.proposals[index].subject.clone();
        self.store.proposals[index].status = Status::Rejected;
        let outcome = Outcome {
            message: format!("Proposal {id} for `{subject}` was rejected."),
            proposal: Some(id),
            ..Outcome::default()
        };
        self.log(stamp, "rejected", Some(&subject), &outcome);
        Ok(outcome)
    }
}
