//! How a schema becomes a version: proposed with a reason, checked, and decided in the owner's name.

use super::log::{LogEvent, NewVersion};
use super::review::Judgement;
use super::schemas::Parsed;
use super::store::{Proposal, Status, Version};
use super::{Draft, Outcome, Refusal, Review, Stamp, Workspace};
use crate::error::Error;

impl Proposal {
    pub(super) fn draft(&self) -> Draft {
        Draft { schema: self.schema.0.clone(), references: self.references.clone(), ..Draft::default() }
    }
}

impl Outcome {
    /// Adds the review that led to it, which knows the version even if that is not new.
    fn after(self, review: Review) -> Self {
        let is_stored = !self.refused && (self.version.is_some() || review.judgement == Judgement::Existing);
        let [version, id] =
            [review.registry.version, review.registry.id].map(|number| number.filter(|_| is_stored));
        Self { version, id, review: Some(review), ..self }
    }

    fn existing(review: Review) -> Self {
        Self { message: review.summary.clone(), ..Self::default() }.after(review)
    }
}

impl Workspace {
    /// Stores the version, if the review lets it be stored.
    fn enact(
        &mut self,
        subject: &str,
        parsed: &Parsed,
        review: &Review,
        accept_loss: bool,
    ) -> Result<Option<NewVersion>, Error> {
        let accepts_loss = review.judgement == Judgement::NeedsAcceptance;
        match (review.judgement, review.registry.version.zip(review.registry.id)) {
            _ if accepts_loss && !accept_loss => Err(Refusal::LossNotAccepted(&review.summary).into()),
            (Judgement::Acceptable | Judgement::NeedsAcceptance, Some((version, id))) => {
                self.add_version(subject, Version::new(version, id, parsed)?);
                Ok(Some(NewVersion { version, id, accepts_loss, losses: review.losses() }))
            }
            _ => Ok(None),
        }
    }

    pub(super) fn register(
        &mut self,
        subject: &str,
        draft: &Draft,
        accept_loss: bool,
        stamp: &Stamp,
    ) -> Result<Outcome, Error> {
        let parsed = self.draft(subject, draft)?;
        parsed.text_to_store()?;
        let review = self.review_parsed(subject, &parsed)?;
        if review.judgement == Judgement::Existing {
            return Ok(Outcome::existing(review));
        }
        if let Some(owner) = self.store.subjects.get(subject).and_then(|subject| subject.owner.as_ref()) {
            return Err(Refusal::Owned { subject, owner }.into());
        }
        let outcome = match self.enact(subject, &parsed, &review, accept_loss)? {
            Some(made) => self.log(stamp, subject, LogEvent::Registered { made }, &[]),
            None => self.log(
                stamp,
                subject,
                LogEvent::Refused { proposal: None },
                std::slice::from_ref(&review.summary),
            ),
        };
        Ok(outcome.after(review))
    }

    pub(super) fn propose(&mut self, subject: &str, draft: &Draft, stamp: &Stamp) -> Result<Outcome, Error> {
        if stamp.why.is_empty() {
            return Err(Refusal::NoReason.into());
        }
        let parsed = self.draft(subject, draft)?;
        let (schema, review) = (parsed.text_to_store()?, self.review_parsed(subject, &parsed)?);
        let id = self.store.proposals.last().map_or(1, |last| last.id.saturating_add(1));
        let (status, event) = match review.judgement {
            Judgement::Existing => return Ok(Outcome::existing(review)),
            Judgement::Refused => (Status::Refused, LogEvent::Refused { proposal: Some(id) }),
            _ => (Status::Pending, LogEvent::Proposed { proposal: id }),
        };
        let mut remarks = vec![review.summary.clone()];
        remarks.extend((!self.store.subjects.contains_key(subject)).then(|| self.store.novelty(subject)));
        self.store.subjects.entry(subject.to_owned()).or_default();
        self.store.proposals.push(Proposal {
            id,
            subject: subject.to_owned(),
            status,
            author: stamp.who.clone(),
            reason: stamp.why.clone(),
            references: parsed.references.clone(),
            schema,
        });
        Ok(self.log(stamp, subject, event, &remarks).after(review))
    }

    fn proposal(&self, id: u32) -> Result<usize, Error> {
        self.store
            .proposals
            .binary_search_by_key(&id, |proposal| proposal.id)
            .map_err(|_| Refusal::NoProposal(id).into())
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
            _ if *status != Status::Pending => Err(Refusal::Decided { proposal: id, status: *status }.into()),
            Some(owner) if *owner != stamp.who => {
                Err(Refusal::NotTheOwner { subject, owner, proposal: id }.into())
            }
            _ => Ok(index),
        }
    }

    pub(super) fn approve(&mut self, id: u32, accept_loss: bool, stamp: &Stamp) -> Result<Outcome, Error> {
        let index = self.decidable(id, stamp)?;
        let (subject, draft) =
            (self.store.proposals[index].subject.clone(), self.store.proposals[index].draft());
        let parsed = self.draft(&subject, &draft)?;
        let review = self.review_parsed(&subject, &parsed)?;
        // A freeze says nothing about the schema, so it must not end the proposal.
        if review.judgement != Judgement::Existing {
            let writable = self.store.check_writable(&subject, "new versions");
            writable.map_err(|why| Error::from(Refusal::StaysPending { proposal: id, why: &why }))?;
        }
        let made = self.enact(&subject, &parsed, &review, accept_loss)?;
        let remark = made.is_none().then(|| review.summary.clone());
        let (status, event) = match review.judgement {
            Judgement::Refused => (Status::Refused, LogEvent::NoLongerPasses { proposal: id }),
            _ => (Status::Approved, LogEvent::Approved { proposal: id, made }),
        };
        self.store.proposals[index].status = status;
        Ok(self.log(stamp, &subject, event, remark.as_slice()).after(review))
    }

    pub(super) fn reject(&mut self, id: u32, stamp: &Stamp) -> Result<Outcome, Error> {
        let index = self.decidable(id, stamp)?;
        let subject = self.store.proposals[index].subject.clone();
        self.store.proposals[index].status = Status::Rejected;
        Ok(self.log(stamp, &subject, LogEvent::Rejected { proposal: id }, &[]))
    }
}
