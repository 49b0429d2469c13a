//! The second stage: one pass over a syntax tree that works out each value and shows the rules each site.
//!
//! It reads the code from top to bottom, once. After a branch a variable may hold what either side gave it, and a
//! value that was checked anywhere above counts as checked.

mod calls;
mod effects;
mod expressions;
mod variables;

use std::ops::Range;

use self::variables::Variables;
use crate::{
    Hit, Rules,
    format::{Fact, Role, Sequel},
    imports::Imports,
    language::Language,
    rules::{Dialect, Event},
    site::{Matcher, Operand, Site},
    tree::{Field, Kind, Node},
    value::{Contexts, Origin, Shape, Value},
};

/// What lies deeper is read afterwards by itself, which keeps the stack small.
const MAX_DEPTH: usize = 96;
const MAX_WATCHES: usize = 32;

/// A call that becomes a finding if a variable is used before it is checked or given a new value.
struct Watch<'r> {
    variable: String,
    hit: Hit<'r>,
    /// The end of the block that the call stands in.
    until: usize,
}

pub(crate) struct Flow<'r, 'a> {
    rules: &'r Rules,
    dialect: &'r Dialect,
    language: Language,
    imports: &'a Imports,
    matcher: Matcher<'a>,
    hits: Vec<Hit<'r>>,
    variables: Variables,
    watches: Vec<Watch<'r>>,
    /// The call that was read last, if its result must be checked.
    unchecked: Option<Hit<'r>>,
    /// The path of the call whose arguments are being read, and their keys.
    callee: [String; 2],
    keyed: Vec<Operand<'a>>,
    /// What a callback's parameters hold.
    element: Option<Value>,
    is_testing: bool,
    block_end: usize,
    depth: usize,
    postponed: Vec<Node<'a>>,
}

impl<'r, 'a> Flow<'r, 'a> {
    pub fn hits(
        rules: &'r Rules,
        language: Language,
        imports: &'a Imports,
        matcher: Matcher<'a>,
        root: Node<'a>,
    ) -> Vec<Hit<'r>> {
        let mut flow = Flow {
            rules,
            dialect: rules.dialect(language),
            language,
            imports,
            matcher,
            hits: Vec::new(),
            variables: Variables::default(),
            watches: Vec::new(),
            unchecked: None,
            callee: Default::default(),
            keyed: Vec::new(),
            element: None,
            is_testing: false,
            block_end: usize::MAX,
            depth: 0,
            postponed: vec![root],
        };
        while let Some(node) = flow.postponed.pop() {
            flow.read(node);
        }
        flow.hits
    }

    fn read(&mut self, node: Node<'a>) -> Value {
        if self.depth == MAX_DEPTH {
            self.postponed.push(node);
            return Value::of(Origin::Variable);
        }
        self.depth += 1;
        let value = match node.kind() {
            Kind::Aliased => self.aliased(node),
            Kind::Assignment => self.assignment(node, None),
            Kind::Backticks | Kind::Call | Kind::Keyword | Kind::New => self.call(node),
            Kind::Binary => self.binary(node),
            Kind::Block => self.block(node),
            Kind::Comprehension => self.comprehension(node),
            Kind::Constant => self.constant(node),
            Kind::Declaration => self.declaration(node),
            Kind::Decorated => self.decorated(node),
            Kind::Dereference | Kind::Index | Kind::Member | Kind::Name => self.reference(node),
            Kind::Function => self.function(node, node.span().start),
            Kind::Generic => node.first().map_or_else(Value::default, |name| self.read(name)),
            Kind::Heredoc => self.heredoc(node),
            Kind::List => self.list(node),
            Kind::Loop => self.for_each(node),
            Kind::Pair => self.pair(node),
            Kind::Return => self.leave(node),
            Kind::Text => self.text(node),
            Kind::TextContent => Value::written(Shape::Text, node.text()),
            _ if self.language == Language::Php
                && self.depth > 1
                && self.matcher.source[..node.span().start].trim_end().ends_with("<?=") =>
            {
                self.short_echo(node)
            }
            _ => self.children(node),
        };
        self.depth -= 1;
        value
    }

    fn operand(&mut self, node: Node<'a>) -> Operand<'a> {
        Operand { name: None, code: node.text(), value: self.read(node) }
    }

    /// Reads a node's condition and then its other children, any of which may be its value.
    fn children(&mut self, node: Node<'a>) -> Value {
        let condition = match (node.kind(), self.language) {
            (Kind::Ternary, Language::Python) => node.children().nth(1),
            _ => node.child(Field::Condition).filter(|condition| {
                !condition.gap(node.last().unwrap_or(node)).starts_with('?')
                    || node.kind() == Kind::Ternary
                    || node.children().count() > 2
            }),
        };
        // What Go and C declare before a condition comes first; what Ruby writes there comes last.
        let is_early =
            |child: &Node| condition.is_some_and(|condition| child.span().end <= condition.span().start);
        let is_preamble = |child: &Node| {
            is_early(child)
                && matches!(self.language, Language::Go | Language::C | Language::Cpp | Language::Java)
        };
        let (preamble, rest): (Vec<_>, Vec<_>) =
            node.children().filter(|child| Some(*child) != condition).partition(is_preamble);
        preamble.into_iter().for_each(|child| drop(self.read(child)));
        if let Some(condition) = condition {
            let was_testing = std::mem::replace(&mut self.is_testing, true);
            self.read(condition);
            self.is_testing = was_testing;
        }
        let (mut result, mut is_number) = (None::<Value>, false);
        for child in rest {
            let value = match child.field() {
                Field::Type => {
                    is_number = variables::is_number_type(child.text());
                    continue;
                }
                _ if condition.is_some() => self.branch(child),
                _ => self.read(child),
            };
            result = Some(if let Some(result) = result { result.or(value) } else { value });
        }
        let result = result.unwrap_or_default();
        if is_number { Value::tainted(result.taint.without(Contexts::TEXTUAL)) } else { result }
    }

    /// Reads code that may not run.
    fn branch(&mut self, node: Node<'a>) -> Value {
        let outer_end = std::mem::replace(&mut self.block_end, node.span().end);
        self.variables.branch_depth += 1;
        let value = self.read(node);
        self.variables.branch_depth -= 1;
        self.block_end = outer_end;
        value
    }

    /// Its value is its last statement's.
    fn block(&mut self, node: Node<'a>) -> Value {
        let outer_end = std::mem::replace(&mut self.block_end, node.span().end);
        let was_testing = std::mem::take(&mut self.is_testing);
        let value = node.children().map(|child| self.read(child)).last();
        (self.block_end, self.is_testing) = (outer_end, was_testing);
        value.unwrap_or_default()
    }

    fn leave(&mut self, node: Node<'a>) -> Value {
        let returned = node.first().map(|child| {
            if child.kind() == Kind::Arguments { child.first().unwrap_or(child) } else { child }
        });
        let operands: Vec<_> = returned.into_iter().map(|child| self.operand(child)).collect();
        if node.text().starts_with("return") {
            let paths = &["return".into()];
            self.show(
                Event::Return,
                &Site { span: node.span(), code: node.text(), paths, operands: &operands, receiver: None },
            );
        }
        let block_end = self.block_end;
        self.watches.retain(|watch| watch.until > block_end);
        operands.into_iter().next().unwrap_or_default().value
    }

    /// Tries the rules on `site`.
    fn show(&mut self, event: Event, site: &Site) {
        for (index, _) in self.dialect.rules[event as usize].find(site.paths) {
            let rule = &self.rules.rules[index].item;
            let Some(hit) = self.matcher.hit(rule, site) else { continue };
            match rule.then.filter(|_| !self.matcher.is_growing) {
                None => self.hits.push(hit),
                Some(Sequel::ResultUnchecked) => self.unchecked = Some(hit).filter(|_| !self.is_testing),
                Some(Sequel::ArgumentUsed) => {
                    let argument =
                        site.operands.first().filter(|operand| !operand.code.contains(['[', '(', '*', '&']));
                    argument
                        .into_iter()
                        .for_each(|argument| self.watch(&argument.value.paths[0], hit.clone()));
                }
            }
        }
    }

    fn watch(&mut self, variable: &str, hit: Hit<'r>) {
        let at = hit.span.start;
        self.watches.retain(|watch| watch.until > at);
        if !variable.is_empty() && self.watches.len() < MAX_WATCHES {
            self.watches.push(Watch { variable: variable.into(), hit, until: self.block_end });
        }
    }

    /// Notes that `variable` is read at `at`, or that what it points to is.
    fn touch(&mut self, variable: &str, at: usize, is_followed: bool) {
        let Some(index) = self.watches.iter().position(|watch| watch.variable == variable) else { return };
        let is_freed = self.watches[index].hit.rule.then == Some(Sequel::ArgumentUsed);
        if is_followed || self.is_testing || is_freed {
            let watch = self.watches.swap_remove(index);
            if at < watch.until && (is_followed || !self.is_testing) {
                self.hits.push(watch.hit);
            }
        }
    }

    fn fact(&self, index: usize) -> &'r Fact {
        &self.rules.facts[index].item
    }

    /// What a name is known to give, whatever led to it.
    fn source(&self, paths: &[String]) -> Option<Value> {
        let role = self.fact(self.dialect.sources.find(paths).first()?.0).is;
        Some(origin_of(role).map_or_else(Value::default, Value::of))
    }

    fn mentions(&self, role: Role, code: &str) -> bool {
        let facts = self
            .rules
            .facts
            .iter()
            .filter(|fact| fact.item.is == role && fact.languages.contains(self.language));
        facts.flat_map(|fact| &fact.item.names).any(|marker| code.contains(marker))
    }

    /// From the start of the dotted name that ends in `name` to `end`.
    fn span_from(&self, name: Node, end: usize) -> Range<usize> {
        // A stream may be cut after a quote, before the word in it is known.
        let start = name.span().start + usize::from(name.text().starts_with(['"', '\'']));
        let before =
            &self.matcher.source[self.matcher.source.floor_char_boundary(start.saturating_sub(80))..start];
        let lead =
            before.bytes().rev().take_while(|byte| byte.is_ascii_alphanumeric() || b"_.$:@".contains(byte));
        start - lead.count()..end.max(start)
    }
}

fn origin_of(role: Role) -> Option<Origin> {
    match role {
        Role::Request => Some(Origin::Request),
        Role::Input => Some(Origin::Input),
        _ => None,
    }
}
