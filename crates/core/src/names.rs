//! Error text for a misspelt name.

/// Says that `name` is no known `kind` of thing, and offers the nearest one that is.
pub fn unknown<'a>(kind: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let lower = name.to_lowercase();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let is_cut_short = lower.len() > 3 && candidate.starts_with(&lower);
        strsim::normalized_damerau_levenshtein(&lower, &candidate) + if is_cut_short { 0.25 } else { 0.0 }
    };
    let known: Vec<&str> = known.into_iter().collect();
    let Some(nearest) = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) else {
        return format!("unknown {kind} {name:?}");
    };
    if likeness(nearest) < 0.5 && known.len() <= 16 {
        format!("unknown {kind} {name:?}; the nearest is {nearest:?}, of: {}", known.join(", "))
    } else {
        format!("unknown {kind} {name:?}; did you mean {nearest:?}?")
    }
}
