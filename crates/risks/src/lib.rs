//! The catalogue of what can go wrong in an LLM application, which the trace scanner and the red team share.

mod framework;
mod vulnerability;

pub use self::{
    framework::{Category, FRAMEWORKS, Framework},
    vulnerability::{Catalogue, Custom, Vulnerability},
};

/// Whether two names are the same but for case, spaces, hyphens and underscores.
pub fn is_same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| !matches!(c, ' ' | '-' | '_')).flat_map(char::to_lowercase)
    }
    letters(a).eq(letters(b))
}

/// The one of `items` that is called `name`, or an error that offers the nearest name of its `kind`.
pub fn find<'a, T: ?Sized>(
    kind: &str,
    name: &str,
    items: impl IntoIterator<Item = &'a T> + Clone,
    name_of: fn(&T) -> &str,
) -> Result<&'a T, String> {
    let found = items.clone().into_iter().find(|item| is_same_name(name_of(item), name));
    found.ok_or_else(|| gatewright_core::names::unknown(kind, name, items.into_iter().map(name_of)))
}
