//! Finding the occupations that a typed job title names.

use crate::Result;
use crate::database::Database;
use crate::onet_code::OnetCode;

const CONNECTIVES: [&str; 6] = ["a", "an", "and", "of", "or", "the"];
/// Words that stand in more of O*NET's own titles, as "nurse" does, settle nothing.
const MAX_RIVALS: usize = 3;
const MAX_INITIALS: usize = 5;
const SUGGESTION_SIMILARITY: f64 = 0.7;

/// The occupations that a title may name, likeliest first.
pub struct Named {
    pub codes: Vec<OnetCode>,
    /// Whether the first is what the title means. The rest are then other uses of it.
    pub settled: bool,
}

/// A title's lower-case, singular words, each between blanks, without any part in brackets.
pub fn title_key(title: &str) -> String {
    let lower = title.to_lowercase().replace(['\'', '’'], "");
    let outside_brackets = lower.split(['(', ')']).step_by(2);
    let words = outside_brackets.flat_map(|part| part.split(|c: char| !c.is_alphanumeric()));
    words
        .filter(|word| !word.is_empty() && !CONNECTIVES.contains(word))
        .fold(" ".into(), |key, word| key + &singular(word) + " ")
}

fn singular(word: &str) -> String {
    if let Some(stem) = word.strip_suffix("ies") {
        return format!("{stem}y");
    }
    let hissing = ["sses", "ches", "shes", "xes"].iter().any(|ending| word.ends_with(ending));
    let plural = word.len() > 2 && word.ends_with('s') && !word.ends_with("ss");
    word[..word.len() - usize::from(plural) - usize::from(hissing)].into()
}

/// Tries O*NET's own titles, then the job titles listed under them, then titles that hold all the words.
pub fn find(db: &Database, title: &str) -> Result<Named> {
    let key = title_key(title);
    let words: Vec<&str> = key.split_whitespace().collect();
    let Some(longest) = words.iter().max_by_key(|word| word.len()) else {
        return Ok(Named { codes: Vec::new(), settled: false });
    };
    let has_all_words =
        |key: &str| words.iter().all(|word| key.split(' ').any(|other| other == *word));

    let holding = "SELECT onet_code, title_key FROM occupations WHERE instr(title_key, ?) ORDER BY length(title_key), onet_code";
    let mut official: Vec<(OnetCode, String)> =
        db.rows(holding, [longest], |row| row.try_into())?;
    official.retain(|(_, key)| has_all_words(key));
    if let Some((code, _)) = official.iter().find(|(_, official_key)| *official_key == key) {
        return Ok(Named { codes: vec![code.clone()], settled: true });
    }

    // A short word may be the initials that follow a title in brackets.
    let first_letter =
        (key.trim().len() <= MAX_INITIALS).then(|| key.chars().take(2).collect::<String>());
    let listing = "SELECT onet_code, max(reported), o.title_key FROM (
            SELECT onet_code, reported FROM job_titles WHERE title_key = ?1
            UNION ALL SELECT onet_code, reported FROM job_titles
            WHERE title_key BETWEEN ?2 AND ?2 || '~' AND title LIKE '%(' || trim(?1) || ')'
        ) JOIN occupations o USING (onet_code) GROUP BY onet_code";
    let listed: Vec<(OnetCode, bool, String)> =
        db.rows(listing, (&key, first_letter), |row| row.try_into())?;
    let support = |(code, reported, own_key): &(OnetCode, bool, String)| {
        let initials: String =
            own_key.split_whitespace().filter_map(|word| word.chars().next()).collect();
        let in_own_title = has_all_words(own_key) || initials == key.trim();
        (2 + u8::from(*reported) + 2 * u8::from(in_own_title), code.clone())
    };
    let mut ranked: Vec<(u8, OnetCode)> = listed.iter().map(support).collect();
    let unlisted =
        official.iter().filter(|(code, _)| listed.iter().all(|(other, ..)| other != code));
    ranked.extend(unlisted.map(|(code, _)| (1, code.clone())));
    // A whole occupation comes before a specialty within one.
    ranked.sort_by_key(|(support, code)| {
        (std::cmp::Reverse(*support), !code.as_str().ends_with(".00"))
    });
    if let Some((best, _)) = ranked.first() {
        let settled =
            official.len() <= MAX_RIVALS && ranked.get(1).is_none_or(|(next, _)| next < best);
        return Ok(Named { codes: ranked.into_iter().map(|(_, code)| code).collect(), settled });
    }

    let holding = "SELECT onet_code, title_key FROM job_titles WHERE instr(title_key, ?) ORDER BY length(title_key), reported DESC, onet_code";
    let mut codes = Vec::new();
    for (code, key) in db.rows(holding, [longest], |row| <(OnetCode, String)>::try_from(row))? {
        if has_all_words(&key) && !codes.contains(&code) {
            codes.push(code);
        }
    }
    Ok(Named { codes, settled: false })
}

/// Up to three common titles that are spelled nearly like this one.
pub fn spelled_like(db: &Database, title: &str) -> Result<Vec<String>> {
    let key = title_key(title);
    let common = "SELECT title, title_key FROM occupations WHERE abs(length(title_key) - ?1) <= 3
        UNION SELECT title, title_key FROM job_titles WHERE reported AND abs(length(title_key) - ?1) <= 3";
    let mut near = db.rows(common, [key.chars().count() as i64], |row| {
        let other: String = row.get(1)?;
        Ok((
            strsim::normalized_damerau_levenshtein(key.trim(), other.trim()),
            other,
            row.get::<_, String>(0)?,
        ))
    })?;
    near.retain(|(similarity, ..)| *similarity >= SUGGESTION_SIMILARITY);
    near.sort_by(|a, b| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
    near.dedup_by(|a, b| a.1 == b.1);
    Ok(near.into_iter().take(3).map(|(.., title)| title).collect())
}

/// Titles that begin with what has been typed so far, with their occupations. O*NET's own come first.
pub fn completions(db: &Database, typed: &str, limit: u32) -> Result<Vec<(String, OnetCode)>> {
    let start = title_key(typed).trim_end().to_owned();
    let sql = "SELECT title, onet_code FROM (
            SELECT title, onet_code, 2 AS weight FROM occupations WHERE instr(title_key, ?1)
            UNION ALL SELECT title, onet_code, reported FROM job_titles WHERE title_key >= ?1 AND title_key < ?1 || '~'
        ) WHERE ?1 != '' GROUP BY title ORDER BY max(weight) DESC, length(title), title LIMIT ?2";
    db.rows(sql, (start, limit), |row| row.try_into())
}

/// Every job title, with the occupation that O*NET lists it under.
pub fn all(db: &Database) -> Result<Vec<(OnetCode, String)>> {
    db.rows("SELECT onet_code, title FROM job_titles ORDER BY onet_code, title", [], |row| {
        row.try_into()
    })
}
