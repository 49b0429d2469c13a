//! Where the work on a request runs.

use tokio::{runtime::Handle, sync::Semaphore, task::block_in_place};

/// Work on more bytes than this leaves the async threads, so that one large request does not stall the rest.
const LARGE: usize = 32 << 10;
const HUGE: usize = 1 << 20;
/// Scanning takes many times its input in memory, so only this much input is worked on at once, in each lane.
const LANE_BYTES: usize = 48 << 20;

/// Large work has a lane apart from huge work, which may take seconds.
static LANES: [Semaphore; 2] = [const { Semaphore::const_new(LANE_BYTES) }; 2];

/// Runs `work` on `bytes` bytes of input.
pub(crate) fn compute<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    if bytes <= LARGE {
        return work();
    }
    block_in_place(|| {
        let lane = &LANES[usize::from(bytes > HUGE)];
        let _room = Handle::current().block_on(lane.acquire_many(bytes.min(LANE_BYTES) as u32));
        work()
    })
}
