//! Links, numbers and sentences.

use std::fmt;

use askama::Template;
use askama::filters::HtmlSafe;

/// Where the name of a paper or reviewer leads.
#[derive(Clone, Copy)]
pub(crate) enum Links {
    /// To its row of a table.
    WithinFile,
    /// To its own live page.
    #[cfg_attr(not(feature = "serve"), expect(dead_code))]
    ToPages,
}

/// The name of a paper or reviewer, as a link.
#[derive(Clone, Copy, Template)]
#[template(
    ext = "html",
    source = r##"<a href="
        {%- if let Links::WithinFile = links %}#{{ kind }}-{{ index }}
        {%- else %}{{ kind }}?id={{ id|urlencode_strict }}
        {%- endif %}">{{ label }}</a>"##
)]
pub(crate) struct Link<'a> {
    pub links: Links,
    pub kind: &'static str,
    pub index: usize,
    pub id: &'a str,
    pub label: &'a str,
}

impl HtmlSafe for Link<'_> {}

/// A number, or a dash for none.
#[derive(Clone, Copy)]
pub(crate) struct Figure {
    pub value: Option<f64>,
    pub decimals: usize,
}

impl Figure {
    /// The decimals that give `typical` three digits.
    pub(crate) fn decimals_for(typical: f64) -> usize {
        (2.0 - typical.abs().log10().floor()).clamp(0.0, 12.0) as usize
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value {
            Some(value) => write!(f, "{value:.*}", self.decimals),
            None => f.write_str("–"),
        }
    }
}

impl HtmlSafe for Figure {}

/// A sentence in which papers and reviewers are links.
#[derive(Default, Template)]
#[template(
    ext = "html",
    source = "{% for part in parts %}{% match part %}
        {%- when Part::Text(text) %}{{ text }}
        {%- when Part::Link(link) %}{{ link }}
        {%- endmatch %}{% endfor %}"
)]
pub(crate) struct Sentence<'a> {
    parts: Vec<Part<'a>>,
}

enum Part<'a> {
    Text(String),
    Link(Link<'a>),
}

impl<'a> Sentence<'a> {
    pub(crate) fn text(mut self, text: impl ToString) -> Self {
        self.parts.push(Part::Text(text.to_string()));
        self
    }

    pub(crate) fn link(mut self, link: Link<'a>) -> Self {
        self.parts.push(Part::Link(link));
        self
    }
}

impl HtmlSafe for Sentence<'_> {}

/// "1 paper", "2 papers".
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
