//! The program as a chair runs it, on copies of small invented conferences.

mod after_the_first_run;
mod assign;
mod bad_input;
mod desk;
mod fund;
mod other_commands;
mod panels;
mod platforms;
