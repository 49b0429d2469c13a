//! The metrics for Prometheus.

use gatewright_core::{Status, gate::Record};
use prometheus_client::{
    encoding::text::{encode, encode_registry},
    metrics::{
        counter::{ConstCounter, Counter},
        family::Family,
        gauge::{ConstGauge, Gauge},
        histogram::{Histogram, exponential_buckets},
    },
    registry::Registry,
};

use crate::Gateway;

type Fixed<const N: usize> = [(&'static str, &'static str); N];
type Named<const N: usize> = [(&'static str, String); N];

pub(crate) struct Metrics {
    registry: Registry,
    requests: Family<Fixed<3>, Counter>,
    failures: Family<Fixed<1>, Counter>,
    reloads: Family<Fixed<1>, Counter>,
    findings: Family<Named<3>, Counter>,
    scanner_errors: Family<Named<1>, Counter>,
    scanner_seconds: Family<Named<1>, Histogram>,
    request_seconds: Histogram,
    pub held_bytes: Gauge,
}

impl Metrics {
    pub fn new() -> Metrics {
        let mut metrics = Metrics {
            registry: Registry::with_prefix("gatewright"),
            requests: Family::default(),
            failures: Family::default(),
            reloads: Family::default(),
            findings: Family::default(),
            scanner_errors: Family::default(),
            scanner_seconds: Family::new_with_constructor(|| {
                Histogram::new(exponential_buckets(4e-6, 4.0, 13))
            }),
            request_seconds: Histogram::new(exponential_buckets(1e-3, 2.0, 20)),
            held_bytes: Gauge::default(),
        };
        let registry = &mut metrics.registry;
        registry.register("requests", "Guarded requests", metrics.requests.clone());
        registry.register("errors", "Answers that are an error of the gateway's", metrics.failures.clone());
        registry.register(
            "reloads",
            "Times that policies and settings were read again",
            metrics.reloads.clone(),
        );
        registry.register("findings", "Findings", metrics.findings.clone());
        registry.register("scanner_errors", "Scans that failed", metrics.scanner_errors.clone());
        registry.register(
            "scanner_seconds",
            "A scanner's time at one checkpoint",
            metrics.scanner_seconds.clone(),
        );
        registry.register(
            "request_seconds",
            "A request's time, the model's included",
            metrics.request_seconds.clone(),
        );
        registry.register(
            "held_bytes",
            "Text of streams that is not yet cleared",
            metrics.held_bytes.clone(),
        );
        metrics
    }

    pub fn count(&self, record: &Record) {
        self.requests
            .get_or_create(&[
                ("action", record.final_action.name()),
                ("mode", record.mode.name()),
                ("outcome", record.outcome.name()),
            ])
            .inc();
        self.request_seconds.observe(f64::from(record.latency_ms) / 1e3);
        for finding in record.findings() {
            self.findings
                .get_or_create(&[
                    label("scanner", &finding.scanner),
                    label("rule", &finding.rule),
                    label("action", finding.action.name()),
                ])
                .inc();
        }
        for result in record.scanners() {
            let scanner = [label("scanner", &result.name)];
            if result.status == Status::Error {
                self.scanner_errors.get_or_create(&scanner).inc();
            }
            // A result from the cache took no time.
            if result.latency_ms > 0.0 {
                self.scanner_seconds.get_or_create(&scanner).observe(f64::from(result.latency_ms) / 1e3);
            }
        }
    }

    pub fn count_failure(&self, code: &'static str) {
        self.failures.get_or_create(&[("code", code)]).inc();
    }

    pub fn count_reload(&self, is_ok: bool) {
        self.reloads.get_or_create(&[("result", if is_ok { "ok" } else { "invalid" })]).inc();
    }

    /// These metrics, and those that are read off `gateway` as it is now.
    pub fn render(&self, gateway: &Gateway) -> String {
        let setup = gateway.setup.load();
        let lookups = |kind: usize| {
            ConstCounter::new(
                setup
                    .policies
                    .values()
                    .map(|rules| rules.guard.firewall.cache_hits_and_misses()[kind])
                    .sum::<u64>(),
            )
        };
        let open = gateway.options.max_requests - gateway.capacity.free_places();
        let mut now = Registry::with_prefix("gatewright");
        now.register("cache_hits", "Messages whose verdict was known", lookups(0));
        now.register("cache_misses", "Messages that were scanned", lookups(1));
        now.register("open_requests", "Requests under way", ConstGauge::new(open as i64));
        now.register(
            "audit_writable",
            "1 while records can be stored",
            ConstGauge::new(i64::from(gateway.log.writer.check().is_ok())),
        );
        let mut text = String::new();
        encode_registry(&mut text, &self.registry)
            .and_then(|()| encode(&mut text, &now))
            .expect("a string takes any text");
        text
    }
}

/// The library writes a value as it is, and these names come from policies.
fn label(key: &'static str, value: &str) -> (&'static str, String) {
    (key, value.replace(['"', '\\', '\n'], "_"))
}
