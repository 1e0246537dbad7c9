use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use erie::formats::Platform;

use crate::terminal::Terminal;

/// Make a conference folder from a platform's download
#[derive(clap::Args)]
#[command(after_help = "Example:\n  erie import hotcrp downloads --out my-conference")]
pub(crate) struct Import {
    /// The platform that the download is from
    #[arg(ignore_case = true, value_parser = platform_names())]
    platform: Platform,
    /// A folder of downloads, or a zip file
    source: PathBuf,
    /// The conference folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Let reviews move that are assigned but not finished
    #[arg(long)]
    reassign: bool,
    /// Make the folder for assigning meta-reviews
    #[arg(long)]
    meta: bool,
    /// Replace files even if you have edited them
    #[arg(long)]
    overwrite: bool,
    /// For edas and other: the column mapping [default: mapping.toml in SOURCE]
    #[arg(long, value_name = "FILE")]
    mapping: Option<PathBuf>,
    /// For openreview: a score file to add, and its weight; may be repeated
    #[arg(long = "weight", value_name = "FILE=WEIGHT", value_parser = weighted)]
    weights: Vec<(String, f32)>,
}

impl Import {
    pub(crate) fn run(self, terminal: &Terminal) -> anyhow::Result<()> {
        let imported = erie::formats::Import::new(self.platform)
            .reassign(self.reassign)
            .meta(self.meta)
            .overwrite(self.overwrite)
            .mapping(self.mapping)
            .weights(self.weights)
            .run(&self.source, &self.out)?;
        terminal.say(&imported);
        terminal.list(&imported.notes);
        terminal.say(format_args!("Next: erie assign {} --out result", self.out.display()));
        Ok(())
    }
}

pub(super) fn platform_names() -> impl TypedValueParser<Value = Platform> {
    PossibleValuesParser::new(Platform::ALL.map(Platform::name)).try_map(|name| name.parse())
}

fn weighted(text: &str) -> Result<(String, f32), &'static str> {
    let parts = text.rsplit_once('=').and_then(|(file, weight)| Some((file, weight.parse().ok()?)));
    let (file, weight) =
        parts.filter(|&(_, weight)| f32::is_finite(weight)).ok_or("write it as scores.csv=0.5")?;
    Ok((file.to_owned(), weight))
}
