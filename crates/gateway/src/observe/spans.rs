//! A span for each request, sent to an OTLP collector.

use std::{
    collections::HashMap,
    time::{Duration, SystemTime},
};

use axum::http::HeaderMap;
use gatewright_core::gate::Record;
use opentelemetry::{
    Context, KeyValue,
    propagation::TextMapPropagator,
    trace::{Span, SpanKind, Status, Tracer, TracerProvider},
};
use opentelemetry_otlp::{SpanExporter, WithExportConfig};
use opentelemetry_sdk::{
    Resource,
    propagation::TraceContextPropagator,
    trace::{SdkTracer, SdkTracerProvider},
};
use tokio::task::block_in_place;

use crate::Error;

pub(super) struct Spans {
    provider: SdkTracerProvider,
    tracer: SdkTracer,
}

impl Spans {
    pub fn new(collector: &str) -> Result<Spans, Error> {
        if !collector.starts_with("http://") && !collector.starts_with("https://") {
            return Err("--otlp must be a URL that starts with http:// or https://".into());
        }
        let endpoint =
            format!("{}/v1/traces", collector.trim_end_matches('/').trim_end_matches("/v1/traces"));
        let exporter =
            block_in_place(|| SpanExporter::builder().with_http().with_endpoint(endpoint).build())?;
        let name = std::env::var("OTEL_SERVICE_NAME").unwrap_or("gatewright".into());
        let provider = SdkTracerProvider::builder()
            .with_resource(Resource::builder().with_service_name(name).build())
            .with_batch_exporter(exporter)
            .build();
        Ok(Spans { tracer: provider.tracer("gatewright"), provider })
    }

    pub fn export(&self, record: &Record, parent: &Context) {
        let attributes = [
            KeyValue::new("http.route", record.route.clone()),
            KeyValue::new("gen_ai.request.model", record.model.clone()),
            KeyValue::new("gatewright.request_id", record.request_id.clone()),
            KeyValue::new("gatewright.client", record.client.clone()),
            KeyValue::new("gatewright.action", record.final_action.name()),
            KeyValue::new("gatewright.reason", record.reason.clone()),
            KeyValue::new("gatewright.mode", record.mode.name()),
            KeyValue::new("gatewright.outcome", record.outcome.name()),
        ];
        let ran = record.checkpoints().into_iter().filter(|(_, checkpoint)| checkpoint.ran);
        let actions = ran.map(|(name, checkpoint)| {
            KeyValue::new(format!("gatewright.{name}.action"), checkpoint.action.name())
        });
        let start = SystemTime::now() - Duration::from_secs_f32(record.latency_ms / 1e3);
        let builder = self
            .tracer
            .span_builder(format!("POST {}", record.route))
            .with_kind(SpanKind::Server)
            .with_start_time(start);
        let mut span = builder
            .with_attributes(attributes.into_iter().chain(actions))
            .start_with_context(&self.tracer, parent);
        for finding in record.findings() {
            let attributes = vec![
                KeyValue::new("gatewright.scanner", finding.scanner.clone()),
                KeyValue::new("gatewright.rule", finding.rule.clone()),
                KeyValue::new("gatewright.action", finding.action.name()),
                KeyValue::new("gatewright.score", f64::from(finding.score)),
            ];
            span.add_event("gatewright.finding", attributes);
        }
        record.error.iter().for_each(|error| span.set_status(Status::error(error.clone())));
        span.end();
    }

    pub fn flush(&self) {
        if let Err(error) = block_in_place(|| self.provider.shutdown()) {
            tracing::warn!("the last spans were not sent: {error}");
        }
    }
}

pub(super) fn parent(headers: &HeaderMap) -> Context {
    let given = |name: &str| Some((name.to_owned(), headers.get(name)?.to_str().ok()?.to_owned()));
    let carrier: HashMap<String, String> =
        ["traceparent", "tracestate"].into_iter().filter_map(given).collect();
    TraceContextPropagator::new().extract_with_context(&Context::new(), &carrier)
}
