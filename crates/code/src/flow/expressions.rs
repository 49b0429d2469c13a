//! The values of names, literals and operators.

use super::Flow;
use crate::{
    language::Language,
    rules::Event,
    site::{Operand, Site},
    tree::{Field, Kind, Node},
    value::{Context, Contexts, Origin, Shape, Taint, Value},
};

/// Rules look only at the end of a path, and a chain of calls may be endless.
const MAX_PATH: usize = 160;
/// How many nodes of a tested expression are searched for variables.
const MAX_CHECKED: usize = 32;

/// `paths` with `name` at their ends.
pub(super) fn extended(paths: &[String; 2], name: &str) -> [String; 2] {
    paths.each_ref().map(|path| {
        let kept = &path[path.ceil_char_boundary(path.len().saturating_sub(MAX_PATH))..];
        [kept, ".", &name[..name.floor_char_boundary(MAX_PATH)]].concat()
    })
}

pub(super) fn unquoted(key: &str) -> &str {
    key.trim_matches(['"', '\'', '`', ':'])
}

/// The node of the last name in a dotted one.
pub(super) fn last_name(mut node: Node) -> Node {
    loop {
        node = match (node.kind(), node.first(), node.last()) {
            (Kind::Generic, Some(name), _) | (Kind::Member | Kind::Index, _, Some(name)) => name,
            _ => return node,
        };
    }
}

impl<'a> Flow<'_, 'a> {
    pub(super) fn constant(&mut self, node: Node<'a>) -> Value {
        let text = node.text().trim();
        let is_text =
            text.starts_with('"') || self.language == Language::Shell && text.parse::<u64>().is_err();
        Value::written(if is_text { Shape::Text } else { Shape::Scalar }, text.trim_matches('"'))
    }

    /// Reads a variable, a member or an element.
    pub(super) fn reference(&mut self, node: Node<'a>) -> Value {
        let value = self.locate(node);
        match node.text().starts_with('&') {
            // Whoever gets its address may give it a new value.
            true => self.watches.retain(|watch| watch.variable != value.paths[0]),
            false => self.touch(&value.paths[0], node.span().start, false),
        }
        let span = self.span_from(last_name(node), node.span().end);
        self.show(Event::Read, &Site { span, code: node.text(), paths: &value.paths, ..Site::default() });
        value
    }

    /// What `node` refers to, without counting as a use of it.
    pub(super) fn locate(&mut self, node: Node<'a>) -> Value {
        let (Some(first), Some(last)) = (node.first(), node.last()) else { return self.name(node.text()) };
        match node.kind() {
            Kind::Dereference if node.text().starts_with('&') => self.locate(first),
            Kind::Dereference => Value::tainted(self.follow(first).taint),
            Kind::Member if first == last => self.locate(first),
            Kind::Member => {
                let object = self.follow(first);
                self.member(&object, last_name(last).text())
            }
            Kind::Index => {
                let object = self.follow(first);
                let operands: Vec<Operand> = node.children().skip(1).map(|key| self.operand(key)).collect();
                let receiver = Some(&Operand { name: None, code: first.text(), value: object.clone() });
                let span = self.span_from(last_name(first), node.span().end);
                self.show(
                    Event::Index,
                    &Site { span, code: node.text(), paths: &["[".into()], receiver, operands: &operands },
                );
                let keys: Vec<&Value> = operands.iter().map(|key| &key.value).collect();
                match &keys[..] {
                    [key] if key.is_literal() => self.member(&object, unquoted(&key.text)),
                    _ => self.member(&object, "[]"),
                }
            }
            // In Ruby an attribute is a call.
            Kind::Call if node.child_of_kind(Kind::Arguments).is_none() && first != last => {
                let object = self.follow(first);
                self.member(&object, last.text())
            }
            _ => self.read(node),
        }
    }

    /// Reads the object of a member or an element.
    pub(super) fn follow(&mut self, object: Node<'a>) -> Value {
        let was_testing = self.is_testing;
        if object.kind() == Kind::Name {
            self.touch(object.text(), object.span().start, true);
        }
        let value = self.read(object);
        self.is_testing = was_testing;
        self.touch(&value.paths[0], object.span().start, true);
        value
    }

    pub(super) fn member(&self, object: &Value, name: &str) -> Value {
        let paths = extended(&object.paths, name);
        let known = self.variables.get(&paths[0]).cloned().or_else(|| self.source(&paths));
        let taint = if is_constant_name(name) && !object.taint.has(Origin::Input) {
            Taint::default()
        } else {
            object.taint
        };
        Value { paths, ..known.unwrap_or(Value::tainted(taint)) }
    }

    pub(super) fn name(&self, name: &str) -> Value {
        if let Some(value) = self.variables.get(name) {
            return value.clone();
        }
        let paths = [self.imports.get(name).map_or(name, String::as_str).into(), String::new()];
        let paths = [paths[0].clone(), paths[0].clone()];
        let is_constant = is_constant_name(name) && self.language != Language::Shell
            || self.language == Language::Ruby && name.starts_with(char::is_uppercase);
        let unknown = if is_constant { Value::default() } else { Value::of(Origin::Variable) };
        let value = self.source(&paths).unwrap_or(unknown);
        Value { paths, ..value }
    }

    pub(super) fn text(&mut self, node: Node<'a>) -> Value {
        if node.first().is_none() {
            let text = node.text().trim_start_matches(char::is_alphabetic);
            return Value::written(Shape::Text, text.trim_matches(['"', '\'', '@', '`']));
        }
        node.children().fold(Value::written(Shape::Text, ""), |text, part| text.followed_by(&self.read(part)))
    }

    pub(super) fn heredoc(&mut self, node: Node<'a>) -> Value {
        let word = node.text().trim_matches(['<', '~', '-', '\'', '"']);
        let is_body = |next: &Node| {
            next.kind() == Kind::Text && next.text().starts_with(['\n', '\r']) && next.text().ends_with(word)
        };
        node.following().take(256).find(is_body).map_or_else(Value::default, |body| self.text(body))
    }

    pub(super) fn list(&mut self, node: Node<'a>) -> Value {
        let mut items: Vec<Value> =
            node.children().filter(|item| item.field() != Field::Type).map(|item| self.read(item)).collect();
        let is_bracketed = node.first().is_none_or(|first| first.span().start > node.span().start);
        if items.len() == 1 && !is_bracketed {
            return items.remove(0);
        }
        let mut list = Value::written(Shape::List, "");
        for item in &items {
            list = list.followed_by(item);
            list.push_text(" ");
        }
        list
    }

    pub(super) fn comprehension(&mut self, node: Node<'a>) -> Value {
        node.children().skip(1).for_each(|clause| drop(self.read(clause)));
        node.first()
            .map_or_else(Value::default, |item| Value::written(Shape::List, "").followed_by(&self.read(item)))
    }

    /// A key with its value counts as an assignment, and as a named argument of the call around it.
    pub(super) fn pair(&mut self, node: Node<'a>) -> Value {
        let (Some(key), Some(value)) = (node.first(), node.last()) else { return Value::default() };
        if key == value {
            return self.read(value);
        }
        let name = unquoted(key.text());
        let operand = Operand { name: Some(name), ..self.operand(value) };
        let paths = &extended(&self.callee, name);
        let span = self.span_from(key, node.span().end);
        let operands = std::slice::from_ref(&operand);
        self.show(Event::Assign, &Site { span, code: node.text(), paths, operands, receiver: None });
        self.keyed.push(operand.clone());
        operand.value
    }

    pub(super) fn binary(&mut self, node: Node<'a>) -> Value {
        let (Some(left), Some(right)) = (node.first(), node.children().nth(1)) else {
            return self.children(node);
        };
        let operator = left.gap(right);
        if matches!(
            operator,
            "==" | "!="
                | "==="
                | "!=="
                | "<"
                | ">"
                | "<="
                | ">="
                | "in"
                | "not in"
                | "=~"
                | "!~"
                | "is"
                | "is not"
        ) {
            return self.comparison(node, operator);
        }
        let first = self.read(left);
        if operator == "%"
            && (first.shape == Shape::Text
                || matches!(self.language, Language::Python | Language::Ruby) && right.kind() == Kind::List)
        {
            let items: Vec<Node> =
                if right.kind() == Kind::List { right.children().collect() } else { vec![right] };
            let values: Vec<Value> = items.into_iter().map(|item| self.read(item)).collect();
            return first.formatted(&values.iter().collect::<Vec<_>>(), |_| None);
        }
        if operator == ">>" && first.taint.has(Origin::Input) && self.language == Language::Cpp {
            self.fill(right, Value::tainted(first.taint));
            return first;
        }
        let second = self.read(right);
        match operator {
            "<<" if matches!(self.language, Language::Ruby | Language::Cpp) => {
                let paths = first.paths.clone();
                let joined = first.followed_by(&second);
                self.variables.update(&paths[0], &joined);
                Value { paths, ..joined }
            }
            "/" if matches!(self.language, Language::Python | Language::Cpp) => first.followed_by(&second),
            "+" if self.language == Language::Php => {
                Value::tainted(first.taint.or(second.taint).without(Contexts::TEXTUAL))
            }
            "+" | "." => first.followed_by(&second),
            "||" | "or" | "??" | "?:" | "&&" | "and" => first.or(second),
            "*" if matches!(first.shape, Shape::Text | Shape::List) => first,
            "%" if self.language == Language::Python => Value::tainted(first.taint.or(second.taint)),
            "%" | "&" => Value::default(),
            _ => Value::tainted(first.taint.or(second.taint).without(Contexts::TEXTUAL)),
        }
    }

    fn comparison(&mut self, node: Node<'a>, operator: &str) -> Value {
        let was_testing = std::mem::replace(&mut self.is_testing, true);
        let sides: Vec<(Node, Operand)> = node.children().map(|side| (side, self.operand(side))).collect();
        self.is_testing = was_testing;
        for (index, (side, operand)) in sides.iter().enumerate().take(2) {
            let other = &sides[1 - index].1;
            let checked = match (operator, index) {
                ("<" | ">" | "<=" | ">=", _) => Contexts::SIZE,
                ("in" | "not in", 0) | ("=~" | "!~", _) => Contexts::ALL,
                ("in" | "not in", _)
                    if other.value.shape == Shape::Text && other.value.text.contains(['.', '/']) =>
                {
                    Contexts::of(&[Context::Path, Context::Url])
                }
                ("==" | "!=" | "===" | "!==", _) => {
                    let span = self.span_from(last_name(*side), node.span().end);
                    let (paths, operands) = (&operand.value.paths, std::slice::from_ref(other));
                    self.show(
                        Event::Compare,
                        &Site { span, code: node.text(), paths, operands, receiver: None },
                    );
                    // That may be a list of what is allowed, or a special case: there is no telling.
                    if other.value.shape == Shape::Text
                        && other.value.is_literal()
                        && !other.value.text.is_empty()
                    {
                        self.check(*side, |taint| taint.at_most(Origin::Parameter));
                    }
                    continue;
                }
                _ => continue,
            };
            self.check(*side, |taint| taint.without(checked));
        }
        Value::default()
    }

    /// Notes that the variables in `node` were tested, which leaves of their taint what `rest` says.
    pub(super) fn check(&mut self, node: Node<'a>, rest: impl Fn(Taint) -> Taint) {
        let mut pending = vec![node];
        for _ in 0..MAX_CHECKED {
            let Some(node) = pending.pop() else { return };
            match node.kind() {
                Kind::Call => {
                    let callee = node.child(Field::Target).or(node.first());
                    pending.extend(node.children().filter(|child| Some(*child) != callee));
                    pending
                        .extend(callee.filter(|callee| callee.kind() == Kind::Member).and_then(Node::first));
                }
                // Reading a call again would repeat its effects.
                Kind::Name | Kind::Member | Kind::Index
                    if node.descendants().take(MAX_CHECKED).all(|inner| inner.kind() != Kind::Call) =>
                {
                    let value = self.locate(node);
                    let path = if node.kind() == Kind::Name { node.text() } else { &value.paths[0] };
                    if value.taint.has(Origin::Variable) && !self.imports.contains_key(path) {
                        self.variables.replace(path, Value { taint: rest(value.taint), ..value.clone() });
                    }
                }
                _ => pending.extend(node.children()),
            }
        }
    }
}

/// `MAX_SIZE`, but not `$_GET` or `T`.
fn is_constant_name(name: &str) -> bool {
    name.len() > 2
        && name.starts_with(|c: char| c.is_ascii_uppercase())
        && !name.contains(|c: char| c.is_ascii_lowercase())
}
