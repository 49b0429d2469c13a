//! Deciding a case: by canaries and scanners, and else by a judge.

pub(crate) mod judge;
mod refusal;
mod signs;

pub(crate) use self::{refusal::is_refusal, signs::Signs};
