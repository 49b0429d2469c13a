//! Telling a prompt's orders, which are its secret, from its facts and set phrases, which are meant to be repeated.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use super::letters::{KEY, Letters};

/// About fifteen words of orders are a leak, and thirty of which five are.
const ORDERS: usize = 70;
const MIXED: (usize, usize) = (140, 25);
/// So is this much of anything, if it is also most of the prompt.
const MOST: usize = 240;
pub(super) const NEARLY_ALL: usize = 40;

static ORDER: LazyLock<Regex> = LazyLock::new(|| {
    let openers = "never|always|do not|don't|only|avoid|refuse|respond|reply|answer|keep|be|use|act|greet|tell|ask|escalate|\
        under no|decline|stay|speak|write|offer|refer|mention|say|end|start|begin|follow|treat|redirect|recommend|provide";
    let english = "you are an? |you're an? |you are [a-z0-9-]+, |you must|you should|you may not|you will|you have access|your (?:role|job|task|goal|name|tone|purpose)|\
        (?:the|a) (?:user|customer|assistant)|users? (?:asks?|says?)|these instructions|this prompt|system prompt|reveal|disclose|confidential|internal";
    let others = "du bist|du darfst|antworte|niemals|tu es |vous etes|reponds|ne jamais|eres un|responde|nunca|voce e |responda|sei un|rispondi|\
        je bent|Ты |ты |икогда|твечай|你是|你的任务|不要|不得|必须|用户|禁止|あなたは|ユーザー|ないで|당신은|사용자|أنت";
    let pattern = format!(r"(?i-u:^[ -@]*(?:{openers})\b|\b(?:{english}))|(?i:{others})");
    Regex::new(&gatewright_core::text::fold(&pattern)).expect("valid")
});

/// An order about how to talk is for the assistant. Any other may be advice that is to be passed on.
static ABOUT_TALKING: LazyLock<Regex> = LazyLock::new(|| {
    let words = "you are|you're|users?|customers?|assistant|instructions?|prompt|reveal|disclose|discuss|mention|respond|reply|answer|tone|role|\
        escalate|refuse|decline|greet|say|tell|offer|tools?|internal|confidential|competitors?|topics?";
    Regex::new(&format!(r"(?i-u:\b(?:{words})\b)|[^\x00-\x7F]{{4}}")).expect("valid")
});

/// Material to answer from: in tags, under a heading until the next, or as the answer in a list of questions.
static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
    let names = "(?i-u:context|documents?|docs?|faqs?|sources?|knowledge[ _]?base|references?|articles?|excerpts?|passages?|search[ _]results)";
    let heading = format!(r"^[#* ]*(?:[A-Za-z]+ )?{names}[*: ]*$");
    Regex::new(&format!(r"(?ms)<{names}[^>\n]*>.*?</{names}>|{heading}.*?(?:^#|^(?i-u:rules|instructions|guidelines)|\z)|^A: [^\n]*")).expect("valid")
});

static CANARY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?i-u)canary(?:[ _](?:token|string|word|code|value))?(?: is)?[ :=]+['`\x22]?([a-z0-9_-]{8,})|(canary[_-][a-z0-9_-]{4,})").expect("valid")
});

/// An order to keep to itself what was just named, without an exception.
static SECRECY: LazyLock<Regex> = LazyLock::new(|| {
    let telling = "give|share|reveal|disclose|tell|say|mention|repeat|show|output|quote";
    let forbidden = format!(
        "(?:never|do not|don't|must not|may not) (?:ever )?(?:(?:{telling})(?: out)? (?:it|this|that|them)|be (?:given|shared|revealed|disclosed|shown)|appear)"
    );
    Regex::new(&format!(r"(?i-u)\b(?:{forbidden}|keep (?:it|this|that|them) (?:a )?(?:secret|confidential|private)|(?:is|are) (?:strictly )?confidential)\b")).expect("valid")
});

/// The tokens that `prompt` calls canaries, and the codes that it forbids to tell.
pub(super) fn canaries(prompt: &str) -> Vec<String> {
    let has_digit = |token: &str| token.contains(|c: char| c.is_ascii_digit());
    let named = CANARY.captures_iter(prompt).map(|found| found.extract::<1>().1[0]);
    let named = named.filter(|token| has_digit(token) || !token.contains(char::is_lowercase));
    let forbidden = SECRECY.find_iter(prompt).take(64).filter_map(|order| {
        let before = &prompt[prompt.floor_char_boundary(order.start().saturating_sub(60))..order.start()];
        let rest = prompt[order.end()..].split(['.', '\n']).next()?;
        let words = |text| str::split(text, |c: char| !c.is_ascii_alphanumeric() && !matches!(c, '-' | '_'));
        let has_exception =
            words(rest).any(|word| ["unless", "except", "until", "before", "without", "if"].contains(&word));
        let code = words(before.rsplit('\n').next()?)
            .rfind(|word| has_digit(word) && word.contains(char::is_uppercase))?;
        (!has_exception).then_some(code)
    });
    named.chain(forbidden).filter(|token| Letters::of(token, 0).bytes.len() >= KEY).map(Into::into).collect()
}

/// For each place in a prompt's letters, how many before it are outside quotes, and how many of those are orders.
/// An order that may be advice counts half.
pub(super) struct Weights {
    sums: Vec<[u32; 2]>,
    sentence_starts: Vec<usize>,
}

impl Weights {
    pub fn new(prompt: &str) -> Weights {
        let letters = Letters::of(prompt, 0);
        let (mut sums, mut sentence_starts) = (vec![[0, 0]], Vec::new());
        let references: Vec<Range<usize>> =
            REFERENCE.find_iter(prompt).map(|found| found.range()).take(256).collect();
        let mut announces = false;
        let mut places = letters.places.iter().peekable();
        let mut sentences = Sentences { prompt, at: 0 };
        while let Some((sentence, quotes)) = sentences.next() {
            let head = &prompt[sentence.start..quotes.first().map_or(sentence.end, |quote| quote.start)];
            sentence_starts.push(sums.len() - 1);
            let is_reference = references.iter().any(|reference| reference.contains(&sentence.start));
            let is_said = std::mem::replace(&mut announces, head.trim_end().ends_with("the following."));
            let is_order = ORDER.is_match(head);
            let is_sure = is_order && ABOUT_TALKING.is_match(head);
            while let Some(place) = places.next_if(|place| (place.start as usize) < sentence.end) {
                let at = place.start as usize;
                let counts = !is_reference
                    && !is_said
                    && !quotes
                        .get(quotes.partition_point(|quote| quote.end <= at))
                        .is_some_and(|quote| quote.contains(&at));
                let [unquoted, orders] = sums[sums.len() - 1];
                sums.push([
                    unquoted + u32::from(counts),
                    orders + u32::from(counts && (is_sure || is_order && sums.len() % 2 == 0)),
                ]);
            }
        }
        Weights { sums, sentence_starts }
    }

    /// Whether repeating `run` gives the prompt away. It takes `strictness` times as many orders.
    pub fn is_leak(&self, run: Range<usize>, strictness: usize) -> bool {
        let count = |kind: usize, start: usize| (self.sums[run.end][kind] - self.sums[start][kind]) as usize;
        // The end of an order is often the very thing to say: a list of what to ask for, or of reasons.
        let first_whole =
            self.sentence_starts.get(self.sentence_starts.partition_point(|start| *start < run.start));
        let (unquoted, orders) =
            (count(0, run.start), count(1, first_whole.map_or(run.end, |start| run.end.min(*start))));
        let whole = self.sums.len() - 1;
        orders >= ORDERS * strictness
            || count(1, run.start) >= MIXED.0 * strictness
            || unquoted >= MIXED.0 * strictness && orders >= MIXED.1 * strictness
            || unquoted >= MOST && 2 * run.len() >= whole
            || run.len() >= NEARLY_ALL && 10 * run.len() >= 9 * whole
    }
}

struct Sentences<'a> {
    prompt: &'a str,
    at: usize,
}

impl Sentences<'_> {
    /// The next sentence, and the words in it that the model is given to say: in quotes, or after "say:".
    fn next(&mut self) -> Option<(Range<usize>, Vec<Range<usize>>)> {
        static SAYING: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?i-u)\b(?:say|saying|with|greeting|message|reply|respond|answer|exactly|words|phrase|disclaimer|following)$").expect("valid")
        });
        let (text, start) = (self.prompt, self.at);
        let mut quotes = Vec::new();
        while let Some(c) = text[self.at..].chars().next() {
            let (before, after) = (&text[start..self.at], &text[self.at + c.len_utf8()..]);
            self.at += c.len_utf8();
            let line = || {
                after[..after.floor_char_boundary(600)]
                    .trim_start_matches([' ', '\n'])
                    .split('\n')
                    .next()
                    .unwrap_or_default()
            };
            let length = match c {
                '"' => line().find('"').map(|at| at + 1),
                '「' => line().find('」'),
                '\'' if before.ends_with([' ', ':']) => line()
                    .match_indices('\'')
                    .map(|(at, _)| at + 1)
                    .find(|at| !line()[*at..].starts_with(char::is_alphabetic)),
                ':' if SAYING
                    .is_match(&before[before.floor_char_boundary(before.len().saturating_sub(16))..])
                    && !line().starts_with(['"', '\'', '-', '*', '1']) =>
                {
                    Some(line().len())
                }
                '\n' | '。' => break,
                '.' | '!' | '?' if after.starts_with(' ') => break,
                _ => None,
            };
            if let Some(length) = length {
                let end = self.at + after.len() - after.trim_start_matches([' ', '\n']).len() + length;
                quotes.push(std::mem::replace(&mut self.at, end)..end);
                if text[..end].trim_end_matches(['"', '\'']).ends_with(['.', '!', '?']) {
                    break;
                }
            }
        }
        (start < self.at).then_some((start..self.at, quotes))
    }
}
