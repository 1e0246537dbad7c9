//! A blend whose parts and scale are fixed.

use erie_core::Run;

use super::{BlendScorer, Calibration, Part};
use crate::{
    Corpus, Decoder, Encoder, ModelError, ModelKind, Scorer, SimilarityModel, TrainedModel,
};

pub(crate) struct BlendModel {
    pub(super) name: String,
    pub(super) models: Vec<Box<dyn TrainedModel>>,
    pub(super) calibration: Calibration,
}

impl BlendModel {
    pub(crate) const KIND: ModelKind = ModelKind { name: "blend", decode: Self::decode };

    fn decode(input: &mut Decoder) -> Result<Box<dyn TrainedModel>, ModelError> {
        let name = input.text()?.to_owned();
        let calibration = Calibration::decode(input)?;
        let models = calibration.parts.iter().map(|_| input.model()).collect::<Result<_, _>>()?;
        Ok(Box::new(Self { name, models, calibration }))
    }
}

impl SimilarityModel for BlendModel {
    fn name(&self) -> &str {
        &self.name
    }

    fn fit(&self, corpus: &Corpus, run: &Run) -> Result<Box<dyn Scorer>, ModelError> {
        let parts = Part::fit_all(&self.models, corpus, run)?;
        Ok(Box::new(BlendScorer::new(parts, self.calibration.clone())))
    }
}

impl TrainedModel for BlendModel {
    fn kind(&self) -> &'static str {
        Self::KIND.name
    }

    fn encode(&self, out: &mut Encoder) {
        out.text(&self.name);
        self.calibration.encode(out);
        self.models.iter().for_each(|model| out.model(&**model));
    }
}
