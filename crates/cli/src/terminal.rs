//! Writing for a person at a terminal.

use std::io::{BufWriter, Write};

use comfy_table::{CellAlignment, Table, presets};
pub use gatewright::text::printable;

/// How a command prints its result.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// For a person
    Text,
    /// For a program
    Json,
}

/// Standard output, with colours only where they are wanted.
pub fn stdout() -> impl Write {
    BufWriter::new(anstream::stdout().lock())
}

pub fn report_error(error: &anyhow::Error) {
    eprintln!("error: {}", printable(&format!("{error:#}")));
}

/// The start of `text` on one line of at most `width` characters.
pub fn excerpt(text: &str, width: usize) -> String {
    let start: String = text.trim().chars().take(width + 1).collect();
    let line = printable(&start).replace(['\n', '\t'], " ");
    match line.char_indices().nth(width) {
        Some(_) => line.chars().take(width - 1).chain(['…']).collect(),
        None => line,
    }
}

/// Columns from `first_number` on are aligned to the right.
pub fn table(header: &[&str], first_number: usize, rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if index >= first_number {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}
