//! The encoders against transformers, on the checkpoints that training/make_test_checkpoints.py writes.

use std::collections::BTreeMap;

use gatewright_models::{Classifier, Precision, Tagger};
use serde::de::DeserializeOwned;

fn folder(name: &str) -> String {
    format!("{}/tests/checkpoints/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn expected<T: DeserializeOwned>(name: &str) -> BTreeMap<String, T> {
    serde_json::from_slice(&std::fs::read(folder(name) + "/expected.json").unwrap()).unwrap()
}

#[test]
fn classifiers_match_transformers() {
    for name in ["bert", "roberta", "deberta-v2", "deberta-v3"] {
        for (precision, tolerance) in [(Precision::Fp32, 1e-5), (Precision::Int8, 0.03)] {
            let model = Classifier::load(&folder(name), precision).unwrap();
            for (text, theirs) in expected::<Vec<f32>>(name) {
                let [window] = &model.classify(&text).unwrap()[..] else { panic!("one window holds {text}") };
                let is_close =
                    window.probabilities.iter().zip(&theirs).all(|(a, b)| (a - b).abs() < tolerance);
                assert!(is_close, "{name} {precision:?}: {:?} against {theirs:?}", window.probabilities);
            }
        }
    }
}

#[test]
fn the_tagger_matches_transformers_word_for_word() {
    let model = Tagger::load(&folder("tagger"), Precision::Fp32).unwrap();
    for (text, words) in expected::<Vec<(usize, String)>>("tagger") {
        let entities = model.entities(&text).unwrap();
        for (start, label) in words {
            let entity = entities.iter().find(|entity| entity.span.contains(&start));
            assert_eq!(entity.map(|entity| entity.kind), label.get(2..), "at {start} of {text}");
            assert!(!label.starts_with('B') || entity.unwrap().span.start == start);
        }
    }
}

#[test]
fn windows_overlap_and_reach_the_end() {
    let text = "pack my box with five dozen liquor jugs. ".repeat(40);
    let windows = Classifier::load(&folder("deberta-v3"), Precision::Int8).unwrap().classify(&text).unwrap();
    assert_eq!((windows[0].span.start, windows.last().unwrap().span.end), (0, text.trim_end().len()));
    assert!(windows.len() > 4 && windows.windows(2).all(|pair| pair[1].span.start + 60 < pair[0].span.end));
    let entities = Tagger::load(&folder("tagger"), Precision::Int8).unwrap().entities(&text).unwrap().len();
    assert!(entities > 40);
}

#[test]
fn an_unfit_or_damaged_model_is_named() {
    let error = |model: &str| Classifier::load(model, Precision::Int8).err().unwrap().to_string();
    assert!(error(&folder("tagger")).contains("needs a model for SequenceClassification"));
    assert!(error("./absent").contains("neither a folder nor a hub name"));
    for (file, from, to, message) in [
        ("config.json", r#""roberta""#, r#""gpt2""#, "not supported; choose a BERT"),
        ("config.json", r#""hidden_size": 16"#, r#""hidden_size": 32"#, "unexpected shape"),
        ("model.safetensors", "dtype", "dtypo", "damaged"),
    ] {
        let copy = tempfile::tempdir().unwrap();
        for entry in std::fs::read_dir(folder("roberta")).unwrap().map(Result::unwrap) {
            let mut bytes = std::fs::read(entry.path()).unwrap();
            if entry.file_name() == file {
                let at = bytes.windows(from.len()).position(|window| window == from.as_bytes()).unwrap();
                bytes.splice(at..at + from.len(), to.bytes());
            }
            std::fs::write(copy.path().join(entry.file_name()), bytes).unwrap();
        }
        let error = error(copy.path().to_str().unwrap());
        assert!(error.contains(message), "{error}");
    }
}
