//! Choosing which messages to check.

use std::sync::atomic::{AtomicU64, Ordering};

const MILLION: u64 = 1_000_000;

/// Of every `block` messages exactly `chosen` are checked. They are spread evenly, each at a place that a hash picks
/// within its stretch, so no rhythm in the traffic lets some kind of message always slip through.
pub struct Sampler {
    chosen: u64,
    block: u64,
    /// How many inputs, and how many outputs, have come.
    counts: [AtomicU64; 2],
}

impl Sampler {
    /// A sampler of the share `rate`.
    pub fn new(rate: f64) -> Result<Sampler, String> {
        if !(0.0..=1.0).contains(&rate) {
            return Err("sample_rate must be from 0 to 1".into());
        }
        let is_exact = |block: &u64| (rate * *block as f64 - (rate * *block as f64).round()).abs() < 1e-9;
        let block = (1..MILLION).find(is_exact).unwrap_or(MILLION);
        Ok(Sampler { chosen: (rate * block as f64).round() as u64, block, counts: Default::default() })
    }

    pub(super) fn takes_all(&self) -> bool {
        self.chosen == self.block
    }

    /// Counts the next input or output, and says whether to check it.
    pub fn takes(&self, is_output: bool) -> bool {
        let Sampler { chosen, block, .. } = *self;
        let count = self.counts[usize::from(is_output)].fetch_add(1, Ordering::Relaxed);
        let mut random = fastrand::Rng::with_seed(count / block * 2 + u64::from(is_output));
        let place = (count + random.u64(..block)) % block;
        let stretch = place * chosen / block;
        let start_of = |stretch: u64| (stretch * block).div_ceil(chosen);
        chosen > 0
            && place
                == fastrand::Rng::with_seed(random.u64(..) ^ stretch)
                    .u64(start_of(stretch)..start_of(stretch + 1))
    }
}
