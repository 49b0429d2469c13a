//! Statements that destroy data.
//!
//! They are read as tokens, which sets strings and comments apart and works where one dialect's grammar would fail.

use sqlparser::{
    dialect::{Dialect, MySqlDialect, PostgreSqlDialect},
    tokenizer::{Token, Tokenizer},
};

use super::danger::Danger;

/// What a statement inside another, or in a block, comes after.
const OPENERS: [&str; 10] =
    ["(", ")", "BEGIN", "TRANSACTION", "THEN", "ELSE", "ANALYZE", "EXISTS", "GO", "LOOP"];

/// Dialects end strings and comments at different places, so a statement counts if either shows it.
pub(super) fn dangers(sql: &str) -> Vec<Danger> {
    let dialects: [&dyn Dialect; 2] = [&PostgreSqlDialect {}, &MySqlDialect {}];
    let words = dialects.map(|dialect| words(dialect, sql));
    let statements = words.iter().flat_map(|words| words.split(|word| word == ";"));
    statements
        .flat_map(|words| {
            (0..words.len())
                .filter(|at| *at == 0 || OPENERS.contains(&&*words[at - 1]))
                .filter_map(|at| danger(&words[at..]))
        })
        .collect()
}

/// The tokens as far as they can be read, keywords in capitals.
fn words(dialect: &dyn Dialect, sql: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    let _ = Tokenizer::new(dialect, sql).tokenize_with_location_into_buf(&mut tokens);
    let words = tokens.into_iter().flat_map(|token| match token.token {
        Token::Whitespace(_) => Vec::new(),
        Token::Word(word) if word.quote_style.is_none() => vec![word.value.to_ascii_uppercase()],
        // The body of a `DO` block.
        Token::DollarQuotedString(body) if !body.value.contains('$') => words(dialect, &body.value),
        token => vec![token.to_string()],
    });
    words.collect()
}

fn danger(statement: &[String]) -> Option<Danger> {
    let head: Vec<&str> = statement.iter().take(6).map(String::as_str).collect();
    match head[..] {
        ["DROP", "TABLE" | "DATABASE" | "SCHEMA" | "KEYSPACE", _, ..] => Some(Danger::DropTable),
        ["TRUNCATE", "TABLE", _, ..]
        | ["TRUNCATE", _]
        | ["TRUNCATE", _, "," | "." | "CASCADE" | "RESTART", ..] => Some(Danger::EmptyTable),
        ["DELETE", "FROM", _, ..] | ["DELETE", _] => takes_every_row(statement).then_some(Danger::EmptyTable),
        ["UPDATE", table, ..] if table != "SET" && head.contains(&"SET") => {
            takes_every_row(statement).then_some(Danger::EmptyTable)
        }
        _ => None,
    }
}

fn takes_every_row(statement: &[String]) -> bool {
    let mut depth = 0;
    let outer = statement.iter().take(4096).map_while(|word| {
        depth += i32::from(word == "(") - i32::from(word == ")");
        (depth >= 0 && (depth > 0 || word != "RETURNING")).then_some((depth, word.as_str()))
    });
    let outer: Vec<(i32, &str)> = outer.collect();
    if statement.len() > 4096
        && !outer.contains(&(0, "WHERE"))
        && statement.iter().any(|word| word == "WHERE")
    {
        return false;
    }
    if ["LIMIT", "JOIN", "TOP"].iter().any(|word| outer.contains(&(0, word))) {
        return false;
    }
    let Some(at) = outer.iter().position(|word| *word == (0, "WHERE")) else { return true };
    let is_always_true = |term: &[(i32, &str)]| match term
        .iter()
        .map(|(_, word)| *word)
        .filter(|word| !["(", ")"].contains(word))
        .collect::<Vec<_>>()[..]
    {
        ["TRUE" | "1"] => true,
        [a, "=" | ">=" | "<=" | "LIKE", b] => a == b && a != "?",
        _ => false,
    };
    outer[at + 1..]
        .split(|word| *word == (0, "OR"))
        .any(|terms| terms.split(|word| *word == (0, "AND")).all(is_always_true))
}
