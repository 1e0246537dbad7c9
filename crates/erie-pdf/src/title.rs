//! Finding a paper's title among the text that its first page shows.

use crate::geometry::Point;
use crate::layout::{self, Gap, Piece, is_unspaced};

/// A title is among this many lines at the top of the page.
const LINES_SEARCHED: usize = 25;
const MAX_TITLE_LINES: usize = 5;
const MAX_TITLE_CHARS: usize = 300;

struct Line<'a> {
    pieces: &'a [Piece],
    /// The size of its largest letters.
    size: f32,
}

/// The title in the file's properties if the page bears it out; else the largest heading near the top.
pub(crate) fn find(page: &[Piece], letters: &str, stated: Option<&str>) -> Option<String> {
    let text_of = |pieces: &[Piece]| {
        let mut text = String::new();
        layout::write(pieces, letters, &mut text);
        text
    };
    let heading = headings(page, letters)
        .into_iter()
        .map(|pieces| one_line(&text_of(pieces)))
        .find(|text| is_title(text));
    let confirmed = stated.map(one_line).filter(|stated| {
        let wanted = folded(stated);
        let is_fragment = heading
            .as_ref()
            .map(|text| folded(text))
            .is_some_and(|text| text.len() > wanted.len() + 2 && text.contains(&wanted));
        is_title(stated)
            && wanted.len() >= 20
            && !is_fragment
            && folded(&text_of(page)).contains(&wanted)
    });
    confirmed.or(heading)
}

/// Runs of lines of one size near the top of the page, the largest first.
fn headings<'a>(page: &'a [Piece], letters: &str) -> Vec<&'a [Piece]> {
    // Stamps such as arXiv's run up the margin, across the direction of most of the text.
    let along = page
        .iter()
        .fold(Point::default(), |sum, piece| piece.direction * piece.text.len() as f32 + sum)
        .unit();
    let height = |line: &Line| along.cross(line.pieces[0].start);
    let lines: Vec<_> = page
        .chunk_by(|piece, next| piece.gap_to(next, letters) != Gap::Line)
        .map(|pieces| {
            let words =
                pieces.iter().filter(|piece| piece.text(letters).contains(char::is_alphabetic));
            let usual =
                words.clone().max_by_key(|piece| piece.text.len()).map_or(0.0, |piece| piece.size);
            // Small capitals begin a little larger than the rest, and a drop capital far larger.
            Line {
                pieces,
                size: words
                    .map(|piece| piece.size)
                    .filter(|&size| size < 1.5 * usual)
                    .fold(0.0, f32::max),
            }
        })
        .collect();
    let mut heights: Vec<_> = lines.iter().map(height).collect();
    heights.sort_by(|a, b| b.total_cmp(a));
    let Some(&lowest) = heights.get(LINES_SEARCHED).or(heights.last()) else { return Vec::new() };

    let continues = |line: &Line, next: &Line| {
        (line.size - next.size).abs() < 0.04 * line.size
            && (height(line) - height(next)).abs() < 2.2 * line.size
    };
    let mut found = Vec::new();
    let mut start = 0;
    for block in lines.chunk_by(continues) {
        let count = |lines: &[Line]| lines.iter().map(|line| line.pieces.len()).sum::<usize>();
        if block[0].pieces[0].direction.dot(along) > 0.9 && height(&block[0]) >= lowest {
            // Where the title is set like the body, only its first line can be told.
            let lines = if block.len() <= MAX_TITLE_LINES { block } else { &block[..1] };
            found.push((
                (block[0].size * 4.0).round(),
                height(&block[0]),
                &page[start..start + count(lines)],
            ));
        }
        start += count(block);
    }
    found.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1)));
    found.into_iter().map(|(.., pieces)| pieces).collect()
}

/// Joins lines, and drops the marks of footnotes from the end.
fn one_line(text: &str) -> String {
    let mut line = String::new();
    for word in
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty())
    {
        if !(line.is_empty() || line.ends_with(is_unspaced) && word.starts_with(is_unspaced)) {
            line.push(' ');
        }
        line.push_str(word);
    }
    line.trim_end_matches(['*', '∗', '⋆', '†', '‡', ' ']).to_owned()
}

/// A logo is too short to be one, or falls into stray letters.
fn is_title(text: &str) -> bool {
    let letters = text.chars().filter(|c| c.is_alphabetic()).count();
    let strays = text.split(' ').filter(|word| word.len() == 1).count();
    let has_words = letters >= if text.contains(is_unspaced) { 4 } else { 7 }
        && 2 * strays < text.split(' ').count();
    has_words && text.chars().count() <= MAX_TITLE_CHARS
}

fn folded(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
