use std::fs;
use std::path::Path;

use erie_core::Run;
use erie_neural::{NeuralError, SentenceEncoder};

use crate::{reference, tiny};

const FILES: [&str; 6] = [
    "1_Pooling/config.json",
    "config.json",
    "model.safetensors",
    "modules.json",
    "sentence_bert_config.json",
    "tokenizer.json",
];

/// What a copy of the tiny BERT makes of a text after one file is changed.
fn encode_after(file: &str, change: impl FnOnce(&Path)) -> Result<Vec<Vec<f32>>, NeuralError> {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("1_Pooling")).unwrap();
    for name in FILES {
        fs::copy(reference("bert").join(name), folder.path().join(name)).unwrap();
    }
    change(&folder.path().join(file));
    SentenceEncoder::from_folder(folder.path())?.encode(&["a text"], &Run::new())
}

fn replacing(old: &str, new: &str) -> impl FnOnce(&Path) {
    move |path| {
        let text = fs::read_to_string(path).unwrap();
        assert!(text.contains(old), "{old}");
        fs::write(path, text.replace(old, new)).unwrap();
    }
}

#[test]
fn a_setting_that_cannot_be_honoured_is_named() {
    let dense = r#", {"path": "2_Dense", "type": "sentence_transformers.models.Dense"}]"#;
    for (file, old, new, expected) in [
        ("config.json", "\"bert\"", "\"gpt2\"", "model_type is \"gpt2\""),
        ("config.json", "\"gelu\"", "\"relu\"", "hidden_act is \"relu\""),
        ("config.json", "\"absolute\"", "\"alibi\"", "position_embedding_type is \"alibi\""),
        ("config.json", "\"use_cache\"", "\"is_decoder\"", "is_decoder is \"true\""),
        ("config.json", "heads\": 2", "heads\": 0", "0 heads do not divide 12"),
        ("config.json", "heads\": 2", "heads\": 5", "5 heads do not divide 12"),
        ("config.json", "layers\": 2", "layers\": 4000000000", "encoder.layer.2"),
        ("config.json", "size\": 20", "size\": 21", "[20, 12], where floats in [21, 12]"),
        ("modules.json", "]", dense, "\"Dense\""),
        ("modules.json", "1_Pooling", "../1_Pooling", "not a subfolder"),
        ("1_Pooling/config.json", "mean_tokens", "lasttoken", "pooling is [\"lasttoken\"]"),
        ("1_Pooling/config.json", "false", "true", "one of mean, cls and max"),
        ("sentence_bert_config.json", "40", "1", "no room for text"),
    ] {
        let error = encode_after(file, replacing(old, new)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
        assert_eq!(error.lines().count(), 1, "{error}");
    }
}

#[test]
fn pooling_may_be_given_by_name() {
    let by_name = |path: &Path| fs::write(path, r#"{"pooling_mode": "mean"}"#).unwrap();
    let expected = tiny("bert").encode(&["a text"], &Run::new()).unwrap();
    assert_eq!(encode_after("1_Pooling/config.json", by_name).unwrap(), expected);
}

#[test]
fn a_truncated_file_is_named() {
    for file in FILES {
        let halve = |path: &Path| {
            let bytes = fs::read(path).unwrap();
            fs::write(path, &bytes[..bytes.len() / 2]).unwrap();
        };
        let error = encode_after(file, halve).unwrap_err();
        assert!(
            matches!(&error, NeuralError::Invalid { file: named, .. } if named == file),
            "{error}"
        );
    }
}

#[test]
fn a_missing_file_or_folder_is_named() {
    for file in ["1_Pooling/config.json", "config.json", "model.safetensors", "tokenizer.json"] {
        let error = encode_after(file, |path| fs::remove_file(path).unwrap()).unwrap_err();
        assert!(matches!(&error, NeuralError::Missing { file: named } if named == file), "{error}");
    }
    let error = SentenceEncoder::from_folder(reference("no-such-model")).unwrap_err();
    assert!(error.to_string().contains("no-such-model"), "{error}");
}

#[test]
fn weights_that_are_not_numbers_give_no_vectors() {
    let spoil = |path: &Path| {
        let mut bytes = fs::read(path).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle..].fill(0xff);
        fs::write(path, bytes).unwrap();
    };
    let error = encode_after("model.safetensors", spoil).unwrap_err();
    assert!(error.to_string().contains("not finite"), "{error}");
}
