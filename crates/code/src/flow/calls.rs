//! Calls: showing them to the rules, and working out what they return and change.

use super::{Flow, expressions::last_name, origin_of};
use crate::{
    format::{Fact, Role},
    language::Language,
    names,
    rules::Event,
    site::{Operand, Site},
    tree::{Field, Kind, Node},
    value::{Contexts, Origin, Shape, Taint, Value},
};

/// A call with all its parts read.
struct Call<'a> {
    paths: [String; 2],
    receiver: Option<(Node<'a>, Operand<'a>)>,
    /// Those that are written in the list, then the keys of the objects among them.
    operands: Vec<Operand<'a>>,
    arguments: Vec<Node<'a>>,
    is_new: bool,
}

impl<'a> Flow<'_, 'a> {
    pub(super) fn call(&mut self, node: Node<'a>) -> Value {
        let list = node.child_of_kind(Kind::Arguments);
        let callee = node.child(Field::Target).or(node.first()).filter(|callee| Some(*callee) != list);
        let (name, callee, arguments): (_, _, Vec<Node>) = match (node.kind(), callee) {
            (Kind::Backticks, _) => (node, keyword("`"), vec![node]),
            (Kind::Keyword, _) => {
                let word = node.text().split(|c: char| !c.is_ascii_alphabetic() && c != '_').next();
                let items = node.children().flat_map(|child| match child.text().starts_with(['(', '[']) {
                    false if child.kind() == Kind::List => child.children().collect(),
                    _ => vec![child],
                });
                (node, keyword(word.unwrap_or_default()), items.collect())
            }
            (_, None) => return self.children(node),
            (_, Some(callee)) => {
                let after = node.children().filter(|child| child.span().start >= callee.span().end);
                let items = after.flat_map(|child| {
                    if Some(child) == list { child.children().collect() } else { vec![child] }
                });
                (last_name(callee), self.callee(node, callee), items.collect())
            }
        };
        self.invoke(node, name, callee, arguments)
    }

    /// `class variable(arguments)` in C++.
    pub(super) fn construct(&mut self, class: Node<'a>, list: Node<'a>) -> Value {
        let callee = Call { is_new: true, ..self.callee(class, class) };
        let arguments = list
            .children()
            .map(|item| if list.kind() == Kind::Parameters { item.first().unwrap_or(item) } else { item });
        self.invoke(list, last_name(class), callee, arguments.collect())
    }

    fn callee(&mut self, node: Node<'a>, callee: Node<'a>) -> Call<'a> {
        let callee = if callee.kind() == Kind::Generic { callee.first().unwrap_or(callee) } else { callee };
        let is_member = callee.kind() == Kind::Member && callee.first() != callee.last();
        let object =
            if is_member { callee.first() } else { node.child(Field::Receiver).filter(|_| node != callee) };
        let receiver = object
            .map(|object| (object, Operand { name: None, code: object.text(), value: self.follow(object) }));
        let mut paths = match &receiver {
            Some((_, receiver)) => self.member(&receiver.value, last_name(callee).text()).paths,
            // In these languages a variable never stands for a function of the same name.
            None if callee.kind() == Kind::Name
                && matches!(self.language, Language::Shell | Language::Ruby) =>
            {
                keyword(callee.text()).paths
            }
            None => self.locate(callee).paths,
        };
        for prefix in ["std.", "window.", "globalThis.", "global.", "builtins.", "Kernel.", "java.lang."] {
            if let Some(rest) = paths[0].strip_prefix(prefix).filter(|rest| !rest.contains('.')) {
                paths[1] = rest.into();
            }
        }
        let is_new = node.kind() == Kind::New;
        if is_new || node == callee {
            paths[1] = names::last(&paths[0]).into();
        }
        Call { paths, receiver, operands: Vec::new(), arguments: Vec::new(), is_new }
    }

    fn invoke(
        &mut self,
        node: Node<'a>,
        name: Node<'a>,
        mut call: Call<'a>,
        arguments: Vec<Node<'a>>,
    ) -> Value {
        let outer = (
            std::mem::replace(&mut self.callee, call.paths.clone()),
            std::mem::take(&mut self.keyed),
            self.is_testing,
        );
        self.is_testing |= call.paths[0].to_ascii_lowercase().contains("assert");
        for argument in arguments {
            let operand = self.argument(node, argument, &call);
            call.operands.push(operand);
            call.arguments.push(argument);
        }
        self.element = None;
        let keyed = std::mem::take(&mut self.keyed);
        (self.callee, self.keyed, self.is_testing) = outer;
        let listed = call.operands.len();
        let is_listed = |key: &Operand, operands: &[Operand]| {
            operands.iter().any(|operand| std::ptr::eq(operand.code, key.code))
        };
        for key in keyed.into_iter().take(64) {
            if !is_listed(&key, &call.operands[..listed]) {
                call.operands.push(key);
            }
        }

        // A callback is no part of the finding.
        let callback = call
            .arguments
            .iter()
            .find(|argument| argument.kind() == Kind::Function && argument.text().contains('\n'));
        let end = callback.map_or(node.span().end, |callback| callback.span().start);
        let site = Site {
            span: self.span_from(name, end),
            code: node.text(),
            paths: &call.paths,
            receiver: call.receiver.as_ref().map(|(_, receiver)| receiver),
            operands: &call.operands,
        };
        self.show(Event::Call, &site);
        call.operands.truncate(listed);
        self.result(call)
    }

    fn argument(&mut self, call_node: Node<'a>, node: Node<'a>, call: &Call<'a>) -> Operand<'a> {
        if node == call_node {
            return Operand { name: None, code: node.text(), value: self.text(node) };
        }
        self.element = call.receiver.as_ref().map(|(_, receiver)| match receiver.value.shape {
            Shape::List => Value::tainted(receiver.value.taint),
            _ => Value::tainted(receiver.value.taint.or(Taint::of(Origin::Variable))),
        });
        let is_named = matches!(node.kind(), Kind::Pair | Kind::Argument) && node.first() != node.last();
        if is_named {
            self.pair(node);
            return self.keyed.last().cloned().unwrap_or_default();
        }
        self.operand(if node.kind() == Kind::Argument { node.first().unwrap_or(node) } else { node })
    }

    fn result(&mut self, call: Call<'a>) -> Value {
        let values: Vec<&Value> = call.operands.iter().map(|operand| &operand.value).collect();
        let applies = |fact: &&Fact| {
            fact.text
                .as_ref()
                .is_none_or(|text| values.iter().any(|value| value.is_literal() && text.is_in(&value.text)))
        };
        let found = self.dialect.calls.find(&call.paths);
        let facts: Vec<&Fact> = found.into_iter().map(|index| self.fact(index)).filter(applies).collect();
        // A name that is known exactly is not also judged by its looks.
        let is_known = |role| facts.iter().any(|fact| fact.is == role);
        let receiver = call.receiver.as_ref().map(|(_, receiver)| &receiver.value);
        let holder = receiver
            .filter(|receiver| receiver.shape != Shape::Unknown || receiver.taint.has(Origin::Parameter));
        let joined = |values: &[&Value]| {
            let mut parts = holder.into_iter().chain(values.iter().copied());
            let first = parts.next().cloned().unwrap_or_default();
            parts.fold(first, |text, next| text.followed_by(next))
        };

        let mut result = if let Some(source) = self.source(&call.paths) {
            source
        } else if is_known(Role::Formatter) && !is_known(Role::Writer) {
            self.format(
                holder.or(receiver.filter(|_| {
                    names::last(&call.paths[0]) == "format" && self.language == Language::Python
                })),
                &values,
            )
        } else if is_known(Role::Mapper) && !values.is_empty() {
            Value::written(Shape::List, "").followed_by(values[values.len() - 1])
        } else if is_known(Role::Carrier) || holder.is_some_and(|holder| holder.shape != Shape::Unknown) {
            let mut result = joined(&values);
            if names::last(&call.paths[0]).eq_ignore_ascii_case("join") && result.shape == Shape::List {
                result.shape = Shape::Text;
            }
            result
        } else {
            // An unknown function may return anything, but seldom just what a client sent.
            let passed = values.iter().fold(Taint::default(), |taint, value| taint.or(value.taint));
            let passed = if call.is_new { passed } else { passed.at_most(Origin::Parameter) };
            let own = receiver.map(|receiver| receiver.taint).filter(|taint| taint.has(Origin::Variable));
            Value::tainted(passed.or(own.unwrap_or(Taint::of(Origin::Variable))))
        };

        let mut paths = call.paths.clone();
        for fact in &facts {
            let contexts =
                if fact.contexts.is_empty() { Contexts::TEXTUAL } else { Contexts::of(&fact.contexts) };
            match fact.is {
                Role::Sanitiser => result.taint = result.taint.without(contexts),
                Role::Check => {
                    let checked =
                        call.arguments.iter().copied().zip(&values).map(|(node, value)| (node, *value));
                    let receiver = call.receiver.iter().map(|(node, receiver)| (*node, &receiver.value));
                    checked.chain(receiver).for_each(|(node, value)| self.check(node, value, contexts));
                    result.taint = result.taint.without(contexts);
                }
                Role::Appender => {
                    let Some(receiver) = receiver else { continue };
                    let added = if is_known(Role::Formatter) {
                        self.format(None, &values)
                    } else {
                        concatenated(&values)
                    };
                    let start = if receiver.shape == Shape::Unknown {
                        Value::tainted(receiver.taint)
                    } else {
                        receiver.clone()
                    };
                    result = start.followed_by(&added);
                    self.variables.update(&receiver.paths[0], &result);
                    paths = receiver.paths.clone();
                }
                Role::Writer if !values.is_empty() => {
                    self.touch(&values[0].paths[0], call.arguments[0].span().start, true);
                    let written = if is_known(Role::Formatter) {
                        self.format(None, &values[1..])
                    } else {
                        concatenated(&values[1..2.min(values.len())])
                    };
                    let appends = call.paths[0].contains("cat") || call.paths[0].contains("Fprint");
                    self.fill(
                        call.arguments[0],
                        if appends { values[0].clone().followed_by(&written) } else { written },
                    );
                }
                role => {
                    let (Some(origin), Some(first)) = (origin_of(role), fact.into) else { continue };
                    let count = if call.paths[0].contains("canf") || self.language == Language::Shell {
                        usize::MAX
                    } else {
                        1
                    };
                    call.arguments
                        .iter()
                        .skip(first)
                        .take(count)
                        .for_each(|argument| self.fill(*argument, Value::of(origin)));
                }
            }
        }
        match (call.paths[0].as_str(), &values[..]) {
            ("require" | "__import__", [module]) if module.is_literal() => {
                let name = module.text.trim_start_matches("node:").replace('/', ".");
                paths = [name.clone(), name];
            }
            (path, [function]) if path.ends_with("promisify") => paths = function.paths.clone(),
            _ => {}
        }
        if call.is_new {
            paths[1] = paths[0].clone();
        }
        Value { paths, definition: 0..0, ..result }
    }

    /// The format string is the receiver, or else the first argument that is text.
    fn format(&self, receiver: Option<&Value>, values: &[&Value]) -> Value {
        let all: Vec<&Value> = receiver.into_iter().chain(values.iter().copied()).collect();
        let at = all
            .iter()
            .take(2)
            .position(|value| value.shape == Shape::Text)
            .filter(|_| receiver.is_none())
            .unwrap_or(0);
        let named = |name: &str| name.starts_with(char::is_alphabetic).then(|| self.name(name));
        all.get(at).map_or_else(Value::default, |format| format.formatted(&all[at + 1..], named))
    }
}

fn concatenated(values: &[&Value]) -> Value {
    let Some((first, rest)) = values.split_first() else { return Value::default() };
    rest.iter().fold((*first).clone(), |text, next| text.followed_by(next))
}

fn keyword<'a>(word: &str) -> Call<'a> {
    Call {
        paths: [word.into(), word.into()],
        receiver: None,
        operands: Vec::new(),
        arguments: Vec::new(),
        is_new: false,
    }
}
