//! One stage of a conference with all its hard rules, before any text is compared.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Instant;

use erie_assign::Random;
use erie_audit::LikelyConflict;
use erie_core::{Conference, Pair, PairSet, Problem, Roster, Scores, Solver};
use erie_text::SimilarityModel;
use serde::Serialize;

use crate::rules::{PanelRules, Stage};
use crate::wording::{count, same_label, some_of};
use crate::{Error, PdfException, Pipeline, Settings, SolverName, bars, selection};

/// The papers and reviewers of one stage, and who may review what.
#[non_exhaustive]
pub struct Round {
    /// The live papers and the chosen reviewers. Its conflicts hold every barred pair, whatever the reason.
    pub conference: Conference,
    /// The settings.
    pub settings: Settings,
    /// The undeclared conflicts that are barred, sorted by pair.
    pub inferred: Vec<LikelyConflict>,
    /// The ineligible proposals and reviewers of a funding round.
    pub screening: erie_funding::Screening,
    /// The PDFs that need a look, once they have been read.
    pub exceptions: Vec<PdfException>,
    /// What else the chair should know, a sentence each.
    pub notes: Vec<String>,
    /// Every file that the conference came from.
    pub files: Vec<PathBuf>,
    /// How long each stage has taken.
    pub seconds: Seconds,
    rules: PanelRules,
    pub(crate) cache: Option<PathBuf>,
    pub(crate) model: Option<Box<dyn SimilarityModel>>,
    pub(crate) solver: Option<Box<dyn Solver>>,
}

/// The wall time of each stage.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Seconds {
    /// Reading the folder and finding conflicts.
    pub read: f64,
    /// Reading PDFs.
    pub extract: f64,
    /// Training the model and scoring every pair.
    pub score: f64,
    /// From a built problem to a checked solution.
    pub solve: f64,
}

impl Pipeline {
    /// Chooses this stage's papers and reviewers, and bars undeclared conflicts and other tracks.
    pub fn round(self) -> Result<Round, Error> {
        let start = Instant::now();
        let Self { conference, settings, waivers, mut notes, files, cache, model, solver, .. } =
            self;
        settings.validate()?;
        let whole = conference.roster().clone();
        let (conference, mut absent) = selection::select(conference, &settings, &mut notes)?;
        let (mut conference, screening) =
            crate::fund::intake(conference, &settings, &mut absent, &mut notes)?;
        let waivers: PairSet =
            waivers.iter().filter_map(|pair| moved(pair, &whole, conference.roster())).collect();

        let (inferred, waived) =
            bars::inferred_conflicts(&conference, &settings.conflicts, &waivers);
        if let Some(conflict) =
            inferred.iter().find(|conflict| conference.fixed.contains(conflict.pair))
        {
            let (paper, reviewer) = ids(conflict.pair, conference.roster());
            return Err(Error::FixedLikelyConflict {
                paper,
                reviewer,
                evidence: conflict.evidence.clone(),
            });
        }
        if waived > 0 {
            notes.push(format!("{} waived.", count(waived, "undeclared conflict")));
        }
        conference.conflicts.extend(inferred.iter().map(|conflict| conflict.pair));
        note_pairs(
            &mut notes,
            &conference,
            &waivers,
            "A waiver lifts only an undeclared conflict, so these pairs stay barred",
        );
        let void = "A finished review no longer counts once its reviewer has a conflict";
        note_pairs(&mut notes, &conference, &conference.done, void);
        let stage =
            Stage { conference: &conference, role: settings.role.as_deref(), absent: &absent };
        let rules = PanelRules::new(&settings.rules, stage)?;
        notes.extend(rules.notes().iter().map(|note| format!("In erie.toml, {note}.")));
        note_unknown_tracks(&mut notes, &conference);
        let off_track = bars::off_track(&conference);
        conference.conflicts.extend(off_track);

        let seconds = Seconds {
            read: self.read_seconds + start.elapsed().as_secs_f64(),
            ..Seconds::default()
        };
        let exceptions = Vec::new();
        Ok(Round {
            conference,
            settings,
            inferred,
            screening,
            exceptions,
            notes,
            files,
            seconds,
            rules,
            cache,
            model,
            solver,
        })
    }
}

impl Round {
    /// This round's hard rules on a score table.
    pub fn problem(&self, scores: Scores) -> Result<Problem, Error> {
        let mut builder = self.conference.problem(scores, &self.settings.defaults());
        let usual_cap = (self.settings.solver == SolverName::Random).then_some(Random::DEFAULT_CAP);
        if let Some(cap) = self.settings.max_probability.or(usual_cap) {
            builder = builder.max_probability(cap);
        }
        Ok(self.rules.apply(builder).build()?)
    }

    /// The rules for changing one assignment, where no lottery is drawn: of the caps, only a cap of 0 still binds.
    pub(crate) fn certain_problem(&self, scores: Scores) -> Result<Problem, Error> {
        let problem = self.problem(scores)?;
        Ok(problem.to_builder().without_probability_caps().conflicts(self.rules.never()).build()?)
    }
}

/// The same pair in another roster, if both of its ids are there.
pub(crate) fn moved(pair: Pair, from: &Roster, to: &Roster) -> Option<Pair> {
    let (paper, reviewer) =
        (from.papers().get(pair.paper.index())?, from.reviewers().get(pair.reviewer.index())?);
    to.find_pair(paper, reviewer).ok()
}

pub(crate) fn ids(pair: Pair, roster: &Roster) -> (String, String) {
    (roster.paper(pair.paper).to_owned(), roster.reviewer(pair.reviewer).to_owned())
}

/// "12/mira, 14/omar".
pub(crate) fn listed(pairs: impl Iterator<Item = Pair>, roster: &Roster) -> String {
    let names = pairs
        .map(|pair| format!("{}/{}", roster.paper(pair.paper), roster.reviewer(pair.reviewer)));
    some_of(&names.collect::<Vec<_>>())
}

/// A misspelt track would keep its reviewer from every paper that has one.
fn note_unknown_tracks(notes: &mut Vec<String>, conference: &Conference) {
    let tracks = conference.submissions().iter().map(|paper| paper.track.as_str());
    let tracks: BTreeSet<_> = tracks.filter(|track| !track.is_empty()).collect();
    let listed = conference.reviewers().iter().flat_map(|reviewer| &reviewer.tracks);
    let unknown: BTreeSet<_> =
        listed.filter(|own| !tracks.iter().any(|track| same_label(track, own))).collect();
    if !tracks.is_empty() && !unknown.is_empty() {
        notes.push(format!(
            "Reviewers list tracks that no paper has: {}. Separate tracks by \";\", and leave the cell empty for all.",
            some_of(&Vec::from_iter(unknown))
        ));
    }
}

/// Notes those of `pairs` that are conflicts.
fn note_pairs(notes: &mut Vec<String>, conference: &Conference, pairs: &PairSet, remark: &str) {
    let barred = listed(
        pairs.iter().filter(|&pair| conference.conflicts.contains(pair)),
        conference.roster(),
    );
    if !barred.is_empty() {
        notes.push(format!("{remark}: {barred}."));
    }
}
