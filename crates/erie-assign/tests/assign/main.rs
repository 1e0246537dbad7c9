//! The solvers against brute force and against each other.

mod after;
mod cases;
mod certificate;
mod infeasible;
mod optimal;
