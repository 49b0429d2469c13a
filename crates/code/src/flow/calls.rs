//! Reading the parts of a call, and showing it to the rules.

use super::{Flow, expressions::last_name};
use crate::{
    format::Role,
    language::Language,
    names,
    rules::Event,
    site::{Operand, Site},
    tree::{Field, Kind, Node},
    value::{Origin, Shape, Taint, Value},
};

/// A call with all its parts read.
pub(super) struct Call<'a> {
    pub paths: [String; 2],
    pub receiver: Option<(Node<'a>, Operand<'a>)>,
    /// Those that are written in the list, then the keys of the objects among them.
    pub operands: Vec<Operand<'a>>,
    pub arguments: Vec<Node<'a>>,
    pub is_new: bool,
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
                let items =
                    after.flat_map(|child| if Some(child) == list { listed(child) } else { vec![child] });
                (last_name(callee), self.callee(node, callee), items.collect())
            }
        };
        self.invoke(node, name, callee, arguments)
    }

    /// What follows PHP's `<?=`.
    pub(super) fn short_echo(&mut self, node: Node<'a>) -> Value {
        self.invoke(node, node, keyword("<?="), node.children().collect())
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
        self.result(&call)
    }

    fn argument(&mut self, call_node: Node<'a>, node: Node<'a>, call: &Call<'a>) -> Operand<'a> {
        if node == call_node {
            return Operand { name: None, code: node.text(), value: self.text(node) };
        }
        self.element = call.receiver.as_ref().map(|(_, receiver)| match receiver.value.shape {
            Shape::List => Value::tainted(receiver.value.taint),
            _ => Value::tainted(receiver.value.taint.or(Taint::of(Origin::Variable))),
        });
        if node.kind() == Kind::Function
            && self.mentions(Role::Handler, &format!(" {}(", names::last(&call.paths[0])))
        {
            self.element = Some(Value::of(Origin::Request));
        }
        let is_named = matches!(node.kind(), Kind::Pair | Kind::Argument) && node.first() != node.last();
        if is_named {
            self.pair(node);
            return self.keyed.last().cloned().unwrap_or_default();
        }
        self.operand(if node.kind() == Kind::Argument { node.first().unwrap_or(node) } else { node })
    }
}

/// The arguments in `list`. Those of a Rust macro are loose tokens, and the first of each stands for it.
fn listed(list: Node) -> Vec<Node> {
    let mut arguments: Vec<Node> = list.children().collect();
    if list.is_tokens() {
        let mut last = None::<Node>;
        arguments
            .retain(|token| last.replace(*token).is_none_or(|last| last.gap(*token).contains([',', '='])));
    }
    arguments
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
