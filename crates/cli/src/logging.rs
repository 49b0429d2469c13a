//! What the commands that keep running write to standard error.

use gatewright_gateway::REQUEST_LOG;
use tracing::{Event, Level, Subscriber, level_filters::LevelFilter};
use tracing_subscriber::{
    filter::Targets,
    fmt::{self, FmtContext, FormatEvent, FormatFields, format::Writer},
    prelude::*,
    registry::LookupSpan,
};

use crate::terminal::Format;

/// JSON is for a collector, and adds a line for each request.
pub fn start(format: Format) {
    let (targets, lines) =
        (Targets::new().with_target("gatewright", Level::INFO), fmt::layer().with_writer(std::io::stderr));
    let registry = tracing_subscriber::registry();
    match format {
        Format::Json => {
            registry.with(targets).with(lines.json().flatten_event(true).with_target(false)).init()
        }
        Format::Text => registry
            .with(targets.with_target(REQUEST_LOG, LevelFilter::OFF))
            .with(lines.event_format(Plain))
            .init(),
    }
}

struct Plain;

impl<S: Subscriber + for<'a> LookupSpan<'a>, N: for<'a> FormatFields<'a> + 'static> FormatEvent<S, N>
    for Plain
{
    fn format_event(
        &self,
        context: &FmtContext<'_, S, N>,
        mut writer: Writer<'_>,
        event: &Event<'_>,
    ) -> std::fmt::Result {
        if *event.metadata().level() <= Level::WARN {
            write!(writer, "warning: ")?;
        }
        context.format_fields(writer.by_ref(), event)?;
        writeln!(writer)
    }
}
