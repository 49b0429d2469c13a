//! Giving variables their values: assignments, declarations, loops and parameters.

use foldhash::HashMap;

use super::{
    Flow,
    expressions::{extended, last_name},
};
use crate::{
    format::Role,
    language::Language,
    rules::Event,
    site::{Operand, Site},
    tree::{Field, Kind, Node},
    value::{Contexts, Origin, Shape, Taint, Value},
};

/// Parameters of a request's handler that are the framework's, not the client's.
const FRAMEWORK_OBJECTS: [&str; 12] = [
    "self",
    "cls",
    "request",
    "req",
    "response",
    "res",
    "ctx",
    "context",
    "db",
    "session",
    "model",
    "current_user",
];

const FRAMEWORK_TYPES: [&str; 9] = [
    "Depends(",
    "Authentication",
    "Principal",
    "Model ",
    "Servlet",
    "Session",
    "Context",
    "BindingResult",
    "CancellationToken",
];

#[derive(Clone)]
struct Variable {
    value: Value,
    /// In how many branches it was set; none if it has no value yet.
    branch_depth: Option<usize>,
}

#[derive(Default)]
pub(super) struct Variables {
    by_path: HashMap<String, Variable>,
    /// What each change replaced, so that leaving a function can undo it.
    replaced: Vec<(String, Option<Variable>)>,
    pub branch_depth: usize,
}

impl Variables {
    pub fn get(&self, path: &str) -> Option<&Value> {
        self.by_path.get(path).map(|variable| &variable.value)
    }

    fn insert(&mut self, path: &str, variable: Variable) {
        if !path.is_empty() {
            self.replaced.push((path.into(), self.by_path.insert(path.into(), variable)));
        }
    }

    pub fn set(&mut self, path: &str, value: Value) {
        self.insert(path, Variable { value, branch_depth: Some(self.branch_depth) });
    }

    /// Like `set`, but as if the variable had held `value` all along.
    pub fn replace(&mut self, path: &str, value: Value) {
        let branch_depth = self.by_path.get(path).and_then(|variable| variable.branch_depth).or(Some(0));
        self.insert(path, Variable { value, branch_depth });
    }

    /// Changes what a variable holds, and keeps what it is.
    pub fn update(&mut self, path: &str, content: &Value) {
        let known = self
            .get(path)
            .cloned()
            .unwrap_or(Value { paths: [path.into(), path.into()], ..Value::default() });
        self.replace(path, Value { paths: known.paths, definition: known.definition, ..content.clone() });
    }

    fn undo_to(&mut self, mark: usize) {
        for (path, replaced) in self.replaced.drain(mark..).rev() {
            match replaced {
                Some(variable) => self.by_path.insert(path, variable),
                None => self.by_path.remove(&path),
            };
        }
    }
}

pub(super) fn is_number_type(name: &str) -> bool {
    let name = name.trim_matches([':', ' ', '?', '(', ')']).rsplit(' ').next().unwrap_or_default();
    let name =
        name.trim_end_matches("_t").trim_end_matches(|c: char| c.is_ascii_digit()).to_ascii_lowercase();
    let numbers = "int uint integer long short float double decimal number bool boolean size ssize usize i u f guid uuid unsigned bigdecimal biginteger date datetime localdate localdatetime instant";
    numbers.split(' ').any(|number| number == name)
}

/// The names that a pattern or a declarator binds.
fn bound_names(node: Node) -> Vec<Node> {
    let (mut names, mut pending) = (Vec::new(), vec![node]);
    while let Some(node) = pending.pop() {
        let mut targets = node.children().filter(|child| child.field() == Field::Target).peekable();
        match node.kind() {
            Kind::Name => names.push(node),
            Kind::Call | Kind::Member | Kind::Index => {}
            _ if targets.peek().is_some() => pending.extend(targets),
            _ => pending.extend(node.children().filter(|child| child.field() != Field::Type)),
        }
    }
    names
}

impl<'a> Flow<'_, 'a> {
    /// `declared_type` is that of the declaration around it.
    pub(super) fn assignment(&mut self, node: Node<'a>, declared_type: Option<Node<'a>>) -> Value {
        let declared_type = node.child(Field::Type).or(declared_type);
        let Some(target) = node.child(Field::Target).or(node.first()) else { return Value::default() };
        let source = node.child(Field::Value).or(node.last()).filter(|source| {
            source.span().start >= target.span().end
                && source.field() != Field::Type
                && !source.text().starts_with("[]")
                || source.field() == Field::Value
        });
        let Some(source) = source else {
            self.declare(target, declared_type);
            return Value::default();
        };
        self.unchecked = None;
        let mut operand = match (source.kind(), declared_type) {
            (Kind::Arguments, Some(class)) => {
                Operand { value: self.construct(class, source), ..Operand::default() }
            }
            _ => self.operand(source),
        };
        let operator = target.gap(source);
        if matches!(operator, "+=" | ".=") {
            operand.value = self.locate(target).followed_by(&operand.value);
        } else if operator.len() > 1
            && operator.ends_with('=')
            && operator.bytes().all(|byte| b"-*/%|&^<>?=".contains(&byte))
        {
            operand.value = self.locate(target).or(operand.value);
        }
        if let Some(declared_type) = declared_type {
            self.apply_type(&mut operand.value, declared_type, target, source.kind() == Kind::New);
        }
        let mut targets: Vec<Node> =
            if target.kind() == Kind::List { target.children().collect() } else { vec![target] };
        // Go returns an error beside each value.
        targets.retain(|target| !matches!(target.text(), "_" | "err" | "ok"));
        targets.into_iter().for_each(|target| self.assign(node, target, &operand));
        operand.value
    }

    fn apply_type(&self, value: &mut Value, declared_type: Node<'a>, target: Node<'a>, knows_better: bool) {
        let name = declared_type.text();
        if is_number_type(name) && target.kind() == Kind::Name {
            value.taint = value.taint.without(Contexts::TEXTUAL);
        }
        let class = name.split(['<', '[']).next().unwrap_or(name).trim_matches([':', ' ', '*', '&', '?']);
        if !knows_better && !matches!(class, "var" | "auto" | "") {
            value.paths[1] = self.imports.get(class).map_or(class, String::as_str).replace("::", ".");
        }
    }

    fn assign(&mut self, statement: Node<'a>, target: Node<'a>, operand: &Operand<'a>) {
        let is_place = matches!(target.kind(), Kind::Member | Kind::Index | Kind::Dereference | Kind::Call);
        let is_destructured = target.text().starts_with('{');
        let is_import = |place: &Node| is_destructured && self.imports.contains_key(place.text());
        let mut places = if is_place { vec![target] } else { bound_names(target) };
        places.retain(|place| !is_import(place));
        for place in places {
            let mut paths =
                if is_place { self.locate(place).paths } else { [place.text().into(), String::new()] };
            let mut value = operand.value.clone();
            if is_destructured {
                value = self.member(&operand.value, place.text());
            }
            value.definition = statement.span();
            let (path, resolved) = (paths[0].clone(), std::mem::take(&mut value.paths[1]));
            // In C#, an initialiser sets the members of the object that is being made.
            if !is_place && self.language == Language::CSharp && !self.callee[0].is_empty() {
                paths = extended(&self.callee, place.text());
                self.keyed.push(Operand { name: Some(place.text()), ..operand.clone() });
            }
            let span = self.span_from(last_name(place), statement.span().end);
            let operands = std::slice::from_ref(operand);
            self.show(
                Event::Assign,
                &Site { span, code: statement.text(), paths: &paths, operands, receiver: None },
            );

            self.watches.retain(|watch| watch.variable != path);
            if let Some(hit) = self.unchecked.take().filter(|hit| hit.span.end + 1 >= statement.span().end) {
                self.watch(&path, hit);
            }
            value.paths = [path.clone(), if resolved.is_empty() { path.clone() } else { resolved }];
            if let Some(container) = path.strip_suffix(".[]") {
                let content = self.variables.get(container).cloned().unwrap_or(Value::of(Origin::Variable));
                self.variables.update(container, &Value::tainted(content.taint.or(value.taint)));
                continue;
            }
            let earlier = self.variables.by_path.get(&path).filter(|earlier| {
                let refines = operand.code.contains(place.text()) && !value.is_literal();
                earlier.branch_depth.is_some_and(|depth| depth < self.variables.branch_depth) && !refines
            });
            match earlier {
                Some(earlier) => self.variables.replace(&path, earlier.value.clone().or(value)),
                None if self.variables.get(&path).is_some() => self.variables.replace(&path, value),
                None => self.variables.set(&path, value),
            }
        }
    }

    /// Declares variables that have no value yet.
    fn declare(&mut self, declarator: Node<'a>, declared_type: Option<Node<'a>>) {
        for name in bound_names(declarator) {
            let paths = [name.text().into(), name.text().into()];
            // An empty string or stream is built up by appending.
            let is_empty =
                declared_type.is_some_and(|class| class.text().to_ascii_lowercase().contains("string"));
            let content = if is_empty && self.is_in_function() {
                Value::written(Shape::Text, "")
            } else {
                Value::of(Origin::Variable)
            };
            let mut value = Value { paths, definition: declarator.span(), ..content };
            if let Some(declared_type) = declared_type {
                self.apply_type(&mut value, declared_type, declarator, false);
            }
            self.variables.insert(name.text(), Variable { value, branch_depth: None });
        }
    }

    pub(super) fn declaration(&mut self, node: Node<'a>) -> Value {
        let declared_type = node.child(Field::Type);
        for child in node.children().filter(|child| child.field() != Field::Type) {
            match (child.kind(), child.field(), child.child_of_kind(Kind::Parameters).zip(declared_type)) {
                (Kind::Assignment, ..) => drop(self.assignment(child, declared_type)),
                // To a parser that knows no types, `std::ifstream file(path)` declares a function.
                (_, Field::Target, Some((arguments, class))) if self.language == Language::Cpp => {
                    if arguments.children().all(|argument| argument.children().count() == 1) {
                        let value = self.construct(class, arguments);
                        self.bind(child, &value);
                    }
                }
                (_, Field::Target, _) => self.declare(child, declared_type),
                _ => drop(self.read(child)),
            }
        }
        Value::default()
    }

    fn bind(&mut self, pattern: Node<'a>, value: &Value) {
        for name in bound_names(pattern).into_iter().map(Node::text) {
            let resolved = if value.paths[1].is_empty() { name } else { &value.paths[1] };
            self.variables.set(name, Value { paths: [name.into(), resolved.into()], ..value.clone() });
        }
    }

    /// Gives `content` to the variable that `argument` names or points to.
    pub(super) fn fill(&mut self, argument: Node<'a>, content: Value) {
        if let Some(place) = argument
            .descendants()
            .find(|node| matches!(node.kind(), Kind::Name | Kind::Member | Kind::Constant))
        {
            let path = if place.kind() == Kind::Member {
                self.locate(place).paths[0].clone()
            } else {
                place.text().into()
            };
            self.variables.update(&path, &content);
        }
    }

    pub(super) fn aliased(&mut self, node: Node<'a>) -> Value {
        let (Some(source), Some(name)) = (node.first(), node.last()) else { return Value::default() };
        let value = Value { definition: node.span(), ..self.read(source) };
        self.bind(name, &value);
        value
    }

    pub(super) fn for_each(&mut self, node: Node<'a>) -> Value {
        let (target, items) = match (self.language, node.child(Field::Target), node.child(Field::Value)) {
            (_, Some(target), Some(items)) => (target, items),
            (Language::Php | Language::Hack, ..) if node.text().starts_with("foreach") => {
                let (Some(items), Some(target)) = (node.first(), node.children().nth(1)) else {
                    return Value::default();
                };
                (target, items)
            }
            _ => return self.children(node),
        };
        let mut item = Value::tainted(self.read(items).taint);
        if let Some(declared_type) = node.child(Field::Type) {
            self.apply_type(&mut item, declared_type, target, false);
        }
        self.bind(target, &item);
        let rest = node
            .children()
            .filter(|child| *child != target && *child != items && child.field() != Field::Type);
        rest.for_each(|child| drop(self.branch(child)));
        Value::default()
    }

    pub(super) fn decorated(&mut self, node: Node<'a>) -> Value {
        let outer_scope = std::mem::replace(&mut self.matcher.scope, node.span());
        for child in node.children() {
            match child.kind() {
                Kind::Function => self.function(child, node.span().start),
                _ => self.read(child),
            };
        }
        self.matcher.scope = outer_scope;
        Value::default()
    }

    /// Reads a function whose decorators begin at `start`. Its value is what its body ends with.
    pub(super) fn function(&mut self, node: Node<'a>, start: usize) -> Value {
        let name = node
            .child(Field::Target)
            .filter(|_| node.child_of_kind(Kind::Parameters).is_some() || !node.text().contains("=>"));
        let body = node.child(Field::Body).or(node.last());
        if let Some(name) = name.filter(|name| name.kind() == Kind::Name && self.is_free_function(node)) {
            // Its own `eval` or `open` is not the language's.
            let paths = [extended(&Default::default(), "local")[0].clone(), String::new()];
            self.variables.set(name.text(), Value { paths, ..Value::default() });
        }
        let mark = self.variables.replaced.len();
        let is_callback = name.is_none() && self.is_in_function();
        let scope = if is_callback { self.matcher.scope.clone() } else { start..node.span().end };
        let outer = (
            std::mem::replace(&mut self.matcher.scope, scope),
            std::mem::take(&mut self.watches),
            std::mem::take(&mut self.callee),
            std::mem::take(&mut self.keyed),
            std::mem::take(&mut self.is_testing),
        );
        let head = &self.matcher.source[start..body.map_or(node.span().end, |body| body.span().start)];
        let passed = match self.element.take() {
            _ if self.mentions(Role::Handler, head) => Value::of(Origin::Request),
            _ if head.contains("Main(") || head.contains(" main(String") => Value::of(Origin::Input),
            Some(element) if name.is_none() => element,
            _ => Value::of(Origin::Parameter),
        };
        let mut result = Value::default();
        for child in node.children().filter(|child| child.field() != Field::Type) {
            let list = child.descendants().take(8).find(|list| list.kind() == Kind::Parameters);
            match (child.field(), list) {
                _ if Some(child) == body && child.kind() != Kind::Parameters => result = self.read(child),
                (Field::Receiver, _) => {}
                (_, Some(list)) => {
                    list.children().for_each(|parameter| self.parameter(parameter, head, passed.taint))
                }
                _ if Some(child) == name => {}
                _ if child.kind() == Kind::Name => self.parameter(child, head, passed.taint),
                _ => drop(self.read(child)),
            }
        }
        (self.matcher.scope, self.watches, self.callee, self.keyed, self.is_testing) = outer;
        // What a callback adds to a variable outside it stays there.
        if name.is_some() {
            self.variables.undo_to(mark);
        }
        Value {
            shape: if result.shape == Shape::Text { Shape::Text } else { Shape::Unknown },
            paths: Default::default(),
            ..result
        }
    }

    fn is_in_function(&self) -> bool {
        self.matcher.scope.len() < self.matcher.source.len()
    }

    fn is_free_function(&self, function: Node) -> bool {
        let before = &self.matcher.source[..function.span().start];
        matches!(self.language, Language::Python | Language::JavaScript)
            && (before.is_empty() || before.ends_with('\n'))
    }

    fn parameter(&mut self, node: Node<'a>, head: &str, passed: Taint) {
        let has_default = node.child(Field::Value).is_some() || node.child(Field::Target).is_none();
        let pattern = node.child(Field::Target).filter(|_| has_default).unwrap_or(node);
        for name in bound_names(pattern) {
            let paths = [name.text().into(), name.text().into()];
            let taint = if self.mentions(Role::RequestParameter, node.text()) {
                Taint::of(Origin::Request)
            } else if FRAMEWORK_OBJECTS.contains(&name.text().trim_start_matches('$'))
                || passed.has(Origin::Request)
                    && FRAMEWORK_TYPES.iter().any(|class| node.text().contains(class))
            {
                Taint::of(Origin::Variable)
            } else if ["int", "float", "uuid"]
                .iter()
                .any(|converter| head.contains(&format!("<{converter}:{}>", name.text())))
            {
                passed.without(Contexts::TEXTUAL)
            } else {
                self.source(&paths).map_or(passed, |named| named.taint.or(passed))
            };
            let mut value = Value { paths, definition: node.span(), ..Value::tainted(taint) };
            if let Some(declared_type) = node.child(Field::Type) {
                self.apply_type(&mut value, declared_type, node.child(Field::Target).unwrap_or(name), false);
            }
            self.variables.set(name.text(), value);
        }
    }
}
