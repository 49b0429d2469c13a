//! A shell script as the commands that it would run.

use std::collections::HashMap;

use gatewright_core::ScanError;
use tree_sitter::{Node, Parser};

/// No script that a person or a model writes in earnest is nested deeper.
const MAX_DEPTH: usize = 200;
const MAX_WORD: usize = 64 << 10;

/// Programs that run the rest of their arguments, each with those of its options that take a value.
const WRAPPERS: [(&str, &str); 14] = [
    ("sudo", "-u -g -h -C -D"),
    ("doas", "-u"),
    ("env", "-u -C"),
    ("nohup", ""),
    ("time", ""),
    ("nice", "-n"),
    ("command", ""),
    ("builtin", ""),
    ("exec", ""),
    ("busybox", ""),
    ("setsid", ""),
    ("stdbuf", ""),
    ("timeout", "-s -k"),
    ("xargs", "-I -n -P -d"),
];

#[derive(Debug, Default)]
pub(super) struct Command {
    /// Without its folder, and without `sudo` and its like.
    pub program: String,
    /// Without quotes, and with the variables that the script set filled in.
    pub arguments: Vec<String>,
    /// The files that it is redirected from or to.
    pub redirects: Vec<String>,
    /// The text of its here-documents.
    pub stdin: Vec<String>,
    /// The indexes of the commands whose output it reads through a pipe, and of those that stand in its arguments.
    pub piped: Option<usize>,
    pub substituted: Vec<usize>,
    /// For one in a subshell, how many commands there are when that ends.
    pub scope_end: Option<usize>,
}

/// The commands of `script`, each after those that feed it.
pub(super) fn commands(script: &str) -> Result<Vec<Command>, ScanError> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_bash::LANGUAGE.into())?;
    let tree = parser.parse(script, None).ok_or("the command could not be parsed")?;
    let mut reader = Reader { script, commands: Vec::new(), variables: HashMap::new(), outputs: Vec::new() };
    reader.statement(tree.root_node(), None, 0)?;
    Ok(reader.commands)
}

struct Reader<'a> {
    script: &'a str,
    commands: Vec<Command>,
    /// Each one's text, and the commands whose output it holds.
    variables: HashMap<&'a str, (String, Vec<usize>)>,
    /// The commands whose output went into the words that were read last.
    outputs: Vec<usize>,
}

impl<'a> Reader<'a> {
    fn text(&self, node: Node) -> &'a str {
        self.script.get(node.byte_range()).unwrap_or_default()
    }

    /// Reads the commands in `node`, which is fed by the one at `piped`.
    fn statement(&mut self, node: Node, mut piped: Option<usize>, depth: usize) -> Result<(), ScanError> {
        let depth = deeper(depth)?;
        match node.kind() {
            "command" => return self.command(node, piped, depth),
            "variable_assignment" => {
                let outer = std::mem::take(&mut self.outputs);
                let value = node
                    .child_by_field_name("value")
                    .map_or(Ok(String::new()), |value| self.word(value, depth))?;
                let outputs = std::mem::replace(&mut self.outputs, outer);
                self.variables.insert(
                    node.child_by_field_name("name").map_or("", |name| self.text(name)),
                    (value, outputs),
                );
                return Ok(());
            }
            _ => {}
        }
        let first = self.commands.len();
        // A long list nests to the left, and is read without recursion.
        let mut children: Vec<Node> = node.named_children(&mut node.walk()).collect();
        children.reverse();
        while let Some(list) = children.pop_if(|first| first.kind() == "list" && node.kind() == "list") {
            children.extend(list.named_children(&mut list.walk()).collect::<Vec<_>>().into_iter().rev());
        }
        for child in children.into_iter().rev() {
            match self.commands.len().checked_sub(1).filter(|_| child.kind().ends_with("_redirect")) {
                Some(last) => self.redirect(child, last, depth)?,
                None => self.statement(child, piped, depth)?,
            }
            if node.kind() == "pipeline" {
                piped = self.commands.len().checked_sub(1);
            }
        }
        if ["subshell", "command_substitution"].contains(&node.kind()) {
            let end = self.commands.len();
            self.commands[first..].iter_mut().for_each(|command| _ = command.scope_end.get_or_insert(end));
        }
        Ok(())
    }

    fn command(&mut self, node: Node, piped: Option<usize>, depth: usize) -> Result<(), ScanError> {
        let outer = std::mem::take(&mut self.outputs);
        let (redirects, parts): (Vec<Node>, Vec<Node>) =
            node.named_children(&mut node.walk()).partition(|child| child.kind().ends_with("_redirect"));
        let mut words = Vec::new();
        for part in parts {
            match part.kind() {
                "variable_assignment" => self.statement(part, None, depth)?,
                // Unquoted, a variable may stand for several words.
                _ if self.text(part).starts_with('$') && !self.text(part).starts_with("$'") => {
                    words.extend(self.word(part, depth)?.split(' ').map(String::from))
                }
                _ => words.push(self.word(part, depth)?),
            }
        }
        let mut words = unwrapped(&words).iter().cloned();
        let program = words.next().unwrap_or_default().rsplit('/').next().unwrap_or_default().to_owned();
        let substituted = std::mem::replace(&mut self.outputs, outer);
        self.commands.push(Command {
            program,
            arguments: words.collect(),
            piped,
            substituted,
            ..Command::default()
        });
        let index = self.commands.len() - 1;
        redirects.into_iter().try_for_each(|redirect| self.redirect(redirect, index, depth))
    }

    fn redirect(&mut self, node: Node, command: usize, depth: usize) -> Result<(), ScanError> {
        for child in node.named_children(&mut node.walk()) {
            let first = self.commands.len();
            match child.kind() {
                "heredoc_start" | "heredoc_end" | "file_descriptor" => {}
                "heredoc_body" => {
                    let body = self.text(child).into();
                    self.commands[command].stdin.push(body);
                    self.statement(child, None, depth)?;
                }
                "file_redirect" => self.redirect(child, command, deeper(depth)?)?,
                "pipeline" | "command" | "list" => {
                    self.statement(child, Some(command).filter(|_| child.kind() == "pipeline"), depth)?
                }
                _ => {
                    let word = self.word(child, depth)?;
                    let fed = first..self.commands.len();
                    let command = &mut self.commands[command];
                    command.substituted.extend(fed);
                    if node.kind() == "file_redirect" {
                        command.redirects.push(word)
                    } else {
                        command.stdin.push(word)
                    }
                }
            }
        }
        Ok(())
    }

    fn word(&mut self, node: Node, depth: usize) -> Result<String, ScanError> {
        let (depth, text) = (deeper(depth)?, self.text(node));
        Ok(match node.kind() {
            "word" => text.replace('\\', ""),
            "raw_string" => text.trim_matches('\'').into(),
            "ansi_c_string" => text.trim_start_matches('$').trim_matches('\'').into(),
            "string_content" => text.replace("\\\"", "\""),
            "simple_expansion" | "expansion" => {
                match self.variables.get(text.trim_matches(['$', '{', '}'])) {
                    Some((value, outputs)) => {
                        self.outputs.extend(outputs.iter().take(8));
                        value.clone()
                    }
                    None if text == "${IFS}" => " ".into(),
                    None => text.into(),
                }
            }
            "command_substitution" | "process_substitution" => {
                self.statement(node, None, depth)?;
                self.outputs.extend(self.commands.len().checked_sub(1));
                let echoed =
                    self.commands.last().filter(|last| last.program == "echo" && last.piped.is_none());
                echoed.map_or("$(…)".into(), |echo| echo.arguments.join(" "))
            }
            _ if node.named_child_count() == 0 => text.trim_matches('"').into(),
            _ => {
                let (mut word, mut end) = (String::new(), node.start_byte());
                for part in node.named_children(&mut node.walk()) {
                    word += self.script.get(end..part.start_byte()).unwrap_or_default().trim_matches('"');
                    word += &self.word(part, depth)?;
                    end = part.end_byte();
                    // Doubling a variable again and again would fill the memory.
                    word.truncate(word.floor_char_boundary(MAX_WORD.max(text.len())));
                }
                word
            }
        })
    }
}

fn deeper(depth: usize) -> Result<usize, ScanError> {
    if depth < MAX_DEPTH { Ok(depth + 1) } else { Err("the command is nested too deeply to read".into()) }
}

fn unwrapped(mut words: &[String]) -> &[String] {
    let wrapper = |words: &[String]| {
        WRAPPERS
            .iter()
            .find(|(name, _)| words.first().is_some_and(|word| word.rsplit('/').next() == Some(name)))
    };
    while let Some((_, valued)) = wrapper(words) {
        let mut length = 1;
        while let Some(word) = words
            .get(length)
            .filter(|word| word.starts_with(|c: char| c == '-' || c.is_ascii_digit()) || word.contains('='))
        {
            length += 1 + usize::from(valued.split(' ').any(|option| option == word));
        }
        // By itself, `env` is a command.
        let Some(rest) = words.get(length..).filter(|rest| !rest.is_empty()) else { break };
        words = rest;
    }
    words
}
