//! Calls whose passwords and numbers are made up for a test.

use gatewright_core::{Field, Input, Medium, gate::hosts};

const FILE_WORDS: [&str; 13] = [
    "test", "tests", "spec", "conftest", "fixture", "fixtures", "mock", "mocks", "testdata", "seed", "seeds",
    "docs", "examples",
];
const TEST_OPENINGS: [&str; 5] = ["def test_", "func Test", "#[test]", "@Test", "describe("];

/// Whether `input` is written into a file of tests or examples, or sent to a server on this machine and no other.
pub(crate) fn holds(input: &Input) -> bool {
    let text = &input.text.original()[input.lead..];
    let is_test_file = |name: &str| {
        name.split(['/', '\\', '.', '_', '-']).any(|word| FILE_WORDS.contains(&word))
            || text
                .lines()
                .any(|line| TEST_OPENINGS.iter().any(|opening| line.trim_start().starts_with(opening)))
    };
    matches!(input.medium, Medium::Call(_))
        && input.file_name.map_or_else(|| stays_local(input), is_test_file)
}

fn stays_local(input: &Input) -> bool {
    let field = Field { part: 0, path: None, text: input.text.original().into() };
    let hosts = hosts::in_argument(&field);
    !hosts.is_empty() && hosts.iter().all(|host| hosts::is_loopback(host))
}
