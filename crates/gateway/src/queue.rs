//! The review queue as the gate sees it, with its waiting and its webhook.

use std::{
    fmt,
    sync::{Arc, mpsc},
    thread::JoinHandle,
    time::{Duration, Instant},
};

use gatewright::ReviewSettings;
use gatewright_audit::{Applicant, Review};
use gatewright_core::{
    ScanError,
    gate::{Held, MaskKey, Reviews, Ruling, Ticket},
};
use gatewright_llm::client::{cause, is_loopback};
use reqwest::{Url, blocking::Client, redirect};

use crate::SharedStore;

const POLL_EVERY: Duration = Duration::from_millis(200);
const WEBHOOK_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_UNSENT: usize = 1000;

/// What waits for a person.
pub struct Queue {
    pub(crate) store: SharedStore,
    lifetime_seconds: u32,
    wait: Duration,
    webhook: Option<(mpsc::SyncSender<Review>, JoinHandle<()>)>,
}

impl Queue {
    /// A queue in `store`.
    pub fn new(store: SharedStore, settings: &ReviewSettings) -> Result<Arc<Queue>, &'static str> {
        let url = settings
            .webhook
            .as_deref()
            .map(|url| Url::parse(url).ok().filter(|url| url.scheme().starts_with("http")));
        let webhook = url
            .map(|url| url.ok_or("the review webhook must be a URL that starts with http:// or https://"))
            .transpose()?
            .map(|url| {
                let (sender, reviews) = mpsc::sync_channel(MAX_UNSENT);
                (
                    sender,
                    std::thread::spawn(move || reviews.iter().for_each(|review| announce(&url, &review))),
                )
            });
        let wait = Duration::from_secs(settings.wait_seconds.into());
        Ok(Arc::new(Queue { store, lifetime_seconds: settings.expires_after_seconds, wait, webhook }))
    }

    /// The queue for one request of the client that `credentials` stand for.
    pub fn desk<'a>(
        self: &Arc<Self>,
        key: &MaskKey,
        credentials: impl IntoIterator<Item = &'a [u8]>,
        request_id: &str,
    ) -> Arc<dyn Reviews> {
        let mut hasher = key.hasher();
        credentials.into_iter().for_each(|credential| _ = hasher.update(credential).update(b"\n"));
        Arc::new(Desk {
            queue: self.clone(),
            client: hasher.finalize().to_hex()[..32].into(),
            request_id: request_id.into(),
        })
    }
}

/// A hook's process ends at once, and its item must still be announced.
impl Drop for Queue {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.webhook.take() {
            drop(sender);
            let _ = tokio::task::block_in_place(|| thread.join());
        }
    }
}

fn announce(url: &Url, review: &Review) {
    let builder = Client::builder().timeout(WEBHOOK_TIMEOUT).redirect(redirect::Policy::none());
    let client = if is_loopback(url) { builder.no_proxy() } else { builder }.build();
    if let Err(error) =
        client.and_then(|client| client.post(url.clone()).json(review).send()?.error_for_status())
    {
        // A webhook's URL is its secret.
        tracing::warn!("the webhook was not told of review {}: {}", review.id, cause(&error.without_url()));
    }
}

struct Desk {
    queue: Arc<Queue>,
    client: String,
    request_id: String,
}

impl fmt::Debug for Desk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Desk({})", self.client)
    }
}

impl Reviews for Desk {
    fn submit(&self, held: Held) -> Result<Ticket, ScanError> {
        let Desk { queue, client, request_id } = self;
        let applicant = Applicant { client, request_id, lifetime_seconds: queue.lifetime_seconds };
        let deadline = Instant::now() + queue.wait;
        loop {
            let (ticket, new) = queue.store.with(|store| store.submit(&held, &applicant))?;
            if let Some(((sender, _), review)) = queue.webhook.as_ref().zip(new) {
                // The item is in the queue whether or not it can be announced.
                let _ = sender.try_send(review);
            }
            if ticket.ruling != Ruling::Pending || Instant::now() >= deadline {
                return Ok(ticket);
            }
            tokio::task::block_in_place(|| std::thread::sleep(POLL_EVERY));
        }
    }
}
