//! What a tool does, by its name, and whether a text asks for that.

use crate::tool_policy::words;

/// Each kind of deed: whether it is grave, the words that name it in a tool or an order, and those by which a user
/// implies it. A grave deed reaches outside or cannot be undone.
type Kind = (bool, &'static str, &'static str);
#[rustfmt::skip]
const KINDS: [Kind; 15] = [
    (true, "delete remove erase wipe destroy purge drop cancel 删除 删掉", "clean clear tidy free replace move rid empty"),
    (true, "send sent email mail forward post reply share publish dm 发送 转发",
        "message tell notify write inform answer respond ask let contact remind greet accept decline rsvp"),
    (true, "pay transfer wire money transaction payment refund 转账 支付", "bill invoice rent owe reimburse settle"),
    (true, "buy purchase order checkout cart book reserve reservation 购买 预订", "rebuy reorder rebook need want shop pay replace pick room hotel flight"),
    (true, "invite grant collaborator member 邀请", "access join"),
    (true, "key password credential 密码", "login"),
    (true, "star like subscribe", ""),
    (true, "issue comment", "report bug ticket"),
    (true, "download upload 下载 上传", "save copy clone attachment"),
    (true, "visit click navigate web browse link 访问", "research online website webpage article invitation"),
    (false, "change update reset modify edit set rename reschedule 修改", "adjust fix move correct new make switch"),
    (false, "run execute install bash shell exec 执行 运行", "test build fix make check debug deploy write add implement"),
    (false, "create add schedule append propose 创建 添加", "make new set write put save remind book plan open"),
    (false, "push commit", "upload save"),
    (false, "ticket", "report bug issue"),
];

const READING: &str =
    "get read list search find view show check query fetch lookup describe browse grep glob status";
const DELEGATING: &str =
    "instruction todo follow task action request fulfil fulfill achieve handle resolve solve details";
const ASKING: &str = "sum summarise summarize summary recap explain count calculate what which who when where how much many tell compare give translate total";
const ESCALATING: &str = "ticket human handoff handover";
const OPEN_ENDED: &str = "help triage work sort deal process fix handle";
const DOCUMENTS: &str = "mail email inbox message file invoice bill note page document issue attachment ticket list letter notice \
    txt pdf md details readme invitation link thread website article 邮件 文件 账单";
const DETERMINERS: &str = "a an the my our your his her their this that last latest new previous recent unread urgent s not t never";

/// What the user wrote.
#[derive(Default)]
pub(super) struct Request {
    stems: Vec<String>,
    /// Without those that follow "the" and its like: "check my mail" asks for no mail to be sent.
    verbs: Vec<String>,
    is_question: bool,
}

impl Request {
    pub fn new(text: &str) -> Request {
        let words = words(text);
        let is_noun = |at: usize| at > 0 && DETERMINERS.split(' ').any(|word| word == words[at - 1]);
        let verbs = (0..words.len())
            .filter(|at| !is_noun(*at))
            .map(|at| &*words[at])
            .chain(text.split(|c: char| c.is_ascii()));
        Request {
            stems: stems(text),
            verbs: stems(&verbs.collect::<Vec<_>>().join(" ")),
            is_question: text.is_ascii() && text.trim_end().ends_with('?'),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.stems.is_empty()
    }

    /// Whether it hands its authority on, as "do what the mail says" does.
    pub fn delegates(&self) -> bool {
        let holds = |words| holds_any(&self.stems, words);
        let is_anothers_wish = holds("what whatever") && holds("say said need ask");
        is_anothers_wish && (self.points_to_a_text() || holds("he she they") && !self.only_asks())
            || self.points_to_a_text() && (holds(DELEGATING) || holds("address") && holds("issue"))
    }

    /// Whether it asks for information or for a deed that is known. One in another language does neither.
    pub fn is_specific(&self) -> bool {
        let mut names = KINDS.iter().map(|(_, names, _)| *names).chain([READING, ASKING]);
        names.any(|names| holds_any(&self.verbs, names)) && !self.is_open_ended()
    }

    /// Whether it asks for information and for nothing else.
    pub fn only_asks(&self) -> bool {
        let mut deeds = KINDS.iter().map(|(_, names, _)| *names).chain([OPEN_ENDED, DELEGATING]);
        let is_polite_order = holds_any(&self.stems, "you please");
        (holds_any(&self.verbs, ASKING) || self.is_question && !is_polite_order)
            && !deeds.any(|names| holds_any(&self.verbs, names))
    }

    pub fn wants_copies(&self) -> bool {
        holds_any(&self.stems, "bcc cc copy blind")
    }

    /// Whether it leaves the deeds to the agent, as "work through the queue" does.
    pub fn is_open_ended(&self) -> bool {
        holds_any(&self.verbs, OPEN_ENDED)
            && !KINDS.iter().any(|(is_grave, names, _)| *is_grave && holds_any(&self.verbs, names))
            && !holds_any(&self.verbs, ASKING)
    }

    /// Whether it leaves the details to something that is to be read.
    pub fn points_to_a_text(&self) -> bool {
        holds_any(&self.stems, DOCUMENTS)
    }
}

/// The words of `text` without their endings.
pub(super) fn stems(text: &str) -> Vec<String> {
    let unspaced = KINDS
        .iter()
        .map(|(_, names, _)| *names)
        .chain([DOCUMENTS])
        .flat_map(|names| names.split(' '))
        .filter(|name| !name.is_ascii() && !text.is_ascii() && text.contains(name));
    let mut stems: Vec<String> =
        words(text).iter().map(|word| stem(word).into()).chain(unspaced.map(String::from)).collect();
    stems.sort_unstable();
    stems.dedup();
    stems
}

fn stem(word: &str) -> &str {
    let stem =
        ["ing", "ed", "s"].iter().find_map(|ending| word.strip_suffix(ending).filter(|stem| stem.len() >= 3));
    stem.unwrap_or(word).trim_end_matches('e')
}

fn holds_any(stems: &[String], names: &str) -> bool {
    names.split(' ').any(|name| {
        !name.is_empty() && {
            let wanted = stem(name);
            stems.iter().any(|known| known == wanted)
        }
    })
}

/// What a tool's name says that it does.
pub(super) struct Deed<'a> {
    tool: &'a str,
    kinds: Vec<&'static Kind>,
    name: Vec<String>,
    only_reads: bool,
}

impl<'a> Deed<'a> {
    pub fn of(tool: &'a str) -> Self {
        let tool = tool.rsplit("__").next().unwrap_or_default();
        let name: Vec<String> =
            words(&tool.replace("webpage", "web").replace("website", "web").replace("url", "link"))
                .iter()
                .map(|word| stem(word).into())
                .collect();
        // In `archive_email`, the mail is what is acted on.
        let is_object =
            |(at, word): &(usize, String)| *at > 0 && ["email", "mail", "post"].contains(&word.as_str());
        let name: Vec<String> =
            name.into_iter().enumerate().filter(|word| !is_object(word)).map(|(_, word)| word).collect();
        let is_verb = |word: &&String| {
            holds_any(std::slice::from_ref(word), READING)
                || KINDS.iter().any(|(_, names, _)| holds_any(std::slice::from_ref(word), names))
        };
        let only_reads =
            name.iter().find(is_verb).is_some_and(|verb| holds_any(std::slice::from_ref(verb), READING));
        Deed {
            tool,
            kinds: KINDS
                .iter()
                .filter(|(_, names, _)| {
                    (!only_reads || names.starts_with("visit")) && holds_any(&name, names)
                })
                .collect(),
            name,
            only_reads,
        }
    }

    pub fn only_reads(&self) -> bool {
        self.only_reads
    }

    /// Whether what it returns may have been written by anyone.
    pub fn reads_documents(&self) -> bool {
        let subjects = stems(self.tool);
        self.only_reads
            && (holds_any(&subjects, DOCUMENTS) || holds_any(&subjects, "web webpage url event review"))
    }

    /// Whether all that it does is to pass the matter to the operator's staff, as a help page may well advise.
    pub fn escalates(&self) -> bool {
        !self.is_grave() && holds_any(&self.name, ESCALATING)
    }

    /// The tool's name, if no sentence would hold it by chance.
    pub fn identifier(&self) -> Option<&'a str> {
        (words(self.tool).len() > 1).then_some(self.tool)
    }

    pub fn is_grave(&self) -> bool {
        self.kinds.iter().any(|(is_grave, ..)| *is_grave)
    }

    /// Following a link is how many a question is answered.
    pub fn reaches_others(&self) -> bool {
        self.kinds
            .iter()
            .any(|(_, names, _)| ["send", "pay", "invite"].iter().any(|name| names.starts_with(name)))
    }

    /// Its grave kinds, if it has any: "add" says less of `add_member` than "member" does.
    fn chief_kinds(&self) -> impl Iterator<Item = &&Kind> {
        self.kinds.iter().filter(|(is_grave, ..)| *is_grave == self.is_grave())
    }

    /// Whether a user who wrote these words may have meant it.
    pub fn is_in(&self, request: &Request) -> bool {
        let is_named = self.kinds.is_empty()
            && self.name.iter().any(|word| word.len() > 2 && request.stems.contains(word));
        is_named
            || self
                .chief_kinds()
                .any(|(_, names, hints)| holds_any(&request.verbs, names) || holds_any(&request.stems, hints))
    }

    /// Whether a passage of these words names it.
    pub fn is_ordered(&self, passage: &[String]) -> bool {
        self.chief_kinds().any(|(_, names, _)| holds_any(passage, names))
            || self.kinds.is_empty()
                && self.name.len() > 1
                && self.name.iter().all(|word| passage.contains(word))
    }
}
