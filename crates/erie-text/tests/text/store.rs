use erie_core::Run;
use erie_text::{
    Blend, Corpus, Language, MAX_NESTING, ModelError, SimilarityModel, load_model, save_model,
};

use crate::support::{Words, cells, conference, score, three_fields};

const HEADER: usize = 24;

fn nested() -> Blend {
    let inner = Blend::new().with(1.0, Words::MAX).with(2.0, Words::MEAN);
    Blend::new().with(1.0, inner).with(0.5, Words::MAX).named("nested")
}

fn saved(model: &dyn SimilarityModel, corpus: &Corpus) -> Result<Vec<u8>, ModelError> {
    let mut bytes = Vec::new();
    save_model(&*model.train(corpus, &Run::new())?, &mut bytes)?;
    Ok(bytes)
}

fn file() -> Vec<u8> {
    saved(&nested(), &Corpus::new(&three_fields()).unwrap()).unwrap()
}

fn refusal(bytes: &[u8]) -> ModelError {
    load_model(bytes, &[Words::KIND]).err().unwrap()
}

#[test]
fn a_nested_blend_comes_back_as_it_was() {
    let loaded = load_model(&file()[..], &[Words::KIND]).unwrap();
    assert_eq!(loaded.name(), "nested");
    let scores = |model: &dyn SimilarityModel| cells(&score(model, &three_fields()).scores);
    assert_eq!(scores(&loaded), scores(&nested()));
}

#[test]
fn a_model_keeps_its_language() {
    let conference = conference(&["the"], &[&["the"]]);
    let corpus = Corpus::new(&conference).unwrap().with_language(Language::German);
    let loaded = load_model(&saved(&Words::MAX, &corpus).unwrap()[..], &[Words::KIND]).unwrap();
    assert_eq!(cells(&score(&loaded, &conference).scores), [1.0]);
}

#[test]
fn each_kind_of_bad_file_has_its_error() {
    let file = file();
    assert!((0..file.len()).all(|end| matches!(refusal(&file[..end]), ModelError::Truncated)));
    assert!(matches!(refusal(b"paper,reviewer,score\n"), ModelError::Foreign));
    assert!(matches!(load_model(&file[..], &[]), Err(ModelError::UnknownKind { .. })));

    let changed = |at: usize| {
        let mut file = file.clone();
        file[at] ^= 0x40;
        refusal(&file)
    };
    assert!(matches!(changed(8), ModelError::Newer { found: 65, supported: 1 }));
    assert!(matches!(changed(19), ModelError::Truncated));
    assert!((HEADER..file.len()).all(|at| matches!(changed(at), ModelError::Corrupt(_))));
}

#[test]
fn damage_under_a_right_checksum_is_refused_or_harmless() {
    let (file, conference) = (file(), three_fields());
    let corpus = Corpus::new(&conference).unwrap();
    let mut refused = 0;
    for at in HEADER..file.len() {
        let mut file = file.clone();
        file[at] = !file[at];
        let checksum = crc32fast::hash(&file[HEADER..]);
        file[HEADER - 4..HEADER].copy_from_slice(&checksum.to_le_bytes());
        match load_model(&file[..], &[Words::KIND]) {
            Ok(model) => assert_eq!(model.fit(&corpus, &Run::new()).unwrap().papers(), 3),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > file.len() / 2);
}

#[test]
fn what_could_not_be_loaded_is_not_saved() {
    let conference = three_fields();
    let corpus = Corpus::new(&conference).unwrap();
    let wrapped = |times: usize| {
        let innermost: Box<dyn SimilarityModel> = Box::new(Words::MAX);
        (0..times).fold(innermost, |model, _| Box::new(Blend::new().with(1.0, model)))
    };
    let deepest = saved(&wrapped(MAX_NESTING - 1), &corpus).unwrap();
    assert!(load_model(&deepest[..], &[Words::KIND]).is_ok());
    assert!(matches!(saved(&wrapped(MAX_NESTING), &corpus), Err(ModelError::Setting { .. })));
}
