//! The solvers against brute force and against each other.

mod after;
mod cases;
mod certificate;
mod fair;
mod infeasible;
mod optimal;
mod panel;
mod random;
