//! The look that the console and the HTML reports share.

use maud::{DOCTYPE, Markup, PreEscaped, html};

/// The style sheet.
pub const STYLE: &str = include_str!("style.css");

/// A report: one file that runs no script and loads nothing.
pub fn report(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) " · Gatewright" }
                style { (PreEscaped(STYLE)) }
            }
            body { main { (body) } }
        }
    };
    page.into_string()
}
