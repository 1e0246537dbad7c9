//! Sums of money.

/// The mark before the decimals of an amount. The other one separates thousands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum DecimalMark {
    /// `1,234.50`
    Point,
    /// `1.234,50`
    Comma,
}

const UNREADABLE: &str = "which is not an amount; write it as 250000 or 250000.50";
const AMBIGUOUS: &str = "whose mark could be for thousands or for decimals; write it with no \
    thousands mark, or set decimal_mark to \"point\" or \"comma\" under [funding.eligibility]";

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Amount {
    pub value: f64,
    /// A symbol or code; empty if none was written.
    pub currency: String,
}

impl Amount {
    pub(crate) fn parse(text: &str, mark: Option<DecimalMark>) -> Result<Self, &'static str> {
        let digit = |letter: char| letter.is_ascii_digit();
        let first = text.find(digit).ok_or(UNREADABLE)?;
        let end = text.rfind(digit).ok_or(UNREADABLE)? + 1;
        let (scale, unit) = scale(text[end..].trim());
        let currency = currency(&format!("{}{}", text[..first].trim(), unit.trim()))?;
        let spacer = |letter: char| letter.is_whitespace() || "'’_".contains(letter);
        let digits = text[first..end].replace(spacer, "");
        // No currency is written to three decimals, unless in thousands or millions.
        let in_full = scale == 1.0 && (!currency.is_empty() || digits.contains(','));
        let value = number(&digits, mark, in_full)? * scale;
        value.is_finite().then_some(Self { value, currency }).ok_or(UNREADABLE)
    }
}

/// The factor that a word after the number stands for, and what follows it.
fn scale(after: &str) -> (f64, &str) {
    let rest = after.trim_start_matches(|letter: char| letter.is_alphabetic());
    match after[..after.len() - rest.len()].to_lowercase().as_str() {
        "k" | "thousand" => (1e3, rest),
        "m" | "mio" | "million" => (1e6, rest),
        _ => (1.0, after),
    }
}

fn currency(text: &str) -> Result<String, &'static str> {
    let upper = text.to_uppercase();
    let code = upper.len() == 3 && upper.chars().all(|letter| letter.is_ascii_alphabetic());
    let symbol = upper.chars().count() <= 3 && upper.ends_with(['$', '¥', '￥', '₹', '₩', '元']);
    match upper.as_str() {
        "€" | "EURO" | "EUROS" => Ok("EUR".into()),
        "£" => Ok("GBP".into()),
        "$" | "US$" => Ok("USD".into()),
        _ if upper.is_empty() || code || symbol => Ok(upper),
        _ => Err(UNREADABLE),
    }
}

/// Reads digits and marks. With `in_full`, a lone mark before three digits separates thousands.
fn number(digits: &str, mark: Option<DecimalMark>, in_full: bool) -> Result<f64, &'static str> {
    let read = |decimal: char, thousands: char| {
        let (whole, fraction) = digits.split_once(decimal).unwrap_or((digits, "0"));
        let groups: Vec<_> = whole.split(thousands).collect();
        let grouped = match groups[..] {
            // Indian amounts have groups of two before the last.
            [head, ref middle @ .., last] => {
                let inner = middle.iter().all(|group| (2..=3).contains(&group.len()));
                head.len() <= 3 && !head.starts_with('0') && inner && last.len() == 3
            }
            _ => true,
        };
        let plain = if digits.contains(decimal) {
            format!("{}.{fraction}", groups.concat())
        } else {
            groups.concat()
        };
        plain.parse::<f64>().ok().filter(|_| grouped)
    };
    let (point, comma) = (read('.', ','), read(',', '.'));
    match (mark, point, comma) {
        (Some(DecimalMark::Point), value, _) | (Some(DecimalMark::Comma), _, value) => {
            value.ok_or(UNREADABLE)
        }
        (None, Some(one), Some(other)) if one != other => {
            in_full.then_some(one.max(other)).ok_or(AMBIGUOUS)
        }
        (None, one, other) => one.or(other).ok_or(UNREADABLE),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_spellings_give_one_amount() {
        let spellings = "1250000|1250000.00|1,250,000|1.250.000,00|1 250 000 €|$1,250,000.00|1'250'000|\
            EUR 1.25M|1,25 million euros|1250k|1250 k€|12,50,000|1.25E+06|1\u{a0}250\u{a0}000";
        for text in spellings.split('|') {
            assert_eq!(
                Amount::parse(text, None).map(|amount| amount.value),
                Ok(1_250_000.0),
                "{text}"
            );
        }
    }

    #[test]
    fn doubtful_amounts_are_refused_unless_the_mark_is_given() {
        let value = |text, mark| Amount::parse(text, mark).map(|amount| amount.value);
        assert_eq!(value("250,000", None), Ok(250_000.0));
        assert_eq!(value("250.000 €", None), Ok(250_000.0));
        assert_eq!(value("250.000", None), Err(AMBIGUOUS));
        assert_eq!(value("1,250M", None), Err(AMBIGUOUS));
        assert_eq!(value("250.000", Some(DecimalMark::Comma)), Ok(250_000.0));
        assert_eq!(value("250.000", Some(DecimalMark::Point)), Ok(250.0));
        for text in ["TBD", "-500", "(500)", "100-200", "1,2,3", ".5", "about 500", "1e999"] {
            assert_eq!(value(text, None), Err(UNREADABLE), "{text}");
        }
    }
}
