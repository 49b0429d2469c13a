//! A syntax tree in terms that all the grammars share.

use std::{cell::RefCell, ops::Range, sync::OnceLock};

use crate::language::Language;

/// What a node does with values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Arguments,
    Argument,
    Assignment,
    /// A value and the name that `as` gives it.
    Aliased,
    Backticks,
    Binary,
    Block,
    Call,
    Comprehension,
    Constant,
    Declaration,
    /// A function with the decorators above it.
    Decorated,
    Dereference,
    Function,
    /// A type's name with its arguments, or a function's.
    Generic,
    /// Stands for the body that follows the statement.
    Heredoc,
    Ignored,
    Index,
    /// A call that the grammar knows by its keyword, such as `echo`.
    Keyword,
    List,
    Loop,
    Member,
    Name,
    New,
    Other,
    Pair,
    Parameters,
    /// Ends a path through the function, with or without a value.
    Return,
    Ternary,
    Text,
    /// The part of a string that is written out.
    TextContent,
}

/// The grammars' names for each kind.
const KINDS: &[(Kind, &str)] = &[
    (
        Kind::Arguments,
        "arguments argument_list token_tree literal_value field_initializer_list annotation_argument_list \
        attribute_argument_list",
    ),
    (Kind::Argument, "argument attribute_argument"),
    (
        Kind::Assignment,
        "assignment assignment_expression augmented_assignment augmented_assignment_expression \
        operator_assignment compound_assignment_expr variable_declarator init_declarator short_var_declaration \
        assignment_statement var_spec const_spec let_declaration let_condition variable_assignment named_expression \
        const_item static_item public_field_definition property_element const_element preproc_def resource \
        range_clause for_in_clause",
    ),
    (Kind::Aliased, "as_pattern"),
    (Kind::Backticks, "subshell shell_command_expression"),
    (Kind::Binary, "binary binary_expression binary_operator boolean_operator comparison_operator"),
    (Kind::Block, "block statement_block compound_statement case_statement body_statement then else"),
    (
        Kind::Call,
        "call call_expression method_invocation invocation_expression function_call_expression \
        member_call_expression nullsafe_member_call_expression scoped_call_expression macro_invocation command \
        annotation marker_annotation",
    ),
    (Kind::Comprehension, "list_comprehension generator_expression set_comprehension"),
    (
        Kind::Constant,
        "integer float number true false none null nil boolean number_literal integer_literal \
        real_literal int_literal float_literal boolean_literal null_literal char_literal character_literal \
        rune_literal decimal_integer_literal hex_integer_literal octal_integer_literal \
        decimal_floating_point_literal simple_symbol hash_key_symbol sizeof_expression undefined word nullptr \
        class_literal typeof_expression preproc_arg",
    ),
    (Kind::Declaration, "declaration local_variable_declaration field_declaration variable_declaration"),
    (Kind::Decorated, "decorated_definition"),
    (Kind::Dereference, "pointer_expression"),
    (
        Kind::Function,
        "function_definition function_declaration method_definition method_declaration \
        constructor_declaration function_item method singleton_method arrow_function function_expression \
        func_literal lambda lambda_expression closure_expression anonymous_function local_function_statement \
        generator_function generator_function_declaration do_block anonymous_method_expression",
    ),
    (Kind::Generic, "generic_name generic_type generic_function template_function template_type"),
    (Kind::Heredoc, "heredoc_beginning"),
    (
        Kind::Ignored,
        "comment line_continuation line_comment block_comment import_statement import_from_statement import_declaration \
        use_declaration using_directive namespace_use_declaration package_declaration preproc_include string_start \
        string_end interpolation_start interpolation_brace interpolation_quote heredoc_start heredoc_end \
        type_conversion format_specifier mutable_specifier modifier type_arguments type_argument_list \
        raw_string_start raw_string_end raw_string_delimiter regex_flags interface_declaration \
        type_alias_declaration",
    ),
    (
        Kind::Index,
        "subscript subscript_expression element_reference index_expression array_access \
        element_access_expression slice_expression",
    ),
    (
        Kind::Keyword,
        "echo_statement print_intrinsic exit_statement include_expression include_once_expression \
        require_expression require_once_expression exec_statement print_statement delete_expression \
        assert_statement",
    ),
    (
        Kind::List,
        "list tuple set array array_initializer array_expression array_creation_expression \
        initializer_list initializer_expression collection_expression string_array expression_list \
        sequence_expression object hash dictionary",
    ),
    (
        Kind::Loop,
        "for_statement for_in_statement enhanced_for_statement foreach_statement for_expression \
        for_range_loop for",
    ),
    (
        Kind::Member,
        "attribute member_expression field_access field_expression selector_expression \
        member_access_expression nullsafe_member_access_expression scoped_identifier qualified_identifier \
        scope_resolution qualified_name class_constant_access_expression scoped_property_access_expression \
        scoped_type_identifier qualified_type",
    ),
    (
        Kind::Name,
        "identifier name variable_name constant instance_variable class_variable global_variable \
        type_identifier field_identifier property_identifier package_identifier namespace_identifier \
        shorthand_property_identifier shorthand_property_identifier_pattern special_variable_name this self \
        command_name predefined_type implicit_parameter namespace_name",
    ),
    (Kind::New, "new_expression object_creation_expression composite_literal struct_expression"),
    (
        Kind::Pair,
        "pair keyword_argument keyed_element field_initializer element_value_pair jsx_attribute \
        array_element_initializer",
    ),
    (
        Kind::Parameters,
        "parameters formal_parameters parameter_list method_parameters block_parameters \
        lambda_parameters closure_parameters inferred_parameters",
    ),
    (
        Kind::Return,
        "return_statement return return_expression goto_statement break_statement continue_statement \
        throw_statement",
    ),
    (Kind::Ternary, "conditional_expression"),
    (
        Kind::Text,
        "string string_literal interpreted_string_literal raw_string_literal template_string \
        encapsed_string heredoc heredoc_body nowdoc interpolated_string_expression verbatim_string_literal \
        raw_string concatenated_string concatenation regex bare_string",
    ),
    (
        Kind::TextContent,
        "string_content string_fragment multiline_string_fragment string_literal_content \
        interpreted_string_literal_content raw_string_literal_content raw_string_content heredoc_content \
        escape_sequence regex_pattern nowdoc_body escape_interpolation",
    ),
];

/// What a node is to its parent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Field {
    Body,
    Condition,
    Receiver,
    /// What is assigned to, declared or named.
    Target,
    Type,
    Value,
    None,
}

fn field(name: &str) -> Field {
    match name {
        "body" | "block" => Field::Body,
        "condition" => Field::Condition,
        "receiver" | "object" | "scope" => Field::Receiver,
        "left" | "name" | "declarator" | "pattern" | "variable" | "method" | "parameter" => Field::Target,
        "type" | "return_type" | "returns" | "result" => Field::Type,
        "right" | "value" | "default_value" => Field::Value,
        _ => Field::None,
    }
}

fn kind(language: Language, name: &str) -> Kind {
    match (language, name) {
        (Language::Ruby, "block") => Kind::Function,
        (Language::Shell, "subshell") | (Language::Rust | Language::Php, "attribute") => Kind::Other,
        (Language::CSharp, "attribute") => Kind::Call,
        (Language::Rust, "unsafe_block") => Kind::Keyword,
        _ => {
            let known = KINDS.iter().find(|(_, names)| names.split(' ').any(|known| known == name));
            known.map_or(Kind::Other, |(kind, _)| *kind)
        }
    }
}

/// A grammar's kinds and fields by their numbers.
struct Table {
    kinds: Vec<OnceLock<Kind>>,
    fields: Vec<Field>,
}

impl Table {
    fn of(language: Language, grammar: &tree_sitter::Language) -> &'static Table {
        // PHP has one grammar with tags and one without.
        static TABLES: [OnceLock<Table>; Language::COUNT + 1] = [const { OnceLock::new() }; _];
        let index = if grammar.name() == Some("php") { Language::COUNT } else { language as usize };
        TABLES[index].get_or_init(|| Table {
            kinds: vec![OnceLock::new(); grammar.node_kind_count()],
            fields: (0..=grammar.field_count() as u16)
                .map(|id| grammar.field_name_for_id(id).map_or(Field::None, field))
                .collect(),
        })
    }
}

struct Entry {
    kind: Kind,
    field: Field,
    span: Range<usize>,
    /// The index past its last descendant.
    end: usize,
}

/// The named nodes of a source, parents first.
pub(crate) struct Tree<'a> {
    source: &'a str,
    entries: Vec<Entry>,
}

thread_local! {
    static PARSER: RefCell<tree_sitter::Parser> = RefCell::default();
}

impl<'a> Tree<'a> {
    /// `None` for a language without a grammar.
    pub fn parse(source: &'a str, language: Language) -> Option<Tree<'a>> {
        let grammar = language.grammar(source)?;
        let table = Table::of(language, &grammar);
        let parsed = PARSER.with_borrow_mut(|parser| {
            parser.set_language(&grammar).expect("the grammars fit the parser's version");
            parser.parse(source, None).expect("nothing cancels the parser")
        });
        let mut entries: Vec<Entry> = Vec::with_capacity(source.len() / 6);
        let mut parents = Vec::new();
        let mut cursor = parsed.walk();
        loop {
            let node = cursor.node();
            let known = table.kinds.get(usize::from(node.kind_id()));
            let kind = known.map_or(Kind::Other, |known| *known.get_or_init(|| kind(language, node.kind())));
            if node.is_named() && kind != Kind::Ignored || parents.is_empty() {
                let field = cursor.field_id().map_or(Field::None, |id| table.fields[usize::from(id.get())]);
                let span = source.floor_char_boundary(node.start_byte())
                    ..source.floor_char_boundary(node.end_byte());
                entries.push(Entry { kind, field, span, end: entries.len() + 1 });
                if !matches!(kind, Kind::Name | Kind::Constant | Kind::TextContent)
                    && cursor.goto_first_child()
                {
                    parents.push(entries.len() - 1);
                    continue;
                }
            }
            while !cursor.goto_next_sibling() {
                let Some(parent) = parents.pop() else { return Some(Tree { source, entries }) };
                cursor.goto_parent();
                entries[parent].end = entries.len();
            }
        }
    }

    pub fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    tree: &'a Tree<'a>,
    index: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.tree.entries[self.index]
    }

    pub fn kind(self) -> Kind {
        self.entry().kind
    }

    pub fn field(self) -> Field {
        self.entry().field
    }

    pub fn span(self) -> Range<usize> {
        self.entry().span.clone()
    }

    pub fn text(self) -> &'a str {
        &self.tree.source[self.span()]
    }

    /// The text between it and the later `next`, such as an operator.
    pub fn gap(self, next: Node) -> &'a str {
        self.tree
            .source
            .get(self.span().end..next.span().start)
            .unwrap_or_default()
            .trim_matches(|c: char| c.is_whitespace() || c == '\\')
    }

    /// Whether it holds the arguments of a Rust macro.
    pub fn is_tokens(self) -> bool {
        self.tree.source[..self.span().start].ends_with('!')
    }

    pub fn children(self) -> impl Iterator<Item = Node<'a>> + Clone {
        let at = move |index| (index < self.entry().end).then_some(Node { tree: self.tree, index });
        std::iter::successors(at(self.index + 1), move |child| at(child.entry().end))
    }

    pub fn first(self) -> Option<Node<'a>> {
        self.children().next()
    }

    pub fn last(self) -> Option<Node<'a>> {
        self.children().last()
    }

    pub fn child(self, field: Field) -> Option<Node<'a>> {
        self.children().find(|child| child.field() == field)
    }

    pub fn child_of_kind(self, kind: Kind) -> Option<Node<'a>> {
        self.children().find(|child| child.kind() == kind)
    }

    /// Itself and all that it holds.
    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        (self.index..self.entry().end).map(move |index| Node { tree: self.tree, index })
    }

    /// The nodes that start after it has ended.
    pub fn following(self) -> impl Iterator<Item = Node<'a>> {
        (self.entry().end..self.tree.entries.len()).map(move |index| Node { tree: self.tree, index })
    }
}
