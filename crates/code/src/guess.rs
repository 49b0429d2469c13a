//! Working out the language of code that does not name it.

use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use crate::language::Language::{self, *};

/// More text than this seldom changes the guess.
const SAMPLE: usize = 4096;
/// A habit that repeats is no further evidence.
const MOST_REPEATS: u8 = 3;

/// Spellings, between bars, and how strongly each speaks for some languages. A line begins after `\n`.
const SIGNALS: &[(&[Language], u32, &str)] = &[
    (
        &[Python],
        4,
        "):\n|\nelif |else:\n|try:\n|\nexcept|self.| is None| is not | not in |__name__|__init__|\npass\n",
    ),
    (
        &[Python],
        3,
        "(self|\"\"\"|'''|=True|=False| True\n| False\n| None\n|(f\"| f\"|(f'| f'|\nwith |\" % |' % ",
    ),
    (
        &[Python],
        2,
        "\nfrom | import |:\n|\nraise |print(| in range(|.append(|.format(|len(|os.path|subprocess.",
    ),
    (&[Python, Ruby], 4, "\ndef "),
    (&[Python, Ruby, Shell], 1, "\n# "),
    (&[Python, Java, JavaScript, Kotlin, Swift], 1, "\nimport "),
    (
        &[JavaScript],
        5,
        "console.|require('|require(\"|module.exports|document.|window.|undefined|$(\"|$('|$(this",
    ),
    (
        &[JavaScript],
        4,
        "function(|function (|' from '| from '| from \"|.prototype|JSON.|\nexport |.then(|req.|res.",
    ),
    (
        &[JavaScript],
        3,
        "===|!==|\nconst |) => |});\n|typeof |Math.random|Math.floor|.push(|`${|.innerHTML|: string",
    ),
    (&[JavaScript], 2, "\nvar |\nlet |');\n|',\n|';\n|('|async |await |(var |(let "),
    (&[JavaScript, Php, Hack], 2, "function "),
    (&[JavaScript, Java, CSharp], 1, "this.|.length|null|new "),
    (
        &[C, Cpp, ObjC],
        4,
        "#include|#define|#ifdef|#ifndef|#endif|sizeof|NULL|char *|char* |\nchar |void *|size_t",
    ),
    (
        &[C, Cpp, ObjC],
        3,
        "printf(|memcpy(|memset(|strcpy(|strcat(|strlen(|malloc(|unsigned |struct |\ngoto |_t ",
    ),
    (
        &[C, Cpp, ObjC],
        2,
        "\nint |\nvoid |\nstatic int|\nstatic void|(&|, &|\nreturn 0;|\nreturn -|rand()|\n*",
    ),
    (&[C, Cpp, ObjC, Php], 1, "->"),
    (
        &[Cpp],
        6,
        "std::|cout|nullptr|template<|template <|using namespace|<iostream>|c_str()|_cast<|\npublic:|vector<",
    ),
    (&[Cpp, Rust], 2, "::"),
    (&[C, Cpp, ObjC, Java, CSharp], 1, ");\n|\nif (|(int |\nint "),
    (
        &[Java],
        6,
        "import java|import org.|System.out|System.err|@Override|throws |final |.getBytes(|printStackTrace",
    ),
    (
        &[Java],
        4,
        "\nString |(String |, String | String |boolean |.equals(|ArrayList|.getInstance(|.getRuntime()",
    ),
    (
        &[Java],
        2,
        "Integer|.toString()|.length()|.size()|.add(|.get|.set| extends | implements |\n@|.nextInt(",
    ),
    (&[Java, CSharp], 3, "\npublic |\nprivate |\nprotected |byte[]|Exception"),
    (
        &[CSharp],
        7,
        "using System|Console.|{ get;|\n/// <|\n[Http|.ToString(|\nusing (|foreach (var|ActionResult|#region",
    ),
    (
        &[CSharp],
        4,
        "\nstring |(string |, string | string |string.|.Length|.Add(|.Count|$\"|@\"|Task<|readonly |.Next(",
    ),
    (&[CSharp], 2, "\nvar |\n{\n|\nnamespace |.Get|.Create|.Open|.Start|.To|.Append|override |SqlCommand"),
    (&[Go], 7, "\nfunc |err != nil|fmt.| := |\ndefer |import (\n|package main"),
    (&[Go], 3, "[]byte|[]string|, err |, nil|interface{}| string)| string,|\npackage "),
    (&[Php], 20, "<?php|<?="),
    (
        &[Php, Hack],
        7,
        "$this->|$_GET|$_POST|$_SERVER|$_REQUEST|$_SESSION|$_COOKIE|isset(|public function|foreach ($",
    ),
    (&[Php, Hack], 4, "\n$|($|, $| . $|.$|= $|array(|\nreturn $"),
    (&[Hack], 40, "<?hh"),
    (
        &[Ruby],
        7,
        "\nend\n|\nelsif |#{|params[:|.nil?|\nunless | unless |\nputs |\nrequire '|\nrequire \"|\nrescue",
    ),
    (&[Ruby], 3, " do\n| do |(:|[:|, :|.each|.new|.to_s|.to_i|def self.| nil\n"),
    (
        &[Rust],
        7,
        "\nfn |pub fn |let mut |&mut |&self|.unwrap()|\nimpl|#[|unsafe {|::new(|println!|&str|Vec<|Some(|Ok(",
    ),
    (&[Rust], 3, "\nuse |!(|\nmatch |\nlet |usize|u8|u32|i32|\npub |?;\n|) -> |unsafe "),
    (&[Shell], 20, "#!/bin/|#!/usr/bin/env bash|#!/usr/bin/env sh"),
    (
        &[Shell],
        6,
        "\nfi\n|\ndone\n|; then|; do|\nsudo |\ncurl |\nwget |\nchmod |\nesac|/dev/null|\nif [|\neval \"|\neval $",
    ),
    (&[Shell], 2, "\necho |\"$| --|\nexport |=$(| -"),
    (&[Kotlin], 9, "\nfun | fun |\nval | val |import kotlin"),
    (
        &[Swift],
        9,
        "guard let|import Foundation|import UIKit|import Swift|import Crypto|@objc|try!|try?|\\(|(_ ",
    ),
    (&[ObjC], 12, "#import|@interface|@implementation|NSString *|NSLog(|\n- (|[[NS|[NS"),
    (&[Xml], 12, "<?xml|xmlns|<!DOCTYPE |<!ENTITY|android:|<configuration|<system.web|<plist|<key>|<web-app"),
];

struct Signals {
    finder: AhoCorasick,
    /// For each spelling, its row of [`SIGNALS`].
    rows: Vec<usize>,
}

static FINDER: LazyLock<Signals> = LazyLock::new(|| {
    let by_row = SIGNALS.iter().enumerate();
    let (rows, spellings): (_, Vec<_>) =
        by_row.flat_map(|(row, signal)| signal.2.split('|').map(move |spelling| (row, spelling))).unzip();
    Signals { finder: AhoCorasick::new(spellings).expect("a few short patterns"), rows }
});

/// The likeliest language of `code`, and the next where it is close. `hint` gives further evidence for each.
pub(crate) fn guess(code: &str, hint: impl Fn(Language) -> u32) -> Vec<Language> {
    let mut sample = String::from("\n");
    for line in code[..code.floor_char_boundary(SAMPLE)].lines() {
        sample.push_str(line.trim());
        sample.push('\n');
    }
    let mut scores = [0; Language::COUNT];
    let mut repeats = vec![0; FINDER.rows.len()];
    for spelling in FINDER.finder.find_overlapping_iter(&sample).map(|found| found.pattern().as_usize()) {
        if repeats[spelling] < MOST_REPEATS {
            repeats[spelling] += 1;
            let (languages, weight, _) = SIGNALS[FINDER.rows[spelling]];
            languages.iter().for_each(|language| scores[*language as usize] += weight);
        }
    }
    let score = |language: &Language| scores[*language as usize] + hint(*language);
    let mut ranking: Vec<Language> = Language::all().collect();
    ranking.sort_by_key(|language| std::cmp::Reverse(score(language)));
    let best = score(&ranking[0]);
    ranking.into_iter().take(2).filter(|language| 3 * score(language) >= 2 * best).collect()
}
