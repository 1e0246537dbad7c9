//! What an e-mail address says about who someone is and where they work.

/// Providers of mailboxes and forwarding addresses, without the ending, which varies by country.
const WEBMAIL: &str = "126 139 163 189 aim aliyun aol att bk bluewin btinternet comcast daum duck fastmail \
    foxmail free freenet gmail gmx googlemail hanmail hey hotmail icloud inbox interia laposte libero list live \
    mac mail mailbox me msn nate naver o2 onet orange outlook pm pobox posteo proton protonmail qq rambler \
    rediffmail rocketmail sbcglobal seznam sfr sina sohu t-online tuta tutanota uol verizon wanadoo web wp ya \
    yahoo yandex yeah ymail zoho acm ieee computer";

/// Domains kept for documentation. Only their subdomains can stand for an organisation.
const PLACEHOLDERS: [&str; 4] = ["example.com", "example.edu", "example.net", "example.org"];

/// Each address in a cell such as `Ann <ann@hill.example>; ann@bay.example`.
pub(super) fn each(cell: &str) -> impl Iterator<Item = &str> {
    let parts = cell.split(|letter: char| letter.is_whitespace() || ";,<>()".contains(letter));
    parts.filter(|part| part.contains('@'))
}

/// The mailbox, in lower case and without a `+tag`.
pub(super) fn address(email: &str) -> Option<String> {
    let (user, host) = email.trim().rsplit_once('@')?;
    let user = user.split('+').next().filter(|user| !user.is_empty())?;
    Some(format!("{user}@{host}").to_lowercase())
}

/// The domain that an organisation registered, so that its departments agree. Webmail has none.
pub(super) fn organisation(email: &str) -> Option<String> {
    let host = email.trim().rsplit_once('@')?.1.to_lowercase();
    let domain = psl::domain_str(&host)?;
    if PLACEHOLDERS.contains(&domain) {
        let label = host.strip_suffix(domain)?.strip_suffix('.')?.rsplit('.').next()?;
        return Some(format!("{label}.{domain}"));
    }
    let (owner, ending) = domain.split_once('.')?;
    let academic = ending.split('.').any(|label| matches!(label, "edu" | "ac"));
    (academic || !WEBMAIL.split(' ').any(|provider| provider == owner)).then(|| domain.to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn departments_share_their_organisation() {
        assert_eq!(organisation("a@CS.lakeside.ac.uk").unwrap(), "lakeside.ac.uk");
        assert_eq!(organisation("a@mail.lakeside.edu.cn").unwrap(), "lakeside.edu.cn");
        assert_eq!(organisation("a@cs.hill.example.org").unwrap(), "hill.example.org");
        assert_eq!(address(" Ivo+conf@Hill.example ").unwrap(), "ivo@hill.example");
    }

    #[test]
    fn webmail_is_no_organisation() {
        for email in ["a@gmail.com", "a@yahoo.co.uk", "a@vip.163.com", "a@example.org", "a", ""] {
            assert_eq!(organisation(email), None, "{email}");
        }
    }
}
