//! What is known of a value: who can steer it, and what it looks like.

use std::ops::Range;

use serde::Deserialize;

/// Stands in a value's text for a part that is not known.
pub(crate) const HOLE: &str = "§";
const MAX_TEXT: usize = 2048;

/// Who can steer a value. Each is also all those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Origin {
    /// Anything but a constant.
    Variable,
    /// The function's caller.
    Parameter,
    /// Whoever runs the program.
    Input,
    /// Anyone on the network.
    Request,
}

/// A kind of place in which a value can do harm, and for which it can be made safe.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Context {
    Sql,
    Shell,
    Path,
    Html,
    Url,
    Header,
    Log,
    Regex,
    Ldap,
    Xml,
    Code,
    /// A length, a count or an index: the only place where a number is dangerous.
    Size,
    #[default]
    Other,
}

/// A set of contexts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contexts(u16);

impl Contexts {
    pub const SIZE: Contexts = Contexts(1 << Context::Size as u16);
    pub const TEXTUAL: Contexts = Contexts(!Contexts::SIZE.0);
    pub const ALL: Contexts = Contexts(u16::MAX);

    pub fn of(contexts: &[Context]) -> Contexts {
        Contexts(contexts.iter().fold(0, |set, context| set | 1 << *context as u16))
    }
}

/// For each origin, the contexts in which the value is still dangerous.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Taint([u16; 4]);

impl Taint {
    pub fn of(origin: Origin) -> Taint {
        Taint([u16::MAX; 4]).at_most(origin)
    }

    pub fn at_most(mut self, origin: Origin) -> Taint {
        self.0[origin as usize + 1..].fill(0);
        self
    }

    pub fn or(self, other: Taint) -> Taint {
        Taint(std::array::from_fn(|origin| self.0[origin] | other.0[origin]))
    }

    pub fn without(self, contexts: Contexts) -> Taint {
        Taint(self.0.map(|dangerous| dangerous & !contexts.0))
    }

    pub fn reaches(self, origin: Origin, context: Context) -> bool {
        self.0[origin as usize] >> context as u16 & 1 == 1
    }

    /// Whether `origin` can steer it in any context.
    pub fn has(self, origin: Origin) -> bool {
        self.0[origin as usize] != 0
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Shape {
    #[default]
    Unknown,
    /// A number, a truth value or the like, written out.
    Scalar,
    /// A string of which at least a part is written out.
    Text,
    List,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Value {
    pub taint: Taint,
    pub shape: Shape,
    /// What is written out of it, with holes; nothing if its shape is unknown.
    pub text: String,
    /// The names and calls that lead to it, as written and with variables replaced by what they hold.
    pub paths: [String; 2],
    /// For a variable, the code that declared it or last gave it a value.
    pub definition: Range<usize>,
}

impl Value {
    pub fn tainted(taint: Taint) -> Value {
        Value { taint, ..Value::default() }
    }

    pub fn of(origin: Origin) -> Value {
        Value::tainted(Taint::of(origin))
    }

    pub fn written(shape: Shape, text: &str) -> Value {
        Value { shape, text: text[..text.floor_char_boundary(MAX_TEXT)].into(), ..Value::default() }
    }

    /// How it shows inside a string. What can do no harm shows as `0`.
    pub fn shown(&self) -> &str {
        match self.shape {
            Shape::Unknown if self.taint.without(Contexts::SIZE).has(Origin::Variable) => HOLE,
            Shape::Unknown => "0",
            _ => &self.text,
        }
    }

    /// Whether all of it is written out.
    pub fn is_literal(&self) -> bool {
        self.shape != Shape::Unknown && !self.taint.has(Origin::Variable)
    }

    pub fn push_text(&mut self, text: &str) {
        self.text.push_str(&text[..text.floor_char_boundary(MAX_TEXT.saturating_sub(self.text.len()))]);
    }

    /// This value with `next` written after it.
    pub fn followed_by(mut self, next: &Value) -> Value {
        let is_text = |value: &Value| matches!(value.shape, Shape::Text | Shape::List);
        // Behind a base that no outsider steers, a value cannot choose the host.
        let is_base = !self.taint.has(Origin::Input)
            && (self.shape == Shape::Unknown || self.text.starts_with(['§', '0']))
            && (is_text(&self) || !self.paths[0].is_empty());
        let taint = self.taint.or(if is_base {
            next.taint.without(Contexts::of(&[Context::Url]))
        } else {
            next.taint
        });
        if !is_text(&self) && !is_text(next) {
            return Value::tainted(taint);
        }
        if self.shape == Shape::Unknown {
            self.text = self.shown().into();
        }
        if self.shape != Shape::List {
            self.shape = Shape::Text;
        }
        self.push_text(next.shown());
        Value { taint, shape: self.shape, text: self.text, ..Value::default() }
    }

    /// A value that is this one or `other`. It looks like the more dangerous.
    pub fn or(self, other: Value) -> Value {
        let taint = self.taint.or(other.taint);
        let rank = |value: &Value| (value.taint == taint, value.shape == Shape::Text, value.text.len());
        Value { taint, ..if rank(&self) > rank(&other) { self } else { other } }
    }

    /// This format string with its placeholders filled from `arguments`. `named` knows the variables.
    pub fn formatted(&self, arguments: &[&Value], named: impl Fn(&str) -> Option<Value>) -> Value {
        let mut result = Value { taint: self.taint, ..Value::written(Shape::Text, "") };
        let mut rest = self.shown();
        let mut filled = 0;
        while let Some(at) = rest.find(['%', '{']) {
            result.push_text(&rest[..at]);
            rest = &rest[at..];
            let Some((length, name, is_number)) = placeholder(rest) else {
                let length = if rest.starts_with("%%") || rest.starts_with("{{") { 2 } else { 1 };
                result.push_text(&rest[..1]);
                rest = &rest[length..];
                continue;
            };
            let variable = named(name).filter(|_| arguments.is_empty());
            let index = name.parse().unwrap_or(filled);
            if let Some(value) = variable.as_ref().or(arguments.get(index).or(arguments.last()).copied()) {
                result.push_text(if is_number { "0" } else { value.shown() });
                result.taint = result.taint.or(if is_number { Taint::default() } else { value.taint });
            }
            (filled, rest) = (filled + 1, &rest[length..]);
        }
        result.push_text(rest);
        let unplaced = arguments.iter().skip(filled).filter(|_| filled == 0 || !self.is_literal());
        unplaced.fold(result, |result, value| result.followed_by(value))
    }
}

/// The length of the placeholder that `text` starts with, the name in it, and whether it takes only numbers.
fn placeholder(text: &str) -> Option<(usize, &str, bool)> {
    if let Some(rest) = text.strip_prefix('{') {
        let inside = &rest[..rest.find(['}', ' ', '{', '"']).filter(|at| rest[*at..].starts_with('}'))?];
        let (name, format) = inside.split_once(':').unwrap_or((inside, ""));
        return Some((inside.len() + 2, name, format.ends_with(['d', 'f', 'x'])));
    }
    let (name, rest) =
        text[1..].strip_prefix('(').and_then(|rest| rest.split_once(')')).unwrap_or(("", &text[1..]));
    let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit() || "-+.#*$lhz".contains(c));
    let conversion = rest.chars().next().filter(|c| "svrq@diufgxXcopet".contains(*c))?;
    Some((text.len() - rest.len() + 1, name, !"svrq@".contains(conversion)))
}
