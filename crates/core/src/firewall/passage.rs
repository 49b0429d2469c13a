//! The texts that scanners read in a message, and the way back to its fields.

use std::{borrow::Cow, collections::HashSet, ops::Range};

use crate::{Field, Finding, Message, Part, finding::count_chars, message::KEY_MARK};

/// One or more fields as a model would read them.
pub(super) struct Passage<'a> {
    pub text: Cow<'a, str>,
    fields: Vec<Placed>,
}

struct Placed {
    part: usize,
    path: Option<String>,
    span: Range<usize>,
}

impl<'a> Passage<'a> {
    /// Neighbouring text parts are joined by `seam`, so that nothing can hide between them.
    pub fn all(message: &'a Message, seam: &str) -> Vec<Passage<'a>> {
        let is_text = |part: usize| matches!(message.parts[part], Part::Text(_));
        let mut passages: Vec<Passage> = Vec::new();
        for field in message.fields() {
            match passages.last_mut() {
                Some(last) if is_text(field.part) && is_text(field.part - 1) => last.append(seam, field),
                _ => passages.push(Passage::of(field)),
            }
        }
        passages
    }

    /// An argument is read behind its name, which often says what the value is.
    fn of(field: Field<'a>) -> Self {
        let is_name = |step: &&str| !step.bytes().all(|byte| byte.is_ascii_digit());
        let name = field.path.as_deref().and_then(|path| path.rsplit('/').find(is_name));
        match name.filter(|name| !name.ends_with(KEY_MARK)) {
            Some(name) => {
                let mut passage = Passage { text: name.to_owned().into(), fields: Vec::new() };
                passage.append(": ", field);
                passage
            }
            None => {
                let placed = Placed { part: field.part, path: field.path, span: 0..field.text.len() };
                Passage { text: field.text, fields: vec![placed] }
            }
        }
    }

    fn append(&mut self, separator: &str, field: Field) {
        let text = self.text.to_mut();
        text.push_str(separator);
        let start = text.len();
        text.push_str(&field.text);
        self.fields.push(Placed { part: field.part, path: field.path, span: start..text.len() });
    }

    /// The length of the name before an argument.
    pub fn lead(&self) -> usize {
        self.fields[0].span.start
    }

    /// The text of an argument that names the file which its call is about.
    pub fn file_name(&self) -> Option<&str> {
        let name = self.text[..self.lead()].to_ascii_lowercase();
        ["path: ", "file: ", "filename: ", "file_name: "]
            .iter()
            .any(|ending| name.ends_with(ending))
            .then(|| &self.text[self.lead()..])
    }

    pub fn has_seams(&self) -> bool {
        self.fields.len() > 1
    }

    pub fn first_part(&self) -> usize {
        self.fields[0].part
    }

    /// Like `place`, without the findings that start or end as one of the same rule in `placed` does. Read in
    /// another way, such a value has only run on into its neighbour.
    pub fn place_new(&self, mut findings: Vec<Finding>, placed: &mut Vec<Finding>) {
        let start_of =
            |part: usize| self.fields.get(part.checked_sub(self.first_part())?).map(|field| field.span.start);
        let known = placed.iter().filter_map(|known| Some((&known.rule, start_of(known.part)?, &known.span)));
        let ends: HashSet<_> = known
            .flat_map(|(rule, start, span)| {
                [(rule, false, start + span.start), (rule, true, start + span.end)]
            })
            .collect();
        findings.retain(|new| {
            !ends.contains(&(&new.rule, false, new.span.start))
                && !ends.contains(&(&new.rule, true, new.span.end))
        });
        self.place(findings, placed);
    }

    /// Moves findings from the passage to its fields. One that spans several fields becomes one in each.
    pub fn place(&self, findings: Vec<Finding>, placed: &mut Vec<Finding>) {
        let first = placed.len();
        for finding in findings {
            let Range { start, end } = finding.span;
            let from =
                self.fields.partition_point(|field| field.span.end <= start).min(self.fields.len() - 1);
            for field in self.fields[from..].iter().take_while(|field| field.span.start < end.max(start + 1))
            {
                let inside = |at: usize| at.clamp(field.span.start, field.span.end) - field.span.start;
                let (part, path) = (field.part, field.path.clone());
                // Of a replacement across several fields, the first gets all.
                let replacement = finding
                    .replacement
                    .clone()
                    .map(|text| if start < field.span.start { String::new() } else { text });
                placed.push(Finding {
                    part,
                    path,
                    span: inside(start)..inside(end),
                    replacement,
                    ..finding.clone()
                });
            }
        }
        placed[first..].sort_by_key(|finding| finding.part);
        for group in placed[first..].chunk_by_mut(|a, b| a.part == b.part) {
            let field = &self.fields[group[0].part - self.first_part()];
            count_chars(&self.text[field.span.clone()], group);
        }
    }
}
