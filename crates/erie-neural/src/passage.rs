//! The few hundred words that stand for a document.

use erie_core::Document;
use erie_text::Sections;

/// "Title. Abstract", the form that sentence encoders saw papers in; `None` if there is nothing to read.
///
/// Without an abstract, the first `words` words of the full text after its authors take its place, since
/// names and addresses would use up the tokens and match colleagues. The text's first line is then the
/// title, unless one is given.
pub(crate) fn passage(document: &Document, words: usize) -> Option<String> {
    let (mut title, mut summary) = (document.title.trim(), document.summary.trim());
    let opening;
    if !has_words(summary) {
        let Sections { header, body, .. } = Sections::of(&document.text);
        // A header that has lost its line breaks does not show where the names begin.
        if let (false, Some((first_line, _))) = (has_words(title), header.trim().split_once('\n')) {
            title = first_line.trim();
        }
        let body = body.iter().flat_map(|piece| piece.split_whitespace());
        opening =
            body.skip_while(|word| !has_words(word)).take(words).collect::<Vec<_>>().join(" ");
        summary = &opening;
    }
    let parts: Vec<_> = [title, summary].into_iter().filter(|part| has_words(part)).collect();
    (!parts.is_empty()).then(|| parts.join(". "))
}

fn has_words(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL_TEXT: &str = "Fair Queueing\nAda Lane, Bo Chen\nLake University\nAbstract\n\
                             We share a\nlink among many flows.";

    #[test]
    fn an_abstract_is_preferred_to_the_full_text() {
        let document = Document::new("p").title("Routing").summary("We route.").text(FULL_TEXT);
        assert_eq!(passage(&document, 9).unwrap(), "Routing. We route.");
    }

    #[test]
    fn a_full_text_is_read_without_its_authors() {
        let document = Document::new("p").text(FULL_TEXT);
        assert_eq!(passage(&document, 4).unwrap(), "Fair Queueing. We share a link");
        assert_eq!(passage(&document.title("Given"), 2).unwrap(), "Given. We share");
        let one_line = Document::new("p").text(FULL_TEXT.replace('\n', " "));
        assert_eq!(passage(&one_line, 2).unwrap(), "We share");
    }

    #[test]
    fn any_one_part_will_do() {
        let blank = || Document::new("p").title(" ").summary("-").text("\n\x0c");
        assert_eq!(passage(&blank(), 9), None);
        for document in
            [blank().title("Routing"), blank().summary("Routing"), blank().text("Routing")]
        {
            assert_eq!(passage(&document, 9).unwrap(), "Routing");
        }
    }
}
