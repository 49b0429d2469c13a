//! Running a built-in detector over the views of a text.

use std::{ops::Range, path::Path};

use gatewright_core::{Input, Report, text::View};
use gatewright_models::{Detector, ModelError, Reader};

/// The name of a detector's findings, beside those of rules.
pub(crate) const MODEL_RULE: &str = "model";

/// The detector in the file at `path`, or the built-in one.
pub(crate) fn detector(
    path: Option<&Path>,
    built_in: fn() -> &'static Detector,
) -> Result<&'static Detector, ModelError> {
    path.map_or_else(|| Ok(built_in()), Detector::read)
}

/// Every segment's place in the original and its score, without the `allowed` phrases, which are in order.
/// With `guesses`, segments that read differently with their disguise undone are scored again.
pub(crate) fn score(
    detector: &Detector,
    input: &Input,
    reader: Reader,
    guesses: bool,
    allowed: &[Range<usize>],
    report: &mut Report,
) -> Vec<(Range<usize>, f32)> {
    let mut scored = Vec::new();
    let mut read = |view: &View, is_guess: bool| {
        let is_allowed = |word: &Range<usize>| {
            !allowed.is_empty() && {
                let at = view.to_original(word.clone()).start;
                allowed
                    .get(allowed.partition_point(|phrase| phrase.end <= at))
                    .is_some_and(|phrase| phrase.contains(&at))
            }
        };
        let mut segments = detector.segments(view.as_str(), view.position_of(input.from), is_allowed);
        let length = segments.list.len();
        if input.growing {
            report.hold_from(view.to_original(segments.open_from..segments.open_from).start);
            segments.list.retain(|segment| segment.span.start < segments.open_from);
        }
        segments.list.retain(|segment| !is_guess || view.is_new(segment.span.clone()));
        for (segment, score) in segments.list.iter().zip(detector.score(&segments, reader, length)) {
            scored.push((view.to_original(segment.span.clone()), score));
        }
    };
    read(input.text.decoded(), false);
    if guesses {
        input.text.guesses().iter().for_each(|view| read(view, true));
    }
    if input.growing {
        scored.iter().for_each(|(span, _)| report.hold(span.clone()));
    }
    scored
}
