//! Results for readers and for CI servers.

mod html;
mod junit;
mod tally;

pub use self::{
    html::html,
    junit::junit,
    tally::{Group, Tally},
};
