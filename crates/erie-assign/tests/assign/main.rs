//! The solvers against brute force and against each other.

mod cases;
mod optimal;
