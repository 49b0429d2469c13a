//! What a call returns, and what it does to its arguments.

use super::{Flow, calls::Call, origin_of};
use crate::{
    format::{Fact, Role},
    language::Language,
    names,
    site::Operand,
    value::{Contexts, Origin, Shape, Taint, Value},
};

impl<'r, 'a> Flow<'r, 'a> {
    /// Makes `call`'s changes, and gives its value.
    pub(super) fn result(&mut self, call: &Call<'a>) -> Value {
        let facts = self.facts_of(call);
        let values: Vec<&Value> = call.operands.iter().map(|operand| &operand.value).collect();
        let mut result =
            Value { paths: call.paths.clone(), definition: 0..0, ..self.returned(call, &facts, &values) };
        for fact in &facts {
            self.apply(fact, call, &values, has(&facts, Role::Formatter), &mut result);
        }
        match (call.paths[0].as_str(), &values[..]) {
            ("require" | "__import__", [module]) if module.is_literal() => {
                let name = module.text.trim_start_matches("node:").replace('/', ".");
                result.paths = [name.clone(), name];
            }
            (path, [function]) if path.ends_with("promisify") => result.paths = function.paths.clone(),
            (path, _) if call.is_new => result.paths[1] = path.into(),
            _ => {}
        }
        result
    }

    fn facts_of(&self, call: &Call) -> Vec<&'r Fact> {
        let shown = |operand: &Operand| match operand.name {
            Some(name) => format!("{name}={}", operand.code),
            None if operand.value.is_literal() => operand.value.text.clone(),
            None => operand.code.into(),
        };
        let applies = |fact: &Fact| {
            fact.text
                .as_ref()
                .is_none_or(|text| call.operands.iter().any(|operand| text.is_in(&shown(operand))))
        };
        let mut facts: Vec<_> = self
            .dialect
            .calls
            .find(&call.paths)
            .into_iter()
            .map(|(index, is_exact)| (self.fact(index), is_exact))
            .collect();
        facts.retain(|(fact, _)| applies(fact));
        // A function that is known by its name is not also trusted for its looks.
        let is_known = facts.iter().any(|(_, is_exact)| *is_exact);
        facts.retain(|(fact, is_exact)| {
            *is_exact
                || !is_known
                || fact.text.is_some()
                || !fact.contexts.is_empty()
                || !matches!(fact.is, Role::Sanitiser | Role::Check)
        });
        facts.into_iter().map(|(fact, _)| fact).collect()
    }

    fn returned(&self, call: &Call, facts: &[&Fact], values: &[&Value]) -> Value {
        let method = names::last(&call.paths[0]);
        let receiver = call.receiver.as_ref().map(|(_, receiver)| &receiver.value);
        // A receiver that is a module or a client holds no data.
        let holder = receiver
            .filter(|receiver| receiver.shape != Shape::Unknown || receiver.taint.has(Origin::Parameter));
        let origin =
            facts.iter().filter(|fact| fact.into.is_none()).filter_map(|fact| origin_of(fact.is)).max();
        if let Some(source) = origin.map(Value::of).or_else(|| self.source(&call.paths)) {
            source
        } else if has(facts, Role::Formatter) && !has(facts, Role::Writer) {
            self.format(
                holder.or(receiver.filter(|_| method == "format" && self.language == Language::Python)),
                values,
            )
        } else if let (true, Some(item)) = (has(facts, Role::Mapper), values.last()) {
            Value::written(Shape::List, "").followed_by(item)
        } else if let (true, Some(table)) = (has(facts, Role::Lookup), receiver) {
            Value::tainted(values.iter().skip(1).fold(table.taint, |taint, default| taint.or(default.taint)))
        } else if has(facts, Role::Carrier) || holder.is_some_and(|holder| holder.shape != Shape::Unknown) {
            let joined = concatenated(holder.into_iter().chain(values.iter().copied()));
            let is_text = method.eq_ignore_ascii_case("join") && joined.shape == Shape::List;
            Value { shape: if is_text { Shape::Text } else { joined.shape }, ..joined }
        } else {
            // An unknown function may return anything, but seldom just what a client sent.
            let passed = values.iter().fold(Taint::default(), |taint, value| taint.or(value.taint));
            let passed = if call.is_new { passed } else { passed.at_most(Origin::Parameter) };
            let own = receiver.map(|receiver| receiver.taint).filter(|taint| taint.has(Origin::Variable));
            Value::tainted(passed.or(own.unwrap_or(Taint::of(Origin::Variable))))
        }
    }

    fn apply(&mut self, fact: &Fact, call: &Call<'a>, values: &[&Value], formats: bool, result: &mut Value) {
        let contexts =
            if fact.contexts.is_empty() { Contexts::TEXTUAL } else { Contexts::of(&fact.contexts) };
        let receiver = call.receiver.as_ref().map(|(_, receiver)| &receiver.value);
        match (fact.is, receiver, values) {
            (Role::Sanitiser, ..) => result.taint = result.taint.without(contexts),
            (Role::Check, ..) => {
                let checked = call.arguments.iter().chain(call.receiver.iter().map(|(node, _)| node));
                checked.for_each(|node| self.check(*node, |taint| taint.without(contexts)));
                result.taint = result.taint.without(contexts);
            }
            (Role::Appender, Some(receiver), _) => {
                let added =
                    if formats { self.format(None, values) } else { concatenated(values.iter().copied()) };
                *result = Value { paths: receiver.paths.clone(), ..receiver.clone().followed_by(&added) };
                self.variables.update(&receiver.paths[0], result);
            }
            (Role::Writer, _, [buffer, rest @ ..]) => {
                self.touch(&buffer.paths[0], call.arguments[0].span().start, true);
                let written =
                    if formats { self.format(None, rest) } else { concatenated(rest.first().copied()) };
                let appends = call.paths[0].contains("cat") || call.paths[0].contains("Fprint");
                self.fill(
                    call.arguments[0],
                    if appends { (*buffer).clone().followed_by(&written) } else { written },
                );
            }
            (Role::Decoder, _, [sources @ .., _]) => {
                let taint = concatenated(receiver.into_iter().chain(sources.iter().copied())).taint;
                self.fill(
                    call.arguments[sources.len()],
                    Value::tainted(taint.or(Taint::of(Origin::Variable))),
                );
            }
            (role, ..) => {
                let (Some(origin), Some(first)) = (origin_of(role), fact.into) else { return };
                let fills_all = call.paths[0].contains("canf") || self.language == Language::Shell;
                let filled = call.arguments.iter().skip(first).take(if fills_all { usize::MAX } else { 1 });
                filled.for_each(|argument| self.fill(*argument, Value::of(origin)));
            }
        }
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

fn has(facts: &[&Fact], role: Role) -> bool {
    facts.iter().any(|fact| fact.is == role)
}

fn concatenated<'v>(values: impl IntoIterator<Item = &'v Value>) -> Value {
    let mut values = values.into_iter();
    let first = values.next().cloned().unwrap_or_default();
    values.fold(first, Value::followed_by)
}
