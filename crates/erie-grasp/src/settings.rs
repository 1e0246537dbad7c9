//! The settings of the search.

use erie_core::Assignment;

use crate::GraspError;

/// The largest population that is accepted.
const MAX_POPULATION: usize = 100_000;

/// A genetic search whose members are built and improved by GRASP.
///
/// It maximises the total score, under demands, conflicts, fixed pairs, and least and greatest loads in
/// which each row counts for its size.
///
/// | Setting | Default | [`Grasp::published`] | Range |
/// |---|---|---|---|
/// | [`population`](Self::population) | 6 | 20 | 1 to 100,000 |
/// | [`generations`](Self::generations) | 20 | 100 | any |
/// | [`randomness`](Self::randomness) | 0.1 | 0.1 | 0 to 1 |
/// | [`crossover`](Self::crossover) | 0.8 | 0.8 | 0 to 1 |
/// | [`mutation`](Self::mutation) | 0.2 | 0.2 | 0 to 1 |
/// | [`neighbourhood`](Self::neighbourhood) | 8 | 8 | 0, or 2 and more |
/// | [`newcomers`](Self::newcomers) | 0 | 0 | 0 to 1 |
/// | [`annealing`](Self::annealing) | 300,000 | 0 | any |
/// | [`prices`](Self::prices) | on | off | |
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Grasp {
    pub(crate) population: usize,
    pub(crate) generations: usize,
    pub(crate) randomness: f32,
    pub(crate) crossover: f64,
    pub(crate) mutation: f64,
    pub(crate) neighbourhood: usize,
    pub(crate) newcomers: f64,
    pub(crate) annealing: usize,
    pub(crate) prices: bool,
    pub(crate) start: Option<Assignment>,
}

impl Default for Grasp {
    fn default() -> Self {
        Self::published().population(6).generations(20).annealing(300_000).prices(true)
    }
}

impl Grasp {
    /// Only the operators of Xu et al. The numbers are Erie's own.
    pub fn published() -> Self {
        Self {
            population: 20,
            generations: 100,
            randomness: 0.1,
            crossover: 0.8,
            mutation: 0.2,
            neighbourhood: 8,
            newcomers: 0.0,
            annealing: 0,
            prices: false,
            start: None,
        }
    }

    /// The number of chromosomes in each generation.
    pub fn population(self, population: usize) -> Self {
        Self { population, ..self }
    }

    /// The number of generations after the first population. The search ends sooner if it meets its bound
    /// or the run's time limit.
    pub fn generations(self, generations: usize) -> Self {
        Self { generations, ..self }
    }

    /// The width of the restricted candidate list: 0 keeps only the best, 1 every compatible candidate.
    pub fn randomness(self, randomness: f32) -> Self {
        Self { randomness, ..self }
    }

    /// The chance that a child has two parents.
    pub fn crossover(self, crossover: f64) -> Self {
        Self { crossover, ..self }
    }

    /// The chance that two of a child's columns are swapped.
    pub fn mutation(self, mutation: f64) -> Self {
        Self { mutation, ..self }
    }

    /// The most cells of the assignment matrix that a step of local search changes; 0 turns it off.
    pub fn neighbourhood(self, k: usize) -> Self {
        Self { neighbourhood: k, ..self }
    }

    /// The chance that a child is constructed afresh. At 1 nothing is inherited, which is GRASP alone.
    pub fn newcomers(self, newcomers: f64) -> Self {
        Self { newcomers, ..self }
    }

    /// About how many moves of annealing each child gets, within 20 to 1,000 for each open seat; 0 turns
    /// annealing off.
    pub fn annealing(self, moves: usize) -> Self {
        Self { annealing: moves, ..self }
    }

    /// Whether a candidate's benefit is lowered by the price of their load in the relaxed problem.
    pub fn prices(self, prices: bool) -> Self {
        Self { prices, ..self }
    }

    /// Puts an earlier assignment, repaired as far as need be, in the first population.
    pub fn starting_from(self, assignment: Assignment) -> Self {
        Self { start: Some(assignment), ..self }
    }

    pub(crate) fn validate(&self) -> Result<(), GraspError> {
        let chances = [
            ("randomness", f64::from(self.randomness)),
            ("crossover", self.crossover),
            ("mutation", self.mutation),
            ("newcomers", self.newcomers),
        ];
        let refuse = |name, value, range| Err(GraspError::Setting { name, value, range });
        match chances.into_iter().find(|(_, value)| !(0.0..=1.0).contains(value)) {
            Some((name, value)) => refuse(name, value, "from 0 to 1"),
            None if !(1..=MAX_POPULATION).contains(&self.population) => {
                refuse("population", self.population as f64, "from 1 to 100,000")
            }
            None if self.neighbourhood == 1 => refuse("neighbourhood", 1.0, "0, or at least 2"),
            None => Ok(()),
        }
    }
}
