//! Dates, with or without a time and its offset.

use jiff::SignedDuration;
use jiff::civil::{Date, DateTime, Time};
use jiff::fmt::strtime;

/// How to read a date such as `01/02/2027`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum DateOrder {
    /// The first of February.
    DayFirst,
    /// The second of January.
    MonthFirst,
}

// Separators become spaces, and the names of months are cut short, before these are tried.
const PLAIN: [&str; 6] = ["%Y %m %d", "%d %b %Y", "%b %d %Y", "%Y %b %d", "%d %b %y", "%b %d %y"];
const DAY_FIRST: [&str; 2] = ["%d %m %Y", "%d %m %y"];
const MONTH_FIRST: [&str; 2] = ["%m %d %Y", "%m %d %y"];
const CLOCKS: [&str; 4] = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];
const OFFSETS: [&str; 4] = ["", " %:z", " %z", " %:::z"];
const WEEKDAYS: &str = "monday tuesday wednesday thursday friday saturday sunday";
const MONTHS: &str =
    "january february march april may june july august september october november december";

const UNREADABLE: &str = "which is not a date; write it as 2027-03-31 or 2027-03-31 17:00";
const AMBIGUOUS: &str = "which could have the day or the month first; write the year first, as in \
    2027-03-31, or set date_order to \"day-first\" or \"month-first\" under [funding.eligibility]";

/// A day, or an instant in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Moment {
    day: Date,
    time: Option<Time>,
    /// Seconds east of UTC.
    offset: Option<i32>,
}

impl Moment {
    pub(crate) fn parse(text: &str, order: Option<DateOrder>) -> Result<Self, &'static str> {
        let Some(colon) = text.find(':') else {
            return Ok(Self { day: day(text, order)?, time: None, offset: None });
        };
        let date = text[..colon].trim_end_matches(|letter: char| letter.is_ascii_digit());
        let (time, offset) = clock(&text[date.len()..]).ok_or(UNREADABLE)?;
        let date = date.trim_end().trim_end_matches(" at").trim_end_matches(['T', ',']);
        Ok(Self { day: day(date, order)?, time: Some(time), offset })
    }

    /// The start of the moment: in UTC if it has an offset, and else as written.
    pub(crate) fn instant(self) -> DateTime {
        let written = self.day.to_datetime(self.time.unwrap_or_default());
        written.saturating_sub(SignedDuration::from_secs(self.offset.unwrap_or(0).into()))
    }

    /// A deadline with no time lasts all day. Offsets count only if both moments have one.
    pub(crate) fn is_after(self, deadline: Self) -> bool {
        match (self.offset.and(deadline.offset), self.time.and(deadline.time)) {
            (Some(_), _) => self.instant() > deadline.instant(),
            (None, Some(_)) => (self.day, self.time) > (deadline.day, deadline.time),
            (None, None) => self.day > deadline.day,
        }
    }
}

fn day(text: &str, order: Option<DateOrder>) -> Result<Date, &'static str> {
    let words =
        text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<_> =
        words.filter(|word| abbreviation(word, WEEKDAYS).is_none()).map(plain).collect();
    let spaced = words.join(" ");
    // A space in a format also matches nothing, so 20270331 is read; but 46477 must not be.
    if !matches!((words.len(), spaced.len()), (3, _) | (1, 8)) {
        return Err(UNREADABLE);
    }
    let read = |formats: &[&str]| {
        let mut days = formats.iter().filter_map(|format| Date::strptime(format, &spaced).ok());
        days.find(|day| (1900..2200).contains(&day.year()))
    };
    // Those who write dates with dots put the day first.
    let order = order.or(text.contains('.').then_some(DateOrder::DayFirst));
    let numeric = match (order, read(&DAY_FIRST), read(&MONTH_FIRST)) {
        (Some(DateOrder::DayFirst), day, _) | (Some(DateOrder::MonthFirst), _, day) => day,
        (None, Some(one), Some(other)) if one != other => return read(&PLAIN).ok_or(AMBIGUOUS),
        (None, one, other) => one.or(other),
    };
    read(&PLAIN).or(numeric).ok_or(UNREADABLE)
}

/// `31st` as `31`, and `Sept` or `September` as `sep`; any other word as it is.
fn plain(word: &str) -> &str {
    let number = ["st", "nd", "rd", "th"].iter().find_map(|ending| word.strip_suffix(ending));
    let number = number.filter(|number| number.parse::<u8>().is_ok());
    number.or_else(|| abbreviation(word, MONTHS)).unwrap_or(word)
}

/// The first three letters of the name that `word` is, or is short for.
fn abbreviation(word: &str, names: &'static str) -> Option<&'static str> {
    let word = word.to_lowercase();
    names.split(' ').find(|name| word.len() >= 3 && name.starts_with(&word)).map(|name| &name[..3])
}

fn clock(text: &str) -> Option<(Time, Option<i32>)> {
    let text = text.trim().to_uppercase();
    let text = match ["Z", "UTC", "GMT"].iter().find_map(|zone| text.strip_suffix(zone)) {
        Some(clock) => format!("{clock}+00:00"),
        None => text.replace("UTC", "").replace("GMT", ""),
    };
    let mut formats =
        CLOCKS.iter().flat_map(|clock| OFFSETS.map(|offset| format!("{clock}{offset}")));
    formats.find_map(|format| {
        let parsed = strtime::parse(format, &text).ok()?;
        Some((parsed.to_time().ok()?, parsed.offset().map(|offset| offset.seconds())))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moment(text: &str) -> Moment {
        Moment::parse(text, None).unwrap_or_else(|fault| panic!("{text}, {fault}"))
    }

    #[test]
    fn the_usual_spellings_give_one_day() {
        let spellings = "2027-03-31|2027/3/31|20270331|31.03.2027|31.3.27|31/03/2027|3/31/2027|3/31/27|\
            31 March 2027|March 31st, 2027|31-MAR-27|Wed, 31 Mar 2027 09:00:00 GMT|2027-03-31T09:00Z|\
            3/31/2027 9:05 PM|2027-03-31 23:59:59.5+02:00|Wednesday, March 31, 2027 at 9:00 am";
        for text in spellings.split('|') {
            assert_eq!(moment(text).day, Date::constant(2027, 3, 31), "{text}");
        }
    }

    #[test]
    fn doubtful_dates_are_refused_unless_the_order_is_given() {
        assert_eq!(Moment::parse("01/02/2027", None), Err(AMBIGUOUS));
        assert_eq!(
            Moment::parse("01/02/2027", Some(DateOrder::DayFirst)),
            Ok(moment("2027-02-01"))
        );
        assert_eq!(Moment::parse("1/2/27", Some(DateOrder::MonthFirst)), Ok(moment("2027-01-02")));
        for text in
            ["2027-02-30", "soon", "46477", "March 2027", "2027-03", "2027-03-31 17:00 CET", ":"]
        {
            assert_eq!(Moment::parse(text, None), Err(UNREADABLE), "{text}");
        }
    }

    #[test]
    fn lateness_goes_by_what_both_moments_state() {
        let late = |date, deadline| moment(date).is_after(moment(deadline));
        assert!(!late("2027-03-31 23:59", "2027-03-31") && late("2027-04-01", "2027-03-31"));
        assert!(
            late("2027-03-31 17:01", "2027-03-31 17:00") && !late("2027-03-31", "2027-03-31 17:00")
        );
        assert!(!late("2027-04-01T00:30+09:00", "2027-03-31T17:00Z"));
        assert!(late("2027-03-31T12:01-05:00", "2027-03-31T17:00Z"));
    }
}
